package evidence

import (
	"cmp"
	"context"
	"database/sql"
	"fmt"
	"strings"

	"lexshift/store"
)

// usesOfSense is SQL for the sampled or judged uses that have a sense. They bring their own text and offsets.
const usesOfSense = `
	WITH u AS (
		SELECT period, doc_id, position, text, char_start, char_end, centrality AS typicality, number, NULL AS year, NULL AS source
		FROM usages WHERE run = $run AND model = $model AND word = $word AND sense::VARCHAR = $sense
		UNION ALL
		SELECT DISTINCT period, doc_id, NULL, text, char_start, char_end, NULL, dense_rank() OVER (ORDER BY identifier), year, source
		FROM _judged_in_run WHERE run = $run AND word = $word AND '` + JudgedSense + `' || sense = $sense
	)
	SELECT period, coalesce(u.year, d.year) AS year, title, coalesce(u.source, d.source) AS source, meta,
		coalesce(doc_id, -number) AS doc_id, coalesce(u.position, -number) AS position, typicality,
		coalesce(u.text, _passage(s.text, u.char_start, u.char_end)) AS own_text,
		if(u.text IS NULL, _passage_shift(s.text, u.char_start), 0) AS shift,
		u.char_start + shift AS char_start, u.char_end + shift AS char_end, u.char_start AS token,
		list_reverse(regexp_extract_all(lower(own_text[:u.char_start + shift]), '[\pL\pM\pN]+'))[:5] AS before,
		regexp_extract_all(lower(own_text[u.char_end + shift + 1:]), '[\pL\pM\pN]+')[:5] AS after
	FROM u
	LEFT JOIN _all_sentences s USING (doc_id, position)
	LEFT JOIN (FROM period_documents WHERE run = $run) d USING (period, doc_id)
	WHERE own_text IS NOT NULL AND $period IN ('', period)
		AND ($with = '' OR contains(s.tokens, $spelt) OR contains(lower(own_text), lower($with)))`

// usesInText is SQL for all uses in those of some sentences that hold a text too, as it was typed or as the run spells it.
// It takes SQL for the place of the use at the token j, and then for the sentences.
const usesInText = `
	SELECT period, year, title, source, meta, doc_id, position, typicality,
		NULL::VARCHAR AS own_text, NULL::BIGINT AS char_start, NULL::BIGINT AS char_end,
		unnest(list_transform(list_filter(range(1, len(tokens) + 1), lambda i: tokens[i] = $word), lambda j: %s), max_depth := 2)
	FROM (%s)
	WHERE $with = '' OR contains(array_to_string(tokens, ' '), $spelt) OR contains(lower(text), lower($with))`

// A use carries at most the words near it, since a sentence may be as long as a whole period.
// They are taken with list_select, because a slice copies the whole sentence for every use.
const (
	barePlace      = "{'token': j - 1, 'before': []::VARCHAR[], 'after': []::VARCHAR[]}"
	placeWithWords = `{'token': j - 1, 'before': list_select(tokens, range(j - 1, greatest(j - 6, 0), -1)),
		'after': list_select(tokens, range(j + 1, least(j + 5, len(tokens)) + 1))}`
)

// The sentences with a word: the first has their typicality, and the second is quicker.
const (
	typicalSource = "FROM concordance($run, $word, period := nullif($period, ''))"
	plainSource   = `SELECT *, _tokens AS tokens, NULL::DOUBLE AS typicality
		FROM _sentences_with('_all_sentences', $run, $word, nullif($period, ''), 1)`
)

// passesFilters is the condition on a use. A field may have been added to the corpus after the run.
const passesFilters = `($collocate = '' OR list_contains(before[:3] || after[:3], $collocate))
	AND ($first::INTEGER IS NULL OR year >= $first) AND ($last::INTEGER IS NULL OR year <= $last)
	AND ($value = '' OR doc_id IN (
		SELECT doc_id FROM (FROM period_documents WHERE run = $run) p LEFT JOIN documents d USING (doc_id)
		WHERE lower($value) = lower(coalesce(
			(coalesce(json_merge_patch(d.meta, p.meta), p.meta)::MAP(VARCHAR, VARCHAR))[$field::VARCHAR],
			MAP {
				'year': p.year::VARCHAR, 'date': p.date::VARCHAR, 'title': p.title, 'source': p.source, 'tokens': p.tokens::VARCHAR
			}[$field::VARCHAR]))))`

// checkYears refuses years from which no text is searched, since finding no uses there would read as the word's absence.
// Uses that people judged bring their own years, which may lie outside the run's.
func (q ConcordanceQuery) checkYears(ctx context.Context, db *store.DB) error {
	if q.FirstYear != nil && q.LastYear != nil && *q.FirstYear > *q.LastYear {
		return Unavailablef("the first year, %d, is after the last, %d; swap them", *q.FirstYear, *q.LastYear)
	} else if q.FirstYear == nil && q.LastYear == nil || strings.HasPrefix(q.Sense, JudgedSense) {
		return nil
	}
	instead, err := db.Strings(ctx, `SELECT coalesce('its text is from ' || min(year) || ' to ' || max(year), 'its text has no dates')
		FROM period_documents WHERE run = $1 AND $2 IN ('', period)
		HAVING count(*) FILTER (year >= coalesce($3::BIGINT, year) AND year <= coalesce($4::BIGINT, year)) = 0`,
		q.Run, q.Period, yearOrNull(q.FirstYear), yearOrNull(q.LastYear))
	if err != nil || instead == nil {
		return err
	}
	searched := "the run " + q.Run
	if q.Period != "" {
		searched = "the period " + q.Period
	}
	return Unavailablef("%s has no text from those years: %s; choose other years, or none", searched, instead[0])
}

// spelt returns a typed text as the run spells it, or "" for one that is blank.
func (q ConcordanceQuery) spelt(ctx context.Context, db *store.DB, typed string) (string, error) {
	if strings.TrimSpace(typed) == "" {
		return "", nil
	}
	forms, err := db.FindWords(ctx, q.Run, []string{typed})
	if err != nil {
		return "", err
	}
	return cmp.Or(forms[0], typed), nil
}

// selection returns SQL for the uses in some sentences that pass the filters, and its arguments.
func (q ConcordanceQuery) selection(ctx context.Context, db *store.DB, sentences string) (query string, args []any, err error) {
	with, err := q.spelt(ctx, db, q.With)
	if err != nil {
		return "", nil, err
	}
	collocate, err := q.spelt(ctx, db, q.Collocate)
	if err != nil {
		return "", nil, err
	}
	if strings.Contains(collocate, " ") {
		if _, err := db.FindWord(ctx, q.Run, q.Collocate); err != nil {
			return "", nil, Unavailablef("the run reads the collocate %q as several words; "+
				"give one, or look for it as text that the sentence holds", q.Collocate)
		}
	}
	if err := q.checkYears(ctx, db); err != nil {
		return "", nil, err
	}
	args = []any{
		sql.Named("run", q.Run), sql.Named("word", q.Word), sql.Named("period", q.Period),
		sql.Named("with", strings.TrimSpace(q.With)), sql.Named("spelt", with), sql.Named("collocate", collocate),
		sql.Named("first", yearOrNull(q.FirstYear)), sql.Named("last", yearOrNull(q.LastYear)),
		sql.Named("field", strings.ToLower(q.Field)), sql.Named("value", q.Value),
	}
	var uses string
	switch {
	case q.Sense != "":
		uses = usesOfSense
		args = append(args, sql.Named("model", q.Model), sql.Named("sense", q.Sense))
	case q.Collocate != "" || q.Order == ByLeft || q.Order == ByRight:
		uses = fmt.Sprintf(usesInText, placeWithWords, sentences)
	default:
		uses = fmt.Sprintf(usesInText, barePlace, sentences)
	}
	return "FROM (" + uses + ") WHERE " + passesFilters, args, nil
}

// yearOrNull returns a bound on the years as the argument of a query.
func yearOrNull(year *int) any {
	if year == nil {
		return nil
	}
	return *year
}
