package tokenise

import (
	"iter"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/clipperhouse/uax29/v2/sentences"
)

// proseSentences yields the sentences of Unicode's rules (UAX #29), mended where a full stop ends a title or an initial.
func proseSentences(text string) iter.Seq[string] {
	return func(yield func(string) bool) {
		text := unwrap(text)
		start := 0
		for segments := sentences.FromString(text); segments.Next(); {
			if segments.End() < len(text) && endsInAbbreviation(segments.Value()) {
				continue
			}
			if !yield(text[start:segments.End()]) {
				return
			}
			start = segments.End()
		}
	}
}

// unwrap joins the lines of each paragraph, since under Unicode's rules every line break ends a sentence.
func unwrap(text string) string {
	var joined strings.Builder
	joined.Grow(len(text))
	previous, afterGap := "", false
	for line := range strings.Lines(text) {
		if line = strings.TrimSpace(line); line == "" {
			afterGap = true
			continue
		}
		switch {
		case previous == "":
		case afterGap && startsParagraph(line):
			joined.WriteByte('\n')
		case !endsInJoiningHyphen(previous):
			joined.WriteByte(' ')
		}
		joined.WriteString(line)
		previous, afterGap = line, false
	}
	return joined.String()
}

// startsParagraph tells a new paragraph from a sentence that runs on across a page break or double spacing.
func startsParagraph(textAfterGap string) bool {
	first, _ := utf8.DecodeRuneInString(strings.TrimLeftFunc(textAfterGap, unicode.IsSpace))
	return !unicode.IsLower(first)
}

func endsInJoiningHyphen(line string) bool {
	last, size := utf8.DecodeLastRuneInString(line)
	before, _ := utf8.DecodeLastRuneInString(line[:len(line)-size])
	return isHyphen(string(last)) && (unicode.IsLetter(before) || unicode.IsMark(before))
}

// titles stand before a name, so the capital that follows them starts no sentence.
var titles = map[string]bool{
	"Mr": true, "Mrs": true, "Ms": true, "Messrs": true, "Dr": true, "Prof": true, "St": true, "Rev": true, "Hon": true,
	"Gen": true, "Col": true, "Capt": true, "Lt": true, "Gov": true, "Mme": true, "Mlle": true, "Dl": true, "Sf": true,
}

func endsInAbbreviation(sentence string) bool {
	body, found := strings.CutSuffix(strings.TrimRight(sentence, " "), ".")
	if !found {
		return false
	}
	word := body[len(strings.TrimRightFunc(body, unicode.IsLetter)):]
	initial, size := utf8.DecodeRuneInString(word)
	return titles[word] || size == len(word) && unicode.IsUpper(initial) && initial != 'I'
}

// Pieces cuts a long text, at ends of sentences, into parts of about size bytes that can be tokenised apart.
func (r Rules) Pieces(text string, size int) iter.Seq[string] {
	gap := "\n\n"
	if r.Tokenized {
		gap = "\n"
	}
	return func(yield func(string) bool) {
		rest := text
		for from := size; from < len(rest); {
			at := strings.Index(rest[from:], gap)
			if at < 0 {
				break
			}
			from = len(rest) - len(strings.TrimLeftFunc(rest[from+at:], unicode.IsSpace))
			if r.Tokenized || startsParagraph(rest[from:]) {
				if !yield(rest[:from]) {
					return
				}
				rest, from = rest[from:], size
			}
		}
		yield(rest)
	}
}
