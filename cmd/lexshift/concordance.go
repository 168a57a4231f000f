package main

import (
	"cmp"
	"context"
	"strings"

	"github.com/mattn/go-runewidth"
	"github.com/spf13/pflag"

	"lexshift/cmd/lexshift/internal/output"
	"lexshift/internal/say"
	"lexshift/internal/study/search"
	"lexshift/store"
)

// screenLines is how many lines of a concordance a table has, unless --top says otherwise.
const screenLines = 50

var concordanceCommand = command{
	name:      "concordance",
	arguments: "DB QUERY",
	summary:   "List the uses of a word or phrase, with it in the middle",
	details: `Searches the whole corpus, and needs no run. A QUERY is a word, forms such as train,trains, a pattern with * or ?,
or a phrase of those. --with and --collocate take queries too, and match whole words. A --with that has a sign such as $
is sought in the sentence as written.
--run keeps to a run's texts as it read them. Without it, --period, --no-reprints, --one-in and
--order typical take the newest run.
A row is a use. CSV and JSON have all rows, each with its form, its sentence, its place in that, and the sentences around.
Of a sentence of over 5,000 characters, as a text without punctuation is, they have the part around the use.
The order left goes by the word before, and right by the word after. mixed spreads the first rows over all dates.
--sense keeps to a sense of the word's entry, which lexshift senses makes and lists. It means a run's sampled uses instead
where only that has such a sense, or where --run names a run of usages whose model has one of that number.
"judged: NAME" means only the uses that people judged so, each with the passage that they read.`,
	examples: `lexshift concordance speeches.duckdb 'train*' --order left --first-year 1914 --last-year 1919
lexshift concordance speeches.duckdb "civil *" --with 'slave*' --order mixed
lexshift concordance novels.duckdb station --collocate railway --side left --field author --value Trollope --format csv`,
	define: func(cl *call, flags *pflag.FlagSet) func(context.Context, []string) error {
		var q search.ConcordanceQuery
		flags.StringVar(&q.Corpus, "corpus", "", "`NAME` of the corpus (default: the only one)")
		flags.BoolVar(&q.Regex, "regex", false, "read each part of a QUERY as a regular expression for a whole word")
		flags.StringVar(&q.Order, "order", search.ByDate, "the `ORDER`: date, left, right, mixed or typical")
		first, last := flags.Int("first-year", 0, "keep the uses from this `YEAR` on; -44 is 44 BC"), flags.Int("last-year", 0, "and up to this `YEAR`")
		flags.StringVar(&q.Collocate, "collocate", "", "keep those that have this `QUERY` within three places")
		flags.StringVar(&q.Side, "side", "", "on this `SIDE`: left or right (default: either)")
		flags.StringVar(&q.With, "with", "", "keep those whose sentence also holds this `QUERY`")
		flags.StringVar(&q.Field, "field", "", "keep those whose document has, in this `FIELD`,")
		flags.StringVar(&q.Value, "value", "", "this `VALUE`")
		flags.IntVar(&q.Context, "context", 1, "sentences on each side, in CSV and JSON")
		flags.IntVar(&q.Limit, "top", 0, "rows to show; 0 for all (default: 50 in a table, and else all)")
		format := formatFlag(flags)
		flags.StringVar(&q.Run, "run", "", "keep to the texts of the run of this `NAME`")
		flags.StringArrayVar(&q.Periods, "period", nil, "keep the uses of this `PERIOD`; repeat it for several")
		flags.StringVar(&q.Sense, "sense", "", "keep the uses of this `SENSE`, by its number or its name")
		flags.StringVar(&q.Model, "model", "", "whose model has this `NAME`, where a run has several")
		flags.BoolVar(&q.NoReprints, "no-reprints", false, "leave out reprinted sentences, as the counts of collocates do")
		flags.IntVar(&q.OneIn, "one-in", 0, "keep one in `N` of the run's documents, as the counts of a frequent word's collocates do")
		return func(ctx context.Context, args []string) error {
			if err := checkSense(flags, args[1:]); err != nil {
				return err
			}
			q.Text = args[1]
			if flags.Changed("first-year") {
				q.FirstYear = first
			}
			if flags.Changed("last-year") {
				q.LastYear = last
			}
			if err := checkConcordance(&q); err != nil {
				return usageError{err}
			}
			if *format == output.Table {
				if flags.Changed("context") && q.Context > 0 {
					cl.report.Note("A table has no room for --context; --format csv and json give those sentences.")
				}
				q.Context = 0
				if !flags.Changed("top") {
					q.Limit = screenLines
				}
			}
			printed := output.Parts{Format: *format, To: cl.stdout}
			if err := cl.database(args[0]).Use(ctx, store.Read, func(db *store.DB) error {
				return printConcordance(ctx, cl, db, q, &printed)
			}); err != nil {
				return err
			}
			return printed.Close()
		}
	},
}

// checkConcordance refuses flags that are wrong in any database, and puts the order and the side in lower case.
func checkConcordance(q *search.ConcordanceQuery) error {
	if strings.EqualFold(q.Order, "typical") || strings.EqualFold(q.Order, search.MostTypical) {
		q.Order = search.MostTypical
	} else if err := oneOf("--order", &q.Order, []string{search.ByDate, search.ByLeft, search.ByRight, search.Mixed, "typical"}); err != nil {
		return err
	}
	if (q.Field == "") != (q.Value == "") {
		return usagef("--field and --value go together")
	} else if q.Side != "" && strings.TrimSpace(q.Collocate) == "" {
		return usagef("--side is that of a collocate; name one with --collocate")
	} else if q.Side != "" {
		if err := oneOf("--side", &q.Side, []string{search.Left, search.Right}); err != nil {
			return err
		}
	}
	return cmp.Or(say.Within("--top", q.Limit, 0, 1<<30), say.Within("--context", q.Context, 0, 10), say.Within("--one-in", q.OneIn, 0, 1<<30))
}

func printConcordance(ctx context.Context, cl *call, db *store.DB, q search.ConcordanceQuery, printed *output.Parts) error {
	if err := chooseConcordanceRun(ctx, cl, db, &q); err != nil {
		return err
	}
	found, err := search.FindConcordance(ctx, db, q)
	if err != nil {
		return err
	}
	for _, note := range found.Notes {
		cl.report.Note("%s", note)
	}
	if found.Order != q.Order {
		cl.report.Note("The run has no vector for %s by which to tell its typical uses, so their order is mixed.", found.Name)
	}
	searched := "the whole corpus"
	if q.Run != "" {
		searched = "run " + q.Run + ", " + cmp.Or(strings.Join(q.Periods, " and "), "all its periods")
	}
	cl.report.Note("%s of %s, in %s (%s).", say.Number(found.Shown()), say.Count(found.Uses, "use"), found.Spread(), searched)
	return found.EachPart(ctx, func(lines []search.Line) error {
		if printed.Format == output.Table {
			return printed.Add(keyLines(lines))
		}
		return printed.Add(search.LinesTable(lines))
	})
}

// chooseConcordanceRun checks the run, the sense and the model of a query.
// Where it needs a run and names none, it takes the newest, and says so.
func chooseConcordanceRun(ctx context.Context, cl *call, db *store.DB, q *search.ConcordanceQuery) (err error) {
	if q.Run != "" {
		if _, err := findRun(ctx, db, q.Run); err != nil {
			return err
		}
	}
	if err := q.ChooseSense(ctx, db); err != nil {
		return err
	}
	if q.Run == "" && !q.NeedsRun() {
		return nil
	} else if q.Run == "" {
		if q.Run, err = search.NewestRun(ctx, db, q.Corpus); err != nil {
			return err
		}
		cl.report.Note("What you ask for belongs to a run, so only the texts of the newest, %s, are searched; --run takes another.", q.Run)
	}
	if q.Sense == "" && q.Model == "" {
		return nil
	}
	pairs, err := (&pairFlags{model: q.Model}).named(ctx, db, q.Run)
	if err != nil {
		return err
	}
	q.Model = pairs[0].Model
	return nil
}

// keyLines returns a table in which the words of all the lines stand below each other.
func keyLines(lines []search.Line) store.Table {
	const reach = 50 // columns on each side
	table := search.LinesTable(lines).Only("year", "title", "text")
	for i, line := range lines {
		left, word, right := line.InContext(reach)
		left = runewidth.TruncateLeft(left, runewidth.StringWidth(left)-reach, "")
		table.Set(i, "text", runewidth.FillLeft(left, reach)+"*"+word+"*"+runewidth.Truncate(right, reach, ""))
	}
	return table
}
