package keyness

import (
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/stat/combin"
)

// permutationTail returns the chance that k units, drawn at random from n, have scores that add up to those of drawn or more.
// drawn and others are the positive scores of the k units and of the rest; all other units score 0. It rescales them.
//
// It is Skovgaard's double saddlepoint formula, whose relative error stays small however far out, in a time that grows only
// with the number of positive scores. A sum that is no more than its mean gives 1/2.
func permutationTail(drawn, others []float64, k, n int) float64 {
	largest := math.Max(floats.Norm(drawn, math.Inf(1)), floats.Norm(others, math.Inf(1)))
	floats.Scale(1/largest, drawn)
	floats.Scale(1/largest, others)
	if len(drawn) == 0 {
		return 1
	}
	// Half of the least step by which the sum could fall corrects for continuity. It also keeps the sum below its maximum,
	// where there is no saddlepoint.
	step := slices.Min(drawn)
	if len(drawn) == k && len(others) > 0 && step > slices.Max(others) {
		step -= slices.Max(others)
	}
	d := draw{scores: [2][]float64{drawn, others}, k: float64(k), n: float64(n), sum: floats.Sum(drawn) - step/2}
	share := d.k / d.n
	null := d.tilt(math.Log(share/(1-share)), 0)
	if null.sumExcess >= 0 || null.determinant() < 1e-12 {
		return 0.5
	}
	saddle := d.minimise(null)
	w := math.Sqrt(2 * max(0, null.value-saddle.value))
	u := saddle.slope * math.Sqrt(saddle.determinant()/null.countVariance)
	if w < 0.01 { // where the formula is 0/0
		return 0.5
	}
	tail := math.Erfc((w+math.Log(u/w)/w)/math.Sqrt2) / 2
	if chernoff := math.Exp(-w * w / 2); !(tail < chernoff) {
		tail = chernoff
	}
	// No tail is less than the chance of the observed draw itself.
	zeros := d.n - float64(len(drawn)+len(others))
	ways := combin.LogGeneralizedBinomial(zeros, d.k-float64(len(drawn)))
	return max(tail, math.Exp(ways-combin.LogGeneralizedBinomial(d.n, d.k)))
}

// draw is k of n units, whose scores add up to a sum.
type draw struct {
	scores    [2][]float64 // those that are not 0
	k, n, sum float64
}

// tilted describes units that are drawn independently, each with the log odds intercept + slope × score.
type tilted struct {
	intercept, slope float64
	// value is Σ log(1 + odds) - intercept × k - slope × sum, which is convex, and least at the saddlepoint.
	value float64
	// Its gradient is by how much the expected number of units, and their expected sum, exceed the draw's.
	countExcess, sumExcess float64
	// Its Hessian is their covariance matrix.
	countVariance, covariance, sumVariance float64
}

func (t tilted) determinant() float64 {
	return t.countVariance*t.sumVariance - t.covariance*t.covariance
}

func (d draw) tilt(intercept, slope float64) tilted {
	t := tilted{intercept: intercept, slope: slope, value: -intercept*d.k - slope*d.sum, countExcess: -d.k, sumExcess: -d.sum}
	t.add(0, d.n-float64(len(d.scores[0])+len(d.scores[1])))
	for _, scores := range d.scores {
		for _, score := range scores {
			t.add(score, 1)
		}
	}
	return t
}

// add takes in so many units with one score.
func (t *tilted) add(score, units float64) {
	logOdds := t.intercept + t.slope*score
	lesserOdds := math.Exp(-math.Abs(logOdds))
	chance := lesserOdds / (1 + lesserOdds)
	variance := units * chance * (1 - chance)
	if logOdds > 0 {
		chance = 1 - chance
	}
	t.value += units * (max(logOdds, 0) + math.Log(1+lesserOdds))
	t.countExcess += units * chance
	t.sumExcess += units * chance * score
	t.countVariance += variance
	t.covariance += variance * score
	t.sumVariance += variance * score * score
}

// minimise returns the saddlepoint by Newton's method, which halves a step until it leads downhill.
func (d draw) minimise(t tilted) tilted {
	const mostSteps, enough = 60, 1e-6
	for range mostSteps {
		byIntercept := (t.sumVariance*t.countExcess - t.covariance*t.sumExcess) / t.determinant()
		bySlope := (t.countVariance*t.sumExcess - t.covariance*t.countExcess) / t.determinant()
		if gain := byIntercept*t.countExcess + bySlope*t.sumExcess; !(gain > enough) {
			return t
		}
		next := d.tilt(t.intercept-byIntercept, t.slope-bySlope)
		for length := 0.5; !(next.value < t.value); length /= 2 {
			if length < enough {
				return t
			}
			next = d.tilt(t.intercept-length*byIntercept, t.slope-length*bySlope)
		}
		t = next
	}
	return t
}
