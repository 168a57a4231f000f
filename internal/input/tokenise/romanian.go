package tokenise

import (
	"slices"
	"strings"
	"unicode"

	"golang.org/x/text/unicode/norm"
)

// The lists have no diacritics, so that old spellings (să-ĭ, s-aŭ, într-unŭ) match too.
var (
	proclitics = setOf("s n m l i c p v mi ti si te ne le se ma va nu intr dintr printr")
	enclitics  = setOf("o a i l lu n s e mi ti si te se ma ne le li ni vi am ai au ar as asi ati oi om or un una unul unu ua amu aru")
	// notClitic are abbreviations of domnul.
	notClitic = setOf("d-l d-le d-lu")
)

// splitClitics puts spaces between a Romanian word and the pronouns, auxiliaries and prepositions that a hyphen,
// or before 1953 an apostrophe, ties to it: într-o, s'a, spune-mi. Compounds such as prim-ministru stay whole.
func splitClitics(word string) string {
	if !strings.ContainsAny(word, "-'") || strings.Contains(word, lineBreak) || notClitic[plain(word)] {
		return word
	}
	var before, after []string
	for {
		first, last := strings.IndexAny(word, "-'"), strings.LastIndexAny(word, "-'")
		switch {
		case first <= 0 || last == len(word)-1:
		case isEnclitic(word[:last], word[last+1:]):
			word, after = word[:last], slices.Insert(after, 0, word[last+1:])
			continue
		case proclitics[plain(word[:first])] && IsWord(word[first+1:]):
			word, before = word[first+1:], append(before, word[:first])
			continue
		}
		return strings.Join(slices.Concat(before, []string{word}, after), " ")
	}
}

// isEnclitic tells the pronoun vă (duceți-vă) from the suffix of the old spellings cine-va and câte-va.
func isEnclitic(host, part string) bool {
	return !strings.ContainsFunc(host, unicode.IsDigit) && (enclitics[plain(part)] || plain(part) == "va" && !strings.EqualFold(part, "va"))
}

// plain returns a word as the lists have it.
func plain(word string) string { return strings.ToLower(bare(word)) }

func bare(word string) string {
	return strings.Map(func(r rune) rune {
		if unicode.IsMark(r) {
			return -1
		}
		return r
	}, norm.NFD.String(word))
}
