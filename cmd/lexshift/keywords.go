package main

import (
	"context"
	"strings"

	"github.com/spf13/pflag"

	"lexshift/cmd/lexshift/internal/output"
	"lexshift/internal/say"
	"lexshift/internal/study/search"
	"lexshift/store"
)

var keywordsCommand = command{
	name:      "keywords",
	arguments: "DB",
	summary:   "List what is more frequent in one period or group than in another",
	details: `It needs no run. The two sides, A and B, are chosen as train chooses its periods. Of more than two it takes the first
and the last, or the two largest groups. log_ratio is 1 where B has a word twice as often as A, 2 for four times, and -1 for
half as often; low and high are its 95% interval. p and q count whole documents or authors, so that one text's habit makes
no keyword. A word is new if A nearly lacks it, and lost if B does. first_year and last_year are of the whole corpus.
The words with a q of at most 0.05 come first, by the end of their interval that is nearest to 0.`,
	examples: `lexshift keywords speeches.duckdb --split 1900
lexshift keywords speeches.duckdb --periods 1790..1860,1946..2021 --show lost
lexshift keywords speeches.duckdb --by party --groups Democratic,Republican --where "year > 1932" --ngram 2
lexshift keywords novels.duckdb --by author --groups Trollope --top 0 --format csv`,
	define: func(cl *call, flags *pflag.FlagSet) func(context.Context, []string) error {
		var q search.KeywordQuery
		flags.StringVar(&q.Every, "every", "", "make periods of `N` years (or months: 6m)")
		flags.StringVar(&q.By, "by", "", "compare the values of this `FIELD`")
		flags.StringSliceVar(&q.Groups, "groups", nil, "the two `VALUES` of it that are A and B, or one that is set against all others")
		flags.StringVar(&q.From, "from", "", "of more than two periods, the `PERIOD` that is A")
		flags.StringVar(&q.To, "to", "", "and the `PERIOD` that is B")
		keywordFlags(flags, &q)
		top := flags.Int("top", 50, "rows to show; 0 for all")
		selectionFlags(flags, &q.Selection)
		format := formatFlag(flags)
		return func(ctx context.Context, args []string) error {
			q.Show, q.Order, q.Memory = strings.ToLower(q.Show), strings.ToLower(q.Order), cl.memory
			if err := q.Validate(); err != nil {
				return usageError{err}
			} else if err := say.Within("--top", *top, 0, 1<<30); err != nil {
				return usageError{err}
			}
			var found search.Keywords
			if err := cl.database(args[0]).Use(ctx, store.Read, func(db *store.DB) (err error) {
				found, err = search.ReadKeywords(ctx, db, q, cl.report)
				return err
			}); err != nil {
				return err
			}
			if *top > 0 && *top < len(found.Rows) {
				cl.report.Note("These are the first %s of %s; --top 0 gives all.", say.Number(*top), say.Count(len(found.Rows), "row"))
				found.Rows = found.Rows[:*top]
			}
			table := found.Table()
			if *format == output.Table {
				table = table.Only("word", "count_a", "count_b", "log_ratio", "low", "high", "p", "q", "first_year", "last_year", "kind")
			}
			return format.Write(cl.stdout, format.Tidy(table))
		}
	},
}

// keywordFlags declares the flags that the command keywords and the figure of that name have to themselves.
func keywordFlags(flags *pflag.FlagSet, q *search.KeywordQuery) {
	flags.StringVar(&q.Split, "split", "", "compare the keywords before this `YEAR` with those from it on")
	flags.StringVar(&q.Periods, "periods", "", "or those of two `RANGES` of years, as in 1790..1860,1946..2021")
	flags.IntVar(&q.Ngram, "ngram", 1, "take phrases of `N` words as keywords: 1, 2 or 3")
	flags.StringVar(&q.Show, "show", search.AllKeywords, "`KIND` of keywords: all, more or less (in B than in A), new or lost")
	flags.StringVar(&q.Order, "order", "ratio", "the keywords' `ORDER`: ratio, or p, which favours common words")
	flags.IntVar(&q.MinCount, "min-count", 0, "test the keywords with at least `N` uses (default: 5, or one in ten million tokens if that is more)")
	flags.Float64Var(&q.MaxQ, "max-q", 0, "keep those with a q of at most `Q` (default: 0.05 for new and lost, and else 1)")
}
