package store

import "unicode/utf8"

// Passage is a sentence, or a part of a very long one, with the place of a word in it.
type Passage struct {
	Text string `db:"text,null"`
	// CharStart and CharEnd count characters from 0. Both are nil where the word could not be found in the text.
	CharStart *int `db:"char_start"`
	CharEnd   *int `db:"char_end"`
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
