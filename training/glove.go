package training

import (
	"context"
	"path/filepath"

	"lexshift/internal/vec"
	"lexshift/training/cooccur"
	"lexshift/training/glove"
	"lexshift/training/static"
)

// gloveDefaults are those of GloVe's authors.
func gloveDefaults(s *Settings) { s.Epochs, s.Rate, s.XMax = 25, 0.05, 100 }

func (j *job) glove() trainer {
	const tokensPerCost = 2 // an epoch takes about as long as skip-gram's over half the text
	return trainer{
		cost: func(tokens int64) int64 { return tokens / tokensPerCost * int64(j.Epochs) },
		train: func(ctx context.Context, l lesson, w worker) (static.Model, []static.Epoch, error) {
			return glove.Train(ctx, l.Indexed, glove.Options{
				Dim: j.Dim, Window: j.Window, Epochs: j.Epochs, Rate: j.Rate, XMax: j.XMax, Seed: l.seed, Threads: w.threads, Room: j.room(), Start: l.start,
			}, func() { w.Advance(l.tokens / tokensPerCost) })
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

// room is one task's share of --memory.
func (j *job) room() cooccur.Room {
	return cooccur.Room{Memory: j.Memory / int64(j.atOnce), Folder: filepath.Dir(WorkFolder(j.file.Path))}
}
