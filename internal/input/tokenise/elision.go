package tokenise

import (
	"strings"
	"unicode"
	"unicode/utf8"
)

// elided are the words that lose their vowel before another. Italian has no list, since any word may.
var elided = map[Language]map[string]bool{
	"fr": setOf("c ç d j l m n s t qu jusqu lorsqu puisqu quoiqu"),
	"ca": setOf("d l m n s t"),
	"oc": setOf("d l m n s t qu"),
	"it": nil,
}

// catalanEnclitics follow a verb's vowel: porta'l.
var catalanEnclitics = setOf("l ls m n ns s t hi")

// splitElision puts a space after an elided word, which keeps its apostrophe: l'homme, dell'arte. Aujourd'hui stays whole.
func splitElision(word string, language Language) string {
	list := elided[language]
	head, rest, found := strings.Cut(word, "'")
	next, _ := utf8.DecodeRuneInString(rest)
	switch {
	case !found || head == "" || !unicode.IsLetter(next) && !unicode.IsDigit(next):
		return word
	case list[strings.ToLower(head)] || list == nil && !strings.ContainsFunc(head, unicode.IsDigit):
		return head + "' " + splitElision(rest, language)
	case language == "ca" && catalanEnclitics[strings.ToLower(rest)]:
		return head + " '" + rest
	}
	return word
}
