package training

import (
	"cmp"
	"context"
	"fmt"
	"hash/fnv"
	"slices"
	"strings"

	"lexshift/internal/analysis"
	"lexshift/internal/disk"
	"lexshift/internal/params"
	"lexshift/internal/period"
	"lexshift/internal/progress"
	"lexshift/internal/say"
	"lexshift/store"
)

// input is all that a method trains on. It is complete before a method sees it, and no method changes it.
type input struct {
	Settings
	run          analysis.Run // with its text and counts, and without vectors
	targetsGiven bool         // by the user, and not by the corpus
	uses         []use        // sampled for a method that embeds uses, in order of word and period
	foreign      foreignText
	joined       *params.Joined
	reused       []analysis.Model
	likeEncoder  *params.Encoder // of the run that --like names
	spare        int64           // bytes for counting and for the context test
	// marked says that the corpus is one of marked uses, and unsegmented that its other tokens are no words.
	marked, unsegmented bool
	// folder is for what a task keeps while it runs, and scratch for what it spills.
	folder, scratch string
	access          disk.Access // the database's, which all in the folder takes
	report, warn    progress.Reporter
}

// selectPeriods returns a run that has only its documents, periods and pairs, and the periods that were too thin to train on.
func selectPeriods(ctx context.Context, db *store.DB, s Settings, report, warn progress.Reporter) (run analysis.Run, leftOut []string, err error) {
	selected, paths, err := db.Documents(ctx, s.selection(), report)
	if err != nil {
		return run, nil, err
	}
	periods, leftOut, err := s.divide(selected, paths, warn)
	if err != nil {
		return run, nil, err
	}
	if run.Pairs, err = period.Pairs(periods); err != nil {
		return run, nil, err
	}
	var order []int
	for _, p := range periods {
		order = append(order, p.Documents...)
	}
	if slices.IsSorted(order) { // as periods in time have them, so that millions need no copy
		run.Documents = selected[:0]
	} else {
		run.Documents = make([]analysis.Document, 0, len(order))
	}
	for _, p := range periods {
		for i, document := range p.Documents {
			p.Documents[i], run.Documents = len(run.Documents), append(run.Documents, selected[document])
		}
		run.Periods = append(run.Periods, analysis.Period{Period: p})
	}
	clear(run.Documents[len(order):cap(run.Documents)])
	return run, leftOut, nil
}

// mostListed is how many periods get a line each. Of more, one line gives the range.
const mostListed = 30

// describePeriods reports the size of the periods, and refuses one that has nothing to train on.
func describePeriods(run *analysis.Run, s Settings, report progress.Reporter) error {
	for _, p := range run.Periods {
		words := s.countFrequent(p.Tally.Uses)
		switch {
		case words < 2 && !s.method().ofUses():
			return fmt.Errorf("the period %s is too small to train on: %s, and %s with the %d uses that --min-count asks; use longer periods or a lower --min-count",
				p.Name, say.Count(p.Tokens, "token"), say.Count(words, "word"), s.MinCount)
		case len(run.Periods) > mostListed:
		case s.method().ofUses():
			report.Note("Period %s: %s, %s.", p.Name, say.Count(len(p.Documents), "document"), say.Count(p.Tokens, "token"))
		default:
			report.Note("Period %s: %s, %s, %s with a vector.", p.Name, say.Count(len(p.Documents), "document"), say.Count(p.Tokens, "token"), say.Count(words, "word"))
		}
	}
	if all := run.Periods; len(all) > mostListed {
		byTokens := func(a, b analysis.Period) int { return cmp.Compare(a.Tokens, b.Tokens) }
		least, most := slices.MinFunc(all, byTokens), slices.MaxFunc(all, byTokens)
		report.Note("%d periods, %s to %s, of %s (%s) to %s (%s). The table periods lists them.",
			len(all), all[0].Name, all[len(all)-1].Name, say.Number(least.Tokens), least.Name, say.Count(most.Tokens, "token"), most.Name)
	}
	describeEdges(run, report)
	return nil
}

// describeEdges says so if the name of the first or the last period has years that lie before all the texts, or after them.
func describeEdges(run *analysis.Run, report progress.Reporter) {
	if len(run.Documents) == 0 {
		return
	}
	byDate := func(a, b analysis.Document) int { return a.Date.Compare(b.Date) }
	first, last := slices.MinFunc(run.Documents, byDate).Date, slices.MaxFunc(run.Documents, byDate).Date
	for _, p := range []analysis.Period{run.Periods[0], run.Periods[len(run.Periods)-1]} {
		span := strings.TrimPrefix(p.Name, p.Group+"/")
		if covered := period.Covered(span, first, last); covered != span {
			report.Note("The texts of %s cover only %s.", span, covered)
		}
	}
}

// frequentWords returns the ids of the words that get a vector, the most frequent first so that they share cache.
func (s Settings) frequentWords(uses []int64) (ids []int32) {
	for id, n := range uses {
		if n >= int64(s.MinCount) {
			ids = append(ids, int32(id))
		}
	}
	slices.SortFunc(ids, func(a, b int32) int { return cmp.Or(cmp.Compare(uses[b], uses[a]), cmp.Compare(a, b)) })
	return ids
}

// countFrequent returns how many words frequentWords would, without sorting them.
func (s Settings) countFrequent(uses []int64) (words int64) {
	for _, n := range uses {
		if n >= int64(s.MinCount) {
			words++
		}
	}
	return words
}

// seedFor derives a task's seed from the run's seed and labels that tell the task from all others.
func (s Settings) seedFor(labels ...any) uint64 {
	hash := fnv.New64a()
	_, _ = fmt.Fprintln(hash, s.Seed, labels)
	return hash.Sum64()
}
