// Package stem finds the forms that share a stem, by the Snowball algorithm of their language.
package stem

import (
	"cmp"
	"maps"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/blevesearch/snowballstem"
	"github.com/blevesearch/snowballstem/arabic"
	"github.com/blevesearch/snowballstem/danish"
	"github.com/blevesearch/snowballstem/dutch"
	"github.com/blevesearch/snowballstem/english"
	"github.com/blevesearch/snowballstem/finnish"
	"github.com/blevesearch/snowballstem/french"
	"github.com/blevesearch/snowballstem/german"
	"github.com/blevesearch/snowballstem/hungarian"
	"github.com/blevesearch/snowballstem/irish"
	"github.com/blevesearch/snowballstem/italian"
	"github.com/blevesearch/snowballstem/norwegian"
	"github.com/blevesearch/snowballstem/portuguese"
	"github.com/blevesearch/snowballstem/romanian"
	"github.com/blevesearch/snowballstem/russian"
	"github.com/blevesearch/snowballstem/spanish"
	"github.com/blevesearch/snowballstem/swedish"
	"github.com/blevesearch/snowballstem/tamil"
	"github.com/blevesearch/snowballstem/turkish"
	"golang.org/x/text/cases"
	"golang.org/x/text/language"
	"golang.org/x/text/unicode/norm"

	"lexshift/internal/input/tokenise"
)

func algorithms() map[tokenise.Language]func(*snowballstem.Env) bool {
	return map[tokenise.Language]func(*snowballstem.Env) bool{
		"ar": arabic.Stem, "da": danish.Stem, "de": german.Stem, "en": english.Stem, "es": spanish.Stem,
		"fi": finnish.Stem, "fr": french.Stem, "ga": irish.Stem, "hu": hungarian.Stem, "it": italian.Stem,
		"nb": norwegian.Stem, "nl": dutch.Stem, "no": norwegian.Stem, "pt": portuguese.Stem, "ro": romanian.Stem,
		"ru": russian.Stem, "sv": swedish.Stem, "ta": tamil.Stem, "tr": turkish.Stem,
	}
}

// Languages returns the codes of the languages that have an algorithm, in order.
func Languages() (codes []string) {
	for _, code := range slices.Sorted(maps.Keys(algorithms())) {
		codes = append(codes, string(code))
	}
	return codes
}

// expectedLetters lists, for the algorithms that need it, pairs of a letter and the one that the algorithm knows in its place.
var expectedLetters = map[tokenise.Language][]string{
	"ro": {"ș", "ş", "ț", "ţ"},
	"ru": {"ё", "е"},
}

// key is what the forms of one word share. A corpus that keeps capitals does so to tell words apart, so they stay apart here.
type key struct {
	stem        string
	capitalised bool
}

// Forms maps each word to the commonest word that has its stem, and of equally common ones to the first by bytes. It leaves out
// the words that would map to themselves, and those whose stem has only words with the count 0. The language is one of Languages.
func Forms(code tokenise.Language, counts map[string]int64) tokenise.Forms {
	algorithm := algorithms()[code]
	lower := cases.Lower(language.Make(string(code)))
	letters := strings.NewReplacer(expectedLetters[code]...)
	byStem := map[key][]string{}
	for word := range counts {
		env := snowballstem.NewEnv(letters.Replace(lower.String(norm.NFC.String(word))))
		algorithm(env)
		first, _ := utf8.DecodeRuneInString(word)
		if shared := (key{env.Current(), unicode.IsUpper(first)}); shared.stem != "" {
			byStem[shared] = append(byStem[shared], word)
		}
	}
	forms := tokenise.Forms{}
	for _, words := range byStem {
		slices.Sort(words)
		commonest := slices.MaxFunc(words, func(a, b string) int { return cmp.Compare(counts[a], counts[b]) })
		for _, word := range words {
			if word != commonest && counts[commonest] > 0 {
				forms[word] = commonest
			}
		}
	}
	return forms
}
