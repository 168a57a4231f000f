package sample

import (
	"context"

	"lexshift/internal/analysis/uses"
	"lexshift/internal/input/tokenise"
	"lexshift/store"
)

// Quotation is a use with its sentence as written, and its document's source and fields.
type Quotation struct {
	store.Passage
	Source string
	Meta   any
}

// Place is where a use stands: its document, its sentence there from 1, and its token in that from 0.
type Place struct {
	Document        int64
	Position, Token int
	Further         int // how many tokens after that one it covers
}

// Places returns where some of a sample's uses stand.
func Places(sample *uses.Sample, some []uses.Use) (places []Place) {
	for _, u := range some {
		places = append(places, Place{sample.Documents[u.Document].ID, int(u.Position), int(u.Token), int(u.Further)})
	}
	return places
}

// Quote returns the sentence of each use, in their order. Of one above uses.LongestSentence it returns the part around the use.
func Quote(ctx context.Context, db *store.DB, run string, from Source, places []Place) ([]Quotation, error) {
	if len(places) == 0 {
		return nil, nil
	}
	stored, err := db.Params(ctx, run)
	if err != nil {
		return nil, err
	}
	var ids, positions []int64  // of the sentences, each once
	usesIn := map[Place][]int{} // by sentence, the numbers of its places
	for i, place := range places {
		sentence := Place{Document: place.Document, Position: place.Position}
		if usesIn[sentence] == nil {
			ids = append(ids, place.Document)
			positions = append(positions, int64(place.Position))
		}
		usesIn[sentence] = append(usesIn[sentence], i)
	}
	// A document outside the run's periods has its source and fields only in the corpus.
	query := `SELECT doc_id, position, text, tokens, source, meta
		FROM (SELECT unnest($2::BIGINT[]) AS doc_id, unnest($3::BIGINT[]) AS position)
		JOIN ` + from.among(ids).sentences(stored) + ` USING (doc_id, position)
		JOIN (SELECT doc_id, source, meta FROM period_documents WHERE run = $1
			UNION ALL SELECT doc_id, source, meta FROM documents ANTI JOIN (FROM period_documents WHERE run = $1) USING (doc_id)
		) USING (doc_id)`
	tokeniser := tokenise.New(stored.Normalisation)
	var reading tokenise.Reading
	if len(stored.Phrases) > 0 { // otherwise each token has the same place however it is read
		if reading, err = readingOf(ctx, db, run, stored); err != nil {
			return nil, err
		}
	}
	var read tokenise.ReadSentence
	quotations := make([]Quotation, len(places))
	var sentence Place
	var text, tokens string
	var q Quotation
	targets := []any{&sentence.Document, &sentence.Position, &text, &tokens, &q.Source, &q.Meta}
	err = db.Each(ctx, query, []any{run, ids, positions}, targets, func() error {
		reading.Split(&read, tokens)
		locator := tokeniser.Locator(text, read.Stored)
		characters := []rune(text)
		for _, i := range usesIn[sentence] {
			start, end := locator.Span(places[i].Token)
			if further := places[i].Further; further > 0 && end > 0 {
				_, last := locator.Span(places[i].Token + further)
				end = max(end, last)
			}
			q.Passage = store.PassageAround(characters, start, end, uses.LongestSentence)
			quotations[i] = q
		}
		return nil
	})
	return quotations, err
}

// Around returns so many sentences on each side of each use, in their order.
func Around(ctx context.Context, db *store.DB, places []Place, sentences int) ([]store.Surroundings, error) {
	var ids, positions []int64
	for _, place := range places {
		ids = append(ids, place.Document)
		positions = append(positions, int64(place.Position))
	}
	return db.Around(ctx, ids, positions, sentences)
}
