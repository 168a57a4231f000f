package analysis

import (
	"cmp"
	"slices"
)

// Foreign is a passage in another language: the tokens of a sentence from Start up to End. They count from 0, and as
// they are stored, so a phrase is several.
type Foreign struct {
	Place
	Start, End int
	Marked     bool // whether the source's markup says so
}

// Tokens returns the passage's length.
func (p Foreign) Tokens() int64 { return int64(p.End - p.Start) }

// SortForeign puts passages into the order of the text.
func SortForeign(passages []Foreign) {
	slices.SortFunc(passages, func(a, b Foreign) int { return cmp.Or(a.Compare(b.Place), a.Start-b.Start) })
}

// CutFromText removes some passages from a text whose phrases are not yet joined. They are in its order, and do not overlap.
// Every sentence keeps its place, even if nothing is left of it.
func (r *Run) CutFromText(passages []Foreign) error {
	if len(passages) == 0 {
		return nil
	}
	return r.Text.Edit(func(document, sentence int, kept, words []int32) []int32 {
		from := 0
		for ; len(passages) > 0 && passages[0].Place == (Place{document, sentence}); passages = passages[1:] {
			kept = append(kept, words[from:passages[0].Start]...)
			from = passages[0].End
		}
		return append(kept, words[from:]...)
	})
}

// TokensByDocument returns how many tokens each document has in some passages.
func TokensByDocument(passages []Foreign) map[int]int64 {
	tokens := map[int]int64{}
	for _, p := range passages {
		tokens[p.Document] += p.Tokens()
	}
	return tokens
}

// TokensIn returns how many tokens of each period are in some passages.
func (r *Run) TokensIn(passages []Foreign) []int64 {
	ofDocument := TokensByDocument(passages)
	tokens := make([]int64, len(r.Periods))
	for i, p := range r.Periods {
		for _, document := range p.Documents {
			tokens[i] += ofDocument[document]
		}
	}
	return tokens
}

// LeaveOut is CutFromText, and also takes the passages off the sizes of the documents and periods.
func (r *Run) LeaveOut(passages []Foreign) error {
	for i, tokens := range r.TokensIn(passages) {
		r.Periods[i].Tokens -= tokens
	}
	for _, p := range passages {
		r.Documents[p.Document].Tokens -= p.Tokens()
		r.Documents[p.Document].LeftOut += p.Tokens()
	}
	return r.CutFromText(passages)
}
