package main

import (
	"context"
	"errors"
	"slices"

	"github.com/spf13/pflag"

	"lexshift/internal/study/sample"
	"lexshift/store"
)

// questionFlags are those of a command that asks a run about some words, which are its arguments or stand in a file.
type questionFlags struct {
	run, wordsFile, unit string
	encoding             encodingFlag
}

func (q *questionFlags) define(flags *pflag.FlagSet) {
	runFlag(flags, &q.run)
	flags.StringVar(&q.wordsFile, "words", "", "`FILE` of further words")
	flags.StringVar(&q.unit, "unit", "", "intervals resample whole authors, countries or another `FIELD` (default: as the run's test does)")
	q.encoding.define(flags)
}

// ask opens the database that the first argument names, and calls answer with the run and with the words as it spells them.
// A word that the run lacks is named and left out; if it lacks them all, that is an error.
func (q *questionFlags) ask(ctx context.Context, cl *call, args []string, answer func(db *store.DB, run string, words []string) error) error {
	return q.askAsTyped(ctx, cl, args, func(db *store.DB, run string, typed []string) error {
		words, err := knownWords(ctx, cl, db, run, typed)
		if err != nil {
			return err
		}
		return answer(db, run, words)
	})
}

// askAsTyped is ask for a caller that looks the words up itself.
func (q *questionFlags) askAsTyped(ctx context.Context, cl *call, args []string, answer func(db *store.DB, run string, typed []string) error) error {
	listed, err := q.encoding.readWords(cl, q.wordsFile)
	if err != nil {
		return err
	}
	return useRun(ctx, cl, args[0], store.Read, q.run, func(db *store.DB, run string) error {
		if err := db.CheckField(ctx, run, "--unit", sample.UnitField(q.unit, "")); err != nil {
			return err
		}
		return answer(db, run, slices.Concat(args[1:], listed))
	})
}

// knownWords returns those of some typed words that a run has, each once and as the run spells it, and notes the others.
// It returns an error if there are words and the run has none of them.
func knownWords(ctx context.Context, cl *call, db *store.DB, run string, typed []string) (words []string, err error) {
	words, unknown, err := db.SortOutWords(ctx, run, typed)
	if err != nil {
		return nil, err
	}
	return words, leftOut(cl, unknown, len(words))
}

// leftOut notes the words that a run lacks, or returns them as an error if it has none of the others.
func leftOut(cl *call, unknown []error, known int) error {
	if known == 0 {
		return errors.Join(unknown...)
	}
	for _, problem := range unknown {
		cl.report.Note("Left out: %v", problem)
	}
	return nil
}

// needWords refuses a command line that names no word.
func (q *questionFlags) needWords(command string, args []string) error {
	if len(args) == 1 && q.wordsFile == "" {
		return usagef("WORD is missing; write lexshift %s DB WORD..., or give --words FILE", command)
	}
	return nil
}
