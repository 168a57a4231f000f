package figure

import (
	"math"

	"gonum.org/v1/plot/plotter"
	"gonum.org/v1/plot/vg"

	"lexshift/internal/tsne"
)

// Place is a word in a period, laid out by t-SNE.
type Place struct {
	Hint
	Word   string
	Period int // in Places.Periods
	At     tsne.Point
	// Follows says that a line joins it to the place before.
	Follows bool
}

// Places is a layout. A word's places stand together, in the order of time.
type Places struct {
	Periods []string
	All     []Place
}

// View is from where a layout in three dimensions is seen. The angles are in degrees. At a zoom of 1 all of it is in sight.
// PanX and PanY move it to the right and up, by so many times half the height of the figure.
type View struct{ Yaw, Pitch, Zoom, PanX, PanY float64 }

// project turns about the vertical axis and then the horizontal one. space.js does the same.
func (v View) project(p tsne.Point) plotter.XY {
	sinYaw, cosYaw := math.Sincos(v.Yaw * math.Pi / 180)
	sinPitch, cosPitch := math.Sincos(v.Pitch * math.Pi / 180)
	depth := p[2]*cosYaw - p[0]*sinYaw
	return plotter.XY{X: v.PanX + v.Zoom*(p[0]*cosYaw+p[2]*sinYaw), Y: v.PanY + v.Zoom*(p[1]*cosPitch-depth*sinPitch)}
}

func (p Places) frame(width, height vg.Length) *Figure {
	f := blank(width, height)
	f.plot.HideAxes()
	for i, name := range p.Periods {
		f.legend = append(f.legend, key{name, periodColour(i, len(p.Periods))})
	}
	return f
}

func (p Places) mark(place Place, at plotter.XY, radius vg.Length) mark {
	return mark{Hint: place.Hint, x: at.X, y: at.Y, radius: radius, colour: periodColour(place.Period, len(p.Periods))}
}

// Space draws every word's path, named at its end, with three great circles for the eye to hold on to.
func (p Places) Space(view View) *Figure {
	const height = 520
	f := p.frame(wide, height)
	for axis := range 3 {
		var circle plotter.XYs
		for degrees := 0.0; degrees <= 360; degrees += 5 {
			var point tsne.Point
			point[(axis+1)%3], point[(axis+2)%3] = math.Sincos(degrees * math.Pi / 180)
			circle = append(circle, view.project(point))
		}
		f.addLine(circle, faint, 0.75)
	}
	dots := marks{figure: f}
	for i, place := range p.All {
		if place.Follows {
			f.addLine(plotter.XYs{view.project(p.All[i-1].At), view.project(place.At)}, translucent(grey, 0xa0), 0.75)
		}
		m := p.mark(place, view.project(place.At), 3)
		if i == len(p.All)-1 || p.All[i+1].Word != place.Word {
			m.label, m.major = place.Word, true
		}
		dots.all = append(dots.all, m)
	}
	f.plot.Add(dots)
	const reach = 1.04
	across := reach * (wide - 2.0*margin) / (height - 2*margin)
	f.plot.X.Min, f.plot.X.Max, f.plot.Y.Min, f.plot.Y.Max = -across, across, -reach, reach
	return f
}

// Map draws one word's path, with its periods named, among other words.
func (p Places) Map(word string) *Figure {
	f := p.frame(wide, 380)
	if len(p.All) < 25 {
		f = p.frame(430, 270)
	}
	dots := marks{figure: f}
	for _, place := range p.All {
		m := p.mark(place, plotter.XY{X: place.At[0], Y: place.At[1]}, 2.5)
		if m.label, m.major = place.Word, true; place.Word == word {
			m.label, m.radius = word+" "+p.Periods[place.Period], 5.5
		}
		dots.all = append(dots.all, m)
	}
	width, height := float64(f.width-2*margin), float64(f.height-2*margin)
	dots.spread(width, height)
	for i, m := range dots.all {
		if p.All[i].Follows {
			f.addLine(plotter.XYs{{X: dots.all[i-1].x, Y: dots.all[i-1].y}, {X: m.x, Y: m.y}}, grey, 1.25, 4, 3)
		}
	}
	f.plot.Add(dots)
	f.plot.X.Min, f.plot.X.Max, f.plot.Y.Min, f.plot.Y.Max = 0, width, 0, height
	return f
}

// spread scales the marks to an area in points, and nudges them apart until each has room for its label on the right.
func (m marks) spread(width, height float64) {
	const line, edge = 13, 9
	left, right, bottom, top := m.DataRange()
	lengths := make([]float64, len(m.all))
	for i := range m.all {
		dot := &m.all[i]
		lengths[i] = float64(textStyle(10, ink).Width(label(dot.label))+dot.radius) + 12
		dot.x, dot.y = (0.05+0.75*(dot.x-left)/max(right-left, 1e-9))*width, (0.1+0.8*(dot.y-bottom)/max(top-bottom, 1e-9))*height
	}
	for round, crowded := 0, true; crowded && round < 500; round++ {
		crowded = false
		for i := range m.all {
			a := &m.all[i]
			for j := range i {
				b := &m.all[j]
				across, up := min(a.x+lengths[i]-b.x, b.x+lengths[j]-a.x), line-math.Abs(a.y-b.y)
				if across <= 0 || up <= 0 {
					continue
				}
				if crowded = true; across < up {
					step := math.Copysign(across/2+0.1, a.x-b.x)
					a.x, b.x = a.x+step, b.x-step
				} else {
					step := math.Copysign(up/2+0.1, a.y-b.y)
					a.y, b.y = a.y+step, b.y-step
				}
			}
			a.x, a.y = max(min(a.x, width-lengths[i]), edge), max(min(a.y, height-edge), edge)
		}
	}
}
