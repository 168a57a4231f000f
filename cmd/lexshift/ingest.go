package main

import (
	"context"
	"runtime"

	"github.com/spf13/pflag"

	"lexshift/internal/corpus"
	"lexshift/internal/metadata"
	"lexshift/internal/say"
	"lexshift/store"
)

var ingestCommand = command{
	name:      "ingest",
	arguments: "DB [PATH...]",
	summary:   "Read texts into the database",
	details: `Each PATH is a file or a folder of .txt or .txt.gz files. A file's date comes from its name (1863_lincoln.txt).
Files that are already there are left alone, so the command can be repeated. It stores everything or nothing.`,
	examples: `lexshift ingest speeches.duckdb speeches/
lexshift ingest latin.duckdb corpus1/ corpus2/ --tokenized --corpus lemmas`,
	define: func(flags *pflag.FlagSet) func(context.Context, []string) error {
		var in ingestFlags
		flags.StringVar(&in.Corpus, "corpus", "", "`NAME` of the corpus to add to or create (default: the only one, at first called main)")
		in.define(flags)
		in.Threads = runtime.GOMAXPROCS(0)
		return func(ctx context.Context, args []string) error {
			if len(args) == 1 && in.metadataFile == "" {
				return usagef("PATH is missing; write lexshift ingest DB PATH...")
			}
			return in.ingest(ctx, args[0], args[1:])
		}
	},
}

type ingestFlags struct {
	store.Ingest
	encoding     encodingFlag
	metadataFile string
	dates        metadata.DateOptions
}

func (in *ingestFlags) define(flags *pflag.FlagSet) {
	flags.BoolVar(&in.Rules.Tokenized, "tokenized", false, "the text has a sentence per line; keep its tokens as typed")
	flags.BoolVar(&in.Replace, "replace", false, "store the new text of files that have changed")
	flags.StringVar(&in.metadataFile, "metadata", "", "`FILE` with a row per document: its file name or id, its date, and any other fields")
	flags.StringVar(&in.dates.Column, "date-column", "", "`NAME` of the column of dates (default: date, year and the like)")
	flags.Var(&in.dates.Order, "date-order", "how to read 03/04/1901 where no other date in the column settles it")
	in.encoding.define(flags)
}

// ingest leaves the corpus's name and the PATHs that it found in the receiver.
func (in *ingestFlags) ingest(ctx context.Context, path string, paths []string) (err error) {
	if in.Listing, err = corpus.List(paths); err != nil {
		return err
	}
	in.Encoding = in.encoding.Encoding
	if in.metadataFile != "" {
		if in.Table, err = metadata.ReadTable(in.metadataFile, in.Encoding, in.dates, report); err != nil {
			return err
		}
	}
	mode := store.Create
	if len(paths) == 0 {
		mode = store.Write
	}
	var done store.Ingested
	if err := database(path).Use(ctx, mode, func(db *store.DB) error {
		done, err = db.Ingest(ctx, in.Ingest)
		return err
	}); err != nil {
		return err
	}
	in.Corpus = done.Corpus
	reportIngested(done)
	return nil
}

func reportIngested(done store.Ingested) {
	if stored := done.Added + done.Replaced; stored > 0 {
		report.Note("Read %s into the corpus %s: %s, %s.", say.Count(stored, "document"), done.Corpus, say.Count(done.Sentences, "sentence"), say.Count(done.Tokens, "token"))
	}
	if done.Replaced > 0 {
		report.Note("Replaced the earlier text of %s.", say.Count(done.Replaced, "document"))
	}
	if done.Unchanged > 0 {
		report.Note("Already in the corpus %s and unchanged: %s.", done.Corpus, say.Count(done.Unchanged, "document"))
	}
	for _, line := range done.Skipped.Lines() {
		report.Note("%s", line)
	}
	if done.Described > 0 {
		report.Note("Updated the title, date or fields of %s; earlier runs keep the old ones.", say.Count(done.Described, "document"))
	}
	say.IfAny(report, "Warning: the corpus already had the name and text of %s under another folder, and now counts both: %s.", "document", done.Copies)
}
