package training

import (
	"cmp"
	"errors"
	"fmt"
	"runtime"
	"strings"
	"unicode"

	"lexshift/internal/cluster"
	"lexshift/internal/period"
	"lexshift/internal/rule"
	"lexshift/internal/say"
)

// Settings decide a run. They are stored in runs.params under their JSON names.
type Settings struct {
	Name   string `json:"-"` // "" makes one from the method
	Corpus string `json:"-"` // "" is the only corpus
	Method string `json:"method"`

	period.Spec
	Paths   []string `json:"paths,omitempty"` // if set, only the documents under these take part
	Where   string   `json:"where,omitempty"`
	Words   []string `json:"-"` // targets, as typed
	Phrases []string `json:"-"` // expressions to train as one word, as typed

	Dim      int     `json:"dim"`
	Window   int     `json:"window"`
	Epochs   int     `json:"epochs"`
	Negative int     `json:"negative"`
	MinCount int     `json:"min_count"`
	Rate     float64 `json:"rate"`
	Sample   float64 `json:"sample"`
	Exponent float64 `json:"exponent"`
	XMax     float64 `json:"x_max"`
	Seed     int     `json:"seed"`
	Seeds    int     `json:"seeds"`   // models per period, which are averaged
	Threads  int     `json:"threads"` // never changes the result
	Memory   int64   `json:"memory"`  // bytes for counting and the context test; never changes the result
	// Hogwild puts the threads that outnumber the tasks to work on the same models. No seed repeats such a run.
	Hogwild bool `json:"hogwild"`

	// Normalise and Centre apply to a model before it starts the next period's.
	Normalise bool   `json:"normalise"`
	Centre    bool   `json:"centre"`
	Preset    string `json:"preset,omitempty"` // that the settings began from

	// FromRun, unless empty, gives its top Candidates as targets.
	FromRun    string `json:"from_run,omitempty"`
	Candidates int    `json:"-"`

	MaxUses    int    `json:"max_uses"`        // of a word in a period
	Model      string `json:"model,omitempty"` // a pretrained encoder, or an earlier run of ELMo
	Layers     []int  `json:"layers"`
	CharDim    int    `json:"char_dim"`
	Filters    int    `json:"filters"`
	Highways   int    `json:"highways"`
	LSTMLayers int    `json:"lstm_layers"`
	Joint      bool   `json:"joint"` // one ELMo for all periods
	MaxPieces  int    `json:"max_pieces"`
	Mark       bool   `json:"mark"`
	Python     string `json:"-"`

	MinTokens int       `json:"min_tokens"` // a group with fewer in a period is left out
	NoTest    bool      `json:"no_test"`
	Unit      string    `json:"unit,omitempty"` // the field whose values the context test shuffles; "" for documents
	Rule      rule.Rule `json:"rule"`
}

const defaultMinTokens = 10_000

// Defaults returns the settings of a run that was given no flags.
func Defaults() Settings {
	return Settings{
		Method: methods[0].name,
		Dim:    100, Window: 5, Epochs: 5, Negative: 5, MinCount: 5,
		Rate: 0.025, Sample: 1e-3, Exponent: 0.75,
		Seed: 1, Seeds: 1, Threads: runtime.GOMAXPROCS(0), Memory: 2e9,
		Candidates: 50, MaxUses: 200, Layers: []int{-1}, Python: "python3",
		MinTokens: defaultMinTokens, Rule: rule.Default(),
	}
}

// Validate names the first flag that is out of range.
func (s Settings) Validate() error {
	_, unknownMethod := findMethod(s.Method)
	var badName, badRate, badUnit, badUses, badMemory error
	if s.NoTest && s.Unit != "" {
		badUnit = errors.New("--unit belongs to the context test; drop it, or drop --no-test")
	}
	if strings.ContainsFunc(s.Name, unicode.IsControl) || s.Name != strings.TrimSpace(s.Name) || s.Name == "all" {
		badName = fmt.Errorf("--name %q: give a name other than all, without control characters or spaces around it", s.Name)
	}
	if !(s.Rate > 0 && s.Rate <= 1e6) {
		badRate = fmt.Errorf("--rate %v is out of range; give a small number above 0, such as 0.025", s.Rate)
	}
	if !s.Ignores("max-uses") && (s.MaxUses < s.MinCount || len(s.Layers) == 0) {
		badUses = fmt.Errorf("--max-uses %d must reach --min-count %d, and --layers must name a layer", s.MaxUses, s.MinCount)
	}
	ifTaken := func(flag string, value, least, most float64) error {
		if s.Ignores(flag) {
			return nil
		}
		return say.Within("--"+flag, value, least, most)
	}
	if s.Memory < 1e6 {
		badMemory = fmt.Errorf("--memory: %d bytes are too few; give a size of 1MB or more, with its unit, as in 500MB or 4GB", s.Memory)
	}
	return cmp.Or(
		unknownMethod, badName, badRate, badUnit, badUses, badMemory, s.Spec.Validate(),
		say.Within("--dim", s.Dim, 2, 2000),
		say.Within("--window", s.Window, 1, 10_000),
		say.Within("--epochs", s.Epochs, 1, 10_000),
		say.Within("--negative", s.Negative, 1, 10_000),
		say.Within("--min-count", s.MinCount, 1, 1_000_000_000),
		say.Within("--sample", s.Sample, 0, 1),
		say.Within("--exponent", s.Exponent, -2, 2),
		say.Within("--seed", s.Seed, 0, 1<<53),
		say.Within("--seeds", s.Seeds, 1, 100),
		say.Within("--min-tokens", s.MinTokens, 0, 1<<53),
		say.Within("--candidates", s.Candidates, 1, 100_000),
		ifTaken("x-max", s.XMax, 1, 1e9),
		ifTaken("max-uses", float64(s.MaxUses), 2, cluster.MaxVectors/2),
		ifTaken("char-dim", float64(s.CharDim), 1, 256),
		ifTaken("filters", float64(s.Filters), 16, 4096),
		ifTaken("highways", float64(s.Highways), 0, 8),
		ifTaken("lstm-layers", float64(s.LSTMLayers), 1, 8),
		ifTaken("max-pieces", float64(s.MaxPieces), 16, 8192),
		say.Within("--threads", s.Threads, 1, 4096),
	)
}
