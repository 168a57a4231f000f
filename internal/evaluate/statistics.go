package evaluate

import (
	"cmp"
	"math"
	"math/rand/v2"
	"slices"

	"gonum.org/v1/gonum/stat"
	"gonum.org/v1/gonum/stat/distuv"
)

// ranks numbers the values from 1 upwards; equal values share the mean of their ranks.
func ranks(values []float64) []float64 {
	order, ranked := make([]int, len(values)), make([]float64, len(values))
	for i := range order {
		order[i] = i
	}
	slices.SortFunc(order, func(a, b int) int { return cmp.Compare(values[a], values[b]) })
	for from, to := 0, 0; from < len(order); from = to {
		for to < len(order) && values[order[to]] == values[order[from]] {
			to++
		}
		for _, i := range order[from:to] {
			ranked[i] = float64(from+to+1) / 2
		}
	}
	return ranked
}

// known returns the pairs in which neither value is NaN.
func known(x, y []float64) (knownX, knownY []float64) {
	for i := range x {
		if !math.IsNaN(x[i]) && !math.IsNaN(y[i]) {
			knownX, knownY = append(knownX, x[i]), append(knownY, y[i])
		}
	}
	return knownX, knownY
}

// Spearman returns the rank correlation of the pairs without a NaN. It is NaN for fewer than three, or a constant side.
func Spearman(x, y []float64) float64 {
	if x, y = known(x, y); len(x) < 3 {
		return math.NaN()
	}
	return stat.Correlation(ranks(x), ranks(y), nil)
}

// spearmanP is the two-sided p of a rank correlation over n pairs, by Student's t.
func spearmanP(rho float64, n int) float64 {
	if math.IsNaN(rho) {
		return rho
	}
	freedom := float64(n - 2)
	return 2 * distuv.StudentsT{Sigma: 1, Nu: freedom}.Survival(math.Abs(rho)*math.Sqrt(freedom/max(1-rho*rho, 1e-300)))
}

const resamples = 2000

// spearmanInterval returns the 95% percentile bootstrap interval over the words. Its seed is fixed, so it repeats.
// Where one word alone has another label, many resamples have no rho and the rest all have that word, so their range is too
// narrow and may miss the estimate. Fisher's interval, with Bonett and Wright's variance, then stands in.
func spearmanInterval(x, y []float64) (low, high float64) {
	if math.IsNaN(Spearman(x, y)) {
		return math.NaN(), math.NaN()
	}
	x, y = known(x, y)
	rng, drawnX, drawnY := rand.New(rand.NewPCG(1, 1)), make([]float64, len(x)), make([]float64, len(x))
	var rhos []float64
	for range resamples {
		for i := range x {
			at := rng.IntN(len(x))
			drawnX[i], drawnY[i] = x[at], y[at]
		}
		if rho := Spearman(drawnX, drawnY); !math.IsNaN(rho) {
			rhos = append(rhos, rho)
		}
	}
	slices.Sort(rhos)
	rho := min(max(Spearman(x, y), -1), 1)
	low, high = stat.Quantile(0.025, stat.Empirical, rhos, nil), stat.Quantile(0.975, stat.Empirical, rhos, nil)
	if len(rhos) >= resamples*3/4 && low <= rho+1e-12 && rho-1e-12 <= high {
		return min(low, rho), max(high, rho)
	} else if len(x) <= 3 {
		return -1, 1
	}
	margin := 1.959964 * math.Sqrt((1+rho*rho/2)/float64(len(x)-3))
	return math.Tanh(math.Atanh(rho) - margin), math.Tanh(math.Atanh(rho) + margin)
}
