package main

import (
	"context"
	"slices"
	"strings"

	"github.com/spf13/pflag"

	"lexshift/internal/say"
	"lexshift/internal/study/entries"
	"lexshift/store"
)

var dropCommand = command{
	name:      "drop",
	arguments: "DB [RUN...]",
	summary:   "Remove runs, documents, entries or a corpus",
	details: `Removes only what is named, and all of that or nothing. People's judgments stay when a run, a document or an entry goes.
A corpus can go once its runs have gone; if it has judgments, drop counts them and needs --force.
So it does for an entry whose senses people have named, merged or split, and for a corpus that has one.
A run whose cause for a word rested on the entry gets its first verdict back.
A removed document stays in earlier runs. Its file is left alone, so delete that too before you read its folder again.`,
	examples: `lexshift drop speeches.duckdb --run half-centuries
lexshift drop speeches.duckdb --document 1863_lincoln.txt
lexshift drop speeches.duckdb --entry train
lexshift drop latin.duckdb --corpus lemmas`,
	define: func(cl *call, flags *pflag.FlagSet) func(context.Context, []string) error {
		var removal store.Removal
		flags.StringArrayVar(&removal.Runs, "run", nil, "`NAME` of a run to remove; the flag may be repeated")
		given := recordFlags(cl, flags, "drop", func() {
			flags.StringVar(&removal.Corpus, "corpus", "", "`NAME` of a corpus to remove; with --document or --entry, of the corpus that has it")
			flags.StringArrayVar(&removal.Documents, "document", nil, "`NAME` of a document to remove: its file or folder, FILE#ID for a row, or its doc_id; the flag may be repeated")
		})
		words := flags.StringArray("entry", nil, "`WORD` or query whose entry to remove, as info lists it; the flag may be repeated")
		flags.BoolVar(&removal.Force, "force", false, "remove a corpus or an entry although people's judgments or corrections go with it")
		return func(ctx context.Context, args []string) error {
			removal.Runs, removal.Command = slices.Concat(args[1:], removal.Runs), given(nil)
			names := slices.Concat(removal.Runs, removal.Documents, *words)
			if slices.Contains(names, "") || len(names) == 0 && removal.Corpus == "" {
				return usagef("name what to remove with --run NAME, --document NAME, --entry WORD or --corpus NAME; lexshift info lists them")
			}
			if len(*words) > 0 && len(names) > len(*words) {
				return usagef("--entry removes only entries; drop runs and documents with a command of their own")
			} else if len(*words) > 0 {
				return dropEntries(ctx, cl, args[0], removal, *words)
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

func dropEntries(ctx context.Context, cl *call, path string, removal store.Removal, typed []string) error {
	var words, runs []string
	err := cl.database(path).Use(ctx, store.Write, func(db *store.DB) error {
		corpus, err := entries.Open(ctx, db, removal.Corpus)
		if err != nil {
			return err
		}
		words, runs, err = corpus.Drop(ctx, db, typed, removal.Force)
		return err
	})
	if err != nil {
		return err
	}
	cl.report.Note("Removed the entry of %s. People's labels stay, and lexshift senses makes an entry from them again.", say.Some(words))
	if runs != nil {
		cl.report.Note("The first verdicts hold again in the run %s, which no longer says how those senses shifted.", strings.Join(runs, " and the run "))
	}
	return nil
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
