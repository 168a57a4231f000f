package main

import (
	"context"
	"fmt"
	"slices"

	"github.com/spf13/pflag"

	"lexshift/internal/input/ingest"
	"lexshift/internal/say"
	"lexshift/store"
	"lexshift/training"
)

var runCommand = command{
	name:      "run",
	arguments: "DB [PATH...]",
	summary:   "Ingest, train and rank: the main job",
	wait:      trainingWait,
	details: `Takes the flags of ingest, train and rank, and trains on what the PATHs hold now: changed files are read again, deleted
ones leave the corpus, and a copy counts once. Earlier runs keep their texts. Of a grid's runs it prints the last.
` + periodsHelp,
	examples: `lexshift run speeches.duckdb speeches/ --split 1900
lexshift run latin.duckdb corpus1/ corpus2/ --tokenized --words targets.txt --format csv`,
	define: func(cl *call, flags *pflag.FlagSet) func(context.Context, []string) error {
		var in ingestFlags
		var settings trainFlags
		var ranking rankFlags
		inGroup(flags, groupReading, func() { in.define(cl, flags) })
		settings.define(flags)
		var sensesModel string
		inGroup(flags, training.GroupTexts, func() {
			flags.StringVar(&sensesModel, "senses", "", "then read the changed words and candidates, as lexshift senses does; --senses=`MODEL` takes another model")
			flags.Lookup("senses").NoOptDefVal = training.DefaultTransformer
		})
		inGroup(flags, groupPrinting, func() { ranking.define(flags) })
		return func(ctx context.Context, args []string) (err error) {
			if err := ranking.validate(); err != nil {
				return usageError{err}
			}
			if err := settings.resolve(ctx, cl, args[0], ranking.rule); err != nil {
				return err
			}
			if len(args) == 1 && in.Tables == nil {
				return usagef("PATH is missing; write lexshift run DB PATH...")
			}
			words, err := settings.readLists(cl, in.encoding, ranking.wordsFile)
			if err != nil {
				return err
			}
			in.Corpus, in.Threads = settings.runs[0].Corpus, settings.runs[0].Threads
			in.NotTexts = []string{ranking.wordsFile, settings.phrasesFile, settings.goldFile, settings.lemmasFile}
			in.Mirror = true
			pending, err := cl.database(args[0]).BeginIngest(ctx, in.texts(cl, args[1:]))
			if err != nil {
				return err
			}
			if err := checkBeforeLoss(ctx, cl, args[0], pending.DB(), pending.Results, &settings); err != nil {
				return pending.Rollback(ctx, err)
			}
			if err := pending.Commit(ctx); err != nil {
				return err
			}
			if err := aimAt(pending.Results, args[0], &settings); err != nil {
				return err
			}
			if ranking.run, err = trainRuns(ctx, cl, args[0], settings.runs); err != nil {
				return fmt.Errorf("%w\nThe texts that were read stay in %s", err, args[0])
			}
			if sensesModel != "" {
				if err := readSensesOfRun(ctx, cl, args[0], ranking.run, sensesModel, in.Threads); err != nil {
					return fmt.Errorf("%w\nThe run %s is stored; lexshift senses %s reads its senses", err, ranking.run, args[0])
				}
			}
			ranking.justTrained = true
			return ranking.print(ctx, cl, args[0], words)
		}
	},
}

// aimAt has the runs take the texts that were ingested into the database at path.
func aimAt(done []ingest.Result, path string, settings *trainFlags) error {
	if len(done) > 1 {
		return fmt.Errorf("the folder made a corpus for each language; train on one, as in lexshift train %s --corpus %s", path, done[0].Corpus)
	}
	settings.each(func(s *training.Settings) { s.Corpus, s.Paths = done[0].Corpus, done[0].Roots })
	return nil
}

// checkBeforeLoss refuses an ingest that removes or replaces texts unless the runs can start, since the corpus may have their only copy.
func checkBeforeLoss(ctx context.Context, cl *call, path string, db *store.DB, done []ingest.Result, settings *trainFlags) error {
	at := slices.IndexFunc(done, ingest.Result.LosesTexts)
	if at < 0 {
		return nil
	}
	err := aimAt(done, path, settings)
	for i := 0; i < len(settings.runs) && err == nil; i++ {
		err = training.Check(ctx, cl.database(path), db, settings.runs[i].Settings)
	}
	if err == nil {
		return nil
	}
	if removed := done[at].Removed; removed != nil {
		err = fmt.Errorf("%w\nThe files no longer hold %s of the corpus: %s", err, say.Count(len(removed), "document"), say.Some(removed))
	}
	return fmt.Errorf("%w\nNothing is stored, replaced or removed in %s", err, path)
}
