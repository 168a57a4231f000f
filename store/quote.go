package store

import (
	"context"
	"slices"
	"unicode/utf8"

	"lexshift/internal/analysis/uses"
	"lexshift/internal/input/tokenise"
)

// Quotation is a use with its sentence as written.
type Quotation struct {
	Text       string
	Start, End int // the word's place in it, in characters; both 0 if it cannot be found there
	Source     string
	Meta       any
}

// Place is where a use stands: its document, its sentence there from 1, and its token in that from 0.
type Place struct {
	Document        int64
	Position, Token int
}

// Places returns where some of a sample's uses stand.
func Places(sample *uses.Sample, some []uses.Use) (places []Place) {
	for _, u := range some {
		places = append(places, Place{sample.Documents[u.Document].ID, int(u.Position), int(u.Token)})
	}
	return places
}

// Quote returns the sentence of each use, in their order. Of one above uses.LongestSentence it returns the part around the use.
func (db *DB) Quote(ctx context.Context, run string, some []Place) ([]Quotation, error) {
	var params sampleParams
	if _, err := db.Settings(ctx, run, &params); err != nil || len(some) == 0 {
		return nil, err
	}
	var ids, positions []int64
	var inSentence [][]int // the places in some of each sentence's uses
	numbers := map[Place]int{}
	for i, u := range some {
		key := Place{Document: u.Document, Position: u.Position}
		if _, seen := numbers[key]; !seen {
			numbers[key], inSentence = len(ids), append(inSentence, nil)
			ids, positions = append(ids, u.Document), append(positions, int64(u.Position))
		}
		inSentence[numbers[key]] = append(inSentence[numbers[key]], i)
	}
	quotations, tokeniser, phrases := make([]Quotation, len(some)), tokenise.New(params.Normalisation), tokenise.NewPhrases(params.Phrases)
	var q Quotation
	var number int
	var tokens string
	err := db.each(ctx, `SELECT number, text, tokens, source, meta
		FROM (SELECT unnest($2::BIGINT[]) AS doc_id, unnest($3::BIGINT[]) AS position, generate_subscripts($2::BIGINT[], 1) - 1 AS number)
		JOIN `+sentencesAt(params.Normalisation.Spelling.Version)+` USING (doc_id, position)
		JOIN (SELECT doc_id, source, meta FROM period_documents WHERE run = $1
			UNION ALL SELECT doc_id, source, meta FROM documents ANTI JOIN (FROM period_documents WHERE run = $1) USING (doc_id)) USING (doc_id)`,
		[]any{run, ids, positions}, []any{&number, &q.Text, &tokens, &q.Source, &q.Meta}, func() error {
			locator, text := tokeniser.Locator(q.Text, phrases.Split(nil, tokens)), []rune(q.Text)
			for _, i := range inSentence[number] {
				q.Start, q.End = locator.Span(some[i].Token)
				quotations[i] = q.excerpt(text)
			}
			return nil
		})
	return quotations, err
}

// excerpt returns the quotation with no more than the words near its use, if its text is longer than any true sentence.
// The stored macro _passage does the same in SQL.
func (q Quotation) excerpt(text []rune) Quotation {
	const reach = 300
	if len(text) <= uses.LongestSentence {
		return q
	}
	from, to, before, after := max(q.Start-reach, 0), min(q.End+reach, len(text)), "", ""
	if from > 0 {
		from, before = from+1+slices.Index(text[from:q.Start], ' '), "… "
	}
	if to < len(text) {
		to, after = to+max(slices.Index(text[to:min(to+reach, len(text))], ' '), 0), " …"
	}
	moved := utf8.RuneCountInString(before) - from
	q.Text, q.Start, q.End = before+string(text[from:to])+after, q.Start+moved, q.End+moved
	return q
}

// Surroundings is the text before a sentence and after it, within its document.
type Surroundings struct{ Before, After string }

// Surroundings returns so many sentences on each side of each use, in their order. Each side is cut to 2,000 characters.
func (db *DB) Surroundings(ctx context.Context, places []Place, sentences int) ([]Surroundings, error) {
	ids, positions := make([]int64, len(places)), make([]int64, len(places))
	for i, place := range places {
		ids[i], positions[i] = place.Document, int64(place.Position)
	}
	all := make([]Surroundings, len(places))
	var number int
	var s Surroundings
	// Each sentence is cut before they are joined too, since a very long one would otherwise be copied whole for each use beside it.
	return all, db.each(ctx, `
		SELECT number, if(length(before) > 2000, '…' || right(before, 2000), before), if(length(after) > 2000, left(after, 2000) || '…', after) FROM (
			SELECT number, coalesce(string_agg(right(text, 2001), ' ' ORDER BY position) FILTER (position < own), '') AS before,
				coalesce(string_agg(left(text, 2001), ' ' ORDER BY position) FILTER (position > own), '') AS after
			FROM (SELECT *, unnest(range(own - $3::BIGINT, own + $3::BIGINT + 1)) AS position
				FROM (SELECT unnest($1::BIGINT[]) AS doc_id, unnest($2::BIGINT[]) AS own, generate_subscripts($1::BIGINT[], 1) - 1 AS number))
			JOIN _all_sentences USING (doc_id, position) WHERE position <> own GROUP BY number)`,
		[]any{ids, positions, sentences}, []any{&number, &s.Before, &s.After}, func() error {
			all[number] = s
			return nil
		})
}
