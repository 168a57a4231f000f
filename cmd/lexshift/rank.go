package main

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/spf13/pflag"

	"lexshift/cmd/lexshift/internal/output"
	"lexshift/internal/analysis/cause"
	"lexshift/internal/say"
	"lexshift/internal/study/evidence"
	"lexshift/internal/study/prose"
	"lexshift/store"
)

var rankCommand = command{
	name:      "rank",
	arguments: "DB",
	summary:   "List the words that changed most",
	details: `Compares the first period with the last, or the two largest groups. If no word changed between those periods, it takes
the pair in which most did, and says so. score says how far a word stands out among
words of like frequency. q is the share of false alarms to expect if every word with so small a q is called
changed. changed asks for both. With --metric, the rows are sorted by that metric's z, which then stands in for
the score in changed, and distance is that metric's.
cause says why a word moved, and because gives the evidence. Where there is no evidence it is empty, and because says why.
Once lexshift senses has read a run's words, first_changed and first_cause keep the verdicts that they had before.
onset is the first year of a changed word's change, with its 95% interval; lexshift when says more.`,
	examples: `lexshift rank speeches.duckdb --top 50
lexshift rank speeches.duckdb --cause meaning
lexshift rank speeches.duckdb --words targets.txt --format csv
lexshift rank speeches.duckdb --run half-centuries --from 1850..1899 --to 1900..1949 --metric canberra`,
	define: func(cl *call, flags *pflag.FlagSet) func(context.Context, []string) error {
		var ranking rankFlags
		var encoding encodingFlag
		runFlag(flags, &ranking.run)
		ranking.define(flags)
		encoding.define(flags)
		return func(ctx context.Context, args []string) error {
			if err := ranking.validate(); err != nil {
				return usageError{err}
			}
			words, err := encoding.readWords(cl, ranking.wordsFile)
			if err != nil {
				return err
			}
			return ranking.print(ctx, cl, args[0], words)
		}
	},
}

const allMetrics = "all"

type rankFlags struct {
	run, metric, wordsFile string
	causes                 []string
	pairs                  pairFlags
	rule                   ruleFlags
	top                    int
	topFlag                *pflag.Flag
	format                 *output.Format
	justTrained            bool // so that the run's warnings have been given
}

func (r *rankFlags) define(flags *pflag.FlagSet) {
	flags.StringVar(&r.metric, "metric", "", "sort by this `METRIC`: "+strings.Join(store.Metrics(), ", ")+"; all shows the top words of each side by side")
	flags.IntVar(&r.top, "top", 30, "rows to show for each pair of periods; 0 for all, as with --words")
	flags.StringVar(&r.wordsFile, "words", "", "show the words in this `FILE`, with the reason where one has no score")
	flags.StringArrayVar(&r.causes, "cause", nil, "keep the words with these `CAUSES`, separated by commas: "+strings.Join(cause.All(), ", "))
	r.pairs.define(flags)
	r.rule.define(flags)
	r.topFlag, r.format = flags.Lookup("top"), formatFlag(flags)
}

func (r *rankFlags) validate() (err error) {
	if r.causes, err = evidence.ParseCauses(r.causes...); err != nil {
		return fmt.Errorf("--cause: %w", err)
	}
	if r.metric = strings.ToLower(r.metric); r.metric == "score" {
		r.metric = ""
	}
	if r.metric != "" && r.metric != allMetrics && !slices.Contains(store.Metrics(), r.metric) {
		return fmt.Errorf("--metric %q is unknown; choose from %s", r.metric, strings.Join(store.Metrics(), ", "))
	}
	if r.metric == allMetrics && r.causes != nil {
		return errors.New("--cause does not go with --metric all; name one metric")
	}
	if r.top < 0 {
		return fmt.Errorf("--top %d is out of range; give a number of rows, or 0 for all", r.top)
	}
	if r.wordsFile != "" && !r.topFlag.Changed {
		r.top = 0
	}
	return r.rule.validate()
}

func (r *rankFlags) print(ctx context.Context, cl *call, path string, typed []string) error {
	var sections []output.Section
	var summaries []string
	err := useRun(ctx, cl, path, store.Read, r.run, func(db *store.DB, run string) (err error) {
		of := store.RankingOf{Metric: r.metric, Top: r.top, Causes: r.causes}
		pairs, err := r.pairs.choose(ctx, db, run, evidence.OfVocabulary())
		if err != nil {
			return err
		}
		if r.metric == allMetrics {
			of.Metric = ""
		}
		metrics, err := evidence.CheckMetric(ctx, db, run, of.Metric)
		if err != nil {
			return fmt.Errorf("--metric: %w", err)
		}
		if of.Words, err = db.FindWords(ctx, run, typed); err != nil {
			return err
		}
		queries := slices.DeleteFunc(slices.Clone(of.Words), func(word string) bool { return !store.IsQuery(word) })
		say.IfAny(cl.report, "A ranking is of single words, so it takes %s with a wildcard or a comma literally: %s. "+
			"lexshift explain gives the result of each form of a query.", "word", queries)
		if of.Rule, err = r.rule.forRun(ctx, db, run); err != nil {
			return err
		}
		if of.WithFirst, err = db.HasRevisedCauses(ctx, run); err != nil {
			return err
		}
		for _, of.Pair = range pairs {
			table, err := r.table(ctx, cl, db, of, metrics)
			if err != nil {
				return err
			}
			sections = append(sections, output.Section{Title: of.String(), Table: table})
		}
		if *r.format == output.Table && len(pairs) == 1 && typed == nil && r.metric == "" {
			if summaries, err = prose.RankingSummary(ctx, db, of); err != nil {
				return err
			}
		}
		if !r.justTrained {
			if err := noteVerdictCautions(ctx, cl, db, run); err != nil {
				return err
			}
		}
		if r.pairs.from+r.pairs.to != "" || r.pairs.all {
			return nil
		}
		elsewhere, err := prose.ChangesElsewhere(ctx, db, pairs, of.Rule)
		if elsewhere != "" {
			summaries = append(summaries, elsewhere+" --from and --to choose a pair, and --all-pairs shows all.")
		}
		return err
	})
	if err == nil {
		err = printByPair(cl, *r.format, sections, r.causes)
	}
	for _, summary := range summaries {
		cl.report.Note("%s", summary)
	}
	return err
}

// table returns the ranking of one pair, or under --metric all the top words of each of the run's metrics.
func (r *rankFlags) table(ctx context.Context, cl *call, db *store.DB, of store.RankingOf, metrics []string) (store.Table, error) {
	if r.metric != allMetrics {
		ranking, err := evidence.RankingWithCauses(ctx, db, of)
		return of.Table(ranking), err
	}
	table, unranked, err := evidence.SideBySide(ctx, db, of, metrics)
	for _, w := range unranked {
		cl.report.Note("No rank for %s: %s.", w.Word, w.Note)
	}
	return table, err
}

// printByPair prints a titled table per pair of periods, or for programs one table whose rows name their pair.
func printByPair(cl *call, format output.Format, sections []output.Section, causes []string) error {
	if format == output.Table {
		for i, section := range sections {
			if len(section.Rows) == 0 && causes != nil {
				cl.report.Note("%s: no word has the cause %s.", section.Title, strings.Join(causes, " or "))
			} else if len(section.Rows) == 0 {
				cl.report.Note("%s: no word has a score; rank --words FILE gives the reasons.", section.Title)
			}
			sections[i].Table = section.Last("because").Without("period_a", "period_b", "model", "first_because")
		}
	}
	return printAnswers(cl, format, sections...)
}
