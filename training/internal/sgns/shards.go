package sgns

import (
	"context"
	"math"
	"math/bits"

	"lexshift/internal/parallel"
	"lexshift/training/internal/static"
)

// MaxShards is the most copies that are known to give vectors as good as one model's.
const MaxShards = 8

const (
	// roundTokens is how much text all shards together read between two merges, at the first learning rate.
	roundTokens = 1 << 15
	// The model changes fastest at the start, so a round is no longer than the text that has been read, divided by this for each shard.
	cautionPerShard = 40
	// fewestInHand is the tokens that a shard gets in the first round.
	fewestInHand = 64
	// runawayLoss, for each word predicted, shows that the merges overshoot. An untrained model has 0.69.
	runawayLoss = 1
)

// shards trains copies of one model side by side, in rounds. Each reads its own hand of the sentences, and then the copies
// are merged in a fixed order. No thread writes what another reads meanwhile, so the number of threads cannot change the bits.
type shards struct {
	members         []*trainer
	hands           [][]sentence
	words, contexts merger
	threads         int
	// pending is, for each level of the mergers, the tokens that a shard has read since that level was merged.
	pending [levels]float32
}

// newShards returns shards whose merged model is that of t.
func newShards(t *trainer, text Text) *shards {
	s := &shards{hands: make([][]sentence, t.Shards), threads: min(max(t.Threads, 1), t.Shards)}
	asWord, asContext := t.loads(text)
	s.words, s.contexts = newMerger(t.Words, asWord, wordStiffness, t.Shards), newMerger(t.Contexts, asContext, contextStiffness, t.Shards)
	t.total /= float64(t.Shards)
	for i := range t.Shards {
		s.members = append(s.members, t.helper(static.Model{Words: s.words.copies[i], Contexts: s.contexts.copies[i]}))
	}
	return s
}

// loads returns how often a token of the text is expected to update each row of Words and of Contexts.
// The unit is one use of a word under word2vec's usual window, noise words and rate.
func (t *trainer) loads(text Text) (asWord, asContext []float32) {
	const usual = (5 + 1) * (5 + 1) * 0.025
	tokens := float64(text.Passages.Tokens())
	perUse := float64(t.Window+1) * float64(t.Negative+1) * t.Rate / usual / tokens
	asWord, asContext = make([]float32, len(text.Counts)), make([]float32, len(text.Counts))
	var all, noise float64
	for _, word := range t.words {
		if word.keepBelow > 0 {
			load := perUse * float64(text.Counts[word.row]) * float64(word.keepBelow) / (1 << 31)
			asWord[word.row], all, noise = float32(load), all+load, noise+math.Pow(float64(text.Counts[word.row]), t.Exponent)
		}
	}
	for row, count := range text.Counts {
		asContext[row] = max(asWord[row], float32(all*math.Pow(float64(count), t.Exponent)/noise))
	}
	passages := text.Passages
	for _, part := range text.Parts {
		share := float32(float64(passages[:part.Passages].Tokens()) / tokens)
		for _, row := range part.Own {
			asWord = append(asWord, asWord[row]*share)
		}
		passages = passages[part.Passages:]
	}
	return asWord, asContext
}

// learnAll learns some sentences, and leaves every copy equal to the merged model.
func (s *shards) learnAll(ctx context.Context, sentences []sentence, progress func(tokens int)) {
	left, barrier := deck{sentences: sentences}, parallel.Barrier{Goroutines: s.threads}
	var (
		tokens              int // in each hand
		read                []float32
		ofWords, ofContexts shape
	)
	deal := func() {
		clear(read)
		if tokens = 0; !left.empty() && ctx.Err() == nil {
			tokens = s.handTokens()
		}
		for i := range s.hands {
			s.hands[i] = left.deal(s.hands[i][:0], tokens)
		}
	}
	parallel.Shares(len(s.members), s.threads, func(share, from, to int) {
		for round := uint(1); ; round++ {
			if barrier.Wait(deal); tokens == 0 {
				return
			}
			for i := from; i < to; i++ {
				s.members[i].learnAll(ctx, s.hands[i], progress)
			}
			barrier.Wait(func() {
				read, ofWords, ofContexts = s.due(round, tokens, left.empty()), s.words.shape(), s.contexts.shape()
			})
			s.words.merge(read, ofContexts, share, s.threads)
			s.contexts.merge(read, ofWords, share, s.threads)
		}
	})
}

// handTokens returns how many tokens each shard reads in the next round. As the rate falls, rounds grow to four times their length.
func (s *shards) handTokens() int {
	first, count := s.members[0], float64(len(s.members))
	return int(min(fewestInHand+first.read/(cautionPerShard*count), roundTokens/count*min(4, first.Rate/float64(first.rate()))))
}

// due counts a round in which each shard read so many tokens, and returns the part of pending whose levels are merged
// after it, weighed by the learning rate. After the last round that is all of them.
func (s *shards) due(round uint, tokens int, last bool) []float32 {
	for level := range s.pending {
		s.pending[level] += float32(tokens)
	}
	read := s.pending[:]
	if !last {
		read = read[:min(1+bits.TrailingZeros(round), levels)]
	}
	for level := range read {
		read[level] *= s.members[0].rate() / float32(s.members[0].Rate)
	}
	return read
}

// deck is the sentences that are still to be dealt.
type deck struct {
	begun     sentence // what is left of one that was too long for a hand
	sentences []sentence
}

func (d *deck) empty() bool { return len(d.begun.words)+len(d.sentences) == 0 }

// deal adds sentences to a hand until it has so many tokens, or none are left. It cuts only a sentence that is longer than that.
func (d *deck) deal(hand []sentence, tokens int) []sentence {
	for dealt := 0; dealt < tokens && !d.empty(); {
		if len(d.begun.words) == 0 {
			d.begun, d.sentences = d.sentences[0], d.sentences[1:]
		}
		n := min(len(d.begun.words), tokens)
		hand, d.begun.words, dealt = append(hand, sentence{d.begun.words[:n], d.begun.part}), d.begun.words[n:], dealt+n
	}
	return hand
}
