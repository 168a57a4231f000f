package store

import (
	"cmp"
	"context"
	"database/sql"
	"fmt"
	"math"
	"slices"
	"strings"

	"lexshift/internal/analysis"
	"lexshift/internal/analysis/cause"
	"lexshift/internal/metric"
	"lexshift/internal/rule"
)

// Metrics returns the names that the column scores.metric can hold.
func Metrics() (names []string) {
	for _, distance := range metric.All() {
		names = append(names, distance.Name)
	}
	names = append(names, analysis.ContextMetric, analysis.NeighbourhoodMetric)
	for _, distance := range metric.All() {
		names = append(names, analysis.APDPrefix+distance.Name)
	}
	return append(names, analysis.PRTMetric, analysis.SenseJSDMetric, analysis.ClusterCountMetric)
}

// RunMetrics returns those of Metrics that a run has.
func (db *DB) RunMetrics(ctx context.Context, run string) ([]string, error) {
	return db.Strings(ctx, "SELECT metric FROM scores WHERE run = ? GROUP BY metric ORDER BY list_position(?::VARCHAR[], metric), metric", run, Metrics())
}

// Rule returns the rule behind a run's column changed.
func (db *DB) Rule(ctx context.Context, run string) (rule.Rule, error) {
	stored, err := db.Params(ctx, run)
	return stored.Rule, err
}

// Pair is two periods that a run compared under one of its models.
type Pair struct {
	Run      string `db:"run"`
	Model    string `db:"model"`
	A        string `db:"period_a"`
	B        string `db:"period_b"`
	Headline bool   `db:"headline"`
}

// String is for titles.
func (p Pair) String() string {
	if p.Model != "" {
		return fmt.Sprintf("%s against %s (run %s, model %s)", p.A, p.B, p.Run, p.Model)
	}
	return fmt.Sprintf("%s against %s (run %s)", p.A, p.B, p.Run)
}

// SamePeriods reports whether two pairs compare the same periods, under whatever run and model.
func SamePeriods(a, b Pair) bool { return a.A == b.A && a.B == b.B }

// Pairs returns a run's pairs in order.
func (db *DB) Pairs(ctx context.Context, run string) ([]Pair, error) {
	return Select[Pair](ctx, db, `
		SELECT run, model, period_a, period_b, headline FROM period_pairs p JOIN runs USING (run), unnest(_models(params)) m(model)
		WHERE run = ? ORDER BY p.position, list_position(_models(params), model)`, run)
}

// RankingOf says which rows of changes to list.
type RankingOf struct {
	Pair
	Rule rule.Rule // decides the column changed
	// If Metric is set, rank and distance are that metric's, and its z is a further column, which the rule takes for the score.
	Metric string
	Words  []string // if set, these words, with or without a score
	Top    int      // 0 is all
	Causes []string // if set, only the words whose stored cause is one of these
	// WithFirst gives the table the verdicts from before the words' senses were read, for a run that HasRevisedCauses.
	WithFirst bool
}

// IsOwnRanking reports whether a ranking is by the run's own score and rule. Only there can a word's senses make it changed.
func (db *DB) IsOwnRanking(ctx context.Context, of RankingOf) (bool, error) {
	own, err := db.Rule(ctx, of.Run)
	return of.Metric == "" && of.Rule.String() == own.String(), err
}

// RankedWord is a row of a ranking. What the word lacks is NaN, nil, 0 or empty.
type RankedWord struct {
	Rank     int     `db:"rank,null"`
	Word     string  `db:"word"`
	Z        float64 `db:"z"` // only in the ranking of a metric
	Score    float64 `db:"score"`
	Distance float64 `db:"distance"`
	CountA   *int    `db:"count_a"`
	CountB   *int    `db:"count_b"`
	P        float64 `db:"p"`
	Q        float64 `db:"q"`
	Changed  *bool   `db:"changed"`
	PeriodA  string  `db:"period_a"`
	PeriodB  string  `db:"period_b"`
	Note     string  `db:"note,null"`
	Model    string  `db:"model,null"`
	Cause    string  `db:"cause,null"`
	Because  string  `db:"because,null"`
	// An onset is a year, or where the run has months, text such as 2020-03.
	Onset     any `db:"onset"`
	OnsetLow  any `db:"onset_low"`
	OnsetHigh any `db:"onset_high"`
	// A word whose senses have been read has the verdict that it had before, under the run's own rule.
	FirstChanged *bool  `db:"first_changed"`
	FirstCause   string `db:"first_cause,null"`
	FirstBecause string `db:"first_because,null"`
}

// IsChanged reports whether the word has a verdict, and that is changed.
func (w RankedWord) IsChanged() bool { return w.Changed != nil && *w.Changed }

// RankedWords lists words by how much they changed.
func (db *DB) RankedWords(ctx context.Context, of RankingOf) ([]RankedWord, error) {
	query, args, err := db.rankingQuery(ctx, of)
	if err != nil {
		return nil, err
	}
	query += " WHERE rank IS NOT NULL OR $listed ORDER BY rank NULLS LAST, word LIMIT $top"
	return Select[RankedWord](ctx, db, query, append(args, sql.Named("listed", of.Words != nil))...)
}

// Ranking returns RankedWords with the columns that lexshift rank prints.
func (db *DB) Ranking(ctx context.Context, of RankingOf) (Table, error) {
	words, err := db.RankedWords(ctx, of)
	if err != nil {
		return Table{}, err
	}
	of.WithFirst, err = db.HasRevisedCauses(ctx, of.Run)
	return of.Table(words), err
}

// Table returns rows of the ranking for printing. It has the column z only for a metric, and model only where that has a name.
func (of RankingOf) Table(words []RankedWord) Table {
	table := TableOf(words)
	if !slices.ContainsFunc(words, func(w RankedWord) bool { return w.Onset != nil }) {
		for _, column := range []string{"onset", "onset_low", "onset_high"} { // whose values cannot show their type
			table.Types[slices.Index(table.Columns, column)] = "BIGINT"
		}
	}
	if of.Metric == "" {
		table = table.Without("z")
	}
	if of.Model == "" {
		table = table.Without("model")
	}
	if !of.WithFirst {
		table = table.Without("first_changed", "first_cause", "first_because")
	}
	return table
}

// Excerpt says which part of a ranking to list, and in what order.
type Excerpt struct {
	// Search keeps the words that hold it, whatever their case and accents, or as the run spells it, and also those without a rank.
	Search      string
	MinCount    int // in both periods
	OnlyChanged bool
	Sort        string // a column; "" is rank
	Descending  bool
	Skip        int
}

// RankingExcerpt is RankedWords for a reader who filters, sorts and pages. It also says how many rows pass the filters.
func (db *DB) RankingExcerpt(ctx context.Context, of RankingOf, e Excerpt) (words []RankedWord, total int, err error) {
	query, args, err := db.rankingQuery(ctx, of)
	if err != nil {
		return nil, 0, err
	}
	spelt := []string{e.Search}
	if e.Search != "" {
		if spelt, err = db.FindWords(ctx, of.Run, spelt); err != nil {
			return nil, 0, err
		}
	}
	order := identifier(cmp.Or(e.Sort, "rank"))
	if e.Descending {
		order += " DESC"
	}
	type counted struct {
		RankedWord
		Total int `db:"total"`
	}
	rows, err := Select[counted](ctx, db, `SELECT *, count(*) OVER () AS total FROM (`+query+`)
		WHERE if($search = '', rank IS NOT NULL, contains(strip_accents(lower(word)), strip_accents(lower($search))) OR $spelt <> '' AND contains(word, $spelt))
			AND ($min_count <= 0 OR least(count_a, count_b) >= $min_count) AND (changed OR NOT $only_changed)
		ORDER BY `+order+` NULLS LAST, rank NULLS LAST, word LIMIT $top OFFSET $skip`,
		append(args, sql.Named("search", e.Search), sql.Named("spelt", spelt[0]), sql.Named("min_count", e.MinCount),
			sql.Named("only_changed", e.OnlyChanged), sql.Named("skip", e.Skip))...)
	for _, row := range rows {
		words = append(words, row.RankedWord)
		total = row.Total
	}
	return words, total, err
}

// rankingQuery gives the rows in no order, with and without a rank. Its arguments include $top, for the caller's LIMIT.
// An onset is a year, or where the run has months, text such as 2020-03.
func (db *DB) rankingQuery(ctx context.Context, of RankingOf) (string, []any, error) {
	isOwn, err := db.IsOwnRanking(ctx, of)
	if err != nil {
		return "", nil, err
	}
	months, err := db.Strings(ctx, "SELECT run FROM onsets WHERE run = ? AND onset_month IS NOT NULL LIMIT 1", of.Run)
	onsets := []string{"onset", "onset_low", "onset_high"}
	for i, name := range onsets {
		if months != nil {
			onsets[i] = fmt.Sprintf("printf('%%d-%%02d', %[1]s, %[1]s_month) AS %[1]s", name)
		}
	}
	args := []any{
		sql.Named("run", of.Run), sql.Named("model", of.Model), sql.Named("a", of.A), sql.Named("b", of.B),
		sql.Named("top", cmp.Or(of.Top, math.MaxInt32)), sql.Named("rule", jsonText(of.Rule)), sql.Named("causes", append([]string{}, of.Causes...)),
		sql.Named("leftovers", cause.Leftovers()), sql.Named("not_changed", cause.NotChanged), // as in cause.Given
		sql.Named("own_rule", isOwn),
	}
	const inPair = "run = $run AND model = $model AND period_a = $a AND period_b = $b"
	source := "changes"
	if of.Words != nil {
		source, args = "word_changes($run, $words::VARCHAR[])", append(args, sql.Named("words", of.Words))
	}
	measured, z := "SELECT model, word, distance, score AS z, rank FROM changes WHERE "+inPair, ""
	if of.Metric != "" {
		measured = `SELECT model, word, distance, z, CASE WHEN distance IS NOT NULL THEN row_number() OVER (ORDER BY z DESC NULLS LAST, distance DESC NULLS LAST, word) END AS rank
			FROM scores WHERE metric = $metric AND ` + inPair
		z, args = "z,", append(args, sql.Named("metric", of.Metric))
	}
	model := ""
	if of.Model != "" {
		model = ", model"
	}
	return fmt.Sprintf(`FROM (
		SELECT m.rank, word, %s score, m.distance, count_a, count_b, p, q,
			if($own_rule AND changed_by_senses, true, _passes($rule::JSON, q, z, m.distance, mean, sd)) AS changed, period_a, period_b, note%s,
			if($own_rule AND changed_by_senses OR _passes($rule::JSON, q, z, m.distance, mean, sd) OR NOT list_contains($leftovers::VARCHAR[], candidate), candidate, NULL) AS cause,
			if(cause IS NULL AND candidate IS NOT NULL, $not_changed || evidence, evidence) AS because, onset, onset_low, onset_high,
			first_changed, first_cause, first_because
		FROM (FROM %s WHERE %s) c
		LEFT JOIN (SELECT *, avg(distance) OVER () AS mean, stddev_pop(distance) OVER () AS sd FROM (%s)) m USING (model, word)
		LEFT JOIN (SELECT word, candidate, evidence, changed_by_senses, first_changed, first_cause, first_because
			FROM causes WHERE run = $run AND period_a = $a AND period_b = $b) USING (word)
		LEFT JOIN (SELECT word, %s FROM onsets WHERE run = $run AND period_a = $a AND period_b = $b AND turn = 1) USING (word)
		WHERE len($causes::VARCHAR[]) = 0 OR list_contains($causes::VARCHAR[], cause))`,
		z, model, source, inPair, measured, strings.Join(onsets, ", ")), args, err
}
