package main

import (
	"context"
	"fmt"

	"github.com/spf13/pflag"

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
	define: func(flags *pflag.FlagSet) func(context.Context, []string) error {
		var in ingestFlags
		var settings trainFlags
		var ranking rankFlags
		inGroup(flags, groupReading, func() { in.define(flags) })
		settings.define(flags)
		inGroup(flags, groupPrinting, func() { ranking.define(flags) })
		flags.AddFlag(&pflag.Flag{Name: "run", Value: flags.Lookup("name").Value, Hidden: true})
		return func(ctx context.Context, args []string) (err error) {
			if err := ranking.validate(); err != nil {
				return usageError{err}
			}
			if err := settings.resolve(ctx, args[0], ranking.rule); err != nil {
				return err
			}
			if len(args) == 1 && in.Tables == nil {
				return usagef("PATH is missing; write lexshift run DB PATH...")
			}
			words, err := settings.readLists(in.encoding, ranking.wordsFile)
			if err != nil {
				return err
			}
			in.Corpus, in.Threads, in.NotTexts = settings.runs[0].Corpus, settings.runs[0].Threads, []string{ranking.wordsFile, settings.phrasesFile, settings.goldFile}
			in.Mirror = true
			done, err := in.ingest(ctx, args[0], args[1:])
			if err != nil {
				return err
			}
			if len(done) > 1 {
				return fmt.Errorf("the folder made a corpus for each language; train on one, as in lexshift train %s --corpus %s", args[0], done[0].Corpus)
			}
			settings.each(func(s *training.Settings) { s.Corpus, s.Paths = done[0].Corpus, done[0].Roots })
			if ranking.run, err = trainRuns(ctx, args[0], settings.runs); err != nil {
				return fmt.Errorf("%w\nThe texts stay in %s, so another try need not read them again", err, args[0])
			}
			ranking.justTrained = true
			return ranking.print(ctx, args[0], words)
		}
	},
}
