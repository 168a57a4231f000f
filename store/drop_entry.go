package store

import (
	"context"
	"fmt"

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

// CorrectedEntries returns, in order, the words of a corpus whose senses people have named, merged, split or defined.
// A sense that only has the name of its label does not count, since the label brings it back.
func (db *DB) CorrectedEntries(ctx context.Context, corpus string) ([]string, error) {
	return db.Strings(ctx, `SELECT DISTINCT word FROM entry_senses
		WHERE corpus = ? AND (aliases IS NOT NULL OR merged_into IS NOT NULL OR definition IS NOT NULL) ORDER BY word`, corpus)
}

// DropEntry removes a word's entry, and the rows of sense_changes that rest on it. People's labels stay.
// The caller's Transaction must also take back the causes that the entry revised.
func (db *DB) DropEntry(ctx context.Context, corpus, word string) error {
	statements := []string{"DELETE FROM sense_changes WHERE entry = $2 AND run IN (SELECT run FROM runs WHERE corpus = $1)"}
	for _, table := range []string{"entries", "entry_senses", "entry_uses", "entry_vectors"} {
		statements = append(statements, "DELETE FROM "+table+ofEntry)
	}
	return db.execEach(ctx, statements, corpus, word)
}
