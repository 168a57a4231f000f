package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/spf13/pflag"

	"lexshift/cmd/lexshift/internal/output"
	"lexshift/internal/rule"
	"lexshift/internal/say"
	"lexshift/internal/study/evidence"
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
func useRun(ctx context.Context, cl *call, path string, mode store.Mode, name string, do func(db *store.DB, run string) error) error {
	return cl.database(path).Use(ctx, mode, func(db *store.DB) error {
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

// named returns, in the run's order, the pairs that the flags allow.
func (p *pairFlags) named(ctx context.Context, db *store.DB, run string) ([]store.Pair, error) {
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
		return p.from != "" && p.from != pair.A || p.to != "" && p.to != pair.B
	})
	if len(pairs) == 0 {
		return nil, fmt.Errorf("the run %s compared no such pair of periods; it has %s", run, say.Some(names))
	}
	return pairs, nil
}

// choose returns, in the run's order, the pairs that the flags name. Where they name none, it returns those that lead for a subject.
func (p *pairFlags) choose(ctx context.Context, db *store.DB, run string, about evidence.Subject) ([]store.Pair, error) {
	pairs, err := p.named(ctx, db, run)
	if err != nil || p.all || p.from+p.to != "" {
		return pairs, err
	}
	preferred, err := evidence.ByPreference(ctx, db, run, about)
	leading := slices.DeleteFunc(preferred, func(pair store.Pair) bool { return !pair.Headline })
	return evidence.Among(pairs, leading), err
}

// chooseOne returns the pair that leads for a subject among those that the flags allow, and says so if there are others.
func (p *pairFlags) chooseOne(ctx context.Context, cl *call, db *store.DB, run string, about evidence.Subject) (store.Pair, error) {
	pairs, err := p.named(ctx, db, run)
	if err != nil {
		return store.Pair{}, err
	}
	preferred, err := evidence.ByPreference(ctx, db, run, about)
	if err != nil {
		return store.Pair{}, err
	}
	pair := evidence.Among(preferred, pairs)[0]
	if len(pairs) > 1 {
		cl.report.Note("Taking %s; --from, --to and --model choose another.", pair)
	}
	return pair, nil
}

// forWords gives each word the pair that leads for it among those that the flags allow.
func (p *pairFlags) forWords(ctx context.Context, db *store.DB, run string, words []string) ([]evidence.WordsOfPair, error) {
	pairs, err := p.named(ctx, db, run)
	if err != nil {
		return nil, err
	}
	return evidence.ByLeadingPair(ctx, db, run, words, pairs)
}

// printAnswers prints tables of the same columns, each under a title that names its run and periods.
// A program gets them as one table, and the titles as a note. So does a reader, if they have no rows.
func printAnswers(cl *call, format output.Format, answers ...output.Section) error {
	if format == output.Table && slices.ContainsFunc(answers, func(answer output.Section) bool { return len(answer.Rows) > 0 }) {
		return printSections(cl, format, answers)
	}
	all := store.Table{Columns: answers[0].Columns, Types: answers[0].Types}
	var titles []string
	for _, answer := range answers {
		if !slices.Equal(answer.Types, all.Types) { // as where only some pairs are dated by month
			all.Types = nil
		}
		all.Rows = append(all.Rows, answer.Rows...)
		titles = append(titles, answer.Title)
	}
	cl.report.Note("%s.", say.Some(titles))
	return format.Write(cl.stdout, all)
}
