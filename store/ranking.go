package store

import (
	"context"
	"database/sql"
	"fmt"
	"math"

	"lexshift/udf/metric"
)

// Metrics returns the names that the column scores.metric can hold.
func Metrics() (names []string) {
	for _, distance := range metric.All() {
		names = append(names, distance.Name)
	}
	return names
}

// Pair is two periods that a run compared.
type Pair struct {
	Run, A, B string
	Headline  bool
}

// Pairs returns a run's pairs in order.
func (db *DB) Pairs(ctx context.Context, run string) (pairs []Pair, err error) {
	pair := Pair{Run: run}
	err = db.each(ctx, "SELECT period_a, period_b, headline FROM period_pairs WHERE run = ? ORDER BY position", []any{run},
		[]any{&pair.A, &pair.B, &pair.Headline}, func() error {
			pairs = append(pairs, pair)
			return nil
		})
	return pairs, err
}

// RankingOf says which rows of changes to list.
type RankingOf struct {
	Pair
	Metric string   // if set, rank and distance are this metric's, and its z is a further column
	Words  []string // if set, these words, with or without a score
	Top    int      // 0 is all
}

// Ranking lists words by how much they changed.
func (db *DB) Ranking(ctx context.Context, of RankingOf) (Table, error) {
	limit := of.Top
	if limit == 0 {
		limit = math.MaxInt32
	}
	args := []any{sql.Named("run", of.Run), sql.Named("a", of.A), sql.Named("b", of.B), sql.Named("top", limit)}
	source, keep := "changes", "rank IS NOT NULL"
	if of.Words != nil {
		source, keep, args = "word_changes($run, $words::VARCHAR[])", "true", append(args, sql.Named("words", of.Words))
	}
	const inPair = "run = $run AND period_a = $a AND period_b = $b"
	rows, z := fmt.Sprintf("FROM %s WHERE %s", source, inPair), ""
	if of.Metric != "" {
		rows = fmt.Sprintf(`SELECT c.* REPLACE (s.rank AS rank, s.distance AS distance), s.z FROM (%s) c LEFT JOIN (
			SELECT model, word, distance, z, CASE WHEN z IS NOT NULL THEN row_number() OVER (ORDER BY z DESC NULLS LAST, word) END AS rank
			FROM scores WHERE %s AND metric = $metric) s USING (model, word)`, rows, inPair)
		z, args = "z,", append(args, sql.Named("metric", of.Metric))
	}
	return db.Query(ctx, fmt.Sprintf(`SELECT rank, word, %s score, distance, count_a, count_b, p, q, changed, period_a, period_b, note
		FROM (%s) WHERE %s ORDER BY rank NULLS LAST, word LIMIT $top`, z, rows, keep), args...)
}
