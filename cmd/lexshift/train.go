package main

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/spf13/pflag"

	"lexshift/internal/progress"
	"lexshift/internal/say"
	"lexshift/store"
	"lexshift/training"
)

const periodsHelp = `Periods come from --split, --periods or --every. Without one of them, several PATHs are a period each,
and a single PATH is split at the year where its tokens halve.`

var trainCommand = command{
	name:      "train",
	arguments: "DB",
	summary:   "Train and score a run on an ingested corpus",
	wait:      trainingWait,
	details: periodsHelp + `
--method and the flags that tune a model take lists, as in --dim 50,100, and make a run for each combination.
The file is closed while training. The same seed gives the same vectors at any --threads.
Finished tasks are kept in DB.work until their run is stored, and after any interruption the same command goes on.`,
	examples: `lexshift train speeches.duckdb --split 1900
lexshift train speeches.duckdb --every 50 --name half-centuries --dim 50
lexshift train speeches.duckdb --like half-centuries --seed 2
lexshift train speeches.duckdb --periods 1790..1860,1946..2021 --seeds 5
lexshift train speeches.duckdb --split 1900 --method sgns-op,glove-vi --dim 50,100 --name grid
lexshift train speeches.duckdb --method transformer --from-run half-centuries --candidates 20
lexshift train novels.duckdb --by region --split 1900 --unit author --where "genre = 'prose'"
lexshift train speeches.duckdb --every 20 --seeds 5 --slurm --sbatch=--time=2:00:00 --sbatch=--mem=8G`,
	define: func(cl *call, flags *pflag.FlagSet) func(context.Context, []string) error {
		var settings trainFlags
		var wordsFile string
		var dryRun bool
		var cluster slurmFlags
		var rule ruleFlags
		var encoding encodingFlag
		settings.define(flags)
		inGroup(flags, training.GroupTexts, func() {
			flags.StringVar(&wordsFile, "words", "", "`FILE` of target words: they get a row in changes even if too rare, and elmo and transformer take only them")
			encoding.define(flags)
		})
		inGroup(flags, training.GroupMachine, func() {
			flags.BoolVar(&dryRun, "dry-run", false, "say how much time, memory and disk the run needs on this machine, and train nothing")
			cluster.define(flags)
		})
		rule.define(flags)
		return func(ctx context.Context, args []string) error {
			if err := cluster.validate(cl); err != nil {
				return usageError{err}
			}
			if err := settings.resolve(ctx, cl, args[0], rule); err != nil {
				return err
			}
			if _, err := settings.readLists(cl, encoding, wordsFile); err != nil {
				return err
			}
			if dryRun {
				return foresee(ctx, cl, args[0], settings.runs)
			} else if cluster.enabled {
				return cluster.submit(ctx, cl, args[0], settings.runs)
			}
			_, err := trainRuns(ctx, cl, args[0], settings.runs)
			return err
		}
	},
}

func newBatch(cl *call, path string) *training.Batch {
	return &training.Batch{File: cl.database(path), Stored: func(name string) { cl.report.Note("Stored the run %s in %s.", name, path) }}
}

// foresee prints what each run needs.
func foresee(ctx context.Context, cl *call, path string, runs []training.GridRun) error {
	batch := newBatch(cl, path)
	for _, c := range runs {
		needs, err := batch.Foresee(ctx, c.Settings)
		if err != nil {
			return err
		}
		line := needs.String()
		if needs.Refusal != nil {
			line += fmt.Sprintf(" It would be refused: %v.", needs.Refusal)
		}
		if batch.File.Report = (progress.Silent{}); len(runs) > 1 {
			line = c.Label + ": " + line
		}
		if err := cl.show(line + "\n"); err != nil {
			return err
		}
	}
	return warnOfThinPeriods(ctx, cl, path, runs[0].Settings)
}

func warnOfThinPeriods(ctx context.Context, cl *call, path string, settings training.Settings) error {
	return cl.database(path).Use(ctx, store.Read, func(db *store.DB) (err error) {
		if settings.Corpus, err = db.FindCorpus(ctx, settings.Corpus); err != nil {
			return err
		}
		outline, err := training.OutlineOf(ctx, db, settings, progress.Silent{})
		for _, p := range outline.Periods {
			if p.Warnings != nil {
				cl.report.Note("The period %s is thin: %s.", p.Name, strings.Join(p.Warnings, "; "))
			}
		}
		return err
	})
}

// trainRuns stores the runs one by one and returns the name of the last.
func trainRuns(ctx context.Context, cl *call, path string, runs []training.GridRun) (name string, err error) {
	batch := newBatch(cl, path)
	if err := checkNames(ctx, batch.File, runs); err != nil {
		return "", err
	}
	var diverged []string
	for i, c := range runs {
		if len(runs) > 1 {
			cl.report.Note("Run %d of %d: %s.", i+1, len(runs), c.Label)
		}
		if name, err = batch.Run(ctx, c.Settings); errors.As(err, new(training.DivergedError)) && len(runs) > 1 {
			diverged = append(diverged, c.Label)
			cl.report.Note("%s: %v.", c.Label, err)
			continue
		} else if err != nil && i > 0 {
			return "", fmt.Errorf("%w\nThe grid stops here, with %s stored", err, say.Count(i-len(diverged), "run"))
		} else if err != nil {
			return "", err
		}
	}
	if batch.End(); len(diverged) > 0 {
		return "", fmt.Errorf("%d of the %d runs diverged: %s. The others are stored", len(diverged), len(runs), say.Some(diverged))
	}
	return name, nil
}

// checkNames keeps a grid from failing half-way on a name. A name may be taken by that very run, from an interrupted command.
func checkNames(ctx context.Context, file store.File, runs []training.GridRun) error {
	var taken []string
	if len(runs) == 1 {
		return nil
	}
	err := file.Use(ctx, store.Read, func(db *store.DB) (err error) {
		taken, err = db.Runs(ctx)
		return err
	})
	file.Report = progress.Silent{}
	for _, c := range runs {
		if err == nil && slices.Contains(taken, c.Name) {
			_, err = (&training.Batch{File: file}).Divide(ctx, c.Settings)
		}
	}
	return err
}
