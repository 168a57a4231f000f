package main

import (
	"context"
	"fmt"
	"os"
	"path/filepath"

	"github.com/spf13/pflag"

	"lexshift/cmd/lexshift/internal/demo"
	"lexshift/cmd/lexshift/internal/output"
	"lexshift/internal/invocation"
	"lexshift/internal/study/evidence"
	"lexshift/store"
	"lexshift/training"
)

var demoCommand = command{
	name:      "demo",
	arguments: "[DB]",
	summary:   "Try lexshift on a generated corpus with known changes",
	details: `Writes a corpus in which some words gain or lose a sense, one becomes a name, one enters a phrase and others change
only in frequency, runs the pipeline on it, and shows what was planted beside what was found. Name a new DB to keep the result.`,
	examples: "lexshift demo\nlexshift demo demo.duckdb",
	define: func(cl *call, flags *pflag.FlagSet) func(context.Context, []string) error {
		settings := training.Defaults()
		flags.IntVar(&settings.Seed, "seed", settings.Seed, "seed of the corpus and the training")
		format := formatFlag(flags)
		return func(ctx context.Context, args []string) error {
			if err := settings.Validate(); err != nil {
				return usageError{err}
			}
			scratch, err := os.MkdirTemp("", invocation.DemoFolderPrefix)
			if err != nil {
				return err
			}
			defer func() { _ = os.RemoveAll(scratch) }()
			path := append(args, filepath.Join(scratch, "demo.duckdb"))[0]
			if _, err := os.Stat(path); err == nil {
				return fmt.Errorf("%s exists, and the demo makes a database of its own; name a new file", path)
			}
			if err := trainDemo(ctx, cl, path, filepath.Join(scratch, "texts"), settings); err != nil {
				return err
			}
			if err := printDemo(ctx, cl, path, *format); err != nil {
				return err
			}
			if len(args) == 0 {
				cl.report.Note("To keep the result and explore it: lexshift demo demo.duckdb")
			} else {
				cl.report.Note("Next: lexshift explain %s mouse", path)
			}
			return nil
		}
	},
}

func trainDemo(ctx context.Context, cl *call, path, folder string, settings training.Settings) error {
	if err := os.Mkdir(folder, 0o755); err != nil {
		return err
	}
	if err := demo.Write(folder, uint64(settings.Seed)); err != nil {
		return err
	}
	texts := store.Texts{Paths: []string{folder}, Corpus: "demo", DatePattern: `(?P<year>\d{4})_(?P<author>[a-z])`, Threads: settings.Threads}
	texts.Command = invocation.Command{Name: "ingest", Paths: texts.Paths, Flags: []string{fmt.Sprint("--seed=", settings.Seed)}}
	if _, err := cl.database(path).Ingest(ctx, texts); err != nil {
		return err
	}
	settings.Name, settings.Split = "demo", fmt.Sprint(demo.Split)
	_, err := training.Run(ctx, cl.database(path), settings)
	return err
}

// printDemo lists the planted words, and the top of the ranking whatever it holds.
func printDemo(ctx context.Context, cl *call, path string, format output.Format) error {
	var words, stories []string
	changes := 0
	for _, plant := range demo.Plants() {
		words, stories = append(words, plant.Word), append(stories, plant.Story)
		if plant.Changes {
			changes++
		}
	}
	return cl.database(path).Use(ctx, store.Read, func(db *store.DB) error {
		table, err := evidence.PlantedRanking(ctx, db, words, stories, changes+3)
		if err != nil {
			return err
		}
		return format.Write(cl.stdout, format.Tidy(table))
	})
}
