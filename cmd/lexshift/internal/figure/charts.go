package figure

import (
	"slices"

	"gonum.org/v1/plot/plotter"
	"gonum.org/v1/plot/vg"
)

// Value is a number for one category of a series.
type Value struct {
	Hint
	Series, Category string
	Y                float64
	Low, High        float64 // an interval, unless they are equal
}

// Chart is values over named categories.
type Chart struct {
	Y string // the name of the axis
	// Series decides the colours, so that one without values leaves those of the others as they are.
	Series, Categories []string
	Values             []Value
	Wide               bool
}

// Add appends a value, and its series and category if they are new.
func (c *Chart) Add(v Value) {
	if !slices.Contains(c.Series, v.Series) {
		c.Series = append(c.Series, v.Series)
	}
	if !slices.Contains(c.Categories, v.Category) {
		c.Categories = append(c.Categories, v.Category)
	}
	c.Values = append(c.Values, v)
}

// each calls visit for every series that has values, which is the nth of so many.
func (c Chart) each(visit func(f *Figure, values []Value, series, nth, many int)) *Figure {
	width, height := vg.Length(narrow), vg.Length(210)
	if c.Wide {
		width, height = wide, 300
	}
	f, bySeries := withAxes(width, height, "", c.Y), map[string][]Value{}
	for _, v := range c.Values {
		bySeries[v.Series] = append(bySeries[v.Series], v)
	}
	nth := 0
	for series, name := range c.Series {
		if values := bySeries[name]; values != nil {
			visit(f, values, series, nth, len(bySeries))
			if nth++; name != "" {
				f.legend = append(f.legend, key{name, seriesColour(series, len(c.Series))})
			}
		}
	}
	f.plot.Y.Min, f.plot.Y.Max = min(f.plot.Y.Min, 0), max(f.plot.Y.Max, 0)
	pad(&f.plot.Y, 0.05)
	f.categories(c.Categories)
	return f
}

func (c Chart) x(v Value) float64 { return float64(slices.Index(c.Categories, v.Category)) }

// barRoom is the share of a category's width that its bars take. A few categories would else give bars like walls.
func (c Chart) barRoom(bars int) float64 { return min(0.8, 0.2*float64(bars*len(c.Categories))) }

// Bars draws the series side by side.
func (c Chart) Bars() *Figure {
	return c.each(func(f *Figure, values []Value, series, nth, many int) {
		width := c.barRoom(many) / float64(many)
		for _, v := range values {
			middle := c.x(v) + (float64(nth)-float64(many-1)/2)*width
			f.plot.Add(bar{v.Hint, f, middle - 0.46*width, middle + 0.46*width, 0, v.Y, seriesColour(series, len(c.Series))})
			if v.Low != v.High {
				f.addLine(plotter.XYs{{X: middle, Y: v.Low}, {X: middle, Y: v.High}}, ink, 0.75)
			}
		}
	})
}

// Stacks draws the series on top of each other.
func (c Chart) Stacks() *Figure {
	tops, half := map[string]float64{}, c.barRoom(1)/2
	return c.each(func(f *Figure, values []Value, series, _, _ int) {
		for _, v := range values {
			f.plot.Add(bar{v.Hint, f, c.x(v) - half, c.x(v) + half, tops[v.Category], tops[v.Category] + v.Y, seriesColour(series, len(c.Series))})
			tops[v.Category] += v.Y
		}
	})
}

// Lines joins the values of each series, and leaves a gap where a category has none. Intervals make a band.
func (c Chart) Lines() *Figure {
	return c.each(func(f *Figure, values []Value, series, _, _ int) {
		dots, colour, first := marks{figure: f}, seriesColour(series, len(c.Series)), 0
		var points []Point
		for i, v := range values {
			dots.all = append(dots.all, mark{Hint: v.Hint, x: c.x(v), y: v.Y, radius: 3, colour: colour})
			if points = append(points, Point{X: c.x(v), Y: v.Y, Low: v.Low, High: v.High}); i == len(values)-1 || c.x(values[i+1]) != c.x(v)+1 {
				f.addBand(points[first:], 0.1, colour)
				f.addLine(xys(points[first:], func(p Point) float64 { return p.Y }), colour, 1.5)
				first = i + 1
			}
		}
		f.plot.Add(dots)
	})
}
