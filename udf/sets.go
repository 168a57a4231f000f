package udf

import (
	"context"
	"fmt"
	"math"
	"slices"

	"lexshift/internal/metric"
)

// onSets wraps a function of the first columns, which are lists of vectors. It gives NULL for a NULL or empty list or vector,
// and for a value that is NULL or not finite.
func onSets(columns int, compute func(ctx context.Context, sets [][][]float32, chunk chunkView, row int) (float64, error)) kernel {
	return func(ctx context.Context, chunk chunkView, results doubles) error {
		for row := range chunk.rows {
			sets, sound := make([][][]float32, columns), true
			for column := range sets {
				var whole bool
				sets[column], whole = chunk.vectorLists(column, row)
				sound = sound && whole && len(sets[column]) > 0
			}
			all := slices.Concat(sets...)
			for _, vector := range all {
				if len(vector) != len(all[0]) {
					return unequal(all[0], vector)
				}
				sound = sound && len(vector) > 0 && !slices.ContainsFunc(vector, func(x float32) bool { return !(math.Abs(float64(x)) <= math.MaxFloat32) })
			}
			value, err := math.NaN(), ctx.Err()
			if sound && err == nil {
				value, err = compute(ctx, sets, chunk, row)
			}
			if err != nil {
				return err
			}
			results.set(row, value)
		}
		return nil
	}
}

// apd takes the distance as its place in metric.All, from 1, or 0 for an unknown name.
func apd(ctx context.Context, sets [][][]float32, chunk chunkView, row int) (mean float64, err error) {
	place := chunk.integer(2, row)
	if place == 0 {
		return 0, fmt.Errorf("the metric is one of %s", quotedNames())
	}
	for i := 0; i < len(sets[0]) && ctx.Err() == nil; i++ {
		mean += metric.APD(sets[0][i:i+1], sets[1], metric.All()[place-1].Between) / float64(len(sets[0]))
	}
	return mean, ctx.Err()
}

func prt(_ context.Context, sets [][][]float32, _ chunkView, _ int) (float64, error) {
	return metric.PRT(sets[0], sets[1]), nil
}

func senseJSD(ctx context.Context, sets [][][]float32, _ chunkView, _ int) (float64, error) {
	return metric.SenseJSD(ctx, sets[0], sets[1])
}

func clusterCount(ctx context.Context, sets [][][]float32, _ chunkView, _ int) (float64, error) {
	clusters, err := metric.ClusterCount(ctx, sets[0])
	return float64(clusters), err
}
