package main

import (
	"context"
	"fmt"
	"slices"

	"github.com/spf13/pflag"

	"lexshift/internal/say"
	"lexshift/internal/tokenise"
	"lexshift/store"
)

func runFlag(flags *pflag.FlagSet, run *string) {
	flags.StringVar(run, "run", "", "`NAME` of the run (default: the newest)")
}

// useRun opens the database at a run. The tokeniser gives typed words the form that the run has them in.
func useRun(ctx context.Context, path string, mode store.Mode, name string, do func(db *store.DB, run string, tokeniser *tokenise.Tokeniser) error) error {
	return database(path).Use(ctx, mode, func(db *store.DB) error {
		run, err := db.FindRun(ctx, name)
		if err != nil {
			return err
		}
		rules, err := db.RunRules(ctx, run)
		if err != nil {
			return err
		}
		return do(db, run, tokenise.New(rules))
	})
}

// pairFlags choose among the pairs of periods that a run compared.
type pairFlags struct {
	from, to string
	all      bool
}

func (p *pairFlags) define(flags *pflag.FlagSet) {
	flags.StringVar(&p.from, "from", "", "take the pairs that start at this `PERIOD`")
	flags.StringVar(&p.to, "to", "", "take the pairs that end at this `PERIOD`")
	flags.BoolVar(&p.all, "all-pairs", false, "take every pair of periods that the run compared")
}

func (p *pairFlags) choose(ctx context.Context, db *store.DB, run string) ([]store.Pair, error) {
	pairs, err := db.Pairs(ctx, run)
	if err != nil {
		return nil, err
	}
	var names []string
	for _, pair := range pairs {
		names = append(names, fmt.Sprintf("--from %s --to %s", pair.A, pair.B))
	}
	pairs = slices.DeleteFunc(pairs, func(pair store.Pair) bool {
		if p.from == "" && p.to == "" {
			return !pair.Headline && !p.all
		}
		return p.from != "" && p.from != pair.A || p.to != "" && p.to != pair.B
	})
	if len(pairs) == 0 {
		return nil, fmt.Errorf("the run %s compared no such pair of periods; it has %s", run, say.Some(names))
	}
	return pairs, nil
}
