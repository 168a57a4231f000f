package plots

import (
	"context"
	"fmt"
	"math"
	"slices"
	"strings"

	"lexshift/cmd/lexshift/internal/figure"
	"lexshift/internal/study/evidence"
	"lexshift/store"
)

// History is a word's tables from evidence.History and evidence.Steps.
type History struct {
	Word           string
	Periods, Steps store.Table
}

// Histories is some words' histories, ready to draw.
type Histories []History

func (c Choice) histories(ctx context.Context, db *store.DB) (all Histories, err error) {
	words, err := c.allWords(ctx, db)
	if err != nil {
		return nil, err
	}
	for _, c.Word = range words {
		h := History{Word: c.Word}
		if h.Periods, err = evidence.History(ctx, db, c.WordQuery()); err != nil {
			return nil, err
		}
		if h.Steps, err = evidence.Steps(ctx, db, c.Pair, c.Word); err != nil {
			return nil, err
		}
		all = append(all, h)
	}
	return all, nil
}

// overTime returns a period's group, and its span of time, which the groups share.
func overTime(r evidence.Row) (group, span string) {
	period, group := r.Text("period"), r.Text("group_name")
	if group == "" || group == period {
		return "", period
	}
	return group, strings.TrimPrefix(period, group)[1:]
}

// chart returns a column of the periods, with a category for each span of time and a series for each word and group.
// A shift has the usual range of its step as its band.
func (all Histories) chart(y, column string) (chart figure.Chart) {
	chart.Y = y
	grouped := false
	for _, h := range all {
		steps := map[any]evidence.Row{}
		for _, r := range evidence.Rows(h.Steps) {
			steps[r["period"]] = r
		}
		for _, r := range evidence.Rows(h.Periods) {
			group, span := overTime(r)
			if grouped = grouped || group != ""; !slices.Contains(chart.Categories, span) {
				chart.Categories = append(chart.Categories, span)
			}
			v := figure.Value{Series: strings.TrimSuffix(h.Word+", "+group, ", "), Category: span, Y: r.Number(column)}
			v.Tip = fmt.Sprintf("%s, %s: %.4g", h.Word, r["period"], v.Y)
			if step := steps[r["period"]]; step != nil && column == "shift" {
				v.Low, v.High = step.Number("usual_low"), step.Number("usual_high")
			}
			if !math.IsNaN(v.Y) {
				chart.Add(v)
			}
		}
	}
	if grouped { // the first group may lack a period that a later one has
		slices.SortStableFunc(chart.Categories, byBeginning)
	}
	chart.Categories = withMissingSteps(chart.Categories)
	return chart
}

// byBeginning orders names that begin with a year, or a year and month, and leaves others as they are.
func byBeginning(a, b string) int {
	var x, y [2]int
	_, _ = fmt.Sscanf(a, "%d-%d", &x[0], &x[1])
	_, _ = fmt.Sscanf(b, "%d-%d", &y[0], &y[1])
	return slices.Compare(x[:], y[:])
}

// Frequency draws the words' rates in each period.
func (all Histories) Frequency() (*figure.Figure, error) {
	chart := all.chart("uses per million tokens", "per_million")
	if len(chart.Values) == 0 {
		return nil, evidence.Unavailable("this run was imported without text, so it has no frequencies")
	}
	return chart.Bars(), nil
}

// Trajectory draws the words' shifts from the period before, which is what turning_points compares.
// A run without shifts has distances, and no band.
func (all Histories) Trajectory() (*figure.Figure, error) {
	if first := evidence.Rows(all[0].Periods)[0]; first["group_name"] == first["period"] {
		return nil, evidence.Unavailable("this run compares groups, which have no order in time and so no trajectory")
	}
	y, column := "shift (band: words like it)", "shift"
	if len(all.chart(y, column).Values) == 0 {
		y, column = "distance from the period before", "distance"
	}
	for i, h := range all {
		if len(all[i:i+1].chart(y, column).Values) == 0 {
			return nil, evidence.Unavailablef("%q has no %s from one period to the next", h.Word, column)
		}
	}
	return all.chart(y, column).Lines(), nil
}
