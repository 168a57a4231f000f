package main

import (
	"context"
	"errors"
	"slices"

	"lexshift/cmd/lexshift/internal/output"
	"lexshift/internal/study/annotate"
	"lexshift/internal/study/evidence"
	"lexshift/store"
)

// print shows what follows from the judgments of some words and those of --words, or without any, of all words.
func (a *annotateFlags) print(ctx context.Context, cl *call, database string, words []string) error {
	var results annotate.Results
	args := append([]string{database}, words...)
	err := a.question.askAsTyped(ctx, cl, args, func(db *store.DB, run string, typed []string) (err error) {
		if a.question.run == "" {
			if run, err = annotate.RunToShow(ctx, db, run, cl.report); err != nil {
				return err
			}
		}
		if *a.format == output.Table {
			cl.report.Note("In the periods of the run %s:", run)
		}
		results, err = annotate.ResultsOf(ctx, db, run, typed, a.question.isRegex, cl.report)
		return err
	})
	if errors.Is(err, store.ErrNoRuns) {
		noteKept := func(db *store.DB) error { return noteKeptJudgments(ctx, cl, db) }
		return errors.Join(err, cl.database(database).Use(ctx, store.Read, noteKept))
	}
	if err != nil {
		return err
	}
	sections := a.sections(results)
	if len(sections) == 1 && *a.format != output.Table {
		return a.format.Write(cl.stdout, sections[0].Table)
	}
	return printSections(cl, *a.format, sections)
}

// sections returns the parts that --show names.
func (a *annotateFlags) sections(results annotate.Results) []output.Section {
	senses := evidence.JudgedSharesTable(results.Shares)
	if *a.format == output.Table {
		senses = judgedSharesForReading(results.Shares)
	}
	sections := []output.Section{
		{Key: "agreement", Title: "Agreement", Table: store.TableOf(results.Agreement)},
		{Key: "change", Title: "Change", Table: store.TableOf(results.Changes)},
		{Key: "senses", Title: "Senses", Table: senses},
	}
	return slices.DeleteFunc(sections, func(s output.Section) bool { return a.show != "all" && a.show != s.Key })
}

// judgedSharesForReading returns the columns that a reader needs, with each example cut to the words around its own.
func judgedSharesForReading(shares []evidence.JudgedShare) store.Table {
	table := output.MarkedIn(evidence.JudgedSharesTable(shares), shares)
	return table.Only("word", "sense", "period", "uses", "share", "low", "high", "text")
}

// noteKeptJudgments says that a database without runs still has its judgments, if it has any.
func noteKeptJudgments(ctx context.Context, cl *call, db *store.DB) error {
	kept, err := db.CountAllJudgments(ctx)
	if kept.Judgments > 0 {
		cl.report.Note("The database keeps %s. They count in any new run that has their uses.", kept)
	}
	return err
}
