package pieces

import "slices"

// unknownPenalty is how far the score of an unknown character lies below that of the least likely token.
const unknownPenalty = 10

// unigram is the model of XLM-R and CamemBERT. It finds the split with the greatest sum of scores by the Viterbi algorithm.
type unigram struct {
	vocabulary   *vocabulary
	unknown      int32
	unknownScore float64
}

// A bestPath is the best split so far of the start of a word: its score, and the length and id of its last token.
type bestPath struct {
	score  float64
	length int32 // Zero until a split is found.
	id     int32
}

// offer takes another split if it is better. Of equal ones the first stays, which has the longest last token.
func (p *bestPath) offer(score float64, length int, id int32) {
	if p.length == 0 || score > p.score {
		*p = bestPath{score, int32(length), id}
	}
}

func newUnigram(c *component, vocabulary *vocabulary) *unigram {
	u := &unigram{vocabulary: vocabulary}
	if !c.optional("unk_id", &u.unknown) {
		c.unsupported("a model without unk_id")
	}
	byteFallback := false
	c.optional("byte_fallback", &byteFallback)
	if byteFallback {
		c.unsupported("byte_fallback")
	}
	if u.unknown < 0 || int(u.unknown) >= len(vocabulary.scores) {
		c.fail("the vocabulary has no score for the unk_id %d", u.unknown)
		return nil
	}
	u.unknownScore = slices.Min(vocabulary.scores) - unknownPenalty
	return u
}

func (u *unigram) split(work *workspace, word []char) {
	work.paths = slices.Grow(work.paths[:0], len(word)+1)[:len(word)+1]
	paths := work.paths
	u.findPaths(paths, word)

	before := len(work.tokens)
	for end := len(word); end > 0; {
		id := paths[end].id
		start := end - int(paths[end].length)
		if id == u.unknown {
			// A run of unknown characters is one token, and tokenizers looks the run up in the vocabulary once more.
			for start > 0 && paths[start].id == u.unknown {
				start -= int(paths[start].length)
			}
			if whole, length := u.vocabulary.longest(root, word[start:end]); length == end-start {
				id = whole
			}
		}
		work.tokens = append(work.tokens, token{id, word[start:end]})
		end = start
	}
	slices.Reverse(work.tokens[before:])
}

// findPaths sets paths[n] to the best split of word[:n], for each n up to the length of the word.
func (u *unigram) findPaths(paths []bestPath, word []char) {
	clear(paths)
	for start := range word {
		score := paths[start].score
		known := false
		node := root
		for end := start + 1; end <= len(word); end++ {
			node = u.vocabulary.child(node, word[end-1].r)
			if node == absent {
				break
			}
			id := u.vocabulary.value(node)
			if id != absent {
				paths[end].offer(score+u.vocabulary.scores[id], end-start, id)
				known = known || end == start+1
			}
		}
		if !known {
			paths[start+1].offer(score+u.unknownScore, 1, u.unknown)
		}
	}
}
