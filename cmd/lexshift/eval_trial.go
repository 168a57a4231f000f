package main

import (
	"cmp"
	"context"
	"fmt"
	"math"
	"slices"
	"strings"

	"lexshift/internal/evaluate"
	"lexshift/internal/say"
	"lexshift/internal/wordlist"
	"lexshift/store"
)

// trial is one gold list against one pair of periods. Its slices follow the list's labels.
type trial struct {
	store.Evaluation
	predictions    []evaluate.Prediction // the score first
	ranks          [][]any               // in the whole vocabulary, by prediction
	notes          []any
	ratesA, ratesB []float64
	frequencies    []float64 // relative, over both periods
}

func newTrial(ctx context.Context, db *store.DB, of store.RankingOf, gold wordlist.Gold) (*trial, error) {
	t := &trial{Evaluation: store.Evaluation{Pair: of.Pair, Gold: gold}}
	var typed []string
	for _, label := range gold.Labels {
		typed = append(typed, label.Word)
	}
	words, errWords := db.FindWords(ctx, of.Run, typed)
	metrics, errMetrics := db.RunMetrics(ctx, of.Run)
	sizes, errSizes := db.Query(ctx, "SELECT tokens::DOUBLE AS tokens FROM periods WHERE run = $1 AND period IN ($2, $3) ORDER BY period = $3", of.Run, of.A, of.B)
	if err := cmp.Or(errWords, errMetrics, errSizes); err != nil {
		return nil, err
	}
	of.Words = words
	for _, of.Metric = range append([]string{""}, metrics...) {
		ranking, err := db.Ranking(ctx, of)
		if err != nil {
			return nil, err
		}
		ranking.Rows = inOrderOf(words, ranking)
		p := evaluate.Prediction{Metric: cmp.Or(of.Metric, "score"), Protocol: of.Rule.String(), Value: floats(ranking.Column("score"))}
		if of.Metric != "" {
			p.Value, p.Distance = floats(ranking.Column("z")), floats(ranking.Column("distance"))
		}
		for _, changed := range ranking.Column("changed") {
			if call, ok := changed.(bool); ok {
				p.Changed = append(p.Changed, &call)
			} else {
				p.Changed = append(p.Changed, nil)
			}
		}
		t.predictions, t.ranks = append(t.predictions, p), append(t.ranks, ranking.Column("rank"))
		t.notes, t.ratesA, t.ratesB = ranking.Column("note"), floats(ranking.Column("count_a")), floats(ranking.Column("count_b"))
	}
	tokens := floats(sizes.Column("tokens"))
	for i := range words {
		t.frequencies = append(t.frequencies, (t.ratesA[i]+t.ratesB[i])/(tokens[0]+tokens[1]))
		t.ratesA[i], t.ratesB[i] = t.ratesA[i]/tokens[0], t.ratesB[i]/tokens[1]
	}
	return t, nil
}

// inOrderOf returns the ranking's row for each word.
func inOrderOf(words []string, ranking store.Table) (rows [][]any) {
	byWord := map[any][]any{}
	for i, word := range ranking.Column("word") {
		byWord[word] = ranking.Rows[i]
	}
	for _, word := range words {
		rows = append(rows, byWord[word])
	}
	return rows
}

// floats gives NaN for NULL.
func floats(values []any) []float64 {
	numbers := slices.Repeat([]float64{math.NaN()}, len(values))
	for i, value := range values {
		switch v := value.(type) {
		case float64:
			numbers[i] = v
		case int64:
			numbers[i] = float64(v)
		}
	}
	return numbers
}

func (t *trial) useMinMax(threshold float64) {
	for i, p := range t.predictions {
		t.predictions[i] = p.MinMax(threshold)
	}
}

func (t *trial) judge() {
	labels, score := t.Gold.Labels, t.predictions[0]
	for _, p := range slices.Concat(t.predictions, evaluate.Baselines(labels, score, t.ratesA, t.ratesB)) {
		t.Results = append(t.Results, evaluate.Judge(labels, p))
	}
	var uncovered, unlabelled []string
	for i, label := range labels {
		if math.IsNaN(score.Value[i]) {
			uncovered = append(uncovered, fmt.Sprintf("%s (%v)", label.Word, t.notes[i]))
		}
		if label.Graded == nil && label.Changed == nil {
			unlabelled = append(unlabelled, label.Word)
		}
	}
	say.IfAny(report, "The list has no label for %s: %s.", "word", unlabelled)
	if len(uncovered) > 0 {
		report.Note("%s, %v: %d of %s covered. Not covered: %s.", t.Gold.Name, t.Pair,
			len(labels)-len(uncovered), say.Count(len(labels), "word"), strings.Join(uncovered, ", "))
	}
}

// labelled adds the columns that tell this trial's rows from another's.
func (t *trial) labelled(table store.Table) store.Table {
	table = withColumns(table, []string{"run", "list", "period_a", "period_b"}, t.Run, t.Gold.Name, t.A, t.B)
	if t.Model != "" {
		table = withColumns(table, []string{"model"}, t.Model)
	}
	return table
}

var evalParts = []struct {
	name, title string
	table       func(*trial, context.Context, *store.DB) (store.Table, error)
}{
	{"summary", "Summary", (*trial).summary},
	{"words", "Words", (*trial).words},
	{"stable", "Rank of each stable word in the whole vocabulary", (*trial).stableRanks},
	{"correlations", "Spearman's rho between the metrics, over the whole vocabulary", (*trial).correlations},
	{"errors", "Ranking error against frequency", (*trial).errorsByFrequency},
}

func evalPartNames() (names []string) {
	for _, part := range evalParts {
		names = append(names, part.name)
	}
	return names
}

func (t *trial) summary(ctx context.Context, db *store.DB) (store.Table, error) {
	var keys []string
	for _, r := range t.Results {
		keys = append(keys, r.Metric+r.Protocol)
	}
	return db.Query(ctx, `
		SELECT metric, covered, words, spearman, spearman_low, spearman_high, spearman_raw, tp, tn, fp, fn, accuracy, f1, protocol, missing, note
		FROM evaluations WHERE run = $1 AND model = $6 AND list = $2 AND period_a = $3 AND period_b = $4 AND list_contains($5::VARCHAR[], metric || protocol)
		ORDER BY list_position($5::VARCHAR[], metric || protocol)`, t.Run, t.Gold.Name, t.A, t.B, keys, t.Model)
}

func (t *trial) words(context.Context, *store.DB) (store.Table, error) {
	table := store.Table{Columns: []string{"word", "gold_graded", "gold_changed", "rank", "score", "changed", "per_million", "ranking_error", "note"}}
	score := t.predictions[0]
	errors, _, _ := evaluate.RankingErrors(t.Gold.Labels, score, t.frequencies)
	for i, label := range t.Gold.Labels {
		table.Rows = append(table.Rows, []any{
			label.Word, store.Pointed(label.Graded), store.Pointed(label.Changed), t.ranks[0][i], store.Finite(score.Value[i]),
			store.Pointed(score.Changed[i]), store.Finite(1e6 * t.frequencies[i]), store.Finite(errors[i]), t.notes[i],
		})
	}
	return table, nil
}

func (t *trial) metricColumns(first ...string) []string {
	for _, p := range t.predictions {
		first = append(first, p.Metric)
	}
	return first
}

func (t *trial) stableRanks(ctx context.Context, db *store.DB) (store.Table, error) {
	table := store.Table{Columns: t.metricColumns("word", "out_of")}
	ranked, err := db.Query(ctx, "SELECT count(rank) FROM changes WHERE run = ? AND model = ? AND period_a = ? AND period_b = ?", t.Run, t.Model, t.A, t.B)
	for i, label := range t.Gold.Labels {
		if err != nil || label.Changed == nil || *label.Changed {
			continue
		}
		row := []any{label.Word, ranked.Rows[0][0]}
		for _, ranks := range t.ranks {
			row = append(row, ranks[i])
		}
		table.Rows = append(table.Rows, row)
	}
	return table, err
}

func (t *trial) correlations(ctx context.Context, db *store.DB) (store.Table, error) {
	var values [][]float64
	for _, p := range t.predictions {
		column, err := db.Query(ctx, `
			SELECT if($4 = 'score', score, z) AS value FROM changes c
			LEFT JOIN (FROM scores WHERE metric = $4) USING (run, model, word, period_a, period_b)
			WHERE run = $1 AND period_a = $2 AND period_b = $3 AND model = $5 ORDER BY word`, t.Run, t.A, t.B, p.Metric, t.Model)
		if err != nil {
			return store.Table{}, err
		}
		values = append(values, floats(column.Column("value")))
	}
	table := store.Table{Columns: t.metricColumns("metric")}
	for i, p := range t.predictions {
		row := []any{p.Metric}
		for _, other := range values {
			row = append(row, store.Finite(evaluate.Spearman(values[i], other)))
		}
		table.Rows = append(table.Rows, row)
	}
	return table, nil
}

func (t *trial) errorsByFrequency(context.Context, *store.DB) (store.Table, error) {
	table := store.Table{Columns: []string{"metric", "spearman", "p", "spearman_raw", "p_raw"}}
	for _, p := range t.predictions {
		_, rho, pValue := evaluate.RankingErrors(t.Gold.Labels, p, t.frequencies)
		row := []any{p.Metric, store.Finite(rho), store.Finite(pValue), nil, nil}
		if p.Value = p.Distance; p.Value != nil {
			_, rho, pValue = evaluate.RankingErrors(t.Gold.Labels, p, t.frequencies)
			row[3], row[4] = store.Finite(rho), store.Finite(pValue)
		}
		table.Rows = append(table.Rows, row)
	}
	return table, nil
}
