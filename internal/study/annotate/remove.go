package annotate

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"

	"lexshift/internal/progress"
	"lexshift/internal/study/annotate/summary"
	"lexshift/internal/study/entries"
	"lexshift/store"
)

// Removal says whose judgments to remove.
type Removal struct {
	Annotators []string // as they are stored
	Run        string   // whose corpus is meant; "" takes the one that the annotators have judged
	Force      bool
}

// Remove removes all that some people said of a corpus's uses, in one transaction with what followed from it, and counts it.
// It fails for a name that has judged nothing. Without Force it only returns a store.WouldLoseJudgments.
func Remove(ctx context.Context, db *store.DB, r Removal, report progress.Reporter) (removed store.JudgmentCount, err error) {
	corpus, err := corpusOfAnnotators(ctx, db, r.Run, r.Annotators)
	if err != nil {
		return removed, err
	}
	if err := checkAnnotators(ctx, db, corpus, r.Annotators); err != nil {
		return removed, err
	}
	if removed, err = db.CountJudgmentsBy(ctx, corpus, r.Annotators); err != nil {
		return removed, err
	}
	removed.Annotators = slices.Compact(slices.Sorted(slices.Values(r.Annotators))) // also those who took all their labels back
	if !r.Force {
		return removed, store.WouldLoseJudgments{JudgmentCount: removed}
	}
	return removed, db.Transaction(ctx, func() error {
		if err := db.RemoveJudgmentsBy(ctx, corpus, r.Annotators); err != nil {
			return err
		}
		if err := entries.ForgetRemoved(ctx, db, corpus); err != nil {
			return err
		}
		if _, err := entries.Relearn(ctx, db, corpus, nil, report); err != nil {
			return err
		}
		return summary.UpdateCorpus(ctx, db, corpus, report)
	})
}

// checkAnnotators returns an error unless each of some people has judged a use of a corpus.
func checkAnnotators(ctx context.Context, db *store.DB, corpus string, names []string) error {
	all, err := db.AllAnnotators(ctx, corpus)
	if err != nil {
		return err
	}
	for _, name := range names {
		if !slices.Contains(all, name) {
			choices := cmp.Or(strings.Join(all, ", "), "none, since nothing is judged")
			return fmt.Errorf("there is no annotator %q; choose from %s", name, choices)
		}
	}
	return nil
}
