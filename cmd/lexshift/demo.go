package main

import (
	"context"
	"fmt"
	"os"
	"path/filepath"

	"github.com/spf13/pflag"

	"lexshift/cmd/lexshift/internal/demo"
	"lexshift/cmd/lexshift/internal/output"
	"lexshift/store"
	"lexshift/training"
)

var demoCommand = command{
	name:      "demo",
	arguments: "[DB]",
	summary:   "Try lexshift on a generated corpus with known changes",
	details: `Writes a corpus in which some words gain or lose a sense and others change only in frequency, runs the
pipeline on it, and shows what was planted beside what was found. Name a new DB to keep the result.`,
	examples: "lexshift demo\nlexshift demo demo.duckdb",
	define: func(flags *pflag.FlagSet) func(context.Context, []string) error {
		settings := training.Defaults()
		flags.IntVar(&settings.Seed, "seed", settings.Seed, "seed of the corpus and the training")
		format := formatFlag(flags)
		return func(ctx context.Context, args []string) error {
			if err := settings.Validate(); err != nil {
				return usageError{err}
			}
			scratch, err := os.MkdirTemp("", "lexshift-demo-")
			if err != nil {
				return err
			}
			defer func() { _ = os.RemoveAll(scratch) }()
			path := append(args, filepath.Join(scratch, "demo.duckdb"))[0]
			if _, err := os.Stat(path); err == nil {
				return fmt.Errorf("%s exists, and the demo makes a database of its own; name a new file", path)
			}
			if err := trainDemo(ctx, path, filepath.Join(scratch, "texts"), settings); err != nil {
				return err
			}
			if err := printDemo(ctx, path, *format); err != nil {
				return err
			}
			if len(args) == 0 {
				report.Note("To keep the result and explore it: lexshift demo demo.duckdb")
			} else {
				report.Note("Next: lexshift explain %s mouse", path)
			}
			return nil
		}
	},
}

func trainDemo(ctx context.Context, path, folder string, settings training.Settings) error {
	if err := os.Mkdir(folder, 0o755); err != nil {
		return err
	}
	if err := demo.Write(folder, uint64(settings.Seed)); err != nil {
		return err
	}
	in := ingestFlags{Ingest: store.Ingest{Corpus: "demo", Threads: settings.Threads}}
	if err := in.Pattern.Set(`(?P<year>\d{4})_(?P<author>[a-z])`); err != nil {
		return err
	}
	if _, err := in.ingest(ctx, path, []string{folder}); err != nil {
		return err
	}
	settings.Name, settings.Split = "demo", fmt.Sprint(demo.Split)
	_, err := training.Run(ctx, database(path), settings)
	return err
}

// printDemo lists the planted words, and the top of the ranking whatever it holds.
func printDemo(ctx context.Context, path string, format output.Format) error {
	var words, stories []string
	changes := 0
	for _, plant := range demo.Plants() {
		words, stories = append(words, plant.Word), append(stories, plant.Story)
		if plant.Changes {
			changes++
		}
	}
	return database(path).Use(ctx, store.Read, func(db *store.DB) error {
		table, err := db.Query(ctx, `
			SELECT rank, word, score, count_a, count_b, q, changed, coalesce(story, 'nothing') AS planted
			FROM changes LEFT JOIN (SELECT unnest(?::VARCHAR[]) AS word, unnest(?::VARCHAR[]) AS story) USING (word)
			WHERE story IS NOT NULL OR changed OR rank <= ? ORDER BY rank`, words, stories, changes+3)
		if err != nil {
			return err
		}
		return format.Write(os.Stdout, format.Tidy(table))
	})
}
