// Package cooccur counts how often words stand near each other, and keeps the counts within a limit of memory.
package cooccur

import (
	"cmp"
	"context"
	"slices"

	"lexshift/internal/encoded"
)

// Harmonic gives GloVe's weights for the distances 1 to window: 1/d.
func Harmonic(window int) (weights []float64) {
	for d := 1; d <= window; d++ {
		weights = append(weights, 1/float64(d))
	}
	return weights
}

// Linear gives the weights that skip-gram's random reach amounts to: (window + 1 - d) / window.
func Linear(window int) (weights []float64) {
	for d := 1; d <= window; d++ {
		weights = append(weights, float64(window+1-d)/float64(window))
	}
	return weights
}

// Count calls visit with each row of the co-occurrence matrix in turn: the columns that are not zero, and the sums
// by column. Two words d apart in a sentence add weights[d-1]; words without a row take up no room between them.
// The result does not depend on memory, which is in bytes.
func Count(ctx context.Context, text encoded.Indexed, weights []float64, memory int64, visit func(row int32, columns []int32, sums []float64) error) error {
	const small, passes = 32 << 20, 12
	c := counter{Indexed: text, weights: weights, width: 2 * len(weights)}
	// In numbers. A dozen passes over the text cost little, so more would be wasted.
	room := max(min(memory, max(small, 4*int64(c.width)*text.Passages.Tokens()/passes))/4, 1<<12)
	scratch := newSums(len(text.Counts))
	for from := 0; from < len(text.Counts); from += len(c.rows) {
		if err := c.gather(ctx, from, room); err != nil {
			return err
		}
		for i, r := range c.rows {
			s := r.sums
			if s == nil {
				s = scratch
				for window := range slices.Chunk(c.windows[r.start:r.end], c.width) {
					s.add(window, weights)
				}
			}
			if err := cmp.Or(visit(int32(from+i), s.columns, s.values), ctx.Err()); err != nil {
				return err
			}
			s.clear()
		}
	}
	return nil
}

// sums is a row of the matrix, with its columns in the order in which they were first met.
type sums struct {
	values  []float64
	columns []int32
}

func newSums(columns int) *sums { return &sums{values: make([]float64, columns)} }

// add takes the rows to the left of a use and then those to its right, each side from the nearest, with -1 past a sentence's end.
func (s *sums) add(window []int32, weights []float64) {
	for side := range slices.Chunk(window, len(weights)) {
		for d, column := range side {
			if column < 0 {
				break
			}
			if s.values[column] == 0 {
				s.columns = append(s.columns, column)
			}
			s.values[column] += weights[d]
		}
	}
}

func (s *sums) clear() {
	for _, column := range s.columns {
		s.values[column] = 0
	}
	s.columns = s.columns[:0]
}

// counter collects a batch of rows in one pass over the text.
type counter struct {
	encoded.Indexed
	weights []float64
	width   int
	rows    []gathered
	windows []int32
}

// gathered is a row's windows, or where those would take too much room, its sums.
type gathered struct {
	start, end int
	sums       *sums
}

func (c *counter) gather(ctx context.Context, from int, room int64) error {
	size, summed, limit := 0, int64(3*len(c.Counts)), room/16
	c.rows = c.rows[:0]
	for _, uses := range c.Counts[from:] {
		r, need := gathered{start: size, end: size}, uses*int64(c.width)
		if need > max(limit, summed) {
			r.sums, need = newSums(len(c.Counts)), summed
		}
		if room -= need; room < 0 && len(c.rows) > 0 {
			break
		}
		if c.rows = append(c.rows, r); r.sums == nil {
			size += int(need)
		}
	}
	c.windows = slices.Grow(c.windows[:0], size+c.width)[:size+c.width]
	edge := slices.Repeat([]int32{-1}, len(c.weights))
	var reader encoded.Reader
	var rows []int32
	for few := range slices.Chunk(c.Passages, 256) {
		err := reader.Each(few, func(sentence []int32) {
			rows = append(rows[:0], edge...)
			for _, word := range sentence {
				if row := c.Rows[word]; row >= 0 {
					rows = append(rows, row)
				}
			}
			rows = append(rows, edge...)
			for at := len(edge); at < len(rows)-len(edge); at++ {
				if i := int(rows[at]) - from; uint(i) < uint(len(c.rows)) {
					c.note(&c.rows[i], rows, at)
				}
			}
		})
		if err := cmp.Or(err, ctx.Err()); err != nil {
			return err
		}
	}
	return nil
}

func (c *counter) note(r *gathered, rows []int32, at int) {
	window, reach := c.windows[len(c.windows)-c.width:], len(c.weights)
	if r.sums == nil {
		window, r.end = c.windows[r.end:r.end+c.width], r.end+c.width
	}
	for d := range reach {
		window[d], window[reach+d] = rows[at-1-d], rows[at+1+d]
	}
	if r.sums != nil {
		r.sums.add(window, c.weights)
	}
}
