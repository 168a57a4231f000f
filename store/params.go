package store

import (
	"context"

	"lexshift/internal/params"
)

// Params returns a run's settings and what else decided its result. Go decodes runs.params only here.
// SQL that works on many runs at once, as the stored macros do, looks its keys up itself.
func (db *DB) Params(ctx context.Context, run string) (params.Run, error) {
	var text, corpus string
	err := db.row(ctx, "SELECT params::VARCHAR, coalesce(corpus, '') FROM runs WHERE run = ?", run).Scan(&text, &corpus)
	if err != nil {
		return params.Run{}, err
	}
	stored, err := params.Parse([]byte(text))
	stored.Corpus = corpus
	return stored, err
}

// saveParams replaces a run's params, and adds the seconds that some stages took. It is the one writer of runs.params.
func (db *DB) saveParams(ctx context.Context, run string, stored params.Run, seconds map[string]float64) error {
	removals := map[string]any{} // a null in a patch removes its key
	for _, key := range stored.Omitted {
		removals[key] = nil
	}
	if seconds == nil {
		seconds = map[string]float64{}
	}
	return db.exec(ctx, "UPDATE runs SET params = json_merge_patch(?, ?), seconds = json_merge_patch(seconds, ?) WHERE run = ?",
		jsonText(stored), jsonText(removals), jsonText(seconds), run)
}
