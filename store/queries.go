package store

import (
	"strings"

	"lexshift/internal/input/query"
)

// JudgedName returns the word under which the judged uses of a query are kept. A regular expression stands between slashes,
// so that a file of judgments says how its uses were found.
func JudgedName(name string, isRegex bool) string {
	if isRegex {
		return "/" + name + "/"
	}
	return name
}

// JudgedQuery undoes JudgedName.
func JudgedQuery(word string) (name string, isRegex bool) {
	if len(word) > 2 && strings.HasPrefix(word, "/") && strings.HasSuffix(word, "/") {
		return word[1 : len(word)-1], true
	}
	return word, false
}

// IsQuery reports whether a typed or judged word is rather a list of forms, a pattern or a regular expression.
func IsQuery(word string) bool {
	_, isRegex := JudgedQuery(word)
	return isRegex || query.HasSigns(word)
}

// keepQueries gives back, as it was typed, each query among some normalised words, since train* would otherwise pass for train.
// A word of the vocabulary that has all the typed signs is no query.
func keepQueries(typed, words []string, vocabulary map[string]int64) []string {
	signs := func(text string) int {
		return strings.Count(text, "*") + strings.Count(text, "?") + strings.Count(text, ",") + strings.Count(text, "/")
	}
	for i, text := range typed {
		text = strings.TrimSpace(text)
		_, isWord := vocabulary[words[i]]
		if IsQuery(text) && (!isWord || signs(words[i]) != signs(text)) {
			words[i] = text
		}
	}
	return words
}
