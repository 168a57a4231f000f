package tokenise

import (
	"cmp"
	"slices"
	"strings"

	"golang.org/x/text/unicode/norm"
)

// FindWords returns the form that a vocabulary has each typed word in. The vocabulary gives every word's count.
// The form is the first of these that it has:
//   - the word exactly as typed;
//   - the word normalised as one token, and then as running text, which may make it several;
//   - the commonest word that differs from the latter only in case, or in how its accents are encoded.
//
// A word that it lacks is returned as normalised running text. The stored macro _spelled does the same in SQL.
func (r Rules) FindWords(typed []string, vocabulary map[string]int64) []string {
	tokeniser, words := New(r), make([]string, len(typed))
	var commonest map[string]string // made when first needed
	for i, entry := range typed {
		asToken, asText := tokeniser.Readings(entry)
		forms := []string{entry, asToken, asText}
		if at := slices.IndexFunc(forms, func(form string) bool { _, found := vocabulary[form]; return found }); at >= 0 {
			words[i] = forms[at]
			continue
		}
		if commonest == nil {
			commonest = commonestByCaseless(vocabulary)
		}
		words[i] = cmp.Or(commonest[caseless(asText)], asText)
	}
	return words
}

// caseless returns what a word shares with its forms in other cases and encodings. Greek has two small sigmas for one capital.
func caseless(word string) string {
	return strings.ReplaceAll(strings.ToLower(norm.NFC.String(word)), "ς", "σ")
}

// commonestByCaseless returns, for each caseless form, its commonest word, and of equally common ones the first by bytes.
func commonestByCaseless(vocabulary map[string]int64) map[string]string {
	commonest := make(map[string]string, len(vocabulary))
	for word, count := range vocabulary {
		key := caseless(word)
		if best, seen := commonest[key]; !seen || count > vocabulary[best] || count == vocabulary[best] && word < best {
			commonest[key] = word
		}
	}
	return commonest
}
