package tokenise

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"
)

// Editors put brackets around the letters that they supply, expand or doubt: kin[g], mil(l)er, w⟨h⟩arf.
const (
	openingBrackets = "([{<⟨\u2329\u3008⟦〚⟪‹⸢⸤⌈⌊"
	closingBrackets = ")]}>⟩\u232a\u3009⟧〛⟫›⸣⸥⌉⌋"
	// fewLetters is the most that a writer's own brackets hold inside a word, as in pound(s) and (re)build.
	fewLetters = 3
)

func isOpening(r rune) bool { return strings.ContainsRune(openingBrackets, r) }

func isBracket(r rune) bool {
	switch r {
	case '(', '[', '{', '<', ')', ']', '}', '>':
		return true
	}
	return r >= '‹' && strings.ContainsRune(openingBrackets+closingBrackets, r)
}

// bracketStarts has the bytes with which a bracket can begin in UTF-8.
const bracketStarts = "([{<)]}>\xe2\xe3"

// mayHaveBracketsInWords is a quick look at a long text, of which most have their brackets next to spaces and punctuation only.
func mayHaveBracketsInWords(text string) bool {
	isTight := func(r rune) bool { return inWord(r) || isBracket(r) || r == '\'' || r == '’' }
	for _, start := range []byte(bracketStarts) {
		for at := 0; at < len(text); at++ {
			ahead := strings.IndexByte(text[at:], start)
			if ahead < 0 {
				break
			}
			at += ahead
			own, size := utf8.DecodeRuneInString(text[at:])
			before, _ := utf8.DecodeLastRuneInString(text[:at])
			after, _ := utf8.DecodeRuneInString(text[at+size:])
			if isTight(before) && isTight(after) && isBracket(own) {
				return true
			}
		}
	}
	return false
}

func dropBrackets(word string) string { return strings.Join(strings.FieldsFunc(word, isBracket), "") }

// tokenWithoutBrackets returns an annotated word without its brackets, if one stands between two letters.
func (t *Tokeniser) tokenWithoutBrackets(word string) string {
	if t.rules.Version < scriptsVersion {
		return word
	}
	if start, _ := nextBracketed(word, 0); start < 0 {
		return word
	}
	return dropBrackets(word)
}

// withoutBrackets returns running text without its editorsBrackets. Unless the corpus can be asked, a word that needs it
// makes the sentence Broken.
func (t *Tokeniser) withoutBrackets(text string) string {
	offsets := t.editorsBrackets(text, func(word string) int64 {
		if t.uses == nil {
			t.isBroken = true
			return 0
		}
		return t.uses(word)
	})
	if offsets != nil {
		text = without(text, offsets)
	}
	if strings.Contains(text, "[") {
		return besideApostrophe.apply(text)
	}
	return text
}

// besideApostrophe removes a square bracket next to a word's apostrophe: king['s], [king]'s. A hyphen there may be a dash.
var besideApostrophe = rule(`(\pL)(?:[\[\]](['’])|(['’])[\[\]])(\pL)`, "${1}${2}${3}${4}")

// without returns a text less the characters at some byte offsets, which are in order.
func without(text string, offsets []int) string {
	var kept strings.Builder
	from := 0
	for _, offset := range offsets {
		kept.WriteString(text[from:offset])
		_, size := utf8.DecodeRuneInString(text[offset:])
		from = offset + size
	}
	return kept.String() + text[from:]
}

// editorsBrackets returns the byte offsets of the brackets that belong to words. Letters with brackets among them are one word if
// the corpus has that word, and several if it has each of those. Otherwise their shape decides.
func (t *Tokeniser) editorsBrackets(text string, uses func(word string) int64) (offsets []int) {
	for start, end := nextBracketed(text, 0); start >= 0; start, end = nextBracketed(text, end) {
		word := text[start:end]
		pieces := strings.FieldsFunc(word, isBracket)
		before, _ := utf8.DecodeLastRuneInString(text[:start])
		after, _ := utf8.DecodeRuneInString(text[end:])
		isCode := unicode.IsDigit(before) || unicode.IsDigit(after) // as are 401(k)s and A(H1N1)
		if isCode || isTooLong(word) || !mayBeBracketedWord(word, pieces) {
			continue
		}
		isKnown, areAllWords := uses(t.small(strings.Join(pieces, ""))) > 0, true
		for _, piece := range pieces {
			areAllWords = uses(t.small(piece)) > 0 && areAllWords
		}
		if !isKnown && (areAllWords && !isPlural(word) || !t.looksLikeOneWord(text, start, end, pieces)) {
			continue
		}
		for at, r := range word {
			if isBracket(r) {
				offsets = append(offsets, start+at)
			}
		}
	}
	return offsets
}

// isPlural is true for pound(s), although most corpora have both pound and s.
func isPlural(word string) bool {
	return strings.HasSuffix(word, "(s)") || strings.HasSuffix(word, "[s]")
}

// nextBracketed returns the next stretch of letters and brackets that has a bracket between two letters, or a start of -1.
func nextBracketed(text string, from int) (start, end int) {
	belongs := func(r rune) bool { return inWord(r) || isBracket(r) }
	for at := from; at < len(text); at++ {
		ahead := strings.IndexFunc(text[at:], isBracket)
		if ahead < 0 {
			break
		}
		at += ahead
		start = from + len(strings.TrimRightFunc(text[from:at], belongs))
		end = len(text) - len(strings.TrimLeftFunc(text[at:], belongs))
		if inner := strings.TrimFunc(text[start:end], isBracket); strings.ContainsFunc(inner, isBracket) {
			return start, end
		}
		at = end - 1
	}
	return -1, len(text)
}

// mayBeBracketedWord rules out what no count could make one word: a capital after a small letter, as in [Laughter]At,
// and scripts without spaces, in which every bracket stands between letters.
func mayBeBracketedWord(word string, pieces []string) bool {
	for i, piece := range pieces[1:] {
		before, _ := utf8.DecodeLastRuneInString(pieces[i])
		after, _ := utf8.DecodeRuneInString(piece)
		if unicode.IsLower(before) && unicode.IsUpper(after) {
			return false
		}
	}
	return !strings.ContainsFunc(word, func(r rune) bool { return isSpaceless(r) || unicode.Is(unicode.Hangul, r) })
}

// looksLikeOneWord judges the stretch of a text from start to end, which has some pieces between its brackets, by its shape alone.
func (t *Tokeniser) looksLikeOneWord(text string, start, end int, pieces []string) bool {
	word := text[start:end]
	lengths := make([]int, len(pieces))
	for i, piece := range pieces {
		lengths[i] = utf8.RuneCountInString(bare(piece))
	}
	// Brackets at the edges that have no partner in the stretch belong to the sentence.
	inner := strings.TrimFunc(word, isBracket)
	first, _ := utf8.DecodeRuneInString(inner[len(pieces[0]):])
	last, _ := utf8.DecodeLastRuneInString(inner[:len(inner)-len(pieces[len(pieces)-1])])
	opensEarlier := !isOpening(first) && strings.HasPrefix(word, pieces[0])
	closesLater := isOpening(last) && strings.HasSuffix(word, pieces[len(pieces)-1])
	isRound := first == '(' || first == ')'
	switch {
	case slices.Contains(pieces, "sic"):
		return false
	case !opensEarlier && !closesLater && isRound:
		return slices.Min(lengths) <= fewLetters || len(pieces) > 2 && lengths[1] <= fewLetters+1
	case !opensEarlier && !closesLater: // editors of Greek and Latin restore long parts of words
		return !areAsLongAsWords(lengths) || t.rules.Language == "la" || strings.ContainsFunc(word, isGreek)
	case isRound || strings.ContainsAny(inner, "<>") && len(pieces) == 2 && slices.Max(lengths) <= 2: // as in a<b
		return false
	}
	// A lacuna may span several words, and then mostly begins and ends inside one.
	return slices.Min(lengths) < fewLetters || strings.ContainsFunc(word, isGreek) ||
		opensEarlier && nearestIsInWord(text[:start], strings.LastIndexFunc) || closesLater && nearestIsInWord(text[end:], strings.IndexFunc)
}

// areAsLongAsWords judges pieces by their letters. It is true for mill[torn]and and nation[applause], but not for [gover]nment.
func areAsLongAsWords(lengths []int) bool {
	const longWord = 12
	if len(lengths) == 2 {
		return slices.Min(lengths) > fewLetters && lengths[0]+lengths[1] > longWord
	}
	return slices.Min(lengths) >= fewLetters && slices.Max(lengths[1:len(lengths)-1]) > fewLetters
}

// nearestIsInWord reports whether the bracket that find finds in a text stands between two letters.
func nearestIsInWord(text string, find func(string, func(rune) bool) int) bool {
	at := find(text, isBracket)
	if at < 0 {
		return false
	}
	before, _ := utf8.DecodeLastRuneInString(text[:at])
	after, _ := utf8.DecodeRuneInString(strings.TrimLeftFunc(text[at:], isBracket))
	return inWord(before) && inWord(after)
}

func isGreek(r rune) bool { return r >= firstOfScripts && unicode.Is(unicode.Greek, r) }
