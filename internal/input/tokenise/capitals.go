package tokenise

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"
)

// Capitals tells which of a sentence's tokens begin with a capital in the text as written.
// It looks at the text once, however many tokens it is asked about, since a sentence may be a whole book.
type Capitals struct {
	t       *Tokeniser
	text    string
	tokens  []string
	found   []rune // the different capitals in the text, once it has been searched
	runes   []rune // of the text, once locator has been made
	locator Locator
}

// Capitals prepares one sentence, and does no work yet.
func (t *Tokeniser) Capitals(text string, tokens []string) Capitals {
	return Capitals{t: t, text: text, tokens: tokens}
}

// Has reports whether the token at a place begins with a capital.
func (c *Capitals) Has(token int) bool {
	if c.found == nil {
		c.found = make([]rune, 0, 8)
		for _, r := range c.text {
			if unicode.IsUpper(r) && !slices.Contains(c.found, r) {
				c.found = append(c.found, r)
			}
		}
	}
	// Most sentences have no capital that the word could begin with, and so need no Locator.
	initial, _ := utf8.DecodeRuneInString(c.tokens[token])
	if !slices.ContainsFunc(c.found, func(r rune) bool { return r == initial || mayBecome(r, initial) }) {
		return false
	}
	if c.runes == nil {
		c.runes, c.locator = []rune(c.text), c.t.Locator(c.text, c.tokens)
	}
	start, end := c.locator.Span(token)
	if start < end && isBracket(c.runes[start]) {
		start++
	}
	return start < end && unicode.IsUpper(c.runes[start])
}

// mayBecome reports whether a capital could be a small letter after normalising. Only plain letters are ruled out.
// Latin spelling folds V and J into u and i.
func mayBecome(capital, small rune) bool {
	return unicode.ToLower(capital) == small || capital >= utf8.RuneSelf || small >= utf8.RuneSelf || capital == 'V' && small == 'u' || capital == 'J' && small == 'i'
}

// CountCapitals returns how many words of a sentence, after the first, begin with a capital, and how many begin with a letter.
func CountCapitals(text string) (capitals, words int) {
	for i, word := range strings.Fields(text) {
		if initial, _ := utf8.DecodeRuneInString(word); i > 0 && unicode.IsLetter(initial) {
			if words++; unicode.IsUpper(initial) {
				capitals++
			}
		}
	}
	return capitals, words
}
