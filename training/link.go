package training

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"lexshift/internal/analysis"
	"lexshift/internal/params"
	"lexshift/internal/period"
	"lexshift/internal/progress"
	"lexshift/internal/say"
	"lexshift/store"
)

// linkCorpus finds the texts that an imported run's periods stand for, and returns the settings that select them.
// Periods that the settings spell out are matched by name if they can be, and else in order. Without any, the
// run's own must be named as ranges of years or after the corpus's PATHs, as an export names them.
func linkCorpus(ctx context.Context, db *store.DB, run string, s Settings, report progress.Reporter) (_ Settings, _ *store.LinkedTexts, err error) {
	if s.Corpus, err = db.FindCorpus(ctx, s.Corpus); err != nil {
		return s, nil, fmt.Errorf("the run %s was imported, and an analysis needs its texts: %w", run, err)
	}
	corpus, err := db.Corpus(ctx, s.Corpus)
	if err != nil {
		return s, nil, err
	}
	names, err := db.PeriodNames(ctx, run)
	if err != nil {
		return s, nil, err
	}
	spelledOut := s.Spec != (period.Spec{})
	if ranges := (period.Spec{Periods: strings.Join(names, ",")}); !spelledOut && strings.Count(ranges.Periods, "..") == len(names) && ranges.Validate() == nil {
		s.Spec = ranges
	}
	if s.Spec == (period.Spec{}) && corpus.Marked {
		s.By = "grouping"
	}
	warnings := &progress.Warnings{Reporter: progress.Silent{}}
	selected, _, err := selectPeriods(ctx, db, s, report, warnings)
	if err != nil {
		return s, nil, err
	}
	var found []string
	for _, p := range selected.Periods {
		found = append(found, p.Name)
	}
	byName := slices.Equal(slices.Sorted(slices.Values(found)), slices.Sorted(slices.Values(names)))
	if !byName && (!spelledOut || len(found) != len(names)) {
		return s, nil, fmt.Errorf("the run %s has the periods %s, and the corpus %s gives %s; say which texts they stand for, in their order, with --split, --periods, --every or --by",
			run, say.Some(names), s.Corpus, say.Some(found))
	}
	for _, line := range warnings.Lines() {
		report.Note("%s", line)
	}
	texts := &store.LinkedTexts{Rules: corpus.Rules, Documents: selected.Documents}
	for i, name := range names {
		if byName {
			i = slices.Index(found, name)
		}
		p := selected.Periods[i]
		report.Note("Period %s stands for %s of the corpus: %s, %s.", name, p.Name, say.Count(len(p.Documents), "document"), say.Count(p.Tokens, "token"))
		texts.Periods = append(texts.Periods, p.Period)
	}
	return s, texts, nil
}

// checkLink refuses texts that lack most of the words that come first in an imported period, which should be its most frequent.
func checkLink(run *analysis.Run, corpus string) error {
	const tried = 1000
	for _, p := range run.Periods {
		first, used := p.Rows[:min(tried, len(p.Rows))], 0
		for _, id := range first {
			if p.Tally.Uses[id] > 0 {
				used++
			}
		}
		if 2*used < len(first) {
			return fmt.Errorf("only %d of the first %d words of the period %s occur in its texts, so the vectors seem not to be of the corpus %s; name another with --corpus, or ingest the texts as they were trained on, perhaps with --tokenized",
				used, len(first), p.Name, corpus)
		}
	}
	return nil
}

// recordLink notes in an imported run's params which texts it has been given.
func recordLink(recorded *params.Run, run *analysis.Run, s Settings) {
	recorded.Corpus = s.Corpus
	recorded.Spec = s.Spec
	recorded.Where = s.Where
	recorded.MinCount = s.MinCount
	recorded.Include("min_count")
	recorded.CorpusHash = store.Hash(run.Documents)
	recorded.Normalisation = run.Rules
	recorded.Folds = run.Rules.Folds(run.Text.Words)
}
