package main

import (
	"cmp"
	"context"
	"strings"

	"github.com/spf13/pflag"

	"lexshift/training"
)

const periodsHelp = `Periods come from --split, --periods or --every. Without one of them, several PATHs are a period each,
and a single PATH is split at the year where its tokens halve.`

var trainCommand = command{
	name:      "train",
	arguments: "DB",
	summary:   "Train and score a run on an ingested corpus",
	details:   periodsHelp + "\nThe file is closed while training. The same seed gives the same vectors at any --threads.",
	examples: `lexshift train speeches.duckdb --split 1900
lexshift train speeches.duckdb --every 50 --name half-centuries --dim 50
lexshift train speeches.duckdb --periods 1790..1860,1946..2021 --seeds 5
lexshift train novels.duckdb --by region --split 1900 --unit author --where "genre = 'prose'"`,
	define: func(flags *pflag.FlagSet) func(context.Context, []string) error {
		settings := trainFlags(flags)
		words := flags.String("words", "", "`FILE` of target words, which get a row in changes even where they are too rare")
		var rule ruleFlags
		rule.define(flags)
		var encoding encodingFlag
		encoding.define(flags)
		return func(ctx context.Context, args []string) (err error) {
			settings.Rule, err = rule.Apply(settings.Rule)
			if err := cmp.Or(err, settings.Validate()); err != nil {
				return usageError{err}
			}
			if err := settings.readLists(encoding, *words); err != nil {
				return err
			}
			_, err = train(ctx, args[0], settings.Settings)
			return err
		}
	},
}

type trainSettings struct {
	training.Settings
	phrasesFile string
}

func (s *trainSettings) readLists(encoding encodingFlag, wordsFile string) (err error) {
	if s.Words, err = encoding.readWords(wordsFile); err == nil {
		s.Phrases, err = encoding.readWords(s.phrasesFile)
	}
	return err
}

func trainFlags(flags *pflag.FlagSet) *trainSettings {
	s := trainSettings{Settings: training.Defaults()}
	flags.StringVar(&s.Split, "split", "", "compare the time before `YEAR` with the time from it on")
	flags.StringVar(&s.Periods, "periods", "", "compare these `RANGES`, as in 1790..1899,1900..2021")
	flags.StringVar(&s.Every, "every", "", "compare periods of `N` years (or months: 6m), starting at multiples of N")
	flags.StringVar(&s.By, "by", "", "compare the groups of this `FIELD`; beside one of the flags above, compare the periods within each group")
	flags.IntVar(&s.MinTokens, "min-tokens", s.MinTokens, "a group with fewer tokens in a period is named and left out")
	flags.StringVar(&s.Where, "where", "", "keep the documents that meet this `SQL` condition")
	flags.StringVar(&s.phrasesFile, "phrases", "", "`FILE` of expressions, such as human rights, that count as one word in this run")
	flags.StringVar(&s.Corpus, "corpus", "", "`NAME` of the corpus (default: the only one)")
	flags.StringVar(&s.Name, "name", "", "`NAME` of the run (default: the method and a number)")
	flags.StringVar(&s.Method, "method", s.Method, "`METHOD` that makes the periods comparable: "+strings.Join(training.Methods(), ", "))
	flags.IntVar(&s.Dim, "dim", s.Dim, "dimensions of a vector")
	flags.IntVar(&s.Window, "window", s.Window, "words of context on each side")
	flags.IntVar(&s.Epochs, "epochs", s.Epochs, "passes over the text")
	flags.IntVar(&s.MinCount, "min-count", s.MinCount, "uses that a word needs in a period to get a vector there")
	flags.IntVar(&s.Negative, "negative", s.Negative, "noise words per window")
	flags.Float64Var(&s.Exponent, "exponent", s.Exponent, "noise words are drawn by their count to this power")
	flags.Float64Var(&s.Sample, "sample", s.Sample, "thin out words more frequent than this share; 0 keeps all")
	flags.Float64Var(&s.Rate, "rate", s.Rate, "learning rate at the start")
	flags.IntVar(&s.Seed, "seed", s.Seed, "seed of every random choice")
	flags.IntVar(&s.Seeds, "seeds", s.Seeds, "models to train and average for each period")
	flags.StringVar(&s.Unit, "unit", "", "shuffle whole authors, countries or another `FIELD` in the context test (default: documents)")
	flags.BoolVar(&s.NoTest, "no-test", false, "skip the context test, and so p and q")
	flags.IntVar(&s.Threads, "threads", s.Threads, "tasks at once (default: every core)")
	flags.Lookup("threads").DefValue = "0" // keeps this machine's number out of the help
	return &s
}

func train(ctx context.Context, path string, settings training.Settings) (string, error) {
	name, err := training.Run(ctx, database(path), settings)
	if err == nil {
		report.Note("Stored the run %s in %s.", name, path)
	}
	return name, err
}
