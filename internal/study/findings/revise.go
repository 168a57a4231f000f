package findings

import (
	"context"
	"maps"
	"runtime"
	"slices"
	"strings"

	"lexshift/internal/analysis/cause"
	"lexshift/internal/study/sample"
	"lexshift/store"
)

// Revise returns the causes of some words of a pair in the light of their senses, in order of word, for db.SaveRevisedCauses.
// It starts from each word's first verdict, also where that has been revised before, and works it out if no current one is stored.
// A word that can have no cause, for the reasons that Causes gives, has no row. It only reads the database.
func Revise(ctx context.Context, db *store.DB, pair store.Pair, read map[string]cause.Senses) ([]store.Cause, error) {
	words := slices.Sorted(maps.Keys(read))
	stored, err := StoredCauses(ctx, db, pair, words)
	if err != nil {
		return nil, err
	}
	causes, _, err := withLacking(ctx, db, pair, words, slices.DeleteFunc(stored, store.Cause.IsOutdated), sample.Source{})
	if err != nil {
		return nil, err
	}
	questions, err := questionsWhere(ctx, db, pair.Run, ofWords, pair.A, pair.B, append([]string{}, words...))
	if err != nil {
		return nil, err
	}
	asked := map[string]question{}
	for _, q := range questions {
		asked[q.Word] = q
	}
	for i, c := range causes {
		first := asked[c.Word]
		causes[i] = revised(withFirstVerdict(c, first.Changed), read[c.Word], first.Q)
	}
	slices.SortFunc(causes, func(a, b store.Cause) int { return strings.Compare(a.Word, b.Word) })
	return causes, nil
}

// DateRevised dates those words of a pair that some revised causes make changed and that have no stored onset, for db.AddOnsets.
func DateRevised(ctx context.Context, db *store.DB, pair store.Pair, causes []store.Cause) (Dating, error) {
	changed := []string{}
	for _, c := range causes {
		if c.ChangedBySenses {
			changed = append(changed, c.Word)
		}
	}
	words, err := wordsToDate(ctx, db, pair, `word IN (SELECT unnest($4::VARCHAR[]))
		AND word NOT IN (SELECT word FROM onsets WHERE run = $1 AND period_a = $2 AND period_b = $3)`, changed)
	if err != nil || words == nil {
		return Dating{}, err
	}
	return Date(ctx, db, pair, words, nil, "", runtime.GOMAXPROCS(0))
}

// withFirstVerdict fills in the first verdict of a cause that has not been revised. It takes whether the word is changed.
func withFirstVerdict(c store.Cause, changed bool) store.Cause {
	if !c.IsRevised() {
		c.FirstCause, c.FirstBecause, c.FirstCandidate, c.FirstChanged = c.Cause, c.Because, c.Candidate, &changed
	}
	return c
}

// revised returns the cause that follows from a word's first verdict, its senses and its q in the run.
func revised(c store.Cause, senses cause.Senses, q float64) store.Cause {
	first := cause.Finding{
		Cause: c.FirstCandidate, Because: strings.TrimPrefix(c.FirstBecause, cause.NotChanged), Shift: c.Shift, FrameShift: c.FrameShift,
		Phrase: cause.Signal{Shares: [2]float64{c.PhraseA, c.PhraseB}},
	}
	c.Candidate, c.Evidence = first.Revised(senses, *c.FirstChanged)
	c.AlsoCause = first.Beside(c.Candidate)
	c.ChangedBySenses = c.Candidate == cause.Meaning && senses.MovedClearly(q) && !*c.FirstChanged
	return WithVerdict(c, *c.FirstChanged || c.ChangedBySenses)
}
