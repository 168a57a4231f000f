package main

import (
	"cmp"
	"context"
	"fmt"

	"github.com/spf13/pflag"
)

var runCommand = command{
	name:      "run",
	arguments: "DB PATH...",
	summary:   "Ingest, train and rank: the main job",
	details:   "Takes the flags of ingest, train and rank, and trains on the documents under the PATHs.\n" + periodsHelp,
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
			settings.Rule, err = ranking.rule.Apply(settings.Rule)
			if err := cmp.Or(err, settings.Validate(), ranking.validate()); err != nil {
				return usageError{err}
			}
			if settings.Words, err = in.encoding.readWords(ranking.wordsFile); err != nil {
				return err
			}
			in.Corpus, in.Threads = settings.Corpus, settings.Threads
			if err := in.ingest(ctx, args[0], args[1:]); err != nil {
				return err
			}
			settings.Corpus, settings.Paths = in.Corpus, in.Listing.Roots
			if ranking.run, err = train(ctx, args[0], *settings); err != nil {
				return fmt.Errorf("%w\nThe texts stay in %s, so another try need not read them again", err, args[0])
			}
			return ranking.print(ctx, args[0], settings.Words)
		}
	},
}
