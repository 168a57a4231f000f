package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/spf13/pflag"

	"lexshift/internal/progress"
	"lexshift/internal/say"
	"lexshift/internal/wordlist"
	"lexshift/store"
	"lexshift/training"
	"lexshift/training/static"
)

const periodsHelp = `Periods come from --split, --periods or --every. Without one of them, several PATHs are a period each,
and a single PATH is split at the year where its tokens halve.`

var trainCommand = command{
	name:      "train",
	arguments: "DB",
	summary:   "Train and score a run on an ingested corpus",
	wait:      trainingWait,
	details: periodsHelp + `
The flags from --method to --centre take lists, as in --dim 50,100, and make a run for each combination.
The file is closed while training. The same seed gives the same vectors at any --threads.
Finished tasks are kept in DB.work until their run is stored, and after any interruption the same command goes on.`,
	examples: `lexshift train speeches.duckdb --split 1900
lexshift train speeches.duckdb --every 50 --name half-centuries --dim 50
lexshift train speeches.duckdb --periods 1790..1860,1946..2021 --seeds 5
lexshift train speeches.duckdb --split 1900 --method sgns-op,glove-vi --dim 50,100 --name grid
lexshift train speeches.duckdb --method transformer --from-run half-centuries --candidates 20
lexshift train novels.duckdb --by region --split 1900 --unit author --where "genre = 'prose'"
lexshift train speeches.duckdb --every 20 --seeds 5 --slurm --sbatch=--time=2:00:00 --sbatch=--mem=8G`,
	define: func(flags *pflag.FlagSet) func(context.Context, []string) error {
		settings := trainFlags(flags)
		words := flags.String("words", "", "`FILE` of target words: they get a row in changes even if too rare, and elmo and transformer take only them")
		var cluster slurmFlags
		cluster.define(flags)
		var rule ruleFlags
		rule.define(flags)
		var encoding encodingFlag
		encoding.define(flags)
		return func(ctx context.Context, args []string) error {
			if err := cmp.Or(settings.resolve(rule), cluster.validate()); err != nil {
				return usageError{err}
			}
			if err := settings.readLists(encoding, *words); err != nil {
				return err
			}
			if cluster.enabled {
				return cluster.submit(ctx, args[0], settings.runs())
			}
			_, err := settings.train(ctx, args[0])
			return err
		}
	},
}

// trainSettings holds what all runs of a command share, and the runs.
type trainSettings struct {
	training.Settings
	phrasesFile, goldFile string
	grid                  grid
	cells                 []cell
}

func (s *trainSettings) resolve(rule ruleFlags) (err error) {
	s.Memory = access.Memory
	s.cells, err = s.grid.cells(s.Settings, rule)
	return err
}

func (s *trainSettings) readLists(encoding encodingFlag, wordsFile string) (err error) {
	if s.Words, err = encoding.readWords(wordsFile); err == nil {
		s.Phrases, err = encoding.readWords(s.phrasesFile)
	}
	if err != nil || s.goldFile == "" {
		return err
	}
	lists, err := wordlist.GoldReader{Encoding: encoding.Encoding, Report: report}.Read([]string{s.goldFile})
	for _, list := range lists {
		for _, label := range list.Labels {
			s.Words = append(s.Words, label.Word)
		}
	}
	return err
}

func trainFlags(flags *pflag.FlagSet) *trainSettings {
	s := trainSettings{Settings: training.Defaults()}
	flags.StringVar(&s.Split, "split", "", "compare the time before `YEAR` with the time from it on")
	flags.StringVar(&s.Periods, "periods", "", "compare these `RANGES`, as in 1790..1899,1900..2021")
	flags.StringVar(&s.Every, "every", "", "compare periods of `N` years (or months: 6m), starting at multiples of N")
	flags.StringVar(&s.By, "by", "", "compare the groups of this `FIELD`; beside one of the flags above, compare the periods within each group")
	flags.StringVar(&s.Where, "where", "", "keep the documents that meet this `SQL` condition")
	flags.StringVar(&s.phrasesFile, "phrases", "", "`FILE` of expressions, such as human rights, that count as one word in this run")
	flags.StringVar(&s.Corpus, "corpus", "", "`NAME` of the corpus (default: the only one)")
	flags.StringVar(&s.Name, "name", "", "`NAME` of the run (default: the method and a number)")
	s.grid.define(flags)
	flags.StringVar(&s.Model, "model", "", "`NAME` or folder of a Hugging Face encoder (default "+training.DefaultTransformer+"); for elmo, an earlier run whose models to use again")
	flags.IntSliceVar(&s.Layers, "layers", s.Layers, "layers of ELMo or the transformer to average: 0 is the input and -1 the last")
	flags.StringVar(&s.Python, "python", s.Python, "the `PROGRAM` of a Python that has torch and transformers")
	flags.StringVar(&s.goldFile, "gold", "", "take the words of this gold list or `FOLDER` as targets")
	flags.StringVar(&s.FromRun, "from-run", "", "take the top words of this `RUN` as targets, and its periods unless others are given")
	flags.IntVar(&s.Candidates, "candidates", s.Candidates, "how many of them")
	flags.StringVar(&s.Unit, "unit", "", "shuffle whole authors, countries or another `FIELD` in the context test (default: documents)")
	flags.BoolVar(&s.NoTest, "no-test", false, "skip the context test, and so p and q")
	flags.IntVar(&s.Threads, "threads", s.Threads, "tasks at once (default: every core)")
	flags.Lookup("threads").DefValue = "0" // keeps this machine's number out of the help
	flags.BoolVar(&s.Hogwild, "hogwild", false, "put the threads that outnumber the tasks to work on the same models; no seed repeats such a run")
	return &s
}

// runs gives each cell what was learnt after the flags were read.
func (s *trainSettings) runs() []cell {
	for i := range s.cells {
		c := &s.cells[i]
		c.Corpus, c.Paths, c.Words, c.Phrases = s.Corpus, s.Paths, s.Words, s.Phrases
	}
	return s.cells
}

func newBatch(path string) *training.Batch {
	return &training.Batch{File: database(path), Stored: func(name string) { report.Note("Stored the run %s in %s.", name, path) }}
}

// train stores the runs one by one and returns the name of the last.
func (s *trainSettings) train(ctx context.Context, path string) (name string, err error) {
	batch := newBatch(path)
	if err := checkNames(ctx, batch.File, s.runs()); err != nil {
		return "", err
	}
	var diverged []string
	for i, c := range s.cells {
		if len(s.cells) > 1 {
			report.Note("Run %d of %d: %s.", i+1, len(s.cells), c.label)
		}
		if name, err = batch.Run(ctx, c.Settings); errors.Is(err, static.ErrDiverged) && len(s.cells) > 1 {
			diverged = append(diverged, c.label)
			report.Note("%s: %v.", c.label, err)
			continue
		} else if err != nil && i > 0 {
			return "", fmt.Errorf("%w\nThe grid stops here, with %s stored", err, say.Count(i-len(diverged), "run"))
		} else if err != nil {
			return "", err
		}
	}
	if batch.End(); len(diverged) > 0 {
		return "", fmt.Errorf("%d of the %d runs diverged: %s. The others are stored", len(diverged), len(s.cells), say.Some(diverged))
	}
	return name, nil
}

// checkNames keeps a grid from failing half-way on a name. A name may be taken by that very run, from an interrupted command.
func checkNames(ctx context.Context, file store.File, cells []cell) error {
	var taken []string
	if len(cells) == 1 {
		return nil
	}
	err := file.Use(ctx, store.Read, func(db *store.DB) (err error) {
		taken, err = db.Strings(ctx, "SELECT run FROM runs")
		return err
	})
	file.Report = progress.Silent{}
	for _, c := range cells {
		if err == nil && slices.Contains(taken, c.Name) {
			_, err = (&training.Batch{File: file}).Divide(ctx, c.Settings)
		}
	}
	return err
}
