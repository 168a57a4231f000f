package tokenise

import (
	"iter"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/clipperhouse/uax29/v2/sentences"
)

// proseSentences yields the sentences of Unicode's rules (UAX #29), mended where a full stop ends an abbreviation or an ordinal.
func (t *Tokeniser) proseSentences(text string) iter.Seq[string] {
	return func(yield func(string) bool) {
		text := t.unwrap(text)
		start := 0
		for segments := sentences.FromString(text); segments.Next(); {
			if segments.End() < len(text) && t.rules.runsOn(segments.Value(), text[segments.End():]) {
				continue
			}
			for _, length := range t.sentencesWithin(text[start:segments.End()]) {
				if !yield(text[start : start+length]) {
					return
				}
				start += length
			}
			if !yield(text[start:segments.End()]) {
				return
			}
			start = segments.End()
		}
	}
}

// unwrap joins the lines of each paragraph, since under Unicode's rules every line break ends a sentence.
func (t *Tokeniser) unwrap(text string) string {
	var joined strings.Builder
	joined.Grow(len(text))
	var isVerse map[int]bool
	if t.rules.KeepCase {
		isVerse = verseLines(text)
	}
	previous, afterGap, number := "", false, -1
	for line := range strings.Lines(text) {
		number++
		if line = strings.TrimSpace(line); line == "" {
			afterGap = true
			continue
		}
		if previous != "" {
			body, joint := joinLines(previous, line)
			if afterGap && startsParagraph(line) {
				body, joint = previous, "\n"
			} else if joint == " " && isVerse[number] {
				joint = verseJoint
			}
			joined.WriteString(body)
			joined.WriteString(joint)
		}
		previous, afterGap = line, false
	}
	joined.WriteString(previous)
	return markOCRBreaks(joined.String())
}

// startsParagraph tells a new paragraph from a sentence that runs on across a page break or double spacing.
func startsParagraph(textAfterGap string) bool {
	first, _ := utf8.DecodeRuneInString(strings.TrimLeftFunc(textAfterGap, unicode.IsSpace))
	return !unicode.IsLower(first)
}

// CanCut reports whether a long text gives the same sentences when it is tokenised apart before the line next.
// Last is the nearest line above it with anything on it.
func (r Rules) CanCut(last, next string) bool {
	if r.Tokenized {
		return true
	}
	last = strings.TrimSpace(last)
	end, _ := utf8.DecodeLastRuneInString(last)
	first, _ := utf8.DecodeRuneInString(strings.TrimSpace(next))
	if end == '.' {
		return unicode.IsUpper(first) && !r.runsOn(last, "")
	}
	return unicode.Is(unicode.Sentence_Terminal, end) && unicode.IsLetter(first) && !unicode.IsLower(first)
}

// mostSentenceBytes bounds a sentence that has spaces. Only a text without punctuation reaches it,
// and a question about one of its words would otherwise have to hold all of that text.
const mostSentenceBytes = 16_000

// stretches yields a sentence whole, or if it is too long, in parts of half that length or more that end at a space.
func stretches(sentence string) iter.Seq[string] {
	return func(yield func(string) bool) {
		for len(sentence) > mostSentenceBytes {
			space := strings.IndexByte(sentence[mostSentenceBytes/2:], ' ')
			if space < 0 {
				break
			}
			end := mostSentenceBytes/2 + space
			if !yield(sentence[:end]) {
				return
			}
			sentence = sentence[end+1:]
		}
		yield(sentence)
	}
}
