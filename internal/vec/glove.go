package vec

import "math"

// Cell is an entry of a sparse matrix, with its weight in a fit.
type Cell struct {
	Row, Column   int32
	Value, Weight float32
}

// GloVeSide is the words, or the contexts, of a GloVe model.
type GloVeSide struct {
	// rows holds each vector, and a stride later AdaGrad's sums of squared steps, so that one fetch brings both.
	rows   Matrix
	dim    int
	biases []gloveBias
}

type gloveBias struct{ value, squares float32 }

// gradientLimit clips each component of a gradient.
const gradientLimit = 100

// NewGloVeSide returns vectors and biases of zero.
func NewGloVeSide(rows, dim int) GloVeSide {
	stride := roundUp(dim, lineFloats)
	s := GloVeSide{NewRandomAccessMatrix(rows, 2*stride), dim, make([]gloveBias, rows)}
	for i := range rows {
		s.biases[i].squares = 1
		for j := range stride {
			s.rows.Row(i)[stride+j] = 1
		}
	}
	return s
}

// Vector returns a row's vector. It shares the model's memory.
func (s GloVeSide) Vector(row int) []float32 { return s.rows.Row(row)[:s.dim] }

// Bias returns a row's bias.
func (s GloVeSide) Bias(row int) *float32 { return &s.biases[row].value }

// GloVe takes an AdaGrad step for each cell, and returns the sum of the costs before each step:
//
//	d = w.c + bias(w) + bias(c) - Value,  cost = Weight d² / 2
//	s = rate clip(Weight d c),  w -= s / sqrt(squares),  squares += s²
//
// and likewise for c. As in Stanford's program, squares start at 1 and a bias steps at a rate of 1.
func GloVe(words, contexts GloVeSide, cells []Cell, rate float32) (cost float64) {
	if words.dim != contexts.dim {
		panic("vec: shapes do not fit")
	}
	const ahead = 3
	for i, cell := range cells {
		next := cells[min(i+ahead, len(cells)-1)]
		w, c := &words.biases[cell.Row], &contexts.biases[cell.Column]
		d := active.gloveStep(words.rows.Row(int(cell.Row)), contexts.rows.Row(int(cell.Column)),
			&words.rows.data[int(next.Row)*words.rows.stride], &contexts.rows.data[int(next.Column)*words.rows.stride],
			w.value+c.value-cell.Value, cell.Weight, rate)
		cost += float64(cell.Weight * d * d / 2)
		gradient := cell.Weight * d
		if gradient > gradientLimit || gradient < -gradientLimit {
			gradient = clip(gradient)
		}
		w.value, w.squares = w.value-gradient/sqrt(w.squares), w.squares+gradient*gradient
		c.value, c.squares = c.value-gradient/sqrt(c.squares), c.squares+gradient*gradient
	}
	return cost
}

// gloveStepGo updates two rows and returns d. The assembly also prefetches two later rows.
func gloveStepGo(w, c []float32, _, _ *float32, offset, weight, rate float32) float32 {
	n := len(w) / 2
	d := dotGo(w[:n], c[:n]) + offset
	for k := range n {
		stepW, stepC := rate*clip(weight*d*c[k]), rate*clip(weight*d*w[k])
		w[k], w[n+k] = w[k]-stepW/sqrt(w[n+k]), w[n+k]+stepW*stepW
		c[k], c[n+k] = c[k]-stepC/sqrt(c[n+k]), c[n+k]+stepC*stepC
	}
	return d
}

func clip(x float32) float32 { return min(max(x, -gradientLimit), gradientLimit) }

func sqrt(x float32) float32 { return float32(math.Sqrt(float64(x))) }
