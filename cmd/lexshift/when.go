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
--show turns adds any further turns, curve gives the share by year, and uses early examples from a sample. Where the word
has an entry, uses gives instead the first use of each sense that rose, and the last of each that faded.
--sense dates the rise or the fade of one sense's share, from the word's entry, and needs no run.
Each word is dated by the pair of periods that explain takes for it. Without a WORD it lists the changed words, the earliest first.` + aboutQueries,
	examples: `lexshift when speeches.duckdb climate sustainable
lexshift when speeches.duckdb climate --show curve --format csv
lexshift when speeches.duckdb climate --show uses
lexshift when speeches.duckdb train --sense railway`,
	define: func(cl *call, flags *pflag.FlagSet) func(context.Context, []string) error {
		var question questionFlags
		var pairs pairFlags
		kind := flags.String("show", "onset", "`KIND` of rows: onset, turns, curve or uses")
		question.define(flags)
		senseFlag(flags, &question.sense)
		corpus := flags.String("corpus", "", "with --sense, `NAME` of the corpus (default: the only one)")
		pairs.defineOne(flags)
		format := formatFlag(flags)
		return func(ctx context.Context, args []string) error {
			if err := oneOf("--show", kind, []string{"onset", "turns", "curve", "uses"}); err != nil {
				return usageError{err}
			}
			if err := checkSense(flags, args[1:]); err != nil {
				return err
			}
			switch {
			case question.sense == "" && *corpus != "":
				return usagef("--corpus goes with --sense; without that, --run says which texts are dated")
			case question.sense != "" && pairs != pairFlags{}:
				return usagef("a sense is dated in all the corpus's years; drop --from, --to and --model")
			case *corpus != "" && question.run != "":
				return usagef("--run names a corpus too; give it or --corpus")
			case question.sense != "":
				q := evidence.SenseQuery{Corpus: *corpus, Run: question.run, Sense: question.sense, Unit: question.unit}
				q.Text, q.Regex = args[1], question.isRegex
				return printSenseDating(ctx, cl, args[0], q, *kind, *format)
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
					var table store.Table
					if *kind != "uses" {
						table = datingTable(cl, dating, *kind, *format)
					} else {
						noteUndated(cl, dating)
						uses, err := evidence.TurnUses(ctx, db, run, dating, question.isRegex, cl.report)
						if err != nil {
							return err
						}
						table = turnUsesTable(uses, *format)
					}
					answers = append(answers, output.Section{Title: group.String(), Table: table})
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

// datingTable returns the kind of rows that --show names, other than uses. A reader gets fewer columns than a program.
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
	}
	if format == output.Table {
		return brief.Without("period_a", "period_b")
	}
	return whole
}

// turnUsesTable returns the rows of --show uses.
func turnUsesTable(uses []evidence.TurnUse, format output.Format) store.Table {
	if format == output.Table {
		return output.Marked(uses).Only("word", "turn", "sense", "name", "role", "year", "month", "title", "text")
	}
	return store.TableOf(uses)
}

// printSenseDating prints the kind of rows that --show names, for one sense.
func printSenseDating(ctx context.Context, cl *call, path string, q evidence.SenseQuery, kind string, format output.Format) error {
	var found evidence.SenseDating
	err := cl.database(path).Use(ctx, store.Read, func(db *store.DB) (err error) {
		if q.Run != "" {
			if q.Run, err = findRun(ctx, db, q.Run); err != nil {
				return err
			}
		}
		found, err = evidence.WhenSense(ctx, db, q, cl.report)
		return err
	})
	if err != nil {
		return err
	}
	var table store.Table
	switch {
	case kind == "uses" && format == output.Table:
		table = output.Marked(found.Attested).Only("id", "sense", "name", "role", "probability", "year", "title", "text")
	case kind == "uses":
		table = store.TableOf(found.Attested)
	case kind == "onset": // with its kind, which no note gives
		table = found.Labelled(evidence.TurnsTable(evidence.MainTurns(found.Onsets)))
	default:
		table = found.Labelled(datingTable(cl, found.Dating, kind, format))
	}
	if format == output.Table && kind != "turns" {
		table = table.Without("turn")
	}
	return format.Write(cl.stdout, format.Tidy(table))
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
