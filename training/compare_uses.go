package training

import (
	"cmp"
	"context"
	"errors"
	"math"
	"slices"

	"lexshift/internal/cluster"
	"lexshift/internal/parallel"
	"lexshift/internal/period"
	"lexshift/internal/say"
	"lexshift/internal/vec"
	"lexshift/store"
	"lexshift/training/contexttest"
	"lexshift/udf/metric"
)

// stretch is the uses [from, to) of the job.
type stretch struct{ from, to int }

// stretches divides uses wherever a key changes.
func (j *job) stretches(within stretch, key func(use) int) (parts []stretch) {
	for i := within.from; i < within.to; i++ {
		if i == within.from || key(j.uses[i]) != key(j.uses[i-1]) {
			parts = append(parts, stretch{i, i})
		}
		parts[len(parts)-1].to++
	}
	return parts
}

// compareUses finds each word's senses and measures its change, under each model by itself.
func (j *job) compareUses(ctx context.Context) error {
	words := j.stretches(stretch{0, len(j.uses)}, func(u use) int { return int(u.Word) })
	findSenses := make([]func(int) error, len(j.models))
	for i := range j.models {
		findSenses[i] = j.senseFinder(&j.models[i], words)
	}
	stage := j.report.Start("Comparing uses", int64(len(words)*len(j.models)))
	defer stage.End()
	results, shifts := make([][]store.Measurement, len(words)*len(j.models)), make([][]shift, len(words)*len(j.models))
	if err := parallel.Each(ctx, len(results), j.Threads, func() func(context.Context, int) error {
		return func(ctx context.Context, i int) (err error) {
			defer stage.Advance(1)
			results[i], shifts[i], err = j.measureWord(ctx, &j.models[i/len(words)], words[i%len(words)])
			return cmp.Or(err, findSenses[i/len(words)](i%len(words)))
		}
	}); err != nil {
		return err
	}
	scoreShifts(slices.Concat(shifts...))
	j.measurements = slices.Concat(results...)
	var unsettled []string
	for _, m := range j.measurements {
		if (m.Metric == store.SenseJSDMetric || m.Metric == store.ClusterCountMetric) && math.IsNaN(m.Distance[0]) {
			unsettled = append(unsettled, j.text.Words[m.Words[0]])
		}
	}
	say.IfAny(j.report, "Affinity propagation did not converge for %s, whose sense_jsd or cluster_count is NULL: %s.", "word", slices.Compact(slices.Sorted(slices.Values(unsettled))))
	return nil
}

// sample is a word's uses in a period, under one model.
type sample struct {
	vectors  [][]float32
	units    vec.Matrix // the mean direction of the uses in each unit
	clusters float64
}

func (j *job) measureWord(ctx context.Context, m *store.Model, word stretch) (measurements []store.Measurement, shifts []shift, err error) {
	samples := map[int]sample{}
	for _, part := range j.stretches(word, func(u use) int { return u.Period }) {
		if part.to-part.from < j.MinCount {
			continue
		}
		s := sample{units: j.unitMeans(m.Vectors, part), clusters: math.NaN()}
		for row := part.from; row < part.to; row++ {
			s.vectors = append(s.vectors, m.Vectors.Row(row))
		}
		if clusters, err := metric.ClusterCount(ctx, s.vectors); err == nil {
			s.clusters = float64(clusters)
		} else if !errors.Is(err, cluster.ErrNoConvergence) {
			return nil, nil, err
		}
		samples[j.uses[part.from].Period] = s
	}
	for _, pair := range j.pairs {
		a, b := samples[pair.A], samples[pair.B]
		if a.vectors == nil || b.vectors == nil {
			continue
		}
		ofPair, err := j.measurePair(ctx, pair, a, b)
		if err != nil {
			return nil, nil, err
		}
		score := store.Measurement{Pair: pair, Metric: store.UsageScore, Distance: []float64{math.NaN()}}
		if !j.NoTest {
			score.P = []float64{contexttest.Shuffle(a.units, b.units)}
		}
		if a.units.Rows > 1 && b.units.Rows > 1 {
			shifts = append(shifts, newShift(comparison{m.Name, pair}, a.units, b.units, &score.Distance[0]))
		}
		for _, one := range append(ofPair, score) {
			one.Model, one.Words, one.Weight = m.Name, []int32{j.uses[word.from].Word}, []float64{2 / (1/float64(len(a.vectors)) + 1/float64(len(b.vectors)))}
			measurements = append(measurements, one)
		}
	}
	return measurements, shifts, nil
}

func (j *job) measurePair(ctx context.Context, pair period.Pair, a, b sample) (measurements []store.Measurement, err error) {
	add := func(name string, distance float64) {
		measurements = append(measurements, store.Measurement{Pair: pair, Metric: name, Distance: []float64{distance}})
	}
	for _, distance := range metric.All() {
		add(store.APDPrefix+distance.Name, metric.APD(a.vectors, b.vectors, distance.Between))
	}
	add(store.PRTMetric, metric.PRT(a.vectors, b.vectors))
	divergence, err := metric.SenseJSD(ctx, a.vectors, b.vectors)
	if err != nil && !errors.Is(err, cluster.ErrNoConvergence) {
		return nil, err
	}
	add(store.SenseJSDMetric, divergence)
	add(store.ClusterCountMetric, math.Abs(a.clusters-b.clusters))
	return measurements, nil
}

func (j *job) unitMeans(vectors vec.Matrix, part stretch) vec.Matrix {
	rows, sizes := map[int]int{}, map[int]float32{}
	for _, u := range j.uses[part.from:part.to] {
		if sizes[u.unit]++; sizes[u.unit] == 1 {
			rows[u.unit] = len(rows)
		}
	}
	means, directions := vec.NewMatrix(len(rows), vectors.Dim), vectors.Slice(part.from, part.to).Clone()
	directions.NormaliseRows()
	for i, u := range j.uses[part.from:part.to] {
		vec.AddScaled(means.Row(rows[u.unit]), 1/sizes[u.unit], directions.Row(i))
	}
	return means
}
