package main

import (
	"context"
	"slices"
	"strings"

	"github.com/spf13/pflag"

	"lexshift/cmd/lexshift/internal/output"
	"lexshift/internal/study/evidence"
	"lexshift/internal/study/prose"
	"lexshift/store"
)

var explainCommand = command{
	name:      "explain",
	arguments: "DB WORD",
	summary:   "Show the evidence for one word",
	details: `Opens with the word's entry, if lexshift senses has made one, and a sentence on whether, why and how it changed.
Then come its cause, the collocates that it lost and gained, its old and new uses, its onset, its scores, its use in each
period, its nearest neighbours and its typical sentences.
With several pairs, the first parts are about the first period and the last, unless the word changed, appears or has a
score only in others; --from and --to choose.
A neighbour is gained (+) if it was not among the 50 nearest in the period before, and lost (-) if it is not among
them in the next. A contextual run shows senses in the place of neighbours.` + aboutQueries + `
The run has no score for such a query, so each form's own result stands in the place of the scores and neighbours.`,
	examples: `lexshift explain speeches.duckdb record
lexshift explain speeches.duckdb Union --sentences 10 --min-count 30 --format json`,
	define: func(cl *call, flags *pflag.FlagSet) func(context.Context, []string) error {
		var q evidence.WordQuery
		var pairs pairFlags
		var isRegex bool
		runFlag(flags, &q.Run)
		regexFlag(flags, &isRegex)
		pairs.defineOne(flags)
		flags.UintVar(&q.Neighbours, "neighbours", 10, "neighbours to show for each period")
		flags.UintVar(&q.MinCount, "min-count", 1, "uses that a neighbour needs in the period; rare words have noisy vectors")
		flags.UintVar(&q.Sentences, "sentences", 3, "sentences to show for each period and sense, from as many documents as possible")
		flags.UintVar(&q.Collocates, "collocates", 5, "collocates to show as lost, and as many as gained")
		format := formatFlag(flags)
		return func(ctx context.Context, args []string) error {
			var found evidence.Word
			err := useRun(ctx, cl, args[0], store.Read, q.Run, func(db *store.DB, run string) (err error) {
				q.Run, q.SenseSentences = run, q.Sentences
				if q.Asked, err = evidence.Ask(ctx, db, run, args[1:], isRegex); err != nil {
					return err
				}
				if err := q.Asked.Report(cl.report); err != nil {
					return err
				}
				q.Word = q.Asked.Words[0]
				if pairs != (pairFlags{}) {
					if q.Pair, err = pairs.chooseOne(ctx, cl, db, run, evidence.OfWord(q.Word)); err != nil {
						return err
					}
				}
				if found, err = evidence.ReadWord(ctx, db, q); err != nil {
					return err
				}
				return noteVerdictCautions(ctx, cl, db, run)
			})
			if err != nil {
				return err
			}
			return printWord(cl, *format, found)
		}
	},
}

// printWord prints the sentence on a word, and then its evidence. Every format has the same parts in the same order.
func printWord(cl *call, format output.Format, found evidence.Word) error {
	summary := prose.Summary(found).String()
	if format != output.Table {
		about := store.Table{
			Columns: []string{"summary", "run", "period_a", "period_b"},
			Rows:    [][]any{{summary, found.Pair.Run, found.Pair.A, found.Pair.B}},
		}
		sections := []output.Section{{Key: "summary", Table: about}}
		if found.Entry != nil {
			for _, note := range prose.EntryNotes(found) {
				cl.report.Note("%s", note)
			}
		}
		for _, part := range slices.Concat(entryParts(found), wordParts(found)) {
			sections = append(sections, output.Section{Key: part.key, Title: part.title, Table: part.whole})
		}
		return printSections(cl, format, sections)
	}
	if found.OfGroups {
		found.Collocates = evidence.CollocatesByGroup(found.Collocates)
		found.Telling = evidence.UsesByGroup(found.Telling, found.Pair)
	}
	var opening strings.Builder
	opening.WriteString(output.Printable(summary) + "\n" + output.Printable("This is of "+found.Pair.String()+".") + "\n")
	if len(found.ScoredIn) > 0 {
		opening.WriteString(output.Printable(prose.ScoredIn(found.ScoredIn)) + " --from and --to choose a pair.\n")
	}
	if found.Entry != nil {
		opening.WriteString("\n")
		if err := format.WriteSections(&opening, briefSections(entryParts(found))); err != nil {
			return err
		}
		opening.WriteString("\n")
	}
	for _, note := range prose.EntryNotes(found) {
		opening.WriteString(output.Printable(note) + "\n")
	}
	if err := cl.show(opening.String() + "\n"); err != nil {
		return err
	}
	return format.WriteSections(cl.stdout, briefSections(wordParts(found)))
}

// briefSections returns some parts as a reader is shown them.
func briefSections(parts []wordPart) (sections []output.Section) {
	for _, part := range parts {
		sections = append(sections, output.Section{Title: part.title, Table: output.Table.Tidy(part.brief)})
	}
	return sections
}

// noteVerdictCautions notes what weakens a run's verdicts.
func noteVerdictCautions(ctx context.Context, cl *call, db *store.DB, run string) error {
	cautions, err := prose.VerdictCautions(ctx, db, run)
	for _, caution := range cautions {
		cl.report.Note("%s", caution)
	}
	return err
}
