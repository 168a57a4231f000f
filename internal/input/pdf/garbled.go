package pdf

import (
	"strings"
	"unicode"
	"unicode/utf8"
)

// texCodes are the ligatures, letters and signs that TeX's bitmap fonts have at other codes than Latin-1 does.
var texCodes = strings.NewReplacer("\x1b", "ff", "\x1c", "fi", "\x1d", "fl", "\x1e", "ffi", "\x1f", "ffl", "ÿ", "ß", "÷", "œ",
	"\x10", "“", "\x11", "”", "\x12", "„", "\x15", "–", "\x16", "—")

// legibleWords returns the words whose letters are all known, and counts the others. A page is garbled if that is a third of them.
// A sign that stands alone, such as a bullet in a font of symbols, is no word.
func legibleWords(words []word) (legible []word, illegible int, isGarbled bool) {
	codesAreLetters, lost := areCodesLetters(words), 0
	for _, w := range words {
		if w.unmapped && codesAreLetters {
			w.text = texCodes.Replace(w.text)
		}
		length := utf8.RuneCountInString(w.text)
		switch text := strings.TrimFunc(w.text, isUnnamed); {
		case (!w.unmapped || codesAreLetters) && !strings.ContainsFunc(w.text, isUnnamed) && !isMisnamed(w.text):
			legible = append(legible, w)
		case length > 1 && text != "" || length > 2:
			illegible++
			lost += length
		}
	}
	kept := 0
	for _, w := range legible {
		kept += utf8.RuneCountInString(w.text)
	}
	return legible, illegible, 2*lost > kept
}

// isUnnamed is true of what PDFium gives for a glyph whose letter it does not know.
func isUnnamed(r rune) bool {
	return unicode.IsControl(r) || r >= 0xE000 && (unicode.Is(unicode.Co, r) || r == utf8.RuneError)
}

// isMisnamed is true of a word such as Ìîñêâà, where a font of another alphabet has claimed to be Western.
func isMisnamed(text string) bool {
	text = strings.TrimFunc(text, unicode.IsPunct)
	return len(text) >= 8 && !strings.ContainsFunc(text, func(r rune) bool { return r < 'À' || r > 'ÿ' })
}

// areCodesLetters reports whether the words of fonts without a map read as text all the same, as those of old TeX fonts do, whose
// codes are ASCII. Such text is mostly small letters, and a good part of them are vowels.
func areCodesLetters(words []word) bool {
	all, small, vowels := 0, 0, 0
	for _, w := range words {
		if !w.unmapped {
			continue
		}
		for _, r := range w.text {
			all++
			if 'a' <= r && r <= 'z' {
				small++
			}
			if strings.ContainsRune("aeiouy", r) {
				vowels++
			}
		}
	}
	return 2*small > all && 10*vowels > 3*small
}
