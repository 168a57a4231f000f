package encoder

import (
	"fmt"
	"slices"

	"lexshift/internal/encoder/bert"
	"lexshift/internal/encoder/pieces"
)

// Use is a word in a text, from one character to another.
type Use struct {
	Text  string `json:"text"`
	Start int    `json:"start"`
	End   int    `json:"end"`
}

// The marks around the target, for a model that was trained with them.
const openingMark, closingMark = "<t>", "</t>"

// DroppedError says that a model's tokenizer gives a word no piece.
type DroppedError struct{ Word string }

func (e DroppedError) Error() string { return fmt.Sprintf("the model's tokenizer drops %q", e.Word) }

// window is a sentence for the network, and the numbers of its uses. Each has a span, and a second for any surroundings.
type window struct {
	bert.Sentence
	uses []int
}

// windows returns what the network is to read for some uses of one text. Uses with the same window share it, as all do where
// the text fits whole. A use's window never depends on the other uses.
func (e *Encoder) windows(all []Use, uses []int) ([]window, error) {
	var windows []window
	if e.marked {
		for _, use := range uses {
			windows = append(windows, window{e.markedSentence(all[use]), []int{use}})
		}
		return windows, nil
	}
	split := e.tokenizer.Split(all[uses[0]].Text)
	ids := idsOf(split)
	places := map[int]int{} // of the windows, by their first piece
	for _, use := range uses {
		target, err := spanOf(all[use], split)
		if err != nil {
			return nil, err
		}
		kept := centre(target, len(ids), e.room)
		place, found := places[kept.From]
		if !found {
			place = len(windows)
			places[kept.From] = place
			windows = append(windows, window{Sentence: bert.Sentence{Pieces: e.framed(ids[kept.From:kept.To])}})
		}
		w := &windows[place]
		shift := len(e.opening) - kept.From
		w.Spans = append(w.Spans, bert.Span{From: target.From + shift, To: min(target.To, kept.To) + shift})
		if e.surroundings > 0 {
			from := max(target.From-e.surroundings, kept.From)
			to := min(target.To+e.surroundings, kept.To)
			w.Spans = append(w.Spans, bert.Span{From: from + shift, To: to + shift})
		}
		w.uses = append(w.uses, use)
	}
	return windows, nil
}

// markedSentence returns a use as XL-LEXEME was trained on it: the target stands between marks, and all pieces are pooled.
func (e *Encoder) markedSentence(use Use) bert.Sentence {
	text := []rune(use.Text)
	split := func(part string) []int32 { return idsOf(e.tokenizer.Split(part)) }
	before := split(string(text[:use.Start]))
	target := slices.Concat(split(openingMark), split(string(text[use.Start:use.End])), split(closingMark))
	ids := slices.Concat(before, target, split(string(text[use.End:])))
	kept := centre(bert.Span{From: len(before), To: len(before) + len(target)}, len(ids), e.room)
	framed := e.framed(ids[kept.From:kept.To])
	spans := []bert.Span{{From: 0, To: len(framed)}}
	if e.surroundings > 0 {
		spans = append(spans, spans[0])
	}
	return bert.Sentence{Pieces: framed, Spans: spans}
}

func (e *Encoder) framed(ids []int32) []int32 { return slices.Concat(e.opening, ids, e.closing) }

// spanOf returns the pieces that overlap a use.
func spanOf(use Use, split []pieces.Piece) (span bert.Span, err error) {
	overlaps := func(p pieces.Piece) bool { return p.Start < use.End && p.End > use.Start }
	if span.From = slices.IndexFunc(split, overlaps); span.From < 0 {
		return span, DroppedError{string([]rune(use.Text)[use.Start:use.End])}
	}
	for i := span.From; i < len(split) && split[i].Start < use.End; i++ {
		if overlaps(split[i]) {
			span.To = i + 1
		}
	}
	return span, nil
}

// centre returns the stretch of a text that fits the room, with as much on one side of the target as on the other.
// What one side does not need goes to the other. A target that is longer than the room loses its end.
func centre(target bert.Span, length, room int) bert.Span {
	spare := max(0, room-(target.To-target.From))
	before := min(target.From, max(spare/2, spare-(length-target.To)))
	from := target.From - before
	return bert.Span{From: from, To: min(length, from+room)}
}

func idsOf(split []pieces.Piece) []int32 {
	ids := make([]int32, len(split))
	for i, piece := range split {
		ids[i] = piece.ID
	}
	return ids
}
