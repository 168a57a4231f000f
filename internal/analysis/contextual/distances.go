package contextual

import (
	"context"
	"errors"
	"math"
	"slices"

	"lexshift/internal/analysis"
	"lexshift/internal/cluster"
	"lexshift/internal/metric"
	"lexshift/internal/parallel"
	"lexshift/internal/progress"
	"lexshift/internal/say"
)

// Distances returns every metric between the sets of a word's uses in two periods, under each model by itself.
// A word needs minCount uses in both. warn is told of the words whose clustering did not converge.
func Distances(ctx context.Context, run *analysis.Run, minCount, threads int, warn progress.Reporter) ([]analysis.Measurement, error) {
	words := byWord(run.Uses)
	results := make([][]analysis.Measurement, len(words)*len(run.Models))
	stage := warn.Start("Comparing uses", int64(len(results)))
	defer stage.End()
	if err := parallel.Each(ctx, len(results), threads, func() func(context.Context, int) error {
		return func(ctx context.Context, i int) (err error) {
			defer stage.Advance(1)
			results[i], err = measureWord(ctx, run, run.Models[i/len(words)], words[i%len(words)], minCount)
			return err
		}
	}); err != nil {
		return nil, err
	}
	measurements := slices.Concat(results...)
	var unsettled []string
	for _, m := range measurements {
		if (m.Metric == analysis.SenseJSDMetric || m.Metric == analysis.ClusterCountMetric) && math.IsNaN(m.Distance[0]) {
			unsettled = append(unsettled, run.Text.Words[m.Words[0]])
		}
	}
	say.IfAny(warn, "Affinity propagation did not converge for %s, whose sense_jsd or cluster_count is NULL: %s.", "word", slices.Compact(slices.Sorted(slices.Values(unsettled))))
	return measurements, nil
}

// sample is a word's uses in a period, under one model.
type sample struct {
	span
	vectors  [][]float32
	clusters float64 // how many affinity propagation finds; NaN if it does not converge
}

func measureWord(ctx context.Context, run *analysis.Run, model analysis.Model, word span, minCount int) (measurements []analysis.Measurement, err error) {
	samples := map[int]sample{}
	for period, part := range byPeriod(run.Uses, word, minCount) {
		s := sample{span: part, clusters: math.NaN()}
		for row := part.from; row < part.to; row++ {
			s.vectors = append(s.vectors, model.Vectors.Row(row))
		}
		if clusters, err := metric.ClusterCount(ctx, s.vectors); err == nil {
			s.clusters = float64(clusters)
		} else if !errors.Is(err, cluster.ErrNoConvergence) {
			return nil, err
		}
		samples[period] = s
	}
	for _, pair := range run.Pairs {
		a, b := samples[pair.A], samples[pair.B]
		if a.vectors == nil || b.vectors == nil {
			continue
		}
		add := func(name string, distance float64) {
			measurements = append(measurements, analysis.Measurement{
				Model: model.Name, Pair: pair, Metric: name, Words: []int32{run.Uses[word.from].Word}, Distance: []float64{distance}, Weight: weight(a.span, b.span),
			})
		}
		for _, distance := range metric.All() {
			add(analysis.APDPrefix+distance.Name, metric.APD(a.vectors, b.vectors, distance.Between))
		}
		add(analysis.PRTMetric, metric.PRT(a.vectors, b.vectors))
		divergence, err := metric.SenseJSD(ctx, a.vectors, b.vectors)
		if err != nil && !errors.Is(err, cluster.ErrNoConvergence) {
			return nil, err
		}
		add(analysis.SenseJSDMetric, divergence)
		add(analysis.ClusterCountMetric, math.Abs(a.clusters-b.clusters))
	}
	return measurements, nil
}
