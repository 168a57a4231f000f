package training

import (
	"context"
	"slices"

	"lexshift/internal/analysis/cause"
	"lexshift/internal/parallel"
	"lexshift/internal/progress"
	"lexshift/internal/say"
	"lexshift/store"
)

// CausesForTop is how many words from the top of each ranking have their cause stored, beside those that are changed or targets.
const CausesForTop = 200

// usesAtOnce returns how many uses fit in a quarter of some memory, or in 150 MB if that is more. Each batch costs a pass over the text.
func usesAtOnce(memory int64) int64 {
	const bytesPerUse, leastBytes = 75, 150e6
	return max(memory/4, leastBytes) / bytesPerUse
}

// findings explains and dates the words that stand out in a stored run.
func findings(ctx context.Context, db *store.DB, run string, threads int, report progress.Reporter) (store.Findings, error) {
	found, warnings := store.Findings{Seconds: stopwatch{}}, &progress.Warnings{Reporter: report}
	questions, err := db.Outstanding(ctx, run, CausesForTop)
	if err != nil {
		return found, err
	}
	stop := stopwatch(found.Seconds).start(causesStep)
	if found.Causes, err = FindCauses(ctx, db, run, questions, threads, warnings); err != nil {
		return found, err
	}
	stop()
	found.Warnings = map[string][]string{causesStep: warnings.Lines()}
	defer stopwatch(found.Seconds).start(onsetsStep)()
	found.Dating, err = dateChanges(ctx, db, run, threads)
	return found, err
}

// FindCauses returns the cause for each question, in their order, whether or not the run has stored it. It returns none for a
// run without a pooled model. warn is told which signals the texts cannot give.
func FindCauses(ctx context.Context, db *store.DB, run string, questions []store.Question, threads int, warn progress.Reporter) (found []cause.Finding, err error) {
	periods, err := db.PeriodNames(ctx, run)
	if err != nil {
		return nil, err
	}
	rules, err := db.Normalisation(ctx, run)
	if err != nil {
		return nil, err
	}
	capitals := map[int]cause.Capitals{}
	for _, batch := range inBatches(questions, usesAtOnce(db.Memory())) {
		of := store.SampleOf{Run: run, Limit: cause.MaxUses, Cases: true, Rivals: cause.Rivals}
		for _, q := range batch {
			of.Words, of.Periods = slices.Compact(append(of.Words, q.Word)), append(of.Periods, periods[q.Pair.A], periods[q.Pair.B])
		}
		of.Periods = slices.Compact(slices.Sorted(slices.Values(of.Periods)))
		sample, err := db.Sample(ctx, of)
		if err != nil || sample.Pooled.Words == nil {
			return nil, err
		}
		judge, answers := cause.NewJudge(sample, string(rules.Language)), make([]cause.Finding, len(batch))
		if err := parallel.Each(ctx, len(batch), threads, func() func(context.Context, int) error {
			return func(_ context.Context, i int) error {
				answers[i], _ = judge.Find(batch[i].Word, batch[i].Pair)
				return nil
			}
		}); err != nil {
			return nil, err
		}
		for _, q := range batch {
			capitals[q.Pair.A], capitals[q.Pair.B] = judge.Capitals(q.Pair.A), judge.Capitals(q.Pair.B)
		}
		found = append(found, slices.DeleteFunc(answers, func(f cause.Finding) bool { return f.Word == "" })...)
	}
	describeCapitals(periods, capitals, warn)
	return found, nil
}

// inBatches cuts the questions so that each batch has about so many uses.
func inBatches(questions []store.Question, batchUses int64) (batches [][]store.Question) {
	var room int64
	for _, q := range questions {
		if room <= 0 {
			batches, room = append(batches, nil), batchUses
		}
		batches[len(batches)-1], room = append(batches[len(batches)-1], q), room-min(q.Uses[0], cause.MaxUses)-min(q.Uses[1], cause.MaxUses)
	}
	return batches
}

// describeCapitals names the periods in which a capital does not show a name.
func describeCapitals(periods []string, capitals map[int]cause.Capitals, warn progress.Reporter) {
	byUse := map[cause.Capitals][]string{}
	for i, name := range periods {
		if use, read := capitals[i]; read {
			byUse[use] = append(byUse[use], name)
		}
	}
	if without := byUse[cause.NoCapitals]; without != nil {
		warn.Note("No word has a capital inside a sentence in %s, so a name cannot be told there and gets another cause.", say.Some(without))
	}
	if ofNouns := byUse[cause.OfNouns]; ofNouns != nil {
		warn.Note("Many ordinary words have a capital in %s, as German nouns do, so no word gets the cause name there.", say.Some(ofNouns))
	}
}
