package findings

import (
	"context"
	"strings"

	"lexshift/internal/analysis/cause"
	"lexshift/store"
)

// FirstVerdicts undoes Revise. It returns those causes of some words of a run that rest on their senses, as they were before that,
// for db.SaveRevisedCauses.
func FirstVerdicts(ctx context.Context, db *store.DB, run string, words []string) ([]store.Cause, error) {
	const query = "SELECT * EXCLUDE (run) FROM causes WHERE run = ? AND first_changed IS NOT NULL AND list_contains(?::VARCHAR[], word)"
	causes, err := store.Select[store.Cause](ctx, db, query, run, words)
	for i, c := range causes {
		c.Candidate, c.Evidence = c.FirstCandidate, strings.TrimPrefix(c.FirstBecause, cause.NotChanged)
		c.AlsoCause = cause.Finding{Phrase: cause.Signal{Shares: [2]float64{c.PhraseA, c.PhraseB}}}.Beside(c.Candidate)
		c = WithVerdict(c, *c.FirstChanged)
		c.FirstCause, c.FirstBecause, c.FirstCandidate = "", "", ""
		c.FirstChanged, c.ChangedBySenses = nil, false
		causes[i] = c
	}
	return causes, err
}
