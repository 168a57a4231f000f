package tokenise

import (
	"regexp"
	"strings"
	"sync"
	"unicode"

	"golang.org/x/text/unicode/norm"
)

// rewrite replaces the matches of a regular expression. Go and DuckDB have the same syntax for it, so queries in SQL use it too.
type rewrite struct {
	pattern  string
	compiled func() *regexp.Regexp // when first needed, since most corpora need few of the rules
	by       string                // in which ${1} is the first group
	needs    []string              // texts of which each match holds one, if that is known
}

func rule(pattern, by string) rewrite {
	compile := func() *regexp.Regexp { return regexp.MustCompile(pattern) }
	return rewrite{pattern: pattern, compiled: sync.OnceValue(compile), by: by}
}

// onlyWith spares the search in a text that has none of some parts, which are separated by spaces.
func (r rewrite) onlyWith(parts string) rewrite {
	r.needs = strings.Fields(parts)
	return r
}

func (r rewrite) apply(text string) string {
	if r.needs != nil && !containsOneOf(text, r.needs...) {
		return text
	}
	return r.compiled().ReplaceAllString(text, r.by)
}

func applyAll(rules []rewrite, text string) string {
	for _, r := range rules {
		text = r.apply(text)
	}
	return text
}

// script has the rules of a script that depend on a letter's place, or concern whole classes of marks.
// They apply in order, to a word in the normal form NFD, in which each mark follows its letter.
type script struct {
	letters *unicode.RangeTable
	rules   []rewrite
}

const (
	// underDot is how editors mark a letter that they cannot read with certainty.
	underDot    = "\u0323"
	greekLetter = `[^\P{Greek}\PL]`
	// greekWithMarks is a Greek letter and its accents.
	greekWithMarks = greekLetter + `\pM*`
	wordEnd        = `($|[^\pL\pM'])`
	cyrillicVowel  = `(?i:[аеиоуыэюяіѣєѵ])\pM*`
)

var (
	doubtful = rule(`([\p{Greek}\p{Coptic}\p{Cyrillic}\p{Hebrew}]\pM*)`+underDot, "${1}").onlyWith(underDot)
	coptic   = script{unicode.Coptic, []rewrite{doubtful}}
	greek    = script{unicode.Greek, []rewrite{
		doubtful,
		// Marks of length are the editor's too.
		rule(`(`+greekWithMarks+`?)[\x{304}\x{306}]+`, "${1}").onlyWith("\u0304 \u0306"),
		// The grave is an acute before another word, and a second accent belongs to the next word.
		rule(`(`+greekWithMarks+`)\x{300}`, "${1}\u0301").onlyWith("\u0300"),
		rule(`(`+greekWithMarks+`[\x{301}\x{342}]\pM*\pL[\pL\pM]*)\x{301}`, "${1}"),
		// A smooth breathing where none can stand marks an elision. That mark goes, but after a sigma, where it tells πᾶσ' from πᾶς.
		rule(`᾿`, "'").onlyWith("᾿"),
		rule(`((?i:[βγδζθκλμνξπστφχψ]))[\x{313}\x{315}]`, "${1}'").onlyWith("\u0313 \u0315"),
		rule(`(`+greekWithMarks+`(?i:ρ)|(?:^| )(?i:δι))[\x{313}\x{315}]($| )`, "${1}${2}").onlyWith("ρ\u0313 Ρ\u0313 ι\u0313 Ι\u0313 \u0315"),
		rule(`ς`, "σ").onlyWith("ς"),
		rule(`([^\P{Greek}\PLσΣ]\pM*)'+($| )`, "${1}${2}").onlyWith("'"),
		rule(`(^| )'+(`+greekLetter+`)`, "${1}${2}").onlyWith("'"),
		rule(`(`+greekWithMarks+`)σ`+wordEnd, "${1}ς${2}").onlyWith("σ"),
	}}
	// The tatweel only stretches a word. Of the marks, hamza and madda stay, which make letters of their own.
	arabic = script{unicode.Arabic, []rewrite{
		rule(`[\x{640}\x{610}-\x{61a}\x{64b}-\x{652}\x{656}-\x{65f}\x{670}\x{6d6}-\x{6dc}\x{6df}-\x{6e8}\x{6ea}-\x{6ed}\x{8d3}-\x{8ff}]`, ""),
	}}
	// A geresh at a word's end cannot be told from a closing quotation mark.
	finalGeresh = rule(`(\p{Hebrew})'+($| )`, "${1}${2}").onlyWith("'")
	hebrew      = script{unicode.Hebrew, []rewrite{doubtful, rule(`[^\P{Hebrew}\PM]`, ""), finalGeresh}}
	// Yiddish spells with points.
	yiddish = script{unicode.Hebrew, []rewrite{finalGeresh}}
	// The marks of Vedic pitch.
	devanagari = script{unicode.Devanagari, []rewrite{rule(`[\x{951}\x{952}]`, "")}}
	// An acute on a vowel marks stress. A grave makes other words in Bulgarian and Macedonian.
	cyrillic = script{unicode.Cyrillic, []rewrite{doubtful, rule(`(`+cyrillicVowel+`)\x{301}`, "${1}").onlyWith("\u0301")}}
	// The old і is often typed as a Latin i. Until 1918 a hard sign followed each final consonant.
	russian = script{unicode.Cyrillic, []rewrite{
		doubtful,
		rule(`(\p{Cyrillic}\pM*)i`, "${1}и").onlyWith("i"),
		rule(`(\p{Cyrillic}\pM*)I`, "${1}И").onlyWith("I"),
		rule(`(^|\PL)i(\p{Cyrillic})`, "${1}и${2}").onlyWith("i"),
		rule(`(^|\PL)I(\p{Cyrillic})`, "${1}И${2}").onlyWith("I"),
		rule(`(`+cyrillicVowel+`)[\x{300}\x{301}]`, "${1}").onlyWith("\u0300 \u0301"),
		rule(`(\p{Cyrillic})[ъЪ]`+wordEnd, "${1}${2}").onlyWith("ъ Ъ"),
	}}
)

// latin is for the Latin language, whose accents, marks of length, diaereses and under-dots are a printer's or an editor's.
// The tilde and the hook of ę stay, since they stand for letters.
var latin = func() script {
	rules := []rewrite{rule(`(\p{Latin}\pM*?)[\x{300}-\x{302}\x{304}\x{306}\x{308}`+underDot+`]+`, "${1}")}
	for _, fold := range languageFolds["la"] { // which a mark may have hindered, as in ǽ
		rules = append(rules, rule(fold[0], fold[1]).onlyWith(fold[0]))
	}
	return script{unicode.Latin, rules}
}()

// scripts returns the scripts whose rules apply.
func (r Rules) scripts() []script {
	if r.Version < scriptsVersion || r.keepsAsTyped() {
		return nil
	}
	switch r.Language {
	case "la":
		return []script{greek, coptic, arabic, hebrew, devanagari, cyrillic, latin}
	case "ru":
		return []script{greek, coptic, arabic, hebrew, devanagari, russian}
	case "yi":
		return []script{greek, coptic, arabic, yiddish, devanagari, cyrillic}
	}
	return []script{greek, coptic, arabic, hebrew, devanagari, cyrillic}
}

// firstOfScripts is the lowest character of any script that has rules, but for Latin.
const firstOfScripts = 0x370

func (s script) occursIn(text string) bool {
	const tatweel = '\u0640' // which Unicode gives to no one script
	return strings.ContainsFunc(text, func(r rune) bool { return unicode.Is(s.letters, r) || r == tatweel && s.letters == unicode.Arabic })
}

// rewritten returns a word after the rules of its scripts, or "" if they leave no letter of it.
func (t *Tokeniser) rewritten(word string) string {
	mayHaveRules := func(r rune) bool { return r >= firstOfScripts || t.rules.Language == "la" }
	if t.scripts == nil || isASCII(word) || !strings.ContainsFunc(word, mayHaveRules) {
		return word
	}
	if known, found := t.rewrites[word]; found {
		return known
	}
	result := norm.NFD.String(word)
	for _, s := range t.scripts {
		if s.occursIn(word) {
			result = applyAll(s.rules, result)
		}
	}
	if result = norm.NFC.String(result); IsWord(word) && !IsWord(result) {
		result = ""
	}
	const mostRemembered = 1 << 15
	if len(t.rewrites) == mostRemembered {
		clear(t.rewrites)
	}
	t.rewrites[strings.Clone(word)] = strings.Clone(result)
	return result
}

var groupInGo = rule(`\$\{(\d)\}`, `\${1}`)

// inSQL returns a script's rules for DuckDB. That has no NFD, so replacements that take the script's letters apart come first.
func (s script) inSQL() (folds [][2]string) {
	for _, span := range s.letters.R16 {
		for r := rune(span.Lo); r <= rune(span.Hi); r += rune(span.Stride) {
			if letter := string(r); norm.NFC.IsNormalString(letter) && !norm.NFD.IsNormalString(letter) {
				folds = append(folds, [2]string{letter, norm.NFD.String(letter)})
			}
		}
	}
	for _, r := range s.rules {
		folds = append(folds, [2]string{r.pattern, groupInGo.apply(r.by)})
	}
	return folds
}
