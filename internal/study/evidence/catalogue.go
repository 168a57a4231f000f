package evidence

import (
	"context"
	"database/sql"
	"errors"
	"slices"
	"strings"

	"lexshift/store"
)

// Object is a table, a view or a function that a query can use.
type Object struct {
	Kind    string `db:"kind"` // table or function
	Name    string `db:"name"`
	Comment string `db:"comment"`
	Columns string `db:"columns"` // of a function, its parameters
}

// Catalogue returns them all, the tables first.
func Catalogue(ctx context.Context, db *store.DB) ([]Object, error) {
	return store.Select[Object](ctx, db, `
		WITH tables AS (
			SELECT table_name AS name, comment FROM duckdb_tables() WHERE database_name = current_database()
			UNION ALL SELECT view_name, comment FROM duckdb_views() WHERE database_name = current_database() AND NOT internal
		)
		FROM (
			SELECT 'table' AS kind, name, any_value(t.comment) AS comment, string_agg(column_name, ', ' ORDER BY column_index) AS columns
			FROM tables t JOIN duckdb_columns() c ON c.table_name = name AND database_name = current_database() GROUP BY name
			UNION ALL
			SELECT 'function', function_name, comment, array_to_string(parameters, ', ') FROM duckdb_functions() WHERE database_name = current_database()
			UNION ALL
			VALUES ('function', 'sense_jsd', 'The divergence between two lists of vectors, by their shares of joint clusters.', 'a, b'),
				('function', 'cluster_count', 'The number of clusters in a list of vectors.', 'a'))
		WHERE NOT starts_with(name, '_') ORDER BY kind DESC, name`)
}

// Example is a query that a user can start from, with the question that it answers.
type Example struct{ Title, SQL string }

// examples has those for any run first, and then those for a run of words.
// Each puts its rows in one order, so that the file which is saved holds what the page showed.
var examples = []Example{
	{"What changed most?", "SELECT word, score, q, count_a, count_b\nFROM changes\nWHERE run = $run AND model = $model AND period_a = $a AND period_b = $b AND rank <= 30\nORDER BY rank"},
	{"Where is a word used?", "SELECT period, year, title, text\nFROM concordance($run, $word)\nQUALIFY row_number() OVER (PARTITION BY period ORDER BY typicality DESC, doc_id, position) <= 5\nORDER BY period, typicality DESC, doc_id, position"},
	{"Which are the top words' neighbours?", "SELECT c.word, n.period, string_agg(n.word, ' ' ORDER BY n.rank) AS neighbours\n" +
		"FROM (FROM changes WHERE run = $run AND period_a = $a AND period_b = $b AND rank <= 5) c,\n  neighbours_by_period(c.run, c.word, 6) n\nGROUP BY ALL ORDER BY ALL"},
	{"How far did it move, by three distances?", "SELECT cosine_distance(a.vector, b.vector) AS cosine,\n  euclidean_distance(a.vector, b.vector) AS euclidean,\n  canberra_distance(a.vector, b.vector) AS canberra\n" +
		"FROM embeddings a JOIN embeddings b USING (run, word)\nWHERE run = $run AND word = $word AND a.period = $a AND b.period = $b"},
	{"Which words are new?", "SELECT word, count_a, count_b, first_year\nFROM appearances\nWHERE run = $run AND period_a = $a AND period_b = $b AND event = 'appears'\nORDER BY documents DESC, word LIMIT 30"},
}

var examplesOfUses = []Example{
	{"Which senses does a word have?", "SELECT sense, period, share, status, context_words\nFROM senses\nWHERE run = $run AND model = $model AND word = $word\nORDER BY sense, period"},
	{"Which sentences show them?", "SELECT sense, period, text\nFROM sense_sentences($run, $word, 3)\nWHERE model = $model"},
	{"How far did it move, by each metric?", "SELECT metric, distance, z\nFROM scores\nWHERE run = $run AND model = $model AND word = $word AND period_a = $a AND period_b = $b\nORDER BY metric"},
}

// exampleSubject is the run, the pair and the word that the examples are about.
type exampleSubject struct {
	store.Pair
	Word         string `db:"word"`
	Contextual   bool   `db:"contextual"`
	HasText      bool   `db:"has_text"`
	HasSentences bool   `db:"has_sentences"` // of sampled uses
}

// Examples returns queries about the newest run that ranks any word, its leading pair and its top word. There are none if no run does.
func Examples(ctx context.Context, db *store.DB) (filled []Example, err error) {
	about, err := store.SelectOne[exampleSubject](ctx, db, `
		SELECT run, model, word, period_a, period_b, kind = 'usages' AS contextual, corpus IS NOT NULL AS has_text,
			EXISTS (FROM usages u WHERE u.run = r.run AND (text IS NOT NULL OR r.corpus IS NOT NULL)) AS has_sentences
		FROM changes JOIN `+leadingPairs+` USING (run, period_a, period_b) JOIN runs r USING (run)
		WHERE rank = 1 ORDER BY r.position DESC, list_position(_models(params), model) LIMIT 1`)
	if errors.Is(err, sql.ErrNoRows) {
		return nil, nil
	} else if err != nil {
		return nil, err
	}
	own := examples
	if about.Contextual {
		own = slices.Concat(examples[:2], examplesOfUses)
	}
	placeholders := strings.NewReplacer(
		"$run", store.Literal(about.Run), "$model", store.Literal(about.Model), "$word", store.Literal(about.Word),
		"$a", store.Literal(about.A), "$b", store.Literal(about.B))
	for _, e := range own {
		needsText := strings.Contains(e.SQL, "concordance") || strings.Contains(e.SQL, "appearances")
		needsSentences := strings.Contains(e.SQL, "sense_sentences")
		if (about.HasText || !needsText) && (about.HasSentences || !needsSentences) {
			filled = append(filled, Example{e.Title, placeholders.Replace(e.SQL)})
		}
	}
	return filled, nil
}
