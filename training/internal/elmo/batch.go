package elmo

import (
	"cmp"
	"context"
	"slices"

	"lexshift/internal/vec"
)

// boundary stands before and after a sentence, in the place of a word id. It is spelt as the empty word.
const boundary = -1

// batch is some sentences laid out for the LSTMs. Each direction reads a boundary and then the words.
type batch struct {
	spellings []string   // of its distinct words
	steps     []int      // as lstm has them
	inputs    [2][]int32 // by direction and row, the place in spellings
	next      [2][]int32 // the id of the word that follows
}

// byLength puts the longest sentence first.
func byLength(a, b []int32) int { return cmp.Compare(len(b), len(a)) }

// newBatch takes sentences in the order of byLength.
func newBatch(sentences [][]int32, words []string) (b batch) {
	places := map[int32]int32{boundary: 0}
	b.spellings = []string{""}
	for t := 0; t <= len(sentences[0]); t++ {
		b.steps = append(b.steps, len(b.inputs[0]))
		for _, sentence := range sentences {
			if len(sentence) < t {
				break
			}
			for side := range 2 {
				id := read(sentence, side, t-1)
				if _, known := places[id]; !known {
					places[id], b.spellings = int32(len(places)), append(b.spellings, words[id])
				}
				b.inputs[side], b.next[side] = append(b.inputs[side], places[id]), append(b.next[side], read(sentence, side, t))
			}
		}
	}
	b.steps = append(b.steps, len(b.inputs[0]))
	return b
}

// read returns the word that a direction meets as its i-th.
func read(sentence []int32, side, i int) int32 {
	if i < 0 || i == len(sentence) {
		return boundary
	}
	return sentence[[2]int{i, len(sentence) - 1 - i}[side]]
}

// batchTokens is about how many rows a batch has.
const batchTokens = 1024

// cut divides sentences that are in the order of byLength into batches.
func cut(sentences [][]int32) [][][]int32 {
	return cutBy(sentences, func(sentence []int32) int { return len(sentence) })
}

// cutBy is cut for sentences in any form, with the function that gives their length.
func cutBy[Sentences ~[]Sentence, Sentence any](sentences Sentences, length func(Sentence) int) (batches []Sentences) {
	for from, to := 0, 0; from < len(sentences); from = to {
		for rows := 0; to < len(sentences) && rows < batchTokens; to++ {
			rows += length(sentences[to]) + 1
		}
		batches = append(batches, sentences[from:to])
	}
	return batches
}

// Use is a word in its sentence.
type Use struct {
	Sentence []int32 // word ids
	At       int
}

// reach is how many words on each side of a use are read.
const reach = 100

// Embed returns a vector for each use: the forward and the backward state at the word, each as the mean of some layers.
// Layer 0 is the word's projection. It calls progress with the uses done.
func (m *Model) Embed(ctx context.Context, words []string, uses []Use, layers []int, progress func(uses int)) (vec.Matrix, error) {
	order, windows := make([]int, len(uses)), make([][]int32, len(uses))
	for i, use := range uses {
		order[i], windows[i] = i, use.Sentence[max(0, use.At-reach):min(len(use.Sentence), use.At+reach+1)]
	}
	slices.SortStableFunc(order, func(a, b int) int { return byLength(windows[a], windows[b]) })
	slices.SortStableFunc(windows, byLength)
	vectors := vec.NewMatrix(len(uses), 2*m.Dim)
	var in vec.Matrix
	for _, sentences := range cut(windows) {
		b := newBatch(sentences, words)
		encoded := m.encoder.forward(b.spellings)
		for side := range 2 {
			states := m.read(side, b, encoded, &in)
			for i, sentence := range sentences {
				at := min(uses[order[i]].At, reach)
				row := b.steps[1+[2]int{at, len(sentence) - 1 - at}[side]] + i
				for _, layer := range layers {
					vec.AddScaled(vectors.Row(order[i])[side*m.Dim:][:m.Dim], 1/float32(len(layers)), states[layer].Row(row))
				}
			}
		}
		progress(len(sentences))
		if order = order[len(sentences):]; ctx.Err() != nil {
			return vec.Matrix{}, ctx.Err()
		}
	}
	return vectors, nil
}

// read runs one direction and returns the output of each layer. The first is kept in the given memory.
func (m *Model) read(side int, b batch, encoded vec.Matrix, in *vec.Matrix) []vec.Matrix {
	gather(in, encoded, b.inputs[side])
	states := []vec.Matrix{*in}
	for i, layer := range m.directions[side] {
		states = append(states, layer.forward(states[i], b.steps))
	}
	return states
}
