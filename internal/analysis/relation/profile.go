package relation

import (
	"math"

	"lexshift/internal/analysis/contexttest"
	"lexshift/internal/analysis/uses"
	"lexshift/internal/vec"
)

// leastSignal is the smallest share of a mean context's squared length that is taken to be more than noise.
const leastSignal = 0.3

// profile is the contexts of some uses in one period. Its last three fields have the real value first, and then that of each resample.
type profile struct {
	units   []int64
	rows    map[int64]int // by unit
	parts   vec.Matrix    // by unit, its mean context less the period's, times its weight
	weights []float32     // by unit

	sums    vec.Matrix // of the parts
	totals  []float32  // of the weights
	lengths []float64  // of the mean context, without its noise
}

func bucketOf(unit int64) int32 { return int32(unit % buckets) }

func (a *Axis) profile(some []uses.Use, period int) profile {
	means := a.space.ByUnit(some, a.space.Describe(some, uses.Context), nil)
	p := profile{rows: map[int64]int{}, parts: means.Means}
	var inBuckets []int32
	for i := range some {
		unit := a.space.Unit(&some[i])
		if _, seen := p.rows[unit]; !seen {
			p.rows[unit], p.units, inBuckets = len(p.units), append(p.units, unit), append(inBuckets, bucketOf(unit))
		}
	}
	if len(p.units) < fewestUnits {
		return p
	}
	p.parts.Subtract(a.ordinary.ByPeriod[period])
	p.totals = make([]float32, 1+resamples)
	for row, n := range means.Uses {
		weight := float32(contexttest.UnitWeight(float64(n)))
		vec.AddScaled(p.parts.Row(row), weight-1, p.parts.Row(row))
		vec.AddScaled(p.totals, weight, a.weights.Row(int(inBuckets[row])))
		p.weights = append(p.weights, weight)
	}
	p.sums = vec.Product(a.weights.Select(inBuckets).Transposed(), p.parts)
	for i, square := range a.products(p, p) {
		noisy := float64(vec.Dot(p.sums.Row(i), p.sums.Row(i)) / (p.totals[i] * p.totals[i]))
		p.lengths = append(p.lengths, math.Sqrt(max(square, leastSignal*noisy, 1e-12)))
	}
	return p
}

// products returns the mean product of a context from one profile and a context from another unit in the other, for each resample.
func (a *Axis) products(x, y profile) []float64 {
	ownProducts, ownWeights := make([]float64, 1+resamples), make([]float64, 1+resamples)
	for row, unit := range x.units {
		if other, shared := y.rows[unit]; shared {
			product, weight := float64(vec.Dot(x.parts.Row(row), y.parts.Row(other))), float64(x.weights[row]*y.weights[other])
			for i, factor := range a.weights.Row(int(bucketOf(unit))) {
				ownProducts[i] += float64(factor*factor) * product
				ownWeights[i] += float64(factor*factor) * weight
			}
		}
	}
	products := make([]float64, 1+resamples)
	for i := range products {
		products[i] = (float64(vec.Dot(x.sums.Row(i), y.sums.Row(i))) - ownProducts[i]) / (float64(x.totals[i]*y.totals[i]) - ownWeights[i])
	}
	return products
}

// cosines returns the similarity of two profiles for each resample.
func (a *Axis) cosines(x, y profile) []float64 {
	cosines := a.products(x, y)
	for i := range cosines {
		cosines[i] = min(max(cosines[i]/(x.lengths[i]*y.lengths[i]), -1), 1)
	}
	return cosines
}
