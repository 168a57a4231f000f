package store

import (
	"cmp"
	"context"
	"errors"
	"fmt"

	"lexshift/internal/tokenise"
)

// Rules returns how a corpus was tokenised.
func (db *DB) Rules(ctx context.Context, corpus string) (rules tokenise.Rules, err error) {
	err = db.row(ctx, "SELECT tokenisation = 'tokenized' FROM corpora WHERE corpus = ?", corpus).Scan(&rules.Tokenized)
	return rules, err
}

// FindWords gives typed words the form that a run has them in: through its corpus's normalisation,
// and failing that in whatever case and accents its vocabulary has them.
func (db *DB) FindWords(ctx context.Context, run string, typed []string) ([]string, error) {
	var corpus string
	if err := db.row(ctx, "SELECT corpus FROM runs WHERE run = ?", run).Scan(&corpus); err != nil || len(typed) == 0 {
		return nil, err
	}
	rules, err := db.Rules(ctx, corpus)
	if err != nil {
		return nil, err
	}
	words, tokeniser := make([]string, len(typed)), tokenise.New(rules)
	for i, word := range typed {
		words[i] = tokeniser.Word(word)
	}
	return db.Strings(ctx, `SELECT _word FROM (SELECT unnest($2::VARCHAR[]) AS typed, generate_subscripts($2::VARCHAR[], 1) AS i) t,
		_spelled($1, t.typed) ORDER BY i`, run, words)
}

func tokenisation(rules tokenise.Rules) string {
	if rules.Tokenized {
		return "tokenized"
	}
	return "prose"
}

// ensureCorpus creates a corpus, or checks that the existing one has the same rules, and returns its name.
func (db *DB) ensureCorpus(ctx context.Context, name string, rules tokenise.Rules) (string, error) {
	found, err := db.FindCorpus(ctx, name)
	if errors.Is(err, errNoCorpus) {
		name = cmp.Or(name, firstCorpus)
		return name, db.exec(ctx, "INSERT INTO corpora VALUES (?, NULL, ?, '{}')", name, tokenisation(rules))
	} else if err != nil {
		return "", err
	}
	stored, err := db.Rules(ctx, found)
	if err == nil && stored.Tokenized != rules.Tokenized {
		with := map[bool]string{true: "with", false: "without"}[stored.Tokenized]
		err = fmt.Errorf("the corpus %q was ingested %s --tokenized; do the same, or start another corpus with --corpus NAME", found, with)
	}
	return found, err
}
