package contexttest

import (
	"math"
	"slices"

	"lexshift/internal/vec"
)

// UnitMeans is one word's uses in one period or group: the mean context of each unit, and how many uses it has.
type UnitMeans struct {
	Means vec.Matrix
	Uses  []int
}

// Weights returns how many independent uses each unit is worth.
func (u UnitMeans) Weights() (weights []float64) {
	for _, n := range u.Uses {
		weights = append(weights, UnitWeight(float64(n)))
	}
	return weights
}

// Shift returns the cosine distance between a word's two mean contexts, each taken from its period's centre, less the
// sampling noise. It is about 0 where nothing changed, and NaN where a side has fewer than three units.
// Unlike a run's shift it leaves the era's drift in, which only the whole vocabulary can show.
func Shift(a, b UnitMeans, centreA, centreB []float32) float64 {
	const fewest = 3
	if min(a.Means.Rows, b.Means.Rows) < fewest {
		return math.NaN()
	}
	early, late := newProfile(a.Means, a.Weights()), newProfile(b.Means, b.Weights())
	_, gap, noise, size := compare(early, late, centreA, centreB)
	return (gap - noise) / size
}

// compare returns the two mean contexts less their centres, the squared distance between these, what sampling adds to that,
// and the sum of their squared lengths without the noise.
func compare(early, late profile, centreA, centreB []float32) (centred [2][]float32, gap, noise, size float64) {
	a, b := slices.Clone(early.mean), slices.Clone(late.mean)
	vec.AddScaled(a, -1, centreA)
	vec.AddScaled(b, -1, centreB)
	ab, aa, bb := vec.Products(a, b)
	gap = aa + bb - 2*ab
	noise = samplingNoise(early, late, gap)
	return [2][]float32{a, b}, gap, noise, max(aa+bb-noise, leastSignal*(aa+bb), 1e-12)
}
