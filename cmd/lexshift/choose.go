package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/spf13/pflag"

	"lexshift/cmd/lexshift/internal/evidence"
	"lexshift/internal/rule"
	"lexshift/internal/say"
	"lexshift/store"
	"lexshift/training"
)

func runFlag(flags *pflag.FlagSet, run *string) {
	flags.StringVar(run, "run", "", "`NAME` of the run (default: the newest)")
}

// findRun returns the run that --run names, or for the empty name the newest.
func findRun(ctx context.Context, db *store.DB, name string) (string, error) {
	run, err := db.FindRun(ctx, name)
	return run, blameRunFlag(err)
}

// allRuns is the value of --run that takes every run.
const allRuns = "all"

// findRuns returns the runs that the values of --run name, or every run if one of them is allRuns.
func findRuns(ctx context.Context, db *store.DB, names []string) (runs []string, err error) {
	if slices.Contains(names, allRuns) {
		if _, err := db.FindRun(ctx, ""); err != nil { // there is none
			return nil, err
		}
		return db.Runs(ctx)
	}
	for _, name := range names {
		run, err := findRun(ctx, db, name)
		if err != nil {
			return nil, err
		}
		runs = append(runs, run)
	}
	return runs, nil
}

// blameRunFlag puts "--run: " before a store.UnknownRun, and returns any other error as it is.
func blameRunFlag(err error) error {
	if _, unknown := errors.AsType[store.UnknownRun](err); unknown {
		return fmt.Errorf("--run: %w", err)
	}
	return err
}

// useRun opens the database and finds a run; the empty name means the newest.
func useRun(ctx context.Context, path string, mode store.Mode, name string, do func(db *store.DB, run string) error) error {
	return database(path).Use(ctx, mode, func(db *store.DB) error {
		run, err := findRun(ctx, db, name)
		if err != nil {
			return err
		}
		return do(db, run)
	})
}

// ruleFlags say when a word counts as changed. In train they set the stored column; elsewhere they override it.
type ruleFlags struct{ rule.Change }

func (r *ruleFlags) define(flags *pflag.FlagSet) {
	inGroup(flags, training.GroupVerdict, func() { r.declare(flags) })
}

func (r *ruleFlags) declare(flags *pflag.FlagSet) {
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

// chooseOne returns one of the chosen pairs, and says so if there are other periods among them.
func (p *pairFlags) chooseOne(ctx context.Context, db *store.DB, run string) (store.Pair, error) {
	pairs, err := p.choose(ctx, db, run)
	if err != nil {
		return store.Pair{}, err
	}
	if slices.ContainsFunc(pairs, func(pair store.Pair) bool { return pair.A != pairs[0].A || pair.B != pairs[0].B }) {
		pair, err := p.leading(ctx, db, pairs)
		report.Note("Taking %s; --from and --to choose another pair.", pair)
		return pair, err
	}
	return pairs[0], nil
}

// leading returns that of the chosen pairs which the pages open on, or else the first.
func (p *pairFlags) leading(ctx context.Context, db *store.DB, chosen []store.Pair) (store.Pair, error) {
	all, err := evidence.Pairs(ctx, db, chosen[0].Run)
	at := slices.IndexFunc(chosen, func(pair store.Pair) bool { return pair.Headline && slices.Contains(all, pair) && p.from+p.to == "" })
	return chosen[max(at, 0)], err
}
