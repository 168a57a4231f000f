package main

import (
	"context"
	"slices"
	"strings"

	"github.com/spf13/pflag"

	"lexshift/internal/study/evidence"
	"lexshift/internal/study/sample"
	"lexshift/store"
)

// questionFlags are those of a command that asks a run about some words, which are its arguments or stand in a file.
type questionFlags struct {
	run, wordsFile, unit string
	encoding             encodingFlag
	isRegex              bool
	sense                string // set only where the command declares senseFlag
}

func (q *questionFlags) define(flags *pflag.FlagSet) {
	runFlag(flags, &q.run)
	flags.StringVar(&q.wordsFile, "words", "", "`FILE` of further words or queries")
	regexFlag(flags, &q.isRegex)
	flags.StringVar(&q.unit, "unit", "", "intervals resample whole authors, countries or another `FIELD` (default: as the run's test does)")
	q.encoding.define(flags)
}

func senseFlag(flags *pflag.FlagSet, sense *string) {
	flags.StringVar(sense, "sense", "", "keep the one word to this `SENSE` of its entry, by its number or its name; lexshift senses lists them")
}

// checkSense refuses a --sense that is empty, or that has not just one word to belong to.
func checkSense(flags *pflag.FlagSet, words []string) error {
	switch sense := flags.Lookup("sense"); {
	case !sense.Changed:
		return nil
	case strings.TrimSpace(sense.Value.String()) == "":
		return usagef("--sense is empty; give the number or the name of a sense, or leave it out")
	case len(words) != 1 || flags.Changed("words"):
		return usagef("--sense belongs to one word; give just one word or query after DB")
	}
	return nil
}

func regexFlag(flags *pflag.FlagSet, isRegex *bool) {
	flags.BoolVar(isRegex, "regex", false, "read each part of a query as a regular expression for a whole word")
}

// aboutQueries ends the help of a command that asks a run about words.
const aboutQueries = `
A WORD may be a query: train,trains or 'train*' or "on record". Its forms count as one, and a note says which they are.`

// ask opens the database that the first argument names, and calls answer with the run and with what inRun makes of the queries.
func (q *questionFlags) ask(ctx context.Context, cl *call, args []string, answer func(db *store.DB, run string, asked evidence.Asked) error) error {
	return q.askAsTyped(ctx, cl, args, func(db *store.DB, run string, typed []string) error {
		asked, err := q.inRun(ctx, cl, db, run, typed)
		if err != nil {
			return err
		}
		return answer(db, run, asked)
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

// inRun returns what some queries stand for in a run's own texts, and notes their forms and those that are left out.
// It returns an error if there are queries and all are left out.
func (q *questionFlags) inRun(ctx context.Context, cl *call, db *store.DB, run string, typed []string) (evidence.Asked, error) {
	asked, err := evidence.AskSense(ctx, db, run, typed, q.isRegex, q.sense)
	if err != nil {
		return asked, err
	}
	asked = asked.InRun()
	return asked, asked.Report(cl.report)
}

// needWords refuses a command line that names no word.
func (q *questionFlags) needWords(command string, args []string) error {
	if len(args) == 1 && q.wordsFile == "" {
		return usagef("WORD is missing; write lexshift %s DB WORD..., or give --words FILE", command)
	}
	return nil
}
