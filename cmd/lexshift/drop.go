package main

import (
	"context"
	"slices"
	"strings"

	"github.com/spf13/pflag"

	"lexshift/internal/say"
	"lexshift/store"
)

var dropCommand = command{
	name:      "drop",
	arguments: "DB [RUN...]",
	summary:   "Remove runs, documents or a corpus",
	details: `Removes only what is named, and all of that or nothing. People's judgments stay when a run or a document goes.
A corpus can go once its runs have gone; if it has judgments, drop counts them and needs --force.
A removed document stays in earlier runs. Its file is left alone, so delete that too before you read its folder again.`,
	examples: `lexshift drop speeches.duckdb --run half-centuries
lexshift drop speeches.duckdb --document 1863_lincoln.txt
lexshift drop latin.duckdb --corpus lemmas`,
	define: func(cl *call, flags *pflag.FlagSet) func(context.Context, []string) error {
		var removal store.Removal
		flags.StringArrayVar(&removal.Runs, "run", nil, "`NAME` of a run to remove; the flag may be repeated")
		given := recordFlags(cl, flags, "drop", func() {
			flags.StringVar(&removal.Corpus, "corpus", "", "`NAME` of a corpus to remove; with --document, of the corpus that has it")
			flags.StringArrayVar(&removal.Documents, "document", nil, "`NAME` of a document to remove: its file or folder, FILE#ID for a row, or its doc_id; the flag may be repeated")
		})
		flags.BoolVar(&removal.Force, "force", false, "remove a corpus although people's judgments go with it")
		return func(ctx context.Context, args []string) error {
			removal.Runs, removal.Command = slices.Concat(args[1:], removal.Runs), given(nil)
			names := slices.Concat(removal.Runs, removal.Documents)
			if slices.Contains(names, "") || len(names) == 0 && removal.Corpus == "" {
				return usagef("name what to remove with --run NAME, --document NAME or --corpus NAME; lexshift info lists runs and corpora")
			}
			var dropped store.Dropped
			err := cl.database(args[0]).Use(ctx, store.Write, func(db *store.DB) (err error) {
				dropped, err = db.Drop(ctx, removal)
				return err
			})
			if err != nil {
				return blameRunFlag(err)
			}
			reportDropped(cl, removal, dropped)
			return nil
		}
	},
}

func reportDropped(cl *call, removal store.Removal, dropped store.Dropped) {
	if len(removal.Runs) > 0 {
		cl.report.Note("Removed the run %s.", strings.Join(removal.Runs, " and the run "))
	}
	switch {
	case removal.Documents != nil:
		say.IfAny(cl.report, "Removed %s: %s. Earlier runs keep theirs. Delete the files too, or the next ingest of their folder reads them again.", "document", dropped.Documents)
	case dropped.Judgments.Judgments > 0:
		cl.report.Note("Removed the corpus %s, with %s.", removal.Corpus, dropped.Judgments)
	case removal.Corpus != "":
		cl.report.Note("Removed the corpus %s.", removal.Corpus)
	}
}
