package main

import (
	"context"
	"runtime"

	"github.com/spf13/pflag"

	"lexshift/internal/corpus"
	"lexshift/internal/say"
	"lexshift/store"
)

var ingestCommand = command{
	name:      "ingest",
	arguments: "DB PATH...",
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
		return func(ctx context.Context, args []string) error { return in.ingest(ctx, args[0], args[1:]) }
	},
}

type ingestFlags struct {
	store.Ingest
	encoding encodingFlag
}

func (in *ingestFlags) define(flags *pflag.FlagSet) {
	flags.BoolVar(&in.Rules.Tokenized, "tokenized", false, "the text has a sentence per line; keep its tokens as typed")
	flags.BoolVar(&in.Replace, "replace", false, "store the new text of files that have changed")
	in.encoding.define(flags)
}

// ingest leaves the corpus's name and the PATHs that it found in the receiver.
func (in *ingestFlags) ingest(ctx context.Context, path string, paths []string) (err error) {
	if in.Listing, err = corpus.List(paths); err != nil {
		return err
	}
	in.Encoding = in.encoding.Encoding
	var done store.Ingested
	if err := database(path).Use(ctx, store.Create, func(db *store.DB) error {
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
	for _, finding := range []struct {
		names []string
		says  string
	}{
		{done.Undated, "No date for %s: %s."},
		{done.AmbiguousNames, "No date for %s with several possible years in the name: %s."},
		{done.Copies, "Warning: the corpus already had the name and text of %s under another folder, and now counts both: %s."},
	} {
		if len(finding.names) > 0 {
			report.Note(finding.says, say.Count(len(finding.names), "document"), say.Some(finding.names))
		}
	}
}
