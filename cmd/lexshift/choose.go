package main

import (
	"cmp"
	"context"
	"fmt"
	"slices"

	"github.com/spf13/pflag"

	"lexshift/internal/rule"
	"lexshift/internal/say"
	"lexshift/store"
)

func runFlag(flags *pflag.FlagSet, run *string) {
	flags.StringVar(run, "run", "", "`NAME` of the run (default: the newest)")
}

// useRun opens the database and finds a run; the empty name means the newest.
func useRun(ctx context.Context, path string, mode store.Mode, name string, do func(db *store.DB, run string) error) error {
	return database(path).Use(ctx, mode, func(db *store.DB) error {
		run, err := db.FindRun(ctx, name)
		if err != nil {
			return err
		}
		return do(db, run)
	})
}

// ruleFlags say when a word counts as changed. In train they set the stored column; elsewhere they override it.
type ruleFlags struct{ rule.Change }

func (r *ruleFlags) define(flags *pflag.FlagSet) {
	flags.StringVar(&r.MaxQ, "max-q", "", fmt.Sprintf("changed needs q of at most `Q` (default: the run's, at first %v)", rule.Default().MaxQ))
	flags.StringVar(&r.MinScore, "min-score", "", fmt.Sprintf("and a score of at least `Z` (default: the run's, at first %v)", rule.Default().MinScore))
	flags.StringVar(&r.Threshold, "threshold", "", "or, as in the papers, a distance above this `RULE`: 0.45, mean+1sd")
}

func (r *ruleFlags) validate() error {
	_, err := r.Apply(rule.Default())
	return err
}

func (r *ruleFlags) forRun(ctx context.Context, db *store.DB, run string) (rule.Rule, error) {
	stored, err := db.Rule(ctx, run)
	if err != nil {
		return stored, err
	}
	return r.Apply(stored)
}

// pairFlags choose among the pairs of periods that a run compared.
type pairFlags struct {
	from, to, model string
	all             bool
}

func (p *pairFlags) define(flags *pflag.FlagSet) {
	p.defineOne(flags)
	flags.BoolVar(&p.all, "all-pairs", false, "take every pair of periods that the run compared")
}

// defineOne is for a command that takes one pair.
func (p *pairFlags) defineOne(flags *pflag.FlagSet) {
	flags.StringVar(&p.from, "from", "", "take the pairs that start at this `PERIOD`")
	flags.StringVar(&p.to, "to", "", "take the pairs that end at this `PERIOD`")
	if flags.Lookup("model") == nil { // in run, it names the model to train with
		flags.StringVar(&p.model, "model", "", "take only the model of this `NAME`, such as elmo-prev, where a run has several")
	}
}

func (p *pairFlags) choose(ctx context.Context, db *store.DB, run string) ([]store.Pair, error) {
	pairs, err := db.Pairs(ctx, run)
	if err != nil {
		return nil, err
	}
	var names, models []string
	for _, pair := range pairs {
		names = slices.Compact(append(names, fmt.Sprintf("--from %s --to %s", pair.A, pair.B)))
		if pair.Model != "" && !slices.Contains(models, pair.Model) {
			models = append(models, pair.Model)
		}
	}
	if p.model != "" && !slices.Contains(models, p.model) {
		return nil, fmt.Errorf("--model: the run %s has no model %q; it has %s", run, p.model, cmp.Or(say.Some(models), "only one, so leave the flag out"))
	}
	pairs = slices.DeleteFunc(pairs, func(pair store.Pair) bool {
		if p.model != "" && p.model != pair.Model {
			return true
		}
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
