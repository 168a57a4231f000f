package tokenise

import (
	"fmt"
	"regexp"
	"slices"
	"strings"

	"golang.org/x/text/language"
)

// Rules say how a corpus turns text into tokens. Every run keeps a copy, as JSON.
type Rules struct {
	// Tokenized text has a sentence per line, and tokens between white space that are kept as typed.
	Tokenized bool     `json:"tokenized"`
	Language  Language `json:"language,omitempty"`
	Token     Layer    `json:"token,omitempty"`
	Strip     Patterns `json:"strip,omitempty"`
	Spelling  Spelling `json:"spelling"`
	// Version is that of the built-in rules, of which a corpus keeps those that it was made with. 0 is the first.
	Version int `json:"version,omitempty"`
}

// Latest is the Version of a new corpus. It adds to the first: old German letters and hyphens, elision, the removal of
// junk, and the limit on a word's length.
const Latest = 2

// Language is an ISO 639 code. Like Layer and Patterns, it is a pflag.Value.
type Language string

func (l *Language) String() string { return string(*l) }

// Type names the value in help.
func (l *Language) Type() string { return "CODE" }

// Set takes ro, RO, ron or ro-RO alike.
func (l *Language) Set(text string) error {
	tag, err := language.All.Parse(text)
	base, _, _ := tag.Raw()
	if err != nil || tag.IsRoot() || base.String() == "und" {
		return fmt.Errorf("give the language's code, such as ro, la, tr or en")
	}
	*l = Language(base.String())
	return nil
}

// Layer is the part of an annotated word that becomes its token.
type Layer string

// The layers.
const (
	Form     Layer = "form"
	Lemma    Layer = "lemma"
	LemmaPOS Layer = "lemma_pos"
)

func (l *Layer) String() string { return string(*l) }

// Type names the values in help.
func (l *Layer) Type() string { return "form|lemma|lemma_pos" }

// Set takes the name of a layer.
func (l *Layer) Set(text string) error {
	if *l = Layer(strings.ToLower(text)); *l != Form && !l.Lemmas() {
		return fmt.Errorf("choose form, lemma or lemma_pos")
	}
	return nil
}

// Lemmas reports whether the layer needs them.
func (l Layer) Lemmas() bool { return l == Lemma || l == LemmaPOS }

// Patterns are regular expressions, in which ^ and $ match at each line.
type Patterns []string

func (p *Patterns) String() string { return strings.Join(*p, " ") }

// Type names the value in help.
func (p *Patterns) Type() string { return "REGEX" }

// Set adds a pattern.
func (p *Patterns) Set(text string) error {
	_, err := regexp.Compile(text)
	*p = append(*p, text)
	return err
}

var (
	typography = [][2]string{
		{"’", "'"}, {"‘", "'"}, {"ʼ", "'"}, {"‐", "-"}, {"‑", "-"},
		{"\u00ad", ""}, {"\u2060", ""}, {"\ufeff", ""}, {"\u200e", ""}, {"\u200f", ""},
		{"ſ", "s"}, {"ẛ", "ṡ"}, {"ﬀ", "ff"}, {"ﬁ", "fi"}, {"ﬂ", "fl"}, {"ﬃ", "ffi"}, {"ﬄ", "ffl"}, {"ﬅ", "st"}, {"ﬆ", "st"}, {"ĳ", "ij"},
	}
	// blackletter has the e above a vowel that became the umlaut, the round r and the double hyphen.
	blackletter = [][2]string{{"aͤ", "ä"}, {"oͤ", "ö"}, {"uͤ", "ü"}, {"Aͤ", "Ä"}, {"Oͤ", "Ö"}, {"Uͤ", "Ü"}, {"ꝛ", "r"}, {"⸗", "-"}}
	// In other languages æ and œ are letters of their own. Capitals matter only to tokenized text.
	languageFolds = map[Language][][2]string{
		"ro": {{"ş", "ș"}, {"ţ", "ț"}, {"Ş", "Ș"}, {"Ţ", "Ț"}},
		"la": {{"v", "u"}, {"j", "i"}, {"V", "U"}, {"J", "I"}, {"æ", "ae"}, {"œ", "oe"}, {"Æ", "Ae"}, {"Œ", "Oe"}},
		"en": {{"æ", "ae"}, {"œ", "oe"}, {"Æ", "Ae"}, {"Œ", "Oe"}},
	}
)

// Folds returns the replacements that every word goes through before the spelling map.
// Tokenized text has none unless a language asks for them.
func (r Rules) Folds() [][2]string {
	if r.Tokenized && r.Language == "" {
		return [][2]string{}
	}
	if r.Version >= Latest {
		return slices.Concat(typography, blackletter, languageFolds[r.Language])
	}
	return slices.Concat(typography, languageFolds[r.Language])
}
