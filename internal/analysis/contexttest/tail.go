package contexttest

import "math"

// traces are sums over a symmetric matrix G whose rows add up to zero.
type traces struct {
	trace, trace2, trace3 float64 // of G, G² and G³
	diagonal2, diagonal3  float64 // sum of G[i][i]² and of G[i][i]³
	cubes                 float64 // sum of G[i][j]³
	weightedSquares       float64 // sum of G[i][i] G[i][j]²
	bridge                float64 // sum of G[i][i] G[i][j] G[j][j]
	largest               float64 // eigenvalue
}

// moments returns the exact mean, variance and third cumulant of Q = z'Gz, where z marks a random k of the n units.
//
// E[Q^r] sums over the ways to group Q^r's 2r indices; since G's rows add up to zero, only groups of two or more count.
// A grouping weighs the product of the Bernoulli cumulants of its group sizes, a polynomial in the share x,
// in which drawing without replacement turns x^m into k(k-1)...(k-m+1) / n(n-1)...(n-m+1).
func (t traces) moments(n, k int) (mean, variance, third float64) {
	weight := func(coefficients ...float64) float64 { return groupingWeight(n, k, coefficients) }
	w2, w22, w222 := weight(1, -1), weight(0, 1, -2, 1), weight(0, 0, 1, -3, 3, -1)
	w4, w24, w33 := weight(1, -7, 12, -6), weight(0, 1, -8, 19, -18, 6), weight(0, 1, -6, 13, -12, 4)
	w6 := weight(1, -31, 180, -390, 360, -120)

	mean = w2 * t.trace
	second := w22*(t.trace*t.trace+2*t.trace2) + w4*t.diagonal2
	cubed := w222*(t.trace*t.trace*t.trace+6*t.trace*t.trace2+8*t.trace3) +
		w24*(3*t.trace*t.diagonal2+12*t.weightedSquares) + w33*(6*t.bridge+4*t.cubes) + w6*t.diagonal3
	return mean, second - mean*mean, cubed - 3*mean*second + 2*mean*mean*mean
}

// groupingWeight evaluates a polynomial, given from x¹ up, with x^m as the chance that m given units are all drawn.
func groupingWeight(n, k int, coefficients []float64) (sum float64) {
	chance := 1.0
	for m, c := range coefficients[:min(k, len(coefficients))] {
		chance *= float64(k-m) / float64(n-m)
		sum += c * chance
	}
	return sum
}

// tail returns the share of shuffles whose Q is q or more.
func (t traces) tail(n, k int, q float64) float64 {
	mean, variance, third := t.moments(n, k)
	if variance < tie*tie {
		return 1
	}
	third = max(third, 0.05*math.Pow(variance, 1.5)) // a tail that is too heavy errs on the safe side

	// G's diagonal adds much the same to Q in every shuffle, so it is no part of the strongest direction's swing.
	x := float64(k) / float64(n)
	lead := max(0, t.largest-t.trace/float64(n-1)) * x * (1 - x) * float64(n) / float64(n-1)
	lead = min(lead, math.Sqrt(0.99*variance/2), math.Cbrt(0.99*third/8))
	// When a small period can draw a rare sense, the sum along that direction is skewed, which stretches the tail.
	// The cubes of G bound that skewness.
	skewness := x * (1 - x) * (1 - 2*x) * math.Sqrt(max(0, t.cubes-t.diagonal3)/max(lead*lead*lead, tie))
	strongest := chiSquare{scale: lead * (1 + min(skewness, 1))}
	squared := strongest.scale * strongest.scale
	strongest.freedom = min(lead*lead/max(squared, tie), 0.99*third/max(8*squared*strongest.scale, tie))

	// Pearson's type III, which has no term for the strongest direction, is right near the middle and too thin far out.
	return max(matching(variance, third, chiSquare{}).tail(q-mean), matching(variance, third, strongest).tail(q-mean))
}

// chiSquare is a scaled chi-square variable less its mean.
type chiSquare struct{ scale, freedom float64 }

// distribution is the sum of two independent terms. It stands for Q less its mean.
type distribution [2]chiSquare

// matching adds to the first term the one that makes up a variance and a third cumulant.
func matching(variance, third float64, first chiSquare) distribution {
	variance -= 2 * first.freedom * first.scale * first.scale
	third -= 8 * first.freedom * first.scale * first.scale * first.scale
	scale := third / (4 * variance)
	return distribution{first, {scale, variance / (2 * scale * scale)}}
}

// cumulants returns the cumulant generating function and its first two derivatives.
func (d distribution) cumulants(s float64) (k0, k1, k2 float64) {
	for _, term := range d {
		u := 2 * term.scale * s
		k0 -= term.freedom / 2 * (math.Log1p(-u) + u)
		k1 += term.freedom * term.scale * u / (1 - u)
		k2 += 2 * term.freedom * term.scale * term.scale / ((1 - u) * (1 - u))
	}
	return k0, k1, k2
}

// tail returns the chance of x or more by the saddlepoint formula of Barndorff-Nielsen,
// whose relative error stays small however far out.
func (d distribution) tail(x float64) float64 {
	_, _, variance := d.cumulants(0)
	if nearMean := 0.01 * math.Sqrt(variance); math.Abs(x) < nearMean { // where the formula is 0/0
		x = -nearMean
	}
	low, high := -1e3/math.Sqrt(variance), 1/(2*max(d[0].scale, d[1].scale))
	for range 60 {
		if _, k1, _ := d.cumulants((low + high) / 2); k1 < x {
			low = (low + high) / 2
		} else {
			high = (low + high) / 2
		}
	}
	k0, _, k2 := d.cumulants(low)
	w := math.Copysign(math.Sqrt(2*(low*x-k0)), low)
	return math.Erfc((w+math.Log(low*math.Sqrt(k2)/w)/w)/math.Sqrt2) / 2
}
