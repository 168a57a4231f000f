// Package glove trains GloVe vectors: a weighted least-squares fit to the logarithms of co-occurrence counts.
package glove

import (
	"context"
	"math"
	"math/rand/v2"

	"gonum.org/v1/gonum/floats"

	"lexshift/internal/cooccur"
	"lexshift/internal/encoded"
	"lexshift/internal/parallel"
	"lexshift/internal/vec"
	"lexshift/training/internal/static"
)

// Options are the settings of one model.
type Options struct {
	Dim, Window, Epochs int
	Rate                float64
	XMax                float64 // a count x weighs min(1, (x/XMax)^0.75)
	Seed                uint64
	Threads             int // more than one give other bits each time
	Room                cooccur.Room
	// Start may change the random model before it is trained.
	Start func(static.Model)
}

// Train returns a model with a row per row of the text; a word's vector is the sum of its two.
// On one thread, equal arguments give equal bits, whatever the Room. It calls progress after each epoch.
func Train(ctx context.Context, text encoded.Indexed, options Options, progress func()) (static.Model, []static.Epoch, error) {
	random := rand.New(rand.NewPCG(options.Seed, 0))
	half := options.Room
	half.Memory /= 2
	cells, updates, total := cooccur.NewStore(half), make([]int64, len(text.Counts)), 0
	defer cells.Close()
	if err := cooccur.Count(ctx, text, cooccur.Harmonic(options.Window), half.Memory, func(row int32, columns []int32, sums []float64) error {
		updates[row], total = int64(len(columns)), total+len(columns)
		for _, column := range columns {
			root := math.Sqrt(min(1, sums[column]/options.XMax))
			cell := vec.Cell{Row: row, Column: column, Value: float32(math.Log(sums[column])), Weight: float32(root * math.Sqrt(root))}
			if err := cells.Add(uint8(random.Uint32()), cell); err != nil {
				return err
			}
		}
		return nil
	}); err != nil {
		return static.Model{}, nil, err
	}

	model := randomModel(len(text.Counts), options.Dim, random)
	if options.Start != nil {
		options.Start(model)
	}
	words, contexts := packed(model.Words, model.WordBiases), packed(model.Contexts, model.ContextBiases)
	var epochs []static.Epoch
	for range options.Epochs {
		var cost float64
		for _, heap := range random.Perm(cooccur.Heaps) {
			batch, err := cells.Heap(heap)
			if err == nil {
				err = ctx.Err()
			}
			if err != nil {
				return static.Model{}, nil, err
			}
			static.Shuffle(batch, new(static.Generator(random.Uint64())))
			cost += descend(words, contexts, batch, options)
		}
		epochs = append(epochs, static.Epoch{Loss: cost / float64(max(total, 1)), Updates: updates})
		if !(epochs[len(epochs)-1].Loss < divergedCost) {
			return static.Model{}, nil, static.ErrDiverged
		}
		progress()
	}
	unpack(words, model.Words, model.WordBiases)
	unpack(contexts, model.Contexts, model.ContextBiases)
	if !model.Words.Finite() || !model.Contexts.Finite() {
		return static.Model{}, nil, static.ErrDiverged
	}
	return model, epochs, nil
}

// divergedCost is a mean cost that a model of zeros stays below on any corpus. Clipped steps can pass it and yet be finite.
const divergedCost = 200

// descend steps through the cells on one thread, or on several that do not wait for each other.
func descend(words, contexts vec.GloVeSide, cells []vec.Cell, options Options) float64 {
	costs := make([]float64, max(1, options.Threads))
	parallel.Shares(len(cells), len(costs), func(thread, from, to int) {
		costs[thread] = vec.GloVe(words, contexts, cells[from:to], float32(options.Rate))
	})
	return floats.Sum(costs)
}

func randomModel(rows, dim int, random *rand.Rand) static.Model {
	m := static.Model{Words: vec.NewMatrix(rows, dim), Contexts: vec.NewMatrix(rows, dim), WordBiases: make([]float32, rows), ContextBiases: make([]float32, rows)}
	for row := range rows {
		for _, values := range [][]float32{m.Words.Row(row), m.Contexts.Row(row), m.WordBiases[row : row+1], m.ContextBiases[row : row+1]} {
			for i := range values {
				values[i] = (random.Float32() - 0.5) / float32(dim)
			}
		}
	}
	return m
}

func packed(vectors vec.Matrix, biases []float32) vec.GloVeSide {
	side := vec.NewGloVeSide(vectors.Rows, vectors.Dim)
	for row, bias := range biases {
		copy(side.Vector(row), vectors.Row(row))
		*side.Bias(row) = bias
	}
	return side
}

func unpack(side vec.GloVeSide, vectors vec.Matrix, biases []float32) {
	for row := range biases {
		copy(vectors.Row(row), side.Vector(row))
		biases[row] = *side.Bias(row)
	}
}
