package evidence

import (
	"context"
	"fmt"
	"strings"

	"lexshift/internal/say"
	"lexshift/store"
)

// authorField is SQL for the name of the field that gives a document's author, or NULL if it has none.
const authorField = `list_sort(list_transform(list_filter(json_keys(meta), lambda k: _author_rank(k) IS NOT NULL),
	lambda k: {'rank': _author_rank(k), 'name': k}))[1].name`

// Warning is a reason to doubt what a period shows.
type Warning struct {
	Period string `db:"period"`
	Text   string `db:"warning"`
}

// String returns the warning as a sentence.
func (w Warning) String() string { return "In " + w.Period + ", " + w.Text + "." }

// warnings returns the reasons to doubt a word's evidence.
func (q WordQuery) warnings(ctx context.Context, db *store.DB) ([]Warning, error) {
	narrow, err := q.fewSources(ctx, db)
	if err != nil {
		return nil, err
	}
	outdated, err := OutdatedTexts(ctx, db, q.Run)
	return append(narrow, outdated...), err
}

// fewSources warns of each period in which three documents, or three values of the run's unit or of a field such as author,
// supply over half of the word's uses and twice their share of the text.
func (q WordQuery) fewSources(ctx context.Context, db *store.DB) ([]Warning, error) {
	stored, err := db.Params(ctx, q.Run)
	if err != nil {
		return nil, err
	}
	found, err := q.usesByDocument(ctx, db, stored.Corpus)
	if err != nil {
		return nil, err
	}
	return store.Select[Warning](ctx, db, `
		WITH found AS MATERIALIZED (`+found+`), described AS (
			SELECT meta::VARCHAR AS fields, 'values of ' || field AS kind,
				nullif(_unit_value(field, _field_value(meta, field)), '') AS id, _field_value(meta, field) AS name
			FROM (
				SELECT meta, coalesce(nullif(lower($3), ''), `+authorField+`) AS field
				FROM (SELECT DISTINCT meta FROM period_documents WHERE run = $1))
		), sources AS (
			SELECT period, doc_id, tokens, 'documents' AS kind, doc_id::VARCHAR AS id, title AS name
			FROM period_documents WHERE run = $1 AND doc_id IN (
				SELECT doc_id FROM found QUALIFY rank() OVER (PARTITION BY period ORDER BY uses DESC) <= 3)
			UNION ALL
			SELECT period, doc_id, tokens, kind, id, name FROM period_documents JOIN described ON meta::VARCHAR = fields WHERE run = $1
		), ranked AS (
			SELECT period, kind, any_value(name) AS name, sum(s.tokens) AS tokens, sum(uses) AS uses,
				row_number() OVER (PARTITION BY period, kind ORDER BY sum(uses) DESC, any_value(name)) AS place
			FROM sources s LEFT JOIN found USING (period, doc_id)
			WHERE id IS NOT NULL GROUP BY period, kind, id HAVING sum(uses) > 0
		)
		SELECT period, printf('%d%% of the %d uses%s come from %d of the %s: %s',
			(100 * sum(uses) / seen)::INTEGER, seen, if(seen < v.count, ' in a sample', ''),
			count(*), kind, string_agg(name, '; ' ORDER BY place)) AS warning
		FROM ranked JOIN periods p USING (period) LEFT JOIN (FROM vocabulary WHERE run = $1 AND word = $2) v USING (period)
			JOIN (SELECT period, sum(uses)::BIGINT AS seen FROM found GROUP BY period) USING (period)
		WHERE p.run = $1 AND place <= 3 AND coalesce(v.count, seen) >= 5 AND p.tokens > 0
		GROUP BY period, kind, seen, v.count, p.tokens, p.position
		HAVING sum(uses) / seen > greatest(0.5, 2 * sum(ranked.tokens) / p.tokens) ORDER BY p.position, kind`, q.Run, q.Word, stored.Unit)
}

// usesByDocument returns SQL for the period, doc_id and uses of each of the run's documents that has the word, which is $2 and
// the run $1. The index serves where it has as many uses as the run counted. Where a phrase of the run took some, say, the
// text is read, and from 200,000 uses on only in a sample of the documents.
func (q WordQuery) usesByDocument(ctx context.Context, db *store.DB, corpus string) (string, error) {
	inRun := func(counts string) string {
		return "SELECT period, doc_id, uses FROM period_documents JOIN " + counts + " USING (doc_id) WHERE run = $1"
	}
	if item, isItem := q.Asked.Items[q.Word]; isItem {
		return inRun(usesOfItem(item)), nil
	}
	others, err := db.Strings(ctx, "SELECT form FROM word_forms WHERE run = ? AND word = ?", q.Run, q.Word)
	if err != nil {
		return "", err
	}
	forms, err := db.IndexedWords(ctx, corpus, store.WordAmong(append(others, q.Word)))
	if err != nil {
		return "", err
	}
	indexed := inRun("(SELECT doc_id, sum(count) AS uses " + store.CountsOf(corpus, forms) + " GROUP BY doc_id)")
	agrees, err := db.Strings(ctx, `SELECT 'agrees' WHERE (SELECT sum(uses) FROM (`+indexed+`))
		= (SELECT sum(count) FROM vocabulary WHERE run = $1 AND word = $2)`, q.Run, q.Word)
	if err != nil || agrees != nil {
		return indexed, err
	}
	return `SELECT period, doc_id, sum(len(list_filter(_tokens, lambda token: token = _word))) AS uses
		FROM _sentences_with('` + store.AllSentences + `', $1, $2, NULL, (
			SELECT greatest(1, least(sum(count) // 100000, min(documents) // 200))::BIGINT FROM vocabulary WHERE run = $1 AND word = $2))
		GROUP BY period, doc_id`, nil
}

// OutdatedTexts warns of each period of a run that has documents which the corpus has since replaced, removed or respelt.
func OutdatedTexts(ctx context.Context, db *store.DB, run string) (warnings []Warning, err error) {
	type fates struct {
		Period    string `db:"period"`
		Documents int    `db:"documents"`
		Replaced  int    `db:"replaced"`
		Removed   int    `db:"removed"`
		Respelt   int    `db:"respelt"`
	}
	stored, err := db.Params(ctx, run)
	if err != nil {
		return nil, err
	}
	periods, err := store.Select[fates](ctx, db, `
		WITH fates AS (
			SELECT period, CASE
				WHEN doc_id NOT IN (SELECT doc_id FROM documents)
					THEN if(source IN (SELECT source FROM documents WHERE corpus = $2), 'replaced', 'removed')
				WHEN doc_id IN (SELECT doc_id FROM earlier_tokens WHERE version >= $3) THEN 'respelt'
			END AS fate
			FROM period_documents WHERE run = $1)
		SELECT period, count(*) AS documents,
			count(*) FILTER (fate = 'replaced') AS replaced,
			count(*) FILTER (fate = 'removed') AS removed, count(*) FILTER (fate = 'respelt') AS respelt
		FROM fates JOIN periods USING (period) WHERE run = $1 GROUP BY period, position HAVING count(fate) > 0 ORDER BY position`,
		run, stored.Corpus, stored.Normalisation.Spelling.Version)
	for _, p := range periods {
		var done []string
		note := func(fate string, documents int) {
			if documents > 0 {
				done = append(done, fate+" "+say.Number(documents))
			}
		}
		note("replaced", p.Replaced)
		note("removed", p.Removed)
		note("respelt", p.Respelt)
		text := fmt.Sprintf("the corpus has since %s of its %s; the run still shows the texts that it was trained on",
			strings.Join(done, " and "), say.Count(p.Documents, "document"))
		warnings = append(warnings, Warning{p.Period, text})
	}
	return warnings, err
}
