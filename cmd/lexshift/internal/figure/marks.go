package figure

import (
	"image/color"
	"math"
	"slices"

	"gonum.org/v1/plot"
	"gonum.org/v1/plot/plotter"
	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"
)

// mark is a dot, with a label if there is room for one.
type mark struct {
	Hint
	x, y   float64
	radius vg.Length
	colour color.NRGBA
	label  string
	major  bool
}

// marks is a plotter. Earlier marks lie on top, and have the first claim to room for a label.
type marks struct {
	figure *Figure
	all    []mark
}

func (m marks) Len() int                    { return len(m.all) }
func (m marks) XY(i int) (float64, float64) { return m.all[i].x, m.all[i].y }

func (m marks) DataRange() (xmin, xmax, ymin, ymax float64) { return plotter.XYRange(m) }

func square(centre vg.Point, radius vg.Length) vg.Rectangle {
	reach := vg.Point{X: radius, Y: radius}
	return vg.Rectangle{Min: centre.Sub(reach), Max: centre.Add(reach)}
}

func (m marks) Plot(c draw.Canvas, p *plot.Plot) {
	toX, toY := p.Transforms(&c)
	place := func(dot mark) vg.Point { return vg.Point{X: toX(dot.x), Y: toY(dot.y)} }
	shown := slices.DeleteFunc(slices.Clone(m.all), func(dot mark) bool { return dot.x < p.X.Min || dot.x > p.X.Max || dot.y < p.Y.Min || dot.y > p.Y.Max })
	var taken []vg.Rectangle
	for _, dot := range slices.Backward(shown) {
		at := place(dot)
		var circle vg.Path
		circle.Move(at.Add(vg.Point{X: dot.radius}))
		circle.Arc(at, dot.radius, 0, 2*math.Pi)
		circle.Close()
		c.SetColor(dot.colour)
		c.Fill(circle)
		m.figure.spots = append(m.figure.spots, spot{dot.Hint, square(at, dot.radius+1.5), true, dot.major})
		if dot.major {
			taken = append(taken, square(at, dot.radius))
		}
	}
	style := textStyle(10, ink)
	for _, dot := range shown {
		if dot.label == "" {
			continue
		}
		if box, found := freePlace(c, taken, place(dot), dot.radius+2, vg.Point{X: style.Width(label(dot.label)), Y: 10}); found {
			taken = append(taken, box)
			c.FillText(style, box.Min, label(dot.label))
			m.figure.spots = append(m.figure.spots, spot{Hint: dot.Hint, Rectangle: box})
		}
	}
}

// freePlace tries a label beside a point, then above and below it, then at its corners.
func freePlace(c draw.Canvas, taken []vg.Rectangle, at vg.Point, gap vg.Length, size vg.Point) (vg.Rectangle, bool) {
	for _, side := range []vg.Point{{X: 1}, {X: -1}, {Y: 1}, {Y: -1}, {X: 1, Y: 1}, {X: 1, Y: -1}, {X: -1, Y: 1}, {X: -1, Y: -1}} {
		corner := vg.Point{X: at.X + side.X*(gap+size.X/2) - size.X/2, Y: at.Y + side.Y*(gap+size.Y/2) - size.Y/2}
		box := vg.Rectangle{Min: corner, Max: corner.Add(size)}
		if c.Contains(box.Min) && c.Contains(box.Max) && !slices.ContainsFunc(taken, func(other vg.Rectangle) bool {
			return box.Min.X-1 < other.Max.X && other.Min.X < box.Max.X+1 && box.Min.Y < other.Max.Y && other.Min.Y < box.Max.Y
		}) {
			return box, true
		}
	}
	return vg.Rectangle{}, false
}

// bar is a plotter of one rectangle.
type bar struct {
	Hint
	figure                   *Figure
	left, right, bottom, top float64
	colour                   color.NRGBA
}

func (b bar) DataRange() (xmin, xmax, ymin, ymax float64) {
	return b.left, b.right, min(b.bottom, b.top), max(b.bottom, b.top)
}

func (b bar) Plot(c draw.Canvas, p *plot.Plot) {
	toX, toY := p.Transforms(&c)
	left, right, bottom, top := b.DataRange()
	box := vg.Rectangle{Min: vg.Point{X: toX(left), Y: toY(bottom)}, Max: vg.Point{X: toX(right), Y: toY(top)}}
	c.SetColor(b.colour)
	c.Fill(box.Path())
	b.figure.spots = append(b.figure.spots, spot{Hint: b.Hint, Rectangle: box})
}
