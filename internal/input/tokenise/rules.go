package tokenise

import (
	"fmt"
	"regexp"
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
	// KeepCase keeps the capitals of prose, but for those that a word has only by its place or for emphasis.
	KeepCase bool `json:"keep_case,omitempty"`
	// Version is that of the built-in rules, of which a corpus keeps those that it was made with. 0 is the first.
	Version int `json:"version,omitempty"`
}

// The versions of the built-in rules after the first.
const (
	// junkVersion adds old German letters and hyphens, elision, the removal of junk, and the limit on a word's length.
	junkVersion = 2
	// scriptsVersion adds Unicode's compatibility forms, the rules of other scripts, and the removal of editors' brackets.
	scriptsVersion = 3
	// Latest is the Version of a new corpus.
	Latest = scriptsVersion
)

// Lacks says what the latest rules do and these do not, or returns "" if that is nothing.
func (r Rules) Lacks() string {
	const ofScripts = "editors' brackets removed from words, and the variants of Greek, Arabic, Hebrew and other scripts evened out"
	switch {
	case r.Version < junkVersion:
		return "tags and links removed, elided words split, " + ofScripts
	case r.Version < scriptsVersion && !r.keepsAsTyped():
		return ofScripts
	}
	return ""
}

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
