package main

import (
	"context"
	"strings"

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
Each word is dated by the pair of periods that explain takes for it. Without a WORD it lists the changed words, the earliest first,
with their causes. --first-year and --last-year then keep those that began to change in some years, and --cause those of some causes.` + aboutQueries,
	examples: `lexshift when speeches.duckdb climate sustainable
lexshift when speeches.duckdb climate --show curve --format csv
lexshift when speeches.duckdb climate --show uses
lexshift when speeches.duckdb train --sense railway
lexshift when speeches.duckdb --first-year 1930 --last-year 1945`,
	define: func(cl *call, flags *pflag.FlagSet) func(context.Context, []string) error {
		var question questionFlags
		var pairs pairFlags
		var part timelineFlags
		kind := flags.String("show", "onset", "`KIND` of rows: onset, turns, curve or uses")
		question.define(flags)
		senseFlag(flags, &question.sense)
		corpus := flags.String("corpus", "", "with --sense, `NAME` of the corpus (default: the only one)")
		part.define(flags)
		pairs.defineOne(flags)
		format := formatFlag(flags)
		return func(ctx context.Context, args []string) error {
			if err := oneOf("--show", kind, []string{"onset", "turns", "curve", "uses"}); err != nil {
				return usageError{err}
			}
			if err := checkSense(flags, args[1:]); err != nil {
				return err
			}
			if err := part.validate(question.needWords("when", args) == nil); err != nil {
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
				groups, timeline, err := wordsToDate(ctx, cl, db, run, asked.Words, pairs, part)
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
					if asked.Words == nil && *kind == "onset" {
						table = timeline.WithCauses(table)
					}
					answers = append(answers, output.Section{Title: group.String() + part.title(), Table: table})
				}
				return err
			}); err != nil {
				return err
			}
			return printAnswers(cl, *format, answers...)
		}
	},
}

// timelineFlags keep a part of the changed words.
type timelineFlags struct {
	years  evidence.Years
	causes []string
}

func (t *timelineFlags) define(flags *pflag.FlagSet) {
	yearFlags(flags, &t.years, "without a WORD, keep")
	flags.StringSliceVar(&t.causes, "cause", nil, "and those with these `CAUSES`")
}

// yearFlags declares the flags that choose years of the time line. Their help begins with what is done to the words of those years.
func yearFlags(flags *pflag.FlagSet, years *evidence.Years, action string) {
	flags.IntVar(&years.First, "first-year", 0, action+" the words that began to change from this `YEAR` on; -44 is 44 BC")
	flags.IntVar(&years.Last, "last-year", 0, "and up to this `YEAR`")
}

func (t *timelineFlags) validate(hasWords bool) (err error) {
	if t.causes, err = evidence.ParseCauses(t.causes...); err != nil {
		return usageError{err}
	}
	if hasWords && (!t.years.IsAll() || t.causes != nil) {
		return usagef("--first-year, --last-year and --cause choose among all changed words; drop them, or name no WORD")
	}
	return nil
}

// title returns what is kept, to follow the name of the pair.
func (t *timelineFlags) title() (title string) {
	if !t.years.IsAll() {
		title += ", onsets " + t.years.String()
	}
	if t.causes != nil {
		title += ", cause " + strings.Join(t.causes, " or ")
	}
	return title
}

// wordsToDate returns the given words, each with its pair. For none, it returns the chosen part of the time line of the pair that rank takes.
func wordsToDate(
	ctx context.Context, cl *call, db *store.DB, run string, words []string, pairs pairFlags, part timelineFlags,
) (groups []evidence.WordsOfPair, timeline evidence.Timeline, err error) {
	if words != nil {
		groups, err = pairs.forWords(ctx, db, run, words)
		return groups, timeline, err
	}
	pair, err := pairs.chooseOne(ctx, cl, db, run, evidence.OfVocabulary())
	if err != nil {
		return nil, timeline, err
	}
	if timeline, err = evidence.ReadTimeline(ctx, db, pair, part.causes); err != nil {
		return nil, timeline, err
	}
	if timeline, err = timeline.During(part.years); err != nil {
		return nil, timeline, err
	}
	return []evidence.WordsOfPair{{Pair: pair, Words: timeline.Words()}}, timeline, nil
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
