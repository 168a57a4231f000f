package figure

import (
	"slices"

	"gonum.org/v1/plot"
	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"
)

// Gap is a stretch of Time from which there are no texts.
type Gap struct {
	Name        string
	First, Last float64
}

// shades draws gaps over the whole height of the axes.
type shades []Gap

var shadeColour = translucent(grey, 0x28)

func (s shades) Plot(c draw.Canvas, p *plot.Plot) {
	x, _ := p.Transforms(&c)
	for _, g := range s {
		left, right := x(max(g.First, p.X.Min)), x(min(g.Last, p.X.Max))
		if left < right {
			c.FillPolygon(shadeColour, []vg.Point{{X: left, Y: c.Min.Y}, {X: right, Y: c.Min.Y}, {X: right, Y: c.Max.Y}, {X: left, Y: c.Max.Y}})
		}
	}
}

// addGaps shades the gaps that the axis of time reaches, and names them in the legend, before any remark. Call it once that axis has its range.
func (f *Figure) addGaps(gaps []Gap, remark string) {
	shown := slices.DeleteFunc(slices.Clone(gaps), func(g Gap) bool { return g.Last <= f.plot.X.Min || g.First >= f.plot.X.Max })
	if len(shown) == 0 {
		return
	}
	name := "no texts"
	if len(shown) == 1 {
		name += " from " + shown[0].Name
	}
	f.plot.Add(shades(shown))
	f.legend = append(f.legend, key{name + remark, shadeColour})
}

// betweenGaps cuts some points, which are in order, wherever a gap lies between two of them.
func betweenGaps(points []Point, gaps []Gap) (stretches [][]Point) {
	for i, p := range points {
		if i == 0 || slices.ContainsFunc(gaps, func(g Gap) bool { return points[i-1].X < g.First && g.Last < p.X }) {
			stretches = append(stretches, nil)
		}
		stretches[len(stretches)-1] = append(stretches[len(stretches)-1], p)
	}
	return stretches
}
