package store

import (
	"slices"
	"unicode/utf8"
)

// Passage is a sentence, or a part of a very long one, with the place of a word in it.
type Passage struct {
	Text string `db:"text,null"`
	// CharStart and CharEnd count characters from 0. Both are nil where the word could not be found in the text.
	CharStart *int `db:"char_start"`
	CharEnd   *int `db:"char_end"`
}

// PassageAround returns a text with the place of a word, whose end is 0 if it is not known. Of a text of more than longest
// characters it keeps only the words near that place. The stored macro _passage does the same in SQL.
func PassageAround(text []rune, start, end, longest int) Passage {
	const reach = 300
	from, to := 0, len(text)
	if len(text) > longest {
		from = max(start-reach, 0)
		to = min(end+reach, len(text))
	}
	var before, after string
	if from > 0 {
		before = "… "
		from += 1 + slices.Index(text[from:start], ' ')
	}
	if to < len(text) {
		after = " …"
		to += max(slices.Index(text[to:min(to+reach, len(text))], ' '), 0)
	}
	p := Passage{Text: before + string(text[from:to]) + after}
	if end > 0 {
		moved := utf8.RuneCountInString(before) - from
		p.CharStart = new(start + moved)
		p.CharEnd = new(end + moved)
	}
	return p
}

// Span returns the characters at which the word starts and ends, within the text. Both are 0 if its place is not known.
func (p Passage) Span() (start, end int) {
	if p.CharStart == nil || p.CharEnd == nil {
		return 0, 0
	}
	end = min(*p.CharEnd, utf8.RuneCountInString(p.Text))
	return min(*p.CharStart, end), end
}

// InContext returns the word with up to so many characters from each side.
func (p Passage) InContext(reach int) (left, word, right string) {
	text := []rune(p.Text)
	start, end := p.Span()
	return string(text[max(start-reach, 0):start]), string(text[start:end]), string(text[end:min(end+reach, len(text))])
}

// Quoted returns the passage, so that a function can take any record that embeds one.
func (p Passage) Quoted() Passage { return p }
