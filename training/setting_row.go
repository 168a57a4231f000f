package training

import (
	"errors"
	"fmt"
	"reflect"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"lexshift/internal/params"
	"lexshift/internal/rule"
	"lexshift/internal/say"
)

// Setting is a row of the table of settings.
type Setting struct {
	Name  string // of its flag; its key in runs.params has _ for -
	Group string // under which help shows it

	field       any // points to its value in a Settings
	help        string
	value       string   // the default, as it would be typed
	shown       string   // what help calls the default, if not that
	except      defaults // other defaults for some methods
	least, most float64  // the range of a number
	only        family   // the methods that take it; 0 for all
	needs       string   // another setting, without which it does nothing
	list        bool     // whether several values make a grid
	incidental  bool     // whether it leaves the result alone, and so stays out of the fingerprint
}

type defaults map[family]string

// AllSettings returns the table of settings.
func AllSettings() []Setting { return table(new(Settings)) }

// key returns the setting's name in runs.params.
func (s Setting) key() string { return strings.ReplaceAll(s.Name, "-", "_") }

// Type returns what help calls the setting's values: string, int, float, bool or ints.
func (s Setting) Type() string {
	switch s.field.(type) {
	case *int:
		return "int"
	case *float64:
		return "float"
	case *bool:
		return "bool"
	case *[]int:
		return "ints"
	}
	return "string"
}

// Help describes the setting, with its defaults and the methods that take it. A word in back quotes names its value.
func (s Setting) Help() string {
	var facts []string
	if s.shown != "" {
		facts = append(facts, "default: "+s.shown)
	} else if s.value != "" {
		facts = append(facts, "default "+s.value)
	}
	for _, f := range families {
		if value, differs := s.except[f.family]; differs {
			facts = append(facts, fmt.Sprintf("%s for %s", value, f.name))
		}
	}
	if s.only != 0 {
		facts = append(facts, "only "+s.only.String())
	}
	if facts == nil {
		return s.help
	}
	return fmt.Sprintf("%s (%s)", s.help, strings.Join(facts, "; "))
}

// set reads a typed value into the setting's field.
func (s Setting) set(text string) error {
	var err error
	var advice string
	switch field := s.field.(type) {
	case *string:
		*field = text
	case *int:
		var number int64
		number, err = strconv.ParseInt(text, 0, 64)
		*field, advice = int(number), "give a whole number"
	case *float64:
		*field, err = strconv.ParseFloat(text, 64)
		advice = "give a number, as in 0.5"
	case *bool:
		*field, err = strconv.ParseBool(text)
		advice = "give true or false, or the flag alone"
	case *[]int:
		*field, advice = nil, "give whole numbers with commas between them"
		for part := range strings.SplitSeq(text, ",") {
			number, errPart := strconv.Atoi(part)
			*field, err = append(*field, number), errors.Join(err, errPart)
		}
	}
	if err != nil {
		return errors.New(advice)
	}
	return nil
}

// text returns the field's value as set reads it.
func (s Setting) text() string {
	value := fmt.Sprint(reflect.ValueOf(s.field).Elem())
	if s.Type() == "ints" {
		return strings.ReplaceAll(strings.Trim(value, "[]"), " ", ",")
	}
	return value
}

var leadingZero = regexp.MustCompile(`^0\d`)

// Parse checks what a flag was given, and returns its values in their usual spelling: one, or for a grid several.
func (s Setting) Parse(typed string) (values []string, err error) {
	parts := []string{typed}
	if s.list {
		parts = strings.Split(strings.ToLower(typed), ",")
	}
	for _, part := range parts {
		if s.list {
			if part = strings.TrimSpace(part); leadingZero.MatchString(part) {
				return nil, errors.New("a comma parts the values of a grid; write a number as 0.001 or 1000")
			}
		}
		if err := s.set(part); err != nil {
			return nil, err
		}
		values = append(values, s.text())
	}
	return values, nil
}

// takenBy reports whether a method has a use for the setting.
func (s Setting) takenBy(m method) bool { return s.only == 0 || s.only&m.family != 0 }

// ownDefault returns the default that a method has in the place of the general one, if it has any.
func (s Setting) ownDefault(m method) (value string, found bool) {
	for f, value := range s.except {
		if f&m.family != 0 {
			return value, true
		}
	}
	return "", false
}

// inRange refuses a number outside the setting's range.
func (s Setting) inRange() error {
	switch field := s.field.(type) {
	case *int:
		return say.Within("--"+s.Name, *field, int(s.least), int(s.most))
	case *float64:
		return say.Within("--"+s.Name, *field, s.least, s.most)
	}
	return nil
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
	case m.ofUses() && (s.MaxUses < s.MinCount || len(s.Layers) == 0):
		return fmt.Errorf("--max-uses %d must reach --min-count %d, and --layers must name a layer", s.MaxUses, s.MinCount)
	case s.Hogwild && s.shards() > 1:
		return errors.New("--shards and --hogwild are two ways to put several cores on a model; keep --shards, whose result can be repeated")
	case s.Memory < 1e6:
		return fmt.Errorf("--memory: %d bytes are too few; give a size of 1MB or more, with its unit, as in 500MB or 4GB", s.Memory)
	}
	for _, setting := range table(&s) {
		if err := setting.inRange(); err != nil && setting.takenBy(m) {
			return err
		}
	}
	return s.Spec.Validate()
}
