package main

import (
	"context"

	"github.com/spf13/pflag"

	"lexshift/cmd/lexshift/internal/output"
	"lexshift/internal/period"
	"lexshift/internal/study/search"
	"lexshift/store"
)

var frequencyCommand = command{
	name:      "frequency",
	arguments: "DB QUERY...",
	summary:   "Count words or phrases by year, by any step, or by a field",
	details: `It counts in the whole corpus, and needs no run. A QUERY is a word, forms joined by commas (train,trains), a pattern
with * or ?, or a phrase of those. per_million has a 95% interval, low to high, which is wider where the uses come
from few documents or authors. documents is how many have a use. first_year and last_year are those of the row's texts.
--sense counts one sense of a word's entry. Where that has read only a sample of the uses, the counts are estimates.
lexshift plot DB frequency FILE --word QUERY draws the curves.`,
	examples: `lexshift frequency speeches.duckdb 'railroad*' 'highway*' --every 10
lexshift frequency speeches.duckdb train --sense 2 --every 20
lexshift frequency speeches.duckdb "civil war" --by party --where "year >= 1860"
lexshift frequency speeches.duckdb 'labou?r' --regex --format csv`,
	define: func(cl *call, flags *pflag.FlagSet) func(context.Context, []string) error {
		var q search.FrequencyQuery
		flags.StringVar(&q.Every, "every", "", "take steps of `N` years (or months: 6m) (default: 1, unless --by is given)")
		flags.StringVar(&q.By, "by", "", "count in each value of this `FIELD`, and with --every in its steps")
		senseFlag(flags, &q.Sense)
		regexFlag(flags, &q.Regex)
		selectionFlags(flags, &q.Selection)
		format := formatFlag(flags)
		return func(ctx context.Context, args []string) error {
			if err := checkSense(flags, args[1:]); err != nil {
				return err
			}
			if _, _, err := period.Step(q.Every); err != nil {
				return usageError{err}
			}
			q.Queries = args[1:]
			var found search.Frequencies
			if err := cl.database(args[0]).Use(ctx, store.Read, func(db *store.DB) (err error) {
				found, err = search.ReadFrequencies(ctx, db, q, cl.report)
				return err
			}); err != nil {
				return err
			}
			table := found.Table()
			if *format == output.Table {
				table = table.Without("all_documents")
			}
			return format.Write(cl.stdout, format.Tidy(table))
		}
	},
}

// selectionFlags declares the flags that say which documents a count is of, and what its units are.
func selectionFlags(flags *pflag.FlagSet, s *search.Selection) {
	flags.StringVar(&s.Corpus, "corpus", "", "`NAME` of the corpus (default: the only one)")
	flags.StringVar(&s.Where, "where", "", "count only in the documents that meet this `CONDITION` in SQL, such as \"country = 'ROU'\"")
	flags.StringVar(&s.Unit, "unit", "", "the `FIELD` whose values count as one unit, or document (default: authors, where they are known)")
}
