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

// View is from where a layout in three dimensions is seen. The angles are in degrees.
type View struct{ Yaw, Pitch, Zoom float64 }

// project turns about the vertical axis and then the horizontal one. space.js does the same.
func (v View) project(p tsne.Point) plotter.XY {
	sinYaw, cosYaw := math.Sincos(v.Yaw * math.Pi / 180)
	sinPitch, cosPitch := math.Sincos(v.Pitch * math.Pi / 180)
	depth := p[2]*cosYaw - p[0]*sinYaw
	return plotter.XY{X: v.Zoom * (p[0]*cosYaw + p[2]*sinYaw), Y: v.Zoom * (p[1]*cosPitch - depth*sinPitch)}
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
	for i, place := range p.All {
		m := p.mark(place, plotter.XY{X: place.At[0], Y: place.At[1]}, 2.5)
		if m.label, m.major = place.Word, true; place.Word == word {
			m.label, m.radius = word+" "+p.Periods[place.Period], 5.5
		}
		if place.Follows {
			f.addLine(plotter.XYs{{X: p.All[i-1].At[0], Y: p.All[i-1].At[1]}, {X: m.x, Y: m.y}}, muted, 1.25, 4, 3)
		}
		dots.all = append(dots.all, m)
	}
	f.plot.Add(dots)
	pad(&f.plot.X, 0.12)
	pad(&f.plot.Y, 0.07)
	return f
}
