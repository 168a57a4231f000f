package training

import (
	"errors"
	"fmt"
	"reflect"
	"regexp"
	"strconv"
	"strings"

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
