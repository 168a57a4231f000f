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

// History is a word in each period, and its steps between them.
type History struct {
	Word    string
	Periods []evidence.InPeriod
	Steps   []evidence.Step
	Extent  evidence.Extent // of the run
}

// Histories is some words' histories, ready to draw.
type Histories []History

// histories returns those of the chosen words, where a query counts as one.
func (c Choice) histories(ctx context.Context, db *store.DB) (all Histories, err error) {
	if c.Asked, err = c.askInRun(ctx, db); err != nil {
		return nil, err
	}
	return c.historiesOf(ctx, db, c.Asked.Words)
}

// trajectories returns the histories of the chosen words, and of each form of a query.
func (c Choice) trajectories(ctx context.Context, db *store.DB) (Histories, error) {
	words, err := c.runWords(ctx, db)
	if err != nil {
		return nil, err
	}
	return c.historiesOf(ctx, db, words)
}

func (c Choice) historiesOf(ctx context.Context, db *store.DB, words []string) (all Histories, err error) {
	extent, err := evidence.ExtentOf(ctx, db, c.Run)
	if err != nil {
		return nil, err
	}
	for _, c.Word = range words {
		h := History{Word: c.Word, Extent: extent}
		if h.Periods, err = c.WordQuery().ReadHistory(ctx, db); err != nil {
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
func overTime(p evidence.InPeriod) (group, span string) {
	if p.Group == "" || p.Group == p.Period {
		return "", p.Period
	}
	return p.Group, strings.TrimPrefix(p.Period, p.Group)[1:]
}

// quantity is something that a word has in each period.
type quantity struct {
	name, axis string
	of         func(evidence.InPeriod) float64
	hasBand    bool // whether it is drawn with the usual range of its step
}

var (
	rate     = quantity{"rate", "uses per million tokens", func(p evidence.InPeriod) float64 { return p.PerMillion }, false}
	shift    = quantity{"shift", "shift (band: words like it)", func(p evidence.InPeriod) float64 { return p.Shift }, true}
	distance = quantity{"distance", "distance from the period before", func(p evidence.InPeriod) float64 { return p.Distance }, false}
)

// chart returns a quantity, with a category for each span of time and a series for each word and group.
func (all Histories) chart(y quantity) (chart figure.Chart) {
	chart.Y = y.axis
	grouped := false
	for _, h := range all {
		for _, p := range h.Periods {
			group, span := overTime(p)
			span = h.Extent.Heading(span)
			grouped = grouped || group != ""
			if !slices.Contains(chart.Categories, span) {
				chart.Categories = append(chart.Categories, span)
			}
			v := figure.Value{Series: strings.TrimSuffix(h.Word+", "+group, ", "), Category: span, Y: y.of(p)}
			v.Tip = fmt.Sprintf("%s, %s: %.4g", h.Word, p.Period, v.Y)
			step := slices.IndexFunc(h.Steps, func(s evidence.Step) bool { return s.Period == p.Period })
			if y.hasBand && step >= 0 {
				v.Low, v.High = h.Steps[step].UsualLow, h.Steps[step].UsualHigh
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
	chart := all.chart(rate)
	if len(chart.Values) == 0 {
		return nil, evidence.Unavailable("this run was imported without text, so it has no frequencies")
	}
	return chart.Bars(), nil
}

// Trajectory draws the words' shifts from the period before, which is what turning_points compares.
// A run without shifts has distances, and no band.
func (all Histories) Trajectory() (*figure.Figure, error) {
	if first := all[0].Periods[0]; first.Group == first.Period {
		return nil, evidence.Unavailable("this run compares groups, which have no order in time and so no trajectory")
	}
	y := shift
	if len(all.chart(y).Values) == 0 {
		y = distance
	}
	for i, h := range all {
		if len(all[i:i+1].chart(y).Values) == 0 {
			return nil, evidence.Unavailablef("%q has no %s from one period to the next", h.Word, y.name)
		}
	}
	return all.chart(y).Lines(), nil
}
