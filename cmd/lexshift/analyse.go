package main

import (
	"cmp"
	"context"
	"strings"

	"github.com/spf13/pflag"

	"lexshift/training"
)

var analyseCommand = command{
	name:      "analyse",
	arguments: "DB",
	summary:   "Add to a stored run what it lacks, without training it again",
	wait:      trainingWait,
	details: `Adds the test to a run made with --no-test, and every analysis to a run that an earlier lexshift made.
With another --unit or rule than a tested run has, that run stays as it is, and the result is a copy: RUN-by-UNIT
or RUN-rule, unless --name says otherwise. --unit document goes back to shuffling documents.
An imported run needs its texts in DB. If its periods are not named as an export names them, say which texts
they stand for, in their order, with --split, --periods, --every or --by.`,
	examples: `lexshift analyse speeches.duckdb
lexshift analyse novels.duckdb --run sgns-op-1 --unit author
lexshift analyse news.duckdb --run import-1 --periods 1990..1999,2010..2019`,
	define: func(cl *call, flags *pflag.FlagSet) func(context.Context, []string) error {
		var run string
		var rule ruleFlags
		var request training.Request
		given := recordFlags(cl, flags, "analyse", func() {
			runFlag(flags, &run)
			request.Values = defineSettings(flags, training.AnalyseSettings()...)
			flags.Lookup("name").Usage = "put the result in a copy of the run with this `NAME`"
			rule.define(flags)
		})
		return func(ctx context.Context, args []string) error {
			request.Rule, request.Command = rule.Change, given(nil)
			asked, err := request.AnalyseOptions(run)
			if err := cmp.Or(err, rule.validate()); err != nil {
				return usageError{err}
			}
			asked.MemoryIsLimit = flags.Changed("memory")
			done, err := training.Analyse(ctx, cl.database(args[0]), asked)
			switch {
			case err != nil:
				return blameRunFlag(err)
			case len(done.Added) == 0:
				cl.report.Note("The run %s lacks nothing.", done.Run)
			default:
				cl.report.Note("The run %s now has %s.", done.Run, strings.Join(done.Added, ", "))
			}
			return nil
		}
	},
}
