package tokenise

import (
	"iter"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/clipperhouse/uax29/v2/words"
	"golang.org/x/text/unicode/norm"
)

// addText adds the words of running text.
func (t *Tokeniser) addText(text string) {
	if t.rules.Tokenized {
		for token := range strings.FieldsSeq(text) {
			t.addSpaceless(token)
		}
		return
	}
	text = t.withPlainJoints(text)
	if t.doubts {
		t.addTextInDoubt(text)
		return
	}
	for _, word := range proseWords(text) {
		if word = t.split(t.normalise(word)); word != "" {
			t.add(word)
		}
	}
}

// split puts spaces between the words that the language writes as one.
func (t *Tokeniser) split(word string) string {
	switch {
	case t.rules.Language == "ro":
		return splitClitics(word)
	case t.elides:
		return splitElision(word, t.rules.Language)
	}
	return word
}

// addTokens adds the tokens of an annotated sentence. The case of a lemma is never in doubt.
func (t *Tokeniser) addTokens(tokens []string, text string) {
	if t.doubts && !t.rules.Token.Lemmas() {
		t.addTokensInDoubt(tokens, text)
		return
	}
	for _, token := range tokens {
		t.addToken(token)
	}
}

// addToken adds what its source calls one token, unless that is only punctuation.
func (t *Tokeniser) addToken(token string) { t.addSpaceless(spaceless(token)) }

func spaceless(token string) string {
	if strings.ContainsFunc(token, unicode.IsSpace) {
		return strings.Join(strings.Fields(token), "_")
	}
	return token
}

// trimmed returns an annotated word without the punctuation around it.
func trimmed(word string) string {
	return strings.TrimFunc(word, func(r rune) bool { return unicode.IsPunct(r) && !strings.ContainsRune("'#@%", r) })
}

// addSpaceless is addToken for a token that is known to hold no space.
func (t *Tokeniser) addSpaceless(token string) {
	word, tag := t.cutTag(token)
	switch {
	case !IsWord(word):
		return
	case !t.rules.Tokenized:
		word = trimmed(t.normalise(t.tokenWithoutBrackets(word)))
		tag = strings.ToLower(tag)
	case t.rules.Language != "" && t.rules.Version >= scriptsVersion:
		word = t.cased(word)
	case t.rules.Language != "":
		word = t.folds.Replace(norm.NFC.String(word))
	}
	if word != "" && tag == "" { // as nearly always, and joining an empty string is not free
		t.add(word)
	} else if word != "" {
		t.add(word + tag)
	}
}

// cutTag takes the _noun off a token of lemma_pos, which no rule of spelling may touch.
func (t *Tokeniser) cutTag(token string) (word, tag string) {
	if t.rules.Token == LemmaPOS {
		if at := strings.LastIndexByte(token, '_'); at > 0 {
			return token[:at], token[at:]
		}
	}
	return token, ""
}

// proseWords yields the words of Unicode's rules (UAX #29), with those that a single hyphen joins as one.
// Before each it yields what stands between it and the last.
func proseWords(text string) iter.Seq2[string, string] {
	return func(yield func(gap, word string) bool) {
		text := strings.ReplaceAll(norm.NFC.String(text), "\u202f", " ") // the rules take a narrow no-break space for part of a word
		start, end := 0, 0                                               // the word waiting for a hyphen to extend it
		gap := ""
		// Underscores join words under the rules, but around a word they only mark italics.
		flush := func() bool { return start == end || yield(gap, strings.Trim(text[start:end], "_")) }
		for segments := words.FromString(text); segments.Next(); {
			if !IsWord(segments.Value()) {
				continue
			}
			if between := text[end:segments.Start()]; start == end || !isHyphen(between) && between != lineBreak {
				if !flush() {
					return
				}
				start, gap = segments.Start(), between
			}
			end = segments.End()
		}
		flush()
	}
}

func isHyphen(s string) bool { return s == "-" || s == "‐" || s == "‑" }

// IsWord reports whether a token holds a letter or a digit.
func IsWord(token string) bool {
	for _, r := range token {
		if unicode.IsLetter(r) || unicode.IsNumber(r) {
			return true
		}
	}
	return false
}

func inWord(r rune) bool { return unicode.IsLetter(r) || unicode.IsMark(r) }

func isASCII(s string) bool {
	for i := range len(s) {
		if s[i] >= utf8.RuneSelf {
			return false
		}
	}
	return true
}

func setOf(list string) map[string]bool {
	set := map[string]bool{}
	for word := range strings.FieldsSeq(list) {
		set[word] = true
	}
	return set
}
