package tokenise

import (
	"regexp"
	"strings"
	"unicode"
	"unicode/utf8"
)

// titles stand before a name, so the capital that follows them starts no sentence.
var titles = setOf("Mr Mrs Ms Messrs Dr Prof St Rev Hon Gen Col Capt Lt Gov Mme Mlle Dl Sf")

// EndsInAbbreviation reports whether a text ends in a title or an initial, with its full stop.
func EndsInAbbreviation(sentence string) bool {
	body, found := strings.CutSuffix(strings.TrimRight(sentence, verseJoint), ".")
	if !found {
		return false
	}
	word := body[len(strings.TrimRightFunc(body, unicode.IsLetter)):]
	initial, size := utf8.DecodeRuneInString(word)
	return titles[word] || size == len(word) && unicode.IsUpper(initial) && initial != 'I'
}

// abbreviations has the languages that write an ordinal with a full stop, and for each the abbreviations that seldom end a sentence.
var abbreviations = map[Language]map[string]bool{
	"de": setOf("a i o u bzw ca ehem evtl ew fr frl geb gebr gest ggf hl hr hrn hrsg inkl kgl königl nr resp sog ſog sogen sr vgl"),
	"cs": setOf("např sv tj tzv"), "sk": setOf("napr sv tj tzv"), "pl": setOf("ks np św tj tzw ul"),
	"sl": setOf("npr sv"), "hr": setOf("npr sv tzv"), "bs": setOf("npr sv tzv"), "sr": setOf("npr sv tzv"),
	"da": setOf("ca eks hr jf nr"), "no": setOf("ca eks hr jf nr"), "nb": setOf("ca eks hr jf nr"), "nn": setOf("ca eks hr jf nr"),
	"fi": setOf("esim ns"), "hu": setOf("pl ún"), "et": nil, "eu": nil, "fo": nil, "is": nil, "lb": nil, "lv": nil, "tr": nil,
}

var (
	// An ordinal has at most three digits, since a year often ends a sentence. A lone consonant is an abbreviation, as in z. B.
	ordinalOrConsonant = regexp.MustCompile(`^(?:\d{1,3}(?:\.?[-–/]\d{1,3})?|[IVX]+|[b-df-hj-np-tv-xzſ])$`)
	// germanOpeners have a capital only at the start of a sentence. Any other word with a capital may be a noun.
	germanOpeners = setOf("Der Die Das Den Dem Des Ein Eine Ich Du Er Sie Es Wir Man Und Aber Doch Denn Als Wenn Da Dann So Wie Was Wer " +
		"Dies Diese Dieser In Im Am An Auf Bei Mit Nach Von Zu")
)

// runsOn reports whether the full stop at the end of a text leaves its sentence open, given the text that follows.
func (r Rules) runsOn(text, next string) bool {
	if EndsInAbbreviation(text) {
		return true
	}
	own, hasOrdinals := abbreviations[r.Language]
	if !hasOrdinals || r.Version < scriptsVersion {
		return false
	}
	body, hasStop := strings.CutSuffix(strings.TrimRight(text, verseJoint), ".")
	word := body[len(strings.TrimRightFunc(body, func(r rune) bool { return !unicode.IsSpace(r) })):]
	word = strings.TrimLeftFunc(word, unicode.IsPunct)
	if last := word[strings.LastIndexByte(word, '.')+1:]; strings.ContainsFunc(last, unicode.IsLetter) { // as in d.h.
		word = last
	}
	if !hasStop || !own[strings.ToLower(word)] && !ordinalOrConsonant.MatchString(word) {
		return false
	}
	nextWord := next[:len(next)-len(strings.TrimLeftFunc(next, unicode.IsLetter))]
	return r.Language != "de" || !germanOpeners[nextWord]
}
