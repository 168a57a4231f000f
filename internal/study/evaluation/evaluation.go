package evaluation

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strings"

	"lexshift/internal/evaluate"
	"lexshift/internal/input/wordlist"
	"lexshift/internal/progress"
	"lexshift/internal/rule"
	"lexshift/internal/say"
	"lexshift/internal/study/evidence"
	"lexshift/store"
)

// Protocol says how words are called changed, in a ranking and in the gold list.
type Protocol struct {
	// MinMax calls words by a threshold on their distances, scaled to run from 0 to 1, in the place of the ranking's rule.
	MinMax bool
	// MinMaxThreshold is that threshold. 0 takes the list's own, or else defaultMinMaxThreshold.
	MinMaxThreshold float64
	// GoldThreshold, if set, takes a graded label above it for changed, in the place of the list's binary label.
	GoldThreshold *float64
}

const defaultMinMaxThreshold = 0.05

// labelsOf returns a list's labels as the protocol takes them.
func (p Protocol) labelsOf(gold wordlist.Gold) []wordlist.Label {
	labels := slices.Clone(gold.Labels)
	for i, label := range labels {
		if p.GoldThreshold != nil && label.Graded != nil {
			labels[i].Changed = new(*label.Graded > *p.GoldThreshold)
		}
	}
	return labels
}

// Evaluation is one pair of periods held against one gold list. Its Gold is the list as it was given, whatever the protocol.
// Its Results are those of the score, of each metric and of the baselines.
type Evaluation struct {
	store.Evaluation

	listed      listedWords
	labels      []wordlist.Label      // under the protocol
	predictions []evaluate.Prediction // one for each of listed.rankings
}

func newEvaluation(listed listedWords, gold wordlist.Gold, protocol Protocol) *Evaluation {
	e := &Evaluation{
		Evaluation: store.Evaluation{Pair: listed.of.Pair, Gold: gold},
		listed:     listed,
		labels:     protocol.labelsOf(gold),
	}
	for _, ranking := range listed.rankings {
		p := ranking.prediction(listed.of.Rule)
		if protocol.MinMax {
			p = p.MinMax(cmp.Or(protocol.MinMaxThreshold, gold.MinMax, defaultMinMaxThreshold))
		}
		e.predictions = append(e.predictions, p)
	}
	inA, inB, _ := listed.frequencies()
	baselines := evaluate.Baselines(e.labels, e.predictions[0], inA, inB)
	for _, p := range slices.Concat(e.predictions, baselines) {
		if protocol.GoldThreshold != nil {
			p.Protocol += evidence.GoldThresholdMark + fmt.Sprint(*protocol.GoldThreshold)
		}
		e.Results = append(e.Results, evaluate.Judge(e.labels, p))
	}
	return e
}

// prediction returns what a ranking says of its words: by their score, or by the z and the distance of its metric.
func (r metricRanking) prediction(by rule.Rule) evaluate.Prediction {
	p := evaluate.Prediction{Metric: r.metric, Protocol: by.String()}
	for _, word := range r.words {
		p.Changed = append(p.Changed, word.Changed)
		if r.metric == scoreMetric {
			p.Value = append(p.Value, word.Score)
		} else {
			p.Value = append(p.Value, word.Z)
			p.Distance = append(p.Distance, word.Distance)
		}
	}
	return p
}

// reportGaps names the listed words that have no label, and with the reason those that have no score.
func (e *Evaluation) reportGaps(report progress.Reporter) {
	var unlabelled, uncovered []string
	for i, label := range e.labels {
		if label.Graded == nil && label.Changed == nil {
			unlabelled = append(unlabelled, label.Word)
		}
		if word := e.listed.byScore()[i]; math.IsNaN(word.Score) {
			uncovered = append(uncovered, fmt.Sprintf("%s (%s)", label.Word, word.Note))
		}
	}
	say.IfAny(report, "The list has no label for %s: %s.", "word", unlabelled)
	if len(uncovered) > 0 {
		report.Note("%s, %v: %d of %s covered. Not covered: %s.", e.Gold.Name, e.Pair,
			len(e.labels)-len(uncovered), say.Count(len(e.labels), "word"), strings.Join(uncovered, ", "))
	}
}
