package plots

import (
	"cmp"
	"context"
	"fmt"
	"slices"

	"lexshift/cmd/lexshift/internal/figure"
	"lexshift/internal/study/evidence"
	"lexshift/store"
)

// WordQuery returns the question about the chosen word that its figures and its page rest on.
func (c Choice) WordQuery() evidence.WordQuery {
	return evidence.WordQuery{
		Pair: c.Pair, Word: c.Word, Asked: c.Asked, Neighbours: 10, MinCount: 1, Sentences: 6, SenseSentences: 3, Collocates: 6,
	}
}

func (c Choice) neighbourMap(ctx context.Context, db *store.DB) (*figure.Figure, error) {
	neighbours, err := c.WordQuery().ReadNeighbours(ctx, db)
	if err != nil {
		return nil, err
	}
	return c.Map(ctx, db, neighbours)
}

// Map draws the word in each period among its neighbours. Each of those stands once, as it was when it was nearest.
func (c Choice) Map(ctx context.Context, db *store.DB, neighbours []evidence.Neighbour) (*figure.Figure, error) {
	const most = 60
	periods, err := evidence.PeriodsBeside(ctx, db, c.Pair)
	if err != nil {
		return nil, err
	}
	wanted := figure.Places{Periods: periods}
	for i := range periods {
		wanted.All = append(wanted.All, figure.Place{Word: c.Word, Period: i})
	}
	byRank := slices.SortedStableFunc(slices.Values(neighbours), func(a, b evidence.Neighbour) int { return cmp.Compare(a.Rank, b.Rank) })
	for _, n := range byRank {
		place := figure.Place{Word: n.Word, Period: slices.Index(periods, n.Period)}
		isPlaced := slices.ContainsFunc(wanted.All, func(p figure.Place) bool { return p.Word == n.Word })
		if place.Period >= 0 && !isPlaced && len(wanted.All) < len(periods)+most {
			wanted.All = append(wanted.All, place)
		}
	}
	if len(wanted.All) == len(periods) {
		return nil, evidence.Unavailablef("%q has no neighbours here: it is too rare for a vector (see --min-count), or the run has vectors of uses and none of words", c.Word)
	}
	places, err := c.layOut(ctx, db, wanted, store.Pair{Run: c.Run}, 2)
	if err != nil {
		return nil, err
	}
	return places.Map(c.Word), nil
}

// Senses is the shares of the senses that a run of usages found for a word, ready to draw.
type Senses struct {
	Word     string
	ByPeriod []evidence.SenseShare
}

func (c Choice) senses(ctx context.Context, db *store.DB) (Senses, error) {
	shares, err := c.WordQuery().ReadSenses(ctx, db)
	return Senses{c.Word, shares}, err
}

// Shares draws each period as a bar that its senses divide.
func (s Senses) Shares() (*figure.Figure, error) {
	if len(s.ByPeriod) == 0 {
		return nil, evidence.Unavailablef("this run has no senses for %q; it has neither vectors of its uses nor texts to make an entry from", s.Word)
	}
	chart := figure.Chart{Y: "share of the sampled uses, %"}
	for _, share := range s.ByPeriod {
		v := figure.Value{Series: fmt.Sprint("sense ", share.Number), Category: share.Period, Y: 100 * share.Share}
		v.Tip = fmt.Sprintf("%s, %s: %.0f%% (%d uses)", v.Series, share.Period, v.Y, share.Uses)
		chart.Add(v)
	}
	return chart.Stacks(), nil
}
