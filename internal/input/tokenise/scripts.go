package tokenise

import (
	"unicode"
)

// spacelessScripts have no spaces between words.
var spacelessScripts = []*unicode.RangeTable{
	unicode.Han, unicode.Hiragana, unicode.Katakana, unicode.Thai, unicode.Lao, unicode.Khmer, unicode.Myanmar, unicode.Tibetan,
	unicode.Tai_Le, unicode.New_Tai_Lue, unicode.Tai_Tham, unicode.Tai_Viet, unicode.Javanese, unicode.Balinese, unicode.Yi,
}

// isSpaceless reports whether a character is of a script that has no spaces between words.
func isSpaceless(r rune) bool { return r >= 0xe00 && unicode.In(r, spacelessScripts...) }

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
// words, and else 0. They were not if nearly all are single pieces, as these rules make of prose, or if half of the letters stand
// in tokens as long as clauses. Single pieces count as words in a corpus that came tokenised. uses has each word's count.
func (r Rules) UnsegmentedShare(words []string, uses []int64) float64 {
	const clauseLetters, nearlyAll, half = 10, 0.9, 0.5
	var total, spaceless, divisible, single, letters, inClauses float64
	for id, word := range words {
		count := float64(uses[id])
		total += count
		own, pieces := spacelessLetters(word)
		if own == 0 {
			continue
		}
		spaceless += count
		if pieces == 0 { // a run of katakana stays whole whether or not the text is segmented
			continue
		}
		divisible += count
		letters += count * float64(own)
		if pieces == 1 {
			single += count
		} else if own >= clauseLetters {
			inClauses += count * float64(own)
		}
	}
	if divisible > 0 && (single >= nearlyAll*divisible && !r.Tokenized || inClauses >= half*letters) {
		return spaceless / total
	}
	return 0
}

// spacelessLetters counts a token's letters in scripts without spaces, and the pieces among them at which prose is cut:
// a syllable of Tibetan, and any other letter that is not katakana.
func spacelessLetters(token string) (letters, pieces int) {
	inSyllable := false
	for _, r := range token {
		if !isSpaceless(r) || !unicode.IsLetter(r) {
			inSyllable = inSyllable && unicode.IsMark(r)
			continue
		}
		letters++
		isTibetan := unicode.Is(unicode.Tibetan, r)
		if isTibetan && !inSyllable || !isTibetan && !unicode.Is(unicode.Katakana, r) {
			pieces++
		}
		inSyllable = isTibetan
	}
	return letters, pieces
}
