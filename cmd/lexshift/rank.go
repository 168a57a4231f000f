package main

import (
	"cmp"
	"context"
	"fmt"
	"os"
	"slices"
	"strings"

	"github.com/spf13/pflag"

	"lexshift/cmd/lexshift/internal/output"
	"lexshift/internal/say"
	"lexshift/store"
)

var rankCommand = command{
	name:      "rank",
	arguments: "DB",
	summary:   "List the words that changed most",
	details: `Compares the first period with the last unless told otherwise. score says how far a word stands out among
words of like frequency. q is the share of false alarms to expect if every word with so small a q is called
changed. changed asks for both. With --metric, the rows are sorted by that metric's z, which then stands in for
the score in changed, and distance is that metric's.`,
	examples: `lexshift rank speeches.duckdb --top 50
lexshift rank speeches.duckdb --words targets.txt --format csv
lexshift rank speeches.duckdb --run half-centuries --from 1850..1899 --to 1900..1949 --metric canberra`,
	define: func(flags *pflag.FlagSet) func(context.Context, []string) error {
		var ranking rankFlags
		var encoding encodingFlag
		runFlag(flags, &ranking.run)
		ranking.define(flags)
		encoding.define(flags)
		return func(ctx context.Context, args []string) error {
			if err := ranking.validate(); err != nil {
				return usageError{err}
			}
			words, err := encoding.readWords(ranking.wordsFile)
			if err != nil {
				return err
			}
			return ranking.print(ctx, args[0], words)
		}
	},
}

const allMetrics = "all"

type rankFlags struct {
	run, metric, wordsFile string
	pairs                  pairFlags
	rule                   ruleFlags
	top                    int
	topFlag                *pflag.Flag
	format                 *output.Format
}

func (r *rankFlags) define(flags *pflag.FlagSet) {
	flags.StringVar(&r.metric, "metric", "", "sort by this `METRIC`: "+strings.Join(store.Metrics(), ", ")+"; all shows the top words of each side by side")
	flags.IntVar(&r.top, "top", 30, "rows to show for each pair of periods; 0 for all, as with --words")
	flags.StringVar(&r.wordsFile, "words", "", "show the words in this `FILE`, with the reason where one has no score")
	r.pairs.define(flags)
	r.rule.define(flags)
	r.topFlag, r.format = flags.Lookup("top"), formatFlag(flags)
}

func (r *rankFlags) validate() error {
	if r.metric = strings.ToLower(r.metric); r.metric == "score" {
		r.metric = ""
	}
	if r.metric != "" && r.metric != allMetrics && !slices.Contains(store.Metrics(), r.metric) {
		return fmt.Errorf("--metric %q is unknown; choose from %s", r.metric, strings.Join(store.Metrics(), ", "))
	}
	if r.top < 0 {
		return fmt.Errorf("--top %d is out of range; give a number of rows, or 0 for all", r.top)
	}
	if r.wordsFile != "" && !r.topFlag.Changed {
		r.top = 0
	}
	return r.rule.validate()
}

func (r *rankFlags) print(ctx context.Context, path string, typed []string) error {
	var sections []output.Section
	var summaries []string
	err := useRun(ctx, path, store.Read, r.run, func(db *store.DB, run string) (err error) {
		of := store.RankingOf{Metric: r.metric, Top: r.top}
		pairs, errPairs := r.pairs.choose(ctx, db, run)
		metrics, errMetrics := db.RunMetrics(ctx, run)
		if err := cmp.Or(errPairs, errMetrics); err != nil {
			return err
		}
		if r.metric != "" && r.metric != allMetrics && !slices.Contains(metrics, r.metric) {
			return fmt.Errorf("--metric: the run %s did not measure %s; it has %s", run, r.metric, strings.Join(metrics, ", "))
		}
		if of.Words, err = db.FindWords(ctx, run, typed); err != nil {
			return err
		}
		if of.Rule, err = r.rule.forRun(ctx, db, run); err != nil {
			return err
		}
		for _, of.Pair = range pairs {
			section := output.Section{Title: of.String()}
			if r.metric == allMetrics {
				section.Table, err = sideBySide(ctx, db, of, metrics)
			} else {
				section.Table, err = db.Ranking(ctx, of)
			}
			if err != nil {
				return err
			}
			sections = append(sections, section)
		}
		if *r.format == output.Table && len(pairs) == 1 && typed == nil && r.metric == "" {
			summaries, err = summarise(ctx, db, of)
		}
		return err
	})
	if err == nil {
		err = printByPair(*r.format, sections)
	}
	for _, summary := range summaries {
		report.Note("%s", summary)
	}
	return err
}

// sideBySide gives a column of top words to the score and to each metric.
func sideBySide(ctx context.Context, db *store.DB, of store.RankingOf, metrics []string) (store.Table, error) {
	table := store.Table{Columns: slices.Concat([]string{"rank", "score"}, metrics, []string{"period_a", "period_b"})}
	for column, metric := range append([]string{""}, metrics...) {
		of.Metric = metric
		ranking, err := db.Ranking(ctx, of)
		if err != nil {
			return table, err
		}
		words := ranking.Column("word")
		for i, rank := range ranking.Column("rank") {
			if rank == nil {
				if column == 0 {
					report.Note("No rank for %s: %s.", words[i], ranking.Column("note")[i])
				}
				continue
			}
			if i == len(table.Rows) {
				table.Rows = append(table.Rows, slices.Concat([]any{i + 1}, make([]any, 1+len(metrics)), []any{of.A, of.B}))
			}
			table.Rows[i][1+column] = words[i]
		}
	}
	if of.Model != "" {
		table = withColumns(table, []string{"model"}, of.Model)
	}
	return table, nil
}

// withColumns adds columns that have one value throughout.
func withColumns(table store.Table, names []string, values ...any) store.Table {
	table.Columns = append(table.Columns, names...)
	for i, row := range table.Rows {
		table.Rows[i] = append(row, values...)
	}
	return table
}

// summarise says what the top of a ranking does not show: how many words changed, and those that came or went.
func summarise(ctx context.Context, db *store.DB, of store.RankingOf) (lines []string, err error) {
	of.Top = 0
	whole, err := db.Ranking(ctx, of)
	if err != nil {
		return nil, err
	}
	verdicts := map[any]int{}
	for _, changed := range whole.Column("changed") {
		verdicts[changed]++
	}
	if verdicts[nil] < len(whole.Rows) {
		lines = append(lines, fmt.Sprintf("Changed (%s): %s of %s. lexshift explain shows the evidence for one.", of.Rule, say.Number(verdicts[true]), say.Count(len(whole.Rows), "word")))
	}
	for _, event := range [][2]string{{"appears", "Appearing"}, {"vanishes", "Vanishing"}} {
		words, err := db.Strings(ctx, "SELECT word FROM appearances WHERE run = ? AND period_a = ? AND period_b = ? AND event = ? ORDER BY documents DESC, word", of.Run, of.A, of.B, event[0])
		if err != nil {
			return nil, err
		}
		if len(words) > 0 {
			lines = append(lines, fmt.Sprintf("%s, and so without a score (see the view appearances): %s.", event[1], say.Some(words)))
		}
	}
	return lines, nil
}

// printByPair prints a titled table per pair of periods, or for programs one table whose rows name their pair.
func printByPair(format output.Format, sections []output.Section) error {
	if format == output.Table {
		for i, section := range sections {
			if len(section.Rows) == 0 {
				report.Note("%s: no word has a score; rank --words FILE gives the reasons.", section.Title)
			}
			sections[i].Table = format.Tidy(output.Without(section.Table, "period_a", "period_b", "model"))
		}
		return format.WriteSections(os.Stdout, sections)
	}
	all := sections[0].Table
	for _, section := range sections[1:] {
		all.Rows = append(all.Rows, section.Rows...)
	}
	return format.Write(os.Stdout, all)
}
