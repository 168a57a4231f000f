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

// RunRules returns how the words of a run were tokenised.
func (db *DB) RunRules(ctx context.Context, run string) (tokenise.Rules, error) {
	var corpus string
	if err := db.row(ctx, "SELECT corpus FROM runs WHERE run = ?", run).Scan(&corpus); err != nil {
		return tokenise.Rules{}, err
	}
	return db.Rules(ctx, corpus)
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
