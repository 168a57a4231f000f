package exhibit

import (
	"cmp"
	"context"
	"fmt"
	"math"
	"slices"
	"strings"

	"lexshift/cmd/lexshift/internal/figure"
	"lexshift/store"
)

// History is a word's row of the macro trajectory for each period.
type History struct {
	store.Table
	word string
}

// History reads the word's.
func (c Choice) History(ctx context.Context, db *store.DB) (History, error) {
	table, err := db.Query(ctx, "SELECT * EXCLUDE (position, neighbours) FROM trajectory(?, ?, model := ?, k := 0)", c.Run, c.Word, c.Model)
	return History{table, c.Word}, err
}

// overTime gives each group a series, over the spans of time that the groups share.
func overTime(r Row) (series, category string) {
	period, group := r.Text("period"), r.Text("group_name")
	if group == "" || group == period {
		return "", period
	}
	return group, strings.TrimPrefix(period, group)[1:]
}

// chart has a category for every period, and a series for each of the columns that has a value.
func (h History) chart(y string, columns, names []string) (chart figure.Chart) {
	chart.Y = y
	for i, column := range columns {
		for _, r := range Rows(h.Table) {
			group, category := overTime(r)
			if !slices.Contains(chart.Categories, category) {
				chart.Categories = append(chart.Categories, category)
			}
			if value := r.Number(column); !math.IsNaN(value) && (group == "" || i == 0) {
				chart.Add(figure.Value{Series: cmp.Or(group, names[i]), Category: category, Y: value, Hint: figure.Hint{Tip: fmt.Sprintf("%s: %.4g", r["period"], value)}})
			}
		}
	}
	// The first group may lack a period that a later one has.
	if len(chart.Series) > 1 && !slices.Contains(names, chart.Series[0]) {
		slices.SortStableFunc(chart.Categories, byBeginning)
	}
	return chart
}

// byBeginning orders names that begin with a year, or a year and month, and leaves others as they are.
func byBeginning(a, b string) int {
	var x, y [2]int
	_, _ = fmt.Sscanf(a, "%d-%d", &x[0], &x[1])
	_, _ = fmt.Sscanf(b, "%d-%d", &y[0], &y[1])
	return slices.Compare(x[:], y[:])
}

// Frequency draws the word's rate in each period.
func (h History) Frequency() (*figure.Figure, error) {
	chart := h.chart("uses per million tokens", []string{"per_million"}, []string{""})
	if len(chart.Values) == 0 {
		return nil, Nothing("this run was imported without text, so it has no frequencies")
	}
	return chart.Bars(), nil
}

// Trajectory draws the word's distance from the period before, and from the first.
func (h History) Trajectory() (*figure.Figure, error) {
	chart := h.chart("distance", []string{"distance", "distance_from_first"}, []string{"from the period before", "from the first period"})
	if first := Rows(h.Table)[0]; first["group_name"] == first["period"] {
		return nil, Nothing("this run compares groups, which have no order in time and so no trajectory")
	} else if first["group_name"] != nil {
		chart.Y = "distance from the period before"
	}
	if len(chart.Values) == 0 {
		return nil, nothingf("%q has no distance from one period to the next", h.word)
	}
	if len(h.Rows) == 2 { // the two series are then the same
		chart = h.chart("distance from the first period", []string{"distance"}, []string{""})
		if len(chart.Values) == 1 && !math.IsNaN(Rows(h.Table)[1].Number("distance_from_first")) {
			chart.Values = slices.Insert(chart.Values, 0, figure.Value{Category: chart.Categories[0], Hint: figure.Hint{Tip: chart.Categories[0] + ": 0"}})
		}
	}
	return chart.Lines(), nil
}

// Neighbours reads the word's ten nearest in each period.
func (c Choice) Neighbours(ctx context.Context, db *store.DB) (store.Table, error) {
	return db.Query(ctx, "FROM neighbours_by_period(?, ?, 10)", c.Run, c.Word)
}

func (c Choice) neighbourMap(ctx context.Context, db *store.DB) (*figure.Figure, error) {
	neighbours, err := c.Neighbours(ctx, db)
	if err != nil {
		return nil, err
	}
	return c.Map(ctx, db, neighbours)
}

// Map draws the word in each period among its neighbours. Each of those stands once, as it was when it was nearest.
func (c Choice) Map(ctx context.Context, db *store.DB, neighbours store.Table) (*figure.Figure, error) {
	const most = 60
	periods, err := c.series(ctx, db)
	if err != nil {
		return nil, err
	}
	wanted := figure.Places{Periods: periods}
	for i := range periods {
		wanted.All = append(wanted.All, figure.Place{Word: c.Word, Period: i})
	}
	rows := Rows(neighbours)
	slices.SortStableFunc(rows, func(a, b Row) int { return cmp.Compare(a.Number("rank"), b.Number("rank")) })
	for _, r := range rows {
		place := figure.Place{Word: r.Text("word"), Period: slices.Index(periods, r.Text("period"))}
		if place.Period >= 0 && len(wanted.All) < len(periods)+most && !slices.ContainsFunc(wanted.All, func(p figure.Place) bool { return p.Word == place.Word }) {
			wanted.All = append(wanted.All, place)
		}
	}
	if len(wanted.All) == len(periods) {
		return nil, nothingf("%q has no neighbours here: it is too rare for a vector (see --min-count), or the run has vectors of uses and none of words", c.Word)
	}
	places, err := c.layOut(ctx, db, wanted, 2)
	if err != nil {
		return nil, err
	}
	return places.Map(c.Word), nil
}

// Senses is a word's rows of the view senses.
type Senses struct {
	store.Table
	word string
}

// Senses reads the word's.
func (c Choice) Senses(ctx context.Context, db *store.DB) (Senses, error) {
	table, err := db.Query(ctx, `SELECT sense, period, uses, share, status, context_words FROM senses JOIN periods USING (run, period)
		WHERE run = ? AND model = ? AND word = ? ORDER BY sense, position`, c.Run, c.Model, c.Word)
	return Senses{table, c.Word}, err
}

// Shares draws each period as a bar that its senses divide.
func (s Senses) Shares() (*figure.Figure, error) {
	if len(s.Rows) == 0 {
		return nil, nothingf("this run has no senses for %q; lexshift train --method transformer or elmo finds them for the words of --words", s.word)
	}
	chart := figure.Chart{Y: "share of the sampled uses, %"}
	for _, r := range Rows(s.Table) {
		name, percent := fmt.Sprint("sense ", r["sense"]), 100*r.Number("share")
		chart.Add(figure.Value{Series: name, Category: r.Text("period"), Y: percent, Hint: figure.Hint{Tip: fmt.Sprintf("%s, %s: %.0f%% (%v uses)", name, r["period"], percent, r["uses"])}})
	}
	return chart.Stacks(), nil
}
