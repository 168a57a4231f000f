package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"path/filepath"
	"slices"
	"strings"

	"github.com/spf13/pflag"

	"lexshift/cmd/lexshift/internal/draft"
	"lexshift/cmd/lexshift/internal/exhibit"
	"lexshift/cmd/lexshift/internal/figure"
	"lexshift/store"
)

var plotCommand = command{
	name:      "plot",
	arguments: "DB FIGURE FILE",
	summary:   "Save a figure of the workbench as SVG, PNG or PDF",
	details:   "FILE's extension gives the format. FIGURE is one of:\n" + figureList(),
	examples: `lexshift plot speeches.duckdb distances noise.pdf
lexshift plot speeches.duckdb map record.svg --word record
lexshift plot speeches.duckdb space paths.png --top 30 --yaw 70 --zoom 1.2
lexshift plot latin.duckdb evaluation methods.pdf --run all --metric score --metric cosine`,
	define: func(flags *pflag.FlagSet) func(context.Context, []string) error {
		var p plotting
		c := &p.choice
		flags.StringArrayVar(&c.Runs, "run", nil, "`NAME` of the run (default: the newest); give two for agreement, and for evaluation several or all")
		flags.StringVar(&c.Word, "word", "", "the `WORD` that a figure is of")
		flags.StringSliceVar(&c.Metrics, "metric", nil, "for distances, the `METRIC`; for evaluation, those to show (default: all)")
		p.pairs.defineOne(flags)
		flags.IntVar(&c.Top, "top", exhibit.DefaultTop, "for space, take so many words from the top of the ranking")
		flags.StringVar(&p.wordsFile, "words", "", "or take the words in this `FILE`")
		flags.IntVar(&c.Seed, "seed", 1, "seed of t-SNE, for space and map")
		flags.Float64Var(&c.View.Yaw, "yaw", exhibit.DefaultView.Yaw, "turn the space by these `DEGREES`, as in its page's address")
		flags.Float64Var(&c.View.Pitch, "pitch", exhibit.DefaultView.Pitch, "tilt it by these `DEGREES`")
		flags.Float64Var(&c.View.Zoom, "zoom", exhibit.DefaultView.Zoom, "enlarge it by this `FACTOR`")
		flags.StringVar(&c.List, "list", "", "for evaluation, the gold list's `NAME` (default: the latest)")
		flags.StringVar(&c.Measure, "measure", "", "and the `MEASURE`: spearman, spearman_raw, accuracy or f1")
		flags.BoolVar(&p.files.Replace, "force", false, "replace FILE if it exists")
		p.encoding.define(flags)
		return func(ctx context.Context, args []string) error {
			kind, err := exhibit.FindKind(args[1])
			format := strings.ToLower(strings.TrimPrefix(filepath.Ext(args[2]), "."))
			if err := cmp.Or(err, p.validate(kind, format, flags)); err != nil {
				return usageError{err}
			}
			if c.Words, err = p.encoding.readWords(p.wordsFile); err != nil {
				return err
			}
			var drawn *figure.Figure
			if err := database(args[0]).Use(ctx, store.Read, func(db *store.DB) (err error) {
				if err = p.choose(ctx, db, kind); err == nil {
					drawn, err = kind.Draw(*c, ctx, db)
				}
				return err
			}); err != nil {
				return err
			}
			p.files.Keep = args[0]
			defer p.files.Discard()
			if err := p.files.Write(args[2], func(w io.Writer) error { return drawn.Write(w, format) }); err != nil {
				return err
			}
			if _, err = p.files.Publish(); err == nil {
				report.Note("Wrote %s.", args[2])
			}
			return err
		}
	},
}

func figureList() string {
	var lines []string
	for _, kind := range exhibit.Kinds {
		lines = append(lines, fmt.Sprintf("  %-11s %s", kind.Name, kind.Shows))
	}
	return strings.Join(lines, "\n")
}

type plotting struct {
	choice    exhibit.Choice
	pairs     pairFlags
	wordsFile string
	encoding  encodingFlag
	files     draft.Files
}

// flagsOfFigures says which figures have a use for each flag that not all have.
var flagsOfFigures = map[string]string{
	"word": "trajectory frequency map senses", "metric": "distances evaluation", "seed": "space map",
	"top": "space", "words": "space", "yaw": "space", "pitch": "space", "zoom": "space", "list": "evaluation", "measure": "evaluation",
}

func (p *plotting) validate(kind exhibit.Kind, format string, flags *pflag.FlagSet) (err error) {
	flags.Visit(func(flag *pflag.Flag) {
		if figures := strings.Fields(flagsOfFigures[flag.Name]); len(figures) > 0 && !slices.Contains(figures, kind.Name) {
			err = fmt.Errorf("the figure %s has no use for --%s, which goes with %s", kind.Name, flag.Name, strings.Join(figures, ", "))
		}
	})
	c := p.choice
	switch {
	case err != nil:
		return err
	case figure.Formats[format] == "":
		return fmt.Errorf("FILE must end in .svg, .png or .pdf, as in %s.pdf", kind.Name)
	case kind.OfWord && strings.TrimSpace(c.Word) == "":
		return fmt.Errorf("the figure %s is of one word; name it with --word", kind.Name)
	case kind.Name != "evaluation" && len(c.Metrics) > 1:
		return fmt.Errorf("the figure %s shows one metric; give --metric once", kind.Name)
	case kind.Name == "agreement" && (len(c.Runs) > 2 || slices.Contains(c.Runs, allRuns)):
		return errors.New("the figure agreement is of two runs; name each with --run")
	case !kind.OfRuns && (len(c.Runs) > 1 || slices.Contains(c.Runs, allRuns)):
		return fmt.Errorf("the figure %s is of one run; name it with --run", kind.Name)
	}
	return c.Validate()
}

func (p *plotting) choose(ctx context.Context, db *store.DB, kind exhibit.Kind) (err error) {
	c := &p.choice
	if slices.Contains(c.Runs, allRuns) {
		if c.Runs, err = db.Strings(ctx, "SELECT run FROM runs ORDER BY position"); err != nil {
			return err
		}
	}
	run, err := db.FindRun(ctx, append(c.Runs, "")[0])
	if err != nil {
		return err
	}
	pairs, err := p.pairs.choose(ctx, db, run)
	if err != nil {
		return err
	}
	if c.Pair = pairs[0]; len(pairs) > 1 && !kind.OfRuns {
		report.Note("Drawing %s; --from, --to and --model choose another.", c.Pair)
	}
	if len(c.Runs) == 0 {
		c.Runs = []string{run}
	}
	for i, metric := range c.Metrics {
		if c.Metrics[i] = strings.ToLower(strings.TrimSpace(metric)); c.Metrics[i] != "score" {
			c.Metric = c.Metrics[i]
		}
	}
	if kind.OfWord {
		c.Word, err = db.FindWord(ctx, run, c.Word)
	}
	return err
}
