package foreign

import (
	"iter"
	"math"
	"slices"
)

// Evidence is the log of how many times likelier some words are in a foreign passage than in the rest of the text.
const (
	// No one word gives more than mostFor, or less than mostAgainst. A common word of the text thus outweighs two foreign ones.
	mostFor, mostAgainst = 3.0, -6.0
	// A passage needs leastEvidence, fewestWords and two different markers. With one marker it needs half as much evidence again.
	leastEvidence, fewestWords = 8.0, 4
	// A passage takes in the first or last edgeWords of its sentence, unless they give less than edgeEvidence.
	edgeWords, edgeEvidence = 3, -2.0
)

// classifier weighs each word as evidence that the passage around it is foreign. It is naive Bayes, over words and their letters.
type classifier struct {
	*search
	inside       []int64 // each word's uses in the foreign passages that it was trained on
	insideTokens int64
	spelling     spelling
	weights      []float32 // by id; 0 until one is needed, so each thread has its own
}

// train takes each word's uses in foreign passages.
func (s *search) train(inside []int64) *classifier {
	c := &classifier{search: s, inside: inside}
	c.spelling.ofTrigram = map[trigram]tally{}
	for id, uses := range inside {
		c.insideTokens += uses
		c.spelling.add(s.text.Words[id], 2*uses > s.uses[id])
	}
	return c
}

// weight returns the evidence that a word gives. Half of a foreign passage is taken to be words that other such passages have.
// The other half is new ones, which are the likelier the rarer they are in the text, and the more foreign their letters.
// One use is left uncounted, so that no passage is evidence for itself.
func (c *classifier) weight(id int32) float64 {
	if word := c.text.Words[id]; c.weights[id] == 0 && isWord(word) {
		outside := float64(max(c.uses[id]-c.inside[id], 1))
		shareInside := float64(max(c.inside[id]-1, 0)) / float64(c.insideTokens)
		asKnown := shareInside / (outside / float64(c.tokens))
		asNew := 2 * math.Exp(c.spelling.evidence(word)) / math.Sqrt(outside)
		c.weights[id] = float32(min(max(math.Log((asKnown+asNew)/2), mostAgainst), mostFor))
	}
	return float64(c.weights[id])
}

// stretches returns the foreign stretches of a sentence. Each runs as far as its evidence grows, across short lapses.
func (c *classifier) stretches(sentence []int32) (found []stretch) {
	for start := 0; start < len(sentence); {
		sum, best, end := 0.0, 0.0, start+1
		for at := start; at < len(sentence) && sum >= 0 && sum > best+mostAgainst; at++ {
			sum += c.weight(sentence[at])
			if sum > best {
				best, end = sum, at+1
			} else if best == 0 {
				break
			}
		}
		if c.isEnough(sentence[start:end], best) {
			if found == nil && c.isEdge(sentence[:start]) {
				start = 0
			}
			if c.isEdge(sentence[end:]) {
				end = len(sentence)
			}
			found = appendJoined(found, stretch{start, end})
		}
		start = end
	}
	return found
}

// appendJoined appends a stretch, or joins it to the last if one word parts them. That is mostly a word that both languages have.
func appendJoined(found []stretch, next stretch) []stretch {
	if last := len(found) - 1; last >= 0 && next.start-found[last].end <= 1 {
		found[last].end = next.end
		return found
	}
	return append(found, next)
}

// isEnough reports whether some words with so much evidence are a foreign passage.
func (c *classifier) isEnough(words []int32, evidence float64) bool {
	if evidence < leastEvidence || len(slices.Compact(slices.Clone(words))) < fewestWords { // a refrain such as "la la la" is one word
		return false
	}
	return c.hasMarkers(words, 2) || evidence >= 1.5*leastEvidence && c.hasMarkers(words, 1)
}

// isEdge reports whether the words between a passage and the start or end of its sentence belong to it.
func (c *classifier) isEdge(words []int32) bool {
	if len(words) > edgeWords {
		return false
	}
	sum := 0.0
	for _, id := range words {
		sum += c.weight(id)
	}
	return sum >= edgeEvidence
}

// spelling knows which runs of three letters are more usual in foreign words than in others.
type spelling struct {
	ofTrigram map[trigram]tally
	ofAll     tally
}

// trigram is three letters in 21 bits each.
type trigram uint64

// tally counts the trigrams of all different words, and of the foreign ones.
type tally struct{ all, foreign float64 }

func (t tally) plusOne(isForeign bool) tally {
	t.all++
	if isForeign {
		t.foreign++
	}
	return t
}

// trigrams yields one for each letter of a word, with the two before it, and one for the word's end.
func trigrams(word string) iter.Seq[trigram] {
	return func(yield func(trigram) bool) {
		var t trigram
		for _, letter := range word + " " {
			t = (t<<21 | trigram(letter)) & (1<<63 - 1)
			if !yield(t) {
				return
			}
		}
	}
}

func (s *spelling) add(word string, isForeign bool) {
	for t := range trigrams(word) {
		s.ofTrigram[t] = s.ofTrigram[t].plusOne(isForeign)
		s.ofAll = s.ofAll.plusOne(isForeign)
	}
}

// evidence returns what a word's letters give. It is halved, since trigrams overlap.
func (s *spelling) evidence(word string) (sum float64) {
	for t := range trigrams(word) {
		seen := s.ofTrigram[t]
		expected := seen.all * s.ofAll.foreign / s.ofAll.all
		sum += math.Log((seen.foreign + 0.5) / (expected + 0.5))
	}
	return sum / 2
}
