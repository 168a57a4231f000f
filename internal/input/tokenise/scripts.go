package tokenise

import (
	"unicode"
)

// isSpaceless reports whether a character is of a script that has no spaces between words.
func isSpaceless(r rune) bool {
	return r >= 0xe00 && unicode.In(r, unicode.Han, unicode.Hiragana, unicode.Katakana, unicode.Thai, unicode.Lao, unicode.Khmer, unicode.Myanmar)
}

// needsSegmenting reports whether most letters at the start of a text are of a script that has no spaces between words.
func needsSegmenting(text string) bool {
	const sample = 600
	balance := 0
	for _, r := range text[:min(len(text), sample)] {
		if isSpaceless(r) {
			balance += 2
		} else if unicode.IsLetter(r) {
			balance--
		}
	}
	return balance > 0
}

// UnsegmentedShare returns the share of a corpus's tokens that are in a script without spaces, if those were not divided into
// words, and else 0. They were not if nearly all are single letters, as these rules make of prose, or if many are as long as clauses.
// Single letters count as words in a corpus that came tokenised. uses has each word's count.
func (r Rules) UnsegmentedShare(words []string, uses []int64) float64 {
	const clauseLetters, nearlyAll, many = 10, 0.9, 0.3
	var total, spaceless, single, long float64
	for id, word := range words {
		total += float64(uses[id])
		letters := 0
		for _, character := range word {
			if isSpaceless(character) && unicode.IsLetter(character) {
				letters++
			}
		}
		if letters == 0 {
			continue
		}
		spaceless += float64(uses[id])
		if letters == 1 {
			single += float64(uses[id])
		} else if letters >= clauseLetters {
			long += float64(uses[id])
		}
	}
	if spaceless > 0 && (single >= nearlyAll*spaceless && !r.Tokenized || long >= many*spaceless) {
		return spaceless / total
	}
	return 0
}
