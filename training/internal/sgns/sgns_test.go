package sgns

import (
	"context"
	"errors"
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"sync/atomic"
	"testing"

	"lexshift/internal/encoded"
	"lexshift/internal/vec"
	"lexshift/training/internal/static"
)

const topics, topicWords = 4, 10

// topicText draws every sentence from the words of one topic; word w belongs to topic w / topicWords.
func topicText(sentences, length int) Text {
	rng := rand.New(rand.NewPCG(1, 1))
	text := Text{Indexed: encoded.Indexed{Counts: make([]int64, topics*topicWords)}}
	for id := range text.Counts {
		text.Rows = append(text.Rows, int32(id))
	}
	for i := range sentences {
		sentence := make([]int32, length)
		for j := range sentence {
			sentence[j] = int32(i%topics*topicWords + rng.IntN(topicWords))
			text.Counts[sentence[j]]++
		}
		text.Passages = append(text.Passages, encoded.Hold(sentence)...)
	}
	return text
}

var base = Options{Dim: 20, Window: 5, Negative: 5, Epochs: 3, Rate: 0.025, Exponent: 0.75, Seed: 1}

func train(t *testing.T, text Text, options Options) vec.Matrix {
	t.Helper()
	var read atomic.Int64
	model, _, err := Train(t.Context(), text, options, func(tokens int) { read.Add(int64(tokens)) })
	if err != nil {
		t.Fatal(err)
	}
	if want := options.Epochs * int(text.Passages.Tokens()); int(read.Load()) != want {
		t.Errorf("progress reported %d tokens, want %d", read.Load(), want)
	}
	return model.Words
}

func TestWordsOfATopicEndUpTogether(t *testing.T) {
	defer func(was int64) { blockTokens = was }(blockTokens)
	for _, shape := range [][5]int{{20, 5, 5, 1, 1e6}, {7, 1, 1, 1, 1e6}, {33, 25, 5, 1, 1e6}, {16, 3, 6, 1, 1000}, {100, 2, 17, 1, 1e6}, {20, 5, 5, 3, 5000}} {
		options := base
		options.Dim, options.Window, options.Negative, options.Threads, blockTokens = shape[0], shape[1], shape[2], shape[3], int64(shape[4])
		t.Run(fmt.Sprint(shape), func(t *testing.T) {
			vectors := train(t, topicText(200, 60), options)
			vectors.NormaliseRows()
			for a := range vectors.Rows {
				farthestOwn, nearestOther := float32(1), float32(-1)
				for b := range vectors.Rows {
					if similarity := vec.Dot(vectors.Row(a), vectors.Row(b)); a/topicWords == b/topicWords {
						farthestOwn = min(farthestOwn, similarity)
					} else {
						nearestOther = max(nearestOther, similarity)
					}
				}
				if farthestOwn <= nearestOther {
					t.Fatalf("word %d: own topic down to %v, another up to %v", a, farthestOwn, nearestOther)
				}
			}
		})
	}
}

func TestTheSeedDecidesTheVectors(t *testing.T) {
	text, other := topicText(100, 10), base
	other.Seed++
	first := train(t, text, base).Row(3)
	if !slices.Equal(first, train(t, text, base).Row(3)) {
		t.Error("one seed gave two results")
	}
	if slices.Equal(first, train(t, text, other).Row(3)) {
		t.Error("two seeds gave one result")
	}
}

func TestWordsWithoutARowArePassedOver(t *testing.T) {
	trainer := newTrainer(Text{Indexed: encoded.Indexed{Rows: []int32{1, -1, 0}, Counts: []int64{5, 5}}}, base)
	if got, _ := trainer.thin(sentence{words: []int32{0, 1, 2, 1, 0}}); !slices.Equal(got, []int32{1, 0, 1}) {
		t.Errorf("kept %v", got)
	}
}

func TestSubsamplingFollowsWord2vec(t *testing.T) {
	options := base
	options.Sample = 0.001
	trainer := newTrainer(Text{Indexed: encoded.Indexed{Rows: []int32{0, 1}, Counts: []int64{100, 900}}}, options)
	// Frequency 0.1: sqrt(0.01) + 0.01 = 0.11 of the uses stay.
	kept, _ := trainer.thin(sentence{words: make([]int32, 100_000)})
	if share := float64(len(kept)) / 100_000; math.Abs(share-0.11) > 0.005 {
		t.Errorf("kept %v of the uses, want 0.11", share)
	}
}

func TestNoiseFollowsThePowerOfTheCounts(t *testing.T) {
	counts := []int64{256, 81, 16, 1}
	for exponent, weights := range map[float64][]float64{0.75: {64, 27, 8, 1}, 0: {25, 25, 25, 25}, -0.25: {12, 16, 24, 48}} {
		table, random := newAliasTable(counts, exponent), static.Generator(7)
		drawn := make([]float64, len(counts))
		for range 200_000 {
			drawn[table.draw(random.Next())] += 100.0 / 200_000
		}
		for i, want := range weights {
			if math.Abs(drawn[i]-want) > 0.4 {
				t.Errorf("exponent %v: row %d drawn %.2f%% of the time, want %v%%", exponent, i, drawn[i], want)
			}
		}
	}
}

func TestDivergenceIsAnError(t *testing.T) {
	options := base
	options.Rate = 1000
	if _, _, err := Train(t.Context(), topicText(200, 20), options, func(int) {}); !errors.Is(err, static.ErrDiverged) {
		t.Errorf("got %v", err)
	}
}

func TestCancellingStopsTraining(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	options := base
	options.Epochs = 1_000_000
	if _, _, err := Train(ctx, topicText(100, 10), options, func(int) { cancel() }); !errors.Is(err, context.Canceled) {
		t.Errorf("got %v", err)
	}
}

func TestEpochsCountUpdatesAndTheLossFalls(t *testing.T) {
	options := base
	options.Window = 1
	text := Text{Indexed: encoded.Indexed{Passages: encoded.Hold([][]int32{{0, 1, 2}, {1, 0}}...), Rows: []int32{0, 1, 2}, Counts: []int64{2, 2, 1}}}
	text.Parts = []Part{{Passages: 1}, {Passages: 1, Own: []int32{1}}}
	_, epochs, err := Train(t.Context(), text, options, func(int) {})
	if err != nil || !slices.Equal(epochs[2].Updates, []int64{2, 2, 1, 1}) {
		t.Errorf("got %v, %v; want an update per neighbour, and the second sentence's 1 in a row of its own", epochs, err)
	}
	_, epochs, err = Train(t.Context(), topicText(100, 20), base, func(int) {})
	if untrained := 6 * math.Ln2; err != nil || !(epochs[2].Loss < epochs[0].Loss && epochs[0].Loss < untrained) {
		t.Errorf("the losses are %v, %v and %v, %v", epochs[0].Loss, epochs[1].Loss, epochs[2].Loss, err)
	}
}

func TestBlocksGiveEverySentenceOnceInItsPart(t *testing.T) {
	defer func(was int64) { blockTokens = was }(blockTokens)
	blockTokens = 30
	text := Text{Parts: []Part{{Passages: 40}, {Passages: 60}}}
	for i := range int32(100) {
		text.Passages = append(text.Passages, encoded.Hold([]int32{i})...)
	}
	b, _ := newBlocks(text)
	random := static.Generator(1)
	for range 2 {
		var seen []int32
		_ = b.epoch(&random, func(block []sentence) error {
			for _, s := range block {
				if seen = append(seen, s.words[0]); len(block) > 30 || (s.part == 1) != (s.words[0] >= 40) {
					t.Errorf("%v in a block of %d", s, len(block))
				}
			}
			return nil
		})
		if slices.Max(seen[:25]) < 50 || len(seen) != 100 || len(slices.Compact(slices.Sorted(slices.Values(seen)))) != 100 {
			t.Errorf("got %v", seen)
		}
	}
}
