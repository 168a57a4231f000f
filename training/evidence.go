package training

import (
	"cmp"
	"context"
	"slices"

	"lexshift/internal/period"
	"lexshift/store"
	"lexshift/training/align"
	"lexshift/training/contexttest"
	"lexshift/training/neighbourhood"
)

// blindBudget is how many tokens, over all epochs, the context test's model needs to read. It only has to
// place context words roughly, and at the run's full epochs it would take as long as all periods together.
const blindBudget = 15_000_000

// blindTask trains one model on all periods together, which therefore cannot favour any.
func (j *job) blindTask() task {
	settings, tokens := j.Settings, j.tokens()
	if settings.Ignores("negative") { // its rate and epochs are no skip-gram's
		settings.Rate, settings.Epochs = Defaults().Rate, Defaults().Epochs
	}
	settings.Epochs = min(settings.Epochs, int((blindBudget+tokens-1)/tokens))
	return task{cost: tokens * int64(settings.Epochs), results: []any{&j.blind}, divisible: true, do: func(ctx context.Context, w worker) error {
		l := j.lessonOnAll("blind")
		model, _, err := settings.trainSkipGram(ctx, l, nil, w)
		j.blind = align.Space{Words: l.words, Vectors: model.Words}
		return err
	}}
}

// sharedWords returns the words with a vector in both periods, the most frequent first, and their rows in each.
func (j *job) sharedWords(pair period.Pair) (words, rowsA, rowsB []int32) {
	a, b := j.periods[pair.A], j.periods[pair.B]
	inA, inB := rowsOf(a.Rows, len(j.text.Words)), rowsOf(b.Rows, len(j.text.Words))
	words = slices.DeleteFunc(slices.Clone(a.Rows), func(id int32) bool { return inB[id] < 0 })
	rarity := func(id int32) float64 { return 1/float64(a.Tally.Uses[id]) + 1/float64(b.Tally.Uses[id]) }
	if a.Tally.Uses == nil { // imported: the order of the files stands in for frequency
		rarity = func(id int32) float64 { return float64(inA[id] + inB[id]) }
	}
	slices.SortStableFunc(words, func(x, y int32) int { return cmp.Compare(rarity(x), rarity(y)) })
	for _, id := range words {
		rowsA, rowsB = append(rowsA, inA[id]), append(rowsB, inB[id])
	}
	return words, rowsA, rowsB
}

func (j *job) testContexts(ctx context.Context) error {
	if j.NoTest {
		return nil
	}
	in := contexttest.Input{Units: j.divideIntoUnits().all, Memory: j.Memory / 2, Vectors: j.blind.Vectors, Rows: rowsOf(j.blind.Words, len(j.text.Words)), Window: j.Window, Threads: j.Threads}
	for _, pair := range j.pairs {
		words, _, _ := j.sharedWords(pair)
		in.Pairs = append(in.Pairs, contexttest.Pair{A: pair.A, B: pair.B, Words: words})
	}
	stage := j.report.Start("Testing", j.tokens())
	defer stage.End()
	results, err := contexttest.Run(ctx, in, func(uses int) { stage.Advance(int64(uses)) })
	if err != nil {
		return err
	}
	for i, pair := range j.pairs {
		m := store.Measurement{Pair: pair, Metric: store.ContextMetric, Words: in.Pairs[i].Words}
		for _, r := range results[i] {
			m.Distance, m.Evidence, m.Weight, m.P = append(m.Distance, r.Distance), append(m.Evidence, r.Shift), append(m.Weight, r.Weight), append(m.P, r.P)
		}
		j.measurements = append(j.measurements, m)
	}
	return nil
}

func (j *job) compareNeighbourhoods(ctx context.Context) error {
	stage := j.report.Start("Comparing neighbours", int64(len(j.pairs)))
	defer stage.End()
	for _, pair := range j.pairs {
		words, rowsA, rowsB := j.sharedWords(pair)
		distances, err := neighbourhood.Change(ctx, j.periods[pair.A].Vectors.Select(rowsA), j.periods[pair.B].Vectors.Select(rowsB), j.Threads)
		if err != nil {
			return err
		}
		j.measurements = append(j.measurements, store.Measurement{Pair: pair, Metric: store.NeighbourhoodMetric, Words: words, Distance: distances})
		stage.Advance(1)
	}
	return nil
}
