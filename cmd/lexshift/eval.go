package main

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/spf13/pflag"

	"lexshift/cmd/lexshift/internal/output"
	"lexshift/internal/input/wordlist"
	"lexshift/internal/say"
	"lexshift/internal/study/evaluation"
	"lexshift/internal/study/evidence"
	"lexshift/store"
)

var evalCommand = command{
	name:      "eval",
	arguments: "DB [GOLD...]",
	summary:   "Judge a run against lists of labelled words",
	details: `A GOLD is a SemEval truth file or folder, a table with a column word and a column changed or graded, or a task
file in JSON. Two files of bare words are the changed ones and then the stable ones. Without a GOLD, the labels
of the corpus's SemEval or DWUG folder are taken, and the judgments of annotate import. The summary is stored in the table evaluations.
spearman is for the score or a metric's z; spearman_raw is for the metric's distance.
If a run cannot be judged, --run all prints and stores the others and exits with 1.`,
	examples: `lexshift eval latin.duckdb truth/binary.txt truth/graded.txt
lexshift eval novels.duckdb changed.txt stable.txt --show summary,stable
lexshift eval novels.duckdb task.json --protocol minmax
lexshift eval latin.duckdb truth/ --run all --metric score`,
	define: func(cl *call, flags *pflag.FlagSet) func(context.Context, []string) error {
		var e evalFlags
		flags.StringVar(&e.run, "run", "", "`NAME` of the run, or all for one table of every run (default: the newest)")
		flags.StringSliceVar(&e.metrics, "metric", nil, "print only the rows of these `METRICS`, as in score,cosine")
		flags.StringVar(&e.changed, "changed", "", "`FILE` of changed words, with --stable")
		flags.StringVar(&e.stable, "stable", "", "`FILE` of stable words, with --changed")
		goldThreshold := flags.Float64("gold-threshold", 0,
			"a graded label above `X` means changed, for this command only (default: binary labels do)")
		flags.StringVar(&e.protocol, "protocol", "rule",
			"`HOW` words are called changed: by the run's rule, or minmax, the Romanian paper's way")
		flags.Float64Var(&e.minMax, "minmax-threshold", 0, "the threshold `X` of minmax (default: the task file's, or 0.05)")
		flags.StringSliceVar(&e.show, "show", []string{"summary"}, "`PARTS` to print: "+strings.Join(evalPartNames(), ", ")+", or all")
		e.pairs.define(flags)
		e.rule.define(flags)
		e.encoding.define(flags)
		format := formatFlag(flags)
		return func(ctx context.Context, args []string) error {
			if flags.Changed("gold-threshold") {
				e.goldThreshold = goldThreshold
			}
			if err := e.validate(); err != nil {
				return usageError{err}
			}
			lists, err := e.readLists(cl, args[1:])
			if err != nil {
				return err
			}
			return e.print(ctx, cl, args[0], lists, *format)
		}
	},
}

type evalFlags struct {
	run, changed, stable, protocol string
	minMax                         float64
	goldThreshold                  *float64 // nil unless it was given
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

// print evaluates the runs, which stores the results, and prints them.
// A run that cannot be evaluated is an error once the rest are printed.
func (e *evalFlags) print(ctx context.Context, cl *call, path string, lists []wordlist.Gold, format output.Format) error {
	var outcome evaluation.Outcome
	var sections []output.Section
	err := cl.database(path).Use(ctx, store.Write, func(db *store.DB) (err error) {
		if outcome, err = e.evaluate(ctx, cl, db, lists); err != nil {
			return err
		}
		sections, err = e.sections(ctx, db, outcome.Evaluations, format)
		return err
	})
	if err != nil {
		return err
	}
	if len(e.show) == 1 && format != output.Table {
		err = format.Write(cl.stdout, sections[0].Table)
	} else {
		err = printSections(cl, format, sections)
	}
	if err != nil || outcome.LeftOut == nil {
		return err
	}
	return fmt.Errorf("%s could not be judged: %s; the results of the others are stored",
		say.Count(len(outcome.LeftOut), "run"), strings.Join(outcome.LeftOut, ", "))
}

// evaluate turns the flags into a request, and carries that out.
func (e *evalFlags) evaluate(ctx context.Context, cl *call, db *store.DB, lists []wordlist.Gold) (evaluation.Outcome, error) {
	runs, err := findRuns(ctx, db, []string{e.run})
	if err != nil {
		return evaluation.Outcome{}, err
	}
	outcome, err := evaluation.Runs(ctx, db, evaluation.Request{
		Runs:     runs,
		Lists:    lists,
		Pairs:    func(run string) ([]store.Pair, error) { return e.pairs.choose(ctx, db, run, evidence.OfWholeRun()) },
		Rule:     e.rule.Change,
		Protocol: evaluation.Protocol{MinMax: e.protocol == "minmax", MinMaxThreshold: e.minMax, GoldThreshold: e.goldThreshold},
	}, cl.report)
	if errors.Is(err, evaluation.ErrNoLabels) {
		return outcome, usageError{err}
	}
	return outcome, err
}

func (e *evalFlags) readLists(cl *call, paths []string) ([]wordlist.Gold, error) {
	reader := wordlist.GoldReader{Encoding: e.encoding.Encoding, Report: cl.report}
	lists, err := reader.Read(paths)
	if err == nil && e.changed != "" {
		var list wordlist.Gold
		list, err = reader.ReadPlain(e.changed, e.stable)
		lists = append(lists, list)
	}
	return lists, err
}
