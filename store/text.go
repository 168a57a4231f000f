package store

import (
	"cmp"
	"context"
	"crypto/sha256"
	"encoding/hex"
	"fmt"
	"path/filepath"

	"lexshift/internal/analysis"
	"lexshift/internal/disk"
	"lexshift/internal/encoded"
	"lexshift/internal/parallel"
)

// Hash tells the documents' texts, in the given order, from all others.
func Hash(documents []analysis.Document) string {
	hash := sha256.New()
	for _, d := range documents {
		hash.Write([]byte(d.Hash))
	}
	return hex.EncodeToString(hash.Sum(nil))
}

type storedSentence struct {
	id     int64
	tokens string
}

// Text returns the documents' tokens, with the documents in the given order. Close it, also after an error.
func (db *DB) Text(ctx context.Context, documents []analysis.Document) (encoded.Text, error) {
	return db.text(ctx, documents, "sentences")
}

// AllSentences is the view of every sentence that a run may rest on, whether or not its corpus still has it.
const AllSentences = "_all_sentences"

// SentencesAt returns SQL for the sentences of AllSentences, or of a table with some of them, with their tokens
// under a version of the spelling map.
func SentencesAt(table string, version int) string {
	return fmt.Sprintf(`(SELECT doc_id, position, text, coalesce(e.tokens, s.tokens) AS tokens FROM %s s
		LEFT JOIN (SELECT doc_id, position, arg_min(tokens, version) AS tokens FROM earlier_tokens WHERE version >= %d GROUP BY ALL) e
		USING (doc_id, position))`, table, version)
}

// text is Text for the sentences of a table or a subquery.
func (db *DB) text(ctx context.Context, documents []analysis.Document, sentences string) (text encoded.Text, err error) {
	builder, err := encoded.NewBuilder(filepath.Dir(disk.Target(db.file.Path)), len(documents))
	if err != nil {
		return text, err
	}
	places := documentPlaces(documents)
	extents := make([]Extent, len(documents))
	for i, d := range documents {
		extents[i] = Extent{d.ID, d.Tokens}
	}
	var s storedSentence
	query := PagedQuery[storedSentence]{
		SQL: "SELECT doc_id, tokens FROM " + sentences + " WHERE ", Order: " ORDER BY doc_id, position",
		Row: &s, Targets: []any{&s.id, &s.tokens},
	}
	pages := func(yield func([]storedSentence) bool) {
		err = db.sparingly(ctx, func() error { return query.Read(ctx, db, extents, yield) })
	}
	// The next sentences are read while these are encoded.
	for page := range parallel.Map(pages, 1, func(page []storedSentence) []storedSentence { return page }) {
		for _, s := range page {
			builder.Add(places[s.id], s.tokens)
		}
	}
	text, errFinish := builder.Finish()
	return text, cmp.Or(err, errFinish)
}
