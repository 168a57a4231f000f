// Package evaluation holds a run's rankings against gold lists of labelled words, and writes its answers to shared tasks.
package evaluation

import (
	"context"
	"fmt"
	"slices"

	"lexshift/internal/input/wordlist"
	"lexshift/internal/progress"
	"lexshift/internal/rule"
	"lexshift/store"
)

// Request says which rankings to evaluate, against what, and how.
type Request struct {
	Runs []string // oldest first
	// Lists, if empty, are for each run the labels that came with its corpus, and those that follow from people's judgments.
	Lists []wordlist.Gold
	// Pairs returns the pairs of periods to evaluate in a run, which are at least one.
	Pairs    func(run string) ([]store.Pair, error)
	Rule     rule.Change // to each run's own rule
	Protocol Protocol
}

// Outcome is what became of a Request.
type Outcome struct {
	Evaluations []*Evaluation // by run, list and pair
	LeftOut     []string      // the runs that could not be evaluated
}

// Runs evaluates the runs of a request and stores the results. It leaves out a run that cannot be evaluated, and reports why.
// If that is so of every run, the error is the reason of the last.
func Runs(ctx context.Context, db *store.DB, request Request, report progress.Reporter) (Outcome, error) {
	var outcome Outcome
	for i, run := range request.Runs {
		evaluations, err := request.evaluateRun(ctx, db, run, report)
		if err != nil {
			nothingIsLeft := outcome.Evaluations == nil && i == len(request.Runs)-1
			if nothingIsLeft || ctx.Err() != nil {
				return Outcome{}, err
			}
			report.Note("Left out the run %s: %v.", run, err)
			outcome.LeftOut = append(outcome.LeftOut, run)
		}
		outcome.Evaluations = append(outcome.Evaluations, evaluations...)
	}
	var stored []store.Evaluation
	for _, e := range outcome.Evaluations {
		stored = append(stored, e.Evaluation)
	}
	return outcome, db.SaveEvaluations(ctx, stored)
}

// evaluateRun returns an evaluation of one run for each list, in each chosen pair that the list is for.
func (r Request) evaluateRun(ctx context.Context, db *store.DB, run string, report progress.Reporter) ([]*Evaluation, error) {
	pairs, err := r.Pairs(run)
	if err != nil {
		return nil, err
	}
	rule, err := changedRule(ctx, db, run, r.Rule)
	if err != nil {
		return nil, err
	}
	lists, err := listsFor(ctx, db, run, r.Lists)
	if err != nil {
		return nil, err
	}
	var evaluations []*Evaluation
	for _, list := range lists {
		own := slices.DeleteFunc(slices.Clone(pairs), func(pair store.Pair) bool { return !list.IsFor(pair.A, pair.B) })
		if len(own) == 0 {
			report.Note("Left out %s, which is for no chosen pair; --all-pairs takes every pair of the run.", list.Name)
		}
		for _, pair := range own {
			ranked, err := readListed(ctx, db, store.RankingOf{Pair: pair, Rule: rule}, list)
			if err != nil {
				return nil, err
			}
			e := newEvaluation(ranked, list, r.Protocol)
			e.reportGaps(report)
			evaluations = append(evaluations, e)
		}
	}
	if evaluations == nil {
		const format = "the labels are for other periods than those of %s; train with the periods that their column grouping names"
		return nil, fmt.Errorf(format, pairs[0])
	}
	return evaluations, nil
}

// changedRule returns a run's own rule after a change.
func changedRule(ctx context.Context, db *store.DB, run string, change rule.Change) (rule.Rule, error) {
	own, err := db.Rule(ctx, run)
	if err != nil {
		return own, err
	}
	return change.Apply(own)
}
