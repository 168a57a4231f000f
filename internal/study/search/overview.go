package search

import (
	"context"
	"errors"

	"lexshift/store"
)

// CorporaWith returns, in order, the corpora in which a query has a match. A query that cannot be searched for has none.
func CorporaWith(ctx context.Context, db *store.DB, q Query) (having []string, err error) {
	corpora, err := Corpora(ctx, db)
	if err != nil {
		return nil, err
	}
	for _, corpus := range corpora {
		_, err := Find(ctx, db, corpus, q)
		if err == nil {
			having = append(having, corpus)
		} else if !errors.As(err, new(NoMatch)) && !errors.As(err, new(BadQuery)) {
			return nil, err
		}
	}
	return having, nil
}

// Overview is a few uses of a query in a corpus.
type Overview struct {
	// First and Last have its earliest and its latest dated use, or none if it has no dated one.
	First, Last []Line
	// Some are spread evenly over all its uses.
	Some []Line
}

// ReadOverview returns an Overview with up to so many uses in Some. Its errors are those of FindConcordance.
func ReadOverview(ctx context.Context, db *store.DB, corpus string, q Query, some int) (o Overview, err error) {
	mixed, err := FindConcordance(ctx, db, ConcordanceQuery{Query: q, Corpus: corpus, Order: Mixed, Limit: some})
	if err != nil {
		return o, err
	}
	if o.Some, err = mixed.Lines(ctx); err != nil {
		return o, err
	}
	dated := mixed.datedUses()
	if dated == 0 {
		return o, nil
	}
	byDate := func(skip int) ([]Line, error) {
		found, err := FindConcordance(ctx, db, ConcordanceQuery{Query: q, Corpus: corpus, Order: ByDate, Skip: skip, Limit: 1})
		if err != nil {
			return nil, err
		}
		return found.Lines(ctx)
	}
	if o.First, err = byDate(0); err != nil {
		return o, err
	}
	if len(o.Some) > 1 {
		o.Some = o.Some[1:] // the order Mixed begins with the first use too
	}
	o.Last, err = byDate(dated - 1)
	return o, err
}

// datedUses counts the uses in documents that have a date, which come first in the order ByDate.
func (c *Concordance) datedUses() (uses int) {
	for _, d := range c.documents {
		if d.year != nil {
			uses += d.uses
		}
	}
	return uses
}
