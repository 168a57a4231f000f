package evidence

import (
	"context"

	"lexshift/store"
)

// Corpus is a corpus's size, its years, its rules and the fields of its documents.
type Corpus struct {
	Name         string `db:"corpus"`
	Documents    int    `db:"documents"`
	Tokens       *int   `db:"tokens"`
	FirstYear    int    `db:"first_year,null"`
	LastYear     int    `db:"last_year,null"`
	Undated      int    `db:"undated"`
	Tokenisation string `db:"tokenisation"`
	Language     string `db:"language,null"`
	Fields       string `db:"fields,null"`
}

// Corpora returns them all, in order of name.
func Corpora(ctx context.Context, db *store.DB) ([]Corpus, error) {
	return store.Select[Corpus](ctx, db, `
		SELECT corpus, count(doc_id) AS documents, sum(tokens)::BIGINT AS tokens, min(year) AS first_year, max(year) AS last_year,
			count(doc_id) - count(year) AS undated, tokenisation, language,
			nullif(array_to_string(list_sort(list_distinct(flatten(list(DISTINCT json_keys(meta))))), ', '), '') AS fields
		FROM corpora LEFT JOIN documents USING (corpus) GROUP BY corpus, tokenisation, language ORDER BY corpus`)
}

// EntryLine is an entry as it is listed. Senses counts those that have uses, without names and phrases.
type EntryLine struct {
	Corpus    string `db:"corpus"`
	Word      string `db:"word"`
	Senses    int    `db:"senses"`
	Uses      int64  `db:"uses"`
	Read      int64  `db:"read"`
	Judged    int64  `db:"judged"`
	Model     string `db:"model"`
	IsCurrent bool   `db:"up_to_date"` // whether it has read the corpus as that is now
}

// EntryList returns the entries of all corpora, in order of corpus and word.
func EntryList(ctx context.Context, db *store.DB) ([]EntryLine, error) {
	corpora, err := db.Strings(ctx, "SELECT DISTINCT corpus FROM entries")
	if err != nil || corpora == nil {
		return nil, err
	}
	hashes := make([]string, len(corpora))
	for i, corpus := range corpora {
		if hashes[i], err = db.TextsHash(ctx, corpus); err != nil {
			return nil, err
		}
	}
	return store.Select[EntryLine](ctx, db, `
		SELECT corpus, word, coalesce(senses, 0) AS senses, uses, coalesce(read, 0) AS read, coalesce(judged, 0) AS judged, model,
			texts = list_extract($2::VARCHAR[], list_position($1::VARCHAR[], corpus)) AS up_to_date
		FROM entries
		LEFT JOIN (SELECT corpus, word, count(*) AS senses FROM entry_senses WHERE kind = 'sense' AND uses > 0 GROUP BY ALL) USING (corpus, word)
		LEFT JOIN (SELECT corpus, word, count(*) AS read, count(*) FILTER (judged) AS judged FROM entry_uses GROUP BY ALL) USING (corpus, word)
		ORDER BY corpus, word`, corpora, hashes)
}

// IngestList returns a row for each ingest or drop that changed a corpus, in order, with its paths, its flags and the folder that it ran in.
func IngestList(ctx context.Context, db *store.DB) (store.Table, error) {
	return db.Query(ctx, "SELECT corpus, paths, flags, folder, command FROM ingests ORDER BY corpus, position")
}

// RunList returns a row for each run, the oldest first.
func RunList(ctx context.Context, db *store.DB) (store.Table, error) {
	return db.Query(ctx, `
		SELECT run, corpus, method, (SELECT count(*) FROM periods p WHERE p.run = r.run) AS periods, finished::VARCHAR AS finished_utc, kind
		FROM runs r ORDER BY position`)
}

// RunResult is what a run found under its leading pair and first model.
type RunResult struct {
	Run      string   `db:"run"`
	Method   string   `db:"method"`
	Corpus   string   `db:"corpus,null"`
	Finished string   `db:"finished"`
	PeriodA  string   `db:"period_a"`
	PeriodB  string   `db:"period_b"`
	Ranked   int      `db:"ranked"`
	Changed  *int     `db:"changed"` // nil if no word has a verdict
	Top      []string `db:"top"`     // the first eight words

	// The rest describes its latest evaluation. List is empty if it has none.
	List         string  `db:"list,null"`
	Protocol     string  `db:"protocol,null"`
	Spearman     float64 `db:"spearman"`
	SpearmanLow  float64 `db:"spearman_low"`
	SpearmanHigh float64 `db:"spearman_high"`
	Accuracy     float64 `db:"accuracy"`
	Covered      *int    `db:"covered"`
	Baseline     float64 `db:"baseline"` // the accuracy of always giving the commoner label
	EvaluatedA   string  `db:"judged_a,null"`
	EvaluatedB   string  `db:"judged_b,null"`
}

// RunResults returns that of each run, the newest first.
func RunResults(ctx context.Context, db *store.DB) ([]RunResult, error) {
	return store.Select[RunResult](ctx, db, `
		WITH headline AS (
			SELECT run, _models(params)[1] AS model, period_a, period_b FROM runs JOIN `+leadingPairs+` USING (run)
		), counted AS (
			SELECT run, count(rank) AS ranked, count(*) FILTER (changed) AS changed, count(changed) AS judged,
				list(word ORDER BY rank) FILTER (rank <= 8) AS top
			FROM changes JOIN headline USING (run, model, period_a, period_b) GROUP BY run
		), judged AS (
			SELECT run, e.period_a AS judged_a, e.period_b AS judged_b, list, protocol, spearman, spearman_low, spearman_high, accuracy, covered,
				(SELECT any_value(accuracy) FROM evaluations b
					WHERE (b.run, b.model, b.list, b.period_a, b.period_b, b.metric)
							= (e.run, e.model, e.list, e.period_a, e.period_b, 'majority_baseline')
						AND split_part(b.protocol, $1, 2) = split_part(e.protocol, $1, 2)) AS baseline
			FROM evaluations e JOIN headline h USING (run, model)
			WHERE metric = 'score'
			QUALIFY row_number() OVER (PARTITION BY run ORDER BY (e.period_a, e.period_b) <> (h.period_a, h.period_b), e.rowid DESC) = 1
		)
		SELECT run, method, corpus, strftime(finished, '%Y-%m-%d %H:%M UTC') AS finished, period_a, period_b,
			coalesce(ranked, 0) AS ranked, if(counted.judged > 0, changed, NULL) AS changed, top,
			judged.* EXCLUDE (run, judged_a, judged_b), judged_a, judged_b
		FROM runs LEFT JOIN headline USING (run) LEFT JOIN counted USING (run) LEFT JOIN judged USING (run)
		ORDER BY position DESC`, GoldThresholdMark)
}
