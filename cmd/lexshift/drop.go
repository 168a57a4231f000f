package main

import (
	"context"
	"slices"
	"strings"

	"github.com/spf13/pflag"

	"lexshift/store"
)

var dropCommand = command{
	name:      "drop",
	arguments: "DB [RUN...]",
	summary:   "Remove runs or a corpus",
	details:   "Removes only what is named: there is no default. A corpus can go once its runs have gone.",
	examples: `lexshift drop speeches.duckdb --run half-centuries
lexshift drop latin.duckdb --corpus lemmas`,
	define: func(flags *pflag.FlagSet) func(context.Context, []string) error {
		named := flags.StringArray("run", nil, "`NAME` of a run to remove; the flag may be repeated")
		corpus := flags.String("corpus", "", "`NAME` of a corpus to remove")
		return func(ctx context.Context, args []string) error {
			runs := slices.Concat(args[1:], *named)
			if slices.Contains(runs, "") || len(runs) == 0 && *corpus == "" {
				return usagef("name what to remove with --run NAME or --corpus NAME; lexshift info lists them")
			}
			if err := database(args[0]).Use(ctx, store.Write, func(db *store.DB) error { return db.Drop(ctx, runs, *corpus) }); err != nil {
				return blameRunFlag(err)
			}
			if len(runs) > 0 {
				report.Note("Removed the run %s.", strings.Join(runs, " and the run "))
			}
			if *corpus != "" {
				report.Note("Removed the corpus %s.", *corpus)
			}
			return nil
		}
	},
}
