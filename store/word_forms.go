package store

import (
	"context"
	"maps"
	"slices"

	"lexshift/internal/input/tokenise"
)

// WordForms returns the forms that a run reads as other words. It is empty unless the run was given --lemmas or --stems.
func (db *DB) WordForms(ctx context.Context, run string) (tokenise.Forms, error) {
	forms := tokenise.Forms{}
	var form, word string
	err := db.Each(ctx, "SELECT form, word FROM word_forms WHERE run = ?", []any{run}, []any{&form, &word}, func() error {
		forms[form] = word
		return nil
	})
	return forms, err
}

// CorpusWords returns every word that a corpus has now, of all years, in no order.
func (db *DB) CorpusWords(ctx context.Context, corpus string) ([]string, error) {
	return db.Strings(ctx, `
		SELECT DISTINCT word FROM index_words
		WHERE word_id IN (SELECT word_id FROM index_counts WHERE doc_id IN (SELECT doc_id FROM documents WHERE corpus = ?))`, corpus)
}

func (db *DB) saveWordForms(run Run) error {
	return appendAll(db, "word_forms", slices.Sorted(maps.Keys(run.Forms)), func(w *rowWriter, _ int, form string) {
		w.add(run.Name, form, run.Forms[form])
	})
}
