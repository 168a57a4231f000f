package store

import (
	"cmp"
	"context"
	"slices"

	"lexshift/internal/analysis"
)

// documentPlaces returns the place of each document by its id.
func documentPlaces(documents []analysis.Document) map[int64]int {
	places := make(map[int64]int, len(documents))
	for i, d := range documents {
		places[d.ID] = i
	}
	return places
}

// foreignMarks is the part of an ingest.SentenceWriter that appends to foreign_marks.
type foreignMarks struct{ marks *rowWriter }

func (w foreignMarks) MarkForeign(document int64, position int32, characters [2]int) {
	w.marks.add(document, position, int32(characters[0]), int32(characters[1]))
}

// ForeignMarks returns where the sources of some documents mark another language: by sentence, the characters
// from each start up to each end, in rising order.
func (db *DB) ForeignMarks(ctx context.Context, documents []analysis.Document) (map[analysis.Place][][2]int, error) {
	marks := map[analysis.Place][][2]int{}
	var places map[int64]int // made only if there is a mark, since a run can have millions of documents
	var id int64
	var sentence int
	var mark [2]int
	const query = "SELECT doc_id, position - 1, char_start, char_end FROM foreign_marks ORDER BY ALL"
	return marks, db.Each(ctx, query, nil, []any{&id, &sentence, &mark[0], &mark[1]}, func() error {
		if places == nil {
			places = documentPlaces(documents)
		}
		if document, found := places[id]; found {
			place := analysis.Place{Document: document, Sentence: sentence}
			marks[place] = append(marks[place], mark)
		}
		return nil
	})
}

// EachSentence calls visit with the text and the tokens of each of some sentences of a run, once and in no order.
// The tokens are all that the sentence has under the run's spelling map. It reorders the places.
func (db *DB) EachSentence(ctx context.Context, run *analysis.Run, places []analysis.Place, visit func(place analysis.Place, text, tokens string)) error {
	idOf := func(p analysis.Place) int64 { return run.Documents[p.Document].ID }
	slices.SortFunc(places, func(a, b analysis.Place) int { return cmp.Or(cmp.Compare(idOf(a), idOf(b)), a.Sentence-b.Sentence) })
	query := "SELECT number, text, tokens FROM " + SentencesAt(AllSentences, run.Rules.Spelling.Version) + `
		JOIN (SELECT unnest($1::BIGINT[]) AS doc_id, unnest($2::BIGINT[]) AS position, unnest(range(len($1::BIGINT[]))) AS number) USING (doc_id, position)
		WHERE doc_id BETWEEN $3 AND $4`
	for page := range slices.Chunk(slices.Compact(places), pageSentences) {
		var ids, positions []int64
		for _, p := range page {
			ids = append(ids, idOf(p))
			positions = append(positions, int64(p.Sentence+1))
		}
		var number int
		var text, tokens string
		err := db.Each(ctx, query, []any{ids, positions, ids[0], ids[len(ids)-1]}, []any{&number, &text, &tokens}, func() error {
			visit(page[number], text, tokens)
			return nil
		})
		if err != nil {
			return err
		}
	}
	return nil
}

// saveForeign writes run.Test.Foreign.
func (db *DB) saveForeign(ctx context.Context, run Run) error {
	return replace(ctx, db, run.Name, "foreign_spans", run.Test.Foreign, func(w *rowWriter, _ int, p analysis.Foreign) {
		w.add(run.Name, run.Documents[p.Document].ID, int32(p.Sentence+1), int32(p.Start), int32(p.End), p.Marked)
	})
}

// cutForeign removes from the text of an opened run the passages that it was trained without.
func (db *DB) cutForeign(ctx context.Context, run *OpenRun) error {
	places := documentPlaces(run.Documents)
	var passages []analysis.Foreign
	var p analysis.Foreign
	var id int64
	const query = "SELECT doc_id, position - 1, token_start, token_end FROM foreign_spans WHERE run = ?"
	err := db.Each(ctx, query, []any{run.Name}, []any{&id, &p.Sentence, &p.Start, &p.End}, func() error {
		p.Document = places[id]
		passages = append(passages, p)
		return nil
	})
	if err != nil {
		return err
	}
	analysis.SortForeign(passages)
	return run.CutFromText(passages)
}
