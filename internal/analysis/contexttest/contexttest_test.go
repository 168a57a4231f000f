package contexttest

import (
	"math"
	"math/rand/v2"
	"reflect"
	"testing"

	"lexshift/internal/analysis"
	"lexshift/internal/encoded"
	"lexshift/internal/vec"
)

const (
	topics, topicWords = 20, 30
	words              = topics * topicWords
	moved, habit       = 0, 1 // two words of topic 0
	alone              = words
)

// corpus has 60 documents a period, each leaning to some topics. In the later period the word moved joins topic 1
// in every document, and one talkative document uses the word habit in topic 2 more often than all others use it at all.
func corpus() Input {
	rng := rand.New(rand.NewPCG(1, 2))
	in := Input{Vectors: vec.NewMatrix(words+1, 24), Window: 3, Threads: 2, Memory: 1e9, Pairs: []Pair{{A: 0, B: 1}}}
	for word := range int32(words + 1) {
		in.Rows, in.Pairs[0].Words = append(in.Rows, word), append(in.Pairs[0].Words, word)
		for j := range in.Vectors.Dim {
			in.Vectors.Row(int(word))[j] = float32(0.2 * rng.NormFloat64())
		}
		in.Vectors.Row(int(word))[word/topicWords]++
	}
	sentence := func(topic int, extra ...int32) (ids []int32) {
		for range 6 {
			ids = append(ids, int32(topic*topicWords+rng.IntN(topicWords)))
		}
		return append(ids, extra...)
	}
	for document := range 120 {
		unit := analysis.Unit{Period: document / 60, Passages: encoded.Hold([][]int32{{alone}}...)}
		for range 100 {
			unit.Passages = append(unit.Passages, encoded.Hold(sentence((document+rng.IntN(12))%topics))...)
		}
		if unit.Period == 1 {
			unit.Passages = append(unit.Passages, encoded.Hold(sentence(1, moved))...)
		}
		for i := 0; document == 100 && i < 200; i++ {
			unit.Passages = append(unit.Passages, encoded.Hold(sentence(2, habit))...)
		}
		in.Units = append(in.Units, unit)
	}
	return in
}

func run(t *testing.T, in Input) []Result {
	results, err := Run(t.Context(), in, func(int) {})
	if err != nil {
		t.Fatal(err)
	}
	return results[0]
}

func TestFindsAChangeAndNotOneDocumentsHabit(t *testing.T) {
	results := run(t, corpus())
	if results[moved].P > 1e-6 || results[habit].P < 0.05 {
		t.Errorf("p is %v for the change and %v for the habit", results[moved].P, results[habit].P)
	}
	small := 0
	for word, result := range results[1:words] {
		if !(result.Shift < results[moved].Shift/5) {
			t.Errorf("word %d shifts by %v, the changed one by %v", word+1, result.Shift, results[moved].Shift)
		}
		if word >= 3*topicWords && result.P < 0.1 {
			small++
		}
	}
	if share := float64(small) / (words - 3*topicWords); share < 0.06 || share > 0.14 {
		t.Errorf("%v of the unchanged words have p < 0.1", share)
	}
	if got := results[alone]; !math.IsNaN(got.P) || !math.IsNaN(got.Distance) {
		t.Errorf("a word without context gives %+v", got)
	}
}

func TestThreadsAndBatchesDoNotChangeTheResult(t *testing.T) {
	want := run(t, corpus())[:words]
	in := corpus()
	in.Threads, in.Memory = 1, 300_000
	if !reflect.DeepEqual(run(t, in)[:words], want) {
		t.Error("the results differ")
	}
}

func TestDriftThatFollowsFromPositionIsPredictedButNotAWordsOwnMove(t *testing.T) {
	rng := rand.New(rand.NewPCG(5, 6))
	positions, moves, weights := vec.NewMatrix(400, 3), vec.NewMatrix(400, 2), make([]float64, 400)
	for i := range weights {
		x, y := float32(rng.NormFloat64()), float32(rng.NormFloat64())
		copy(positions.Row(i), []float32{x, y, 1})
		copy(moves.Row(i), []float32{0.5*y + 1, -x})
		weights[i] = 1
	}
	moves.Row(0)[0] += 3
	predicted, err := predictMoves(positions, moves, weights)
	if err != nil {
		t.Fatal(err)
	}
	moves.Row(0)[0] -= 3
	for i := range weights {
		vec.AddScaled(moves.Row(i), -1, predicted.Row(i))
		if left := vec.Dot(moves.Row(i), moves.Row(i)); !(left < 0.01) {
			t.Fatalf("word %d is left with %v", i, moves.Row(i))
		}
	}
}
