package keyness

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"gonum.org/v1/gonum/stat/distuv"
)

// exactTail counts the draws of k units whose whole scores add up to a sum or more.
func exactTail(scores []int, k, sum int) float64 {
	ways := make([]map[int]float64, k+1) // by the number of units and their sum
	for i := range ways {
		ways[i] = map[int]float64{}
	}
	ways[0][0] = 1
	for _, score := range scores {
		for units := k; units > 0; units-- {
			for before, count := range ways[units-1] {
				ways[units][before+score] += count
			}
		}
	}
	var reaching, all float64
	for total, count := range ways[k] {
		all += count
		if total >= sum {
			reaching += count
		}
	}
	return reaching / all
}

func TestThePermutationTailAgreesWithCounting(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 1))
	least := 1.0
	for range 150 {
		n := 10 + random.IntN(60)
		k := 3 + random.IntN(n-6)
		having, skew, lift := random.Float64(), 1.2*random.Float64(), 1+5*random.Float64()
		scores, sum := make([]int, n), 0
		var sides [2][]float64
		for i := range scores {
			side, size := 1, math.Exp(skew*random.NormFloat64())
			if i < k {
				side, size = 0, size*lift
			}
			if random.Float64() < having*size {
				scores[i] = 1 + int(size)
				sides[side] = append(sides[side], float64(scores[i]))
			}
			if i < k {
				sum += scores[i]
			}
		}
		want := exactTail(scores, k, sum)
		least = min(least, want)
		// Where the sides hardly overlap, the tail errs on the safe side by more, though by little of its logarithm.
		got := permutationTail(sides[0], sides[1], k, n)
		if want < 0.2 && (got < want/2 || got > 3*math.Pow(want, 0.88)) {
			t.Errorf("the first %d of %v have the tail %.3g, and by counting %.3g", k, scores, got, want)
		}
	}
	if least > 1e-10 {
		t.Errorf("no case lies further out than %v", least)
	}
}

// design is the number of units on each side, and their median length. Where paired, the same authors wrote both sides.
type design struct {
	units, length [2]int
	paired        bool
}

// simulate tests words of all frequencies and burstinesses, which are so many times as frequent on side 1.
func (d design) simulate(words int, times float64) (results []Result) {
	random := rand.New(rand.NewPCG(2, 2))
	var units []Unit
	for side, count := range d.units {
		for range count {
			units = append(units, Unit{side, int64(1 + float64(d.length[side])*math.Exp(0.8*random.NormFloat64()))})
		}
	}
	comparison := NewComparison(units, 5)
	habits := make([]float64, len(units))
	for len(results) < words {
		rate, shape := math.Exp(-11+7*random.Float64()), math.Exp(-3+5*random.Float64())
		var counts []Count
		for i, u := range units {
			habits[i] = distuv.Gamma{Alpha: shape, Beta: shape, Src: random}.Rand()
			if d.paired && u.Side == 1 {
				habits[i] = habits[i-d.units[0]]
			}
			expected := rate * habits[i] * float64(u.Tokens) * math.Pow(times, float64(u.Side))
			if uses := (distuv.Poisson{Lambda: expected, Src: random}).Rand(); uses > 0 {
				counts = append(counts, Count{int32(i), int32(uses)})
			}
		}
		if counts != nil {
			results = append(results, comparison.Test(counts))
		}
	}
	return results
}

func shareOf(results []Result, keep func(Result) bool) float64 {
	kept := slices.DeleteFunc(slices.Clone(results), func(r Result) bool { return !keep(r) })
	return float64(len(kept)) / float64(len(results))
}

func TestPHoldsWhereNothingDiffers(t *testing.T) {
	const words = 6000
	for name, d := range map[string]design{
		"even":               {units: [2]int{50, 50}, length: [2]int{2000, 2000}},
		"a small side":       {units: [2]int{140, 12}, length: [2]int{2000, 2000}},
		"few units":          {units: [2]int{3, 4}, length: [2]int{50000, 50000}},
		"longer on one side": {units: [2]int{60, 60}, length: [2]int{8000, 2000}},
		"novels and letters": {units: [2]int{15, 150}, length: [2]int{50000, 500}},
		"the same authors":   {units: [2]int{50, 50}, length: [2]int{4000, 2000}, paired: true},
	} {
		results := d.simulate(words, 1)
		for _, level := range []float64{0.05, 1e-3, 1e-5} {
			share := shareOf(results, func(r Result) bool { return !(r.P > level) })
			if share > level+3*math.Sqrt(level/words) {
				t.Errorf("%s: %v of the words have a p of at most %v", name, share, level)
			}
		}
	}
}

func TestARealDifferenceIsFoundAndBounded(t *testing.T) {
	results := design{units: [2]int{100, 100}, length: [2]int{3000, 2000}}.simulate(1500, 4)
	if covered := shareOf(results, func(r Result) bool { return r.Low <= 2 && 2 <= r.High }); covered < 0.92 || covered > 0.99 {
		t.Errorf("%v of the intervals hold the true log ratio", covered)
	}
	widespread := slices.DeleteFunc(results, func(r Result) bool { return r.Units[1] < 60 })
	if found := shareOf(widespread, func(r Result) bool { return r.P < 1e-3 }); found < 0.9 {
		t.Errorf("%v of the widespread words are found", found)
	}
}

func TestOneUnitDecidesNothing(t *testing.T) {
	var units []Unit
	var everywhere []Count
	for i := range 40 {
		units = append(units, Unit{i / 20, 1000})
		everywhere = append(everywhere, Count{int32(i), 1})
	}
	comparison := NewComparison(units, 5)
	burst := comparison.Test(append(everywhere, Count{39, 300}))
	if burst.LogRatio != 4 || burst.Uses != [2]int{20, 320} || burst.Units != [2]int{20, 20} || burst.P < 0.2 {
		t.Errorf("a burst in one unit gives %+v", burst)
	}
	// All 20 units of one side have the word: 2 of the 137,846,528,820 ways to choose 20 of 40 are as uneven.
	lost := comparison.Test(everywhere[:20])
	if !lost.NearlyLacks || math.Abs(lost.LogRatio+math.Log2(40)) > 1e-9 || math.Abs(lost.P*137_846_528_820-2) > 1e-6 {
		t.Errorf("a lost word gives %+v", lost)
	}
}
