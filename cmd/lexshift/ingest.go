package main

import (
	"context"
	"strings"

	"github.com/spf13/pflag"

	"lexshift/cmd/lexshift/internal/output"
	"lexshift/internal/input/corpus"
	"lexshift/internal/input/ingest"
	"lexshift/internal/input/metadata"
	"lexshift/internal/invocation"
	"lexshift/internal/say"
	"lexshift/store"
)

var ingestCommand = command{
	name:      "ingest",
	arguments: "DB [PATH...]",
	summary:   "Read texts into the database",
	details: `Each PATH is a file, a folder or an archive of plain text, Project Gutenberg books, HTML, Word, EPUB, PDF, TEI, ALTO, PAGE,
CoNLL-U, vertical files, COHA or COCA, lines of an id and a text, exported articles or tables (CSV, TSV, JSON Lines, Parquet, XLSX),
or a SemEval-2020 or DWUG folder. What looks like none of these is refused, or in a folder skipped. Try new files with --preview first.
A date comes from the file's name (1863_lincoln.txt), its content, --date-pattern or --metadata; the later of these wins.
Of several in a file, it is the text's own, such as its first printing: an edition's comes with a warning, and a download's never.
It stores everything or nothing, and can be repeated: a text that it has stays one document, also if it was moved, renamed
or copied. A changed file needs --replace, and a deleted one --replace or --keep-missing. Earlier runs keep their texts.
Without a PATH, it applies --metadata, --date-pattern and --spelling to the texts that the corpus has.`,
	examples: `lexshift ingest speeches.duckdb speeches/ --preview
lexshift ingest novels.duckdb novels.zip --lang ro --metadata novels.tsv --spelling variants.csv
lexshift ingest un.duckdb un/ --date-pattern '(?P<country>[A-Z]+)_\d+_(?P<year>\d{4})' --strip '^\d+$'
lexshift ingest news.duckdb --table articles --text-column story --date-column issued
lexshift ingest latin.duckdb corpus1/ corpus2/ --tokenized --corpus lemmas`,
	define: func(cl *call, flags *pflag.FlagSet) func(context.Context, []string) error {
		var in ingestFlags
		flags.StringVar(&in.Corpus, "corpus", "", "`NAME` of the corpus to add to or create (default: the only one, at first called main)")
		preview := flags.Bool("preview", false, "store nothing, and show how the first documents of some files would be read")
		format := formatFlag(flags)
		flags.Lookup("format").Usage += ", for --preview"
		in.define(cl, flags)
		return func(ctx context.Context, args []string) error {
			switch {
			case *preview && (len(args) > 1 || in.Tables != nil):
				examples, err := cl.database(args[0]).Preview(ctx, in.texts(cl, args[1:]))
				if err != nil {
					return err
				}
				return printExamples(cl, *format, examples)
			case len(args) > 1 || in.Tables != nil:
			case *preview || in.MetadataFile == "" && in.SpellingFiles == nil && in.pattern.String() == "":
				return usagef("PATH is missing; write lexshift ingest DB PATH...")
			case in.Strip != nil:
				return usagef("--strip needs the files; give their PATH again, with --replace")
			}
			_, err := cl.database(args[0]).Ingest(ctx, in.texts(cl, args[1:]))
			return err
		}
	},
}

// ingestFlags are the flags that ingest and run share.
type ingestFlags struct {
	store.Texts
	encoding encodingFlag
	pattern  metadata.Pattern
	given    func(paths []string) invocation.Command
}

func (in *ingestFlags) define(cl *call, flags *pflag.FlagSet) {
	in.given = recordFlags(cl, flags, "ingest", func() { in.declare(flags) })
}

func (in *ingestFlags) declare(flags *pflag.FlagSet) {
	flags.Var(&in.Format, "input-format", "read the files as one of "+corpus.Formats()+" (default: by extension and content)")
	flags.StringArrayVar(&in.Tables, "table", nil, "read the table or view of this `NAME` in DB itself; the flag may be repeated")
	flags.StringVar(&in.TextColumn, "text-column", "", "`NAME` of the column of texts (default: text, content, body and the like)")
	flags.StringVar(&in.DateColumn, "date-column", "", "`NAME` of the column or attribute of dates (default: date, year and the like)")
	flags.StringSliceVar(&in.DateKinds, "date-kind", nil, "date texts only by these `KINDS`, the most wanted first: "+metadata.Choosable.String())
	flags.StringVar(&in.DateElement, "date-element", "", "date TEI texts by this `ELEMENT`, as in dateline/date or event[type=written]")
	flags.IntVar(&in.Century, "century", 0, "a year of two digits is one of the hundred from this `YEAR` on, such as 1900")
	flags.Var(&in.DateOrder, "date-order", "how to read 03/04/1901 where no other date in the column settles it")
	flags.Var(&in.pattern, "date-pattern", "finds the date in file names with a group named year or date; other named groups become fields")
	flags.StringVar(&in.MetadataFile, "metadata", "", "`FILE` with a row per document: its file name or id, its date, and any other fields; tables add up")
	flags.StringSliceVar(&in.KeepElements, "keep-element", nil, "read these TEI `ELEMENTS` too, as in stage,note or orig")
	flags.StringSliceVar(&in.SkipElements, "skip-element", nil, "leave out these TEI `ELEMENTS` too, as in head,quote or div[type=preface]")
	flags.BoolVar(&in.Tokenized, "tokenized", false, "the text has a sentence per line; keep its tokens as typed")
	flags.BoolVar(&in.KeepCase, "keep-case", false, "keep capitals, but for those that only open a sentence, a verse or a quotation")
	flags.Var(&in.Token, "token", "what becomes the token of an annotated word (default: form)")
	flags.StringSliceVar(&in.VRTColumns, "vrt-columns", nil, "`NAMES` of a vertical file's columns, as in word,pos,lemma (default: found from the tokens)")
	flags.Var(&in.Language, "lang", "the language, for its rules of case and spelling: ro, la, tr, ...")
	flags.StringArrayVar(&in.SpellingFiles, "spelling", nil, "`FILE` with a row per variant and its form, to add to the corpus's map; the flag may be repeated")
	flags.Var(&in.Strip, "strip", "remove what matches, such as page headers; ^ and $ match at each line; the flag may be repeated")
	in.encoding.define(flags)
	flags.BoolVar(&in.Replace, "replace", false, "store the new text of changed files, and remove the documents of deleted ones; run always does")
	flags.BoolVar(&in.KeepMissing, "keep-missing", false, "keep the documents of files and rows that were deleted from the PATHs")
	flags.BoolVar(&in.SkipBad, "skip-bad", false, "go on past files that cannot be read, and list them")
}

// texts returns the request for some paths. The record of the command includes --corpus, which its caller declares.
func (in *ingestFlags) texts(cl *call, paths []string) store.Texts {
	in.Paths, in.Encoding, in.DatePattern = paths, in.encoding.name, in.pattern.String()
	in.Command = in.given(paths)
	for _, name := range cl.typed["corpus"] {
		in.Command.Flags = append(in.Command.Flags, "--corpus="+name)
	}
	return in.Texts
}

// printExamples prints a row for each document of a preview. A reader gets a few, spread over them.
func printExamples(cl *call, format output.Format, examples []ingest.Example) error {
	const few = 12
	type row struct {
		Document string `db:"document"`
		Format   string `db:"format"`
		Date     string `db:"date,null"`
		DateFrom string `db:"date_from,null"`
		Fields   string `db:"fields"`
		Tokens   string `db:"tokens"`
		Title    string `db:"title"`
	}
	var rows []row
	seen := map[corpus.Format]bool{}
	for i, e := range examples {
		if format == output.Table && seen[e.Format] && i%(1+len(examples)/few) != 0 {
			continue
		}
		seen[e.Format] = true
		r := row{Document: e.Name, Format: string(e.Format), Fields: strings.Join(e.Fields(), "; "), Tokens: e.Opening, Title: e.Title}
		if e.Date.Known {
			r.Date, r.DateFrom = e.Date.String(), e.From
		}
		if format == output.Table {
			r.Fields = say.Some(e.Fields())
		}
		rows = append(rows, r)
	}
	table := store.TableOf(rows)
	if format == output.Table {
		table = table.Without("title")
	}
	return format.Write(cl.stdout, table)
}
