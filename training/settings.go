package training

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"
	"unicode"

	"lexshift/internal/input/tokenise"
	"lexshift/internal/invocation"
	"lexshift/internal/params"
	"lexshift/internal/rule"
)

// Settings decide a run. The function table describes each one that has a flag.
type Settings struct {
	// These are stored in runs.params, as far as the method takes them.
	params.Settings

	Name       string   `json:"-"` // "" makes one from the method
	Corpus     string   `json:"-"` // "" is the only corpus
	Words      []string `json:"-"` // targets, as typed
	Phrases    []string `json:"-"` // expressions to train as one word, as typed
	Candidates int      `json:"-"`
	Python     string   `json:"-"`

	// LemmaTable is the rows of the file Lemmas.
	LemmaTable []tokenise.LemmaRow `json:"-"`

	// MemoryIsLimit refuses a run that cannot fit in Memory. Otherwise such a run takes what it must.
	MemoryIsLimit bool `json:"-"`

	// Command is stored with the run, and may be left empty.
	Command invocation.Command `json:"-"`
}

// Defaults returns the settings of a run that was given no flags.
func Defaults() Settings {
	s := Settings{Settings: params.Settings{Memory: 2e9, Rule: rule.Default()}}
	for _, setting := range table(&s) {
		if setting.value != "" {
			_ = setting.set(setting.value) // a test reads every default
		}
	}
	return s
}

// WithMethod returns default settings under a method, whose own defaults then replace the general ones.
func (s Settings) WithMethod(name string) Settings {
	s.Method = name
	for _, setting := range table(&s) {
		if value, found := setting.ownDefault(s.method()); found {
			_ = setting.set(value)
		}
	}
	return s
}

// Ignores reports whether a flag, named without its dashes, belongs to other methods only.
func (s Settings) Ignores(flag string) bool {
	return slices.ContainsFunc(table(&s), func(setting Setting) bool { return setting.Name == flag && !setting.takenBy(s.method()) })
}

// unused returns the keys of runs.params that belong to other methods only.
func (s Settings) unused() (keys []string) {
	for _, setting := range table(&s) {
		if !setting.takenBy(s.method()) {
			keys = append(keys, setting.key())
		}
	}
	return keys
}

// decisive returns each setting that can change the result, as name=value.
func (s Settings) decisive() (values []string) {
	for _, setting := range table(&s) {
		if !setting.incidental {
			values = append(values, setting.Name+"="+setting.text())
		}
	}
	return values
}

// Flags returns the flags of train that give these settings, as --name=value, but for the lists of words.
// It spells out the defaults too, since a later release may have others.
func (s Settings) Flags() (flags []string) {
	for _, setting := range table(&s) {
		if value := setting.text(); !setting.incidental && setting.takenBy(s.method()) && value != "" && value != "false" {
			flags = append(flags, "--"+setting.Name+"="+value)
		}
	}
	if s.Lemmas != "" {
		flags = append(flags, "--lemmas="+s.Lemmas)
	}
	return append(flags, s.Rule.Flags()...)
}

// Validate names the first flag that is out of range, or that does not go with another.
func (s Settings) Validate() error {
	m, err := findMethod(s.Method)
	switch {
	case err != nil:
		return err
	case strings.ContainsFunc(s.Name, unicode.IsControl) || s.Name != strings.TrimSpace(s.Name) || s.Name == "all":
		return fmt.Errorf("--name %q: give a name other than all, without control characters or spaces around it", s.Name)
	case s.NoTest && s.Unit != "" && !m.ofUses(): // the score of a contextual run has a use for units too
		return errors.New("--unit belongs to the context test; drop it, or drop --no-test")
	case m.ofUses() && s.MaxUses < s.MinCount:
		return fmt.Errorf("--max-uses %d must reach --min-count %d", s.MaxUses, s.MinCount)
	case m.ofUses() && len(s.Layers) == 0:
		return errors.New("--layers must name a layer")
	case s.Hogwild && s.shards() > 1:
		return errors.New("--shards and --hogwild are two ways to put several cores on a model; keep --shards, whose result can be repeated")
	case s.Stems && s.Lemmas != "":
		return errors.New("--lemmas and --stems are two ways to read forms as one word; keep one")
	case s.Memory < 1e6:
		return fmt.Errorf("--memory: %d bytes are too few; give a size of 1MB or more, with its unit, as in 500MB or 4GB", s.Memory)
	}
	for _, setting := range table(&s) {
		if err := setting.inRange(); err != nil && setting.takenBy(m) {
			return err
		}
	}
	if m.family == encoder {
		return cmp.Or(s.checkEncoder(), s.Spec.Validate())
	}
	return s.Spec.Validate()
}
