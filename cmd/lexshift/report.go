package main

import (
	"context"
	"io"
	"path/filepath"
	"strings"

	"github.com/spf13/pflag"

	"lexshift/cmd/lexshift/internal/web"
	"lexshift/internal/say"
	"lexshift/internal/study/evidence"
	"lexshift/store"
)

var reportCommand = command{
	name:      "report",
	arguments: "DB FILE [WORD...]",
	summary:   "Write a run's findings and methods as one HTML file",
	details: `The file needs no other and no network, and prints well. It has the corpus, the warnings, the ranking, each WORD's
evidence, a paragraph of methods with its references, and the commands that repeat the run. Its paths start from
what was ingested, so it does not tell where your files lie. Without a WORD it takes the first five changed words.
--from and --to choose the ranking's pair.`,
	examples: `lexshift report speeches.duckdb report.html
lexshift report novels.duckdb supplement.html record train --by author --title "Two words in English novels"`,
	define: func(cl *call, flags *pflag.FlagSet) func(context.Context, []string) error {
		var r web.Report
		var question questionFlags
		var pairs pairFlags
		var files outputFiles
		runFlag(flags, &question.run)
		flags.StringVar(&question.wordsFile, "words", "", "`FILE` of further words")
		flags.StringVar(&r.Title, "title", "", "the report's `TITLE` (default: from the run's name)")
		flags.IntVar(&r.Top, "top", web.DefaultReportRows, "rows of the ranking")
		flags.StringSliceVar(&r.Fields, "by", nil, "show what each period is made of by these `FIELDS` (default: up to four with few values)")
		pairs.defineOne(flags)
		flags.BoolVar(&files.Replace, "force", false, "replace FILE if it exists")
		question.encoding.define(flags)
		return func(ctx context.Context, args []string) error {
			if !strings.HasPrefix(strings.ToLower(filepath.Ext(args[1])), ".htm") {
				return usagef("FILE must end in .html, as in report.html; a browser prints it to PDF")
			} else if err := say.Within("--top", r.Top, 1, web.MostReportRows); err != nil {
				return usageError{err}
			}
			files.Keep = args[0]
			defer files.Discard()
			if err := question.ask(ctx, cl, append(args[:1:1], args[2:]...), func(db *store.DB, run string, asked evidence.Asked) (err error) {
				r.Narrow = pairs.from+pairs.to != ""
				r.OneModel = pairs.model != ""
				if r.Pair, err = pairs.chooseOne(ctx, cl, db, run, evidence.OfVocabulary()); err != nil {
					return err
				}
				if err := r.Complete(asked); err != nil {
					return err
				}
				return files.Write(args[1], func(w io.Writer) error { return r.Write(ctx, db, w) })
			}); err != nil {
				return err
			}
			return files.Publish(cl.report)
		}
	},
}
