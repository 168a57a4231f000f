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
	for word := range proseWords(text) {
		if word = t.normalise(word); t.rules.Language == "ro" {
			word = splitClitics(word)
		} else if t.elides {
			word = splitElision(word, t.rules.Language)
		}
		if word != "" {
			t.add(word)
		}
	}
}

// addToken adds what its source calls one token, unless that is only punctuation.
func (t *Tokeniser) addToken(token string) {
	if strings.ContainsFunc(token, unicode.IsSpace) {
		token = strings.Join(strings.Fields(token), "_")
	}
	t.addSpaceless(token)
}

// addSpaceless is addToken for a token that is known to hold no space.
func (t *Tokeniser) addSpaceless(token string) {
	word, tag := t.cutTag(token)
	switch {
	case !IsWord(word):
		return
	case !t.rules.Tokenized:
		word = strings.TrimFunc(t.normalise(word), func(r rune) bool { return unicode.IsPunct(r) && !strings.ContainsRune("'#@%", r) })
		tag = strings.ToLower(tag)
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

func (t *Tokeniser) normalise(word string) string {
	if t.plainASCII && isASCII(word) {
		return strings.ToLower(word)
	}
	word = strings.Join(strings.Fields(word), "") // the rules let a combining mark cling to a space
	return norm.NFC.String(t.folds.Replace(norm.NFC.String(t.lower.String(word))))
}

// proseWords yields the words of Unicode's rules (UAX #29), with those that a single hyphen joins as one.
func proseWords(text string) iter.Seq[string] {
	return func(yield func(string) bool) {
		text := strings.ReplaceAll(norm.NFC.String(text), "\u202f", " ") // the rules take a narrow no-break space for part of a word
		start, end := 0, 0                                               // the word waiting for a hyphen to extend it
		// Underscores join words under the rules, but around a word they only mark italics.
		flush := func() bool { return start == end || yield(strings.Trim(text[start:end], "_")) }
		for segments := words.FromString(text); segments.Next(); {
			if !IsWord(segments.Value()) {
				continue
			}
			if between := text[end:segments.Start()]; start == end || !isHyphen(between) && between != lineBreak {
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
