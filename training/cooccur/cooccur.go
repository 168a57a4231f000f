// Package cooccur counts how often words stand near each other, and keeps the counts within a limit of memory.
package cooccur

import (
	"context"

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
	const useBytes, leastUses = 8, 1 << 12
	sums, columns := make([]float64, len(text.Counts)), []int32(nil)
	for from := 0; from < len(text.Counts); {
		for _, uses := range text.Uses(from, max(memory/useBytes, leastUses), func(int) bool { return true }) {
			for _, use := range uses {
				sentence := text.Sentences[use.Sentence]
				for _, step := range [2]int{-1, 1} {
					for at, d := int(use.Position)+step, 0; d < len(weights) && at >= 0 && at < len(sentence); at += step {
						if column := text.Rows[sentence[at]]; column >= 0 {
							if sums[column] == 0 {
								columns = append(columns, column)
							}
							sums[column] += weights[d]
							d++
						}
					}
				}
			}
			if err := visit(int32(from), columns, sums); err != nil {
				return err
			}
			for _, column := range columns {
				sums[column] = 0
			}
			if columns, from = columns[:0], from+1; ctx.Err() != nil {
				return ctx.Err()
			}
		}
	}
	return nil
}
