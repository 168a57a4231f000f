package training

import (
	"context"

	"lexshift/training/internal/work"

	"lexshift/internal/cooccur"
	"lexshift/internal/vec"
	"lexshift/training/internal/glove"
	"lexshift/training/internal/static"
)

// gloVeTrainer returns GloVe, in which a word's vector is the sum of its vectors as a word and as a context.
func gloVeTrainer(in *input) trainer {
	const tokensPerCost = 2 // an epoch takes about as long as skip-gram's over half the text
	return trainer{
		cost: func(tokens int64) int64 { return tokens / tokensPerCost * int64(in.Epochs) },
		train: func(ctx context.Context, text trainingText, w work.Worker) (static.Model, []static.Epoch, error) {
			return glove.Train(ctx, text.Indexed, glove.Options{
				Dim: in.Dim, Window: in.Window, Epochs: in.Epochs, Rate: in.Rate, XMax: in.XMax, Seed: text.seed, Threads: w.Threads, Room: in.countingSpace(w), Start: text.start,
			}, func() { w.Advance(text.tokens / tokensPerCost) })
		},
		vectors: func(m static.Model) vec.Matrix {
			sums := vec.NewMatrix(m.Words.Rows, m.Words.Dim)
			for row := range sums.Rows {
				copy(sums.Row(row), m.Words.Row(row))
				vec.AddScaled(sums.Row(row), 1, m.Contexts.Row(row))
			}
			return sums
		},
	}
}

// countingSpace returns one task's share of the spare memory, and the folder for the counts that do not fit in it.
func (in *input) countingSpace(w work.Worker) cooccur.Room {
	return cooccur.Room{Memory: in.spare / int64(w.AtOnce), Folder: in.scratch}
}
