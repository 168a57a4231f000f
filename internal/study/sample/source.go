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
	drop  string // the statement that frees it
}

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
	narrow, err := need{forms: forms, lots: background, run: run}.source(ctx, db, stored)
	if err != nil {
		return Source{}, err
	}
	return create(ctx, db, "TABLE", fmt.Sprintf(`SELECT doc_id, position, text, tokens FROM %s
		WHERE doc_id IN (SELECT doc_id FROM period_documents WHERE run = %s) AND (%s OR %s < %d OR %s)`,
		narrow.sentences(stored), store.Literal(run), holdsAny(forms), store.LotOf(0), background, store.SampledByWord))
}

// Search is what a stored macro looks for: a word of a run in a period, or for "" in all, and there in one document of Every.
type Search struct {
	Run, Word, Period string
	Every             int
}

// Select is store.Select for a query in which a stored macro makes a search. Its argument for the name of the table of sentences
// is written as $sentences. That becomes the source, if it is a copy, and else a view of little more than the macro will keep.
func Select[T any](ctx context.Context, db *store.DB, from Source, s Search, query string, args ...any) (rows []T, err error) {
	if from.table == "" {
		if from, err = s.view(ctx, db); err != nil {
			return nil, err
		}
		defer func() { err = errors.Join(err, from.Close(ctx, db)) }()
	}
	return store.Select[T](ctx, db, strings.ReplaceAll(query, "$sentences", store.Literal(from.table)), args...)
}

// view returns a source with all the sentences that the search can find. Close it.
func (s Search) view(ctx context.Context, db *store.DB) (Source, error) {
	if s.Every > 1 {
		chosen, err := documentIDs(ctx, db, `SELECT doc_id FROM period_documents WHERE run = $1 AND $2 IN ('', period)
			QUALIFY (row_number() OVER (ORDER BY doc_id) - 1) % $3 = 0`, s.Run, s.Period, s.Every)
		if err != nil {
			return Source{}, err
		}
		return create(ctx, db, "VIEW", "FROM "+store.AllSentences+" WHERE "+store.DocumentAmong(chosen))
	}
	stored, err := db.Params(ctx, s.Run)
	if err != nil {
		return Source{}, err
	}
	reading, err := readingOf(ctx, db, s.Run, stored)
	if err != nil {
		return Source{}, err
	}
	narrow, err := need{forms: storedForms([]string{s.Word}, nil, reading)[s.Word], run: s.Run}.source(ctx, db, stored)
	if err != nil {
		return Source{}, err
	}
	return create(ctx, db, "VIEW", "FROM "+narrow.Table())
}

// create returns a TABLE or a VIEW of a query as a source. It lies in memory, where every connection to the instance can read it.
func create(ctx context.Context, db *store.DB, kind, query string) (Source, error) {
	name := "memory.main._sentences_" + rand.Text()
	if _, err := db.Query(ctx, fmt.Sprintf("CREATE %s %s AS %s", kind, name, query)); err != nil {
		return Source{}, err
	}
	return Source{table: name, drop: fmt.Sprintf("DROP %s %s", kind, name)}, nil
}

// Close frees what was made for the source, if anything.
func (s Source) Close(ctx context.Context, db *store.DB) error {
	if s.drop == "" {
		return nil
	}
	_, err := db.Query(context.WithoutCancel(ctx), s.drop)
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
