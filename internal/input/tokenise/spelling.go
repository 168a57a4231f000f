package tokenise

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"
	"unicode/utf8"

	"golang.org/x/text/cases"
	"golang.org/x/text/language"
	"golang.org/x/text/unicode/norm"
)

// Spelling maps variants to one form: first the letters, in order, and then whole words.
type Spelling struct {
	// Version counts the maps that a corpus has had.
	Version int               `json:"version"`
	Letters [][2]string       `json:"letters,omitempty"`
	Words   map[string]string `json:"words,omitempty"`
}

// Equal compares what two maps do.
func (s Spelling) Equal(other Spelling) bool {
	return slices.Equal(s.Letters, other.Letters) && maps.Equal(s.Words, other.Words)
}

func (s Spelling) longestVariant() (words int) {
	for variant := range s.Words {
		words = max(words, 1+strings.Count(variant, " "))
	}
	return words
}

// Variant is an entry of a spelling map as a user wrote it.
type Variant struct {
	From    string `json:"variant"`
	To      string `json:"form"`
	Letters bool   `json:"letters,omitempty"` // whether it applies inside words
	Place   string `json:"place"`             // for messages
}

// NewSpelling puts the entries in the form of the corpus's tokens, and follows chains of words to their end.
func (r Rules) NewSpelling(variants []Variant) (Spelling, error) {
	r.Spelling = Spelling{}
	t, seen := New(r), map[Variant]Variant{}
	record := func(v Variant, from, to string) (isNew bool, err error) {
		key := Variant{From: from, Letters: v.Letters}
		earlier, twice := seen[key]
		if twice && earlier.To != to {
			return false, fmt.Errorf("%s: %q is already mapped to %q (%s); keep one", v.Place, v.From, earlier.To, earlier.Place)
		}
		if from != to {
			seen[key] = Variant{To: to, Place: v.Place}
		}
		return !twice && from != to, nil
	}
	for _, v := range variants {
		if !v.Letters {
			continue
		}
		from, to := t.letters(v.From), t.letters(v.To)
		if from == "" || strings.Contains(v.From+v.To, " ") {
			return Spelling{}, fmt.Errorf("%s: a rule for letters needs some, and no spaces", v.Place)
		}
		if isNew, err := record(v, from, to); err != nil {
			return Spelling{}, err
		} else if isNew {
			r.Spelling.Letters = append(r.Spelling.Letters, [2]string{from, to})
		}
	}
	if r.KeepCase {
		r.Spelling.Letters = withCapitals(r.Spelling.Letters, r.Language)
	}
	t, words := New(r), map[string]string{}
	for _, v := range variants {
		if v.Letters {
			continue
		}
		from, to := t.Sentence(v.From).Tokens, t.Sentence(v.To).Tokens
		if from == "" || to == "" {
			return Spelling{}, fmt.Errorf("%s: write a variant and then its form, each with a letter or a digit", v.Place)
		}
		if isNew, err := record(v, from, to); err != nil {
			return Spelling{}, err
		} else if isNew {
			words[from] = to
		}
	}
	r.Spelling.Words = map[string]string{}
	for _, from := range slices.Sorted(maps.Keys(words)) {
		to := words[from]
		for steps := 0; words[to] != ""; steps++ {
			if to = words[to]; steps > len(words) {
				return Spelling{}, fmt.Errorf("%s: %q is mapped back to itself through other entries; choose one form", seen[Variant{From: to}].Place, to)
			}
		}
		r.Spelling.Words[from] = to
	}
	return r.Spelling, nil
}

// withCapitals returns rules for letters, each followed by its twin for the start of a word with a capital, unless that has a rule.
func withCapitals(rules [][2]string, code Language) (all [][2]string) {
	title := cases.Title(language.Make(string(code)), cases.NoLower)
	for _, rule := range rules {
		all = append(all, rule)
		twin := [2]string{title.String(rule[0]), title.String(rule[1])}
		if !slices.ContainsFunc(rules, func(other [2]string) bool { return other[0] == twin[0] }) {
			all = append(all, twin)
		}
	}
	return all
}

func (t *Tokeniser) letters(typed string) string {
	if t.rules.Tokenized {
		typed = norm.NFC.String(typed)
	}
	if t.rules.Tokenized && (t.rules.keepsAsTyped() || t.rules.Version < scriptsVersion) {
		return t.folds.Replace(typed)
	}
	// Letters may stand anywhere in a word, so one without a script follows them while the rules for a word's end are applied.
	const more = "ꝇ"
	return strings.TrimSuffix(t.rewritten(t.folded(typed, !t.rules.Tokenized && !t.rules.KeepCase)+more), more)
}

// IsLetter reports whether a variant is one letter, with any marks on it.
func IsLetter(variant string) bool { return utf8.RuneCountInString(bare(variant)) <= 1 }

// Respell applies the spelling map to tokens that are joined by spaces. The result has no Text.
func (t *Tokeniser) Respell(unmapped string) Sentence {
	if unmapped == "" {
		return Sentence{}
	}
	sentence, s := Sentence{Tokens: unmapped}, t.rules.Spelling
	if len(s.Letters)+len(s.Words) > 0 {
		tokens := strings.Split(unmapped, " ")
		for _, letters := range s.Letters {
			for i, token := range tokens {
				if strings.Contains(token, letters[0]) {
					word, tag := t.cutTag(token)
					tokens[i] = cmp.Or(strings.ReplaceAll(word, letters[0], letters[1]), word) + tag
				}
			}
		}
		if sentence.Tokens = strings.Join(t.mapWords(tokens), " "); sentence.Tokens != unmapped {
			sentence.Unmapped = unmapped
		}
	}
	sentence.Count = 1 + strings.Count(sentence.Tokens, " ")
	return sentence
}

// mapWords takes the longest variant at each place, from the left.
func (t *Tokeniser) mapWords(tokens []string) []string {
	mapped, words := tokens[:0], t.rules.Spelling.Words
	for at := 0; at < len(tokens); {
		form, length := "", min(t.variantLength, len(tokens)-at)
		for ; length > 0; length-- {
			if form = words[strings.Join(tokens[at:at+length], " ")]; form != "" {
				break
			}
		}
		if word, tag := t.cutTag(tokens[at]); form == "" && tag != "" && words[word] != "" {
			form = words[word] + tag
		}
		mapped, at = append(mapped, cmp.Or(form, tokens[at])), at+max(length, 1)
	}
	return mapped
}
