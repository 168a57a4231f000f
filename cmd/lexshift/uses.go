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
collocates are the words within three places whose share of the word's uses doubled or halved.`,
	examples: `lexshift uses speeches.duckdb record
lexshift uses speeches.duckdb record train --show collocates
lexshift uses speeches.duckdb --words targets.txt --show random --top 40 --seed 7 --format csv`,
	define: func(cl *call, flags *pflag.FlagSet) func(context.Context, []string) error {
		var question questionFlags
		var pairs pairFlags
		var q evidence.UsesQuery
		kind := flags.String("show", evidence.NewUses, "`KIND` of rows: "+strings.Join(evidence.UseKinds(), ", "))
		flags.IntVar(&q.Top, "top", 10, "rows for each word")
		flags.Uint64Var(&q.Seed, "seed", 1, "seed of the random sample")
		question.define(flags)
		pairs.defineOne(flags)
		format := formatFlag(flags)
		return func(ctx context.Context, args []string) error {
			if err := cmp.Or(question.needWords("uses", args), oneOf("--show", kind, evidence.UseKinds()), say.Within("--top", q.Top, 1, 1_000_000)); err != nil {
				return usageError{err}
			}
			var answers []output.Section
			if err := question.ask(ctx, cl, args, func(db *store.DB, run string, words []string) error {
				groups, err := pairs.forWords(ctx, db, run, words)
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

// usesTable returns the rows of a kind for some words of one pair, and notes the words that have none.
func usesTable(ctx context.Context, cl *call, db *store.DB, q evidence.UsesQuery, kind string, format output.Format) (store.Table, error) {
	table, err := evidence.Uses(ctx, db, q, kind)
	if err != nil {
		return table, err
	}
	shown := table.Column("word")
	if without := slices.DeleteFunc(q.Words, func(word string) bool { return slices.Contains(shown, any(word)) }); len(without) > 0 {
		cl.report.Note("Nothing of that kind in %s for %s.", q.Pair, say.Some(without))
	}
	if format != output.Table {
		return table, nil
	}
	ofGroups, err := evidence.OfGroups(ctx, db, q.Pair)
	if ofGroups {
		table = evidence.ForGroups(table, q.Pair)
	}
	if kind == evidence.CollocatesKind {
		return output.Without(table, "period_a", "period_b", "share_a", "share_b"), err
	}
	return evidence.NewTable(marked(evidence.Rows(table)), "word", "period", "year", "title", "telling", "text"), err
}

// oneOf puts a flag's value in small letters, and refuses it unless it is among the choices.
func oneOf(flag string, value *string, choices []string) error {
	if *value = strings.ToLower(*value); !slices.Contains(choices, *value) {
		return fmt.Errorf("%s %q is unknown; choose from %s", flag, *value, strings.Join(choices, ", "))
	}
	return nil
}

// marked cuts the text of each row down to about a line around its word, which it puts between asterisks.
func marked(rows []evidence.Row) []evidence.Row {
	for _, r := range rows {
		r["text"] = markedText(r.Text("text"), r.Int("char_start"), r.Int("char_end"))
	}
	return rows
}

// markedText puts asterisks around the characters of a passage from start to end, and cuts it to the words around them.
func markedText(passage string, start, end int) string {
	const reach = 12 // words on each side
	text := []rune(passage)
	start, end = min(start, len(text)), min(end, len(text))
	before := strings.Split(string(text[:start]), " ")
	word := "*" + string(text[start:end]) + "*"
	after := strings.Split(string(text[end:]), " ")
	kept := reach + 1
	if start == end { // the word's place is not known
		word = ""
		kept = 10 * reach
	}
	if len(before) > reach+2 {
		before = append([]string{"…"}, before[len(before)-reach-1:]...)
	}
	if len(after) > kept+1 {
		after = append(after[:kept], "…")
	}
	return strings.Join(strings.Fields(strings.Join(before, " ")+word+strings.Join(after, " ")), " ")
}
