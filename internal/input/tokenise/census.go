package tokenise

import (
	"cmp"
	"strings"
	"unicode"
	"unicode/utf8"
)

// Census settles the sentences that are not final, by how often the rest of their corpus has some words.
// It is given each such sentence with Ask, then the corpus's words with Count, and then each sentence again with Settle.
type Census struct {
	t       *Tokeniser
	uses    map[string]int64            // of the words, in lower case, that Mend asks about
	forms   map[string]map[string]int64 // the uses of each form of the words in doubt, by their skeleton
	settled map[string]string           // what each marked token becomes, or "" until that is known
}

// NewCensus returns a Census without questions.
func (t *Tokeniser) NewCensus() *Census {
	return &Census{t: t, uses: map[string]int64{}, forms: map[string]map[string]int64{}, settled: map[string]string{}}
}

// Settled returns some sentences in the final form that they would have in a corpus of their own.
func (t *Tokeniser) Settled(sentences []Sentence) (settled []Sentence) {
	census := t.NewCensus()
	for _, s := range sentences {
		census.Ask(s)
	}
	for _, s := range sentences {
		if s.Broken && !s.InDoubt() {
			continue
		}
		for token := range strings.SplitSeq(cmp.Or(s.Unmapped, s.Tokens), " ") {
			census.Count(token, 1)
		}
	}
	for _, s := range sentences {
		settled = append(settled, census.Settle(s))
	}
	return settled
}

// Ask notes the words whose counts a sentence needs.
func (c *Census) Ask(s Sentence) {
	if !s.Broken {
		c.askForms(s)
		return
	}
	joined := c.t.Mend(s.Text, func(word string) int64 {
		c.uses[strings.Clone(word)] = 0
		return 0
	})
	if joined.InDoubt() { // and so may be a word that keeps its hyphen
		c.askForms(joined)
		c.askForms(c.t.Mend(s.Text, func(word string) int64 { return int64(strings.Count(word, "-")) }))
	}
}

func (c *Census) askForms(s Sentence) {
	if !s.InDoubt() {
		return
	}
	for token := range strings.SplitSeq(s.Tokens, " ") {
		if !strings.HasPrefix(token, doubt) {
			continue
		}
		if _, asked := c.settled[token]; !asked {
			c.settled[strings.Clone(token)] = ""
			c.forms[strings.Clone(skeleton(c.t.small(strings.TrimLeft(token, doubt))))] = nil
		}
	}
}

// Count adds uses of a token, as it is before the spelling map. It may be one of a sentence that is InDoubt.
func (c *Census) Count(token string, uses int64) {
	word := strings.TrimPrefix(token, mayBeAcronym)
	if strings.HasPrefix(word, doubt) && !c.t.rules.KeepCase {
		return
	}
	small := word
	if c.t.rules.KeepCase {
		small = c.t.small(strings.TrimPrefix(word, doubt))
	}
	if _, asked := c.uses[small]; asked {
		c.uses[small] += uses
	}
	if len(c.forms) == 0 || strings.HasPrefix(word, doubt) {
		return
	}
	key := skeleton(small)
	if forms, asked := c.forms[key]; asked && forms == nil {
		c.forms[key] = map[string]int64{word: uses}
	} else if asked {
		forms[word] += uses
	}
}

// Settle returns a sentence in its final form.
func (c *Census) Settle(s Sentence) Sentence {
	if s.Broken {
		s = c.t.Mend(s.Text, func(word string) int64 { return c.uses[word] })
	}
	if !s.InDoubt() {
		return s
	}
	tokens := strings.Split(s.Tokens, " ")
	for i, token := range tokens {
		if !strings.HasPrefix(token, doubt) {
			continue
		}
		if c.settled[token] == "" {
			c.settled[strings.Clone(token)] = strings.Clone(c.likeliest(token))
		}
		tokens[i] = c.settled[token]
	}
	settled := c.t.Respell(strings.Join(tokens, " "))
	settled.Text = s.Text
	return settled
}

// A word in capitals is one of its own, as US is beside us, if it stands so inside sentences this often, and for this share of
// the uses of its commonest form. Else its capitals are taken for emphasis.
const fewestOfAcronym, shareOfAcronym = 10, 0.01

// likeliest returns the commonest form that a marked token may stand for. Of equally common ones it takes the last by bytes,
// which has the fewest capitals. If the corpus has none, the word loses its capitals, unless it has them as McDonald does.
func (c *Census) likeliest(token string) string {
	word := strings.TrimLeft(token, doubt)
	small := c.t.small(word)
	forms := c.forms[skeleton(small)]
	best, most := "", int64(0)
	for form, uses := range forms {
		if c.mayStandFor(word, form) && (uses > most || uses == most && form > best) {
			best, most = form, uses
		}
	}
	switch {
	case strings.HasPrefix(token, mayBeAcronym) && forms[word] >= fewestOfAcronym && float64(forms[word]) >= shareOfAcronym*float64(most):
		return word
	case best != "":
		return best
	case c.t.rules.KeepCase && !isAllCapitals(word) && strings.ContainsFunc(afterInitial(word), isCapital):
		return word
	}
	return small
}

// mayStandFor reports whether a word as written may be a form that has its skeleton.
func (c *Census) mayStandFor(word, form string) bool {
	isSame := c.t.small(word) == c.t.small(form)
	switch {
	case lacksGreekAccents(word):
		return true
	case isAllCapitals(word):
		return isSame || strings.Contains(form, "ß")
	}
	return isSame && afterInitial(form) == afterInitial(word)
}

// afterInitial returns what follows a word's first letter.
func afterInitial(word string) string {
	rest := strings.TrimLeftFunc(word, func(r rune) bool { return !unicode.IsLetter(r) })
	_, size := utf8.DecodeRuneInString(rest)
	return rest[size:]
}

// skeleton returns what a word in lower case shares with all that are written alike in capitals.
func skeleton(small string) string {
	if strings.ContainsFunc(small, isGreek) {
		return bare(small)
	}
	return strings.ReplaceAll(small, "ß", "ss")
}
