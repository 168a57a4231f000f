// Package findings works out why and when words changed, from the stored text of a run. Complete does so for the top of the
// rankings and stores the result. Any other word can be asked about later, and gets the answer that would have been stored.
package findings

import (
	"context"
	"errors"
	"runtime/debug"

	"lexshift/internal/params"
	"lexshift/internal/progress"
	"lexshift/internal/study/sample"
	"lexshift/store"
)

// Stage is the name under which Complete reports its progress.
const Stage = "Finding causes and onsets"

// Complete gives a stored run its causes and onsets, unless it has current ones or was not analysed. It holds the file only for
// reading while it works them out, and then stores them in one short transaction. After an error the run is as it was.
func Complete(ctx context.Context, file store.File, run string, threads int) error {
	for {
		err := tryToComplete(ctx, file, run, threads)
		if !errors.As(err, new(store.RunChangedError)) {
			return err
		}
	}
}

func tryToComplete(ctx context.Context, file store.File, run string, threads int) error {
	var read store.Stamp
	var found *store.Findings
	err := file.Use(ctx, store.Read, func(db *store.DB) error {
		if _, err := db.FindRun(ctx, run); err != nil {
			return err
		}
		stored, err := db.Params(ctx, run)
		if err != nil {
			return err
		}
		outdated, err := db.HasOutdatedCauses(ctx, run)
		if err != nil || !outdated && !stored.LacksFindings() {
			return err
		}
		if read, err = db.Stamp(ctx, run); err != nil {
			return err
		}
		found, err = find(ctx, db, run, threads, file.Reporter())
		return err
	})
	if err != nil || found == nil {
		return err
	}
	debug.FreeOSMemory() // that of the sampled uses, before the commit takes its own
	return file.Use(ctx, store.Write, func(db *store.DB) error { return db.SaveFindings(ctx, run, read, *found) })
}

// find explains and dates the words that stand out in a run.
func find(ctx context.Context, db *store.DB, run string, threads int, report progress.Reporter) (*store.Findings, error) {
	defer report.Start(Stage, 0).End()
	seconds := progress.Stopwatch{}
	warnings := &progress.Warnings{Reporter: report}

	stop := seconds.Start(params.Causes)
	causes, err := outstandingCauses(ctx, db, run, threads, warnings)
	if err != nil {
		return nil, err
	}
	stop()

	stop = seconds.Start(params.Onsets)
	dating, err := dateChanges(ctx, db, run, threads)
	if err != nil {
		return nil, err
	}
	outside, err := sample.DocumentsOutside(ctx, db, run, nil)
	if err != nil {
		return nil, err
	}
	stop()

	return &store.Findings{
		Causes: causes, Onsets: dating.Onsets, Curves: dating.Curves, Uses: dating.Uses, DocumentsOutside: len(outside),
		Warnings: map[string][]string{params.Causes: warnings.Lines()}, Seconds: seconds,
	}, nil
}
