package figure

import (
	"fmt"
	"image/color"
	"math"
	"slices"

	"gonum.org/v1/plot"
	"gonum.org/v1/plot/plotter"

	"lexshift/internal/input/date"
)

// Time returns the place of a date on an axis of time: years, with months as twelfths, and with 1 BC as 0.
func Time(d date.Date) float64 { return float64(d.Start().Year()) + float64(max(d.Month, 1)-1)/12 }

// timeTicks marks an axis of Time with years, or over a short span of monthly dates with months.
type timeTicks struct{ byMonth bool }

func (t timeTicks) Ticks(least, most float64) (ticks []plot.Tick) {
	if t.byMonth && most-least < 4 {
		step := map[bool]int{false: 1, true: 3}[most-least > 0.75] * map[bool]int{false: 1, true: 2}[most-least > 2]
		for month := int(math.Ceil(least * 12)); float64(month) <= most*12; month++ {
			if month%step == 0 {
				ticks = append(ticks, plot.Tick{Value: float64(month) / 12, Label: fmt.Sprintf("%d-%02d", month/12, month%12+1)})
			}
		}
		return ticks
	}
	for _, tick := range (roundTicks{}).Ticks(least, most) {
		switch year := math.Round(tick.Value); {
		case math.Abs(year-tick.Value) > 1e-6:
		case year == 0:
			ticks = append(ticks, plot.Tick{Value: 1, Label: "AD 1"})
		default:
			d := date.InYear(int(year))
			ticks = append(ticks, plot.Tick{Value: Time(d), Label: d.Spoken()})
		}
	}
	return ticks
}

// Point is a value with its band, and with what a fitted curve has there.
type Point struct {
	Hint
	X, Y, Low, High, Fitted float64
}

func xys(points []Point, y func(Point) float64) (line plotter.XYs) {
	for _, p := range points {
		line = append(line, plotter.XY{X: p.X, Y: y(p)})
	}
	return line
}

// addBand shades from Low to High along some points, if they have any. That of a single point reaches so far to each side.
func (f *Figure) addBand(points []Point, reach float64, colour color.NRGBA) {
	if !slices.ContainsFunc(points, func(p Point) bool { return p.Low != p.High }) {
		return
	}
	if len(points) == 1 {
		points = []Point{points[0], points[0]}
		points[0].X, points[1].X = points[0].X-reach, points[1].X+reach
	}
	high := xys(points, func(p Point) float64 { return p.High })
	slices.Reverse(high)
	f.plot.Add(&plotter.Polygon{XYs: []plotter.XYs{append(xys(points, func(p Point) float64 { return p.Low }), high...)}, Color: translucent(colour, 0x30)})
}

// Curve is a share in percent over Time, with the interval of its onset.
type Curve struct {
	Name   string
	Points []Point
	Onset  Interval
}

// Curves draws each curve as dots in a band, with its fitted rise as a line and its onset as a whisker above them all.
// Neither band nor line crosses a gap.
func Curves(y string, byMonth bool, curves []Curve, gaps []Gap) *Figure {
	f, top := withAxes(wide, 300, "", y), 0.0
	for _, c := range curves {
		for _, p := range c.Points {
			top = max(top, p.High)
		}
	}
	for i, c := range curves {
		dots, colour, height := marks{figure: f}, seriesColour(i, len(curves)), top*(1.05+0.035*float64(len(curves)-1-i))
		for _, p := range c.Points {
			dots.all = append(dots.all, mark{Hint: p.Hint, x: p.X, y: p.Y, radius: 1.8, colour: colour})
		}
		dots.all = append(dots.all, mark{Hint: c.Onset.Hint, x: c.Onset.X, y: height, radius: 3, colour: colour})
		for _, points := range betweenGaps(c.Points, gaps) {
			f.addBand(points, 0, colour)
			f.addLine(xys(points, func(p Point) float64 { return p.Fitted }), colour, 1.5)
		}
		f.addLine(plotter.XYs{{X: c.Onset.X}, {X: c.Onset.X, Y: height}}, colour, 0.5, 2, 2)
		f.addLine(plotter.XYs{{X: c.Onset.Low, Y: height}, {X: c.Onset.High, Y: height}}, colour, 1.5)
		f.plot.Add(dots)
		f.legend = append(f.legend, key{c.Name, colour})
	}
	f.plot.X.Tick.Marker, f.plot.Y.Min, f.plot.Y.Max = timeTicks{byMonth}, 0, f.plot.Y.Max*1.03
	widen(&f.plot.X, 0.01)
	f.addGaps(gaps, "")
	return f
}

// widen gives an axis a share of its range at each end, and an axis without a range some room around its one value.
func widen(axis *plot.Axis, share float64) {
	room := share * (axis.Max - axis.Min)
	if room == 0 {
		room = 1
	}
	axis.Min, axis.Max = axis.Min-room, axis.Max+room
}
