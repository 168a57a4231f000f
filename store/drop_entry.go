package store

import (
	"context"
	"fmt"
	"slices"

	"lexshift/internal/say"
)

// WouldLoseCorrections is the error for a removal that would take with it how people corrected some entries, and was not forced.
type WouldLoseCorrections struct {
	Words     []string
	Judgments JudgmentCount // that would go too
}

func (w WouldLoseCorrections) Error() string {
	lost := "how people named, merged or split the senses of " + say.Some(w.Words)
	if w.Judgments.Judgments > 0 {
		lost = w.Judgments.String() + ", and " + lost
	}
	return fmt.Sprintf("that would remove %s, so nothing is removed; add --force if that is to go", lost)
}

// CorrectedEntries returns, in order, the words of a corpus that have a sense which IsCorrected.
func (db *DB) CorrectedEntries(ctx context.Context, corpus string) (words []string, err error) {
	type senseOfWord struct {
		Word string `db:"word"`
		EntrySense
	}
	all, err := Select[senseOfWord](ctx, db, "SELECT * EXCLUDE (corpus) FROM entry_senses WHERE corpus = ? ORDER BY word", corpus)
	for _, s := range all {
		if s.IsCorrected() {
			words = append(words, s.Word)
		}
	}
	return slices.Compact(words), err
}

// DropEntry removes a word's entry, and the rows of sense_changes that rest on it. People's labels stay.
// The caller's Transaction must also take back the causes that the entry revised.
func (db *DB) DropEntry(ctx context.Context, corpus, word string) error {
	statements := []string{"DELETE FROM sense_changes WHERE entry = $2 AND run IN (SELECT run FROM runs WHERE corpus = $1)"}
	for _, table := range []string{"entries", "entry_senses", "entry_uses", "entry_vectors", "entry_edits"} {
		statements = append(statements, "DELETE FROM "+table+ofEntry)
	}
	return db.execEach(ctx, statements, corpus, word)
}
