package store

import (
	"cmp"
	"context"
	"crypto/sha256"
	"encoding/hex"
	"fmt"
	"path/filepath"
	"slices"

	"lexshift/internal/disk"
	"lexshift/internal/encoded"
	"lexshift/internal/parallel"
)

// Hash tells the documents' texts, in the given order, from all others.
func Hash(documents []Document) string {
	hash := sha256.New()
	for _, d := range documents {
		hash.Write([]byte(d.hash))
	}
	return hex.EncodeToString(hash.Sum(nil))
}

// The driver holds a whole result in memory, so the text is read in pages. A longer document is paged by its sentences.
var (
	pageTokens    int64 = 2 << 20
	pageSentences       = 1 << 16
)

type storedSentence struct {
	id     int64
	tokens string
}

// Text returns the documents' tokens, with the documents in the given order. Close it, also after an error.
func (db *DB) Text(ctx context.Context, documents []Document) (text encoded.Text, err error) {
	builder, err := encoded.NewBuilder(filepath.Dir(disk.Target(db.file.Path)), len(documents))
	if err != nil {
		return text, err
	}
	places := make(map[int64]int, len(documents))
	for i, d := range documents {
		places[d.ID] = i
	}
	inStorage := slices.SortedFunc(slices.Values(documents), func(a, b Document) int { return cmp.Compare(a.ID, b.ID) })
	pages := func(yield func([]storedSentence) bool) {
		err = db.sparingly(ctx, func() error { return db.readPages(ctx, inStorage, yield) })
	}
	// The next page is read while this one is encoded.
	for page := range parallel.Map(pages, 1, func(page []storedSentence) []storedSentence { return page }) {
		for _, s := range page {
			builder.Add(places[s.id], s.tokens)
		}
	}
	text, errFinish := builder.Finish()
	return text, cmp.Or(err, errFinish)
}

func (db *DB) readPages(ctx context.Context, documents []Document, yield func([]storedSentence) bool) error {
	for len(documents) > 0 {
		ids, tokens := []int64{documents[0].ID}, documents[0].Tokens
		for documents = documents[1:]; len(documents) > 0 && tokens+documents[0].Tokens <= pageTokens; documents = documents[1:] {
			ids, tokens = append(ids, documents[0].ID), tokens+documents[0].Tokens
		}
		for after, more := 0, true; more; after += pageSentences {
			where := fmt.Sprintf("doc_id BETWEEN %d AND %d", ids[0], ids[len(ids)-1])
			if tokens > pageTokens {
				where += fmt.Sprintf(" AND position BETWEEN %d AND %d", after+1, after+pageSentences)
			}
			var page []storedSentence
			var s storedSentence
			if err := db.each(ctx, "SELECT doc_id, tokens FROM sentences WHERE "+where+" AND doc_id IN (SELECT unnest(?::BIGINT[])) ORDER BY doc_id, position",
				[]any{ids}, []any{&s.id, &s.tokens}, func() error {
					page = append(page, s)
					return nil
				}); err != nil || !yield(page) {
				return err
			}
			more = tokens > pageTokens && len(page) > 0
		}
	}
	return nil
}
