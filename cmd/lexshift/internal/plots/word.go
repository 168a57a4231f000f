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
	return evidence.WordQuery{Pair: c.Pair, Word: c.Word, Neighbours: 10, MinCount: 1, Sentences: 6, SenseSentences: 3, Collocates: 6}
}

func (c Choice) neighbourMap(ctx context.Context, db *store.DB) (*figure.Figure, error) {
	neighbours, err := evidence.Neighbours(ctx, db, c.WordQuery())
	if err != nil {
		return nil, err
	}
	return c.Map(ctx, db, neighbours)
}

// Map draws the word in each period among its neighbours. Each of those stands once, as it was when it was nearest.
func (c Choice) Map(ctx context.Context, db *store.DB, neighbours store.Table) (*figure.Figure, error) {
	const most = 60
	periods, err := evidence.PeriodsBeside(ctx, db, c.Pair)
	if err != nil {
		return nil, err
	}
	wanted := figure.Places{Periods: periods}
	for i := range periods {
		wanted.All = append(wanted.All, figure.Place{Word: c.Word, Period: i})
	}
	rows := evidence.Rows(neighbours)
	slices.SortStableFunc(rows, func(a, b evidence.Row) int { return cmp.Compare(a.Number("rank"), b.Number("rank")) })
	for _, r := range rows {
		place := figure.Place{Word: r.Text("word"), Period: slices.Index(periods, r.Text("period"))}
		if place.Period >= 0 && len(wanted.All) < len(periods)+most && !slices.ContainsFunc(wanted.All, func(p figure.Place) bool { return p.Word == place.Word }) {
			wanted.All = append(wanted.All, place)
		}
	}
	if len(wanted.All) == len(periods) {
		return nil, evidence.Unavailablef("%q has no neighbours here: it is too rare for a vector (see --min-count), or the run has vectors of uses and none of words", c.Word)
	}
	places, err := c.layOut(ctx, db, wanted, 2)
	if err != nil {
		return nil, err
	}
	return places.Map(c.Word), nil
}

// Senses is a word's table from evidence.Senses, ready to draw.
type Senses struct {
	store.Table
	Word string
}

func (c Choice) senses(ctx context.Context, db *store.DB) (Senses, error) {
	table, err := evidence.Senses(ctx, db, c.WordQuery())
	return Senses{table, c.Word}, err
}

// Shares draws each period as a bar that its senses divide.
func (s Senses) Shares() (*figure.Figure, error) {
	if len(s.Rows) == 0 {
		return nil, evidence.Unavailablef("this run has no senses for %q; lexshift train --method transformer or elmo finds them for the words of --words", s.Word)
	}
	chart := figure.Chart{Y: "share of the sampled uses, %"}
	for _, r := range evidence.Rows(s.Table) {
		name, percent := fmt.Sprint("sense ", r["sense"]), 100*r.Number("share")
		chart.Add(figure.Value{Series: name, Category: r.Text("period"), Y: percent, Hint: figure.Hint{Tip: fmt.Sprintf("%s, %s: %.0f%% (%v uses)", name, r["period"], percent, r["uses"])}})
	}
	return chart.Stacks(), nil
}
