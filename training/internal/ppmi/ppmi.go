// Package ppmi makes word vectors from counts: positive pointwise mutual information, reduced by a truncated SVD.
package ppmi

import (
	"context"
	"math"

	"lexshift/internal/cooccur"
	"lexshift/internal/encoded"
	"lexshift/internal/vec"
)

// Options are the settings of one model.
type Options struct {
	Dim, Window int
	Exponent    float64 // smooths the contexts' counts, as it does skip-gram's noise
	Seed        uint64
	Room        cooccur.Room
}

// Period is some text. Its rows are the contexts, which are the same in all periods.
type Period struct {
	encoded.Indexed
	Words []int32 // the rows that get a vector
}

// Train stacks the periods' matrices of max(0, log P(c|w) / P(c)) and factors them together, so that they share a space.
// It returns the vectors U sqrt(S) of each period's Words in turn, and calls progress Steps times.
func Train(ctx context.Context, periods []Period, options Options, progress func()) (vec.Matrix, error) {
	options.Room.Memory /= 2
	m := sparse{Store: cooccur.NewStore(options.Room), columns: len(periods[0].Counts)}
	defer m.Close()
	for _, p := range periods {
		if err := m.stack(ctx, p, options); err != nil {
			return vec.Matrix{}, err
		}
	}
	progress()
	return m.reduce(ctx, options.Dim, options.Seed, progress)
}

// stack counts twice, for the totals and then for the cells, which is quicker than keeping the counts.
func (m *sparse) stack(ctx context.Context, p Period, options Options) error {
	weights, totals, smoothed := cooccur.Linear(options.Window), make([]float64, m.columns), 0.0
	if err := cooccur.Count(ctx, p.Indexed, weights, options.Room.Memory, func(row int32, columns []int32, sums []float64) error {
		for _, column := range columns {
			totals[row] += sums[column]
		}
		return nil
	}); err != nil {
		return err
	}
	shares := make([]float64, m.columns)
	for column, total := range totals {
		if total > 0 {
			shares[column] = math.Pow(total, options.Exponent)
			smoothed += shares[column]
		}
	}
	places := map[int32]int32{}
	for _, row := range p.Words {
		places[row] = int32(m.rows)
		m.rows++
	}
	return cooccur.Count(ctx, p.Indexed, weights, options.Room.Memory, func(row int32, columns []int32, sums []float64) error {
		place, wanted := places[row]
		for _, column := range columns {
			if ratio := sums[column] / totals[row] * smoothed / shares[column]; wanted && ratio > 1 {
				if err := m.Add(uint8(place), vec.Cell{Row: place, Column: column, Value: float32(math.Log(ratio))}); err != nil {
					return err
				}
			}
		}
		return nil
	})
}
