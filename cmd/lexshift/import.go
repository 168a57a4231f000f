package main

import (
	"bufio"
	"cmp"
	"context"
	"fmt"
	"os"

	"github.com/spf13/pflag"

	"lexshift/internal/input/unpack"
	"lexshift/internal/input/vectorfile"
	"lexshift/store"
	"lexshift/training"
)

var importCommand = command{
	name:      "import",
	arguments: "DB [PATH...]",
	summary:   "Align and score vectors that were trained elsewhere",
	wait:      trainingWait,
	details: `Each file is a period, in the order given and named after it; a folder gives its files in the order of their names,
a Parquet file may hold several periods, and HistWords' 1900-w.npy takes its words from 1900-vocab.pkl.
Without text there are no counts, p or q, and changed needs
--threshold, until lexshift analyse gives the run its texts.
The order of the words stands in for their frequency, so list the most frequent first.
A Parquet file or table with many rows for a word holds uses, and becomes a contextual run with senses, p and q.`,
	examples: `lexshift import news.duckdb 1990s.vec 2010s.vec.gz --name news
lexshift import news.duckdb vectors.parquet --no-align --threshold mean+1sd
lexshift import news.duckdb --table my_usages`,
	define: func(cl *call, flags *pflag.FlagSet) func(context.Context, []string) error {
		settings := training.Defaults()
		var reader vectorReader
		var rule ruleFlags
		var options training.ImportOptions
		var words string
		given := recordFlags(cl, flags, "import", func() {
			flags.StringVar(&settings.Name, "name", "", "`NAME` of the run (default: import and a number)")
			flags.Var(&reader.format, "input-format", "read the files as one of "+vectorfile.Formats+" (default: by extension)")
			flags.StringVar(&reader.table, "table", "", "read the table or view of this `NAME` in DB itself")
			flags.IntVar(&settings.MinCount, "min-count", settings.MinCount, "uses that a word needs in a period for a score, in a contextual run")
			flags.BoolVar(&options.NoSpread, "no-spread", false, "leave the spread of a word's uses out of its score, as a run of elmo does")
			flags.BoolVar(&options.NoAlign, "no-align", false, "the periods share a space already; store the vectors as they are")
			flags.StringVar(&words, "words", "", "`FILE` of target words, which get a row in changes even without a vector")
			rule.define(flags)
			reader.encoding.define(flags)
		})
		return func(ctx context.Context, args []string) (err error) {
			settings.Command = given(args[1:])
			settings.Rule, err = rule.Apply(settings.Rule)
			if err := cmp.Or(err, settings.Validate()); err != nil {
				return usageError{err}
			}
			if settings.Words, err = reader.encoding.readWords(cl, words); err != nil {
				return err
			}
			if (len(args) == 1) == (reader.table == "") {
				return usagef("give PATHs or --table; write lexshift import DB PATH...")
			}
			periods, err := reader.read(ctx, cl, args[0], args[1:], settings.Name)
			if err != nil {
				return err
			}
			name, err := training.Import(ctx, cl.database(args[0]), periods, options, settings)
			if err == nil {
				cl.report.Note("Stored the run %s in %s.", name, args[0])
			}
			return err
		}
	},
}

type vectorReader struct {
	format   vectorfile.Format
	table    string
	encoding encodingFlag
}

// read first checks a database that exists, so that a mistake there does not cost the reading of large files.
func (v vectorReader) read(ctx context.Context, cl *call, path string, paths []string, run string) (periods []vectorfile.Period, err error) {
	if _, err := os.Stat(path); err == nil || v.table != "" {
		if err := cl.database(path).Use(ctx, store.Read, func(db *store.DB) (err error) {
			if _, err = db.FreeRunName(ctx, run, ""); err == nil && v.table != "" {
				periods, err = db.VectorTable(ctx, v.table)
			}
			return err
		}); err != nil {
			return nil, err
		}
	}
	files, err := vectorfile.Files(paths, cl.report)
	if err != nil {
		return nil, err
	}
	for i, name := range vectorfile.PeriodNames(files) {
		read, err := v.readFile(ctx, cl, files[i])
		if err := cmp.Or(err, ctx.Err()); err != nil {
			return nil, err
		}
		for _, p := range read {
			p.Name = cmp.Or(p.Name, name)
			periods = append(periods, p)
		}
	}
	if err := vectorfile.Finish(periods, cl.report); err != nil {
		return nil, err
	}
	if len(files) <= 1 { // whose rows may come in any order
		vectorfile.SortByYear(periods)
	}
	return periods, nil
}

func (v vectorReader) readFile(ctx context.Context, cl *call, path string) (periods []vectorfile.Period, err error) {
	info, err := os.Stat(path)
	if err != nil {
		return nil, err
	}
	if unpack.IsArchive(path) {
		return nil, fmt.Errorf("%s is an archive; unpack it, and give its files in the order of their periods", path)
	}
	file, format := unpack.OnDisk(path, path, &unpack.Meter{Size: info.Size()}), cmp.Or(v.format, vectorfile.FormatOf(path))
	if format == vectorfile.Parquet {
		err = file.Spool(func(unpacked string) (err error) {
			periods, err = store.ReadParquet(ctx, unpacked, path, cl.report)
			return err
		})
		return periods, err
	}
	periods = []vectorfile.Period{{Source: path}}
	if _, words, is := vectorfile.HistWords(path); is {
		return periods, file.Read(func(r *bufio.Reader) error { return periods[0].ReadHistWords(r, words) })
	}
	return periods, file.Read(func(r *bufio.Reader) error { return periods[0].Read(r, format, v.encoding.Encoding) })
}
