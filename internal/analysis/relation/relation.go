// Package relation measures, period by period, how near a word stands to others, or where it stands between two sets of them.
//
// Similarity is the cosine between mean contexts in the one space of the pooled model, so it rests on no alignment and does
// not vary with a training's luck as a cosine between two periods' vectors does. Products of two uses from one unit are left
// out of it. That removes the sampling noise which would make rare words look unlike everything.
package relation

import (
	"fmt"
	"math"
	"math/rand/v2"
	"slices"

	"gonum.org/v1/gonum/stat"
	"gonum.org/v1/gonum/stat/distuv"

	"lexshift/internal/analysis/uses"
	"lexshift/internal/say"
	"lexshift/internal/vec"
)

// The measures.
const (
	Similarity   = "similarity"
	Cooccurrence = "cooccurrence"
)

// Measures returns both.
func Measures() []string { return []string{Similarity, Cooccurrence} }

const (
	// resamples is how often the units are weighed anew for the variance of a similarity.
	resamples = 255
	// buckets bounds the units that get weights of their own. Units that share one are resampled together, which is no less valid.
	buckets = 8191
	// fewestUnits must use a word in a period for it to be measured there.
	fewestUnits = 5
	// fewestMeetings of two words, in two periods together, allow their change to be tested.
	fewestMeetings = 5
)

// Estimate is a measure, or the change of one, with its 95% interval. What is unknown is NaN, and Note says why.
type Estimate struct {
	Value, Low, High float64
	P                float64 // of a change
	Note             string
	Uses             int // of the word, that it rests on

	variance float64
	units    int // the fewest that any of its words has
	meetings int
}

func unknown(note string, uses int) Estimate {
	return Estimate{Value: math.NaN(), Low: math.NaN(), High: math.NaN(), P: math.NaN(), Note: note, Uses: uses}
}

// Axis relates words to one word or item, or to two. Any number of goroutines may use it.
type Axis struct {
	space    *uses.Space
	ordinary uses.Ordinary
	weights  vec.Matrix // a row for each bucket of units: 1, and then its weight in each resample
	poles    []pole
}

// pole is an end of an axis.
type pole struct {
	sign     float64
	name     string
	forms    map[int32][][]int32 // the ids of the words of each of its forms, under the first of them
	profiles []profile           // by period
}

// NewAxis needs a sample with a pooled model and the uses of one pole, or of two.
func NewAxis(sample *uses.Sample, poles ...string) *Axis {
	a := &Axis{space: uses.NewSpace(sample), weights: vec.NewMatrix(buckets, 1+resamples)}
	a.ordinary = a.space.Ordinary(uses.Context)
	random := rand.New(rand.NewPCG(1, 1))
	for bucket := range buckets {
		for i := range a.weights.Row(bucket) {
			a.weights.Row(bucket)[i] = float32(random.ExpFloat64())
		}
		a.weights.Row(bucket)[0] = 1
	}
	for i, name := range poles {
		p := pole{sign: float64(1 - 2*i), name: name, forms: map[int32][][]int32{}}
		for _, form := range append([][]int32{{sample.ID(name)}}, sample.ItemWords[name]...) {
			p.forms[form[0]] = append(p.forms[form[0]], form)
		}
		for period, some := range a.usesOf(name) {
			p.profiles = append(p.profiles, a.profile(some, period))
		}
		a.poles = append(a.poles, p)
	}
	return a
}

// isIn reports whether some words hold a whole form of the pole.
func (p pole) isIn(ids []int32) bool {
	for at, id := range ids {
		for _, form := range p.forms[id] {
			if slices.Equal(form, ids[at:min(at+len(form), len(ids))]) {
				return true
			}
		}
	}
	return false
}

// usesOf returns the uses of a word outside reprints, by period.
func (a *Axis) usesOf(word string) [][]uses.Use {
	byPeriod := make([][]uses.Use, len(a.space.Periods))
	for _, u := range a.space.Of[word] {
		if period := a.space.Period(&u); period != uses.None && !u.Reprint {
			byPeriod[period] = append(byPeriod[period], u)
		}
	}
	return byPeriod
}

// Measure returns, by measure and period, where a word or an item stands.
// With two poles, each measure is that with the first less that with the second.
func (a *Axis) Measure(word string) map[string][]Estimate {
	estimates := map[string][]Estimate{}
	for period, some := range a.usesOf(word) {
		own := a.profile(some, period)
		similarity := unknown(fmt.Sprintf("used in %s of %s, and %d are needed", say.Count(len(own.units), "unit"), a.space.Periods[period].Name, fewestUnits), len(some))
		cooccurrence := similarity
		if len(own.units) >= fewestUnits {
			similarity, cooccurrence = a.similarity(own, period, len(some)), a.cooccurrence(some)
		}
		estimates[Similarity], estimates[Cooccurrence] = append(estimates[Similarity], similarity), append(estimates[Cooccurrence], cooccurrence)
	}
	return estimates
}

func (a *Axis) similarity(own profile, period, count int) Estimate {
	values, units := make([]float64, 1+resamples), len(own.units)
	for _, p := range a.poles {
		other := p.profiles[period]
		if len(other.units) < fewestUnits {
			used := say.Count(len(other.units), "unit")
			reason := fmt.Sprintf("%s is used in %s of %s, and %d are needed", p.name, used, a.space.Periods[period].Name, fewestUnits)
			return unknown(reason, count)
		}
		for i, cosine := range a.cosines(own, other) {
			values[i] += p.sign * cosine
		}
		units = min(units, len(other.units))
	}
	e := Estimate{Value: values[0], P: math.NaN(), Uses: count, variance: stat.Variance(values[1:], nil), units: units, meetings: fewestMeetings}
	return e.within(-float64(len(a.poles)), float64(len(a.poles)), e.variance)
}

// cooccurrence returns the share of some uses that have a form of the first pole within uses.Reach, less that of the second.
func (a *Axis) cooccurrence(some []uses.Use) Estimate {
	e, places := Estimate{P: math.NaN(), Uses: len(some)}, map[int64]int{}
	var sums, sizes []float64
	for i := range some {
		unit := a.space.Unit(&some[i])
		if _, seen := places[unit]; !seen {
			places[unit], sums, sizes = len(sums), append(sums, 0), append(sizes, 0)
		}
		sizes[places[unit]]++
		window := some[i].Window
		for _, p := range a.poles {
			if p.isIn(window[:uses.Reach]) || p.isIn(window[uses.Reach+1:]) {
				sums[places[unit]] += p.sign
				e.Value, e.meetings = e.Value+p.sign/float64(len(some)), e.meetings+1
			}
		}
	}
	n := float64(len(some))
	for unit, sum := range sums {
		excess := (sum - e.Value*sizes[unit]) / n
		e.variance += excess * excess
	}
	e.units = len(sums)
	// Two more meetings are allowed for, without which words that never met would seem certain never to.
	return e.within(float64(1-len(a.poles)), 1, e.variance+2/(n*n))
}

// within sets the interval for a variance, by Student's t with the estimate's units, and keeps it inside some bounds.
func (e Estimate) within(least, most, variance float64) Estimate {
	margin := distuv.StudentsT{Sigma: 1, Nu: float64(e.units - 1)}.Quantile(0.975) * math.Sqrt(variance)
	e.Low, e.High = min(max(e.Value-margin, least), e.Value), max(min(e.Value+margin, most), e.Value)
	return e
}

// Change returns a later estimate less an earlier one, with the chance of so large a difference if there were none.
func Change(a, b Estimate) Estimate {
	for _, e := range []Estimate{a, b} {
		if math.IsNaN(e.Value) {
			return unknown(e.Note, a.Uses+b.Uses)
		}
	}
	change := Estimate{Value: b.Value - a.Value, Uses: a.Uses + b.Uses, variance: a.variance + b.variance}
	if a.meetings+b.meetings < fewestMeetings || change.variance == 0 {
		untested := unknown(fmt.Sprintf("the words meet %d times, too few or too evenly for a test", a.meetings+b.meetings), change.Uses)
		untested.Value = change.Value
		return untested
	}
	// The degrees of freedom are Welch's.
	freedom := change.variance * change.variance / (a.variance*a.variance/float64(a.units-1) + b.variance*b.variance/float64(b.units-1))
	change.P, change.units = 2*distuv.StudentsT{Sigma: 1, Nu: freedom}.Survival(math.Abs(change.Value)/math.Sqrt(change.variance)), 1+int(math.Round(freedom))
	return change.within(math.Inf(-1), math.Inf(1), change.variance)
}
