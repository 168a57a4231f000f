// Package foreign finds the passages of a text that are in another language than the rest, from that text alone.
//
// Every language has a few words that make up much of any passage. A word that is seldom near the text's commonest words,
// wherever it stands, belongs to another language: it is a marker. A name, a rare word or an old spelling is none, since it
// stands among the common words like any other. The stretches in which markers crowd show what foreign words look like,
// and a classifier that is trained on them finds the passages and their ends.
package foreign

import (
	"cmp"
	"context"
	"slices"
	"strings"

	"lexshift/internal/analysis"
	"lexshift/internal/encoded"
)

// Find returns the foreign passages of a text, in its order. Lists of names are among them; see IsNames.
// The result is the same on any number of threads.
func Find(ctx context.Context, text encoded.Text, threads int) (found []analysis.Foreign, err error) {
	s := search{text: text, parts: divide(ctx, text, min(threads, mostParts))}
	if err := s.findMarkers(); err != nil {
		return nil, err
	}
	inside, err := s.usesInCrowds()
	for range rounds {
		if err != nil || !slices.ContainsFunc(inside, func(uses int64) bool { return uses > 0 }) {
			break
		}
		found, inside, err = s.train(inside).passages()
		s.addMarkers(inside)
	}
	return found, err
}

// rounds is how often the classifier is trained, each time on the passages that were last found.
const rounds = 3

// search is what is known of a text's words, by id.
type search struct {
	text     encoded.Text
	parts    []*part
	uses     []int64
	tokens   int64
	isMarker []bool
}

// stretch is the words of a sentence from start up to end.
type stretch struct{ start, end int }

// candidate is a passage that the classifier takes for foreign, with its words.
type candidate struct {
	analysis.Foreign
	words []int32
}

// passages returns the foreign passages of the text, and each word's uses inside them.
func (c *classifier) passages() (found []analysis.Foreign, inside []int64, err error) {
	ofParts, err := inParts(c.search, func(p *part) (kept []candidate, err error) {
		own := *c
		own.weights = make([]float32, len(c.uses))
		for document := p.from; document < p.to; document++ {
			candidates, markerUses, err := own.candidates(p, document)
			if err != nil {
				return nil, err
			}
			kept = append(kept, c.withoutDialect(candidates, markerUses)...)
		}
		return kept, nil
	})
	inside = make([]int64, len(c.uses))
	for _, passage := range slices.Concat(ofParts...) {
		found = append(found, passage.Foreign)
		for _, id := range passage.words {
			inside[id]++
		}
	}
	return found, inside, err
}

// candidates returns those of one document of a part, and how often the document uses each marker.
func (c *classifier) candidates(p *part, document int) (found []candidate, markerUses map[int32]int, err error) {
	markerUses = map[int32]int{}
	place := analysis.Place{Document: document, Sentence: -1}
	err = p.reader.Each(c.text.Documents[document], func(sentence []int32) {
		place.Sentence++
		if !c.hasMarkers(sentence, 1) {
			return
		}
		c.countMarkers(sentence, markerUses)
		var last stretch
		passage := analysis.Foreign{Place: place}
		for _, next := range c.stretches(sentence) {
			words := slices.Clone(sentence[next.start:next.end])
			passage.Start = passage.End + c.width(sentence[last.end:next.start])
			passage.End = passage.Start + c.width(words)
			found = append(found, candidate{passage, words})
			last = next
		}
	})
	return found, markerUses, cmp.Or(err, p.ctx.Err())
}

// withoutDialect returns the candidates of a document whose markers it keeps for such passages.
// A quotation is set apart from the text around it, whereas the words of a dialect are strewn among those of the standard.
func (s *search) withoutDialect(candidates []candidate, markerUses map[int32]int) []candidate {
	const leastInside = 0.45
	inCandidates := map[int32]int{}
	for _, c := range candidates {
		s.countMarkers(c.words, inCandidates)
	}
	return slices.DeleteFunc(candidates, func(c candidate) bool {
		inside, all := 0, 0
		for _, id := range c.words {
			inside += inCandidates[id]
			all += markerUses[id]
		}
		return float64(inside) < leastInside*float64(all)
	})
}

// width returns how many stored tokens some words are. A phrase is one word of several tokens.
func (s *search) width(words []int32) int {
	tokens := len(words)
	for _, id := range words {
		tokens += strings.Count(s.text.Words[id], " ")
	}
	return tokens
}
