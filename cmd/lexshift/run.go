package main

import (
	"cmp"
	"context"
	"fmt"

	"github.com/spf13/pflag"
)

var runCommand = command{
	name:      "run",
	arguments: "DB [PATH...]",
	summary:   "Ingest, train and rank: the main job",
	wait:      trainingWait,
	details:   "Takes the flags of ingest, train and rank, and trains on the documents under the PATHs. Of a grid's runs\nit prints the last.\n" + periodsHelp,
	examples: `lexshift run speeches.duckdb speeches/ --split 1900
lexshift run latin.duckdb corpus1/ corpus2/ --tokenized --words targets.txt --format csv`,
	define: func(flags *pflag.FlagSet) func(context.Context, []string) error {
		var in ingestFlags
		var ranking rankFlags
		in.define(flags)
		settings := trainFlags(flags)
		ranking.define(flags)
		flags.StringVar(&settings.Name, "run", "", "the same as --`NAME`")
		flags.Lookup("run").Hidden = true
		return func(ctx context.Context, args []string) (err error) {
			if err := cmp.Or(settings.resolve(ranking.rule), ranking.validate()); err != nil {
				return usageError{err}
			}
			if len(args) == 1 && in.tables == nil {
				return usagef("PATH is missing; write lexshift run DB PATH...")
			}
			if err := settings.readLists(in.encoding, ranking.wordsFile); err != nil {
				return err
			}
			in.Corpus, in.Threads, in.NotTexts = settings.Corpus, settings.Threads, []string{ranking.wordsFile, settings.phrasesFile, settings.goldFile}
			done, err := in.ingest(ctx, args[0], args[1:])
			if err != nil {
				return err
			}
			if len(done) > 1 {
				return fmt.Errorf("the folder made a corpus for each language; train on one, as in lexshift train %s --corpus %s", args[0], done[0].Corpus)
			}
			settings.Corpus, settings.Paths = done[0].Corpus, done[0].Roots
			if ranking.run, err = settings.train(ctx, args[0]); err != nil {
				return fmt.Errorf("%w\nThe texts stay in %s, so another try need not read them again", err, args[0])
			}
			return ranking.print(ctx, args[0], settings.Words)
		}
	},
}
