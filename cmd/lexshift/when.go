package main

import (
	"context"
	"os"

	"github.com/spf13/pflag"

	"lexshift/cmd/lexshift/internal/evidence"
	"lexshift/cmd/lexshift/internal/output"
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
Without a WORD it lists the changed words, the earliest first.`,
	examples: `lexshift when speeches.duckdb climate sustainable
lexshift when speeches.duckdb climate --show curve --format csv
lexshift when speeches.duckdb climate --show uses`,
	define: func(flags *pflag.FlagSet) func(context.Context, []string) error {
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
			var dating store.Dating
			if err := question.ask(ctx, args, func(db *store.DB, run string, words []string) error {
				pair, err := pairs.chooseOne(ctx, db, run)
				if err == nil && words == nil {
					words, err = evidence.DatedWords(ctx, db, pair)
				}
				if err == nil {
					dating, err = evidence.When(ctx, db, pair, words, question.unit)
				}
				return err
			}); err != nil {
				return err
			}
			table := evidence.Turns(dating.Onsets, *kind == "turns")
			if details, isDetail := map[string]store.Table{"curve": dating.Curves, "uses": dating.Uses}[*kind]; isDetail {
				for _, r := range evidence.Rows(table) {
					if r["onset"] == nil {
						report.Note("%s: %s.", r["word"], r["note"])
					}
				}
				for _, gap := range dating.Gaps {
					report.Note("No texts are from %s, so nothing is known of that time.", gap)
				}
				table = details
			}
			if *format == output.Table {
				switch *kind {
				case "uses":
					table = evidence.NewTable(marked(evidence.Rows(table)), "word", "turn", "year", "month", "title", "text")
				case "onset":
					table = output.Without(table, "turn", "kind")
				}
				table = format.Tidy(output.Without(table, "period_a", "period_b"))
			}
			return format.Write(os.Stdout, table)
		}
	},
}
