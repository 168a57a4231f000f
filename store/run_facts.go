package store

import (
	"context"

	"lexshift/internal/invocation"
)

// Contents says which parts a run has.
type Contents struct {
	Contextual bool // a vector for each use, and none for words
	Pooled     bool
	Shifts     bool
}

// Contents returns which parts a run has.
func (db *DB) Contents(ctx context.Context, run string) (c Contents, err error) {
	err = db.row(ctx, "SELECT kind = 'usages', EXISTS (FROM pooled_embeddings WHERE run = $1), EXISTS (FROM shifts WHERE run = $1) FROM runs WHERE run = $1", run).
		Scan(&c.Contextual, &c.Pooled, &c.Shifts)
	return c, err
}

// PeriodNames returns the names of a run's periods, in order.
func (db *DB) PeriodNames(ctx context.Context, run string) ([]string, error) {
	return db.Strings(ctx, "SELECT period FROM periods WHERE run = ? ORDER BY position", run)
}

// Targets returns a run's targets, sorted.
func (db *DB) Targets(ctx context.Context, run string) ([]string, error) {
	return db.Strings(ctx, "SELECT word FROM targets WHERE run = ? ORDER BY word", run)
}

// Candidates returns so many words from the top of the rankings that a run opens on, the highest first,
// and how many words those rankings have.
func (db *DB) Candidates(ctx context.Context, run string, top int) (words []string, ranked int, err error) {
	var word string
	err = db.Each(ctx, `SELECT word, count(*) OVER () FROM changes JOIN _pair_order($1, NULL) USING (period_a, period_b)
		WHERE run = $1 AND leads AND rank IS NOT NULL GROUP BY word ORDER BY min(rank), word LIMIT $2`,
		[]any{run, top}, []any{&word, &ranked}, func() error {
			words = append(words, word)
			return nil
		})
	return words, ranked, err
}

// NewestPosition returns the position of the newest run, or 0 if there is none.
func (db *DB) NewestPosition(ctx context.Context) (position int, err error) {
	err = db.row(ctx, "SELECT coalesce(max(position), 0) FROM runs").Scan(&position)
	return position, err
}

// RunWithFingerprint returns the run of a name if it has the fingerprint; or for the empty name,
// the newest that has it among those after the position since. It returns "" if there is none.
func (db *DB) RunWithFingerprint(ctx context.Context, fingerprint, name string, since int) (run string, err error) {
	err = db.row(ctx, "SELECT coalesce(arg_max(run, position), '') FROM runs WHERE (params->>'fingerprint') = $1 AND if($2 = '', position > $3, run = $2)", fingerprint, name, since).Scan(&run)
	return run, err
}

// selectCommands is SQL for the rows of run_commands or ingests as one list, in order.
const selectCommands = `SELECT coalesce(list({'Name': command, 'Paths': paths, 'Flags': flags, 'Folder': folder} ORDER BY position), [])`

// Commands returns the commands that had a part in a run, in order.
func (db *DB) Commands(ctx context.Context, run string) (commands []invocation.Command, err error) {
	err = db.decode(ctx, &commands, selectCommands+" FROM run_commands WHERE run = ?", run)
	return commands, err
}

// CorpusPaths returns the PATHs that a corpus was ingested from, in order.
func (db *DB) CorpusPaths(ctx context.Context, corpus string) ([]string, error) {
	return db.Strings(ctx, "SELECT path FROM corpus_paths WHERE corpus = ? ORDER BY position", corpus)
}

// Ingests returns the commands that made a corpus what it is, in order.
func (db *DB) Ingests(ctx context.Context, corpus string) (commands []invocation.Command, err error) {
	err = db.decode(ctx, &commands, selectCommands+" FROM ingests WHERE corpus = ?", corpus)
	return commands, err
}
