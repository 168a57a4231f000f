package main

import (
	"cmp"
	"context"
	"fmt"

	"github.com/spf13/pflag"

	"lexshift/cmd/lexshift/internal/output"
	"lexshift/internal/say"
	"lexshift/internal/study/evidence"
	"lexshift/store"
)

var contrastCommand = command{
	name:      "contrast",
	arguments: "DB [WORD...]",
	summary:   "Test whether groups of documents use a word differently",
	details: `difference is the distance between two groups' contexts of the word, less what sampling alone gives, with a 95%
interval. p deals whole units to the groups at random, and q adjusts it for all rows. --within compares only documents of
one period, decade or value of a field, so that a different mix of those cannot pass for a difference of use.
The unit is the author, where the corpus knows authors; --unit names another field. No training is needed, and a field that
was added after the run can be used. Without a WORD, it ranks the vocabulary.
For two groups the table goes on to what differs. CSV and JSON have the one kind of rows that --show names.` + aboutQueries,
	examples: `lexshift contrast speeches.duckdb democracy --by region --groups "Africa,Western Europe" --within decade --unit country
lexshift contrast speeches.duckdb democracy --by party --show collocates --format csv
lexshift contrast speeches.duckdb --by party --within period`,
	define: func(cl *call, flags *pflag.FlagSet) func(context.Context, []string) error {
		var question questionFlags
		var q evidence.ContrastQuery
		flags.StringVar(&q.By, "by", "", "the `FIELD` whose values are the groups")
		flags.StringSliceVar(&q.Groups, "groups", nil, "compare only these `VALUES` of it, separated by commas (default: all, or of over 20 the two largest)")
		flags.StringSliceVar(&q.Within, "within", nil, "hold these `FIELDS` fixed, or period, or decade")
		kind := flags.String("show", "difference", "`KIND` of rows: difference, collocates or uses")
		top := flags.Int("top", 30, "rows to show of the vocabulary, or 0 for all; with a WORD, collocates and uses for each group (there: 5)")
		question.define(flags)
		senseFlag(flags, &question.sense)
		format := formatFlag(flags)
		return func(ctx context.Context, args []string) error {
			if err := checkSense(flags, args[1:]); err != nil {
				return err
			}
			noWord := question.needWords("contrast", args)
			switch err := cmp.Or(oneOf("--show", kind, []string{"difference", "collocates", "uses"}), say.Within("--top", *top, 0, 1<<30)); {
			case err != nil:
				return usageError{err}
			case q.By == "":
				return usagef("--by is missing; write lexshift contrast DB WORD --by FIELD")
			case noWord != nil && *kind != "difference":
				return noWord
			}
			withDetails := *format == output.Table && !flags.Changed("show")
			q.TopOfTwo = withDetails
			if withDetails || *kind != "difference" {
				if q.Top = 5; flags.Changed("top") {
					q.Top = cmp.Or(*top, 1<<30)
				}
			}
			var found evidence.Contrasts
			if err := question.ask(ctx, cl, args, func(db *store.DB, run string, asked evidence.Asked) (err error) {
				q.Run, q.Unit = run, question.unit
				q.Words, q.Items = asked.Words, asked.Items
				found, err = evidence.Contrast(ctx, db, q, cl.report)
				return err
			}); err != nil {
				return err
			}
			differences := store.TableOf(found.Differences)
			if noWord != nil {
				differences = firstRows(differences, *top)
			}
			collocates := store.TableOf(found.Collocates)
			uses := found.UsesTable()
			if *format == output.Table {
				uses = output.Marked(found.Uses).Only("word", "group", "against", "year", "title", "text")
			}
			title := fmt.Sprintf("Difference by %s (run %s, all its periods)", q.By, q.Run)
			if ofTwoGroups := len(differences.Rows) == len(q.Words); withDetails && ofTwoGroups {
				return printSections(cl, *format, []output.Section{
					{Title: title, Table: differences},
					{Title: "Collocates of each group", Table: collocates.Without("against")},
					{Title: "Telling sentences", Table: uses.Without("against")},
				})
			}
			tables := map[string]store.Table{"difference": differences, "collocates": collocates, "uses": uses}
			return printAnswers(cl, *format, output.Section{Title: title, Table: tables[*kind]})
		}
	},
}
