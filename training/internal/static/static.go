// Package static holds what the trainers of one vector per word have in common.
package static

import (
	"errors"
	"math/bits"

	"lexshift/internal/vec"
)

// Model is the whole of a trained model, by row. Skip-gram has no biases.
type Model struct {
	Words, Contexts           vec.Matrix
	WordBiases, ContextBiases []float32
}

// CopyRow sets a row of m to a row of another model of its kind.
func (m Model) CopyRow(row int, from Model, fromRow int) {
	copy(m.Words.Row(row), from.Words.Row(fromRow))
	copy(m.Contexts.Row(row), from.Contexts.Row(fromRow))
	if m.WordBiases != nil {
		m.WordBiases[row], m.ContextBiases[row] = from.WordBiases[fromRow], from.ContextBiases[fromRow]
	}
}

// Epoch is what one pass over the text did.
type Epoch struct {
	Loss    float64
	Updates []int64 // that each row of Words received
}

// ErrDiverged reports that training ran away.
var ErrDiverged = errors.New("training diverged: the vectors grew without bound")

// Generator is wyrand. Unlike math/rand it inlines, and skip-gram draws seven numbers a token.
type Generator uint64

// Next returns 64 random bits.
func (g *Generator) Next() uint64 {
	*g += 0xa0761d6478bd642f
	high, low := bits.Mul64(uint64(*g), uint64(*g)^0xe7037ed1a0b428db)
	return high ^ low
}

// Below returns a number in [0, n).
func (g *Generator) Below(n uint32) uint32 {
	return uint32(g.Next() >> 32 * uint64(n) >> 32)
}

// Shuffle puts the items in a random order.
func Shuffle[T any](items []T, random *Generator) {
	local := *random
	for i := len(items) - 1; i > 0; i-- {
		j := local.Below(uint32(i + 1))
		items[i], items[j] = items[j], items[i]
	}
	*random = local
}
