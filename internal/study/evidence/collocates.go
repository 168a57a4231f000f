package evidence

import (
	"context"
	"slices"

	"lexshift/internal/study/sample"
	"lexshift/internal/study/search"
	"lexshift/store"
)

// The statuses of a collocate.
const (
	Lost   = "lost"
	Gained = "gained"
)

// Collocate is a word that another gained or lost as company. The stored macro collocates describes the columns.
type Collocate struct {
	store.WordInPair
	Collocate string  `db:"collocate"`
	Side      string  `db:"side"`
	Distance  int     `db:"distance"`
	Status    string  `db:"status"`
	CountA    int     `db:"count_a"`
	CountB    int     `db:"count_b"`
	ShareA    float64 `db:"share_a"`
	ShareB    float64 `db:"share_b"`
	LogDiceA  float64 `db:"logdice_a"`
	LogDiceB  float64 `db:"logdice_b"`
	Change    float64 `db:"change"`
	Low       float64 `db:"low"`
	High      float64 `db:"high"`
	Phrase    string  `db:"phrase,null"`
	OneIn     int     // the counts are of one in so many of the run's documents
}

// Collocates returns those that each word lost between the pair's periods and then those that it gained, Top in all.
// For a very frequent word they are counted in a sample of the documents. A run without text has none.
func (q UsesQuery) Collocates(ctx context.Context, db *store.DB) (all []Collocate, err error) {
	unit, err := sample.UnitOfPair(ctx, db, q.Pair, q.Unit)
	if err != nil {
		return nil, err
	}
	for _, word := range q.Words {
		every, item, err := q.collocateSample(ctx, db, word)
		if err != nil {
			return nil, err
		}
		sought := sample.Search{Run: q.Run, Word: word, Every: every}
		found, err := sample.Select[Collocate](ctx, db, q.source, sought, `
			SELECT $2 AS word, * EXCLUDE (rank) FROM _collocates_in(
				$sentences, $1, if($9 = '', $2, ''), $3, $4, $8, nullif($5, ''), $6, item := nullif($9, ''))
			WHERE status <> 'kept' QUALIFY row_number() OVER (PARTITION BY status ORDER BY rank) <= $7
			ORDER BY status DESC, rank`, q.Run, word, q.A, q.B, unit, every, q.Top, search.CollocateReach, item)
		if err != nil {
			return nil, err
		}
		for i := range found {
			found[i].OneIn = every
		}
		all = append(all, evenly(q.Top, found, func(c Collocate) string { return c.Status })...)
	}
	return all, nil
}

// MostItemUses is how many of an item's uses in each period its collocates are counted in.
const MostItemUses = 8000

// collocateSample returns in which uses a word's collocates are counted: for a word of the run, those of one document in every
// so many, and for an item, the itemArgument.
func (q UsesQuery) collocateSample(ctx context.Context, db *store.DB, word string) (every int, item string, err error) {
	if _, isItem := q.Items[word]; isItem {
		q.Words, q.Seed = []string{word}, 0
		read, _, err := q.sample(ctx, db, MostItemUses)
		if err != nil {
			return 0, "", err
		}
		item, err = itemArgument(read, word)
		return 1, item, err
	}
	fewest, err := store.SelectOne[InPeriod](ctx, db, `SELECT min(count) AS count, min(documents) AS documents
		FROM vocabulary WHERE run = ? AND word = ? AND period IN (?, ?)`, q.Run, word, q.A, q.B)
	return samplingStep(fewest.Uses()/2, orZero(fewest.Documents)/2), "", err
}

// Period returns the period or the group in which the collocate is the more frequent.
func (c Collocate) Period() string {
	if c.Status == Lost {
		return c.PeriodA
	}
	return c.PeriodB
}

// CollocatesByGroup returns collocates whose status, lost or gained, is replaced by the name of the group that has them.
func CollocatesByGroup(collocates []Collocate) []Collocate {
	renamed := slices.Clone(collocates)
	for i, c := range renamed {
		renamed[i].Status = c.Period()
	}
	return renamed
}
