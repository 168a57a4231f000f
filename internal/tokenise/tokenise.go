// Package tokenise splits text into sentences and words, and normalises the words.
package tokenise

import (
	"cmp"
	"iter"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/clipperhouse/uax29/v2/words"
	"golang.org/x/text/cases"
	"golang.org/x/text/language"
	"golang.org/x/text/unicode/norm"
)

// Rules say how a corpus turns text into tokens.
type Rules struct {
	// Tokenized text has a sentence per line, and tokens between white space that are kept as typed.
	Tokenized bool
}

// Sentence is a sentence as written and as tokens.
type Sentence struct {
	Text   string
	Tokens string // joined by single spaces
	Count  int    // of tokens
}

// Tokeniser applies Rules. It is not safe for concurrent use.
type Tokeniser struct {
	rules  Rules
	lower  cases.Caser
	tokens []byte
	count  int
}

// New returns a Tokeniser.
func New(rules Rules) *Tokeniser {
	return &Tokeniser{rules: rules, lower: cases.Lower(language.Und)}
}

// Sentences returns the sentences of a text, leaving out those without a word.
func (t *Tokeniser) Sentences(text string) (sentences []Sentence) {
	split := proseSentences
	if t.rules.Tokenized {
		split = strings.Lines
	}
	for written := range split(text) {
		if sentence := t.Sentence(strings.TrimSpace(written)); sentence.Count > 0 {
			sentences = append(sentences, sentence)
		}
	}
	return sentences
}

// Sentence tokenises text as one sentence.
func (t *Tokeniser) Sentence(text string) Sentence {
	t.tokens, t.count = t.tokens[:0], 0
	if t.rules.Tokenized {
		for token := range strings.FieldsSeq(text) {
			if isWord(token) {
				t.add(token)
			}
		}
	} else {
		for word := range proseWords(norm.NFC.String(text)) {
			t.add(t.normalise(word))
		}
	}
	return Sentence{Text: text, Tokens: string(t.tokens), Count: t.count}
}

// Word returns a word that a user typed in the form that the corpus would give it.
// One that the corpus would drop stays as typed, so that it can be reported as absent.
func (t *Tokeniser) Word(typed string) string {
	return cmp.Or(t.Sentence(typed).Tokens, typed)
}

// Words is Word for a list, and keeps the first of any that come out the same.
func (t *Tokeniser) Words(typed []string) (words []string) {
	seen := map[string]bool{}
	for _, entry := range typed {
		if word := t.Word(entry); !seen[word] {
			seen[word], words = true, append(words, word)
		}
	}
	return words
}

func (t *Tokeniser) add(token string) {
	if t.count++; t.count > 1 {
		t.tokens = append(t.tokens, ' ')
	}
	t.tokens = append(t.tokens, token...)
}

var plainMarks = strings.NewReplacer("’", "'", "‐", "-", "‑", "-")

func (t *Tokeniser) normalise(word string) string {
	if isASCII(word) {
		return strings.ToLower(word)
	}
	// The rules let a narrow no-break space stand inside a word, and a combining mark cling to a space.
	word = strings.Join(strings.Fields(word), "")
	return norm.NFC.String(plainMarks.Replace(t.lower.String(word)))
}

// proseWords yields the words of Unicode's rules (UAX #29), with those that a single hyphen joins as one.
func proseWords(text string) iter.Seq[string] {
	return func(yield func(string) bool) {
		start, end := 0, 0 // the word waiting for a hyphen to extend it
		// Underscores join words under the rules, but around a word they only mark italics.
		flush := func() bool { return start == end || yield(strings.Trim(text[start:end], "_")) }
		for segments := words.FromString(text); segments.Next(); {
			if !isWord(segments.Value()) {
				continue
			}
			if start == end || !isHyphen(text[end:segments.Start()]) {
				if !flush() {
					return
				}
				start = segments.Start()
			}
			end = segments.End()
		}
		flush()
	}
}

func isHyphen(s string) bool { return s == "-" || s == "‐" || s == "‑" }

// isWord reports whether a token holds a letter or a digit.
func isWord(token string) bool {
	for _, r := range token {
		if unicode.IsLetter(r) || unicode.IsNumber(r) {
			return true
		}
	}
	return false
}

func isASCII(s string) bool {
	for i := range len(s) {
		if s[i] >= utf8.RuneSelf {
			return false
		}
	}
	return true
}
