package main

import (
	"context"
	"database/sql"
	"fmt"
	"slices"
	"strings"
	"unicode"

	"github.com/spf13/pflag"

	"lexshift/cmd/lexshift/internal/output"
	"lexshift/store"
)

var explainCommand = command{
	name:      "explain",
	arguments: "DB WORD",
	summary:   "Show the evidence for one word",
	details: `Shows the word's scores, its use in each period, its nearest neighbours there, and the sentences most typical
of that period's use. A neighbour is gained if it was not among the 50 nearest in the period before, and lost if
it is not among them in the next. In the table, + marks gained and - lost. A run of usages shows senses in the place of neighbours.`,
	examples: `lexshift explain speeches.duckdb record
lexshift explain speeches.duckdb Union --sentences 10 --min-count 30 --format json`,
	define: func(flags *pflag.FlagSet) func(context.Context, []string) error {
		var e explanation
		runFlag(flags, &e.run)
		flags.UintVar(&e.neighbours, "neighbours", 10, "neighbours to show for each period")
		flags.UintVar(&e.minCount, "min-count", 1, "uses that a neighbour needs in the period; rare words have noisy vectors")
		flags.UintVar(&e.sentences, "sentences", 3, "sentences to show for each period, from as many documents as possible")
		format := formatFlag(flags)
		return func(ctx context.Context, args []string) error {
			var sections []output.Section
			err := useRun(ctx, args[0], store.Read, e.run, func(db *store.DB, run string) (err error) {
				e.run = run
				if e.word, err = db.FindWord(ctx, run, args[1]); err == nil {
					sections, err = ask(ctx, db, e.questions(*format == output.Table)...)
				}
				return err
			})
			if err != nil {
				return err
			}
			if *format == output.Table {
				shortenSentences(sections, e.word)
			}
			return printSections(*format, slices.DeleteFunc(sections, func(s output.Section) bool { return s.Key == "" }))
		}
	},
}

type explanation struct {
	run, word                       string
	neighbours, minCount, sentences uint
}

const (
	// Of a very frequent word, a sample of the documents says as much, and fits in memory.
	foundQuery = `
		CREATE TEMP TABLE found AS SELECT * EXCLUDE (tokens, meta) FROM concordance($run, $word, every := (
			SELECT greatest(1, least(sum(count) // 100000, min(documents) // 200))::BIGINT FROM vocabulary WHERE run = $run AND word = $word))`

	neighboursQuery = "FROM neighbours_by_period($run, $word, $k, min_count := $min_count)"

	sensesQuery = `
		SELECT nullif(model, '') AS model, sense, period, uses, share, status, context_words
		FROM senses JOIN periods USING (run, period) WHERE run = $run AND word = $word ORDER BY model DESC, sense, position`

	centralQuery = "SELECT nullif(model, '') AS model, sense, period, year, char_start, text FROM sense_sentences($run, $word, $k)"

	// Three sources are flagged when they supply most of a word's uses and twice their share of the period's text.
	warningsQuery = `
		WITH sources AS (
			SELECT period, doc_id, tokens, unnest([
				{'kind': 'documents', 'id': doc_id::VARCHAR, 'name': title},
				{'kind': 'values of ' || field, 'id': meta->>field, 'name': meta->>field}], recursive := true)
			FROM (
				SELECT d.*, coalesce(lower(r.params->>'unit'), list_filter(['author', 'creator', 'author-name', 'speaker'], lambda k: (meta->>k) IS NOT NULL)[1]) AS field
				FROM period_documents d JOIN runs r USING (run) WHERE run = $run)
		), ranked AS (
			SELECT period, kind, any_value(name) AS name, sum(s.tokens) AS tokens, sum(uses) AS uses,
				row_number() OVER (PARTITION BY period, kind ORDER BY sum(uses) DESC, any_value(name)) AS place
			FROM sources s LEFT JOIN (SELECT doc_id, sum(uses) AS uses FROM found GROUP BY doc_id) USING (doc_id)
			WHERE id IS NOT NULL GROUP BY period, kind, id HAVING sum(uses) > 0
		)
		SELECT period, printf('%d%% of the %d uses%s come from %d of the %s: %s',
			(100 * sum(uses) / seen)::INTEGER, seen, if(seen < v.count, ' in a sample', ''), count(*), kind, string_agg(name, '; ' ORDER BY place)) AS warning
		FROM ranked JOIN periods p USING (period) JOIN vocabulary v USING (run, period)
			JOIN (SELECT period, sum(uses)::BIGINT AS seen FROM found GROUP BY period) USING (period)
		WHERE run = $run AND word = $word AND place <= 3 AND v.count >= 5 AND p.tokens > 0
		GROUP BY period, kind, seen, v.count, p.tokens, p.position
		HAVING sum(uses) / seen > greatest(0.5, 2 * sum(ranked.tokens) / p.tokens) ORDER BY p.position, kind`
)

func (e *explanation) questions(forReading bool) []question {
	word := []any{sql.Named("run", e.run), sql.Named("word", e.word)}
	neighbours, senses, source := neighboursQuery, sensesQuery, "source, "
	if forReading {
		source = ""
		senses = `SELECT model, sense, string_agg(DISTINCT status, ', ') AS status, string_agg(printf('%s: %.0f%%', period, 100 * share), ', ' ORDER BY position) AS shares,
				array_to_string(any_value(context_words), ' ') AS context_words
			FROM (` + sensesQuery + `) JOIN periods USING (period) WHERE run = $run GROUP BY model, sense ORDER BY model DESC, sense`
		neighbours = `SELECT period, string_agg(if(gained, '+', '') || if(lost, '-', '') || word, ' ' ORDER BY rank) AS neighbours
			FROM (` + neighboursQuery + `) JOIN periods USING (period) WHERE run = $run GROUP BY period, position ORDER BY position`
	}
	return []question{
		{"", "", foundQuery, word},
		{"changes", fmt.Sprintf("%s (run %s)", e.word, e.run), `
			SELECT period_a, period_b, word, rank, score, distance, count_a, count_b, p, q, changed, note, nullif(model, '') AS model
			FROM word_changes($run, [$word]) JOIN period_pairs USING (run, period_a, period_b) ORDER BY position, model DESC`, word},
		{"periods", "Use", `
			SELECT period, count, per_million, documents, first_year, first_title, spread,
				CASE WHEN count(score) OVER (PARTITION BY group_name) > 1 THEN moved_most END AS moved_most
			FROM trajectory($run, $word, k := 0) WHERE count IS NOT NULL ORDER BY position`, word},
		{"senses", "Senses", senses, word},
		{"sense_sentences", "Central sentences of each sense", centralQuery, append(word[:2:2], sql.Named("k", e.sentences))},
		{"warnings", "Warnings", warningsQuery, word},
		{"neighbours", "Neighbours (+ gained, - lost)", neighbours, append(word[:2:2], sql.Named("k", e.neighbours), sql.Named("min_count", e.minCount))},
		{"sentences", "Typical sentences", `
			SELECT period, year, title, ` + source + `text FROM (
				SELECT f.*, f.rowid AS place, p.position AS step, row_number() OVER (PARTITION BY doc_id ORDER BY f.rowid) AS within_document
				FROM found f JOIN periods p USING (period) WHERE p.run = ?)
			QUALIFY row_number() OVER (PARTITION BY period ORDER BY within_document, place) <= ? ORDER BY step, place`, []any{e.run, e.sentences}},
	}
}

// shortenSentences keeps about a line of each sentence, around the word where it can be found.
func shortenSentences(sections []output.Section, word string) {
	for i, section := range sections {
		if section.Key == "sentences" || section.Key == "sense_sentences" {
			for _, row := range section.Rows {
				start, _ := row[len(row)-2].(int32)
				row[len(row)-1] = shortened(row[len(row)-1].(string), word, int(start))
			}
			sections[i].Table = output.Without(section.Table, "char_start")
		}
	}
}

// shortened takes the word at the character start, or if that is 0, looks for it.
func shortened(text, word string, start int) string {
	const reach = 14 // words on each side
	words := strings.Fields(text)
	at := slices.IndexFunc(words, func(written string) bool {
		return strings.EqualFold(strings.TrimFunc(written, unicode.IsPunct), strings.Fields(word)[0])
	})
	if characters := []rune(text); start > 0 && start < len(characters) {
		at = len(strings.Fields(string(characters[:start+1]))) - 1
	}
	if at < 0 && len(words) < 10*reach {
		return text
	}
	from, to := max(0, at-reach), min(len(words), max(at, reach)+reach+1)
	shown := strings.Join(words[from:to], " ")
	if from > 0 {
		shown = "… " + shown
	}
	if to < len(words) {
		shown += " …"
	}
	return shown
}
