package evidence

import (
	"cmp"
	"context"
	"database/sql"
	"math"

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
	return db.Strings(ctx, `
		SELECT name FROM (
			SELECT DISTINCT sense, sense::VARCHAR AS name FROM usages WHERE run = $1 AND model = $2 AND word = $3
			UNION SELECT NULL, $4 || sense FROM judged_senses WHERE run = $1 AND word = $3)
		WHERE name IS NOT NULL ORDER BY sense, name`, pair.Run, pair.Model, word, JudgedSense)
}

// HasTypicalUses reports whether a word has a vector in a period, or for "" in any, by which to tell its typical uses.
func HasTypicalUses(ctx context.Context, db *store.DB, run, word, period string) (bool, error) {
	found, err := db.Strings(ctx, "SELECT word FROM embeddings WHERE run = $1 AND word = $2 AND $3 IN ('', period) LIMIT 1", run, word, period)
	return found != nil, err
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
