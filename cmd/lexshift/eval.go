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
	"lexshift/internal/wordlist"
	"lexshift/store"
)

var evalCommand = command{
	name:      "eval",
	arguments: "DB [GOLD...]",
	summary:   "Judge a run against lists of labelled words",
	details: `A GOLD is a SemEval truth file or folder, a table with a column word and a column changed or graded, or a task
file in JSON. Two files of bare words are the changed ones and then the stable ones. Without a GOLD, the labels
of the corpus's SemEval or DWUG folder are taken. The summary is stored in the table evaluations.
spearman is for the score or a metric's z; spearman_raw is for the metric's distance.`,
	examples: `lexshift eval latin.duckdb truth/binary.txt truth/graded.txt
lexshift eval novels.duckdb changed.txt stable.txt --show summary,stable
lexshift eval novels.duckdb task.json --protocol minmax
lexshift eval latin.duckdb truth/ --run all --metric score`,
	define: func(flags *pflag.FlagSet) func(context.Context, []string) error {
		var e evalFlags
		flags.StringVar(&e.run, "run", "", "`NAME` of the run, or all for one table of every run (default: the newest)")
		flags.StringSliceVar(&e.metrics, "metric", nil, "print only the rows of these `METRICS`, as in score,cosine")
		flags.StringVar(&e.changed, "changed", "", "`FILE` of changed words, with --stable")
		flags.StringVar(&e.stable, "stable", "", "`FILE` of stable words, with --changed")
		flags.Float64Var(&e.goldThreshold, "gold-threshold", 0, "a graded label above `X` means changed (default: only binary labels do)")
		flags.StringVar(&e.protocol, "protocol", "rule", "`HOW` words are called changed: by the run's rule, or minmax, the Romanian paper's way")
		flags.Float64Var(&e.minMax, "minmax-threshold", 0, "the threshold `X` of minmax (default: the task file's, or 0.05)")
		flags.StringSliceVar(&e.show, "show", []string{"summary"}, "`PARTS` to print: "+strings.Join(evalPartNames(), ", ")+", or all")
		e.pairs.define(flags)
		e.rule.define(flags)
		e.encoding.define(flags)
		format := formatFlag(flags)
		return func(ctx context.Context, args []string) error {
			e.cutGraded = flags.Changed("gold-threshold")
			if err := e.validate(); err != nil {
				return usageError{err}
			}
			lists, err := e.readLists(args[1:])
			if err != nil {
				return err
			}
			var sections []output.Section
			if err := database(args[0]).Use(ctx, store.Write, func(db *store.DB) error {
				runs, err := e.runs(ctx, db)
				if err != nil {
					return err
				}
				trials, err := e.evaluate(ctx, db, runs, lists)
				if err == nil {
					sections, err = e.sections(ctx, db, trials, *format == output.Table)
				}
				return err
			}); err != nil {
				return err
			}
			if len(e.show) == 1 && *format != output.Table {
				return format.Write(os.Stdout, sections[0].Table)
			}
			return printSections(*format, sections)
		}
	},
}

type evalFlags struct {
	run, changed, stable, protocol string
	goldThreshold, minMax          float64
	cutGraded                      bool
	show, metrics                  []string
	pairs                          pairFlags
	rule                           ruleFlags
	encoding                       encodingFlag
}

func (e *evalFlags) validate() error {
	if slices.Contains(e.show, "all") {
		e.show = evalPartNames()
	}
	known := slices.Concat([]string{"score"}, store.Metrics(), []string{"majority_baseline", "frequency_baseline"})
	switch {
	case slices.ContainsFunc(e.metrics, func(name string) bool { return !slices.Contains(known, name) }):
		return usagef("--metric %s: choose from %s", strings.Join(e.metrics, ","), strings.Join(known, ", "))
	case (e.changed == "") != (e.stable == ""):
		return usagef("--changed and --stable go together")
	case e.protocol != "rule" && e.protocol != "minmax":
		return usagef("--protocol %q is unknown; choose rule or minmax", e.protocol)
	case !(e.minMax >= 0 && e.minMax < 1):
		return usagef("--minmax-threshold %v is out of range; give a number between 0 and 1", e.minMax)
	case len(e.show) == 0 || slices.ContainsFunc(e.show, func(part string) bool { return !slices.Contains(evalPartNames(), part) }):
		return usagef("--show %s: choose from %s, or all", strings.Join(e.show, ","), strings.Join(evalPartNames(), ", "))
	}
	return e.rule.validate()
}

func (e *evalFlags) runs(ctx context.Context, db *store.DB) ([]string, error) {
	if e.run != allRuns {
		run, err := db.FindRun(ctx, e.run)
		return []string{run}, err
	}
	if _, err := db.FindRun(ctx, ""); err != nil {
		return nil, err
	}
	return db.Strings(ctx, "SELECT run FROM runs ORDER BY position")
}

func (e *evalFlags) readLists(paths []string) ([]wordlist.Gold, error) {
	reader := wordlist.GoldReader{Encoding: e.encoding.Encoding, Report: report}
	lists, err := reader.Read(paths)
	if err == nil && e.changed != "" {
		var list wordlist.Gold
		list, err = reader.ReadPlain(e.changed, e.stable)
		lists = append(lists, list)
	}
	return lists, err
}

// complete falls back on the labels that came with the corpus, and applies --gold-threshold.
func (e *evalFlags) complete(ctx context.Context, db *store.DB, run string, lists []wordlist.Gold) ([]wordlist.Gold, error) {
	if len(lists) == 0 {
		own, err := db.CorpusGold(ctx, run)
		if err != nil || len(own.Labels) == 0 {
			return nil, cmp.Or(err, usagef("GOLD is missing, and no labels came with the corpus; write lexshift eval DB GOLD..."))
		}
		lists = append(lists, own)
	}
	for _, list := range lists {
		for i, label := range list.Labels {
			if e.cutGraded && label.Graded != nil {
				list.Labels[i].Changed = new(*label.Graded > e.goldThreshold)
			}
		}
	}
	return lists, nil
}

// trials judges one run.
func (e *evalFlags) trials(ctx context.Context, db *store.DB, run string, lists []wordlist.Gold) (trials []*trial, err error) {
	pairs, errPairs := e.pairs.choose(ctx, db, run)
	rule, errRule := e.rule.forRun(ctx, db, run)
	lists, errLists := e.complete(ctx, db, run, lists)
	if err := cmp.Or(errPairs, errRule, errLists); err != nil {
		return nil, err
	}
	for _, list := range lists {
		for _, pair := range pairs {
			t, err := newTrial(ctx, db, store.RankingOf{Pair: pair, Rule: rule}, list)
			if err != nil {
				return nil, err
			}
			if e.protocol == "minmax" {
				t.useMinMax(cmp.Or(e.minMax, list.MinMax, 0.05))
			}
			t.judge()
			trials = append(trials, t)
		}
	}
	return trials, nil
}

// evaluate stores the results of the runs. One that cannot be judged is named, unless none can.
func (e *evalFlags) evaluate(ctx context.Context, db *store.DB, runs []string, lists []wordlist.Gold) (trials []*trial, err error) {
	var evaluations []store.Evaluation
	var leftOut []string
	for _, run := range runs {
		var ofRun []*trial
		if ofRun, err = e.trials(ctx, db, run, lists); err != nil {
			leftOut = append(leftOut, fmt.Sprintf("Left out the run %s: %v.", run, err))
		}
		for _, t := range ofRun {
			trials, evaluations = append(trials, t), append(evaluations, t.Evaluation)
		}
	}
	if trials == nil || ctx.Err() != nil {
		return nil, cmp.Or(ctx.Err(), err)
	}
	for _, note := range leftOut {
		report.Note("%s", note)
	}
	return trials, db.SaveEvaluations(ctx, evaluations)
}

// sections returns the parts to print: a table each, or for reading one run, a table per list and pair.
func (e *evalFlags) sections(ctx context.Context, db *store.DB, trials []*trial, forReading bool) (sections []output.Section, err error) {
	var runs []string
	for _, t := range trials {
		runs = append(runs, t.Run)
	}
	settings, err := differences(ctx, db, runs)
	if err != nil {
		return nil, err
	}
	for _, part := range evalParts {
		if !slices.Contains(e.show, part.name) {
			continue
		}
		whole := output.Section{Key: part.name}
		for _, t := range trials {
			table, err := part.table(t, ctx, db)
			if err != nil {
				return nil, err
			}
			if at := slices.Index(table.Columns, "metric"); at >= 0 && e.metrics != nil {
				table.Rows = slices.DeleteFunc(table.Rows, func(row []any) bool { return !slices.Contains(e.metrics, row[at].(string)) })
			}
			if forReading && e.run != allRuns {
				title := fmt.Sprintf("%s: %s, %v", part.title, t.Gold.Name, t.Pair)
				sections = append(sections, output.Section{Title: title, Table: output.Without(table, "missing")})
			} else {
				whole.Table = concatenate(whole.Table, t.labelled(table))
			}
		}
		if e.run == allRuns {
			whole.Table = acrossRuns(whole.Table, settings)
		}
		if e.run == allRuns && forReading {
			var shared []string
			whole.Table, shared = withoutConstants(output.Without(whole.Table, "missing"), "list", "period_a", "period_b", "protocol")
			whole.Title = strings.Join(append([]string{part.title}, shared...), ", ")
		}
		if whole.Columns != nil {
			sections = append(sections, whole)
		}
	}
	return sections, nil
}
