package tokenise

import (
	"strings"
	"unicode"
	"unicode/utf8"
)

// Capitals can hide which word is meant. One that opens a sentence hides whether the word has one of its own, which matters
// where case is kept. Greek capitals have no accents. Such a word stays as written, behind a mark, until a Census has seen
// how the corpus writes it elsewhere.
const (
	// doubt is that mark. Like lineBreak, it is a code point for a program's own use.
	doubt = "\ufdd1"
	// mayBeAcronym marks a word in capitals that stands inside a sentence of small letters.
	mayBeAcronym = doubt + doubt
	// Guessed stands before a stored token whose case a Census once chose, so that the next does not take it for evidence.
	Guessed = doubt
	// verseJoint stands for the end of a line of verse until its sentence is tokenised. All rules take it for white space.
	verseJoint = " \v"
)

// addTextInDoubt is addText for prose in which words may be in doubt.
func (t *Tokeniser) addTextInDoubt(text string) {
	hasSmall, opens := strings.ContainsFunc(text, unicode.IsLower), len(t.tokens) == 0
	for gap, word := range proseWords(text) {
		opens = opens || opensAfter(gap)
		if !strings.ContainsFunc(word, isCapital) {
			if token := t.split(t.normalise(word)); token != "" {
				t.add(token)
			}
			opens = opens && !strings.ContainsFunc(word, unicode.IsLetter) // a verse may begin with its number
			continue
		}
		for part := range strings.FieldsSeq(t.split(t.cased(word))) {
			t.addInDoubt(part, opens, hasSmall)
			opens = false
		}
	}
}

// addTokensInDoubt is addTextInDoubt for the forms of an annotated sentence.
func (t *Tokeniser) addTokensInDoubt(tokens []string, text string) {
	hasSmall, opens := strings.ContainsFunc(text, unicode.IsLower), true
	for _, token := range tokens {
		if !IsWord(token) {
			opens = opens || opensAfter(" "+token)
		} else if word := trimmed(t.cased(t.tokenWithoutBrackets(spaceless(token)))); word != "" {
			t.addInDoubt(word, opens, hasSmall)
			opens = opens && !strings.ContainsFunc(word, unicode.IsLetter)
		}
	}
}

// addInDoubt adds a word that has its capitals still, with a mark if it needs one. It is told whether the word opens something,
// and whether its sentence has small letters.
func (t *Tokeniser) addInDoubt(word string, opens, hasSmall bool) {
	switch keeps := t.rules.KeepCase; {
	case isTooLong(word):
		t.add(word)
	case keeps && hasSmall && !opens && isAllCapitals(word):
		t.add(mayBeAcronym + word)
	case keeps && hasCapitalInitial(word) && (opens || !hasSmall), !keeps && lacksGreekAccents(word):
		t.add(doubt + word)
	case keeps:
		t.add(word)
	default:
		t.add(t.small(word))
	}
}

// lacksGreekAccents is true for a Greek word in capitals that has no mark but the diaeresis, which capitals keep.
func lacksGreekAccents(word string) bool {
	return strings.ContainsFunc(word, isGreek) && !strings.ContainsFunc(word, unicode.IsLower) &&
		bare(word) == strings.NewReplacer("Ϊ", "Ι", "Ϋ", "Υ").Replace(word)
}

func isCapital(r rune) bool { return unicode.IsUpper(r) || unicode.IsTitle(r) }

// hasCapitalInitial looks at a text's first letter.
func hasCapitalInitial(text string) bool {
	first, _ := utf8.DecodeRuneInString(text[max(0, strings.IndexFunc(text, unicode.IsLetter)):])
	return isCapital(first)
}

// isAllCapitals is true for two capitals or more without a small letter. Old prints have no capital for ß.
func isAllCapitals(word string) bool {
	capitals := 0
	for _, r := range word {
		if isCapital(r) {
			capitals++
		} else if unicode.IsLower(r) && r != 'ß' {
			return false
		}
	}
	return capitals > 1
}

// opensAfter reports whether any word may have a capital after what stands between it and the last: the end of a verse or an
// exclamation, a colon, a dash, or an opening quotation mark. A full stop inside a sentence ends an abbreviation, as in Mr. Brown.
func opensAfter(gap string) bool {
	if gap == " " {
		return false
	}
	if strings.ContainsAny(gap, "\v!?:…—–¿¡") || containsOneOf(gap, "...", "--", " - ") {
		return true
	}
	space := strings.IndexFunc(gap, unicode.IsSpace)
	return space >= 0 && strings.ContainsFunc(gap[space:], func(r rune) bool { return unicode.Is(unicode.Quotation_Mark, r) })
}

// verseLines returns the numbers, from 0, of the lines of a text that begin with a capital as most near them in their paragraph do.
// Wrapped German prose has one on a third of its lines, and there it belongs to the word.
func verseLines(text string) map[int]bool {
	const reach, share = 4, 0.75
	isVerse := map[int]bool{}
	var hasCapital []bool // by line of the paragraph
	number := 0
	for line := range strings.Lines(text + "\n\n") {
		if strings.TrimSpace(line) != "" {
			hasCapital = append(hasCapital, hasCapitalInitial(line))
			number++
			continue
		}
		for i, has := range hasCapital {
			near, capitals := hasCapital[max(0, i-reach):min(len(hasCapital), i+reach+1)], 0
			for _, other := range near {
				if other {
					capitals++
				}
			}
			if has && float64(capitals) >= share*float64(len(near)) {
				isVerse[number-len(hasCapital)+i] = true
			}
		}
		hasCapital = hasCapital[:0]
		number++
	}
	return isVerse
}
