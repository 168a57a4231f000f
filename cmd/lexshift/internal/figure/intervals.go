package figure

import (
	"math"

	"gonum.org/v1/plot"
	"gonum.org/v1/plot/plotter"
	"gonum.org/v1/plot/vg"
)

// Interval is a named estimate with its bounds.
type Interval struct {
	Hint
	Name         string
	Series       int // its place in Intervals.Series
	X, Low, High float64
	Absent       bool // it could not be measured
}

// Intervals is estimates of one quantity.
type Intervals struct {
	X string // the name of the axis
	// OfTime says that the estimates are of Time, and ByMonth that they have months. Any others are set against zero.
	OfTime, ByMonth bool
	Series          []string // decides the colours; one without estimates stays out of the legend
	All             []Interval
	Gaps            []Gap  // of estimates of Time
	Chosen          *Years // to mark among estimates of Time, or nil
}

// MaxRows is how many estimates Rows has room for.
const MaxRows = 60

// Rows draws a dot with a whisker for each estimate, the first at the top.
func (s Intervals) Rows() *Figure {
	const rowHeight = 14
	f := s.blank(70)
	style := f.plot.Y.Tick.Label
	dots := marks{figure: f}
	var names plot.ConstantTicks
	rows := 0.0 // so far, of which a name of several lines takes more than one
	for _, e := range s.All {
		name := e.Name
		if e.Absent {
			name += " (too few uses)"
		}
		name = wrapped(style, name, f.width*rowNameShare)
		further := float64(furtherLines(style, name) / rowHeight)
		y := -rows - further/2
		rows += 1 + further
		names = append(names, plot.Tick{Value: y, Label: name})
		if e.Absent {
			continue
		}
		colour := seriesColour(e.Series, len(s.Series))
		f.addLine(plotter.XYs{{X: e.Low, Y: y}, {X: e.High, Y: y}}, colour, 1.5)
		dots.all = append(dots.all, mark{Hint: e.Hint, x: e.X, y: y, radius: 3, colour: colour, major: true})
	}
	f.height += rowHeight * vg.Length(rows)
	bottom := 0.3 - rows
	if !s.OfTime {
		f.addLine(plotter.XYs{{Y: bottom}, {Y: 0.7}}, grey, 0.75, 3, 3)
	}
	if dots.all != nil {
		f.plot.Add(dots)
	}
	f.plot.Y.Tick.Marker, f.plot.Y.Tick.Label.Color, f.plot.Y.Min, f.plot.Y.Max = names, ink, bottom, 0.7
	widen(&f.plot.X, 0.03)
	f.addGaps(s.Gaps, "")
	return f
}

// Stacks piles up a dot for each of any number of times, the first at the bottom, so that a wave shows as a peak.
// Over more than 100 steps of time, neighbouring ones share a pile.
func (s Intervals) Stacks(y string) *Figure {
	f := s.blank(340)
	unit := 1.0
	if s.ByMonth {
		unit /= 12
	}
	step := s.pileWidth(unit)
	dots, heights, tallest := marks{figure: f}, map[float64]float64{}, 0.0
	for _, e := range s.All {
		x := math.Floor((e.X+unit/2)/step)*step + (step-unit)/2 // the middle of its pile's time
		heights[x]++
		tallest = max(tallest, heights[x])
		dots.all = append(dots.all, mark{Hint: e.Hint, x: x, y: heights[x], colour: seriesColour(e.Series, len(s.Series))})
	}
	for i := range dots.all {
		dots.all[i].radius = vg.Length(min(max(140/tallest, 1.2), 3))
	}
	f.plot.Add(dots)
	f.nameYAxis(y)
	f.plot.Y.Min, f.plot.Y.Max = 0, max(tallest*1.04, 7)
	widen(&f.plot.X, 0.02)
	f.addGaps(s.Gaps, "; a dot there may be of any time in it")
	return f
}

// pileWidth returns the least multiple of a unit of Time that divides the estimates into about 100 piles or fewer.
func (s Intervals) pileWidth(unit float64) float64 {
	first, last := math.Inf(1), math.Inf(-1)
	for _, e := range s.All {
		first, last = min(first, e.X), max(last, e.X)
	}
	return unit * max(1, math.Ceil((last-first)/unit/100))
}

// blank returns the axes, and the legend of the series that occur.
func (s Intervals) blank(height vg.Length) *Figure {
	f, occurs := withAxes(wide, height, s.X, ""), map[int]bool{}
	if f.plot.X.Tick.Marker = (roundTicks{}); s.OfTime {
		f.plot.X.Tick.Marker = timeTicks{s.ByMonth}
	}
	for _, e := range s.All {
		occurs[e.Series] = true
	}
	for i, name := range s.Series {
		if occurs[i] {
			f.legend = append(f.legend, key{name, seriesColour(i, len(s.Series))})
		}
	}
	if s.OfTime {
		f.addYearColumns(s.pileWidth(1), s.ByMonth, s.Chosen)
	}
	return f
}
