package senses

import (
	"maps"
	"math"
	"slices"

	"gonum.org/v1/gonum/stat/distuv"

	"lexshift/internal/stats"
)

// Observation is what is known of one use, for the shares of the senses.
type Observation struct {
	Unit int
	// Weight is the number of the corpus's uses that it stands for.
	Weight float64
	// Model has the classifier's probability for each sense, found without any label of this use.
	Model []float32
	// Given has 1 for the sense that the use counts for, or parts for several. It is nil for a doubtful use.
	Given []float32
	// IsRandom says that Given is a person's label, and that the use was drawn by lot.
	IsRandom bool
	// Stratum is the part of the corpus within which all uses had the same chance of that.
	Stratum int
}

// Share is a sense's share of some uses, with a 95% interval. All are NaN where no use counts.
type Share struct {
	Share, Low, High float64
	// Independent is the number of independent uses that would give as wide an interval.
	Independent float64
}

const (
	z95 = 1.959964
	// fewestInStep is how many random labels a part of the uses needs for its shares to be corrected.
	fewestInStep = 5
	// mostUncovered is the share of those uses that may lie in strata without a label.
	mostUncovered = 0.05
	// unseenErrors is how many errors the interval allows for beyond those that the labels show, since a few labels may show none.
	unseenErrors = 0.15
	// mostTrust bounds a slope that few labels have given.
	mostTrust = 1.2
)

// Estimator gives the shares of a word's senses in any part of its uses.
type Estimator struct {
	senses int
	// Labels is the number of random labels, or 0 if they are too few to correct anything.
	Labels int
	// trust is the slope of people's labels on the model's probabilities: 1 for a calibrated model, and 0 for a useless one.
	trust float64
}

// NewEstimator takes all of a word's uses.
func NewEstimator(all []Observation, senses int) Estimator {
	e := Estimator{senses: senses}
	random := randomOf(all)
	if len(random) < FewestRandom {
		return e
	}
	e.Labels = len(random)
	var covariance, variance float64
	for sense := range senses {
		var mean float64
		for _, o := range random {
			mean += float64(o.Model[sense]) / float64(len(random))
		}
		for _, o := range random {
			deviation := float64(o.Model[sense]) - mean
			covariance += deviation * float64(o.Given[sense])
			variance += deviation * deviation
		}
	}
	e.trust = min(max(covariance/max(variance, 1e-9), 0), mostTrust)
	return e
}

func randomOf(some []Observation) []Observation {
	return slices.DeleteFunc(slices.Clone(some), func(o Observation) bool { return !o.IsRandom })
}

// Shares returns each sense's share of some of the uses, and the number of random labels that corrected them.
// If that is 0, they are the model's, and their intervals allow for the choice of texts but not for the model's errors.
func (e Estimator) Shares(some []Observation) (shares []Share, labels int) {
	random := randomOf(some)
	weights, isCovered := labelWeights(some, random)
	if e.Labels > 0 && len(random) >= fewestInStep && isCovered {
		labels = len(random)
	}
	for sense := range e.senses {
		if labels > 0 {
			shares = append(shares, e.corrected(some, random, weights, sense))
		} else {
			shares = append(shares, counted(some, sense))
		}
	}
	return shares, labels
}

// labelWeights returns how many uses each random label stands for, and whether nearly all uses lie in a stratum that has one.
func labelWeights(some, random []Observation) (weights []float64, isCovered bool) {
	uses, labels := map[int]float64{}, map[int]float64{}
	var all, covered float64
	for _, o := range some {
		uses[o.Stratum] += o.Weight
		all += o.Weight
	}
	for _, o := range random {
		labels[o.Stratum]++
	}
	for _, o := range random {
		weight := uses[o.Stratum] / labels[o.Stratum]
		weights = append(weights, weight)
		covered += weight
	}
	return weights, covered > 0 && covered >= (1-mostUncovered)*all
}

// weighted is a value of a use, with the use's unit and weight.
type weighted struct {
	unit          int
	value, weight float64
}

// meanOf returns the weighted mean of some values, and adds to influence each unit's part in its error.
// The sum of the squares of those parts is the variance that resampling whole units gives.
func meanOf(values []weighted, influence map[int]float64) (mean float64) {
	var total float64
	for _, v := range values {
		mean += v.weight * v.value
		total += v.weight
	}
	mean /= total
	for _, v := range values {
		influence[v.unit] += v.weight * (v.value - mean) / total
	}
	return mean
}

func sumOfSquares(byUnit map[int]float64) (sum float64) {
	for _, unit := range slices.Sorted(maps.Keys(byUnit)) {
		sum += byUnit[unit] * byUnit[unit]
	}
	return sum
}

// effectiveSizes returns how many equally weighted values, and how many equally weighted units, would weigh as evenly as these.
func effectiveSizes(values []weighted) (uses, units float64) {
	var total, squares float64
	byUnit := map[int]float64{}
	for _, v := range values {
		total += v.weight
		squares += v.weight * v.weight
		byUnit[v.unit] += v.weight
	}
	return total * total / squares, total * total / sumOfSquares(byUnit)
}

// counted returns a sense's share of the uses that are not doubtful. Its interval is Wilson's, for as many independent uses
// as would give the variance that the units show. If all uses agree, each unit counts once.
func counted(some []Observation, sense int) Share {
	var values []weighted
	for _, o := range some {
		if o.Given != nil && o.Weight > 0 {
			values = append(values, weighted{o.Unit, float64(o.Given[sense]), o.Weight})
		}
	}
	if values == nil {
		return Share{Share: math.NaN(), Low: math.NaN(), High: math.NaN()}
	}
	influence := map[int]float64{}
	share := meanOf(values, influence)
	uses, units := effectiveSizes(values)
	spread := share * (1 - share)
	if spread < 1e-9 || len(influence) == 1 {
		return withInterval(share, units)
	}
	variance := sumOfSquares(influence) * units / (units - 1)
	return withInterval(share, min(max(spread/variance, units), uses))
}

// corrected returns a sense's share by prediction-powered inference (Angelopoulos and others, 2023):
//
//	share = trust × mean over all uses of the model's probability + mean over the random labels of (label - trust × probability)
//
// The second term takes off whatever the first has wrong on average, so the share is right on average under any model.
func (e Estimator) corrected(some, random []Observation, weights []float64, sense int) Share {
	var predictions, errors []weighted
	for _, o := range some {
		predictions = append(predictions, weighted{o.Unit, e.trust * float64(o.Model[sense]), o.Weight})
	}
	for i, o := range random {
		errors = append(errors, weighted{o.Unit, float64(o.Given[sense]) - e.trust*float64(o.Model[sense]), weights[i]})
	}
	influence := map[int]float64{}
	share := min(max(meanOf(predictions, influence)+meanOf(errors, influence), 0), 1)
	labels, units := effectiveSizes(errors)
	if units < 1.5 { // the errors of one unit say nothing of how they vary
		return withInterval(share, 1)
	}
	variance := sumOfSquares(influence)*units/(units-1) + unseenErrors*e.trust*e.trust/(labels*labels)
	uses, _ := effectiveSizes(predictions)
	differs := func(o Observation) bool { return o.Given[sense] != random[0].Given[sense] }
	if spread := share * (1 - share); spread > 1e-6 && slices.ContainsFunc(random, differs) { // labels that all agree show no errors
		return withInterval(share, min(max(spread/variance, units), max(uses, units)))
	}
	return withInterval(share, units)
}

func withInterval(share, independent float64) Share {
	s := Share{Share: share, Independent: independent}
	s.Low, s.High = stats.Wilson(share, independent, z95)
	return s
}

// The ways in which a sense's share moves between two periods.
const (
	Gained = "gained"
	Lost   = "lost"
	Rose   = "rose"
	Fell   = "fell"
)

// Trend returns how a share moved, or "" if by less than a tenth or by no more than chance, where a word has so many senses.
// A sense is gained if it had at most a quarter of its later share and under a seventh of the uses. Lost is the reverse.
func Trend(before, after Share, senses int) string {
	const leastMove, level, rare = 0.1, 0.05, 1.0 / 7
	move := after.Share - before.Share
	pooled := (before.Share*before.Independent + after.Share*after.Independent) / (before.Independent + after.Independent)
	deviation := math.Sqrt(pooled * (1 - pooled) * (1/before.Independent + 1/after.Independent))
	p := 2 * distuv.UnitNormal.Survival(math.Abs(move)/deviation)
	if isMove := math.Abs(move) >= leastMove && p <= level/float64(max(senses-1, 1)); !isMove {
		return ""
	}
	switch {
	case before.Share <= min(after.Share/4, rare):
		return Gained
	case after.Share <= min(before.Share/4, rare):
		return Lost
	case move > 0:
		return Rose
	}
	return Fell
}
