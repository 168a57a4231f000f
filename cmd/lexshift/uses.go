package main

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/spf13/pflag"

	"lexshift/cmd/lexshift/internal/output"
	"lexshift/internal/say"
	"lexshift/internal/study/evidence"
	"lexshift/store"
)

var usesCommand = command{
	name:      "uses",
	arguments: "DB [WORD...]",
	summary:   "Show a word's new, old, typical or random uses, or its collocates",
	details: `new uses are the later ones that are least like any earlier, and old ones the reverse. Both come from as many
documents as possible, and are grouped under their telling words. They show that a use exists, not how common it is:
for that, read a random sample. typical and random uses come half from each period.
char_start and char_end count the characters of text before the word, and up to its end.
collocates are the words within three places whose share of the word's uses doubled or halved.` + aboutQueries,
	examples: `lexshift uses speeches.duckdb record
lexshift uses speeches.duckdb record train --show collocates
lexshift uses speeches.duckdb --words targets.txt --show random --top 40 --seed 7 --format csv`,
	define: func(cl *call, flags *pflag.FlagSet) func(context.Context, []string) error {
		var question questionFlags
		var pairs pairFlags
		var q evidence.UsesQuery
		kinds := append(evidence.UseKinds(), collocatesKind)
		kind := flags.String("show", evidence.NewUses, "`KIND` of rows: "+strings.Join(kinds, ", "))
		flags.IntVar(&q.Top, "top", 10, "rows for each word")
		flags.Uint64Var(&q.Seed, "seed", 1, "seed of the random sample")
		question.define(flags)
		pairs.defineOne(flags)
		format := formatFlag(flags)
		return func(ctx context.Context, args []string) error {
			if err := cmp.Or(question.needWords("uses", args), oneOf("--show", kind, kinds), say.Within("--top", q.Top, 1, 1_000_000)); err != nil {
				return usageError{err}
			}
			var answers []output.Section
			if err := question.ask(ctx, cl, args, func(db *store.DB, run string, asked evidence.Asked) error {
				q.Items = asked.Items
				groups, err := pairs.forWords(ctx, db, run, asked.Words)
				for _, group := range groups {
					q.Pair, q.Words, q.Unit = group.Pair, group.Words, question.unit
					table, err := usesTable(ctx, cl, db, q, *kind, *format)
					if err != nil {
						return err
					}
					answers = append(answers, output.Section{Title: fmt.Sprintf("%s: %s", q.Pair, *kind), Table: table})
				}
				return err
			}); err != nil {
				return err
			}
			return printAnswers(cl, *format, answers...)
		}
	},
}

// collocatesKind is the value of --show that asks for collocates in the place of uses.
const collocatesKind = "collocates"

// usesTable returns the rows of a kind for some words of one pair, and notes the words that have none.
func usesTable(ctx context.Context, cl *call, db *store.DB, q evidence.UsesQuery, kind string, format output.Format) (store.Table, error) {
	if kind == collocatesKind {
		return collocatesTable(ctx, cl, db, q, format)
	}
	found, err := q.Uses(ctx, db, kind)
	if err != nil {
		return store.Table{}, err
	}
	noteWordsWithout(cl, q, found, func(u evidence.Use) string { return u.Word })
	if format != output.Table {
		return evidence.UsesTable(found), nil
	}
	return output.Marked(found).Only("word", "period", "year", "title", "telling", "text"), nil
}

func collocatesTable(ctx context.Context, cl *call, db *store.DB, q evidence.UsesQuery, format output.Format) (store.Table, error) {
	if err := evidence.NeedsText(ctx, db, q.Run); err != nil {
		return store.Table{}, err
	}
	found, err := q.Collocates(ctx, db)
	if err != nil {
		return store.Table{}, err
	}
	noteWordsWithout(cl, q, found, func(c evidence.Collocate) string { return c.Word })
	if format != output.Table {
		return store.TableOf(found), nil
	}
	ofGroups, err := evidence.OfGroups(ctx, db, q.Pair)
	if ofGroups {
		found = evidence.CollocatesByGroup(found)
	}
	return store.TableOf(found).Without("period_a", "period_b", "share_a", "share_b"), err
}

// noteWordsWithout names the words of a query that none of the found rows is about.
func noteWordsWithout[T any](cl *call, q evidence.UsesQuery, found []T, wordOf func(T) string) {
	shown := map[string]bool{}
	for _, row := range found {
		shown[wordOf(row)] = true
	}
	without := slices.DeleteFunc(slices.Clone(q.Words), func(word string) bool { return shown[word] })
	if len(without) > 0 {
		cl.report.Note("Nothing of that kind in %s for %s.", q.Pair, say.Some(without))
	}
}

// oneOf puts a flag's value in small letters, and refuses it unless it is among the choices.
func oneOf(flag string, value *string, choices []string) error {
	if *value = strings.ToLower(*value); !slices.Contains(choices, *value) {
		return fmt.Errorf("%s %q is unknown; choose from %s", flag, *value, strings.Join(choices, ", "))
	}
	return nil
}
