package tokenise

import (
	"maps"
	"regexp"
	"slices"
	"strings"
	"sync"
	"unicode"

	"golang.org/x/text/unicode/norm"
)

// A word is evened out in four steps: Unicode's compatibility forms, lower case, the letters of Rules.letterFolds, and the
// rewrites of its script.

var (
	punctuation = [][2]string{{"’", "'"}, {"‘", "'"}, {"ʼ", "'"}, {"‐", "-"}, {"‑", "-"}}
	// beforeCompatibility is what the versions without Unicode's compatibility forms have in their place.
	beforeCompatibility = [][2]string{
		{"\u00ad", ""}, {"\u2060", ""}, {"\ufeff", ""}, {"\u200e", ""}, {"\u200f", ""},
		{"ſ", "s"}, {"ẛ", "ṡ"}, {"ﬀ", "ff"}, {"ﬁ", "fi"}, {"ﬂ", "fl"}, {"ﬃ", "ffi"}, {"ﬄ", "ffl"}, {"ﬅ", "st"}, {"ﬆ", "st"}, {"ĳ", "ij"},
	}
	// blackletter has the e above a vowel that became the umlaut, the round r and the double hyphen.
	blackletter = [][2]string{{"aͤ", "ä"}, {"oͤ", "ö"}, {"uͤ", "ü"}, {"Aͤ", "Ä"}, {"Oͤ", "Ö"}, {"Uͤ", "Ü"}, {"ꝛ", "r"}, {"⸗", "-"}}
	// In other languages æ and œ are letters of their own. Capitals matter only where case is kept.
	languageFolds = map[Language][][2]string{
		"ro": {{"ş", "ș"}, {"ţ", "ț"}, {"Ş", "Ș"}, {"Ţ", "Ț"}},
		"la": {{"v", "u"}, {"j", "i"}, {"V", "U"}, {"J", "I"}, {"æ", "ae"}, {"œ", "oe"}, {"Æ", "Ae"}, {"Œ", "Oe"}},
		"en": {{"æ", "ae"}, {"œ", "oe"}, {"Æ", "Ae"}, {"Œ", "Oe"}},
	}
	// scriptFolds are the twins that Unicode's normal forms keep apart: the dot that İ leaves in lower case outside Turkish,
	// Greek marks of elision, Hebrew's geresh, gershayim and maqaf, Yiddish ligatures, and the alef with a wasla.
	scriptFolds = [][2]string{
		{"i\u0307", "i"}, {"᾽", "'"}, {"׳", "'"}, {"״", `"`}, {"־", "-"}, {"װ", "וו"}, {"ױ", "וי"}, {"ײ", "יי"}, {"ٱ", "ا"},
	}
	// languageScriptFolds has the letters that Russian lost in 1918, and those that Arabic and Persian keyboards encode differently.
	languageScriptFolds = map[Language][][2]string{
		"ru": {{"ѣ", "е"}, {"і", "и"}, {"ѳ", "ф"}, {"ѵ", "и"}, {"Ѣ", "Е"}, {"І", "И"}, {"Ѳ", "Ф"}, {"Ѵ", "И"}},
		"ar": {{"ک", "ك"}, {"ی", "ي"}},
		"fa": {{"ك", "ک"}, {"ي", "ی"}, {"ى", "ی"}, {"ۀ", "ه"}, {"ه\u0654", "ه"}},
		"ur": {{"ك", "ک"}, {"ي", "ی"}, {"ى", "ی"}},
	}
)

// keepsAsTyped reports whether no word is folded, as in tokenized text for which no language asks it.
func (r Rules) keepsAsTyped() bool { return r.Tokenized && r.Language == "" }

// letterFolds returns the plain replacements that every word goes through, in the normal form NFC.
func (r Rules) letterFolds() [][2]string {
	switch {
	case r.keepsAsTyped():
		return [][2]string{}
	case r.Version >= scriptsVersion:
		return slices.Concat(punctuation, blackletter, languageFolds[r.Language], scriptFolds, languageScriptFolds[r.Language])
	case r.Version >= junkVersion:
		return slices.Concat(punctuation, beforeCompatibility, blackletter, languageFolds[r.Language])
	}
	return slices.Concat(punctuation, beforeCompatibility, languageFolds[r.Language])
}

// invisible characters steer the joining, direction or shape of letters, and are no part of a word's spelling.
var invisible = []*unicode.RangeTable{unicode.Cf, unicode.Variation_Selector, unicode.Other_Default_Ignorable_Code_Point}

// compatibleForm returns what stands for a character in a word: nothing if it is invisible, and else mostly its NFKC.
// Superscripts and fractions stay, since they mark footnotes and ordinals. So do the signs for whole phrases, and the letters
// that NFKC would take apart into pieces which nobody types.
func compatibleForm(r rune) string {
	if unicode.In(r, invisible...) {
		return ""
	}
	const halfwidthForms = 0xff00
	own := string(r)
	isRaised := r == 'ª' || r == 'º' || unicode.Is(unicode.Lm, r) && r < halfwidthForms
	if isRaised || !unicode.In(r, unicode.L, unicode.Nd, unicode.Nl) || unicode.In(r, unicode.Thai, unicode.Lao, unicode.Hangul) {
		return own
	}
	form := strings.TrimPrefix(norm.NFKC.String(own), " ") // a space carries the isolated form of a mark
	if strings.Contains(form, " ") {
		return own
	}
	return form
}

// staysCompatible tells for the letters of most alphabets whether they are their own compatibleForm, which is slow to work out.
var staysCompatible = sync.OnceValue(func() []bool {
	stays := make([]bool, 0x2020)
	for r := range rune(len(stays)) {
		stays[r] = compatibleForm(r) == string(r)
	}
	return stays
})

// compatible returns a word with each character in its compatibleForm.
func compatible(word string) string {
	stays := staysCompatible()
	if !strings.ContainsFunc(word, func(r rune) bool { return int(r) >= len(stays) || !stays[r] }) {
		return word
	}
	var even strings.Builder
	for _, r := range word {
		even.WriteString(compatibleForm(r))
	}
	return even.String()
}

// folded returns a word after the first three steps, or without lower case unless small is set.
func (t *Tokeniser) folded(word string, small bool) string {
	switch isPlain := isASCII(word); {
	case isPlain && t.plainASCII && small:
		return strings.ToLower(word)
	case isPlain && t.plainASCII:
		return word
	case isPlain && !small:
		return t.folds.Replace(word)
	}
	word = strings.Join(strings.Fields(word), "") // the rules let a combining mark cling to a space
	if t.rules.Version >= scriptsVersion {
		word = compatible(word)
	}
	if small {
		word = t.lower.String(word)
	}
	return norm.NFC.String(t.folds.Replace(norm.NFC.String(word)))
}

// normalise returns a word of prose as the corpus has it.
func (t *Tokeniser) normalise(word string) string {
	if t.plainASCII && !t.rules.KeepCase && isASCII(word) { // as most are
		return strings.ToLower(word)
	}
	return t.rewritten(t.folded(word, !t.rules.KeepCase))
}

// small returns a word normalised and in lower case.
func (t *Tokeniser) small(word string) string { return t.rewritten(t.folded(word, true)) }

// cased returns a word normalised, with its capitals.
func (t *Tokeniser) cased(word string) string { return t.rewritten(t.folded(word, false)) }

// Folds returns, for the stored SQL, the replacements that turn a typed word into the form of a vocabulary, before the spelling map.
// In the first two versions they are plain texts. Later they are regular expressions with their replacements as DuckDB writes
// them, whose result is yet to be put into NFC. Those that cannot lead to a word of the vocabulary are left out.
func (r Rules) Folds(vocabulary []string) [][2]string {
	if r.Version < scriptsVersion || r.keepsAsTyped() {
		return r.letterFolds()
	}
	found := map[rune]bool{}
	for _, word := range vocabulary {
		for _, letter := range norm.NFD.String(word) {
			found[letter] = true
		}
	}
	letters := string(slices.Collect(maps.Keys(found)))
	t := New(r)
	inVocabulary := func(form string) bool {
		return !strings.ContainsFunc(norm.NFD.String(t.normalise(form)), func(r rune) bool { return unicode.IsLetter(r) && !found[r] })
	}
	var folds [][2]string
	for _, class := range compatibleClasses() {
		if form := t.folded(class[1], !r.KeepCase && !r.Tokenized); inVocabulary(form) {
			folds = append(folds, [2]string{class[0], form})
		}
	}
	for _, fold := range r.letterFolds() {
		folds = append(folds, [2]string{regexp.QuoteMeta(fold[0]), fold[1]})
	}
	for _, s := range t.scripts {
		if s.occursIn(letters) {
			folds = append(folds, s.inSQL()...)
		}
	}
	return folds
}

// compatibleClasses has, for each compatibleForm, a regular expression for the other characters that have it.
var compatibleClasses = sync.OnceValue(func() (classes [][2]string) {
	const lastWithForm = 0x1ffff
	byForm := map[string]string{}
	for r := rune(0); r <= lastWithForm; r++ {
		own := string(r)
		if norm.NFKC.PropertiesString(own).Decomposition() == nil {
			continue
		}
		if form := compatibleForm(r); form != "" && form != own && form != norm.NFC.String(own) {
			byForm[form] += own
		}
	}
	classes = append(classes, [2]string{`[\p{Cf}\x{34f}\x{180b}-\x{180f}\x{fe00}-\x{fe0f}\x{e0100}-\x{e01ef}]`, ""})
	for _, form := range slices.Sorted(maps.Keys(byForm)) {
		classes = append(classes, [2]string{"[" + byForm[form] + "]", form})
	}
	return classes
})
