package store

import (
	"context"

	"lexshift/internal/analysis"
)

// Loss is a model's loss in an epoch. The Period is empty for a model of all periods.
type Loss struct {
	Model, Period       string
	Epoch               int
	Loss                float64
	Perplexity, Unigram float64 // 0 where they are not taken
}

func (db *DB) saveDiagnostics(ctx context.Context, run Run) error {
	return inOrder(
		func() error {
			return appendAll(db, "losses", run.Losses, func(w *rowWriter, _ int, l Loss) {
				w.add(run.Name, l.Model, orNull(l.Period), int32(l.Epoch), finite(l.Loss), positive(l.Perplexity), positive(l.Unigram))
			})
		},
		// A list per word spares appending the three names again for every epoch.
		func() error {
			return db.exec(ctx, "CREATE OR REPLACE TEMP TABLE _updates (period VARCHAR, word VARCHAR, counts BIGINT[])")
		},
		func() error {
			return appendAll(db, "_updates", run.Periods, func(w *rowWriter, _ int, p analysis.Period) {
				counts := make([]int64, len(p.Updates))
				for row := 0; row < len(p.Rows) && len(counts) > 0; row++ {
					for epoch := range counts {
						counts[epoch] = p.Updates[epoch][row]
					}
					w.add(p.Name, run.Words[p.Rows[row]], counts)
				}
			})
		},
		func() error {
			return db.exec(ctx, "INSERT INTO updates SELECT ?, period, word, generate_subscripts(counts, 1), unnest(counts) FROM _updates", run.Name)
		},
	)
}

func positive(value float64) any {
	if value > 0 {
		return finite(value)
	}
	return nil
}
