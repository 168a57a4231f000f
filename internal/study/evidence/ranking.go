package evidence

import (
	"context"
	"slices"

	"lexshift/internal/params"
	"lexshift/internal/say"
	"lexshift/store"
)

// CheckMetric returns the metrics that a run has. The error is Unavailable if the named one is not among them.
// The empty name is the score, which every run has.
func CheckMetric(ctx context.Context, db *store.DB, run, metric string) ([]string, error) {
	metrics, err := db.RunMetrics(ctx, run)
	if err == nil && metric != "" && !slices.Contains(metrics, metric) {
		err = Unavailablef("the run %s did not measure %s; it has %s", run, metric, say.Some(metrics))
	}
	return metrics, err
}

// Verdicts returns the changed words of a ranking, and whether any word has a verdict at all.
func Verdicts(ranking []store.RankedWord) (changed []string, anyJudged bool) {
	for _, w := range ranking {
		if w.IsChanged() {
			changed = append(changed, w.Word)
		}
		anyJudged = anyJudged || w.Changed != nil
	}
	return changed, anyJudged
}

// TopWords returns the words of the first ranks by a metric, or for "" by the score, in order.
func TopWords(ctx context.Context, db *store.DB, pair store.Pair, metric string, top int) (words []string, err error) {
	if _, err := CheckMetric(ctx, db, pair.Run, metric); err != nil {
		return nil, err
	}
	rule, err := db.Rule(ctx, pair.Run)
	if err != nil {
		return nil, err
	}
	ranking, err := db.RankedWords(ctx, store.RankingOf{Pair: pair, Rule: rule, Metric: metric, Top: top})
	for _, w := range ranking {
		words = append(words, w.Word)
	}
	return words, err
}

// SideBySide returns a row for each rank, with the word that has it under the score and under each metric.
// It also returns those of of.Words that have no rank.
func SideBySide(ctx context.Context, db *store.DB, of store.RankingOf, metrics []string) (table store.Table, unranked []store.RankedWord, err error) {
	table.Columns = slices.Concat([]string{"rank", "score"}, metrics)
	for column, metric := range append([]string{""}, metrics...) {
		of.Metric = metric
		ranking, err := db.RankedWords(ctx, of)
		if err != nil {
			return table, nil, err
		}
		for i, w := range ranking {
			if w.Rank == 0 {
				if metric == "" {
					unranked = append(unranked, w)
				}
				continue
			}
			if i == len(table.Rows) {
				table.Rows = append(table.Rows, make([]any, len(table.Columns)))
				table.Rows[i][0] = i + 1
			}
			table.Rows[i][1+column] = w.Word
		}
	}
	table = table.With("period_a", of.A).With("period_b", of.B)
	if of.Model != "" {
		table = table.With("model", of.Model)
	}
	return table, unranked, nil
}

// The events of an Appearance.
const (
	Appears  = "appears"
	Vanishes = "vanishes"
)

// Appearance is a word that has no distance because it comes or goes between two periods, by more than chance.
// The view appearances describes the columns.
type Appearance struct {
	Word      string  `db:"word"`
	Event     string  `db:"event"`
	CountA    int     `db:"count_a"`
	CountB    int     `db:"count_b"`
	Expected  float64 `db:"expected"`
	Documents int     `db:"documents"`
	Q         float64 `db:"q"`
	// FirstYear and LastYear are of the whole corpus. Only Appearances sets them.
	FirstYear int `db:"first_year,null"`
	LastYear  int `db:"last_year,null"`
}

// SQL for the columns that both views have, and for the rows of a run and two periods, to which a further condition can be added.
const (
	appearanceColumns = "SELECT word, event, count_a, count_b, expected, documents, q"
	testedInPair      = " WHERE run = ? AND period_a = ? AND period_b = ? AND q IS NOT NULL"
	ofEvent           = testedInPair + " AND event = ? ORDER BY documents DESC, word"
)

// Appearances returns a pair's words of one event, those in most documents first. A run without that test has none.
func Appearances(ctx context.Context, db *store.DB, pair store.Pair, event string) ([]Appearance, error) {
	return store.Select[Appearance](ctx, db, appearanceColumns+", first_year, last_year FROM appearances"+ofEvent, pair.Run, pair.A, pair.B, event)
}

// AppearingWords returns just the words of Appearances, which takes no search of the corpus.
func AppearingWords(ctx context.Context, db *store.DB, pair store.Pair, event string) ([]string, error) {
	return db.Strings(ctx, "SELECT word FROM _appearances"+ofEvent, pair.Run, pair.A, pair.B, event)
}

// appearanceOf returns a word's appearance in a pair, or nil if it has none.
func appearanceOf(ctx context.Context, db *store.DB, pair store.Pair, word string) (*Appearance, error) {
	found, err := store.Select[Appearance](ctx, db, appearanceColumns+" FROM _appearances"+testedInPair+" AND word = ?", pair.Run, pair.A, pair.B, word)
	if len(found) == 0 {
		return nil, err
	}
	return &found[0], err
}

// AppearancesUntested reports whether a run has words that seem to appear or vanish, and lacks the test that tells those from chance.
func AppearancesUntested(ctx context.Context, db *store.DB, run string) (bool, error) {
	stored, err := db.Params(ctx, run)
	if err != nil || stored.Has(params.Appearances) {
		return false, err
	}
	candidates, err := db.Strings(ctx, "SELECT word FROM _appearances WHERE run = ? LIMIT 1", run)
	return candidates != nil, err
}

// PlantedRanking returns, from a database of one ranking, the planted words with the story of each, the changed words, and the first ranks.
func PlantedRanking(ctx context.Context, db *store.DB, words, stories []string, top int) (store.Table, error) {
	return db.Query(ctx, `
		SELECT rank, word, score, count_a, count_b, q, changed, coalesce(story, 'nothing') AS planted, CASE WHEN changed THEN cause END AS cause
		FROM changes LEFT JOIN (SELECT word, cause FROM causes) USING (word)
		LEFT JOIN (SELECT unnest(?::VARCHAR[]) AS word, unnest(?::VARCHAR[]) AS story) USING (word)
		WHERE story IS NOT NULL OR changed OR rank <= ? ORDER BY rank`, words, stories, top)
}

// PairResults returns a row for each pair of a run under one model: how many words are ranked and changed, and the first of those.
func PairResults(ctx context.Context, db *store.DB, run, model string) (store.Table, error) {
	return db.Query(ctx, `SELECT period_a, period_b, count(rank) AS ranked,
			if(count(changed) > 0, count(*) FILTER (changed), NULL) AS changed_words,
			array_to_string((list(word ORDER BY rank) FILTER (changed))[:8], ', ') AS first_of_them
		FROM period_pairs p LEFT JOIN (FROM changes WHERE model = $2) USING (run, period_a, period_b)
		WHERE run = $1 GROUP BY period_a, period_b, position ORDER BY position`, run, model)
}

// ChangedWords returns the words that changed in any pair of a run, by their best rank.
func ChangedWords(ctx context.Context, db *store.DB, run, model string) ([]string, error) {
	return db.Strings(ctx, `SELECT word FROM changes WHERE run = ? AND model = ? AND changed
		GROUP BY word ORDER BY min(rank), max(score) DESC, word`, run, model)
}
