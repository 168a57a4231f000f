package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"runtime"
	"slices"

	"github.com/spf13/pflag"

	"lexshift/internal/input/definitions"
	"lexshift/internal/period"
	"lexshift/internal/say"
	"lexshift/internal/study/entries"
	"lexshift/internal/study/search"
	"lexshift/store"
	"lexshift/training"
)

var sensesCommand = command{
	name:      "senses",
	arguments: "DB [QUERY...]",
	summary:   "Give a word its entry: its senses, their rise and their first use",
	wait:      trainingWait,
	details: `It reads the word's uses of all years with a sense encoder, and stores the entry with the corpus. It needs no run.
A QUERY is a word, forms joined by commas (train,trains), a pattern with * or ?, or a phrase of those. Asking again is
quick, and reads only new texts. The first use of the default model downloads 480 MB; --model corpus needs no download.
Without a QUERY it takes the newest run's changed words and candidates, or the targets of a DWUG folder, and revises
their causes. --all ranks the run's whole vocabulary by the shift of its senses.
--show chooses what is printed:
  senses    each sense, with its name, its share, its years and its first use
  examples  typical uses of each sense
  curve     each sense's share over time, with a 95% interval
  first     each sense's first sure use, and before it the doubtful ones; last does the same for its end
  change    how far the senses shifted between the run's periods, and which came or went
  uses      every use that was read, with the id that --label and annotate import take
  next      the uses that are most worth labelling
  sample    a blind random sample; once people have labelled it from the top, the shares are corrected by it
  unfit     the uses that fit none of the senses of --define`,
	examples: `lexshift senses speeches.duckdb train
lexshift senses speeches.duckdb train --show curve --every 20 --format csv
lexshift senses speeches.duckdb train --merge 2,4 --name 3=railway
lexshift senses speeches.duckdb train --undo
lexshift senses speeches.duckdb train --show sample --format csv > ana.csv
lexshift senses speeches.duckdb --all`,
	define: func(cl *call, flags *pflag.FlagSet) func(context.Context, []string) error {
		var s sensesFlags
		s.define(flags)
		return func(ctx context.Context, args []string) (err error) {
			if err := s.validate(flags, args[1:]); err != nil {
				return usageError{err}
			}
			maker := newMaker(cl, args[0], s.maker)
			defer func() { err = errors.Join(err, maker.Close()) }()
			made, err := s.make(ctx, cl, maker, args[1:])
			if errors.Is(err, entries.ErrNoWords) {
				return usagef("QUERY is missing, and %v; write lexshift senses DB QUERY", err)
			} else if err != nil {
				return blameRunFlag(err)
			}
			if err := s.corrections.apply(ctx, cl, args[0], made); err != nil {
				return err
			}
			return s.listing.print(ctx, cl, args[0], made)
		}
	},
}

type sensesFlags struct {
	maker                 entries.Maker
	request               entries.Request
	listing               sensesListing
	corrections           correctionFlags
	isRegex               bool
	wordsFile, defineFile string
	encoding              encodingFlag
}

func (s *sensesFlags) define(flags *pflag.FlagSet) {
	s.listing.define(flags)
	flags.StringVar(&s.maker.Model, "model", "", "`NAME` of the model: lexshift-small, corpus, or an encoder's name or folder "+
		"(default: the entry's own, or lexshift-small)")
	flags.StringVar(&s.defineFile, "define", "", "start from the senses in this `FILE`, a table with the columns word, sense, definition and example")
	s.corrections.define(flags)
	flags.BoolVar(&s.maker.Reset, "reset", false, "find the senses anew, and forget how they were named, merged and split; labels stay")
	flags.BoolVar(&s.request.All, "all", false, "read the run's whole vocabulary; it first says how long that takes")
	flags.StringVar(&s.request.Run, "run", "", "`NAME` of the run whose words and periods are taken (default: the newest)")
	flags.IntVar(&s.request.Candidates, "candidates", entries.DefaultCandidates, "without a QUERY, read so many words from the top of the ranking too")
	flags.StringVar(&s.wordsFile, "words", "", "without a QUERY, read the words in this `FILE`, and not the candidates")
	flags.IntVar(&s.maker.MaxUses, "max-uses", 0, "sample about so many uses of a word, beside those that its first and last uses need "+
		"(default: 2,000, or for a run's word 100 in each period)")
	flags.StringVar(&s.maker.Corpus, "corpus", "", "`NAME` of the corpus (default: the only one)")
	regexFlag(flags, &s.isRegex)
	s.encoding.define(flags)
	flags.IntVar(&s.maker.Threads, "threads", 0, "cores to use (default: every core)")
}

func (s *sensesFlags) validate(flags *pflag.FlagSet, queries []string) error {
	if s.request.All && !flags.Changed("show") {
		s.listing.show = "change"
	}
	switch {
	case len(queries) > 0 && (s.request.All || s.wordsFile != "" || flags.Changed("candidates")):
		return errors.New("--all, --words and --candidates choose the words; drop them, or the QUERY")
	case s.request.All && (s.wordsFile != "" || s.defineFile != ""):
		return errors.New("--all reads every word; drop it, or --words and --define")
	case len(queries) == 0 && s.maker.Reset && s.wordsFile == "":
		return errors.New("--reset forgets people's corrections, so it needs a QUERY or --words")
	case s.corrections.IsUndo && (s.maker.Reset || s.defineFile != ""):
		return errors.New("--undo goes with neither --reset nor --define; give it in a command of its own")
	case flags.Changed("max-uses"):
		if err := say.Within("--max-uses", s.maker.MaxUses, 20, entries.MostUses); err != nil {
			return err
		}
	}
	_, _, errEvery := period.Step(s.listing.steps.Every)
	return cmp.Or(
		s.listing.validate(flags), errEvery, s.corrections.parse(len(queries)),
		say.Within("--candidates", s.request.Candidates, 0, 10_000), say.Within("--threads", s.maker.Threads, 0, 4096),
	)
}

// newMaker returns a maker with some settings for the database at a path. Close it.
func newMaker(cl *call, path string, maker entries.Maker) *entries.Maker {
	maker.File = cl.database(path)
	maker.Threads = cmp.Or(maker.Threads, runtime.GOMAXPROCS(0))
	maker.TrainVectors = func(ctx context.Context, corpus string) (store.Vectors, error) {
		return training.CorpusVectors(ctx, maker.File, corpus, maker.Threads)
	}
	return &maker
}

// readSensesOfRun does what lexshift senses does without a QUERY, and prints nothing.
func readSensesOfRun(ctx context.Context, cl *call, path, run, model string, threads int) error {
	maker := newMaker(cl, path, entries.Maker{Model: model, Threads: threads})
	_, err := maker.Answer(ctx, entries.Request{Run: run, Candidates: entries.DefaultCandidates})
	return errors.Join(err, maker.Close())
}

// make reads the files, and makes the entries that the command is about.
func (s *sensesFlags) make(ctx context.Context, cl *call, maker *entries.Maker, queries []string) (made entries.Made, err error) {
	if s.request.Listed, err = s.encoding.readWords(cl, s.wordsFile); err != nil {
		return made, err
	}
	if s.defineFile != "" {
		if s.request.Defined, err = definitions.Read(s.defineFile, s.encoding.Encoding, cl.report); err != nil {
			return made, err
		}
	}
	for _, text := range queries {
		s.request.Queries = append(s.request.Queries, search.Query{Text: text, Regex: s.isRegex})
	}
	s.request.WithChanges = s.listing.show == "change"
	s.request.WithEnds = slices.Contains([]string{"first", "last"}, s.listing.show)
	if s.onlyCorrects() {
		made, err = maker.Existing(ctx, s.request.Queries[0])
		if err != nil || made.Words != nil {
			return made, err
		}
		if s.corrections.IsUndo || s.corrections.Seen != "" {
			return made, fmt.Errorf("%s has no entry to correct; make it first", queries[0])
		}
	}
	return maker.Answer(ctx, s.request)
}

// onlyCorrects reports whether the command corrects an entry, and has no flag that asks for uses to be read.
// An entry is then corrected as the person saw it, and needs no model.
func (s *sensesFlags) onlyCorrects() bool {
	isForModel := s.maker.Model != "" || s.maker.Reset || s.maker.MaxUses != 0 || s.defineFile != ""
	isForRun := s.request.Run != "" || s.request.WithChanges
	return !s.corrections.IsEmpty() && !isForModel && !isForRun && !s.request.WithEnds
}
