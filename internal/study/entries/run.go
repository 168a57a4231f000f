package entries

import (
	"cmp"
	"context"
	"errors"

	"lexshift/internal/say"
	"lexshift/internal/study/search"
	"lexshift/store"
)

const (
	// DefaultCandidates is how many words from the top of a run's ranking are read beside its changed words.
	DefaultCandidates = 100
	// usesInPeriod is how many uses of a run's word are sampled in each period, and outside them all. mostOfRunWord bounds the sum.
	usesInPeriod, mostOfRunWord = 100, 600
)

// candidates returns a run's targets, its changed words and so many from the top of its ranking, the highest first.
func candidates(ctx context.Context, db *store.DB, run string, top int) ([]string, error) {
	leading, _, err := db.Candidates(ctx, run, top)
	if err != nil {
		return nil, err
	}
	return db.Strings(ctx, `
		SELECT word FROM changes LEFT JOIN (SELECT run, word, period_a, period_b, changed_by_senses FROM causes) USING (run, word, period_a, period_b)
		WHERE run = $1 AND count_a + count_b > 0
			AND (changed AND changed_by_senses IS NOT TRUE OR word IN (SELECT word FROM targets WHERE run = $1) OR `+store.WordAmong(leading)+`)
		GROUP BY word ORDER BY min(rank) NULLS LAST, word`, run)
}

// readRun gives some words of a run their entries, from a sample of each period, and returns the entries' words.
// It then stores how far their senses shifted in each pair, and revises their causes.
// With isComplete the entries also read every use up to the first of each sense, and from the last.
func (m *Maker) readRun(ctx context.Context, run string, words []string, isComplete bool) ([]string, error) {
	var jobs []*job
	var present, absent []string
	err := m.read(ctx, func(db *store.DB) error {
		plan, err := m.planByPeriod(ctx, db, run)
		if err != nil {
			return err
		}
		for _, word := range words {
			text, err := search.QueryOfWord(ctx, db, run, word)
			if err != nil {
				return err
			}
			q := search.Query{Text: text}
			if _, err := search.Find(ctx, db, m.Corpus, q); errors.As(err, new(search.NoMatch)) || errors.As(err, new(search.BadQuery)) {
				absent = append(absent, word)
				continue
			}
			present = append(present, word)
			jobs = append(jobs, &job{query: q, plan: plan, isComplete: isComplete, run: run, runWord: word})
		}
		return nil
	})
	if err != nil {
		return nil, err
	}
	say.IfAny(m.File.Reporter(), "The corpus as it is now lacks %s of the run: %s.", "word", absent)
	names, err := m.do(ctx, jobs, false)
	if err != nil {
		return nil, err
	}
	entryOf := map[string]string{}
	for i, word := range present {
		entryOf[word] = names[i]
	}
	return names, m.compareInRun(ctx, run, entryOf)
}

// planByPeriod returns the plan that samples each period of a run alike, and the time outside them as one more.
func (m *Maker) planByPeriod(ctx context.Context, db *store.DB, run string) (func(*attested) chances, error) {
	periods := map[int64]int{}
	err := eachRunDocument(ctx, db, run, "", func(d store.RunDocument) { periods[d.ID] = d.Period + 1 })
	stratumOf := func(d *Document) int { return periods[d.ID] }
	return func(a *attested) chances {
		strata := map[int]bool{}
		for _, d := range a.documents {
			strata[stratumOf(d)] = true
		}
		most := min(usesInPeriod*len(strata), mostOfRunWord)
		if a.marks != nil {
			most = DefaultUses
		}
		return a.spread(cmp.Or(m.MaxUses, most), stratumOf)
	}, err
}

// compareInRun stores how far the senses of some entries shifted in each pair of a run, and revises the causes of their words.
// entryOf has the entry of each word. It writes nothing if the run has all that already.
func (m *Maker) compareInRun(ctx context.Context, run string, entryOf map[string]string) error {
	for {
		var found *verdicts
		err := m.read(ctx, func(db *store.DB) error {
			isCurrent, err := isCompared(ctx, db, run, entryOf)
			if err != nil || isCurrent {
				return err
			}
			defer m.File.Reporter().Start("Comparing senses", 0).End()
			found, err = m.corpus.compare(ctx, db, run, entryOf, nil)
			return err
		})
		if err != nil || found == nil {
			return err
		}
		err = m.File.Use(ctx, store.Write, func(db *store.DB) error { return found.save(ctx, db) })
		if !errors.As(err, new(store.RunChangedError)) {
			return err
		}
	}
}

// isCompared reports whether a run has the changes of some entries, and no cause of their words lacks its revision.
func isCompared(ctx context.Context, db *store.DB, run string, entryOf map[string]string) (bool, error) {
	current, err := db.Strings(ctx, `
		SELECT word FROM sense_changes LEFT JOIN (SELECT run, word, period_a, period_b, uses_a AS has_cause, first_changed FROM causes)
			USING (run, word, period_a, period_b)
		WHERE run = ? GROUP BY word HAVING bool_and(entry IS NOT NULL AND (has_cause IS NULL OR first_changed IS NOT NULL))`, run)
	isCurrent := map[string]bool{}
	for _, word := range current {
		isCurrent[word] = true
	}
	for word := range entryOf {
		if !isCurrent[word] {
			return false, err
		}
	}
	return true, err
}
