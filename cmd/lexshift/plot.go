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

	"lexshift/cmd/lexshift/internal/figure"
	"lexshift/cmd/lexshift/internal/plots"
	"lexshift/internal/study/evidence"
	"lexshift/internal/study/sample"
	"lexshift/store"
)

var plotCommand = command{
	name:      "plot",
	arguments: "DB FIGURE FILE",
	summary:   "Save a figure of the workbench as SVG, PNG or PDF",
	details:   "FILE's extension gives the format. FIGURE is one of:\n" + figureList(),
	examples: `lexshift plot speeches.duckdb distances noise.pdf
lexshift plot speeches.duckdb map record.svg --word record
lexshift plot speeches.duckdb senses train.pdf --word train
lexshift plot speeches.duckdb frequency travel.pdf --word 'railroad*' --word 'highway*' --every 10
lexshift plot speeches.duckdb keywords keywords.pdf --split 1900
lexshift plot speeches.duckdb when onsets.pdf --word climate --word sustainable
lexshift plot speeches.duckdb relate near.pdf --word development --to environment --every 10 --measure cooccurrence
lexshift plot speeches.duckdb contrast parties.pdf --word liberty --word tax --by party --within decade
lexshift plot speeches.duckdb space paths.png --top 30 --yaw 70 --zoom 1.2
lexshift plot latin.duckdb evaluation methods.pdf --run all --metric score --metric cosine`,
	define: func(cl *call, flags *pflag.FlagSet) func(context.Context, []string) error {
		var p plotFlags
		c := &p.choice
		flags.StringArrayVar(&c.Runs, "run", nil, "`NAME` of the run (default: the newest); give two for agreement, and for evaluation several or all")
		flags.StringArrayVar(&c.Words, "word", nil, "a `WORD` or query that the figure is of; give it again for each further one")
		flags.StringVar(&p.wordsFile, "words", "", "`FILE` of further words")
		regexFlag(flags, &c.IsRegex)
		flags.StringSliceVar(&c.Metrics, "metric", nil, "for distances and space, the `METRIC`; for evaluation, those to show (default: all)")
		p.pairs.defineOne(flags)
		flags.Lookup("to").Usage += "; for relate, the words to relate to"
		flags.StringVar(&c.Sense, "sense", "", "for frequency, relate and contrast, keep the one word to this `SENSE` of its entry")
		flags.StringVar(&c.Against, "against", "", "for relate, the `WORDS` at the other end of an axis")
		flags.StringVar(&c.Every, "every", "", "for senses, relate, frequency and keywords, take steps of `N` years")
		flags.StringVar(&c.By, "by", "", "for contrast, frequency and keywords, the `FIELD` whose values are the groups")
		flags.StringSliceVar(&c.Groups, "groups", nil, "and the `VALUES` of it to compare")
		flags.StringSliceVar(&c.Within, "within", nil, "for contrast, the `FIELDS` to hold fixed, or period, or decade")
		flags.StringVar(&c.Unit, "unit", "", "the `FIELD` whose values a figure's intervals resample")
		flags.StringVar(&c.Counting.Corpus, "corpus", "", "for senses, frequency and keywords, the `NAME` of the corpus (default: the run's, or the only one)")
		flags.StringVar(&c.Counting.Where, "where", "", "for frequency and keywords, a `CONDITION` in SQL that the documents must meet")
		keywordFlags(flags, &c.Counting.Keywords)
		flags.StringSliceVar(&c.Causes, "cause", nil, "for timeline, keep the words with these `CAUSES`")
		yearFlags(flags, &c.Years, "for timeline, mark")
		flags.IntVar(&c.Top, "top", plots.DefaultTop, "for space, take so many words from the top of the ranking, if none is named")
		flags.IntVar(&c.Seed, "seed", 1, "seed of t-SNE, for space and map")
		flags.Float64Var(&c.View.Yaw, "yaw", plots.DefaultView.Yaw, "turn the space by these `DEGREES`, as in its page's address")
		flags.Float64Var(&c.View.Pitch, "pitch", plots.DefaultView.Pitch, "tilt it by these `DEGREES`")
		flags.Float64Var(&c.View.Zoom, "zoom", plots.DefaultView.Zoom, "enlarge it by this `FACTOR`")
		flags.Float64Var(&c.View.PanX, "pan-x", 0, "move it to the right by `X` times half its height")
		flags.Float64Var(&c.View.PanY, "pan-y", 0, "and up by `Y` times")
		flags.StringVar(&c.List, "list", "", "for evaluation, the gold list's `NAME` (default: the latest)")
		flags.StringVar(&c.Measure, "measure", "", "and the `MEASURE`: spearman, spearman_raw, accuracy or f1; for relate, similarity or cooccurrence")
		flags.BoolVar(&p.files.Replace, "force", false, "replace FILE if it exists")
		p.encoding.define(flags)
		return func(ctx context.Context, args []string) error {
			kind, err := plots.FindKind(args[1])
			if err != nil {
				return usageError{err}
			}
			format := strings.ToLower(strings.TrimPrefix(filepath.Ext(args[2]), "."))
			if err := p.validate(kind, format, flags); err != nil {
				return usageError{err}
			}
			listed, err := p.encoding.readWords(cl, p.wordsFile)
			if c.Words, c.Report = append(c.Words, listed...), cl.report; err != nil {
				return err
			}
			var drawn *figure.Figure
			if err := cl.database(args[0]).Use(ctx, store.Read, func(db *store.DB) (err error) {
				if err = p.choose(ctx, cl, db, kind); err == nil {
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
			return p.files.Publish(cl.report)
		}
	},
}

func figureList() string {
	var lines []string
	for _, kind := range plots.Kinds {
		lines = append(lines, fmt.Sprintf("  %-11s %s", kind.Name, kind.Shows))
	}
	return strings.Join(lines, "\n")
}

type plotFlags struct {
	choice    plots.Choice
	pairs     pairFlags
	wordsFile string
	encoding  encodingFlag
	files     outputFiles
}

// flagsOfFigures says which figures have a use for each flag that not all have.
var flagsOfFigures = map[string]string{
	"word": "map senses " + ofSeveralWords, "words": ofSeveralWords, "regex": "senses " + ofSeveralWords, "metric": "distances space evaluation", "seed": "space map",
	"top": "space", "yaw": "space", "pitch": "space", "zoom": "space", "pan-x": "space", "pan-y": "space", "list": "evaluation", "measure": "evaluation relate", "cause": "timeline",
	"against": "relate", "every": "senses relate frequency keywords", "by": "contrast frequency keywords", "groups": "contrast keywords", "within": "contrast",
	"unit": "when relate contrast frequency keywords", "corpus": "senses frequency keywords", "where": "frequency keywords",
	"split": "keywords", "periods": "keywords", "ngram": "keywords", "show": "keywords", "order": "keywords", "min-count": "keywords", "max-q": "keywords",
	"sense": "frequency relate contrast", "first-year": "timeline", "last-year": "timeline",
}

const ofSeveralWords = "space when trajectory frequency relate contrast"

func (p *plotFlags) validate(kind plots.Kind, format string, flags *pflag.FlagSet) (err error) {
	flags.Visit(func(flag *pflag.Flag) {
		if figures := strings.Fields(flagsOfFigures[flag.Name]); len(figures) > 0 && !slices.Contains(figures, kind.Name) {
			err = fmt.Errorf("the figure %s has no use for --%s, which goes with %s", kind.Name, flag.Name, strings.Join(figures, ", "))
		}
	})
	c := &p.choice
	if kind.Name == "relate" {
		c.To, p.pairs.to = p.pairs.to, ""
	}
	if err == nil && kind.Name == "keywords" {
		c.Counting.Keywords.From, c.Counting.Keywords.To = p.pairs.from, p.pairs.to
		err = c.KeywordQuery().Validate()
	}
	if err == nil {
		c.Causes, err = evidence.ParseCauses(c.Causes...)
	}
	switch {
	case err != nil:
		return err
	case figure.Formats[format] == "":
		return fmt.Errorf("FILE must end in .svg, .png or .pdf, as in %s.pdf", kind.Name)
	case kind.OfWord && strings.TrimSpace(strings.Join(c.Words, "")) == "" && p.wordsFile == "":
		return fmt.Errorf("the figure %s is of a word; name it with --word", kind.Name)
	case c.Counting.Corpus != "" && len(c.Runs) > 0:
		return errors.New("--run names a corpus too; give it or --corpus")
	case kind.Name == "relate" && c.To == "":
		return errors.New("the figure relate needs the words to relate to; name them with --to")
	case kind.Name == "contrast" && c.By == "":
		return errors.New("the figure contrast needs the field whose values are the groups; name it with --by")
	case kind.Name != "evaluation" && len(c.Metrics) > 1:
		return fmt.Errorf("the figure %s shows one metric; give --metric once", kind.Name)
	case kind.Name == "agreement" && (len(c.Runs) > 2 || slices.Contains(c.Runs, allRuns)):
		return errors.New("the figure agreement is of two runs; name each with --run")
	case !kind.OfRuns && (len(c.Runs) > 1 || slices.Contains(c.Runs, allRuns)):
		return fmt.Errorf("the figure %s is of one run; name it with --run", kind.Name)
	}
	return c.Validate()
}

func (p *plotFlags) choose(ctx context.Context, cl *call, db *store.DB, kind plots.Kind) (err error) {
	c := &p.choice
	if kind.OfCorpus {
		return p.chooseCorpus(ctx, cl, db)
	}
	if kind.Name == "senses" {
		if isOfEntry, err := p.chooseEntry(ctx, cl, db); isOfEntry || err != nil {
			return err
		}
	}
	if len(c.Runs) == 0 {
		c.Runs = []string{""}
	}
	if c.Runs, err = findRuns(ctx, db, c.Runs); err != nil {
		return err
	}
	run := c.Runs[0]
	if c.Pair, err = p.choosePair(ctx, cl, db, kind, run); err != nil {
		return err
	}
	for i, metric := range c.Metrics {
		if c.Metrics[i] = strings.ToLower(strings.TrimSpace(metric)); c.Metrics[i] != "score" {
			c.Metric = c.Metrics[i]
		}
	}
	if !kind.OfWord || kind.Several {
		return db.CheckField(ctx, run, "--unit", sample.UnitField(c.Unit, ""))
	}
	if c.Word, err = evidence.AskWord(ctx, db, run, c.Words[len(c.Words)-1]); len(c.Words) > 1 {
		cl.report.Note("The figure %s is of one word, and shows only %s.", kind.Name, c.Word)
	}
	return err
}

// chooseCorpus is choose for a figure that needs no run. Where no corpus is named it takes the run's, if there is a run.
func (p *plotFlags) chooseCorpus(ctx context.Context, cl *call, db *store.DB) (err error) {
	c := &p.choice
	c.Counting.Keywords.Memory = cl.memory
	if c.Counting.Corpus != "" {
		return nil
	}
	c.Run, err = findRun(ctx, db, cmp.Or(c.Runs...))
	if errors.Is(err, store.ErrNoRuns) && len(c.Runs) == 0 {
		return nil
	} else if err != nil {
		return err
	}
	run, err := db.Params(ctx, c.Run)
	c.Counting.Corpus = run.Corpus
	return err
}

// chooseEntry reads the word's entry. It reports whether that settles the figure: if there is one, or no run has senses of its own.
func (p *plotFlags) chooseEntry(ctx context.Context, cl *call, db *store.DB) (isOfEntry bool, err error) {
	c := &p.choice
	if err := p.chooseCorpus(ctx, cl, db); err != nil {
		return false, err
	}
	if _, err := c.ReadEntry(ctx, db); err != nil {
		return false, err
	}
	if c.Entry == nil && c.Run != "" {
		run, err := evidence.DescribeRun(ctx, db, c.Run)
		return !run.Contextual, err
	}
	if c.Entry != nil && len(c.Words) > 1 {
		cl.report.Note("The figure senses is of one word, and shows only %s.", c.Entry.Word)
	}
	if c.Entry != nil && p.pairs != (pairFlags{}) {
		cl.report.Note("The figure shows the word's entry, which is of all years and of no run's model.")
	}
	return true, nil
}

// choosePair returns the pair that leads for what the figure shows.
func (p *plotFlags) choosePair(ctx context.Context, cl *call, db *store.DB, kind plots.Kind, run string) (store.Pair, error) {
	c := &p.choice
	c.EachItsPair = p.pairs.from+p.pairs.to == ""
	about := plots.SubjectOf(kind.Name)
	if kind.OfWord && len(c.Words) > 0 {
		words, err := db.FindWords(ctx, run, c.Words[len(c.Words)-1:])
		if err != nil {
			return store.Pair{}, err
		}
		about = evidence.OfWord(words[0])
	}
	return p.pairs.chooseOne(ctx, cl, db, run, about)
}
