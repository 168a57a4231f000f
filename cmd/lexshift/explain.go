package main

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/spf13/pflag"

	"lexshift/cmd/lexshift/internal/output"
	"lexshift/internal/study/evidence"
	"lexshift/store"
)

var explainCommand = command{
	name:      "explain",
	arguments: "DB WORD",
	summary:   "Show the evidence for one word",
	details: `Opens with a sentence on whether, why and how the word changed. Then come its cause, the collocates that it lost and
gained, its old and new uses, its onset, its scores, its use in each period, its nearest neighbours and its typical sentences.
With several pairs, the first parts are about the first period and the last, unless the word changed, appears or has a
score only in others; --from and --to choose.
A neighbour is gained (+) if it was not among the 50 nearest in the period before, and lost (-) if it is not among
them in the next. A run of usages shows senses in the place of neighbours.`,
	examples: `lexshift explain speeches.duckdb record
lexshift explain speeches.duckdb Union --sentences 10 --min-count 30 --format json`,
	define: func(cl *call, flags *pflag.FlagSet) func(context.Context, []string) error {
		var q evidence.WordQuery
		var pairs pairFlags
		runFlag(flags, &q.Run)
		pairs.defineOne(flags)
		flags.UintVar(&q.Neighbours, "neighbours", 10, "neighbours to show for each period")
		flags.UintVar(&q.MinCount, "min-count", 1, "uses that a neighbour needs in the period; rare words have noisy vectors")
		flags.UintVar(&q.Sentences, "sentences", 3, "sentences to show for each period, from as many documents as possible")
		flags.UintVar(&q.Collocates, "collocates", 5, "collocates to show as lost, and as many as gained")
		format := formatFlag(flags)
		return func(ctx context.Context, args []string) error {
			var found evidence.Word
			err := useRun(ctx, cl, args[0], store.Read, q.Run, func(db *store.DB, run string) (err error) {
				q.Run, q.SenseSentences = run, q.Sentences
				if q.Word, err = db.FindWord(ctx, run, args[1]); err != nil {
					return err
				}
				if pairs != (pairFlags{}) {
					if q.Pair, err = pairs.chooseOne(ctx, cl, db, run, evidence.OfWord(q.Word)); err != nil {
						return err
					}
				}
				if found, err = evidence.ReadWord(ctx, q, db); err != nil {
					return err
				}
				return noteTestCautions(ctx, cl, db, run)
			})
			if err != nil {
				return err
			}
			return printWord(cl, *format, found)
		}
	},
}

// leading lists the parts that a reader gets first. A program gets them last, where they move no other table.
var leading = []evidence.PartKey{evidence.CausePart, evidence.CollocatesPart, evidence.TellingPart, evidence.OnsetPart, evidence.EarliestPart, evidence.JudgedPart, evidence.JudgedSharesPart}

func printWord(cl *call, format output.Format, found evidence.Word) error {
	var first, sections []output.Section
	for _, part := range found.Parts {
		if part.Key == evidence.ChangesPart {
			part.Title = fmt.Sprintf("%s (run %s)", found.Text, found.Pair.Run)
		}
		if part.Table = printedColumns(part); format == output.Table {
			if found.OfGroups && slices.Contains(leading, part.Key) {
				part.Table = evidence.ForGroups(part.Table, found.Pair)
			}
			part.Table = condensed(part, found.OfGroups)
		}
		if section := (output.Section{Key: string(part.Key), Title: part.Title, Table: part.Table}); (format == output.Table || format == output.Frames) && slices.Contains(leading, part.Key) {
			first = append(first, section)
		} else {
			sections = append(sections, section)
		}
	}
	summary := found.Summary().String()
	about := evidence.Row{"summary": summary, "run": found.Pair.Run, "period_a": found.Pair.A, "period_b": found.Pair.B}
	sentence := []output.Section{{Key: "summary", Table: evidence.NewTable([]evidence.Row{about}, "summary", "run", "period_a", "period_b")}}
	if format == output.Frames {
		return printSections(cl, format, slices.Concat(sentence, first, sections))
	} else if format != output.Table {
		return printSections(cl, format, slices.Concat(sections, sentence))
	}
	if err := cl.show(output.Printable(summary) + "\n" + output.Printable("This is of "+found.Pair.String()+".") + "\n\n"); err != nil {
		return err
	}
	return printSections(cl, format, append(first, sections...))
}

// printedColumns returns a part of the evidence without what only the word's page needs.
func printedColumns(part evidence.Part) store.Table {
	rows := evidence.Rows(part.Table)
	switch part.Key {
	case evidence.HistoryPart:
		steps := map[any]int{} // by group; of a single step it says nothing that the word moved most there
		for _, r := range rows {
			if r["score"] != nil {
				steps[r["group_name"]]++
			}
		}
		for _, r := range rows {
			if steps[r["group_name"]] < 2 {
				r["moved_most"] = nil
			}
		}
		rows = slices.DeleteFunc(rows, func(r evidence.Row) bool { return r["count"] == nil })
		return evidence.NewTable(rows, "period", "count", "per_million", "documents", "first_year", "first_title", "spread", "moved_most")
	case evidence.SenseSentencesPart:
		return evidence.NewTable(rows, "model", "sense", "period", "year", "char_start", "text", "char_end")
	case evidence.SentencesPart:
		return evidence.NewTable(rows, "period", "year", "title", "source", "text", "char_start", "char_end")
	}
	return part.Table
}

// condensed returns a part for a terminal: one line for each sense, for each period's neighbours and for each sentence.
func condensed(part evidence.Part, ofGroups bool) store.Table {
	rows := evidence.Rows(part.Table)
	var lines []evidence.Row
	switch part.Key {
	case evidence.SensesPart:
		for _, sense := range evidence.Groups(rows, "model", "sense") {
			lines = append(lines, senseLine(sense))
		}
		return evidence.NewTable(lines, "model", "sense", "status", "shares", "context_words")
	case evidence.NeighboursPart:
		for _, period := range evidence.Groups(rows, "period") {
			var signed []string
			for _, r := range period {
				sign := map[any]string{true: "+"}[r["gained"]] + map[any]string{true: "-"}[r["lost"]]
				if ofGroups && sign != "" {
					sign = "*"
				}
				signed = append(signed, sign+r.Text("word"))
			}
			lines = append(lines, evidence.Row{"period": period[0]["period"], "neighbours": strings.Join(signed, " ")})
		}
		return evidence.NewTable(lines, "period", "neighbours")
	case evidence.SentencesPart, evidence.SenseSentencesPart:
		return output.Without(evidence.NewTable(marked(rows), part.Columns...), "source", "char_start", "char_end")
	case evidence.CausePart:
		return evidence.NewTable(rows, "cause", "also_cause", "because")
	case evidence.CollocatesPart:
		return output.Without(part.Table, "word", "period_a", "period_b", "share_a", "share_b")
	case evidence.OnsetPart:
		return output.Without(part.Table, "word", "period_a", "period_b", "turn")
	case evidence.EarliestPart:
		return evidence.NewTable(marked(slices.DeleteFunc(rows, func(r evidence.Row) bool { return r.Int("turn") > 1 })), "year", "month", "title", "text")
	case evidence.JudgedPart:
		return output.Without(part.Table, "word")
	case evidence.JudgedSharesPart:
		return evidence.NewTable(marked(rows), "sense", "period", "uses", "share", "low", "high", "text")
	case evidence.TellingPart:
		return evidence.NewTable(marked(rows), "kind", "year", "telling", "text")
	}
	return part.Table
}

// senseLine returns one row for the rows that a sense has in the periods.
func senseLine(periods []evidence.Row) evidence.Row {
	var statuses, shares, words []string
	for _, r := range periods {
		shares = append(shares, fmt.Sprintf("%s: %.0f%%", r["period"], 100*r.Number("share")))
		if r["status"] != nil && !slices.Contains(statuses, r.Text("status")) {
			statuses = append(statuses, r.Text("status"))
		}
	}
	for _, word := range periods[0]["context_words"].([]any) {
		words = append(words, word.(string))
	}
	line := evidence.Row{"model": periods[0]["model"], "sense": periods[0]["sense"], "shares": strings.Join(shares, ", "), "context_words": strings.Join(words, " ")}
	if statuses != nil {
		line["status"] = strings.Join(statuses, ", ")
	}
	return line
}

// noteTestCautions notes what weakens a run's verdicts.
func noteTestCautions(ctx context.Context, cl *call, db *store.DB, run string) error {
	cautions, err := evidence.TestCautions(ctx, db, run)
	for _, caution := range cautions {
		cl.report.Note("%s", caution)
	}
	return err
}
