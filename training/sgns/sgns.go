// Package sgns trains skip-gram word vectors with negative sampling.
package sgns

import (
	"context"
	"errors"
	"fmt"
	"math"

	"lexshift/internal/vec"
)

// Options are the settings of one model.
type Options struct {
	Dim      int
	Window   int // the farthest context; each word draws its own reach from 1 to Window
	Negative int // noise words per window
	Epochs   int
	Rate     float64 // falls linearly towards zero over the training
	Sample   float64 // words more frequent than this share are thinned; 0 keeps all
	Exponent float64 // noise words are drawn in proportion to count^Exponent
	Seed     uint64
}

// Text is what a model learns from.
type Text struct {
	Sentences [][]int32 // word ids
	Rows      []int32   // for each word id its row in the model, or -1 to pass over the word
	Counts    []int64   // for each row, its uses in Sentences
}

// ErrDiverged reports that training left the finite numbers.
var ErrDiverged = errors.New("training diverged: the vectors are no longer finite")

const (
	// finalRateShare is the share of the rate left at the end: 0.0001 of 0.025, as in word2vec's usual settings.
	finalRateShare = 0.004
	// batchWindows is how many windows share one learning rate and one call of the kernel.
	batchWindows = 128
	// reportTokens is how many tokens pass between reports of progress and checks for cancellation.
	reportTokens = 1 << 16
)

// Train returns one vector per row of text.Counts. It uses one thread, so equal arguments give equal bits.
// It calls progress with the number of tokens read since the last call: Epochs times the text in all.
func Train(ctx context.Context, text Text, options Options, progress func(tokens int)) (vec.Matrix, error) {
	if len(text.Counts) > vec.MaxRows(options.Dim) {
		return vec.Matrix{}, fmt.Errorf("%d words of %d dimensions are more than one model holds", len(text.Counts), options.Dim)
	}
	t := newTrainer(text, options)
	sentences := append([][]int32(nil), text.Sentences...)
	for range options.Epochs {
		// In their own order, the last documents would weigh most in the final vectors.
		for i := len(sentences) - 1; i > 0; i-- {
			j := t.random.below(uint32(i + 1))
			sentences[i], sentences[j] = sentences[j], sentences[i]
		}
		unreported := 0
		for _, sentence := range sentences {
			t.learn(sentence)
			if unreported += len(sentence); unreported >= reportTokens {
				progress(unreported)
				unreported = 0
				if err := ctx.Err(); err != nil {
					return vec.Matrix{}, err
				}
			}
		}
		t.apply()
		progress(unreported)
		if !t.in.Finite() {
			return vec.Matrix{}, ErrDiverged
		}
		if err := ctx.Err(); err != nil {
			return vec.Matrix{}, err
		}
	}
	return t.in, nil
}

type trainer struct {
	Options
	in     vec.Matrix
	queue  *vec.SkipGram
	queued int
	random generator
	noise  aliasTable
	words  []thinnedWord // by word id
	kept   []int32
	// read and total count tokens over all epochs, for the learning rate.
	read, total float64
}

// thinnedWord keeps a use of a word when a random 31-bit number is below keepBelow.
type thinnedWord struct {
	row       int32
	keepBelow uint32
}

func newTrainer(text Text, options Options) *trainer {
	t := &trainer{
		Options: options,
		in:      vec.NewRandomAccessMatrix(len(text.Counts), options.Dim),
		random:  generator(options.Seed),
		noise:   newAliasTable(text.Counts, options.Exponent),
		words:   make([]thinnedWord, len(text.Rows)),
	}
	t.queue = vec.NewSkipGram(t.in, vec.NewRandomAccessMatrix(len(text.Counts), options.Dim))
	for i := range t.in.Rows {
		row := t.in.Row(i)
		for j := range row {
			row[j] = float32(int32(t.random.next())) / (1 << 31) / float32(options.Dim)
		}
	}
	var uses int64
	for _, count := range text.Counts {
		uses += count
	}
	for id, row := range text.Rows {
		if row >= 0 {
			share := keepShare(float64(text.Counts[row])/float64(uses), options.Sample)
			t.words[id] = thinnedWord{row, uint32(share * (1 << 31))}
		}
	}
	for _, sentence := range text.Sentences {
		t.total += float64(len(sentence) * options.Epochs)
	}
	return t
}

// keepShare is word2vec's subsampling: sqrt(s/f) + s/f of the uses of a word of frequency f stay.
func keepShare(frequency, sample float64) float64 {
	if sample == 0 {
		return 1
	}
	return min(1, math.Sqrt(sample/frequency)+sample/frequency)
}

func (t *trainer) learn(sentence []int32) {
	kept := t.thin(sentence)
	if len(kept) < 2 {
		t.read += float64(len(sentence))
		return
	}
	tokensPerWindow := float64(len(sentence)) / float64(len(kept))
	for i, word := range kept {
		reach := 1 + int(t.random.below(uint32(t.Window)))
		left, right := kept[max(0, i-reach):i], kept[i+1:min(len(kept), i+1+reach)]
		for len(left)+len(right) > vec.MaxContexts {
			fromLeft := min(len(left), vec.MaxContexts)
			fromRight := vec.MaxContexts - fromLeft
			t.queueWindow(word, left[:fromLeft], right[:fromRight])
			left, right = left[fromLeft:], right[fromRight:]
		}
		t.queueWindow(word, left, right)
		t.read += tokensPerWindow
		if t.queued++; t.queued == batchWindows {
			t.apply()
		}
	}
}

// thin returns the rows of the words that subsampling keeps, without a branch that would be mispredicted.
func (t *trainer) thin(sentence []int32) []int32 {
	if len(t.kept) < len(sentence) {
		t.kept = make([]int32, 2*len(sentence))
	}
	kept, random, n := t.kept, t.random, 0
	for _, id := range sentence {
		word := t.words[id]
		kept[n] = word.row
		n += int((random.next()>>33 - uint64(word.keepBelow)) >> 63)
	}
	t.random = random
	return kept[:n]
}

// queueWindow sets the contexts against the word and one draw of noise words, which they all share.
func (t *trainer) queueWindow(word int32, left, right []int32) {
	targets := [vec.Targets]int32{word}
	flags, slot := uint32(vec.Positive|1), 1
	random := t.random
	for range t.Negative {
		if slot == vec.Targets {
			t.queue.Add(&targets, flags, left, right)
			flags, slot = 0, 0
		}
		targets[slot] = t.noise.draw(random.next())
		if targets[slot] != word {
			flags |= 1 << slot
		}
		slot++
	}
	t.random = random
	t.queue.Add(&targets, flags, left, right)
}

func (t *trainer) apply() {
	t.queue.Apply(float32(t.Rate * (1 - (1-finalRateShare)*t.read/t.total)))
	t.queued = 0
}
