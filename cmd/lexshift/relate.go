package main

import (
	"cmp"
	"context"
	"fmt"
	"strings"

	"github.com/spf13/pflag"

	"lexshift/cmd/lexshift/internal/output"
	"lexshift/internal/period"
	"lexshift/internal/say"
	"lexshift/internal/study/evidence"
	"lexshift/store"
)

var relateCommand = command{
	name:      "relate",
	arguments: "DB [WORD...]",
	summary:   "Show how near a word is to others in each period, or where it stands on an axis",
	details: `similarity is how alike the words' contexts are, from -1 to 1. cooccurrence is the share of the word's uses that
have one of the others within five words. With --against, each is that with the words --to less that with those against.
Both have a 95% interval. --show change tests the difference between periods.
Without a WORD, it ranks the vocabulary by how surely its similarity rose. --to and --against take a query too.
--sense keeps the WORD to one sense of its entry. The words --to and --against keep all their uses.` + aboutQueries,
	examples: `lexshift relate speeches.duckdb development --to environment --every 10
lexshift relate speeches.duckdb farmer merchant --to rich,wealthy --against poor,needy --show change
lexshift relate speeches.duckdb --to war,army --against peace`,
	define: func(cl *call, flags *pflag.FlagSet) func(context.Context, []string) error {
		var question questionFlags
		var pairs pairFlags
		var q evidence.RelateQuery
		to := flags.StringArray("to", nil, "the `WORDS` to relate to, separated by commas")
		against := flags.StringArray("against", nil, "the `WORDS` at the other end of an axis")
		kind := flags.String("show", "periods", "`KIND` of rows: periods or change")
		flags.StringVar(&q.Every, "every", "", "take steps of `N` years (or months: 6m), and not the run's periods")
		flags.BoolVar(&pairs.all, "all-pairs", false, "test every pair that the run compared, and not only the first period against the last")
		top := flags.Int("top", 30, "rows to show of the vocabulary; 0 for all")
		question.define(flags)
		senseFlag(flags, &question.sense)
		format := formatFlag(flags)
		return func(ctx context.Context, args []string) error {
			if err := checkSense(flags, args[1:]); err != nil {
				return err
			}
			ofVocabulary := question.needWords("relate", args) != nil
			switch err := cmp.Or(oneOf("--show", kind, []string{"periods", "change"}), say.Within("--top", *top, 0, 1<<30), period.Spec{Every: q.Every}.Validate()); {
			case err != nil:
				return usageError{err}
			case strings.Trim(strings.Join(*to, ""), ", ") == "":
				return usagef("--to is missing; write lexshift relate DB WORD --to WORDS")
			case question.isRegex && (len(*to) > 1 && hasSpace(*to) || len(*against) > 1 && hasSpace(*against)):
				return usagef("under --regex, a phrase must be the only value of --to or of --against")
			case ofVocabulary && (q.Every != "" || pairs.all):
				return usagef("the vocabulary is ranked from the first period to the last; name a WORD, or drop --every and --all-pairs")
			}
			var found evidence.Relations
			if err := question.askAsTyped(ctx, cl, args, func(db *store.DB, run string, typed []string) (err error) {
				q.Run, q.Unit = run, question.unit
				words := evidence.RelateWords{Words: typed, IsRegex: question.isRegex, Sense: question.sense}
				words.To, words.Against = oneQuery(*to, words.IsRegex), oneQuery(*against, words.IsRegex)
				if err := q.Take(ctx, db, words, cl.report); err != nil {
					return err
				}
				if q.Pairs, err = pairs.choose(ctx, db, run, evidence.OfWholeRun()); err == nil {
					found, err = evidence.Relate(ctx, db, q, cl.report)
				}
				return err
			}); err != nil {
				return err
			}
			table := found.ValuesTable()
			if ofVocabulary {
				table = firstRows(found.ChangesTable(), *top)
			} else if *kind == "change" {
				table = found.ChangesTable()
			}
			title := fmt.Sprintf("Relation to %s (run %s)", q.To, q.Run)
			return printAnswers(cl, *format, output.Section{Title: title, Table: table})
		}
	},
}

// oneQuery returns the query that matches whatever any value of a repeated flag does.
func oneQuery(values []string, isRegex bool) string {
	if isRegex {
		return strings.Join(values, "|")
	}
	return strings.Join(values, ", ")
}

func hasSpace(values []string) bool { return strings.Contains(strings.Join(values, ""), " ") }

// firstRows returns so many rows of a table, or for 0 all.
func firstRows(table store.Table, top int) store.Table {
	table.Rows = table.Rows[:min(cmp.Or(top, len(table.Rows)), len(table.Rows))]
	return table
}
