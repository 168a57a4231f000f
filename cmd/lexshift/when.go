package main

import (
	"context"

	"github.com/spf13/pflag"

	"lexshift/cmd/lexshift/internal/output"
	"lexshift/internal/study/evidence"
	"lexshift/internal/study/findings"
	"lexshift/store"
)

var whenCommand = command{
	name:      "when",
	arguments: "DB [WORD...]",
	summary:   "Date a word's change from the dates of the documents",
	details: `onset is the first year of the new use's rise, with a 95% interval, and established the year by which half of the
rise is done. It also dates a use that dies out, and a word that appears or vanishes. It reads all the corpus's years, also
outside the run's periods. Where no turn stands out from chance, there is no year. Texts dated by month get months.
--show turns adds any further turns, curve gives the share by year, and uses the earliest sentences that show it.
Each word is dated by the pair of periods that explain takes for it. Without a WORD it lists the changed words, the earliest first.` + aboutQueries,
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
			if err := question.askAsTyped(ctx, cl, args, func(db *store.DB, run string, typed []string) error {
				asked, err := evidence.Ask(ctx, db, run, typed, question.isRegex)
				if err != nil {
					return err
				}
				if err := asked.Report(cl.report); err != nil {
					return err
				}
				groups, err := wordsToDate(ctx, cl, db, run, asked.Words, pairs)
				for _, group := range groups {
					dating, err := evidence.When(ctx, db, group.Pair, group.Words, asked.Items, question.unit)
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
	timeline, err := evidence.ReadTimeline(ctx, db, pair, nil)
	if err != nil {
		return nil, err
	}
	return []evidence.WordsOfPair{{Pair: pair, Words: timeline.Words()}}, nil
}

// datingTable returns the kind of rows that --show names. A reader gets fewer columns than a program.
func datingTable(cl *call, dating findings.Dating, kind string, format output.Format) store.Table {
	var whole, brief store.Table
	switch kind {
	case "onset":
		whole = evidence.TurnsTable(evidence.MainTurns(dating.Onsets))
		brief = whole.Without("turn", "kind")
	case "turns":
		whole = evidence.TurnsTable(dating.Onsets)
		brief = whole
	case "curve":
		noteUndated(cl, dating)
		whole = store.TableOf(dating.Curves)
		brief = whole
	case "uses":
		noteUndated(cl, dating)
		whole = store.TableOf(dating.Uses)
		brief = output.Marked(dating.Uses).Only("word", "turn", "year", "month", "title", "text")
	}
	if format == output.Table {
		return brief.Without("period_a", "period_b")
	}
	return whole
}

// noteUndated says why a word has no onset, and which times have no texts, beside rows that cannot say so.
func noteUndated(cl *call, dating findings.Dating) {
	for _, turn := range evidence.MainTurns(dating.Onsets) {
		if !turn.IsDated() {
			cl.report.Note("%s: %s.", turn.Word, turn.Note)
		}
	}
	for _, gap := range dating.Gaps {
		cl.report.Note("No texts are from %s, so nothing is known of that time.", gap)
	}
}
