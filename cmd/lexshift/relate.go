package main

import (
	"cmp"
	"context"
	"errors"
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
Both have a 95% interval. --show change tests the difference between periods. A WORD such as rich,wealthy stands for one
concept. Without a WORD, it ranks the vocabulary by how surely its similarity rose.`,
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
		format := formatFlag(flags)
		return func(ctx context.Context, args []string) error {
			ofVocabulary := question.needWords("relate", args) != nil
			switch err := cmp.Or(oneOf("--show", kind, []string{"periods", "change"}), say.Within("--top", *top, 0, 1<<30), period.Spec{Every: q.Every}.Validate()); {
			case err != nil:
				return usageError{err}
			case strings.Trim(strings.Join(*to, ""), ", ") == "":
				return usagef("--to is missing; write lexshift relate DB WORD --to WORDS")
			case ofVocabulary && (q.Every != "" || pairs.all):
				return usagef("the vocabulary is ranked from the first period to the last; name a WORD, or drop --every and --all-pairs")
			}
			var found evidence.Relations
			if err := question.askAsTyped(ctx, cl, args, func(db *store.DB, run string, typed []string) (err error) {
				q.Run, q.Unit = run, question.unit
				if q.To, q.Against, err = evidence.Poles(ctx, db, run, strings.Join(*to, ","), strings.Join(*against, ",")); err != nil {
					return err
				}
				if q.Concepts, err = knownConcepts(ctx, cl, db, run, typed); err != nil {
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
			title := fmt.Sprintf("Relation to %s (run %s)", strings.Join(q.To, ", "), q.Run)
			return printAnswers(cl, *format, output.Section{Title: title, Table: table})
		}
	},
}

// knownConcepts is knownWords for entries that may each be a set of words.
func knownConcepts(ctx context.Context, cl *call, db *store.DB, run string, typed []string) (concepts [][]string, err error) {
	var unknown []error
	for _, entry := range typed {
		concept, err := evidence.Concept(ctx, db, run, entry)
		if errors.As(err, new(store.UnknownWord)) {
			unknown = append(unknown, err)
		} else if err != nil {
			return nil, err
		} else {
			concepts = append(concepts, concept)
		}
	}
	return concepts, leftOut(cl, unknown, len(concepts))
}

// firstRows returns so many rows of a table, or for 0 all.
func firstRows(table store.Table, top int) store.Table {
	table.Rows = table.Rows[:min(cmp.Or(top, len(table.Rows)), len(table.Rows))]
	return table
}
