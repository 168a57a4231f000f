package store

import (
	"cmp"
	"context"
	"crypto/sha256"
	"encoding/hex"
	"errors"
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
		hash.Write([]byte(d.Hash))
	}
	return hex.EncodeToString(hash.Sum(nil))
}

// The driver holds a whole result in memory, so the text is read in pages. A longer document is paged by its sentences.
var (
	pageTokens    int64 = 2 << 20
	pageSentences       = 1 << 16
	pageDocuments       = 1 << 16
)

type storedSentence struct {
	id     int64
	tokens string
}

// Text returns the documents' tokens, with the documents in the given order. Close it, also after an error.
func (db *DB) Text(ctx context.Context, documents []Document) (encoded.Text, error) {
	return db.text(ctx, documents, "sentences")
}

// sentencesAt returns SQL for every sentence that a run may rest on, with its tokens under a version of the spelling map.
func sentencesAt(version int) string {
	return fmt.Sprintf(`(SELECT doc_id, position, text, coalesce(e.tokens, s.tokens) AS tokens FROM _all_sentences s
		LEFT JOIN (SELECT doc_id, position, arg_min(tokens, version) AS tokens FROM earlier_tokens WHERE version >= %d GROUP BY ALL) e USING (doc_id, position))`, version)
}

// text is Text for the sentences of a table or a subquery.
func (db *DB) text(ctx context.Context, documents []Document, sentences string) (text encoded.Text, err error) {
	builder, err := encoded.NewBuilder(filepath.Dir(disk.Target(db.file.Path)), len(documents))
	if err != nil {
		return text, err
	}
	places := make(map[int64]int, len(documents))
	for i, d := range documents {
		places[d.ID] = i
	}
	inStorage := extentsOf(documents)
	slices.SortFunc(inStorage, extent.compare)
	pages := func(yield func([]storedSentence) bool) {
		var s storedSentence
		query := pagedQuery[storedSentence]{sql: "SELECT doc_id, tokens FROM " + sentences + " WHERE ", order: " ORDER BY doc_id, position", row: &s, targets: []any{&s.id, &s.tokens}}
		err = db.sparingly(ctx, func() error { return query.read(ctx, db, inStorage, yield) })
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

// extent is what paging needs to know of a document.
type extent struct{ id, tokens int64 }

func (e extent) compare(other extent) int { return cmp.Compare(e.id, other.id) }

func extentsOf(documents []Document) []extent {
	extents := make([]extent, len(documents))
	for i, d := range documents {
		extents[i] = extent{d.ID, d.Tokens}
	}
	return extents
}

// pagedQuery is a query on sentences that is asked for a few documents at a time.
type pagedQuery[T any] struct {
	sql, order string // what stands before and after the condition that keeps a page
	row        *T
	targets    []any // that point into row
	// sparse says that it keeps few of the sentences, so that a page can cover far more text, and any document whole.
	sparse bool
}

// read yields the rows, a few at a time, for documents in the order of their ids.
func (q pagedQuery[T]) read(ctx context.Context, db *DB, documents []extent, yield func([]T) bool) error {
	room := pageTokens
	if q.sparse {
		room *= 32
	}
	for len(documents) > 0 {
		ids, tokens := []int64{documents[0].id}, documents[0].tokens
		for documents = documents[1:]; len(documents) > 0 && len(ids) < pageDocuments && tokens+documents[0].tokens <= room; documents = documents[1:] {
			ids, tokens = append(ids, documents[0].id), tokens+documents[0].tokens
		}
		inParts := tokens > room && !q.sparse
		for after, more := 0, true; more; after += pageSentences {
			where := fmt.Sprintf("doc_id BETWEEN %d AND %d", ids[0], ids[len(ids)-1])
			if inParts {
				where += fmt.Sprintf(" AND position BETWEEN %d AND %d", after+1, after+pageSentences)
			}
			var args []any
			if hasGaps := ids[len(ids)-1]-ids[0] >= int64(len(ids)); hasGaps {
				where, args = where+" AND doc_id IN (SELECT unnest(?::BIGINT[]))", []any{ids}
			}
			rows, err := q.readPage(ctx, db, where, args, yield)
			if errors.Is(err, errEnough) {
				return nil
			} else if err != nil {
				return err
			}
			more = inParts && rows > 0
		}
	}
	return nil
}

// errEnough says that the caller of read wants no more rows.
var errEnough = errors.New("no more rows are wanted")

// readPage yields a page in handfuls, so that the caller can work on one while the next is scanned. It returns the number of rows.
func (q pagedQuery[T]) readPage(ctx context.Context, db *DB, where string, args []any, yield func([]T) bool) (rows int, err error) {
	const handfulRows = 1 << 13
	var handful []T
	hand := func() error {
		if !yield(handful) {
			return errEnough
		}
		handful = nil
		return nil
	}
	if err := db.each(ctx, q.sql+where+q.order, args, q.targets, func() error {
		if handful, rows = append(handful, *q.row), rows+1; len(handful) < handfulRows {
			return nil
		}
		return hand()
	}); err != nil {
		return rows, err
	}
	return rows, hand()
}
