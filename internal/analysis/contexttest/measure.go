package contexttest

import (
	"context"
	"slices"

	"lexshift/internal/analysis"
	"lexshift/internal/progress"
)

// Stage is the name under which Measure reports its progress.
const Stage = "Testing"

// Options are the settings of Measure. Only Window changes the result.
type Options struct {
	Window, Threads int
	Memory          int64 // in bytes
}

// Measure tests a run that has its pooled model. It returns the metric context for each pair of periods,
// with the shift and p of every word that has a vector in both.
func Measure(ctx context.Context, run *analysis.Run, units []analysis.Unit, options Options, report progress.Reporter) ([]analysis.Measurement, error) {
	in := Input{
		Units: units, Vectors: run.Pooled.Vectors.Clone(), Rows: run.RowsOf(run.Pooled.Words),
		Window: options.Window, Threads: options.Threads, Memory: options.Memory,
	}
	for _, pair := range run.Pairs {
		words, _, _ := run.SharedWords(pair)
		// An imported vector may be of a word that the text hardly has.
		words = slices.DeleteFunc(words, func(id int32) bool { return in.Rows[id] < 0 })
		in.Pairs = append(in.Pairs, Pair{A: pair.A, B: pair.B, Words: words})
	}
	stage := report.Start(Stage, run.Tokens())
	defer stage.End()
	results, err := Run(ctx, in, func(uses int) { stage.Advance(int64(uses)) })
	if err != nil {
		return nil, err
	}
	measurements := make([]analysis.Measurement, len(run.Pairs))
	for i, pair := range run.Pairs {
		m := analysis.Measurement{Pair: pair, Metric: analysis.ContextMetric, Words: in.Pairs[i].Words}
		for _, r := range results[i] {
			m.Distance, m.Evidence, m.Weight, m.P = append(m.Distance, r.Distance), append(m.Evidence, r.Shift), append(m.Weight, r.Weight), append(m.P, r.P)
		}
		measurements[i] = m
	}
	return measurements, nil
}
