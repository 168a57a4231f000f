package evidence

import (
	"context"
	"slices"
	"strings"

	"lexshift/store"
)

// ofWords keeps the rows of the run $1 and the words $2, or of all its words if there are none.
const ofWords = "run = $1 AND (len($2::VARCHAR[]) = 0 OR list_contains($2::VARCHAR[], word))"

// JudgedChanges returns how much some words changed by people's judgments. No words are all.
func JudgedChanges(ctx context.Context, db *store.DB, run string, words []string) (store.Table, error) {
	return db.Query(ctx, `
		SELECT word, period_a, period_b, basis, uses_a, uses_b, graded, j.changed,
			nullif(array_to_string(gained, ', '), '') AS gained, nullif(array_to_string(lost, ', '), '') AS lost, annotators, alpha, moved, note
		FROM judged_changes j JOIN judged_agreement USING (run, word, basis) JOIN period_pairs USING (run, period_a, period_b)
		WHERE `+ofWords+" ORDER BY position, basis DESC, graded DESC, word", run, append([]string{}, words...))
}

// JudgedShares returns each judged sense's share in each period, with one of its uses there, the shortest.
func JudgedShares(ctx context.Context, db *store.DB, run string, words []string) (store.Table, error) {
	table, err := db.Query(ctx, `
		SELECT word, basis, sense, period, uses, judged, share, low, high, year, source, text, char_start, char_end
		FROM judged_shares LEFT JOIN (
			FROM _judged_in_run WHERE `+ofWords+`
			QUALIFY row_number() OVER (PARTITION BY word, basis, sense, period ORDER BY length(text), identifier) = 1) USING (run, word, basis, sense, period)
		WHERE `+ofWords+" ORDER BY word, basis DESC, position", run, append([]string{}, words...))
	rows := Rows(table)
	if !slices.ContainsFunc(rows, func(r Row) bool { return r.Number("uses") != float64(r.Int("uses")) }) {
		for i, r := range rows { // a count has a fraction only where a use has several senses
			table.Set(i, "uses", int32(r.Int("uses")))
		}
	}
	return table, err
}

// JudgedAgreement returns how far the annotators agree on each of some words, and how many uses are left without a sense.
// Without words it returns all, after a row for them together, whose word is NULL.
func JudgedAgreement(ctx context.Context, db *store.DB, run string, words []string) (store.Table, error) {
	return db.Query(ctx, `
		SELECT word, basis, annotators, judgments, shared, alpha,
			(SELECT count(*) FROM judged_senses s WHERE s.run = a.run AND s.basis = a.basis AND s.word = coalesce(a.word, s.word) AND sense IS NULL) AS undecided
		FROM judged_agreement a WHERE `+ofWords+" ORDER BY word NULLS FIRST, basis DESC", run, append([]string{}, words...))
}

// CorpusThatDrew returns the corpus from which annotate export drew a use, or "" if none has it.
func CorpusThatDrew(ctx context.Context, db *store.DB, identifier string) (string, error) {
	corpora, err := db.Strings(ctx, `SELECT coalesce(min(corpus), '') FROM judged_uses
		WHERE doc_id IS NOT NULL AND (identifier = lower($1) OR list_contains(other_identifiers, lower($1)))`, identifier)
	return strings.Join(corpora, ""), err
}

// CorporaJudgedBy returns the corpora that have judgments by any of some annotators. "" stands for vectors without text.
func CorporaJudgedBy(ctx context.Context, db *store.DB, annotators []string) ([]string, error) {
	return db.Strings(ctx, "SELECT DISTINCT coalesce(corpus, '') FROM judgments WHERE list_contains(?::VARCHAR[], annotator) ORDER BY 1", annotators)
}

// RunForUse returns the newest run of a corpus, or "" if it has none. It prefers those that have the document of a drawn use.
func RunForUse(ctx context.Context, db *store.DB, corpus, identifier string) (string, error) {
	runs, err := db.Strings(ctx, `SELECT run FROM runs WHERE corpus = $1
		ORDER BY run NOT IN (SELECT d.run FROM period_documents d JOIN judged_uses USING (doc_id) WHERE identifier = lower($2)), position DESC LIMIT 1`, corpus, identifier)
	return strings.Join(runs, ""), err
}

// JudgedRun returns the newest run in which the judgments that were imported last count, or else the newest that has any, or "".
// It takes the runs of one corpus, or for the empty name all.
func JudgedRun(ctx context.Context, db *store.DB, corpus string) (string, error) {
	runs, err := db.Strings(ctx, `
		WITH last AS (FROM judgments WHERE $1 IN ('', corpus) QUALIFY imported = max(imported) OVER ())
		SELECT run FROM runs r SEMI JOIN judged_agreement USING (run) WHERE $1 IN ('', corpus)
		ORDER BY EXISTS (FROM judged_senses s JOIN last j ON j.word = s.use_word AND j.identifier = s.identifier
			WHERE s.run = r.run AND j.corpus IS NOT DISTINCT FROM r.corpus) DESC, position DESC LIMIT 1`, corpus)
	return strings.Join(runs, ""), err
}

// JudgedWithoutChange returns those of some judged words that have no row of JudgedChanges.
func JudgedWithoutChange(ctx context.Context, db *store.DB, run string, words []string) ([]string, error) {
	return db.Strings(ctx, "SELECT DISTINCT word FROM judged_senses ANTI JOIN judged_changes USING (run, word) WHERE "+ofWords+" ORDER BY word", run, append([]string{}, words...))
}

// StrangeAnnotators returns those who name no sense of a word as anyone else does who judged it, each as "person on word".
func StrangeAnnotators(ctx context.Context, db *store.DB, run string) ([]string, error) {
	return db.Strings(ctx, `
		SELECT annotator || ' on ' || word FROM (
			SELECT word, annotator, count(DISTINCT annotator) OVER (PARTITION BY word) AS people, count(DISTINCT annotator) OVER (PARTITION BY word, sense) AS sharing
			FROM (SELECT word, annotator, trim(unnest(string_split(sense, '+'))) AS sense FROM judgments
				WHERE corpus IS NOT DISTINCT FROM (SELECT corpus FROM runs WHERE run = ?) AND NOT corrected))
		GROUP BY word, annotator HAVING max(people) > 1 AND max(sharing) = 1 ORDER BY word, annotator`, run)
}

func judgedChangesOf(ctx context.Context, db *store.DB, q WordQuery) (store.Table, error) {
	return JudgedChanges(ctx, db, q.Run, []string{q.Word})
}

func judgedSharesOf(ctx context.Context, db *store.DB, q WordQuery) (store.Table, error) {
	return JudgedShares(ctx, db, q.Run, []string{q.Word})
}
