package sample

import (
	"cmp"
	"context"
	"crypto/rand"
	"errors"
	"fmt"
	"strings"

	"lexshift/internal/analysis/uses"
	"lexshift/internal/params"
	"lexshift/store"
)

// Source is the sentences that a question reads: all of them, which is its zero value, or those that it may need.
type Source struct {
	table string // a name; within this package, also a subquery
	// word is the one whose sentences it is a copy of, or "" if it is no copy.
	word string
}

// Table returns the name of the table or view that has the sentences.
func (s Source) Table() string { return cmp.Or(s.table, store.AllSentences) }

// among returns the sentences that the source has of some documents, and perhaps others.
func (s Source) among(documents []int64) Source {
	if s.table == "" {
		return Source{table: store.SentencesAmong(documents, true)}
	}
	return s
}

// sentences returns SQL for the sentences with their tokens as a run had them.
func (s Source) sentences(run params.Run) string {
	return store.SentencesAt(s.Table(), run.Normalisation.Spelling.Version)
}

// SourceFor returns a source for several questions about one word, so that they share one pass over the text. Close it.
// It is a copy of the run's sentences that hold the word, and of those that a sample with the seed 0 takes for its background.
// Every connection to the same instance can read it. For a very frequent word it is the zero Source, of which each question samples.
func SourceFor(ctx context.Context, db *store.DB, run, word string) (Source, error) {
	stored, err := db.Params(ctx, run)
	if err != nil {
		return Source{}, err
	}
	size, err := store.SelectOne[wordInText](ctx, db, `
		SELECT sum(count) AS uses, min(coalesce(count, 0)) AS fewest, sum(tokens) AS tokens, count(*) AS periods
		FROM periods LEFT JOIN (FROM vocabulary WHERE run = $1 AND word = $2) USING (run, period) WHERE run = $1`, run, word)
	if err != nil || !size.worthCopying() {
		return Source{}, err
	}
	reading, err := readingOf(ctx, db, run, stored)
	if err != nil {
		return Source{}, err
	}
	forms := storedForms([]string{word}, nil, reading)[word]
	background := uses.NewPlan(size.Tokens / size.Periods).Background
	narrow, err := need{forms: forms, lots: background, run: run}.source(ctx, db, stored)
	if err != nil {
		return Source{}, err
	}
	return copyOf(ctx, db, word, fmt.Sprintf(`SELECT doc_id, position, text, tokens FROM %s
		WHERE doc_id IN (SELECT doc_id FROM period_documents WHERE run = %s) AND (%s OR %s < %d OR %s)`,
		narrow.sentences(stored), store.Literal(run), holdsAny(forms), store.LotOf(0), background, store.SampledByWord))
}

// Search is what a stored macro looks for: a word of a run in a period, or for "" in all, and there in one document of Every.
type Search struct {
	Run, Word, Period string
	Every             int
}

// Select is store.Select for a query in which a stored macro makes a search. Its argument for the name of the table of sentences
// is written as $sentences. That becomes the source, if it is a copy, and else a copy of what the macro will keep.
func Select[T any](ctx context.Context, db *store.DB, from Source, s Search, query string, args ...any) (rows []T, err error) {
	if from.table == "" {
		if from, err = s.copy(ctx, db); err != nil {
			return nil, err
		}
		defer func() { err = errors.Join(err, from.Close(ctx, db)) }()
	}
	return store.Select[T](ctx, db, strings.ReplaceAll(query, "$sentences", store.Literal(from.table)), args...)
}

// copy returns a source with all the sentences that the search can find. Close it.
func (s Search) copy(ctx context.Context, db *store.DB) (Source, error) {
	stored, err := db.Params(ctx, s.Run)
	if err != nil {
		return Source{}, err
	}
	reading, err := readingOf(ctx, db, s.Run, stored)
	if err != nil {
		return Source{}, err
	}
	forms := storedForms([]string{s.Word}, nil, reading)[s.Word]
	var among Source
	if s.Every > 1 {
		var chosen []int64
		chosen, err = documentIDs(ctx, db, `SELECT doc_id FROM period_documents WHERE run = $1 AND $2 IN ('', period)
			QUALIFY (row_number() OVER (ORDER BY doc_id) - 1) % $3 = 0`, s.Run, s.Period, s.Every)
		among.table = store.SentencesAmong(chosen, true)
	} else {
		among, err = need{forms: forms, run: s.Run}.source(ctx, db, stored)
	}
	if err != nil {
		return Source{}, err
	}
	return copyOf(ctx, db, s.Word, "FROM "+among.sentences(stored)+" WHERE "+holdsAny(forms))
}

// copyOf returns the rows of a query as the source of a word. It lies in memory, where every connection to the instance can read it.
func copyOf(ctx context.Context, db *store.DB, word, query string) (Source, error) {
	copied := Source{table: "memory.main._sentences_" + rand.Text(), word: word}
	if _, err := db.Query(ctx, "CREATE TABLE "+copied.table+" AS "+query); err != nil {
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
	Fewest  int64 `db:"fewest"` // in any period
	Tokens  int64 `db:"tokens"`
	Periods int64 `db:"periods"`
}

// worthCopying reports whether the word's sentences are few, or at most about a tenth of the text. They are not if the
// index's sample has enough of them in every period.
func (w wordInText) worthCopying() bool {
	const fewUses, tokensPerUse, enoughToSample = 20_000, 250, 100_000
	if w.Fewest >= enoughToSample {
		return false
	}
	return w.Uses > 0 && w.Tokens > 0 && w.Uses <= max(fewUses, w.Tokens/tokensPerUse)
}
