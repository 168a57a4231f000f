package evidence

import (
	"context"

	"lexshift/internal/evaluate"
	"lexshift/store"
)

// Identified returns one of the judgment's tables with the columns that tell its rows from another judgment's.
func (j *Judgment) Identified(table store.Table) store.Table {
	table = WithColumns(table, []string{"run", "list", "period_a", "period_b"}, j.Run, j.Gold.Name, j.A, j.B)
	if j.Model != "" {
		table = WithColumns(table, []string{"model"}, j.Model)
	}
	return table
}

// JudgmentParts lists the tables that a judgment can be shown as. The summary is read from what was stored of it.
var JudgmentParts = []struct {
	Name, Title string
	Table       func(*Judgment, context.Context, *store.DB) (store.Table, error)
}{
	{"summary", "Summary", (*Judgment).summary},
	{"words", "Words", (*Judgment).words},
	{"stable", "Rank of each stable word in the whole vocabulary", (*Judgment).stableRanks},
	{"correlations", "Spearman's rho between the metrics, over the whole vocabulary", (*Judgment).correlations},
	{"errors", "Ranking error against frequency", (*Judgment).errorsByFrequency},
}

// summary returns a row for the score, each metric and each baseline.
func (j *Judgment) summary(ctx context.Context, db *store.DB) (store.Table, error) {
	var keys []string
	for _, r := range j.Results {
		keys = append(keys, r.Metric+r.Protocol)
	}
	return db.Query(ctx, `
		SELECT metric, covered, words, spearman, spearman_low, spearman_high, spearman_raw, tp, tn, fp, fn, accuracy, f1, protocol, missing, note
		FROM evaluations WHERE run = $1 AND model = $6 AND list = $2 AND period_a = $3 AND period_b = $4 AND list_contains($5::VARCHAR[], metric || protocol)
		ORDER BY list_position($5::VARCHAR[], metric || protocol)`, j.Run, j.Gold.Name, j.A, j.B, keys, j.Model)
}

// words returns a row for each listed word, with its labels beside its rank and verdict.
func (j *Judgment) words(context.Context, *store.DB) (store.Table, error) {
	table := store.Table{Columns: []string{"word", "gold_graded", "gold_changed", "rank", "score", "changed", "per_million", "ranking_error", "note"}}
	score := j.predictions[0]
	errors, _, _ := evaluate.RankingErrors(j.labels, score, j.frequencies)
	for i, label := range j.labels {
		table.Rows = append(table.Rows, []any{
			label.Word, store.Pointed(label.Graded), store.Pointed(label.Changed), j.ranks[0][i], store.Finite(score.Value[i]),
			store.Pointed(score.Changed[i]), store.Finite(1e6 * j.frequencies[i]), store.Finite(errors[i]), j.notes[i],
		})
	}
	return table, nil
}

// metricColumns returns the given names, and then that of each prediction.
func (j *Judgment) metricColumns(first ...string) []string {
	for _, p := range j.predictions {
		first = append(first, p.Metric)
	}
	return first
}

// stableRanks returns a row for each word labelled stable, with its rank under each metric.
func (j *Judgment) stableRanks(ctx context.Context, db *store.DB) (store.Table, error) {
	table := store.Table{Columns: j.metricColumns("word", "out_of")}
	ranked, err := db.Query(ctx, "SELECT count(rank) FROM changes WHERE "+inPair, pairArgs(j.Pair)...)
	if err != nil {
		return table, err
	}
	for i, label := range j.labels {
		if label.Changed == nil || *label.Changed {
			continue
		}
		row := []any{label.Word, ranked.Rows[0][0]}
		for _, ranks := range j.ranks {
			row = append(row, ranks[i])
		}
		table.Rows = append(table.Rows, row)
	}
	return table, nil
}

// correlations returns Spearman's rho between every two metrics, over all words of the run.
func (j *Judgment) correlations(ctx context.Context, db *store.DB) (store.Table, error) {
	var values [][]float64
	for _, p := range j.predictions {
		column, err := db.Query(ctx, `
			SELECT if($4 = 'score', score, z) AS value FROM changes c
			LEFT JOIN (FROM scores WHERE metric = $4) USING (run, model, word, period_a, period_b)
			WHERE run = $1 AND period_a = $2 AND period_b = $3 AND model = $5 ORDER BY word`, j.Run, j.A, j.B, p.Metric, j.Model)
		if err != nil {
			return store.Table{}, err
		}
		values = append(values, numbers(column, "value"))
	}
	table := store.Table{Columns: j.metricColumns("metric")}
	for i, p := range j.predictions {
		row := []any{p.Metric}
		for _, other := range values {
			row = append(row, store.Finite(evaluate.Spearman(values[i], other)))
		}
		table.Rows = append(table.Rows, row)
	}
	return table, nil
}

// errorsByFrequency returns, for each metric, how its errors of rank correlate with the words' frequency.
func (j *Judgment) errorsByFrequency(context.Context, *store.DB) (store.Table, error) {
	table := store.Table{Columns: []string{"metric", "spearman", "p", "spearman_raw", "p_raw"}}
	for _, p := range j.predictions {
		_, rho, pValue := evaluate.RankingErrors(j.labels, p, j.frequencies)
		row := []any{p.Metric, store.Finite(rho), store.Finite(pValue), nil, nil}
		if p.Value = p.Distance; p.Value != nil {
			_, rho, pValue = evaluate.RankingErrors(j.labels, p, j.frequencies)
			row[3], row[4] = store.Finite(rho), store.Finite(pValue)
		}
		table.Rows = append(table.Rows, row)
	}
	return table, nil
}
