package main

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strings"

	"github.com/spf13/pflag"

	"lexshift/training"
)

// maxGrid keeps a slip of the keyboard from starting weeks of training.
const maxGrid = 200

// presets are the papers' settings, as flags.
var presets = map[string]map[string]string{
	"romanian":  {"method": "sgns-op", "dim": "100", "window": "5", "epochs": "5", "rate": "0.025", "negative": "5", "exponent": "1", "min-count": "1"},
	"gloveinit": {"method": "glove-vi", "dim": "50", "window": "10", "epochs": "60", "min-count": "5", "threshold": "0.45"},
}

// tuningFlags declares the flags that take a list of values, as flags that set one value in s.
func tuningFlags(s *training.Settings) *pflag.FlagSet {
	flags := pflag.NewFlagSet("", pflag.ContinueOnError)
	flags.SortFlags = false
	flags.StringVar(&s.Method, "method", s.Method, "`METHOD` that makes the periods comparable: "+strings.Join(training.Methods(), ", "))
	flags.IntVar(&s.Dim, "dim", s.Dim, "dimensions of a vector; for ELMo, of the projection and each LSTM, where the default is 256")
	flags.IntVar(&s.Window, "window", s.Window, "words of context on each side")
	flags.IntVar(&s.Epochs, "epochs", s.Epochs, "passes over the text; the default is 25 for GloVe and 3 for ELMo")
	flags.IntVar(&s.MinCount, "min-count", s.MinCount, "uses that a word needs in a period to get a vector there")
	flags.IntVar(&s.MinTokens, "min-tokens", s.MinTokens, "a group with fewer tokens in a period is named and left out; for transformer the default is 0")
	flags.IntVar(&s.Negative, "negative", s.Negative, "noise words per window in skip-gram; for ELMo, draws per batch, where the default is 512")
	flags.Float64Var(&s.Exponent, "exponent", s.Exponent, "noise words, and ppmi's contexts, weigh their count to this power")
	flags.Float64Var(&s.Sample, "sample", s.Sample, "skip-gram thins out words more frequent than this share; 0 keeps all")
	flags.Float64Var(&s.Rate, "rate", s.Rate, "learning rate at the start; the default is 0.05 for GloVe and 0.003 for ELMo")
	flags.Float64Var(&s.XMax, "x-max", s.XMax, "the co-occurrence count at which GloVe's weight stops growing (default 100)")
	flags.IntVar(&s.Seed, "seed", s.Seed, "seed of every random choice")
	flags.IntVar(&s.Seeds, "seeds", s.Seeds, "models to train and average for each period")
	flags.IntVar(&s.MaxUses, "max-uses", s.MaxUses, "uses of a target that elmo and transformer sample in each period")
	flags.IntVar(&s.CharDim, "char-dim", s.CharDim, "dimensions of a character in ELMo (default 16)")
	flags.IntVar(&s.Filters, "filters", s.Filters, "filters of ELMo's character CNN (default 512)")
	flags.IntVar(&s.Highways, "highways", s.Highways, "highway layers after it (default 2)")
	flags.IntVar(&s.LSTMLayers, "lstm-layers", s.LSTMLayers, "layers of ELMo's LSTM in each direction (default 2)")
	flags.IntVar(&s.MaxPieces, "max-pieces", s.MaxPieces, "word pieces that a transformer reads around a use (default 128)")
	flags.BoolVar(&s.Joint, "joint", s.Joint, "train one ELMo on all periods, and not one on each")
	flags.BoolVar(&s.Mark, "mark", s.Mark, "put <t> and </t> around the target and pool the whole sentence, as is done in any case for XL-LEXEME")
	flags.BoolVar(&s.Normalise, "normalise", s.Normalise, "for the -vi methods, scale a model's vectors to unit length before it starts the next")
	flags.BoolVar(&s.Centre, "centre", s.Centre, "for the -vi methods, take the mean from them; a list is written --centre=false,true")
	return flags
}

// axis is a flag with several values. It shows in help as the flag for one.
type axis struct {
	pflag.Value
	name   string
	values []string
}

var leadingZero = regexp.MustCompile(`^0\d`)

func (a *axis) Set(list string) error {
	a.values = nil
	for value := range strings.SplitSeq(strings.ToLower(list), ",") {
		value = strings.TrimSpace(value)
		if leadingZero.MatchString(value) {
			return errors.New("a comma parts the values of a grid; write a number as 0.001 or 1000")
		}
		if err := a.Value.Set(value); err != nil {
			return err
		}
		a.values = append(a.values, a.String())
	}
	return nil
}

// grid is the tuning flags of a command.
type grid struct {
	axes   []*axis
	preset string
	flags  *pflag.FlagSet
}

func (g *grid) define(flags *pflag.FlagSet) {
	g.flags = flags
	tuningFlags(new(training.Defaults())).VisitAll(func(flag *pflag.Flag) {
		a := &axis{Value: flag.Value, name: flag.Name}
		flag.Value, g.axes = a, append(g.axes, a)
		flags.AddFlag(flag)
	})
	flags.StringVar(&g.preset, "preset", "", "start from a paper's settings, by `NAME`: romanian or gloveinit")
}

// cell is one run of a grid.
type cell struct {
	training.Settings
	label string // the values that tell it from the others, as in dim50-window5
}

// cells returns a run for each combination. A method's defaults yield to the preset, and that to the flags.
func (g *grid) cells(base training.Settings, rule ruleFlags) (cells []cell, err error) {
	base.Preset = strings.ToLower(g.preset)
	preset, known := presets[base.Preset]
	if !known && g.preset != "" {
		return nil, fmt.Errorf("--preset %q is unknown; choose from %s", g.preset, strings.Join(slices.Sorted(maps.Keys(presets)), ", "))
	}
	if rule == (ruleFlags{}) {
		rule.Threshold = preset["threshold"]
	}
	if base.Rule, err = rule.Apply(base.Rule); err != nil {
		return nil, err
	}
	combinations, err := g.combinations()
	if err != nil {
		return nil, err
	}
	var ignored []string
	for _, given := range combinations {
		c := cell{Settings: base.WithMethod(cmp.Or(given["method"], preset["method"], base.Method))}
		g.flags.Visit(func(flag *pflag.Flag) {
			if c.Ignores(flag.Name) {
				ignored = append(ignored, fmt.Sprintf("%s has no use for --%s.", c.Method, flag.Name))
			}
		})
		setters := tuningFlags(&c.Settings)
		for _, a := range g.axes {
			value := cmp.Or(given[a.name], preset[a.name])
			if c.Ignores(a.name) || value == "" {
				continue
			}
			if err := setters.Set(a.name, value); err != nil {
				return nil, err
			}
			if len(a.values) > 1 {
				c.label = strings.TrimPrefix(c.label+"-"+strings.TrimPrefix(a.name, "method")+value, "-")
			}
		}
		if c.Name != "" && c.label != "" {
			c.Name += "-" + c.label
		}
		if err := c.Validate(); err != nil {
			return nil, err
		}
		if !slices.ContainsFunc(cells, func(other cell) bool { return other.label == c.label }) {
			cells = append(cells, c)
		}
	}
	for _, note := range slices.Compact(slices.Sorted(slices.Values(ignored))) {
		report.Note("%s", note)
	}
	return cells, nil
}

// combinations varies the last flag fastest.
func (g *grid) combinations() ([]map[string]string, error) {
	combinations := []map[string]string{{}}
	for _, a := range g.axes {
		if a.values == nil {
			continue
		}
		if len(combinations)*len(a.values) > maxGrid {
			return nil, fmt.Errorf("the grid has more than %d runs, which is the limit; give fewer values", maxGrid)
		}
		var longer []map[string]string
		for _, combination := range combinations {
			for _, value := range a.values {
				longer = append(longer, maps.Clone(combination))
				longer[len(longer)-1][a.name] = value
			}
		}
		combinations = longer
	}
	return combinations, nil
}
