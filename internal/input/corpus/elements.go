package corpus

import (
	"encoding/xml"
	"errors"
	"regexp"
	"slices"
	"strings"
)

// Elements picks elements of XML by their name, an attribute and what they lie in: stage, div[type=notes], front/docDate.
// Letter case does not count.
type Elements []*selector

type selector struct {
	written string
	steps   []step // the outermost first
	met     bool   // whether it has picked an element
}

type step struct{ name, attribute, value string }

// stepPattern also takes <stage>, tei:stage and XPath's div[@type="notes"].
var stepPattern = regexp.MustCompile(`^/*\s*<?(?:\w+:)?([\pL_][\pL\d_.-]*)>?(?:\[@?(?:\w+:)?([\w.-]+)(?:\s*=\s*["']?([^\]"']+)["']?)?\])?\s*`)

// Set adds those in a list with commas.
func (elements *Elements) Set(list string) error {
	for written := range strings.SplitSeq(list, ",") {
		s := &selector{written: strings.TrimSpace(written)}
		for rest := s.written; rest != "" || s.steps == nil; {
			m := stepPattern.FindStringSubmatch(rest)
			if m == nil {
				return errors.New("name an element, as in stage, div[type=notes] or front/docDate")
			}
			s.steps, rest = append(s.steps, step{m[1], m[2], m[3]}), rest[len(m[0]):]
		}
		*elements = append(*elements, s)
	}
	return nil
}

func (s step) fits(e xml.StartElement) bool {
	if !strings.EqualFold(s.name, e.Name.Local) {
		return false
	}
	return s.attribute == "" || slices.ContainsFunc(e.Attr, func(a xml.Attr) bool {
		return strings.EqualFold(a.Name.Local, s.attribute) && (s.value == "" || strings.EqualFold(a.Value, s.value))
	})
}

// pick reports whether the last of some nested elements is among these.
func (elements Elements) pick(nested []xml.StartElement) (picked bool) {
	for _, s := range elements {
		last := len(s.steps) - 1
		if !s.steps[last].fits(nested[len(nested)-1]) {
			continue
		}
		found := 0
		for _, outer := range nested[:len(nested)-1] {
			if found < last && s.steps[found].fits(outer) {
				found++
			}
		}
		if found == last {
			s.met, picked = true, true
		}
	}
	return picked
}

// Unmet returns those that have picked nothing so far, as the user wrote them.
func (elements Elements) Unmet() (written []string) {
	for _, s := range elements {
		if !s.met {
			written = append(written, s.written)
		}
	}
	return written
}
