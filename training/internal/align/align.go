// Package align brings separately trained vectors into one space by orthogonal Procrustes.
package align

import (
	"errors"
	"fmt"

	"gonum.org/v1/gonum/mat"

	"lexshift/internal/vec"
)

// Space is one model: row i of Vectors belongs to the word with id Words[i].
type Space struct {
	Words   []int32
	Vectors vec.Matrix
}

// DisjointError reports a space that shares too few words with the others to be turned towards them.
type DisjointError struct{ Space, Shared int }

func (e DisjointError) Error() string {
	return fmt.Sprintf("space %d shares %d words with the others", e.Space, e.Shared)
}

// refits is how often each of three or more spaces is fitted again to the mean of the others.
const refits = 3

// Together changes the spaces in place so that they agree on the words they share, and returns
// how many words each one shares. Word ids lie in [0, words).
//
// Every vector is scaled to unit length. Each space is then centred on its shared words and rotated to lie
// closest to the mean of the other spaces (generalised Procrustes), so no error passes down a chain of periods.
// With two spaces this is the usual solution, R = U V' where U S V' = B' A.
//
// The spaces end up around the others' centre, not around zero: vectors that stay centred
// agree less with people's judgments of similarity (by .04 on WordSim-353).
func Together(spaces []Space, words int) (shared []int, err error) {
	holders := make([]int, words)
	largest := 0
	for i, space := range spaces {
		space.Vectors.NormaliseRows()
		for _, word := range space.Words {
			holders[word]++
		}
		if len(space.Words) > len(spaces[largest].Words) {
			largest = i
		}
	}
	others := consensus{sums: vec.NewMatrix(words, spaces[0].Vectors.Dim), counts: make([]float32, words)}
	others.add(spaces[largest], 1)
	shared = make([]int, len(spaces))
	for _, word := range spaces[largest].Words {
		if holders[word] > 1 {
			shared[largest]++
		}
	}
	for round := 0; round == 0 || round <= refits && len(spaces) > 2; round++ {
		for step := range spaces {
			// Outwards from the largest, so that each space finds its neighbour in time already placed.
			i := largest + step
			if i >= len(spaces) {
				i = len(spaces) - 1 - step
			}
			if round > 0 {
				others.add(spaces[i], -1)
			} else if i == largest {
				continue
			}
			if shared[i], err = others.attract(spaces[i], i); err != nil {
				return nil, err
			}
			others.add(spaces[i], 1)
		}
	}
	return shared, nil
}

// Rigidly is Together for vectors that keep their lengths and their origin: it only rotates each space.
// The rotation is fitted on the vectors' directions, towards the place that Together would give them.
func Rigidly(spaces []Space, words int) (shared []int, err error) {
	if len(spaces) == 2 { // the textbook solution, without centring
		shared, err = Together([]Space{spaces[0].clone(), spaces[1].clone()}, words)
		if err == nil {
			err = Turn(spaces[1:], spaces[:1])
		}
		return shared, err
	}
	placed := make([]Space, len(spaces))
	for i, space := range spaces {
		placed[i] = space.clone()
	}
	shared, err = Together(placed, words)
	for i := 0; i < len(spaces) && err == nil; i++ {
		err = Turn(spaces[i:i+1], placed[i:i+1])
	}
	return shared, err
}

func (s Space) clone() Space { return Space{s.Words, s.Vectors.Clone()} }

// Turn rotates some spaces in place, all alike, so that each lies closest to the one at its place in onto.
// The distances among them stay as they are.
func Turn(spaces, onto []Space) error {
	dim, shared := spaces[0].Vectors.Dim, 0
	products := vec.NewMatrix(dim, dim)
	for i := range min(len(spaces), len(onto)) {
		places := map[int32]int32{}
		for row, word := range onto[i].Words {
			places[word] = int32(row)
		}
		var rows, ontoRows []int32
		for row, word := range spaces[i].Words {
			if place, both := places[word]; both {
				rows, ontoRows = append(rows, int32(row)), append(ontoRows, place)
			}
		}
		if shared += len(rows); len(rows) == 0 {
			continue
		}
		source, target := spaces[i].Vectors.Select(rows), onto[i].Vectors.Select(ontoRows)
		source.NormaliseRows()
		target.NormaliseRows()
		product := vec.Product(source.Transposed(), target)
		for row := range dim {
			vec.AddScaled(products.Row(row), 1, product.Row(row))
		}
	}
	if shared < 2 {
		return DisjointError{Shared: shared}
	}
	rotation, err := nearestOrthogonal(products)
	if err != nil {
		return err
	}
	for _, space := range spaces {
		vec.Multiply(space.Vectors, space.Vectors.Clone(), rotation)
	}
	return nil
}

// Mean returns the mean vector of each word over aligned spaces that hold the same words in the same order,
// and each word's spread: the mean cosine distance between its vectors, taken over all pairs of spaces.
func Mean(spaces []Space) (mean vec.Matrix, spread []float64) {
	shape, n := spaces[0].Vectors, float64(len(spaces))
	mean, spread = vec.NewMatrix(shape.Rows, shape.Dim), make([]float64, shape.Rows)
	unit, units := make([]float32, shape.Dim), make([]float32, shape.Dim)
	for row := range shape.Rows {
		clear(units)
		for _, space := range spaces {
			vec.AddScaled(mean.Row(row), float32(1/n), space.Vectors.Row(row))
			copy(unit, space.Vectors.Row(row))
			vec.Normalise(unit)
			vec.AddScaled(units, 1, unit)
		}
		// |sum of unit vectors|² = n + the cosines of all ordered pairs.
		spread[row] = max(0, 1-(float64(vec.Dot(units, units))-n)/(n*(n-1)))
	}
	return mean, spread
}

// consensus is the running mean of each word over the spaces placed so far.
type consensus struct {
	sums   vec.Matrix
	counts []float32
}

func (c consensus) add(space Space, sign float32) {
	for row, word := range space.Words {
		vec.AddScaled(c.sums.Row(int(word)), sign, space.Vectors.Row(row))
		c.counts[word] += sign
	}
}

// attract moves and rotates a space onto the consensus and returns the number of words it was fitted on.
func (c consensus) attract(space Space, index int) (int, error) {
	var rows, words []int32
	for row, word := range space.Words {
		if c.counts[word] > 0 {
			rows, words = append(rows, int32(row)), append(words, word)
		}
	}
	if len(rows) < 2 {
		return 0, DisjointError{Space: index, Shared: len(rows)}
	}
	source, target := space.Vectors.Select(rows), vec.NewMatrix(len(words), c.sums.Dim)
	for i, word := range words {
		vec.AddScaled(target.Row(i), 1/c.counts[word], c.sums.Row(int(word)))
	}
	sourceMean, targetMean := source.Mean(), target.Mean()
	source.Subtract(sourceMean)
	target.Subtract(targetMean)
	rotation, err := nearestOrthogonal(vec.Product(source.Transposed(), target))
	if err != nil {
		return 0, err
	}
	centred := space.Vectors.Clone()
	centred.Subtract(sourceMean)
	turned := vec.Product(centred, rotation)
	for row := range turned.Rows {
		if vector := space.Vectors.Row(row); vec.Dot(vector, vector) > 0 { // a zero vector says nothing, and must not come to
			copy(vector, targetMean)
			vec.AddScaled(vector, 1, turned.Row(row))
		}
	}
	return len(rows), nil
}

// nearestOrthogonal returns U V' from the singular value decomposition m = U S V'.
func nearestOrthogonal(m vec.Matrix) (vec.Matrix, error) {
	dense := mat.NewDense(m.Rows, m.Dim, nil)
	dense.Apply(func(i, j int, _ float64) float64 { return float64(m.Row(i)[j]) }, dense)
	var svd mat.SVD
	if !svd.Factorize(dense, mat.SVDFull) {
		return vec.Matrix{}, errors.New("the singular value decomposition did not converge")
	}
	var u, v mat.Dense
	svd.UTo(&u)
	svd.VTo(&v)
	dense.Mul(&u, v.T())
	rotation := vec.NewMatrix(m.Rows, m.Dim)
	for i := range m.Rows {
		for j := range m.Dim {
			rotation.Row(i)[j] = float32(dense.At(i, j))
		}
	}
	return rotation, nil
}
