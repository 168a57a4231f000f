package main

import (
	"context"
	"fmt"
	"os"
	"slices"
	"strings"

	"github.com/spf13/pflag"

	"lexshift/cmd/lexshift/internal/output"
	"lexshift/internal/tokenise"
	"lexshift/store"
)

var rankCommand = command{
	name:      "rank",
	arguments: "DB",
	summary:   "List the words that changed most",
	details: `Compares the first period with the last unless told otherwise. The score says how much more a word changed
than words of like frequency, in robust standard deviations. With --metric, the rows are sorted by that
metric's z, and distance is that metric's.`,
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

type rankFlags struct {
	run, metric, wordsFile string
	pairs                  pairFlags
	top                    int
	topFlag                *pflag.Flag
	format                 *output.Format
}

func (r *rankFlags) define(flags *pflag.FlagSet) {
	flags.StringVar(&r.metric, "metric", "", "sort by this `METRIC`: "+strings.Join(store.Metrics(), ", "))
	flags.IntVar(&r.top, "top", 30, "rows to show for each pair of periods; 0 for all, as with --words")
	flags.StringVar(&r.wordsFile, "words", "", "show the words in this `FILE`, with the reason where one has no score")
	r.pairs.define(flags)
	r.topFlag, r.format = flags.Lookup("top"), formatFlag(flags)
}

func (r *rankFlags) validate() error {
	if r.metric = strings.ToLower(r.metric); r.metric == "score" {
		r.metric = ""
	}
	if r.metric != "" && !slices.Contains(store.Metrics(), r.metric) {
		return fmt.Errorf("--metric %q is unknown; choose from %s", r.metric, strings.Join(store.Metrics(), ", "))
	}
	if r.top < 0 {
		return fmt.Errorf("--top %d is out of range; give a number of rows, or 0 for all", r.top)
	}
	if r.wordsFile != "" && !r.topFlag.Changed {
		r.top = 0
	}
	return nil
}

func (r *rankFlags) print(ctx context.Context, path string, typed []string) error {
	var sections []output.Section
	err := useRun(ctx, path, store.Read, r.run, func(db *store.DB, run string, tokeniser *tokenise.Tokeniser) error {
		pairs, err := r.pairs.choose(ctx, db, run)
		if err != nil {
			return err
		}
		for _, pair := range pairs {
			table, err := db.Ranking(ctx, store.RankingOf{Pair: pair, Metric: r.metric, Words: tokeniser.Words(typed), Top: r.top})
			if err != nil {
				return err
			}
			sections = append(sections, output.Section{Title: fmt.Sprintf("%s against %s (run %s)", pair.A, pair.B, run), Table: table})
		}
		return nil
	})
	if err != nil {
		return err
	}
	return printByPair(*r.format, sections)
}

// printByPair prints a titled table per pair of periods, or for programs one table whose rows name their pair.
func printByPair(format output.Format, sections []output.Section) error {
	if format == output.Table {
		for i, section := range sections {
			if len(section.Rows) == 0 {
				report.Note("%s: no rows.", section.Title)
			}
			sections[i].Table = format.Tidy(output.Without(section.Table, "period_a", "period_b"))
		}
		return format.WriteSections(os.Stdout, sections)
	}
	all := sections[0].Table
	for _, section := range sections[1:] {
		all.Rows = append(all.Rows, section.Rows...)
	}
	return format.Write(os.Stdout, all)
}
