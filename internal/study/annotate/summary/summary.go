// Package summary keeps the senses, shares, changes and agreement that are stored with each run in step with people's judgments.
// Call it inside the transaction that changes the run or the judgments, so that no stale result can be read.
package summary

import (
	"context"

	"lexshift/internal/analysis/judged"
	"lexshift/internal/progress"
	"lexshift/internal/say"
	"lexshift/store"
)

// UpdateRun works out and stores what the judgments of a run's corpus give the run.
func UpdateRun(ctx context.Context, db *store.DB, run string) error {
	in, err := db.JudgingOf(ctx, run)
	if err != nil {
		return err
	}
	return update(ctx, db, in.Corpus, []string{run})
}

// UpdateCorpus is UpdateRun for every run of a corpus whose judgments have changed.
// It also removes the runs' evaluations against the earlier judgments, and says so.
func UpdateCorpus(ctx context.Context, db *store.DB, corpus string, report progress.Reporter) error {
	evaluated, err := db.RemoveJudgedEvaluations(ctx, corpus)
	if err != nil {
		return err
	}
	const removed = "The results of %s against the earlier judgments are removed; lexshift eval makes them again: %s."
	say.IfAny(report, removed, "run", evaluated)
	runs, err := db.RunsSharingJudgments(ctx, corpus)
	if err != nil {
		return err
	}
	return update(ctx, db, corpus, runs)
}

func update(ctx context.Context, db *store.DB, corpusName string, runs []string) error {
	corpus, err := db.JudgedCorpus(ctx, corpusName)
	if err != nil {
		return err
	}
	for _, name := range runs {
		var summary judged.RunSummary
		if len(corpus.Judgments) > 0 {
			run, err := db.RunForJudgments(ctx, name)
			if err != nil {
				return err
			}
			summary = corpus.SummaryFor(run)
		}
		if err := db.SaveJudgedSummary(ctx, name, summary); err != nil {
			return err
		}
	}
	return nil
}
