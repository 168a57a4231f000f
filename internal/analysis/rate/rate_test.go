package rate

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"gonum.org/v1/gonum/stat"
	"gonum.org/v1/gonum/stat/distuv"
)

func unit(uses, tokens float64) Sums {
	return Sums{1, min(uses, 1), uses, tokens, uses * uses, uses * tokens, tokens * tokens}
}

// drawUnits returns units of unequal length, whose own rates are gamma-distributed around a rate. A small shape gives bursts.
func drawUnits(random *rand.Rand, units int, rate, shape float64) (drawn []Sums) {
	for range units {
		tokens := math.Ceil(2000 * math.Exp(0.7*random.NormFloat64()))
		own := distuv.Gamma{Alpha: shape, Beta: shape / rate, Src: random}.Rand()
		drawn = append(drawn, unit(distuv.Poisson{Lambda: own * tokens, Src: random}.Rand(), tokens))
	}
	return drawn
}

func TestTheIntervalCoversTheTrueRate(t *testing.T) {
	const series, steps = 100, 20
	random := rand.New(rand.NewPCG(1, 1))
	for _, units := range []int{1, 2, 10, 60} {
		for _, word := range []struct{ rate, shape float64 }{{2e-5, 1}, {5e-4, 0.2}, {1e-3, 1}, {0.05, 50}} {
			covered := 0.0
			for range series {
				curve := make([]Sums, steps)
				for i := range curve {
					curve[i] = Total(drawUnits(random, units, word.rate, word.shape))
				}
				for i, step := range curve {
					if low, high := step.IntervalAmong(Around(curve, i), Total(curve)); low <= word.rate && word.rate <= high {
						covered += 1.0 / (series * steps)
					}
				}
			}
			if covered < 0.9 || covered > 0.995 {
				t.Errorf("with %d units a step, %.3f of the intervals of %+v hold its rate", units, covered, word)
			}
		}
	}
}

// A word of the last steps, where a few long units have most of its uses.
func TestABoundWithoutUsesDoesNotFollowTheNeighbours(t *testing.T) {
	even := Total(slices.Repeat([]Sums{unit(0, 6000)}, 10))
	uneven := Total(append(slices.Repeat([]Sums{unit(0, 3000)}, 9), unit(0, 33000)))
	once := Total(append(slices.Repeat([]Sums{unit(0, 6000)}, 9), unit(1, 6000)))
	used := Total(append(slices.Repeat([]Sums{unit(1, 6000)}, 9), unit(20, 6000)))
	curve := []Sums{even, once, even, uneven, even, even, used}
	for i, step := range curve[:6] {
		_, high := step.IntervalAmong(Around(curve, i), Total(curve))
		if want := 1.96 * 1.96 * 30 / 11 / 60000; math.Abs(high/want-1) > 1e-9 { // 30 uses in 11 units
			t.Errorf("step %d has the upper bound %v, want %v", i, high, want)
		}
	}
	curve = []Sums{once, used.Plus(unit(3000, 6000))}
	if _, high := once.IntervalAmong(Around(curve, 0), Total(curve)); high > used.Plus(unit(3000, 6000)).Uses/66000/2 {
		t.Errorf("one use beside a great burst has the upper bound %v", high)
	}
}

func TestTheDispersionIsThatOfResampledUnits(t *testing.T) {
	random := rand.New(rand.NewPCG(2, 2))
	units := drawUnits(random, 300, 1e-3, 0.5)
	all := Total(units)
	uses := make([]float64, 3000)
	for i := range uses {
		var resampled Sums
		for range units {
			resampled = resampled.Plus(units[random.IntN(len(units))])
		}
		uses[i] = resampled.Uses / resampled.Tokens * all.Tokens
	}
	if want := stat.Variance(uses, nil) / all.Uses; math.Abs(all.Dispersion()/want-1) > 0.1 {
		t.Errorf("the dispersion is %v, and %v by resampling", all.Dispersion(), want)
	}
}

func TestNoUsesAndOneUnit(t *testing.T) {
	none := Total([]Sums{unit(0, 400), unit(0, 600)})
	if low, high := none.Interval(none); low != 0 || math.Abs(high-1.96*1.96/1000) > 1e-12 {
		t.Errorf("without uses, the interval is %v to %v", low, high)
	}
	if low, high := unit(7, 1000).Interval(unit(7, 1000)); !math.IsNaN(low) || !math.IsNaN(high) {
		t.Errorf("a single unit has the interval %v to %v", low, high)
	}
}
