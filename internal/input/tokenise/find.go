package tokenise

import (
	"cmp"
	"slices"
	"strings"
	"sync"

	"golang.org/x/text/unicode/norm"
)

// FindWords returns the form that a vocabulary has each typed word in. The vocabulary gives every word's count.
// The form is the first of these that it has:
//   - the word exactly as typed;
//   - the word normalised as one token, and then as running text, which may make it several;
//   - the commonest word that differs from the latter only in case, or in how its accents are encoded;
//   - where tokens are kept as typed, the word as prose would have it, since imported vectors may have been trained on that;
//   - for Greek capitals, the commonest word that they stand for, as ΛΟΓΟΣ does for λόγος.
//
// A word that it lacks is returned as normalised running text. The stored macro _spelled does the same in SQL.
func (r Rules) FindWords(typed []string, vocabulary map[string]int64) []string {
	tokeniser, prose, words := New(r), New(Rules{Version: Latest}), make([]string, len(typed))
	byCaseless := sync.OnceValue(func() map[string]string { return commonestBy(caseless, vocabulary) })
	byBare := sync.OnceValue(func() map[string]string { return commonestBy(BareCaseless, vocabulary) })
	for i, entry := range typed {
		asToken, asText := tokeniser.Readings(entry)
		forms := []string{entry, asToken, asText}
		if at := slices.IndexFunc(forms, func(form string) bool { _, found := vocabulary[form]; return found }); at >= 0 {
			words[i] = forms[at]
			continue
		}
		alike := byCaseless()[caseless(asText)]
		if alike == "" && r.keepsAsTyped() {
			alike = byCaseless()[caseless(prose.small(entry))]
		}
		if alike == "" && r.Version >= scriptsVersion && lacksGreekAccents(entry) {
			alike = byBare()[BareCaseless(asText)]
		}
		words[i] = cmp.Or(alike, asText)
	}
	return words
}

// BareCaseless returns a word in lower case and without its accents.
func BareCaseless(word string) string { return bare(caseless(word)) }

// caseless returns what a word shares with its forms in other cases and encodings. Greek has two small sigmas for one capital.
func caseless(word string) string {
	return strings.ReplaceAll(strings.ToLower(norm.NFC.String(word)), "ς", "σ")
}

// commonestBy returns, for each key that some words have, its commonest word, and of equally common ones the first by bytes.
func commonestBy(keyOf func(word string) string, vocabulary map[string]int64) map[string]string {
	commonest := make(map[string]string, len(vocabulary))
	for word, count := range vocabulary {
		key := keyOf(word)
		if best, seen := commonest[key]; !seen || count > vocabulary[best] || count == vocabulary[best] && word < best {
			commonest[key] = word
		}
	}
	return commonest
}
