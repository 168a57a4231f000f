// Package tokenise splits text into sentences and words, and normalises the words.
package tokenise

import (
	"cmp"
	"regexp"
	"strings"

	"golang.org/x/text/cases"
	"golang.org/x/text/language"
)

// Passage is text that no sentence runs out of.
type Passage struct {
	Text string
	// Single says that the source marks it as one sentence.
	Single bool
	// Tokens are set where the source has split that sentence.
	Tokens []string
	// Target is set where the source marks a word in that sentence.
	Target *Target
	// Foreign has the bytes of Text, from each start up to each end, that the source marks as in another language.
	Foreign [][2]int
}

// Start returns the passage, or of long running text its first few thousand bytes.
func (p Passage) Start() Passage {
	const enough = 1 << 14
	if len(p.Text) > enough && p.Target == nil {
		p.Text = strings.ToValidUTF8(p.Text[:enough], "")
	}
	return p
}

// Target is a use of a word. It becomes the token Word, however it is written.
type Target struct {
	Word       string
	Start, End int // in characters of the text, from 0
}

// Sentence is a sentence as written and as tokens. One that is Broken or InDoubt is not final until a Census has settled it.
type Sentence struct {
	Text     string
	Tokens   string // joined by single spaces
	Unmapped string // the tokens before the spelling map, or "" if they are the same
	Count    int    // of tokens
	// Broken says that a word may be broken, by a line's end or an editor's bracket.
	Broken bool
}

// InDoubt reports whether a token has capitals that may hide another word of the corpus.
func (s Sentence) InDoubt() bool { return strings.Contains(s.Tokens, doubt) }

// Tokeniser applies Rules. It is not safe for concurrent use.
type Tokeniser struct {
	// Stripped counts the matches of Rules.Strip so far.
	Stripped int
	Junk     Junk // so far

	rules         Rules
	lower         cases.Caser
	folds         *strings.Replacer
	plainASCII    bool // whether ASCII needs nothing but the usual lower case
	elides        bool
	strip         []*regexp.Regexp
	variantLength int // in words, of the longest in the spelling map
	scripts       []script
	rewrites      map[string]string // what the scripts' rules have made of some words

	signs  signs // of the text that is being read
	doubts bool  // whether that text may have words in doubt

	// Of the sentence that is being made:
	tokens      []byte
	hasLongWord bool
	isBroken    bool                    // whether it has a bracket that only the corpus can judge
	uses        func(word string) int64 // how often the corpus has a word, while Mend is at work
}

// New returns a Tokeniser.
func New(rules Rules) *Tokeniser {
	t := &Tokeniser{rules: rules, lower: cases.Lower(language.Make(string(rules.Language))), variantLength: rules.Spelling.longestVariant()}
	t.plainASCII = t.lower.String("I") == "i"
	_, t.elides = elided[rules.Language]
	t.elides = t.elides && rules.Version >= junkVersion
	t.scripts, t.rewrites = rules.scripts(), map[string]string{}
	var pairs []string
	for _, fold := range rules.letterFolds() {
		pairs, t.plainASCII = append(pairs, fold[:]...), t.plainASCII && !isASCII(fold[0])
	}
	t.folds = strings.NewReplacer(pairs...)
	for _, pattern := range rules.Strip {
		t.strip = append(t.strip, regexp.MustCompile("(?m)"+pattern))
	}
	return t
}

// Sentences returns the sentences of a passage, leaving out those without a word.
func (t *Tokeniser) Sentences(p Passage) (sentences []Sentence) {
	keep := func(sentence Sentence) {
		if sentence.Count > 0 {
			sentences = append(sentences, sentence)
		}
	}
	keepWritten := func(written string) {
		for stretch := range stretches(written) {
			keep(t.written(stretch))
		}
	}
	if p.Tokens == nil && p.Target == nil {
		p.Text = t.cleaned(t.stripped(p.Text))
	}
	t.begin(p.Text)
	switch {
	case p.Tokens != nil:
		t.addTokens(p.Tokens, p.Text)
		keep(t.finish(p.Text))
	case p.Target != nil:
		text := []rune(p.Text)
		t.addText(string(text[:p.Target.Start]))
		t.addToken(p.Target.Word)
		t.addText(string(text[p.Target.End:]))
		t.hasLongWord = false // the text must keep the target's place
		keep(t.finish(p.Text))
	case p.Single:
		keepWritten(strings.ReplaceAll(t.unwrap(p.Text), "\n", " "))
	default:
		split := t.proseSentences
		if t.rules.Tokenized {
			split = strings.Lines
		}
		for written := range split(p.Text) {
			keepWritten(strings.TrimSpace(written))
		}
	}
	return sentences
}

// begin prepares for a text of the corpus.
func (t *Tokeniser) begin(text string) {
	t.signs = t.signsIn(text)
	t.doubts = !t.rules.Tokenized && (t.rules.KeepCase || t.signs.greek)
}

// written tokenises one sentence of that text.
func (t *Tokeniser) written(text string) Sentence {
	t.isBroken = false
	t.addText(text)
	sentence := t.finish(text)
	sentence.Broken = t.isBroken || strings.Contains(sentence.Text, lineBreak)
	if t.rules.KeepCase && !sentence.Broken {
		sentence.Text = strings.ReplaceAll(sentence.Text, verseJoint, " ")
	}
	return sentence
}

// Sentence tokenises what a user typed, as one sentence in which no word is in doubt.
func (t *Tokeniser) Sentence(typed string) Sentence {
	t.signs, t.doubts = t.signsIn(typed), false
	t.addText(typed)
	return t.finish(typed)
}

// Readings returns the forms that the corpus could give an entry that a user typed: as one token of an
// annotated source, and as running text. One that the corpus would drop stays as typed, to be reported as absent.
func (t *Tokeniser) Readings(typed string) (asToken, asText string) {
	t.addToken(typed)
	return t.finish(typed).Tokens, cmp.Or(t.Sentence(typed).Tokens, typed)
}

func (t *Tokeniser) finish(text string) Sentence {
	tokens := string(t.tokens)
	t.tokens = t.tokens[:0]
	var sentence Sentence
	if t.doubts && strings.Contains(tokens, doubt) { // the spelling map waits until the words are known
		sentence = Sentence{Tokens: tokens, Count: 1 + strings.Count(tokens, " ")}
	} else {
		sentence = t.Respell(tokens)
	}
	if sentence.Text = text; t.hasLongWord {
		sentence.Text, t.hasLongWord = withoutLongWords(text), false
	}
	return sentence
}

func (t *Tokeniser) add(token string) {
	if t.rules.Version >= junkVersion && isTooLong(token) {
		t.Junk.LongWords++
		t.hasLongWord = true
		return
	}
	if len(t.tokens) > 0 {
		t.tokens = append(t.tokens, ' ')
	}
	t.tokens = append(t.tokens, token...)
}

// stripped removes the matches of Rules.Strip. A line with nothing else on it goes whole, so that the sentence runs on.
func (t *Tokeniser) stripped(text string) string {
	for _, pattern := range t.strip {
		var kept strings.Builder
		from := 0
		for _, match := range pattern.FindAllStringIndex(text, -1) {
			start, end := max(match[0], from), match[1]
			if start >= end {
				continue
			}
			before, after := strings.TrimRight(text[:start], " \t\f"), strings.TrimLeft(text[end:], " \t\f")
			if strings.HasPrefix(after, "\n") && (before == "" || strings.HasSuffix(before, "\n")) {
				end = len(text) - len(after) + 1
			}
			kept.WriteString(text[from:start])
			from = end
			t.Stripped++
		}
		text = kept.String() + text[from:]
	}
	return text
}
