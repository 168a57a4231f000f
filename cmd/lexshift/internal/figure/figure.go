// Package figure draws with gonum/plot, the same for pages and for files. It knows no database.
package figure

import (
	"fmt"
	"image/color"
	"math"

	"gonum.org/v1/plot"
	"gonum.org/v1/plot/font"
	"gonum.org/v1/plot/plotter"
	"gonum.org/v1/plot/text"
	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"
)

// Figure is a plot with a legend above it. It carries no title, since a paper gives it a caption.
type Figure struct {
	width, height vg.Length
	plot          *plot.Plot
	heading       string // the name of the y axis, if it is too long to stand beside that
	legend        []key
	spots         []spot       // where the last drawing put what can be pointed at
	columns       []yearColumn // and the years that can be chosen
}

type key struct {
	name   string
	colour color.Color
}

// Hint is what a page says and does when the reader points at something.
type Hint struct {
	Tip, Link string
}

type spot struct {
	Hint
	vg.Rectangle
	round, major bool // only major ones are stops for the Tab key
}

var (
	ink   = color.NRGBA{0x22, 0x26, 0x2b, 0xff}
	muted = color.NRGBA{0x5b, 0x63, 0x6c, 0xff}
	grey  = color.NRGBA{0x8a, 0x93, 0x9c, 0xff}
	faint = color.NRGBA{0xe6, 0xe8, 0xea, 0xff}

	// palette is Okabe and Ito's, which readers with any kind of colour blindness can tell apart. Grey is for a last series of leftovers.
	palette = []color.NRGBA{
		{0x00, 0x72, 0xb2, 0xff}, {0xd5, 0x5e, 0x00, 0xff}, {0x00, 0x9e, 0x73, 0xff}, {0xcc, 0x79, 0xa7, 0xff},
		{0xe6, 0x9f, 0x00, 0xff}, {0x56, 0xb4, 0xe9, 0xff}, {0x33, 0x33, 0x33, 0xff}, {0xf0, 0xe4, 0x42, 0xff}, grey,
	}
	// ramp is viridis without its palest end.
	ramp = []color.NRGBA{{0x44, 0x01, 0x54, 0xff}, {0x3e, 0x4a, 0x89, 0xff}, {0x26, 0x82, 0x8e, 0xff}, {0x35, 0xb7, 0x79, 0xff}, {0xb5, 0xd0, 0x2b, 0xff}}
)

// MaxSeries is how many series get colours that are easy to tell apart.
const MaxSeries = 8

// seriesColour returns the colour of the i-th of n things in no order.
func seriesColour(i, n int) color.NRGBA {
	if n > len(palette) {
		return periodColour(i, n)
	}
	return palette[i]
}

// periodColour returns the colour of the i-th of n things in order.
func periodColour(i, n int) color.NRGBA {
	if n <= 2 {
		return palette[i]
	}
	whole, part := math.Modf(float64(i) / float64(n-1) * float64(len(ramp)-1))
	from, to := ramp[int(whole)], ramp[min(int(whole)+1, len(ramp)-1)]
	mix := func(a, b uint8) uint8 { return uint8(float64(a)*(1-part) + float64(b)*part) }
	return color.NRGBA{mix(from.R, to.R), mix(from.G, to.G), mix(from.B, to.B), 0xff}
}

// PeriodColour is the colour of the i-th of n periods, for CSS.
func PeriodColour(i, n int) string { return css(periodColour(i, n)) }

// SeriesColour is the colour of the i-th of n series, for CSS.
func SeriesColour(i, n int) string { return css(seriesColour(i, n)) }

func css(c color.NRGBA) string { return fmt.Sprintf("#%02x%02x%02x", c.R, c.G, c.B) }

func translucent(c color.NRGBA, alpha uint8) color.NRGBA {
	c.A = alpha
	return c
}

var sans = font.Font{Typeface: "Liberation", Variant: "Sans"}

func textStyle(size vg.Length, colour color.Color) text.Style {
	return text.Style{Color: colour, Font: font.From(sans, size), Handler: plot.DefaultTextHandler}
}

// The widths of figures, in points.
const (
	wide   = 720
	narrow = 380
)

func blank(width, height vg.Length) *Figure {
	f := &Figure{width: width, height: height, plot: plot.New()}
	f.plot.BackgroundColor = nil
	for _, axis := range []*plot.Axis{&f.plot.X, &f.plot.Y} {
		axis.Label.TextStyle.Font, axis.Label.TextStyle.Color, axis.Label.Padding = font.From(sans, 10), muted, 6
		axis.Tick.Label.Font, axis.Tick.Label.Color = font.From(sans, 9), muted
		axis.Color, axis.Tick.Color, axis.Tick.Length, axis.Padding = grey, grey, 4, 0
	}
	return f
}

func withAxes(width, height vg.Length, x, y string) *Figure {
	f := blank(width, height)
	f.nameYAxis(y)
	f.nameXAxis(x)
	f.plot.Y.Tick.Marker = roundTicks{}
	f.plot.Add(&plotter.Grid{Horizontal: draw.LineStyle{Color: faint, Width: 0.5}})
	return f
}

func (f *Figure) addLine(points plotter.XYs, colour color.Color, width vg.Length, dashes ...vg.Length) {
	if len(points) > 1 {
		f.plot.Add(&plotter.Line{XYs: points, LineStyle: draw.LineStyle{Color: colour, Width: width, Dashes: dashes}})
	}
}

const (
	margin    = 10
	legendRow = 15
	keyRoom   = 26 // what a key of the legend takes besides its name
)

// legendPlaces returns where each key begins, from the top left, and the height of them all with the heading below them.
func (f *Figure) legendPlaces() (places []vg.Point, height vg.Length) {
	var at vg.Point
	var bottom vg.Length
	style := textStyle(10, ink)
	for _, k := range f.legend {
		name := f.keyName(k)
		width := style.Width(name) + keyRoom
		if at.X > 0 && at.X+width > f.width-margin {
			at = vg.Point{Y: bottom}
		}
		places = append(places, at)
		bottom = max(bottom, at.Y+legendRow+furtherLines(style, name))
		at.X += width
	}
	if f.heading != "" {
		bottom += legendRow + furtherLines(style, f.heading)
	}
	if bottom == 0 {
		return places, 0
	}
	return places, bottom + 6
}

// keyName returns a key's name in lines that fit the figure.
func (f *Figure) keyName(k key) string {
	return wrapped(textStyle(10, ink), k.name, f.width-2*margin-keyRoom)
}

func (f *Figure) size() (width, height vg.Length) {
	_, legend := f.legendPlaces()
	return f.width, f.height + legend
}

func (f *Figure) draw(canvas vg.Canvas) {
	width, height := f.size()
	c := draw.NewCanvas(canvas, width, height)
	c.SetColor(color.White)
	c.Fill(c.Path())
	c = draw.Crop(c, margin, -margin, margin, -margin)
	places, legend := f.legendPlaces()
	for i, k := range f.legend {
		at := vg.Point{X: c.Min.X + places[i].X, Y: c.Max.Y - places[i].Y - 10}
		c.SetColor(k.colour)
		c.Fill(vg.Rectangle{Min: at.Add(vg.Point{Y: 1}), Max: at.Add(vg.Point{X: 9, Y: 10})}.Path())
		name := f.keyName(k)
		style := textStyle(10, ink)
		c.FillText(style, at.Add(vg.Point{X: 13, Y: -furtherLines(style, name)}), name)
	}
	if f.heading != "" {
		c.FillText(textStyle(10, muted), vg.Point{X: c.Min.X, Y: c.Max.Y - legend + 8}, f.heading)
	}
	f.spots = nil
	f.plot.Draw(draw.Crop(c, 0, 0, 0, -legend))
}
