package store

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
)

// The driver holds a whole result in memory, so the text is read in pages. A longer document is paged by its sentences.
var (
	pageTokens    int64 = 2 << 20
	pageSentences       = 1 << 16
	pageDocuments       = 1 << 16
)

// Extent is what paging needs to know of a document.
type Extent struct{ ID, Tokens int64 }

// PagedQuery is a query on sentences that is asked for a few documents at a time.
type PagedQuery[T any] struct {
	// SQL and Order stand before and after the condition that keeps a page.
	SQL, Order string
	// Each row is scanned into Targets, which point into Row.
	Row     *T
	Targets []any
	// Sparse says that the query keeps few of the sentences, so that a page can cover far more text, and any document whole.
	Sparse bool
}

// Read yields the rows of some documents, a few at a time and in the order of the documents' ids.
func (q PagedQuery[T]) Read(ctx context.Context, db *DB, documents []Extent, yield func([]T) bool) error {
	room := pageTokens
	if q.Sparse {
		room *= 32
	}
	slices.SortFunc(documents, func(a, b Extent) int { return cmp.Compare(a.ID, b.ID) })
	for len(documents) > 0 {
		ids, tokens := nextPage(documents, room)
		documents = documents[len(ids):]
		err := q.readDocuments(ctx, db, ids, tokens > room && !q.Sparse, yield)
		if errors.Is(err, errEnough) {
			return nil
		} else if err != nil {
			return err
		}
	}
	return nil
}

// nextPage returns the ids and the tokens of the first documents that fit in some room, and at least of the first one.
func nextPage(documents []Extent, room int64) (ids []int64, tokens int64) {
	for _, d := range documents {
		if len(ids) > 0 && (len(ids) == pageDocuments || tokens+d.Tokens > room) {
			break
		}
		ids = append(ids, d.ID)
		tokens += d.Tokens
	}
	return ids, tokens
}

// readDocuments yields the rows of some documents with one query, or inParts with one for each range of their sentences.
func (q PagedQuery[T]) readDocuments(ctx context.Context, db *DB, ids []int64, inParts bool, yield func([]T) bool) error {
	first, last := ids[0], ids[len(ids)-1]
	where := fmt.Sprintf("doc_id BETWEEN %d AND %d", first, last)
	var args []any
	if hasGaps := last-first >= int64(len(ids)); hasGaps {
		where += " AND doc_id IN (SELECT unnest(?::BIGINT[]))"
		args = []any{ids}
	}
	if !inParts {
		_, err := q.readPage(ctx, db, where, args, yield)
		return err
	}
	for done := 0; ; done += pageSentences {
		part := fmt.Sprintf("%s AND position BETWEEN %d AND %d", where, done+1, done+pageSentences)
		if rows, err := q.readPage(ctx, db, part, args, yield); err != nil || rows == 0 {
			return err
		}
	}
}

// errEnough says that the caller of Read wants no more rows.
var errEnough = errors.New("no more rows are wanted")

// readPage yields a page in handfuls, so that the caller can work on one while the next is scanned. It returns the number of rows.
func (q PagedQuery[T]) readPage(ctx context.Context, db *DB, where string, args []any, yield func([]T) bool) (rows int, err error) {
	const handfulRows = 1 << 13
	var handful []T
	hand := func() error {
		if !yield(handful) {
			return errEnough
		}
		handful = nil
		return nil
	}
	err = db.Each(ctx, q.SQL+where+q.Order, args, q.Targets, func() error {
		handful = append(handful, *q.Row)
		rows++
		if len(handful) < handfulRows {
			return nil
		}
		return hand()
	})
	if err != nil {
		return rows, err
	}
	return rows, hand()
}
