package stats

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"gonum.org/v1/gonum/floats"
)

// The answers are those of scipy.stats.false_discovery_control, given a p of 1 for each test that is not listed.
func TestBenjaminiHochbergAgreesWithSciPy(t *testing.T) {
	nan := math.NaN()
	for _, c := range []struct {
		about    string
		ps, want []float64
		tests    int
	}{
		{"a missing p", []float64{0.04, 0.001, nan, 0.03, 0.5, 0.012}, []float64{0.05, 0.005, nan, 0.05, 0.5, 0.03}, 0},
		{"ties, 0 and 1", []float64{0.02, 0.02, 0.9, 0, 1, 0.02}, []float64{0.03, 0.03, 1, 0, 1, 0.03}, 2},
		{"3 of 10 tests", []float64{0.001, 0.04, 0.012}, []float64{0.01, 0.13333333333333333, 0.06}, 10},
		{"q above 1", []float64{0.5}, []float64{1}, 10},
		{"no test", nil, nil, 10},
	} {
		got := BenjaminiHochberg(c.ps, c.tests)
		near := func(a, b float64) bool { return math.Abs(a-b) < 1e-12 || math.IsNaN(a) && math.IsNaN(b) }
		if !slices.EqualFunc(got, c.want, near) {
			t.Errorf("%s: q is %v, want %v", c.about, got, c.want)
		}
	}
}

// The procedure of the paper rejects the k smallest ps, for the largest k whose p is at most k / m times the level.
func TestQIsBelowTheLevelWhereTheStepUpProcedureRejects(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for range 300 {
		ps := make([]float64, 1+random.IntN(40))
		for i := range ps {
			ps[i] = math.Pow(float64(random.IntN(30))/30, 4)
		}
		level := random.Float64() / 2
		largestRejected := -1.0
		for i, p := range slices.Sorted(slices.Values(ps)) {
			if p <= level*float64(i+1)/float64(len(ps)) {
				largestRejected = p
			}
		}
		for i, q := range BenjaminiHochberg(ps, 0) {
			if (q <= level) != (ps[i] <= largestRejected) {
				t.Fatalf("at the level %v, p %v of %v has q %v", level, ps[i], ps, q)
			}
		}
	}
}

// The answers are those of scipy.stats.binomtest(k, n).proportion_ci(method="wilson").
func TestWilsonAgreesWithSciPy(t *testing.T) {
	const z = 1.959963984540054
	for _, c := range []struct{ k, n, low, high float64 }{
		{7, 50, 0.06950833427016292, 0.26186193710585537},
		{0, 10, 0, 0.27753279986288926},
		{10, 10, 0.7224672001371109, 1},
		{1, 1, 0.20654931437723745, 1},
		{500, 1000, 0.4690696003681042, 0.5309303996318958},
	} {
		low, high := Wilson(c.k/c.n, c.n, z)
		if !floats.EqualApprox([]float64{low, high}, []float64{c.low, c.high}, 1e-12) {
			t.Errorf("%v of %v: from %v to %v, want from %v to %v", c.k, c.n, low, high, c.low, c.high)
		}
	}
}

func TestWilsonEndsExactlyAtAShareOfNoneOrAll(t *testing.T) {
	for n := 0.5; n < 200; n += 0.5 {
		low, _ := Wilson(0, n, 1.96)
		_, high := Wilson(1, n, 1.96)
		if low != 0 || high != 1 {
			t.Fatalf("among %v draws, none starts at %v and all ends at %v", n, low, high)
		}
	}
}

func TestMedianIsTheMiddleOfTheSortedValues(t *testing.T) {
	random := rand.New(rand.NewPCG(3, 4))
	for range 1000 {
		values := make([]float64, 1+random.IntN(50))
		levels := 1 + random.IntN(60)
		for i := range values {
			values[i] = float64(random.IntN(levels) - 5)
		}
		given := slices.Clone(values)
		sorted := slices.Sorted(slices.Values(values))
		want := (sorted[(len(sorted)-1)/2] + sorted[len(sorted)/2]) / 2
		if got := Median(values); got != want {
			t.Fatalf("the median of %v is %v, want %v", given, got, want)
		}
		if !slices.Equal(values, given) {
			t.Fatalf("%v became %v", given, values)
		}
	}
	if got := MedianInPlace([]float32{4, 1, 3, 2}); got != 2.5 {
		t.Errorf("the median of 1 to 4 is %v", got)
	}
	if got := Median([]float64{}); !math.IsNaN(got) {
		t.Errorf("the median of nothing is %v", got)
	}
}

func TestTheDeviationFromTheMedianIgnoresAnOutlier(t *testing.T) {
	// The median is 2, and the absolute deviations from it are 1, 1, 0, 0, 2, 4 and 898, whose median is 1.
	median, deviation := MedianAndDeviation([]float64{1, 1, 2, 2, 4, 6, 900})
	if median != 2 || deviation != 1.4826 {
		t.Errorf("got the median %v and the deviation %v", median, deviation)
	}
}
