package main

import (
	"cmp"
	"context"

	"github.com/spf13/pflag"

	"lexshift/cmd/lexshift/internal/output"
	"lexshift/internal/study/evidence"
	"lexshift/store"
)

var infoCommand = command{
	name:      "info",
	arguments: "DB",
	summary:   "Show the corpora, runs and entries in a database",
	details: `Lists every corpus and run. Then it shows one run's periods, its settings, the warnings that it printed and the
commands that made it, every ingest, and how well its periods' vectors fit each other. Last come the words that have an entry.
Commands and ingests come with the flags that were given.`,
	examples: `lexshift info speeches.duckdb
lexshift info speeches.duckdb --run half-centuries --format json
lexshift info novels.duckdb --by author`,
	define: func(cl *call, flags *pflag.FlagSet) func(context.Context, []string) error {
		var run string
		runFlag(flags, &run)
		by := flags.String("by", "", "show instead what each period is made of, by this `FIELD` of the documents")
		corpus := flags.String("corpus", "", "with --by, take the whole corpus of this `NAME` instead of a run")
		format := formatFlag(flags)
		return func(ctx context.Context, args []string) error {
			if *by != "" {
				return printComposition(ctx, cl, args[0], *corpus, run, *by, *format)
			}
			if *corpus != "" {
				return usagef("--corpus goes with --by FIELD; without both, info lists every corpus")
			}
			var sections []output.Section
			err := cl.database(args[0]).Use(ctx, store.Read, func(db *store.DB) (err error) {
				sections, err = describe(ctx, cl, db, run)
				return err
			})
			if err != nil {
				return err
			}
			return printSections(cl, *format, sections)
		}
	},
}

// printComposition takes the run, or the corpus if one is named or there is no run yet.
func printComposition(ctx context.Context, cl *call, path, corpus, run, field string, format output.Format) error {
	var table store.Table
	err := cl.database(path).Use(ctx, store.Read, func(db *store.DB) error {
		runs, err := db.Runs(ctx)
		if err != nil {
			return err
		}
		if corpus != "" || len(runs) == 0 && run == "" {
			if corpus, err = db.FindCorpus(ctx, corpus); err != nil {
				return err
			}
			shares, err := db.CorpusComposition(ctx, corpus, field)
			table = evidence.CompositionTable(shares, "corpus")
			return err
		}
		if run, err = findRun(ctx, db, run); err != nil {
			return err
		}
		shares, err := db.RunComposition(ctx, run, field)
		table = evidence.CompositionTable(shares, "period")
		return err
	})
	if err != nil {
		return err
	}
	return format.Write(cl.stdout, table)
}

// describe returns the corpora, the runs, the details of one run, which are empty while there is none, the ingests and the entries.
func describe(ctx context.Context, cl *call, db *store.DB, run string) ([]output.Section, error) {
	corpora, err := evidence.Corpora(ctx, db)
	if err != nil {
		return nil, err
	}
	runs, err := evidence.RunList(ctx, db)
	if err != nil {
		return nil, err
	}
	if len(runs.Rows) == 0 && run == "" {
		cl.report.Note("No runs yet; make one with lexshift train.")
		if err := noteKeptJudgments(ctx, cl, db); err != nil {
			return nil, err
		}
	} else if run, err = findRun(ctx, db, run); err != nil {
		return nil, err
	}
	periods, errPeriods := evidence.PeriodContents(ctx, db, run)
	settings, errSettings := evidence.Settings(ctx, db, run, new(evidence.PathNames))
	warnings, errWarnings := evidence.RunWarnings(ctx, db, run)
	commands, errCommands := evidence.RunCommands(ctx, db, run)
	ingests, errIngests := evidence.IngestList(ctx, db)
	alignments, errAlignments := evidence.Alignments(ctx, db, run)
	entries, errEntries := evidence.EntryList(ctx, db)
	return []output.Section{
		{Key: "corpora", Title: "Corpora", Table: store.TableOf(corpora)},
		{Key: "runs", Title: "Runs", Table: runs},
		{Key: "periods", Title: "Periods of " + run, Table: periods},
		{Key: "settings", Title: "Settings of " + run, Table: store.TableOf(settings)},
		{Key: "warnings", Title: "Warnings of " + run, Table: store.TableOf(warnings)},
		{Key: "commands", Title: "Commands of " + run, Table: commands},
		{Key: "ingests", Title: "Ingests", Table: ingests},
		{Key: "alignments", Title: "Fit of the vectors of " + run, Table: alignments},
		{Key: "entries", Title: "Entries", Table: store.TableOf(entries)},
	}, cmp.Or(errPeriods, errSettings, errWarnings, errCommands, errIngests, errAlignments, errEntries)
}

func printSections(cl *call, format output.Format, sections []output.Section) error {
	for i := range sections {
		sections[i].Table = format.Tidy(sections[i].Table)
	}
	return format.WriteSections(cl.stdout, sections)
}
