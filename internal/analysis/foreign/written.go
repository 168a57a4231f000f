package foreign

import (
	"slices"
	"strings"

	"lexshift/internal/analysis"
	"lexshift/internal/input/tokenise"
)

// Written is a sentence as written, which shows what its tokens do not: capitals, and where its source marks another language.
type Written struct {
	text    []rune
	tokens  int
	locator tokenise.Locator
}

// NewWritten takes a sentence's text, and its tokens joined by spaces.
func NewWritten(tokeniser *tokenise.Tokeniser, text, tokens string) Written {
	split := strings.Split(tokens, " ")
	return Written{[]rune(text), len(split), tokeniser.Locator(text, split)}
}

// IsNames reports whether half of the words of a passage have a capital. A row of names lacks common words as another language does.
func (w Written) IsNames(passage analysis.Foreign) bool {
	start, _ := w.locator.Span(passage.Start)
	_, end := w.locator.Span(passage.End - 1)
	if end <= start {
		end = len(w.text)
	}
	capitals, wordsAfterFirst := tokenise.CountCapitals(string(w.text[start:end]))
	return 2*capitals > wordsAfterFirst
}

// Marked returns the passages for the sentence's marks, which are characters from a start up to an end, in rising order.
// A token belongs to the mark that holds its middle.
func (w Written) Marked(place analysis.Place, marks [][2]int) (passages []analysis.Foreign) {
	if len(marks) == 1 && marks[0][0] == 0 && marks[0][1] >= len(w.text) {
		return []analysis.Foreign{{Place: place, End: w.tokens, Marked: true}}
	}
	isOpen := false // whether the last passage is that of marks[0]
	for token := 0; token < w.tokens && len(marks) > 0; token++ {
		start, end := w.locator.Span(token)
		middle := (start + end - 1) / 2
		for len(marks) > 0 && marks[0][1] <= middle {
			marks, isOpen = marks[1:], false
		}
		if end == 0 || len(marks) == 0 || middle < marks[0][0] {
			continue
		}
		if !isOpen {
			passages = append(passages, analysis.Foreign{Place: place, Start: token, Marked: true})
			isOpen = true
		}
		passages[len(passages)-1].End = token + 1
	}
	return passages
}

// Merge returns passages in the order of the text, with those that overlap or touch as one. It reuses their memory.
func Merge(passages []analysis.Foreign) []analysis.Foreign {
	analysis.SortForeign(passages)
	merged := passages[:0]
	for _, p := range passages {
		if len(merged) == 0 || merged[len(merged)-1].Place != p.Place || merged[len(merged)-1].End < p.Start {
			merged = append(merged, p)
			continue
		}
		last := &merged[len(merged)-1]
		last.End = max(last.End, p.End)
		last.Marked = last.Marked || p.Marked
	}
	return merged
}

// In returns the passages of one sentence, out of some in the order of the text.
func In(passages []analysis.Foreign, sentence analysis.Place) []analysis.Foreign {
	first, _ := slices.BinarySearchFunc(passages, sentence, analysis.Foreign.Compare)
	end := first
	for end < len(passages) && passages[end].Place == sentence {
		end++
	}
	return passages[first:end]
}
