// Package evaluate judges rankings against a gold list. NaN stands for a value that is missing or undefined.
package evaluate

import (
	"fmt"
	"math"
	"slices"
	"strings"

	"gonum.org/v1/gonum/stat"

	"lexshift/internal/input/wordlist"
)

// Prediction is what the score or one metric says of each word of a list.
type Prediction struct {
	Metric   string
	Protocol string    // the rule behind Changed
	Value    []float64 // higher is more change
	Distance []float64 // before standardising; nil if there is none
	Changed  []*bool
}

// Confusion counts the calls on the words that have both a call and a binary label.
type Confusion struct{ TP, TN, FP, FN int }

// Total is the number of those words.
func (c Confusion) Total() int { return c.TP + c.TN + c.FP + c.FN }

// Accuracy is the share of right calls.
func (c Confusion) Accuracy() float64 { return float64(c.TP+c.TN) / float64(c.Total()) }

// F1 is the harmonic mean of precision and recall for the changed words.
func (c Confusion) F1() float64 { return float64(2*c.TP) / float64(2*c.TP+c.FP+c.FN) }

// Result is a prediction judged on the words that it covers.
type Result struct {
	Metric, Protocol                 string
	Words                            int
	Missing                          []string
	Spearman, Low, High, SpearmanRaw float64
	Confusion
	Note string
}

// degrees returns the graded labels, or where the list has none, the binary ones as 1 and 0.
func degrees(labels []wordlist.Label) []float64 {
	graded := slices.ContainsFunc(labels, func(l wordlist.Label) bool { return l.Graded != nil })
	values := slices.Repeat([]float64{math.NaN()}, len(labels))
	for i, label := range labels {
		if label.Graded != nil {
			values[i] = *label.Graded
		} else if !graded && label.Changed != nil {
			values[i] = map[bool]float64{true: 1}[*label.Changed]
		}
	}
	return values
}

// Judge compares a prediction with the labels.
func Judge(labels []wordlist.Label, p Prediction) Result {
	truth := degrees(labels)
	r := Result{Metric: p.Metric, Protocol: p.Protocol, Words: len(labels), Missing: []string{}, Spearman: Spearman(p.Value, truth), SpearmanRaw: math.NaN()}
	r.Low, r.High = spearmanInterval(p.Value, truth)
	if p.Distance != nil {
		r.SpearmanRaw = Spearman(p.Distance, truth)
	}
	binary := false
	for i, label := range labels {
		binary = binary || label.Changed != nil
		switch {
		case math.IsNaN(p.Value[i]):
			r.Missing = append(r.Missing, label.Word)
		case label.Changed == nil || p.Changed[i] == nil:
		case *label.Changed && *p.Changed[i]:
			r.TP++
		case *label.Changed:
			r.FN++
		case *p.Changed[i]:
			r.FP++
		default:
			r.TN++
		}
	}
	var notes []string
	if math.IsNaN(r.Spearman) && p.Metric != majorityBaseline {
		notes = append(notes, "rho needs three covered words that differ")
	}
	if !binary {
		notes = append(notes, "no binary labels (see --gold-threshold)")
	} else if r.Total() == 0 && len(r.Missing) < r.Words {
		notes = append(notes, "no q in this run (see --threshold)")
	}
	r.Note = strings.Join(notes, "; ")
	return r
}

const majorityBaseline = "majority_baseline"

// Baselines returns two predictions that need no vectors, for the words that the score covers: the commoner label for all,
// and the difference of the word's two relative frequencies, which counts as change above its mean, as in SemEval-2020.
func Baselines(labels []wordlist.Label, score Prediction, ratesA, ratesB []float64) []Prediction {
	majority := Prediction{Metric: majorityBaseline, Value: slices.Clone(score.Value)}
	frequency := Prediction{Metric: "frequency_baseline", Protocol: "difference > mean", Value: slices.Clone(score.Value)}
	lead := 0
	for i, label := range labels {
		if math.IsNaN(score.Value[i]) {
			continue
		}
		majority.Value[i], frequency.Value[i] = 0, math.Abs(ratesA[i]-ratesB[i])
		if label.Changed != nil {
			lead += map[bool]int{true: 1, false: -1}[*label.Changed]
		}
	}
	majority.Changed = slices.Repeat([]*bool{new(lead >= 0)}, len(labels))
	majority.Protocol = map[bool]string{true: "always changed", false: "always stable"}[lead >= 0]
	differences, _ := known(frequency.Value, frequency.Value)
	if len(differences) == 0 { // as for imported vectors, which have no counts
		return []Prediction{majority}
	}
	frequency.Changed = above(frequency.Value, stat.Mean(differences, nil))
	return []Prediction{majority, frequency}
}

func above(values []float64, threshold float64) []*bool {
	calls := make([]*bool, len(values))
	for i, value := range values {
		if !math.IsNaN(value) {
			calls[i] = new(value > threshold)
		}
	}
	return calls
}

// MinMax makes the calls as Truică, Tudose and Apostol (2023) do: the listed words' raw distances
// are scaled to run from 0 to 1, and a word above the threshold has changed.
func (p Prediction) MinMax(threshold float64) Prediction {
	values := p.Distance
	if values == nil {
		values = p.Value
	}
	p.Protocol = fmt.Sprintf("min-max > %v", threshold)
	if covered, _ := known(values, values); len(covered) > 0 {
		p.Changed = above(values, slices.Min(covered)+threshold*(slices.Max(covered)-slices.Min(covered)))
	}
	return p
}

// RankingErrors returns, as in GloVeInit, each covered word's predicted rank less its true rank, over the number of
// covered words; above 0 the change is overrated. It also returns Spearman's rho of the errors with frequency, and its p.
func RankingErrors(labels []wordlist.Label, p Prediction, frequencies []float64) (errors []float64, rho, pValue float64) {
	truth := degrees(labels)
	predicted, actual := known(p.Value, truth)
	predicted, actual = ranks(predicted), ranks(actual)
	errors = slices.Repeat([]float64{math.NaN()}, len(labels))
	at := 0
	for i := range labels {
		if !math.IsNaN(p.Value[i]) && !math.IsNaN(truth[i]) {
			errors[i] = (predicted[at] - actual[at]) / float64(len(actual))
			at++
		}
	}
	rho = Spearman(errors, frequencies)
	return errors, rho, spearmanP(rho, at)
}
