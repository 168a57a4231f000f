package main

import (
	"context"
	"runtime"

	"github.com/spf13/pflag"

	"lexshift/internal/corpus"
	"lexshift/internal/metadata"
	"lexshift/internal/say"
	"lexshift/internal/tokenise"
	"lexshift/internal/wordlist"
	"lexshift/store"
)

var ingestCommand = command{
	name:      "ingest",
	arguments: "DB [PATH...]",
	summary:   "Read texts into the database",
	details: `Each PATH is a file, a folder or an archive of plain text, TEI, CoNLL-U, vertical files or tables (CSV, TSV, JSON
Lines, Parquet, XLSX), or a SemEval-2020 or DWUG folder. A date comes from the file's name (1863_lincoln.txt),
its content, --date-pattern or --metadata; the later of these wins. Files that are already there are left alone,
so the command can be repeated. It stores everything or nothing.
Without a PATH, it applies --metadata, --date-pattern and --spelling to the texts that the corpus has.`,
	examples: `lexshift ingest speeches.duckdb speeches/
lexshift ingest novels.duckdb novels.zip --lang ro --metadata novels.tsv --spelling variants.csv
lexshift ingest un.duckdb un/ --date-pattern '(?P<country>[A-Z]+)_\d+_(?P<year>\d{4})' --strip '^\d+$'
lexshift ingest news.duckdb --table articles --text-column story --date-column issued
lexshift ingest latin.duckdb corpus1/ corpus2/ --tokenized --corpus lemmas`,
	define: func(flags *pflag.FlagSet) func(context.Context, []string) error {
		var in ingestFlags
		flags.StringVar(&in.Corpus, "corpus", "", "`NAME` of the corpus to add to or create (default: the only one, at first called main)")
		in.define(flags)
		in.Threads = runtime.GOMAXPROCS(0)
		return func(ctx context.Context, args []string) error {
			switch {
			case len(args) > 1 || in.tables != nil:
			case in.metadataFile == "" && in.spellingFile == "" && in.Pattern.String() == "":
				return usagef("PATH is missing; write lexshift ingest DB PATH...")
			case in.Rules.Strip != nil:
				return usagef("--strip needs the files; give their PATH again, with --replace")
			}
			_, err := in.ingest(ctx, args[0], args[1:])
			return err
		}
	},
}

type ingestFlags struct {
	store.Ingest
	encoding                   encodingFlag
	tables                     []string
	metadataFile, spellingFile string
	dates                      metadata.DateOptions
}

func (in *ingestFlags) define(flags *pflag.FlagSet) {
	flags.Var(&in.Format, "input-format", "read the files as one of "+corpus.Formats()+" (default: by extension)")
	flags.StringArrayVar(&in.tables, "table", nil, "read the table or view of this `NAME` in DB itself; the flag may be repeated")
	flags.StringVar(&in.TextColumn, "text-column", "", "`NAME` of the column of texts (default: text, content, body and the like)")
	flags.StringVar(&in.dates.Column, "date-column", "", "`NAME` of the column or attribute of dates (default: date, year and the like)")
	flags.Var(&in.dates.Order, "date-order", "how to read 03/04/1901 where no other date in the column settles it")
	flags.Var(&in.Pattern, "date-pattern", "finds the date in file names with a group named year or date; other named groups become fields")
	flags.StringVar(&in.metadataFile, "metadata", "", "`FILE` with a row per document: its file name or id, its date, and any other fields")
	flags.BoolVar(&in.Rules.Tokenized, "tokenized", false, "the text has a sentence per line; keep its tokens as typed")
	flags.Var(&in.Rules.Token, "token", "what becomes the token of an annotated word (default: form)")
	flags.StringSliceVar(&in.VRTColumns, "vrt-columns", nil, "`NAMES` of a vertical file's columns, as in word,pos,lemma (default: found from the tokens)")
	flags.Var(&in.Rules.Language, "lang", "the language, for its rules of case and spelling: ro, la, tr, ...")
	flags.StringVar(&in.spellingFile, "spelling", "", "`FILE` with a row per variant and its form; it replaces the corpus's map")
	flags.Var(&in.Rules.Strip, "strip", "remove what matches, such as page headers; ^ and $ match at each line; the flag may be repeated")
	in.encoding.define(flags)
	flags.BoolVar(&in.Replace, "replace", false, "store the new text of files that have changed")
	flags.BoolVar(&in.SkipBad, "skip-bad", false, "go on past files that cannot be read, and list them")
}

// prepare lists the PATHs and reads the small files, before the database is touched.
func (in *ingestFlags) prepare(paths []string) error {
	listing, err := corpus.List(paths, in.tables)
	if err != nil {
		return err
	}
	if in.Listings, err = listing.Arrange(in.Format, in.Rules, in.Corpus); err != nil {
		return err
	}
	in.Encoding, in.Dates, in.NotTexts = in.encoding.Encoding, &in.dates, append(in.NotTexts, in.metadataFile, in.spellingFile)
	if in.metadataFile != "" {
		if in.Table, err = metadata.ReadTable(in.metadataFile, in.Encoding, in.Dates, report); err != nil {
			return err
		}
	}
	if in.spellingFile != "" {
		in.Spelling, err = wordlist.ReadSpelling(in.spellingFile, in.Encoding, report)
		in.Spelling = append([]tokenise.Variant{}, in.Spelling...) // an empty file clears the map
	}
	return err
}

func (in *ingestFlags) ingest(ctx context.Context, path string, paths []string) (done []store.Ingested, err error) {
	if err := in.prepare(paths); err != nil {
		return nil, err
	}
	mode := store.Create
	if in.tables != nil {
		mode = store.Adopt
	} else if len(paths) == 0 {
		mode = store.Write
	}
	if err := database(path).Use(ctx, mode, func(db *store.DB) error {
		done, err = db.Ingest(ctx, in.Ingest)
		return err
	}); err != nil {
		return nil, err
	}
	for _, one := range done {
		in.report(one)
	}
	return done, nil
}

func (in *ingestFlags) report(done store.Ingested) {
	count := func(n int, noun, format string) {
		if n > 0 {
			report.Note(format, say.Count(n, noun))
		}
	}
	if stored := done.Added + done.Replaced; stored > 0 {
		report.Note("Read %s into the corpus %s: %s, %s.", say.Count(stored, "document"), done.Corpus, say.Count(done.Sentences, "sentence"), say.Count(done.Tokens, "token"))
		if len(in.Rules.Strip) > 0 || done.Stripped > 0 {
			report.Note("--strip removed %s.", say.Count(done.Stripped, "passage"))
		}
		count(int(done.Unlemmatised), "word", "Kept the form of %s without a lemma.")
	}
	count(done.Replaced, "document", "Replaced the earlier text of %s.")
	count(done.Removed, "document", "Removed %s that the files no longer hold.")
	if done.Unchanged > 0 {
		report.Note("Already in the corpus %s and unchanged: %s.", done.Corpus, say.Count(done.Unchanged, "document"))
	}
	count(done.Targets, "target", "Kept its %s.")
	count(done.Labels, "word", "Kept its labels for %s; lexshift eval DB judges a run against them.")
	for _, line := range done.Skipped.Lines() {
		report.Note("%s", line)
	}
	count(len(done.Bad), "bad file", "Left out %s:")
	for _, bad := range done.Bad {
		report.Note("  %v", bad)
	}
	if in.Spelling != nil {
		report.Note("The spelling map has %s; it changed %s stored before. Earlier runs keep their own.", say.Count(len(in.Spelling), "rule"), say.Count(done.Respelt, "sentence"))
	}
	count(done.Described, "document", "Updated the title, date or fields of %s; earlier runs keep the old ones.")
	say.IfAny(report, "Warning: the corpus already had the name and text of %s under another folder, and now counts both: %s.", "document", done.Copies)
}
