package main

import (
	"context"
	"os"

	"github.com/spf13/pflag"

	"lexshift/cmd/lexshift/internal/exhibit"
	"lexshift/cmd/lexshift/internal/output"
	"lexshift/store"
)

var infoCommand = command{
	name:      "info",
	arguments: "DB",
	summary:   "Show the corpora and runs in a database",
	details:   "Lists every corpus and run, then the periods and settings of one run.",
	examples: `lexshift info speeches.duckdb
lexshift info speeches.duckdb --run half-centuries --format json
lexshift info novels.duckdb --by author`,
	define: func(flags *pflag.FlagSet) func(context.Context, []string) error {
		var run string
		runFlag(flags, &run)
		by := flags.String("by", "", "show instead what each period is made of, by this `FIELD` of the documents")
		corpus := flags.String("corpus", "", "with --by, take the whole corpus of this `NAME` instead of a run")
		format := formatFlag(flags)
		return func(ctx context.Context, args []string) error {
			if *by != "" {
				return printComposition(ctx, args[0], *corpus, run, *by, *format)
			}
			if *corpus != "" {
				return usagef("--corpus goes with --by FIELD; without both, info lists every corpus")
			}
			var sections []output.Section
			err := database(args[0]).Use(ctx, store.Read, func(db *store.DB) (err error) {
				sections, err = describe(ctx, db, run)
				return err
			})
			if err != nil {
				return err
			}
			return printSections(*format, sections)
		}
	},
}

// printComposition takes the run, or the corpus if one is named or there is no run yet.
func printComposition(ctx context.Context, path, corpus, run, field string, format output.Format) error {
	var table store.Table
	err := database(path).Use(ctx, store.Read, func(db *store.DB) error {
		runs, err := db.Strings(ctx, "SELECT run FROM runs")
		if err != nil {
			return err
		}
		if corpus != "" || len(runs) == 0 && run == "" {
			if corpus, err = db.FindCorpus(ctx, corpus); err == nil {
				table, err = db.CorpusComposition(ctx, corpus, field)
			}
		} else if run, err = db.FindRun(ctx, run); err == nil {
			table, err = db.RunComposition(ctx, run, field)
		}
		return err
	})
	if err != nil {
		return err
	}
	return format.Write(os.Stdout, table)
}

func describe(ctx context.Context, db *store.DB, run string) ([]output.Section, error) {
	sections, err := ask(ctx, db,
		question{"corpora", "Corpora", exhibit.CorporaQuery, nil},
		question{"runs", "Runs", `
			SELECT run, corpus, method, (SELECT count(*) FROM periods p WHERE p.run = r.run) AS periods, finished AS finished_utc
			FROM runs r ORDER BY position`, nil})
	if err != nil {
		return nil, err
	}
	if len(sections[1].Rows) == 0 && run == "" {
		report.Note("No runs yet; make one with lexshift train.")
	} else if run, err = db.FindRun(ctx, run); err != nil {
		return nil, err
	}
	ofRun, err := ask(ctx, db,
		question{"periods", "Periods of " + run, `
			SELECT period, documents, tokens,
				(SELECT count(*) FROM vocabulary v WHERE v.run = p.run AND v.period = p.period) AS words,
				(SELECT count(*) FROM embeddings e WHERE e.run = p.run AND e.period = p.period)
					+ (SELECT count(*) FROM usages u WHERE u.run = p.run AND u.period = p.period) AS vectors
			FROM periods p WHERE run = ? ORDER BY position`, []any{run}},
		question{"settings", "Settings of " + run, exhibit.SettingsQuery, []any{run}})
	return append(sections, ofRun...), err
}

// question is a query whose answer becomes a section of the output.
type question struct {
	key, title, query string
	args              []any
}

func ask(ctx context.Context, db *store.DB, questions ...question) (sections []output.Section, err error) {
	for _, q := range questions {
		table, err := db.Query(ctx, q.query, q.args...)
		if err != nil {
			return nil, err
		}
		sections = append(sections, output.Section{Key: q.key, Title: q.title, Table: table})
	}
	return sections, nil
}

func printSections(format output.Format, sections []output.Section) error {
	for i := range sections {
		sections[i].Table = format.Tidy(sections[i].Table)
	}
	return format.WriteSections(os.Stdout, sections)
}
