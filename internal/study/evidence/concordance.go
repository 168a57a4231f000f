package evidence

import (
	"cmp"
	"context"
	"database/sql"
	"fmt"
	"math"
	"strings"

	"lexshift/internal/study/sample"
	"lexshift/store"
)

// The orders of a concordance.
const (
	MostTypical = "most typical"
	Mixed       = "mixed" // scattered, the same way every time
	ByDate      = "date"
	ByLeft      = "left"  // by the word before, then the one before that
	ByRight     = "right" // by the word after, then the next
)

// Orders returns them all.
func Orders() []string { return []string{MostTypical, Mixed, ByDate, ByLeft, ByRight} }

// mixedOrder casts position, since in its own 32 bits the product overflows past sentence 5,184.
const mixedOrder = "(doc_id * 618033 + position::BIGINT * 414213) % 1000003, doc_id, position"

// Words are ordered without their accents first, so that é stands with e.
var orderings = map[string]string{
	MostTypical: "typicality DESC NULLS LAST, " + mixedOrder, Mixed: mixedOrder, ByDate: "year, doc_id, position",
	ByLeft:  "len(before) = 0, list_transform(before, lambda w: strip_accents(lower(w))), before, year, doc_id, position",
	ByRight: "len(after) = 0, list_transform(after, lambda w: strip_accents(lower(w))), after, year, doc_id, position",
}

// JudgedSense begins the name of a sense that people gave, where it stands among those that a model found.
const JudgedSense = "judged: "

// ConcordanceQuery says which of a word's uses to list. An empty filter keeps all.
type ConcordanceQuery struct {
	Run, Model, Word, Period string
	With                     string // text that the sentence must hold too, as typed
	Collocate                string // a word within three places, as typed
	FirstYear, LastYear      *int
	Field, Value             string
	Sense                    string // one of SenseNames
	Order                    string
	Skip, Limit              int // the limit 0 is none
	Context                  int // sentences to give on each side
}

// Line is a use in a concordance, with the text before its sentence and after it.
type Line struct {
	Word string `db:"word"`
	Quotation
	Before   string `db:"before,null"`
	After    string `db:"after,null"`
	Position int    `db:"position,null"` // of its sentence in the document; 0 for a use without a place in the corpus
}

// Concordance is some lines of a concordance, and how many uses and sentences pass its filters. Past their end those are 0.
type Concordance struct {
	Lines           []Line
	Uses, Sentences int
}

// Table returns the lines for printing.
func (c Concordance) Table() store.Table {
	return store.TableOf(c.Lines).
		Only("word", "period", "year", "title", "text", "char_start", "char_end", "before", "after", "source", "position", "meta")
}

// SenseNames returns the senses of a word by which its uses can be chosen: the model's, and those that people judged.
func SenseNames(ctx context.Context, db *store.DB, pair store.Pair, word string) ([]string, error) {
	return db.Strings(ctx, `SELECT name FROM (SELECT DISTINCT sense, sense::VARCHAR AS name FROM usages WHERE run = $1 AND model = $2 AND word = $3
		UNION SELECT NULL, $4 || sense FROM judged_senses WHERE run = $1 AND word = $3) WHERE name IS NOT NULL ORDER BY sense, name`, pair.Run, pair.Model, word, JudgedSense)
}

// HasTypicalUses reports whether a word has a vector in a period, or for "" in any, by which to tell its typical uses.
func HasTypicalUses(ctx context.Context, db *store.DB, run, word, period string) (bool, error) {
	found, err := db.Strings(ctx, "SELECT word FROM embeddings WHERE run = $1 AND word = $2 AND $3 IN ('', period) LIMIT 1", run, word, period)
	return found != nil, err
}

// usesOfSense is SQL for the sampled or judged uses that have a sense. They bring their own text and offsets.
const usesOfSense = `
	SELECT period, coalesce(u.year, d.year) AS year, title, coalesce(u.source, d.source) AS source, meta, coalesce(doc_id, -number) AS doc_id, coalesce(u.position, -number) AS position,
		typicality, coalesce(u.text, _passage(s.text, u.char_start, u.char_end)) AS own_text, if(u.text IS NULL, _passage_shift(s.text, u.char_start), 0) AS shift,
		u.char_start + shift AS char_start, u.char_end + shift AS char_end, NULL::BIGINT AS uses, u.char_start AS token,
		list_reverse(regexp_extract_all(lower(own_text[:u.char_start + shift]), '[\pL\pM\pN]+'))[:5] AS before,
		regexp_extract_all(lower(own_text[u.char_end + shift + 1:]), '[\pL\pM\pN]+')[:5] AS after
	FROM (
		SELECT period, doc_id, position, text, char_start, char_end, centrality AS typicality, number, NULL AS year, NULL AS source FROM usages WHERE run = $run AND model = $model AND word = $word AND sense::VARCHAR = $sense
		UNION ALL SELECT DISTINCT period, doc_id, NULL, text, char_start, char_end, NULL, dense_rank() OVER (ORDER BY identifier), year, source
		FROM _judged_in_run WHERE run = $run AND word = $word AND '` + JudgedSense + `' || sense = $sense) u
	LEFT JOIN _all_sentences s USING (doc_id, position) LEFT JOIN (FROM period_documents WHERE run = $run) d USING (period, doc_id)
	WHERE own_text IS NOT NULL AND $period IN ('', period) AND ($with = '' OR contains(s.tokens, $spelt) OR contains(lower(own_text), lower($with)))`

// usesInText is SQL for all uses in some sentences. It takes SQL for the place of the use at the token j, and then for the sentences.
const usesInText = `
	SELECT period, year, title, source, meta, doc_id, position, typicality, NULL::VARCHAR AS own_text, NULL::BIGINT AS char_start, NULL::BIGINT AS char_end, uses,
		unnest(list_transform(list_filter(range(1, len(tokens) + 1), lambda i: tokens[i] = $word), lambda j: %s), max_depth := 2)
	FROM (%s) WHERE ` + holdsToo

// A use carries at most the words near it, since a sentence may be as long as a whole period.
// They are taken with list_select, because a slice copies the whole sentence for every use.
const (
	barePlace      = "{'token': j - 1, 'before': []::VARCHAR[], 'after': []::VARCHAR[]}"
	placeWithWords = `{'token': j - 1, 'before': list_select(tokens, range(j - 1, greatest(j - 6, 0), -1)),
		'after': list_select(tokens, range(j + 1, least(j + 5, len(tokens)) + 1))}`
)

// holdsToo keeps the sentences that hold a typed text, as it was typed or as the run spells it.
const holdsToo = "($with = '' OR contains(array_to_string(tokens, ' '), $spelt) OR contains(lower(text), lower($with)))"

// The sentences with a word: the first has their typicality, and the second is quicker.
const (
	typicalSource = "FROM concordance($run, $word, period := nullif($period, ''))"
	plainSource   = "SELECT *, _tokens AS tokens, NULL::DOUBLE AS typicality, len(list_filter(_tokens, lambda t: t = _word)) AS uses FROM _sentences_with('_all_sentences', $run, $word, nullif($period, ''), 1)"
)

// passesFilters is the condition on a use. A field may have been added to the corpus after the run.
const passesFilters = `($collocate = '' OR list_contains(before[:3] || after[:3], $collocate))
	AND ($first::INTEGER IS NULL OR year >= $first) AND ($last::INTEGER IS NULL OR year <= $last)
	AND ($value = '' OR doc_id IN (SELECT doc_id FROM (FROM period_documents WHERE run = $run) p LEFT JOIN documents d USING (doc_id)
		WHERE lower(coalesce((coalesce(json_merge_patch(d.meta, p.meta), p.meta)::MAP(VARCHAR, VARCHAR))[$field::VARCHAR],
			MAP {'year': p.year::VARCHAR, 'date': p.date::VARCHAR, 'title': p.title, 'source': p.source, 'tokens': p.tokens::VARCHAR}[$field::VARCHAR])) = lower($value)))`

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

// selection returns SQL for the uses that pass the filters, and its arguments.
func (q ConcordanceQuery) selection(ctx context.Context, db *store.DB, source string) (query string, args []any, err error) {
	spelt := map[string]string{}
	for _, typed := range []string{q.With, q.Collocate} {
		if strings.TrimSpace(typed) != "" {
			forms, err := db.FindWords(ctx, q.Run, []string{typed})
			if err != nil {
				return "", nil, err
			}
			spelt[typed] = cmp.Or(forms[0], typed)
		}
	}
	if strings.Contains(spelt[q.Collocate], " ") {
		if _, err := db.FindWord(ctx, q.Run, q.Collocate); err != nil {
			return "", nil, Unavailablef("the run reads the collocate %q as several words; give one, or look for it as text that the sentence holds", q.Collocate)
		}
	}
	if err := q.checkYears(ctx, db); err != nil {
		return "", nil, err
	}
	args = []any{
		sql.Named("run", q.Run), sql.Named("word", q.Word), sql.Named("period", q.Period), sql.Named("with", strings.TrimSpace(q.With)), sql.Named("spelt", spelt[q.With]),
		sql.Named("collocate", spelt[q.Collocate]), sql.Named("first", yearOrNull(q.FirstYear)), sql.Named("last", yearOrNull(q.LastYear)),
		sql.Named("field", strings.ToLower(q.Field)), sql.Named("value", q.Value),
	}
	place := barePlace
	if q.Collocate != "" || q.Order == ByLeft || q.Order == ByRight {
		place = placeWithWords
	}
	uses := fmt.Sprintf(usesInText, place, source)
	if q.Sense != "" {
		uses, args = usesOfSense, append(args, sql.Named("model", q.Model), sql.Named("sense", q.Sense))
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

// selectedUse is a row of a selection. Only a use of a sense has its text already.
type selectedUse struct {
	Quotation
	DocumentID int64 `db:"doc_id"`
	Position   int   `db:"position"` // negative for a use without a place in the corpus
	Token      int   `db:"token"`
	// Uses and Sentences count all that pass the filters.
	Uses      int `db:"uses"`
	Sentences int `db:"sentences"`
}

// ReadConcordance returns one page of a word's uses, each with its sentence, the word's place in that, and the text around it.
func ReadConcordance(ctx context.Context, db *store.DB, q ConcordanceQuery) (c Concordance, err error) {
	source := plainSource
	if q.Order == MostTypical {
		source = typicalSource
	}
	query, args, err := q.selection(ctx, db, source)
	if err != nil {
		return c, err
	}
	args = append(args, sql.Named("limit", cmp.Or(q.Limit, math.MaxInt32)), sql.Named("skip", q.Skip))
	selected, err := store.Select[selectedUse](ctx, db, "WITH passed AS MATERIALIZED ("+query+`)
		SELECT period, year, title, source, meta, own_text AS text, char_start, char_end, doc_id, position, token,
			(SELECT count(*) FROM passed) AS uses, (SELECT count(DISTINCT (doc_id, position)) FROM passed) AS sentences
		FROM passed ORDER BY `+orderings[q.Order]+", token LIMIT $limit OFFSET $skip", args...)
	if err != nil {
		return c, err
	}
	var places []sample.Place
	for _, use := range selected {
		c.Uses, c.Sentences = use.Uses, use.Sentences
		c.Lines = append(c.Lines, Line{Word: q.Word, Quotation: use.Quotation, Position: max(use.Position, 0)})
		places = append(places, sample.Place{Document: use.DocumentID, Position: use.Position, Token: use.Token})
	}
	return c, q.addTexts(ctx, db, c.Lines, places)
}

// addTexts gives each line the sentence at its place, unless it has its own, and the sentences around that.
func (q ConcordanceQuery) addTexts(ctx context.Context, db *store.DB, lines []Line, places []sample.Place) error {
	if q.Sense == "" {
		quotations, err := sample.Quote(ctx, db, q.Run, sample.Source{}, places)
		if err != nil {
			return err
		}
		for i, quotation := range quotations {
			lines[i].Passage = quotation.Passage
		}
	}
	if q.Context == 0 {
		return nil
	}
	around, err := sample.Around(ctx, db, places, q.Context)
	for i, s := range around {
		lines[i].Before, lines[i].After = s.Before, s.After
	}
	return err
}

// Sentences returns all the sentences that hold a use which passes the filters, each once.
// A very long one is cut to the passage around the first of those uses.
func Sentences(ctx context.Context, db *store.DB, q ConcordanceQuery) ([]Sentence, error) {
	query, args, err := q.selection(ctx, db, plainSource)
	if err != nil {
		return nil, err
	}
	order := orderings[q.Order]
	if q.Order == ByLeft || q.Order == ByRight { // a sentence may have several words on each side
		order = orderings[ByDate]
	}
	sentences, err := store.Select[Sentence](ctx, db, `
		SELECT period, year, title, `+ifQuotable("text")+`, typicality, source, position, meta, uses, doc_id, token `+typicalSource+`
		JOIN (SELECT doc_id, position, min(token) AS token `+query+` GROUP BY doc_id, position) passed USING (doc_id, position)
		ORDER BY `+order, args...)
	if err != nil {
		return nil, err
	}
	return sentences, quoteLongSentences(ctx, db, q.Run, sample.Source{}, sentences)
}
