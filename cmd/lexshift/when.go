package main

import (
	"context"

	"github.com/spf13/pflag"

	"lexshift/cmd/lexshift/internal/output"
	"lexshift/internal/study/evidence"
	"lexshift/store"
)

var whenCommand = command{
	name:      "when",
	arguments: "DB [WORD...]",
	summary:   "Date a word's change from the dates of the documents",
	details: `onset is the first year of the new use's rise, with a 95% interval, and established the year by which half of the
rise is done. It also dates a use that dies out, and a word that appears or vanishes. Dated documents between the run's
periods count too. Where no turn stands out from chance, there is no year. Texts dated by month get months.
--show turns adds any further turns, curve gives the share by year, and uses the earliest sentences that show it.
Each word is dated over the periods that explain takes for it. Without a WORD it lists the changed words, the earliest first.`,
	examples: `lexshift when speeches.duckdb climate sustainable
lexshift when speeches.duckdb climate --show curve --format csv
lexshift when speeches.duckdb climate --show uses`,
	define: func(cl *call, flags *pflag.FlagSet) func(context.Context, []string) error {
		var question questionFlags
		var pairs pairFlags
		kind := flags.String("show", "onset", "`KIND` of rows: onset, turns, curve or uses")
		question.define(flags)
		pairs.defineOne(flags)
		format := formatFlag(flags)
		return func(ctx context.Context, args []string) error {
			if err := oneOf("--show", kind, []string{"onset", "turns", "curve", "uses"}); err != nil {
				return usageError{err}
			}
			var answers []output.Section
			if err := question.ask(ctx, cl, args, func(db *store.DB, run string, words []string) error {
				groups, err := wordsToDate(ctx, cl, db, run, words, pairs)
				for _, group := range groups {
					dating, err := evidence.When(ctx, db, group.Pair, group.Words, question.unit)
					if err != nil {
						return err
					}
					answers = append(answers, output.Section{Title: group.String(), Table: datingTable(cl, dating, *kind, *format)})
				}
				return err
			}); err != nil {
				return err
			}
			return printAnswers(cl, *format, answers...)
		}
	},
}

// wordsToDate returns the given words, each with its pair, or for none the changed words of the pair that rank takes.
func wordsToDate(ctx context.Context, cl *call, db *store.DB, run string, words []string, pairs pairFlags) ([]evidence.WordsOfPair, error) {
	if words != nil {
		return pairs.forWords(ctx, db, run, words)
	}
	pair, err := pairs.chooseOne(ctx, cl, db, run, evidence.OfVocabulary())
	if err != nil {
		return nil, err
	}
	if words, err = evidence.DatedWords(ctx, db, pair); err != nil {
		return nil, err
	}
	return []evidence.WordsOfPair{{Pair: pair, Words: words}}, nil
}

// datingTable returns the kind of rows that --show names. Where those cannot say why a word has no onset, it notes that.
func datingTable(cl *call, dating store.Dating, kind string, format output.Format) store.Table {
	table := evidence.Turns(dating.Onsets, kind == "turns")
	if details, isDetail := map[string]store.Table{"curve": dating.Curves, "uses": dating.Uses}[kind]; isDetail {
		for _, r := range evidence.Rows(table) {
			if r["onset"] == nil {
				cl.report.Note("%s: %s.", r["word"], r["note"])
			}
		}
		for _, gap := range dating.Gaps {
			cl.report.Note("No texts are from %s, so nothing is known of that time.", gap)
		}
		table = details
	}
	if format != output.Table {
		return table
	}
	switch kind {
	case "uses":
		table = evidence.NewTable(marked(evidence.Rows(table)), "word", "turn", "year", "month", "title", "text")
	case "onset":
		table = output.Without(table, "turn", "kind")
	}
	return output.Without(table, "period_a", "period_b")
}
