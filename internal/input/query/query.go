// Package query reads what people type to search a corpus, and finds its matches among a sentence's tokens.
//
// A query is a word, forms joined by commas, a pattern with * and ?, or a phrase of those. A comma beside a space or a quotation mark
// parts whole phrases. As a regular expression, each part between spaces describes one whole word.
package query

import (
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"
)

// Query is a typed query, taken apart. It matches wherever one of its phrases does.
type Query []Phrase

// Phrase has a slot for each of some consecutive words. A single word is a phrase of one.
type Phrase []Slot

// Slot is the choices for one word of a phrase.
type Slot []Term

// Term is one choice, as it was typed.
type Term struct {
	Text string
	Kind Kind
}

// Kind says how the text of a term is read.
type Kind int

// The kinds of terms.
const (
	Word    Kind = iota // stands for itself
	Pattern             // * is any characters or none, ? is one, and a backslash makes the next character plain
	Regex               // in the syntax of RE2
)

// The limits of a query.
const (
	MostCharacters = 100_000
	LongestPhrase  = 32
)

// Parse takes a query apart. Quotation marks around it are no part of it.
func Parse(typed string, isRegex bool) (Query, error) {
	if len(typed) > MostCharacters {
		return nil, fmt.Errorf("the query is too long; give at most %d characters", MostCharacters)
	}
	typed = strings.TrimSpace(strings.ToValidUTF8(typed, "\ufffd"))
	var q Query
	if isRegex {
		phrase, err := parseRegex(typed)
		if err != nil {
			return nil, err
		}
		q = Query{phrase}
	} else {
		q = parsePlain(typed)
	}
	q = slices.DeleteFunc(q, func(phrase Phrase) bool { return len(phrase) == 0 })
	if len(q) == 0 {
		return nil, errors.New("the query has no word; give a word, forms as in train,trains, a pattern as in train*, or a phrase")
	}
	for _, phrase := range q {
		if len(phrase) > LongestPhrase {
			return nil, fmt.Errorf("a phrase has %d words; give at most %d", len(phrase), LongestPhrase)
		}
		if slices.ContainsFunc(phrase, func(slot Slot) bool { return len(slot) > 1 && slot.IsAny() }) {
			return nil, errors.New(`* among other forms would match every word; put a backslash before a comma that is part of a word, as in *\,000`)
		}
		if len(phrase) > 1 && !slices.ContainsFunc(phrase, func(slot Slot) bool { return !slot.IsAny() }) {
			return nil, errors.New(`a phrase needs a part that is more than *, as in "civil *"; lexshift keywords lists all phrases`)
		}
	}
	return q, nil
}

func parseRegex(typed string) (phrase Phrase, err error) {
	for part := range strings.FieldsSeq(typed) {
		if _, err := regexp.Compile(part); err != nil {
			return nil, fmt.Errorf("%q is no regular expression (%w); each part between spaces must describe one whole word", part, err)
		}
		if part != typed && hasBareAlternation(part) {
			return nil, fmt.Errorf("in a phrase, | offers another word for one place and not another phrase; if you mean that, write (%s)", part)
		}
		phrase = append(phrase, Slot{{part, Regex}})
	}
	return phrase, nil
}

// hasBareAlternation reports whether a regular expression has a | outside all brackets.
func hasBareAlternation(expression string) bool {
	depth := 0
	for at := 0; at < len(expression); at++ {
		switch expression[at] {
		case '\\':
			at++
		case '(', '[':
			depth++
		case ')', ']':
			depth--
		case '|':
			if depth == 0 {
				return true
			}
		}
	}
	return false
}

// QuotationMarks may stand around a phrase, and are no part of it.
const QuotationMarks = `"“”„«»`

func parsePlain(typed string) (q Query) {
	for _, mark := range strings.Split(QuotationMarks, "") {
		typed = strings.NewReplacer(","+mark, ", "+mark, mark+",", mark+", ").Replace(typed)
	}
	var phrase Phrase
	for part := range strings.FieldsSeq(typed) {
		choices := splitAtCommas(part)
		if choices[0] == "" { // a comma with a space before it parts alternatives too
			q = append(q, phrase)
			phrase = nil
		}
		var slot Slot
		for _, choice := range choices {
			if choice = strings.Trim(choice, QuotationMarks); choice != "" {
				slot = append(slot, termOf(choice))
			}
		}
		if slot != nil {
			phrase = append(phrase, slot)
		}
		if choices[len(choices)-1] == "" {
			q = append(q, phrase)
			phrase = nil
		}
	}
	return append(q, phrase)
}

// splitAtCommas cuts a text at each comma, but not at one after a backslash, nor at one that groups the thousands of a number.
func splitAtCommas(text string) (parts []string) {
	start := 0
	for at := 0; at < len(text); at++ {
		if text[at] == '\\' {
			at++
		} else if text[at] == ',' && !groupsThousands(text[start:at], text[at+1:]) {
			parts = append(parts, text[start:at])
			start = at + 1
		}
	}
	return append(parts, text[start:])
}

// groupsThousands reports whether a comma has one to three digits before it and three after it, as in 1,000 and unlike 1914,1918.
func groupsThousands(before, after string) bool {
	const digits = "0123456789"
	leading := len(before) - len(strings.TrimRight(before, digits))
	following := len(after) - len(strings.TrimLeft(after, digits))
	return 1 <= leading && leading <= 3 && following == 3
}

// termOf returns a Pattern for a text with a wildcard, and else a Word without its backslashes.
func termOf(text string) Term {
	var plain strings.Builder
	for character, isWildcard := range characters(text) {
		if isWildcard {
			return Term{text, Pattern}
		}
		plain.WriteRune(character)
	}
	return Term{plain.String(), Word}
}

// characters yields those of a pattern, and for each whether it is a wildcard. A backslash makes a wildcard, a comma
// or another backslash plain, and before anything else stands for itself.
func characters(pattern string) func(yield func(character rune, isWildcard bool) bool) {
	return func(yield func(rune, bool) bool) {
		all := []rune(pattern)
		for at := 0; at < len(all); at++ {
			isEscaped := all[at] == '\\' && at+1 < len(all) && strings.ContainsRune(`*?,\`, all[at+1])
			if isEscaped {
				at++
			}
			if !yield(all[at], !isEscaped && (all[at] == '*' || all[at] == '?')) {
				return
			}
		}
	}
}

// AsOneWord returns the plain words of a slot with commas between them, since a corpus may have that as one word, as German
// has 3,5. It returns "" for a slot with one term, or with a pattern.
func (s Slot) AsOneWord() string {
	var parts []string
	for _, term := range s {
		if len(s) == 1 || term.Kind != Word {
			return ""
		}
		parts = append(parts, term.Text)
	}
	return strings.Join(parts, ",")
}

// IsAny reports whether every word fills the slot.
func (s Slot) IsAny() bool {
	return slices.ContainsFunc(s, func(t Term) bool {
		return t.Kind == Pattern && strings.Trim(t.Text, "*") == "" || t.Kind == Regex && (t.Text == ".*" || t.Text == ".+")
	})
}

// PlainText returns the words of a phrase that has no choices and no patterns, joined by spaces. For any other it returns "".
func (p Phrase) PlainText() string {
	var words []string
	for _, slot := range p {
		if len(slot) > 1 || slot[0].Kind != Word {
			return ""
		}
		words = append(words, slot[0].Text)
	}
	return strings.Join(words, " ")
}

// String returns the query as it could be typed.
func (q Query) String() string {
	var phrases []string
	for _, phrase := range q {
		phrases = append(phrases, phrase.String())
	}
	return strings.Join(phrases, ", ")
}

// String returns the phrase as it could be typed.
func (p Phrase) String() string {
	var slots []string
	for _, slot := range p {
		var choices []string
		for _, term := range slot {
			choices = append(choices, term.String())
		}
		slots = append(slots, strings.Join(choices, ","))
	}
	return strings.Join(slots, " ")
}

// String returns the term as it could be typed.
func (t Term) String() string {
	if t.Kind != Word {
		return t.Text
	}
	return escaped(t.Text)
}

// escaped returns a text with a backslash before each character that would otherwise not stand for itself.
func escaped(text string) string {
	if len(splitAtCommas(text)) == 1 && termOf(text) == (Term{text, Word}) {
		return text
	}
	return strings.NewReplacer(`\`, `\\`, `*`, `\*`, `?`, `\?`, `,`, `\,`).Replace(text)
}
