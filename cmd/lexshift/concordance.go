package main

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/mattn/go-runewidth"
	"github.com/spf13/pflag"

	"lexshift/cmd/lexshift/internal/output"
	"lexshift/internal/say"
	"lexshift/internal/study/evidence"
	"lexshift/store"
)

var concordanceCommand = command{
	name:      "concordance",
	arguments: "DB WORD",
	summary:   "List a word's uses, with the word in the middle",
	details: `A row is a use. CSV and JSON have its sentence, the word's place in that, and the sentences before and after it.
Of a sentence of over 5,000 characters, as a text without punctuation is, they have the part around the word.
The order left goes by the word before, and right by the word after. explain lists a word's senses, where it has any.
A use that people judged comes with the passage that they read.`,
	examples: `lexshift concordance speeches.duckdb war --order left --first-year 1914 --last-year 1919
lexshift concordance novels.duckdb station --collocate railway --field author --value Trollope --top 0 --format csv`,
	define: func(cl *call, flags *pflag.FlagSet) func(context.Context, []string) error {
		var q evidence.ConcordanceQuery
		var pairs pairFlags
		runFlag(flags, &q.Run)
		flags.StringVar(&q.Order, "order", evidence.ByDate, "the `ORDER`: date, left, right, mixed or typical")
		flags.StringVar(&q.Period, "period", "", "keep the uses of this `PERIOD`")
		first, last := flags.Int("first-year", 0, "keep those from this `YEAR` on"), flags.Int("last-year", 0, "and up to this `YEAR`")
		flags.StringVar(&q.Collocate, "collocate", "", "keep those that have this `WORD` within three places")
		flags.StringVar(&q.With, "with", "", "keep those whose sentence also holds this `TEXT`")
		flags.StringVar(&q.Field, "field", "", "keep those whose document has, in this `FIELD`,")
		flags.StringVar(&q.Value, "value", "", "this `VALUE`")
		flags.StringVar(&q.Sense, "sense", "", "keep the sampled uses of this `SENSE`: its number, or the name that people gave it")
		flags.StringVar(&pairs.model, "model", "", "whose model has this `NAME`, where a run has several")
		flags.IntVar(&q.Context, "context", 1, "sentences on each side, in CSV and JSON")
		flags.IntVar(&q.Limit, "top", 50, "rows to show; 0 for all")
		format := formatFlag(flags)
		return func(ctx context.Context, args []string) error {
			if flags.Changed("first-year") {
				q.FirstYear = first
			}
			if flags.Changed("last-year") {
				q.LastYear = last
			}
			if strings.EqualFold(q.Order, "typical") {
				q.Order = evidence.MostTypical
			}
			if err := cmp.Or(oneOf("--order", &q.Order, evidence.Orders()), say.Within("--top", q.Limit, 0, 1<<30), say.Within("--context", q.Context, 0, 10)); err != nil {
				return usageError{err}
			} else if (q.Field == "") != (q.Value == "") {
				return usagef("--field and --value go together")
			}
			var found evidence.Concordance
			if err := useRun(ctx, cl, args[0], store.Read, q.Run, func(db *store.DB, run string) error {
				chosen, err := pairs.named(ctx, db, run)
				if err == nil {
					err = resolveConcordance(ctx, db, &q, chosen[0], args[1])
				}
				if err == nil {
					found, err = evidence.ReadConcordance(ctx, db, q)
				}
				return err
			}); err != nil {
				return err
			}
			searched := "run " + q.Run + ", " + cmp.Or(q.Period, "all its periods")
			cl.report.Note("%s of %s, in %s (%s).",
				say.Number(len(found.Lines)), say.Count(found.Uses, "use"), say.Count(found.Sentences, "sentence"), searched)
			table := found.Table()
			if *format == output.Table {
				table = keyLines(found)
			}
			return format.Write(cl.stdout, format.Tidy(table))
		}
	},
}

// resolveConcordance sets the run, the model and the word of a query, and refuses a period, field or sense that the run lacks.
func resolveConcordance(ctx context.Context, db *store.DB, q *evidence.ConcordanceQuery, pair store.Pair, typed string) (err error) {
	q.Run, q.Model = pair.Run, pair.Model
	if q.Word, err = db.FindWord(ctx, q.Run, typed); err != nil {
		return err
	}
	if periods, err := db.PeriodNames(ctx, q.Run); err != nil || q.Period != "" && !slices.Contains(periods, q.Period) {
		return cmp.Or(err, fmt.Errorf("--period: the run %s has no period %q; choose from %s", q.Run, q.Period, say.Some(periods)))
	}
	if err := db.CheckField(ctx, q.Run, "--field", q.Field); err != nil {
		return err
	}
	if q.Sense == "" {
		return evidence.NeedsText(ctx, db, q.Run)
	}
	senses, err := evidence.SenseNames(ctx, db, pair, q.Word)
	if judged := evidence.JudgedSense + strings.ToLower(q.Sense); !slices.Contains(senses, q.Sense) && slices.Contains(senses, judged) {
		q.Sense = judged
	}
	if err == nil && !slices.Contains(senses, q.Sense) {
		return fmt.Errorf("--sense: %s has no sense %q in the run %s; it has %s", q.Word, q.Sense, q.Run, cmp.Or(say.Some(senses), "none"))
	}
	return err
}

// keyLines returns a table in which the words of all the lines stand below each other.
func keyLines(found evidence.Concordance) store.Table {
	const reach = 50 // columns on each side
	table := found.Table().Only("year", "title", "text")
	for i, line := range found.Lines {
		left, word, right := line.InContext(reach)
		left = runewidth.TruncateLeft(left, runewidth.StringWidth(left)-reach, "")
		table.Set(i, "text", runewidth.FillLeft(left, reach)+"*"+word+"*"+runewidth.Truncate(right, reach, ""))
	}
	return table
}
