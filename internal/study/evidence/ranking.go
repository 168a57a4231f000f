package evidence

import (
	"context"
	"database/sql"
	"slices"

	"lexshift/internal/say"
	"lexshift/store"
)

// CheckMetric returns the metrics that a run has. The error is Unavailable if the named one is not among them; "" is the score, which every run has.
func CheckMetric(ctx context.Context, db *store.DB, run, metric string) ([]string, error) {
	metrics, err := db.RunMetrics(ctx, run)
	if err == nil && metric != "" && !slices.Contains(metrics, metric) {
		err = Unavailablef("the run %s did not measure %s; it has %s", run, metric, say.Some(metrics))
	}
	return metrics, err
}

// TopWords returns the words of the first ranks, in order.
func TopWords(ctx context.Context, db *store.DB, pair store.Pair, top int) ([]string, error) {
	return db.Strings(ctx, "SELECT word FROM changes WHERE rank <= $top AND "+inPair+" ORDER BY rank", pairArgs(pair, sql.Named("top", top))...)
}

// SideBySide returns a row for each rank, with the word that has it under the score and under each metric.
// It also returns the ranking's rows for those of of.Words that have no rank.
func SideBySide(ctx context.Context, db *store.DB, of store.RankingOf, metrics []string) (table store.Table, unranked []Row, err error) {
	table.Columns = slices.Concat([]string{"rank", "score"}, metrics, []string{"period_a", "period_b"})
	for column, metric := range append([]string{""}, metrics...) {
		of.Metric = metric
		ranking, err := db.Ranking(ctx, of)
		if err != nil {
			return table, nil, err
		}
		for i, r := range Rows(ranking) {
			if r["rank"] == nil {
				if column == 0 {
					unranked = append(unranked, r)
				}
				continue
			}
			if i == len(table.Rows) {
				table.Rows = append(table.Rows, slices.Concat([]any{i + 1}, make([]any, 1+len(metrics)), []any{of.A, of.B}))
			}
			table.Rows[i][1+column] = r["word"]
		}
	}
	if of.Model != "" {
		table = WithColumns(table, []string{"model"}, of.Model)
	}
	return table, unranked, nil
}

// Appearances returns the words that have no distance because they come or go between a pair's periods, by more than
// chance, those in most documents first. The event is "appears" or "vanishes". A run without that test has none.
func Appearances(ctx context.Context, db *store.DB, pair store.Pair, event string) (store.Table, error) {
	return db.Query(ctx, `
		SELECT word, event, count_a, count_b, expected, documents, first_year, earliest_year, q FROM appearances
		WHERE run = ? AND period_a = ? AND period_b = ? AND event = ? AND q IS NOT NULL ORDER BY documents DESC, word`, pair.Run, pair.A, pair.B, event)
}

// appearanceOf returns a word's row of appearances for a pair, or nil if it has none that was tested.
func appearanceOf(ctx context.Context, db *store.DB, pair store.Pair, word string) (Row, error) {
	table, err := db.Query(ctx, "FROM appearances WHERE run = ? AND period_a = ? AND period_b = ? AND word = ? AND q IS NOT NULL", pair.Run, pair.A, pair.B, word)
	if len(table.Rows) == 0 {
		return nil, err
	}
	return Rows(table)[0], err
}

// PlantedRanking returns, from a database of one ranking, the planted words with the story of each, the changed words, and the first ranks.
func PlantedRanking(ctx context.Context, db *store.DB, words, stories []string, top int) (store.Table, error) {
	return db.Query(ctx, `
		SELECT rank, word, score, count_a, count_b, q, changed, coalesce(story, 'nothing') AS planted, CASE WHEN changed THEN cause END AS cause
		FROM changes LEFT JOIN (SELECT word, cause FROM causes) USING (word) LEFT JOIN (SELECT unnest(?::VARCHAR[]) AS word, unnest(?::VARCHAR[]) AS story) USING (word)
		WHERE story IS NOT NULL OR changed OR rank <= ? ORDER BY rank`, words, stories, top)
}

// PairResults returns a row for each pair of a run under one model: how many words are ranked and changed, and the first of those.
func PairResults(ctx context.Context, db *store.DB, run, model string) (store.Table, error) {
	return db.Query(ctx, `SELECT period_a, period_b, count(rank) AS ranked, if(count(changed) > 0, count(*) FILTER (changed), NULL) AS changed_words,
			array_to_string((list(word ORDER BY rank) FILTER (changed))[:8], ', ') AS first_of_them
		FROM period_pairs p LEFT JOIN (FROM changes WHERE model = $2) USING (run, period_a, period_b) WHERE run = $1 GROUP BY period_a, period_b, position ORDER BY position`, run, model)
}

// ChangedWords returns the words that changed in any pair of a run, by their best rank.
func ChangedWords(ctx context.Context, db *store.DB, run, model string) ([]string, error) {
	return db.Strings(ctx, "SELECT word FROM changes WHERE run = ? AND model = ? AND changed GROUP BY word ORDER BY min(rank), max(score) DESC, word", run, model)
}
