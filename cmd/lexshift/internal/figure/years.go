package figure

import (
	"fmt"
	"math"
	"strings"

	"gonum.org/v1/plot"
	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"

	"lexshift/internal/input/date"
)

// Years is a span of years with both its ends. An end that is 0 is open, and -44 is 44 BC.
type Years struct {
	Name        string
	First, Last int
}

// yearColumn is a strip of a figure, over its whole height, by which a reader of a page chooses some years.
type yearColumn struct {
	Years
	vg.Rectangle
}

// yearColumns is a plotter that divides an axis of Time into columns of whole years, and shades the chosen years.
type yearColumns struct {
	figure *Figure
	years  float64 // in a column
	// lead is how far before its first Time a year begins, so that the marks of a year or a month stand in the middle of their room.
	lead   float64
	chosen *Years
}

var chosenColour = translucent(palette[4], 0x38)

// addYearColumns makes the years of an axis of Time choosable, so many at a time. Call it before the marks are added, which then lie on top.
func (f *Figure) addYearColumns(years float64, byMonth bool, chosen *Years) {
	columns := yearColumns{figure: f, years: years, lead: 0.5, chosen: chosen}
	if byMonth {
		columns.lead /= 12
	}
	f.plot.Add(columns)
	if chosen != nil {
		f.legend = append(f.legend, key{chosen.Name, chosenColour})
	}
}

func (y yearColumns) Plot(c draw.Canvas, p *plot.Plot) {
	toX, _ := p.Transforms(&c)
	strip := func(first, last float64) vg.Rectangle {
		left := toX(min(max(first-y.lead, p.X.Min), p.X.Max))
		right := toX(min(max(last+1-y.lead, p.X.Min), p.X.Max))
		return vg.Rectangle{Min: vg.Point{X: left, Y: c.Min.Y}, Max: vg.Point{X: max(left, right), Y: c.Max.Y}}
	}
	y.figure.columns = nil
	for first := y.years * math.Floor((p.X.Min+y.lead)/y.years); first-y.lead < p.X.Max; first += y.years {
		last := first + y.years - 1
		y.figure.columns = append(y.figure.columns, yearColumn{Years{First: yearAt(first), Last: yearAt(last)}, strip(first, last)})
	}
	if y.chosen != nil {
		c.SetColor(chosenColour)
		c.Fill(strip(timeOfEnd(y.chosen.First, p.X.Min-1), timeOfEnd(y.chosen.Last, p.X.Max)).Path())
	}
}

// yearAt returns the year of a whole Time, on whose axis 0 is 1 BC.
func yearAt(time float64) int {
	if time <= 0 {
		return int(time) - 1
	}
	return int(time)
}

// timeOfEnd returns the Time of an end of some Years, or another Time for an open end.
func timeOfEnd(year int, open float64) float64 {
	if year == 0 {
		return open
	}
	return Time(date.InYear(year))
}

// columnsSVG returns an invisible shape for each column of the last drawing. The page's fields for years do the same for a keyboard.
func (f *Figure) columnsSVG() string {
	if f.columns == nil {
		return ""
	}
	_, height := f.size()
	var shapes strings.Builder
	for _, column := range f.columns {
		size := column.Size()
		fmt.Fprintf(&shapes, `<rect data-first="%d" data-last="%d" x="%.2f" y="%.1f" width="%.2f" height="%.1f"/>`,
			column.First, column.Last, column.Min.X, height-column.Max.Y, size.X, size.Y)
	}
	return `<g class="years" aria-hidden="true" fill="transparent">` + shapes.String() + "</g>"
}
