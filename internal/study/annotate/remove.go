package annotate

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"

	"lexshift/internal/progress"
	"lexshift/internal/study/annotate/summary"
	"lexshift/store"
)

// Remove removes all that some people said of the uses of a corpus, and counts it.
func Remove(ctx context.Context, db *store.DB, corpus string, names []string, force bool, report progress.Reporter) (store.JudgmentCount, error) {
	all, err := db.CountJudgments(ctx, corpus)
	if err != nil {
		return all, err
	}
	for _, name := range names {
		if !slices.Contains(all.Annotators, name) {
			choices := cmp.Or(strings.Join(all.Annotators, ", "), "none, since nothing is judged")
			return all, fmt.Errorf("there is no annotator %q; choose from %s", name, choices)
		}
	}
	count, err := db.CountJudgmentsBy(ctx, corpus, names)
	if err != nil {
		return count, err
	}
	if !force {
		return count, store.WouldLoseJudgments{JudgmentCount: count}
	}
	return count, db.Transaction(ctx, func() error {
		if err := db.RemoveJudgmentsBy(ctx, corpus, names); err != nil {
			return err
		}
		return summary.UpdateCorpus(ctx, db, corpus, report)
	})
}
