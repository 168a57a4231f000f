package elmo

import (
	"math"
	"math/rand/v2"
	"slices"
	"sync"

	"lexshift/internal/encoded"
	"lexshift/internal/vec"
)

// network is a model with all that training adds.
type network struct {
	*Model
	vocabulary *vocabulary
	rivals     rivals
	sides      [2]side
	dEncoded   vec.Matrix
	parallel   bool // whether the directions run side by side, which changes no result
}

// side is one direction's memory.
type side struct {
	softmax
	scratch
	in, gradient vec.Matrix
	loss         float64
}

func newNetwork(shape Shape, rows []int32, frequent int, random *rand.Rand) *network {
	n := &network{Model: newModel(shape, random)}
	n.vocabulary = newVocabulary(builder{&Model{Shape: shape}, random}, rows, frequent)
	for _, w := range n.all() {
		for _, m := range []*vec.Matrix{&w.gradient, &w.means, &w.squares} {
			*m = vec.NewMatrix(w.value.Rows, w.value.Dim)
		}
		w.repack()
	}
	return n
}

// startAsUnigram makes a new network predict each word by its frequency in a text.
func (n *network) startAsUnigram(text encoded.Passages) error {
	err := n.vocabulary.count(text)
	n.vocabulary.embeddings.repack()
	return err
}

func (n *network) all() []*weight { return append(slices.Clone(n.weights), n.vocabulary.embeddings) }

func (n *network) bothSides(do func(side int)) {
	var other sync.WaitGroup
	defer other.Wait()
	if n.parallel {
		other.Go(func() { do(1) })
	} else {
		do(1)
	}
	do(0)
}

// learn adds the batch's gradients against the rivals to the weights', and returns the summed loss of both directions.
func (n *network) learn(b batch) float64 {
	encoded := n.encoder.forward(b.spellings)
	n.bothSides(func(i int) {
		s := &n.sides[i]
		s.loss = s.forward(n.vocabulary, &n.rivals, n.read(i, b, encoded, &s.in)[n.Layers], b.next[i])
		s.backward(n.vocabulary, &n.rivals, &s.gradient, &s.scratch)
		for _, layer := range slices.Backward(n.directions[i]) {
			layer.backward(s.gradient, &s.scratch)
		}
	})
	n.dEncoded.Reshape(encoded.Rows, encoded.Dim)
	for i := range n.sides {
		n.sides[i].collect(n.vocabulary, &n.rivals)
		scatter(n.dEncoded, n.sides[i].gradient, b.inputs[i])
	}
	n.encoder.backward(n.dEncoded)
	return n.sides[0].loss + n.sides[1].loss
}

// judge returns the summed loss of both directions.
func (n *network) judge(b batch) float64 {
	const rowsAtOnce = 96 // since against all classes a row of logits is long
	encoded := n.encoder.forward(b.spellings)
	n.bothSides(func(i int) {
		s := &n.sides[i]
		states := n.read(i, b, encoded, &s.in)[n.Layers]
		s.loss = 0
		for from := 0; from < states.Rows; from += rowsAtOnce {
			to := min(from+rowsAtOnce, states.Rows)
			s.loss += s.forward(n.vocabulary, &n.rivals, states.Slice(from, to), b.next[i][from:to])
		}
	})
	return n.sides[0].loss + n.sides[1].loss
}

// update takes Adam's step on the mean gradient, cut to length 1. Of the softmax it moves only the classes that the batch met.
func (n *network) update(predictions int, rate float64) {
	var squares float64
	for _, w := range n.weights {
		squares += float64(vec.Dot(w.gradient.Values(), w.gradient.Values()))
	}
	scale := float32(1 / max(float64(predictions), math.Sqrt(squares)))
	n.bothSides(func(half int) {
		for i, w := range n.weights {
			if i/2%2 == half {
				vec.Adam(w.value.Values(), w.gradient.Values(), w.means.Values(), w.squares.Values(), scale, float32(rate))
				w.repack()
			}
		}
	})
	w, met := n.vocabulary.embeddings, slices.Concat(n.rivals.classes, n.sides[0].answers, n.sides[1].answers)
	slices.Sort(met)
	for _, class := range slices.Compact(met) {
		row := int(class)
		vec.Adam(w.value.Row(row), w.gradient.Row(row), w.means.Row(row), w.squares.Row(row), scale, float32(rate))
	}
}
