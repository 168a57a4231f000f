// Package sgns trains skip-gram word vectors with negative sampling.
package sgns

import (
	"context"
	"fmt"
	"math"
	"slices"

	"lexshift/internal/encoded"
	"lexshift/internal/parallel"
	"lexshift/internal/vec"
	"lexshift/training/internal/static"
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
	Threads  int // without Shards, more than one give other bits each time
	// Shards, if over 1, is how many copies of the model learn side by side. The bits then depend on it, and not on Threads.
	Shards int
	// Start may change the random model before it is trained.
	Start func(static.Model)
}

// Text is what a model learns from. Its rows are those of the model's Contexts, and the first of its Words.
type Text struct {
	encoded.Indexed
	// Parts, if set, divide the passages, and give some words further rows of Words.
	Parts []Part
}

// Part is a run of passages in which some words have a vector of their own.
type Part struct {
	Passages int
	Own      []int32 // rows of the text; their vectors follow those of the parts before
}

const (
	// finalRateShare is the share of the rate left at the end: 0.0001 of 0.025, as in word2vec's usual settings.
	finalRateShare = 0.004
	// batchWindows is how many windows share one learning rate and one call of the kernel.
	batchWindows = 128
	// reportTokens is how many tokens pass between reports of progress and checks for cancellation.
	reportTokens   = 1 << 16
	fetchSentences = 32
)

// Train gives equal bits for equal arguments, on one thread or with Shards.
// It calls progress with the number of tokens read since the last call: Epochs times the text in all.
func Train(ctx context.Context, text Text, options Options, progress func(tokens int)) (static.Model, []static.Epoch, error) {
	if text.wordRows() > vec.MaxRows(options.Dim) {
		return static.Model{}, nil, fmt.Errorf("%d words of %d dimensions are more than one model holds", text.wordRows(), options.Dim)
	}
	blocks, err := newBlocks(text)
	if err != nil {
		return static.Model{}, nil, err
	}
	t := newTrainer(text, options)
	team, learn := t.team(text)
	var epochs []static.Epoch
	for range options.Epochs {
		for _, member := range team {
			member.updates = make([]int64, t.Words.Rows)
		}
		if err := blocks.epoch(&t.random, func(sentences []sentence) error {
			learn(ctx, sentences, progress)
			return ctx.Err()
		}); err != nil {
			return static.Model{}, nil, err
		}
		if !t.Words.Finite() {
			return static.Model{}, nil, static.ErrDiverged
		}
		for _, member := range team[1:] {
			for row, updates := range member.updates {
				team[0].updates[row] += updates
			}
		}
		loss := t.loss(blocks.sample)
		if t.Shards > 1 && loss > runawayLoss*float64(1+t.Negative) {
			return static.Model{}, nil, static.ErrDiverged
		}
		epochs = append(epochs, static.Epoch{Loss: loss, Updates: team[0].updates})
	}
	return t.Model, epochs, nil
}

// team returns the trainers that share the text, and the function by which they learn a block of it. Without Shards there
// is one for each thread, and they write to one model without waiting for each other (Hogwild).
func (t *trainer) team(text Text) ([]*trainer, func(context.Context, []sentence, func(tokens int))) {
	if t.Shards > 1 {
		s := newShards(t, text)
		return s.members, s.learnAll
	}
	team := []*trainer{t}
	t.total /= float64(max(1, t.Threads))
	for len(team) < t.Threads {
		team = append(team, t.helper(t.Model))
	}
	return team, func(ctx context.Context, sentences []sentence, progress func(tokens int)) {
		parallel.Shares(len(sentences), len(team), func(member, from, to int) { team[member].learnAll(ctx, sentences[from:to], progress) })
	}
}

// helper returns a trainer like t, with random numbers of its own, that writes to the given model.
func (t *trainer) helper(model static.Model) *trainer {
	helper := *t
	helper.Model, helper.queue, helper.random = model, vec.NewSkipGram(model.Words, model.Contexts), static.Generator(t.random.Next())
	return &helper
}

// fetch brings shuffled sentences into the cache together, where one by one each would be a wait for memory.
func (t *trainer) fetch(sentences []sentence) {
	const lineWords, enough = 16, 64
	var sum int32
	for _, s := range sentences {
		for i := min(len(s.words), enough) - 1; i > -lineWords && len(s.words) > 0; i -= lineWords {
			sum += s.words[max(i, 0)]
		}
	}
	t.fetched = sum
}

func (t *trainer) learnAll(ctx context.Context, sentences []sentence, progress func(tokens int)) {
	unreported := 0
	for i, s := range sentences {
		if i%fetchSentences == 0 {
			t.fetch(sentences[i:min(i+fetchSentences, len(sentences))])
		}
		t.learn(s)
		if unreported += len(s.words); unreported >= reportTokens {
			progress(unreported)
			if unreported = 0; ctx.Err() != nil {
				return
			}
		}
	}
	t.apply()
	progress(unreported)
}

func (text Text) wordRows() int {
	rows := len(text.Counts)
	for _, part := range text.Parts {
		rows += len(part.Own)
	}
	return rows
}

type trainer struct {
	Options
	static.Model
	queue   *vec.SkipGram
	queued  int
	fetched int32 // keeps the compiler from dropping fetch
	random  static.Generator
	noise   aliasTable
	words   []thinnedWord // by word id
	inputs  [][]int32     // by part, the row of Words for each row of the text
	updates []int64       // in this epoch
	// Scratch for a sentence.
	kept, tagged, reached []int32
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
		Model:   static.Model{Words: vec.NewRandomAccessMatrix(text.wordRows(), options.Dim), Contexts: vec.NewRandomAccessMatrix(len(text.Counts), options.Dim)},
		random:  static.Generator(options.Seed),
		noise:   newAliasTable(text.Counts, options.Exponent),
		words:   make([]thinnedWord, len(text.Rows)),
	}
	t.queue = vec.NewSkipGram(t.Words, t.Contexts)
	shared := make([]int32, len(text.Counts))
	for i := range shared {
		shared[i] = int32(i)
		row := t.Words.Row(i)
		for j := range row {
			row[j] = float32(int32(t.random.Next())) / (1 << 31) / float32(options.Dim)
		}
	}
	next := len(shared)
	for _, part := range text.Parts {
		inputs := slices.Clone(shared)
		for _, row := range part.Own {
			copy(t.Words.Row(next), t.Words.Row(int(row))) // so that only the text parts a word's vectors
			inputs[row] = int32(next)
			next++
		}
		t.inputs = append(t.inputs, inputs)
	}
	if options.Start != nil {
		options.Start(t.Model)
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
	t.total = float64(text.Passages.Tokens() * int64(options.Epochs))
	return t
}

// keepShare is word2vec's subsampling: sqrt(s/f) + s/f of the uses of a word of frequency f stay.
func keepShare(frequency, sample float64) float64 {
	if sample == 0 {
		return 1
	}
	return min(1, math.Sqrt(sample/frequency)+sample/frequency)
}
