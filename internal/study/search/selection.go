package search

import (
	"context"
	"fmt"
	"strings"

	"lexshift/internal/analysis/units"
	"lexshift/internal/input/query"
	"lexshift/store"
)

// Selection says which documents a count is of, and what its units are.
type Selection struct {
	Corpus string // "" for the only one
	Where  string // a condition in SQL on the documents' fields
	Unit   string // a field, or units.DocumentField; "" for the authors where the corpus knows them
}

// Unanswerable is the error for a count that cannot be made as it was asked for. Its text says why, and what to do.
type Unanswerable struct{ error }

func (u Unanswerable) Unwrap() error { return u.error }

func unanswerablef(format string, args ...any) error {
	return Unanswerable{fmt.Errorf(format, args...)}
}

// resolve returns the selection as store takes it, with the field of the groups. Its Unit is "" for documents.
func (s Selection) resolve(ctx context.Context, db *store.DB, by string) (store.Selection, error) {
	corpus, err := db.FindCorpus(ctx, s.Corpus)
	if err != nil {
		return store.Selection{}, Unanswerable{err}
	}
	resolved := store.Selection{Corpus: corpus, Where: s.Where, By: by}
	if s.Unit == "" {
		resolved.Unit, err = db.AuthorUnit(ctx, corpus)
	} else if !units.NamesDocuments(s.Unit) {
		resolved.Unit = s.Unit
	}
	return resolved, err
}

// GroupFields returns the names of a corpus's fields that have from two to 500 values, as groups do.
func GroupFields(ctx context.Context, db *store.DB, corpus string) ([]string, error) {
	return db.Strings(ctx, `
		SELECT key FROM (
			SELECT unnest(map_entries(meta::MAP(VARCHAR, VARCHAR)), recursive := true)
			FROM (SELECT DISTINCT meta FROM documents WHERE corpus = ?))
		GROUP BY key HAVING count(DISTINCT value) BETWEEN 2 AND 500 ORDER BY key`, corpus)
}

// Corpora returns the names of the corpora, in order.
func Corpora(ctx context.Context, db *store.DB) ([]string, error) {
	return db.Strings(ctx, "SELECT corpus FROM corpora ORDER BY corpus")
}

// QueryOfTokens returns the query that matches just some tokens, which have a space between each two.
func QueryOfTokens(tokens string) string {
	var phrase query.Phrase
	for _, word := range query.WordsOf(tokens) {
		phrase = append(phrase, query.Slot{word})
	}
	return phrase.String()
}

// QueryOfWord returns the query for a run's word in its corpus: the forms that the run reads as it, the word itself first.
func QueryOfWord(ctx context.Context, db *store.DB, run, word string) (string, error) {
	forms, err := db.WordForms(ctx, run)
	formsOf := forms.Inverse()
	var phrase query.Phrase
	for token := range strings.SplitSeq(word, " ") {
		phrase = append(phrase, query.WordsOf(strings.Join(formsOf(token), " ")))
	}
	return phrase.String(), err
}

// QueryInCorpus returns the query that finds in a corpus the forms that a typed one stands for in a run.
// It differs only for a word or a plain phrase of a run with lemmas or stems.
func QueryInCorpus(ctx context.Context, db *store.DB, run string, q Query) (string, error) {
	if q.Regex || query.HasSigns(q.Text) || strings.TrimSpace(q.Text) == "" {
		return q.Text, nil
	}
	words, err := db.FindWords(ctx, run, []string{q.Text})
	if err != nil {
		return "", err
	}
	forms, err := QueryOfWord(ctx, db, run, words[0])
	if !strings.Contains(forms, ",") {
		return q.Text, err
	}
	return forms, err
}
