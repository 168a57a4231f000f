package evidence

import (
	"context"
	"database/sql"
	"errors"
	"slices"
	"strings"

	"lexshift/store"
)

// Example is a query that a user can start from, with the question that it answers.
type Example struct{ Title, SQL string }

// examples has those for any run first, and then those for a run of words.
// Each puts its rows in one order, so that the file which is saved holds what the page showed.
var examples = []Example{
	{"What changed most?", `
SELECT word, score, q, count_a, count_b
FROM changes
WHERE run = $run AND model = $model AND period_a = $a AND period_b = $b AND rank <= 30
ORDER BY rank`},
	{"Where is a word used?", `
SELECT period, year, title, text
FROM concordance($run, $word)
QUALIFY row_number() OVER (PARTITION BY period ORDER BY typicality DESC, doc_id, position) <= 5
ORDER BY period, typicality DESC, doc_id, position`},
	{"Which are the top words' neighbours?", `
SELECT c.word, n.period, string_agg(n.word, ' ' ORDER BY n.rank) AS neighbours
FROM (FROM changes WHERE run = $run AND period_a = $a AND period_b = $b AND rank <= 5) c,
  neighbours_by_period(c.run, c.word, 6) n
GROUP BY ALL ORDER BY ALL`},
	{"How far did it move, by three distances?", `
SELECT cosine_distance(a.vector, b.vector) AS cosine,
  euclidean_distance(a.vector, b.vector) AS euclidean,
  canberra_distance(a.vector, b.vector) AS canberra
FROM embeddings a JOIN embeddings b USING (run, word)
WHERE run = $run AND word = $word AND a.period = $a AND b.period = $b`},
	{"Which words are new?", `
SELECT word, count_a, count_b, first_year, last_year
FROM appearances
WHERE run = $run AND period_a = $a AND period_b = $b AND event = 'appears'
ORDER BY documents DESC, word LIMIT 30`},
}

var examplesOfUses = []Example{
	{"Which senses does a word have?", `
SELECT sense, period, share, status, context_words
FROM senses
WHERE run = $run AND model = $model AND word = $word
ORDER BY sense, period`},
	{"Which sentences show them?", `
SELECT sense, period, text
FROM sense_sentences($run, $word, 3)
WHERE model = $model`},
	{"How far did it move, by each metric?", `
SELECT metric, distance, z
FROM scores
WHERE run = $run AND model = $model AND word = $word AND period_a = $a AND period_b = $b
ORDER BY metric`},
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
			filled = append(filled, Example{e.Title, placeholders.Replace(strings.TrimSpace(e.SQL))})
		}
	}
	return filled, nil
}
