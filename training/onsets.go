package training

import (
	"context"
	"slices"

	"lexshift/internal/analysis/onset"
	"lexshift/internal/parallel"
	"lexshift/internal/period"
	"lexshift/store"
)

// dateChanges dates the changed words and the targets of each pair of a stored run.
func dateChanges(ctx context.Context, db *store.DB, run string, threads int) (store.Dating, error) {
	all := store.NewDating()
	pairs, err := db.Pairs(ctx, run)
	if err != nil {
		return all, err
	}
	for _, pair := range slices.CompactFunc(pairs, func(a, b store.Pair) bool { return a.A == b.A && a.B == b.B }) {
		words, err := db.ToDate(ctx, pair)
		if err != nil {
			return all, err
		}
		dating, err := FindOnsets(ctx, db, pair, words, "", threads)
		if err != nil {
			return all, err
		}
		all.Append(dating)
	}
	return all, nil
}

// FindOnsets dates some words, in their order, over the time from a pair's first period to its second, whether or not the run
// has stored that. It returns no rows for a run without a pooled model. The empty unit is the run's.
func FindOnsets(ctx context.Context, db *store.DB, pair store.Pair, words []string, unit string, threads int) (store.Dating, error) {
	const wordsAtOnce = 1000 // few of which have the 6,000 uses that are read at most
	all := store.NewDating()
	periods, err := db.PeriodsOf(ctx, pair)
	if err != nil {
		return all, err
	}
	for batch := range slices.Chunk(words, wordsAtOnce) {
		sample, err := db.Sample(ctx, store.SampleOf{Run: pair.Run, Words: batch, Periods: periods, Between: true, Stratify: onset.Stratify, Limit: onset.UsesInSpan, Unit: unit})
		if err != nil || sample.Pooled.Words == nil {
			return all, err
		}
		dater := onset.NewDater(sample, period.Pair{A: sample.Place(pair.A), B: sample.Place(pair.B)}, periods)
		turns := make([][]onset.Turn, len(batch))
		if err := parallel.Each(ctx, len(batch), threads, func() func(context.Context, int) error {
			return func(_ context.Context, i int) error {
				turns[i] = dater.Turns(batch[i])
				return nil
			}
		}); err != nil {
			return all, err
		}
		dating, err := db.Dating(ctx, pair, sample, batch, turns)
		if err != nil {
			return all, err
		}
		dating.Gaps = dater.Gaps()
		all.Append(dating)
	}
	return all, nil
}
