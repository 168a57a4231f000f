package evidence

import (
	"cmp"
	"context"
	"fmt"
	"math"
	"slices"

	"lexshift/internal/evaluate"
	"lexshift/internal/input/wordlist"
	"lexshift/store"
)

// Protocol says how words are called changed, on both sides of a judgment.
type Protocol struct {
	// MinMax, unless 0, calls words by that threshold on their scaled distances in the place of the ranking's rule.
	MinMax float64
	// GoldThreshold, if set, takes a graded label above it for changed in the place of the list's binary label.
	GoldThreshold *float64
}

// goldThresholdMark stands between the name of a protocol and its gold threshold. Results under different thresholds
// thus have different names, and none replaces another.
const goldThresholdMark = "; gold > "

// Judgment is one gold list held against one pair of periods. Its Gold is the list as it was given, whatever the protocol.
type Judgment struct {
	store.Evaluation

	// These all follow the order of the list.
	labels      []wordlist.Label      // under the protocol
	predictions []evaluate.Prediction // of the score, and then of each metric
	ranks       [][]any               // in the whole vocabulary, by prediction
	notes       []any                 // why a word has no score
	frequencies []float64             // relative, over both periods
}

// Judge returns the results of a ranking's score, of each of its metrics and of the baselines against a list. It stores nothing.
func Judge(ctx context.Context, db *store.DB, of store.RankingOf, gold wordlist.Gold, protocol Protocol) (*Judgment, error) {
	j := &Judgment{Evaluation: store.Evaluation{Pair: of.Pair, Gold: gold}, labels: slices.Clone(gold.Labels)}
	var typed []string
	for i, label := range gold.Labels {
		typed = append(typed, label.Word)
		if protocol.GoldThreshold != nil && label.Graded != nil {
			j.labels[i].Changed = new(*label.Graded > *protocol.GoldThreshold)
		}
	}
	var err error
	if of.Words, err = db.FindWords(ctx, of.Run, typed); err != nil {
		return nil, err
	}
	metrics, err := db.RunMetrics(ctx, of.Run)
	if err != nil {
		return nil, err
	}
	var ranking store.Table
	for _, of.Metric = range append([]string{""}, metrics...) {
		if ranking, err = ListedRanking(ctx, db, of); err != nil {
			return nil, err
		}
		p := prediction(of, ranking)
		if protocol.MinMax != 0 {
			p = p.MinMax(protocol.MinMax)
		}
		j.predictions, j.ranks = append(j.predictions, p), append(j.ranks, ranking.Column("rank"))
	}
	sizes, err := db.Query(ctx, "SELECT tokens FROM periods WHERE run = $1 AND period IN ($2, $3) ORDER BY period = $3", of.Run, of.A, of.B)
	if err != nil {
		return nil, err
	}
	j.notes = ranking.Column("note")
	tokens, countsA, countsB := numbers(sizes, "tokens"), numbers(ranking, "count_a"), numbers(ranking, "count_b")
	var ratesA, ratesB []float64
	for i := range j.labels {
		j.frequencies = append(j.frequencies, (countsA[i]+countsB[i])/(tokens[0]+tokens[1]))
		ratesA, ratesB = append(ratesA, countsA[i]/tokens[0]), append(ratesB, countsB[i]/tokens[1])
	}
	for _, p := range slices.Concat(j.predictions, evaluate.Baselines(j.labels, j.predictions[0], ratesA, ratesB)) {
		if protocol.GoldThreshold != nil {
			p.Protocol += goldThresholdMark + fmt.Sprint(*protocol.GoldThreshold)
		}
		j.Results = append(j.Results, evaluate.Judge(j.labels, p))
	}
	return j, nil
}

// prediction returns what the rows of a ranking say of their words: by the score, or by the z of the ranking's metric.
func prediction(of store.RankingOf, ranking store.Table) evaluate.Prediction {
	p := evaluate.Prediction{Metric: cmp.Or(of.Metric, "score"), Protocol: of.Rule.String(), Value: numbers(ranking, "score"), Changed: make([]*bool, len(ranking.Rows))}
	if of.Metric != "" {
		p.Value, p.Distance = numbers(ranking, "z"), numbers(ranking, "distance")
	}
	for i, changed := range ranking.Column("changed") {
		if call, known := changed.(bool); known {
			p.Changed[i] = &call
		}
	}
	return p
}

// Gaps returns the listed words that have no score, each with the reason in brackets, and those that have no label.
func (j *Judgment) Gaps() (uncovered, unlabelled []string) {
	for i, label := range j.labels {
		if math.IsNaN(j.predictions[0].Value[i]) {
			uncovered = append(uncovered, fmt.Sprintf("%s (%v)", label.Word, j.notes[i]))
		}
		if label.Graded == nil && label.Changed == nil {
			unlabelled = append(unlabelled, label.Word)
		}
	}
	return uncovered, unlabelled
}
