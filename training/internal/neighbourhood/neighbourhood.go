// Package neighbourhood measures how far a word's similarities to its nearest neighbours moved
// (the local neighbourhood measure of Hamilton, Leskovec and Jurafsky, 2016).
package neighbourhood

import (
	"context"
	"math"
	"slices"

	"lexshift/internal/parallel"
	"lexshift/internal/vec"
)

const (
	// nearest is how many neighbours each period contributes.
	nearest = 25
	// landmarks is how many of the most frequent words can be neighbours. Rarer ones add noise, and time.
	landmarks = 3000
	blockRows = 96
)

// Change returns, for each word, the cosine distance between its similarities in a and in b to the words that are
// nearest to it in either. Row i of both matrices is one word, the most frequent first; the matrices are centred
// and normalised in place. The result is NaN where there is no other word.
func Change(ctx context.Context, a, b vec.Matrix, threads int) ([]float64, error) {
	spaces, change := [2]vec.Matrix{a, b}, make([]float64, a.Rows)
	var marks [2]vec.Matrix
	for side, space := range spaces {
		space.Subtract(space.Mean())
		space.NormaliseRows()
		marks[side] = space.Slice(0, min(a.Rows, landmarks)).Transposed()
	}
	return change, parallel.Each(ctx, (a.Rows+blockRows-1)/blockRows, threads, func() func(context.Context, int) error {
		similarities := [2]vec.Matrix{vec.NewMatrix(blockRows, marks[0].Dim), vec.NewMatrix(blockRows, marks[0].Dim)}
		return func(_ context.Context, block int) error {
			from, to := block*blockRows, min((block+1)*blockRows, a.Rows)
			for side, space := range spaces {
				vec.Multiply(similarities[side].Slice(0, to-from), space.Slice(from, to), marks[side])
			}
			for word := from; word < to; word++ {
				change[word] = compare(similarities[0].Row(word-from), similarities[1].Row(word-from), word)
			}
			return nil
		}
	})
}

func compare(inA, inB []float32, self int) float64 {
	neighbours := append(mostSimilar(inA, self), mostSimilar(inB, self)...)
	slices.Sort(neighbours)
	var ab, aa, bb float64
	for _, word := range slices.Compact(neighbours) {
		x, y := float64(inA[word]), float64(inB[word])
		ab, aa, bb = ab+x*y, aa+x*x, bb+y*y
	}
	return min(max(1-ab/math.Sqrt(aa*bb), 0), 2)
}

func mostSimilar(similarities []float32, self int) []int {
	best, bar := make([]int, 0, 2*nearest), float32(math.Inf(-1))
	for word, similarity := range similarities {
		if similarity <= bar || word == self {
			continue
		}
		if len(best) < nearest {
			best = append(best, word)
		}
		at := len(best) - 1
		for ; at > 0 && similarities[best[at-1]] < similarity; at-- {
			best[at] = best[at-1]
		}
		if best[at] = word; len(best) == nearest {
			bar = similarities[best[nearest-1]]
		}
	}
	return best
}
