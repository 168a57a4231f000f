package entries

import (
	"cmp"
	"context"
	"maps"
	"math"
	"slices"

	"lexshift/internal/analysis/cause"
	"lexshift/internal/stats"
	"lexshift/internal/study/findings"
	"lexshift/store"
)

// verdicts is what senses say of a run's words.
type verdicts struct {
	run     string
	read    store.Stamp
	senses  string              // the sensesStamp when they were worked out
	changes []store.SenseChange // all of the run's
	causes  []store.Cause
	dating  findings.Dating // of the words that their senses make changed
}

func (v *verdicts) save(ctx context.Context, db *store.DB) error {
	return db.Transaction(ctx, func() error {
		if now, err := sensesStamp(ctx, db, v.run); err != nil || now != v.senses {
			return cmp.Or(err, error(store.RunChangedError{Run: v.run}))
		}
		if err := db.SaveSenseChanges(ctx, v.run, v.read, v.changes); err != nil || len(v.causes) == 0 {
			return err
		}
		if err := db.SaveRevisedCauses(ctx, v.run, v.causes); err != nil {
			return err
		}
		return db.AddOnsets(ctx, v.run, v.dating.Onsets, v.dating.Curves, v.dating.Uses)
	})
}

// sensesStamp returns a text that changes whenever an entry is stored, or a run's sense_changes gain a row or an entry.
func sensesStamp(ctx context.Context, db *store.DB, run string) (stamp string, err error) {
	const query = `SELECT concat_ws(' ', (SELECT count(*) || ' ' || coalesce(sum(version), 0) FROM entries), count(*), count(entry))
		FROM sense_changes WHERE run = ?`
	err = db.Each(ctx, query, []any{run}, []any{&stamp}, func() error { return nil })
	return stamp, err
}

// compare returns a run's verdicts with those of some entries, and with some changes that have no entry. Those replace none that has one.
func (c *Corpus) compare(ctx context.Context, db *store.DB, run string, entryOf map[string]string, scanned []store.SenseChange) (v *verdicts, err error) {
	v = &verdicts{run: run}
	if v.read, err = db.Stamp(ctx, run); err != nil {
		return nil, err
	}
	if v.senses, err = sensesStamp(ctx, db, run); err != nil {
		return nil, err
	}
	stored, err := db.SenseChanges(ctx, run)
	if err != nil {
		return nil, err
	}
	comparisons, err := comparisonsOf(ctx, db, run)
	if err != nil {
		return nil, err
	}
	changes := map[store.WordInPair]store.SenseChange{}
	for _, change := range slices.Concat(stored, scanned) {
		if changes[change.WordInPair].Entry == "" {
			changes[change.WordInPair] = change
		}
	}
	evidence := map[store.WordInPair]cause.Senses{}
	for _, word := range slices.Sorted(maps.Keys(entryOf)) {
		e, err := c.readWhole(ctx, db, entryOf[word])
		if err != nil {
			return nil, err
		} else if e == nil {
			continue
		}
		for _, comparison := range comparisons {
			change, said := e.change(comparison, word)
			// A run outlives texts that are dropped, and so does what it has learnt from them.
			if known, has := changes[change.WordInPair]; has && known.Entry != "" && math.IsNaN(change.Shift) && !math.IsNaN(known.Shift) {
				continue
			}
			changes[change.WordInPair], evidence[change.WordInPair] = change, said
		}
	}
	for _, comparison := range comparisons {
		if err := v.addPair(ctx, db, comparison.Pair, changes, evidence); err != nil {
			return nil, err
		}
	}
	return v, nil
}

// addPair adds the changes of a pair with their q, and the revised causes of those of its words that have evidence.
func (v *verdicts) addPair(
	ctx context.Context, db *store.DB, pair store.Pair, changes map[store.WordInPair]store.SenseChange, evidence map[store.WordInPair]cause.Senses,
) error {
	var own []store.SenseChange
	for key, change := range changes {
		if key.PeriodA == pair.A && key.PeriodB == pair.B {
			own = append(own, change)
		}
	}
	var ranked int
	const query = "SELECT count(DISTINCT word) FROM changes WHERE run = ? AND period_a = ? AND period_b = ? AND rank IS NOT NULL"
	if err := db.Each(ctx, query, []any{pair.Run, pair.A, pair.B}, []any{&ranked}, func() error { return nil }); err != nil {
		return err
	}
	settings, err := db.Params(ctx, pair.Run)
	if err != nil {
		return err
	}
	adjust(own, max(ranked, settings.PickedFrom))
	v.changes = append(v.changes, own...)
	read := map[string]cause.Senses{}
	for _, change := range own {
		if said, isRead := evidence[change.WordInPair]; isRead {
			said.Q = change.Q
			read[change.Word] = said
		}
	}
	if len(read) == 0 {
		return nil
	}
	causes, err := findings.Revise(ctx, db, pair, read)
	if err != nil {
		return err
	}
	v.causes = append(v.causes, causes...)
	dating, err := findings.DateRevised(ctx, db, pair, causes)
	v.dating.Append(dating)
	return err
}

// adjust sets the q of the changes of one pair, which were picked from so many words, and orders them by their shifts.
func adjust(changes []store.SenseChange, pickedFrom int) {
	slices.SortFunc(changes, func(a, b store.SenseChange) int {
		return cmp.Or(cmp.Compare(b.Shift, a.Shift), cmp.Compare(a.Word, b.Word))
	})
	ps := make([]float64, len(changes))
	for i, change := range changes {
		ps[i] = change.P
	}
	for i, q := range stats.BenjaminiHochberg(ps, pickedFrom) {
		changes[i].Q = q
	}
}

// comparisonsOf returns one for each pair of a run.
func comparisonsOf(ctx context.Context, db *store.DB, run string) (all []*Comparison, err error) {
	pairs, err := db.Pairs(ctx, run)
	if err != nil {
		return nil, err
	}
	for _, pair := range slices.CompactFunc(pairs, store.SamePeriods) {
		c, err := Compare(ctx, db, pair)
		if err != nil {
			return nil, err
		}
		all = append(all, c)
	}
	return all, nil
}

// saveWithRuns stores an entry, and in the same transaction what follows from it for each run that has compared it before.
func (e *Entry) saveWithRuns(ctx context.Context, db *store.DB) error {
	return db.Transaction(ctx, func() error {
		if err := db.SaveEntry(ctx, e.whole(), e.unsaved); err != nil {
			return err
		}
		var run, word string
		var compared [][2]string
		const query = "SELECT DISTINCT run, word FROM sense_changes JOIN runs USING (run) WHERE corpus = ? AND entry = ? ORDER BY ALL"
		err := db.Each(ctx, query, []any{e.Corpus, e.Word}, []any{&run, &word}, func() error {
			compared = append(compared, [2]string{run, word})
			return nil
		})
		if err != nil {
			return err
		}
		for _, one := range compared {
			found, err := e.corpus.compare(ctx, db, one[0], map[string]string{one[1]: e.Word}, nil)
			if err != nil {
				return err
			}
			if err := found.save(ctx, db); err != nil {
				return err
			}
		}
		return nil
	})
}

// changesByGrouping returns how far some entries' senses shifted between the groupings of a DWUG, for a corpus without a run.
func (c *Corpus) changesByGrouping(ctx context.Context, db *store.DB, words []string) (all []store.SenseChange, err error) {
	comparisons, err := c.groupings(ctx, db)
	if err != nil {
		return nil, err
	}
	byPair := make([][]store.SenseChange, len(comparisons))
	for _, word := range words {
		e, err := c.readWhole(ctx, db, word)
		if err != nil || e == nil {
			return nil, err
		}
		for i, comparison := range comparisons {
			change, _ := e.change(comparison, word)
			byPair[i] = append(byPair[i], change)
		}
	}
	for _, changes := range byPair {
		adjust(changes, 0)
	}
	return slices.Concat(byPair...), nil
}
