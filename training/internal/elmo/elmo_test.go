package elmo

import (
	"context"
	"errors"
	"fmt"
	"math"
	"math/rand/v2"
	"os"
	"path/filepath"
	"reflect"
	"slices"
	"strings"
	"testing"

	"lexshift/internal/encoded"
	"lexshift/internal/vec"
	"lexshift/training/internal/static"
)

var small = Shape{CharDim: 3, Filters: 24, Highways: 2, Dim: 10, Layers: 2}

// chain is a language in which each word is followed by one of two others, so its perplexity is near 2.
func chain(sentences int) (words []string, text encoded.Indexed) {
	random := rand.New(rand.NewPCG(1, 2))
	for id := range int32(24) {
		words = append(words, fmt.Sprintf("%c%c", 'a'+id, 'ă'+id%5))
		text.Rows, text.Counts = append(text.Rows, id), append(text.Counts, 0)
	}
	for range sentences {
		sentence := []int32{random.Int32N(24)}
		for range 10 + random.IntN(20) {
			sentence = append(sentence, (sentence[len(sentence)-1]*5+1+random.Int32N(2))%24)
		}
		text.Passages = append(text.Passages, encoded.Hold(sentence)...)
	}
	return words, text
}

func TestEveryGradientAgreesWithFiniteDifferences(t *testing.T) {
	words, sentences := []string{"a", "școală", "bb", strings.Repeat("long", 20), "rare"}, [][]int32{{0, 1, 2, 3, 0}, {2, 4, 1}, {3}}
	random := rand.New(rand.NewPCG(3, 4))
	n := newNetwork(small, []int32{0, 1, 2, 3, -1}, 4, random)
	if err := n.startAsUnigram(encoded.Hold(sentences...)); err != nil {
		t.Fatal(err)
	}
	vec.AddScaled(n.vocabulary.embeddings.value.Values(), 5, n.vocabulary.embeddings.value.Values()) // so that the states matter
	b := newBatch(sentences, words)
	draw := func() { n.vocabulary.draw(&n.rivals, 5, rand.New(rand.NewPCG(5, 6))) }
	draw()
	n.learn(b)
	for _, w := range n.all() {
		// The gradient must give the slope along itself and along a random mix of its parts.
		for trial := range 2 {
			direction, start := slices.Clone(w.gradient.Values()), slices.Clone(w.value.Values())
			for i := 0; trial == 1 && i < len(direction); i++ {
				direction[i] = float32(math.Copysign(random.Float64(), float64(direction[i]))) * positive(float32(math.Abs(float64(direction[i])))-1e-20)
			}
			vec.Normalise(direction)
			const step = 2e-3
			lossAt := func(distance float32) float64 {
				copy(w.value.Values(), start)
				vec.AddScaled(w.value.Values(), distance, direction)
				w.repack()
				draw()
				return n.judge(b)
			}
			got, want := float64(vec.Dot(w.gradient.Values(), direction)), (lossAt(step)-lossAt(-step))/(2*step)
			if lossAt(0); !(math.Abs(got/want-1) < 0.03) {
				t.Errorf("%s: the slope is %v by the gradient and %v by differences", w.name, got, want)
			}
		}
	}
}

func TestTrainingLearnsTheChainAndGoesOnAfterAnInterruption(t *testing.T) {
	words, text := chain(1500)
	options := Options{Shape: Shape{8, 32, 1, 24, 2}, Epochs: 4, Negative: 12, Rate: 0.02, Seed: 7}
	whole, epochs, err := Train(t.Context(), words, text, options, func(int) {})
	if last := epochs[len(epochs)-1]; err != nil || last.Perplexity < 2 || last.Perplexity > 4 || math.Abs(last.Unigram-25) > 1 {
		t.Fatalf("got %+v, %v", epochs, err)
	}

	options.Checkpoint, options.Parallel = filepath.Join(t.TempDir(), "state"), true
	ctx, interrupt := context.WithCancel(t.Context())
	defer interrupt()
	read := 0
	if _, _, err := Train(ctx, words, text, options, func(tokens int) {
		if read += tokens; read > 45_000 {
			interrupt()
		}
	}); !errors.Is(err, context.Canceled) {
		t.Fatal(err)
	}
	var at position
	if err := newNetwork(options.Shape, text.Rows, 24, rand.New(rand.NewPCG(0, 0))).restore(options.Checkpoint, &at); err != nil || len(at.Epochs) != 1 || at.Predictions == 0 {
		t.Fatalf("the checkpoint is at %+v, %v", at, err)
	}
	resumed, again, err := Train(t.Context(), words, text, options, func(int) {})
	if err != nil || !slices.Equal(again, epochs) || !reflect.DeepEqual(resumed.Parts(), whole.Parts()) {
		t.Errorf("the resumed training differs: %+v, %v", again, err)
	}

	if err := os.Truncate(options.Checkpoint, 1000); err != nil {
		t.Fatal(err)
	}
	if _, _, err := Train(t.Context(), words, text, options, func(int) {}); err == nil || !strings.Contains(err.Error(), "remove it") {
		t.Errorf("a damaged checkpoint gave %v", err)
	}
	options.Checkpoint, options.Rate = "", 1e4
	if _, _, err := Train(t.Context(), words, text, options, func(int) {}); !errors.Is(err, static.ErrDiverged) {
		t.Errorf("a huge rate gave %v", err)
	}
}

func TestAVectorDependsOnItsSentenceAndNotOnItsBatch(t *testing.T) {
	words, text := chain(150)
	model, err := FromParts(newModel(small, rand.New(rand.NewPCG(1, 1))).Parts())
	if err != nil {
		t.Fatal(err)
	}
	embed := func(layer int, uses ...Use) vec.Matrix {
		vectors, err := model.Embed(t.Context(), words, uses, []int{layer}, func(int) {})
		if err != nil {
			t.Fatal(err)
		}
		return vectors
	}
	sentences, _ := text.Passages.All()
	uses := []Use{{slices.Concat(sentences...), 700}}
	for i, sentence := range sentences {
		uses = append(uses, Use{sentence, i % len(sentence)})
	}
	together, words0 := embed(2, uses...), embed(0, uses...)
	for i, use := range uses {
		if !slices.Equal(embed(2, use).Row(0), together.Row(i)) {
			t.Fatalf("use %d differs by itself", i)
		}
		if !slices.Equal(embed(0, Use{use.Sentence[use.At : use.At+1], 0}).Row(0), words0.Row(i)) {
			t.Fatalf("use %d is taken at another word", i)
		}
	}
	// Only the backward half sees what follows.
	pair := embed(2, Use{[]int32{1, 2, 3}, 1}, Use{[]int32{1, 2, 4}, 1})
	if !slices.Equal(pair.Row(0)[:10], pair.Row(1)[:10]) || slices.Equal(pair.Row(0)[10:], pair.Row(1)[10:]) {
		t.Errorf("got %v and %v", pair.Row(0), pair.Row(1))
	}
}
