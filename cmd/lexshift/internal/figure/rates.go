package figure

// Series is a named line over Time.
type Series struct {
	Name   string
	Points []Point
}

// Rates draws each series as a line in a band, neither of which crosses a gap. The axis ends at half as much again as
// the highest value, and cuts the bands there, so that a step with little text does not flatten the curves. A point without an interval has no band.
func Rates(y string, byMonth, isWide bool, all []Series, gaps []Gap) *Figure {
	f := withAxes(narrow, 210, "", y)
	if isWide {
		f = withAxes(wide, 300, "", y)
	}
	highest := 0.0
	for i, series := range all {
		dots, colour := marks{figure: f}, seriesColour(i, len(all))
		for _, p := range series.Points {
			highest = max(highest, p.Y)
			dots.all = append(dots.all, mark{Hint: p.Hint, x: p.X, y: p.Y, radius: 1.8, colour: colour})
		}
		for _, points := range betweenGaps(series.Points, gaps) {
			for _, bounded := range withIntervals(points) {
				f.addBand(bounded, 0, colour)
			}
			f.addLine(xys(points, func(p Point) float64 { return p.Y }), colour, 1.5)
		}
		f.plot.Add(dots)
		f.legend = append(f.legend, key{series.Name, colour})
	}
	f.plot.X.Tick.Marker, f.plot.Y.Min = timeTicks{byMonth}, 0
	if highest > 0 {
		f.plot.Y.Max = min(f.plot.Y.Max, 1.5*highest)
	}
	pad(&f.plot.Y, 0.03)
	widen(&f.plot.X, 0.01)
	f.addGaps(gaps, "")
	return f
}

// withIntervals returns the runs of points that have an interval. A band that narrowed to any other would pass for certainty.
func withIntervals(points []Point) [][]Point {
	runs := [][]Point{nil}
	for _, p := range points {
		if last := len(runs) - 1; p.Low == p.High {
			runs = append(runs, nil)
		} else {
			runs[last] = append(runs[last], p)
		}
	}
	return runs
}
