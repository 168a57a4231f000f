package query

import (
	"regexp"
	"slices"
	"strings"

	"lexshift/internal/input/tokenise"
)

// Readings returns what a term may be in a corpus's own spelling, the likeliest first. A reading has several terms
// where the corpus's rules part what was typed, as they do l'homme. A regular expression stays as it is.
func (t Term) Readings(tokeniser *tokenise.Tokeniser) (readings [][]Term) {
	add := func(reading []Term) {
		isKnown := slices.ContainsFunc(readings, func(known []Term) bool { return slices.Equal(known, reading) })
		if len(reading) > 0 && !isKnown {
			readings = append(readings, reading)
		}
	}
	add([]Term{t})
	switch t.Kind {
	case Word:
		asToken, asText := tokeniser.Readings(t.Text)
		add(WordsOf(asToken))
		add(WordsOf(asText))
	case Pattern:
		// The corpus's spelling comes first, since stray words in the typed one would otherwise hide all the others.
		readings = nil
		disguise := disguiseOf(t.Text)
		asToken, asText := tokeniser.Readings(disguise.word)
		add(disguise.terms(asToken))
		add(disguise.terms(asText))
		add([]Term{t})
	}
	return readings
}

// WordsOf returns a term for each of some tokens that are joined by spaces.
func WordsOf(tokens string) (terms []Term) {
	for token := range strings.FieldsSeq(tokens) {
		terms = append(terms, Term{token, Word})
	}
	return terms
}

// disguise is a pattern as a word, which the rules of spelling can be applied to. Two rare letters stand for its wildcards.
type disguise struct {
	word           string
	star, question rune
}

func disguiseOf(pattern string) disguise {
	small := strings.ToLower(pattern)
	var unused []rune
	for letter := rune(0x1D00); len(unused) < 2; letter++ { // phonetic letters, which have no capitals
		if !strings.ContainsRune(small, letter) {
			unused = append(unused, letter)
		}
	}
	d := disguise{star: unused[0], question: unused[1]}
	var word []rune
	for character, isWildcard := range characters(pattern) {
		if isWildcard && character == '*' {
			character = d.star
		} else if isWildcard {
			character = d.question
		}
		word = append(word, character)
	}
	d.word = string(word)
	return d
}

// terms returns the patterns that some tokens are disguises of. It returns none if the rules have lost a wildcard,
// or have cut one off its word, as they do after Chinese.
func (d disguise) terms(tokens string) (terms []Term) {
	wildcards := string([]rune{d.star, d.question})
	for _, wildcard := range wildcards {
		if strings.Count(tokens, string(wildcard)) != strings.Count(d.word, string(wildcard)) {
			return nil
		}
	}
	undo := strings.NewReplacer(string(d.star), "*", string(d.question), "?")
	for token := range strings.FieldsSeq(tokens) {
		if strings.Trim(token, wildcards) == "" && token != d.word {
			return nil
		}
		terms = append(terms, termOf(undo.Replace(escaped(token))))
	}
	return terms
}

// Expression returns a regular expression for the whole words that a term matches. In a pattern, ? takes a letter with
// its accents, and the two small sigmas of Greek are one letter.
func (t Term) Expression() string {
	switch t.Kind {
	case Regex:
		return t.Text
	case Word:
		return regexp.QuoteMeta(t.Text)
	}
	var expression strings.Builder
	for character, isWildcard := range characters(t.Text) {
		switch {
		case isWildcard && character == '*':
			expression.WriteString(`.*`)
		case isWildcard:
			expression.WriteString(`\PM\pM*`)
		case character == 'σ' || character == 'ς':
			expression.WriteString(`[σς]`)
		default:
			expression.WriteString(regexp.QuoteMeta(string(character)))
		}
	}
	return expression.String()
}

// Prefix returns what every word that a pattern matches begins with. For another kind of term it returns "".
func (t Term) Prefix() string {
	var prefix []rune
	for character, isWildcard := range characters(t.Text) {
		if t.Kind != Pattern || isWildcard || character == 'σ' || character == 'ς' {
			break
		}
		prefix = append(prefix, character)
	}
	return string(prefix)
}
