package training

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"

	"lexshift/internal/period"
	"lexshift/internal/say"
	"lexshift/store"
)

// inherit returns an earlier run's settings, and takes its corpus and its periods unless others were given.
func (j *job) inherit(ctx context.Context, db *store.DB, run string) (earlier Settings, err error) {
	if earlier.Corpus, err = db.Settings(ctx, run, &earlier); err != nil {
		return earlier, err
	}
	if j.Corpus == "" {
		j.Corpus = earlier.Corpus
	}
	if j.Corpus == earlier.Corpus && j.Spec == (period.Spec{}) && j.Paths == nil {
		j.Spec, j.Paths, j.Where, j.Unit = earlier.Spec, earlier.Paths, cmp.Or(j.Where, earlier.Where), cmp.Or(j.Unit, earlier.Unit)
		if j.MinTokens == defaultMinTokens {
			j.MinTokens = earlier.MinTokens
		}
	}
	return earlier, nil
}

// takeCandidates adds the top words of the run that --from-run names to the targets.
func (j *job) takeCandidates(ctx context.Context, db *store.DB) error {
	if j.FromRun == "" {
		return nil
	}
	if _, err := db.FindRun(ctx, j.FromRun); err != nil {
		return fmt.Errorf("--from-run%s", strings.TrimPrefix(err.Error(), "--run"))
	}
	words, err := db.Strings(ctx, `SELECT word FROM changes JOIN period_pairs USING (run, period_a, period_b)
		WHERE run = ? AND headline AND rank IS NOT NULL GROUP BY word ORDER BY min(rank), word LIMIT ?`, j.FromRun, j.Candidates)
	if err != nil {
		return err
	}
	j.Words = append(slices.Clone(j.Words), words...)
	j.report.Note("Took the top %s of the run %s.", say.Count(len(words), "word"), j.FromRun)
	_, err = j.inherit(ctx, db, j.FromRun)
	return err
}
