// Package contexttest exports the context test, which asks whether a word's contexts differ between two periods by more
// than chance, and by how much. The method and its types are described in lexshift/internal/analysis/contexttest.
package contexttest

import (
	"context"

	"lexshift/internal/analysis/contexttest"
	"lexshift/internal/vec"
)

// The test's input and result.
type (
	Unit   = contexttest.Unit
	Pair   = contexttest.Pair
	Input  = contexttest.Input
	Result = contexttest.Result
)

// Run returns a result for each pair and each of its words. It calls progress with the uses done.
func Run(ctx context.Context, in Input, progress func(uses int)) ([][]Result, error) {
	return contexttest.Run(ctx, in, progress)
}

// Shuffle returns p for two periods' units, given as a vector each.
func Shuffle(a, b vec.Matrix) float64 { return contexttest.Shuffle(a, b) }
