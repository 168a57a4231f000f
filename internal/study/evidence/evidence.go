// Package evidence answers questions about a database, a run or a word. Commands, pages and figures all ask here, and
// hold no SQL of their own, so they cannot disagree. It only reads. Its answers are structs, and
// only rows that nothing looks into before they are printed come as a store.Table.
package evidence

import (
	"database/sql"
	"fmt"

	"lexshift/store"
)

// Unavailable is the error for a question that the database has no answer to. Its text says why, and what to do.
type Unavailable string

func (u Unavailable) Error() string { return string(u) }

// Unavailablef returns an Unavailable with a formatted text.
func Unavailablef(format string, args ...any) error { return Unavailable(fmt.Sprintf(format, args...)) }

// Groups cuts records into groups of consecutive ones that have the same key.
func Groups[T any, Key comparable](records []T, key func(T) Key) (groups [][]T) {
	for i, record := range records {
		if i == 0 || key(record) != key(records[i-1]) {
			groups = append(groups, nil)
		}
		last := len(groups) - 1
		groups[last] = append(groups[last], record)
	}
	return groups
}

// inPair is the condition that keeps the rows of one run, model and pair of periods.
const inPair = "run = $run AND model = $model AND period_a = $a AND period_b = $b"

// pairArgs returns the arguments of inPair, after any that the query has besides.
func pairArgs(p store.Pair, more ...any) []any {
	return append(more, sql.Named("run", p.Run), sql.Named("model", p.Model), sql.Named("a", p.A), sql.Named("b", p.B))
}
