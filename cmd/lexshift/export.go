package main

import (
	"cmp"
	"context"
	"fmt"
	"io"
	"path/filepath"
	"slices"
	"strings"

	"github.com/spf13/pflag"

	"lexshift/internal/input/vectorfile"
	"lexshift/internal/say"
	"lexshift/internal/study/evidence"
	"lexshift/store"
)

var exportCommand = command{
	name:      "export",
	arguments: "DB PATH",
	summary:   "Write a run's vectors, or its answers to a SemEval task",
	details: `PATH is a folder that gets a file per period, or with --period that period's file. Parquet holds all periods in one,
and is the format for a contextual run.
The most frequent words come first, and every value reads back exactly.
--format semeval writes task1/LANGUAGE.txt (changed) and task2/LANGUAGE.txt (score) for the run's targets.`,
	examples: `lexshift export speeches.duckdb vectors/ --format word2vec-binary
lexshift export speeches.duckdb late.vec --period 1900..2021
lexshift export speeches.duckdb vectors.parquet
lexshift export latin.duckdb answer/ --format semeval --language latin`,
	define: func(cl *call, flags *pflag.FlagSet) func(context.Context, []string) error {
		var e export
		runFlag(flags, &e.run)
		format := flags.String("format", "", "the `FORMAT`: "+vectorfile.Formats+", semeval (default: by extension, or word2vec)")
		flags.StringVar(&e.period, "period", "", "write only the `PERIOD` of this name")
		flags.BoolVar(&e.files.Replace, "force", false, "replace files that exist")
		e.answers.define(flags)
		return func(ctx context.Context, args []string) error {
			e.path, e.files.Keep = args[1], args[0]
			write := e.writeVectors
			if strings.EqualFold(*format, "semeval") {
				write = e.writeAnswers
			} else if e.answers != (answerFlags{encoding: e.answers.encoding, pairs: pairFlags{model: e.answers.pairs.model}}) {
				return usagef("--words, --language and the flags of pairs and rules go with --format semeval; vectors are written whole")
			} else if err := e.format.Set(cmp.Or(*format, string(vectorfile.FormatOf(e.path)), string(vectorfile.Word2Vec))); err != nil {
				return usagef("--format %q is unknown; %v, semeval", *format, err)
			}
			if err := e.answers.rule.validate(); err != nil {
				return usageError{err}
			}
			defer e.files.Discard()
			if err := useRun(ctx, cl, args[0], store.Read, e.run, func(db *store.DB, run string) error { return write(ctx, cl, db, run) }); err != nil {
				return err
			}
			return e.files.Publish(cl.report)
		}
	},
}

type export struct {
	run, period, path string
	format            vectorfile.Format
	answers           answerFlags
	files             outputFiles
}

func (e *export) writeVectors(ctx context.Context, cl *call, db *store.DB, run string) error {
	periods, err := db.PeriodNames(ctx, run)
	if err != nil {
		return err
	}
	if e.period != "" && !slices.Contains(periods, e.period) {
		return fmt.Errorf("--period: the run %s has no period %q; choose from %s", run, e.period, strings.Join(periods, ", "))
	} else if e.period != "" {
		periods = []string{e.period}
	}
	namesFile := vectorfile.FormatOf(e.path) != "" || e.period != "" && !isFolder(e.path)
	if extension := strings.ToLower(filepath.Ext(e.path)); slices.Contains([]string{".gz", ".bz2", ".xz", ".zst", ".zip", ".csv", ".tsv", ".json", ".xlsx"}, extension) {
		return usagef("export writes no %s file, but %s; lexshift sql prints any table as CSV or JSON", extension, vectorfile.Formats)
	}
	if named := vectorfile.FormatOf(e.path); named != "" && named != e.format && slices.ContainsFunc([]vectorfile.Format{named, e.format}, func(f vectorfile.Format) bool { return !f.IsText() }) {
		return usagef("--format %s does not fit the extension of %s; write %s", e.format, e.path, e.format.Extension())
	}
	if _, err := e.answers.pairs.named(ctx, db, run); err != nil { // for an unknown --model
		return err
	}
	described, err := evidence.DescribeRun(ctx, db, run)
	if err != nil {
		return err
	}
	if described.Contextual && e.format != vectorfile.Parquet {
		return fmt.Errorf("the run %s has a vector for each use, which only Parquet can hold; give a PATH that ends in .parquet", run)
	}
	if e.format == vectorfile.Parquet {
		if isFolder(e.path) {
			e.path = filepath.Join(e.path, fileName(run)+e.format.Extension())
		}
		return e.files.Create(e.path, func(path string) error { return db.WriteParquet(ctx, run, periods, e.answers.pairs.model, path) })
	}
	if namesFile && len(periods) > 1 {
		return fmt.Errorf("a %s file holds one period; give a folder as PATH, or choose one with --period: %s", e.format, say.Some(periods))
	}
	var renamed []string
	for _, period := range periods {
		vectors, err := db.Vectors(ctx, run, period)
		if err != nil {
			return err
		}
		path := e.path
		if !namesFile {
			path = filepath.Join(path, fileName(period)+e.format.Extension())
		}
		if err := e.files.Write(path, func(w io.Writer) error {
			words, err := vectors.Write(w, e.format)
			renamed = append(renamed, words...)
			return err
		}); err != nil {
			return err
		}
	}
	say.IfAny(cl.report, "The format allows no spaces, so %s got underscores: %s.", "phrase", slices.Compact(slices.Sorted(slices.Values(renamed))))
	return nil
}
