package sample

import (
	"cmp"
	"context"
	"crypto/rand"
	"fmt"

	"lexshift/internal/analysis/uses"
	"lexshift/internal/params"
	"lexshift/store"
)

// Source is the sentences that a question reads: all of them, which is its zero value, or a copy of one word's.
type Source struct{ table string }

// Table returns the name of the table or view that has the sentences.
func (s Source) Table() string { return cmp.Or(s.table, store.AllSentences) }

// sentences returns SQL for the sentences with their tokens as a run had them.
func (s Source) sentences(run params.Run) string {
	return store.SentencesAt(s.Table(), run.Normalisation.Spelling.Version)
}

// SourceFor returns a source for several questions about one word, so that they share one pass over the text. Close it.
// It is a copy of the run's sentences that hold the word, and of those that a sample with the seed 0 takes for its background.
// Every connection to the same instance can read it. For a very frequent word it is all the text, of which each question samples.
func SourceFor(ctx context.Context, db *store.DB, run, word string) (Source, error) {
	stored, err := db.Params(ctx, run)
	if err != nil {
		return Source{}, err
	}
	size, err := store.SelectOne[wordInText](ctx, db, `
		SELECT (SELECT sum(count) FROM vocabulary WHERE run = $1 AND word = $2) AS uses, sum(tokens) AS tokens, count(*) AS periods
		FROM periods WHERE run = $1`, run, word)
	if err != nil || !size.worthCopying() {
		return Source{}, err
	}
	reading, err := readingOf(ctx, db, run, stored)
	if err != nil {
		return Source{}, err
	}
	forms := storedForms([]string{word}, nil, reading)[word]
	background := uses.NewPlan(size.Tokens / size.Periods).Background
	copied := Source{"memory.main._sentences_" + rand.Text()}
	_, err = db.Query(ctx, fmt.Sprintf(`CREATE TABLE %s AS SELECT doc_id, position, text, tokens FROM %s
		WHERE doc_id IN (SELECT doc_id FROM period_documents WHERE run = %s) AND (%s OR %s < %d OR %s)`,
		copied.table, Source{}.sentences(stored), store.Literal(run), holdsAny(forms), lotOf(0), background, sampledByWord))
	if err != nil {
		return Source{}, err
	}
	return copied, nil
}

// Close frees the copy, if the source is one.
func (s Source) Close(ctx context.Context, db *store.DB) error {
	if s.table == "" {
		return nil
	}
	_, err := db.Query(context.WithoutCancel(ctx), "DROP TABLE "+s.table)
	return err
}

// wordInText is a word's number of uses in a run, and the size of the run's text.
type wordInText struct {
	Uses    int64 `db:"uses"`
	Tokens  int64 `db:"tokens"`
	Periods int64 `db:"periods"`
}

// worthCopying reports whether the word's sentences are few, or at most about a tenth of the text.
func (w wordInText) worthCopying() bool {
	const fewUses, tokensPerUse = 20_000, 250
	return w.Uses > 0 && w.Tokens > 0 && w.Uses <= max(fewUses, w.Tokens/tokensPerUse)
}
