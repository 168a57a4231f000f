package store

import "context"

// Loss is a model's loss in an epoch. The Period is empty for a model of all periods.
type Loss struct {
	Period string
	Epoch  int
	Loss   float64
}

func (db *DB) saveDiagnostics(ctx context.Context, run Run) error {
	return inOrder(
		func() error {
			return appendAll(db, "losses", run.Losses, func(w *rowWriter, _ int, l Loss) {
				w.add(run.Name, "", orNull(l.Period), int32(l.Epoch), Finite(l.Loss))
			})
		},
		// A list per word spares appending the three names again for every epoch.
		func() error {
			return db.exec(ctx, "CREATE OR REPLACE TEMP TABLE _updates (period VARCHAR, word VARCHAR, counts BIGINT[])")
		},
		func() error {
			return appendAll(db, "_updates", run.Periods, func(w *rowWriter, _ int, p Period) {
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
