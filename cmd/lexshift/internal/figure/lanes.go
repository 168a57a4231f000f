package figure

import (
	"gonum.org/v1/plot"
	"gonum.org/v1/plot/plotter"
	"gonum.org/v1/plot/text"
	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"
)

// Lane is a share over Time, in steps that may be of any length.
type Lane struct {
	Name  string
	Steps []Step
	Event *Event // or nil
}

// Step is a share from 0 to 1, with its interval, that holds from one Time to another.
type Step struct {
	Hint
	From, To         float64
	Share, Low, High float64
}

// Event is a moment that is marked on a lane.
type Event struct {
	Hint
	Label string
	At    float64
	// Doubts are other moments at which it may have been.
	Doubts []Point
}

// laneStride is the height of a lane with the room for its heading, where its shares take 1.
const laneStride = 1.5

// Lanes draws each lane below the one before, on one axis of time, so that any number of bands stay apart.
// A step is a level line in its band. Time between two steps stays empty.
func Lanes(x string, byMonth bool, lanes []Lane) *Figure {
	height := vg.Length(max(56, min(100, 270/len(lanes))))
	headroom := 0.25 // above the first lane, in heights of its shares
	for _, lane := range lanes {
		if further := furtherLines(textStyle(10, ink), lane.heading()); further > 0 {
			height = max(height, 3*(further+20)) // of which the heading has a third
			headroom = laneStride - 1
		}
	}
	f := blank(wide, 50+height*vg.Length(len(lanes)))
	f.nameXAxis(x)
	var ticks plot.ConstantTicks
	for i := range lanes {
		floor := laneFloor(i)
		ticks = append(ticks, plot.Tick{Value: floor, Label: "0"}, plot.Tick{Value: floor + 0.5, Label: "50"}, plot.Tick{Value: floor + 1, Label: "100%"})
	}
	f.plot.Y.Tick.Marker = ticks
	f.plot.Y.Width, f.plot.Y.Tick.Length = 0, 0
	f.plot.Y.Padding = 4
	f.plot.Add(&plotter.Grid{Horizontal: draw.LineStyle{Color: faint, Width: 0.5}})
	for i, lane := range lanes {
		f.addLane(lane, i, len(lanes))
	}
	f.plot.Add(laneHeadings(lanes))
	f.plot.X.Tick.Marker = timeTicks{byMonth}
	f.plot.Y.Min, f.plot.Y.Max = laneFloor(len(lanes)-1)-0.1, 1+headroom
	widen(&f.plot.X, 0.01)
	return f
}

// heading returns the lane's name in lines that fit above it.
func (lane Lane) heading() string {
	const besideName = 70 // the margins, the shares' axis and the swatch
	return wrapped(textStyle(10, ink), lane.Name, wide-besideName)
}

func laneFloor(i int) float64 { return -laneStride * float64(i) }

// addLane draws the steps and the event of the i-th of n lanes.
func (f *Figure) addLane(lane Lane, i, n int) {
	floor, colour := laneFloor(i), seriesColour(i, n)
	for at, s := range lane.Steps {
		f.plot.Add(bar{s.Hint, f, s.From, s.To, floor + s.Low, floor + s.High, translucent(colour, 0x38)})
		f.addLine(plotter.XYs{{X: s.From, Y: floor + s.Share}, {X: s.To, Y: floor + s.Share}}, colour, 2)
		if at > 0 {
			before := lane.Steps[at-1]
			f.addLine(plotter.XYs{{X: before.To, Y: floor + before.Share}, {X: s.From, Y: floor + s.Share}}, colour, 0.5, 1, 2)
		}
	}
	if e := lane.Event; e != nil {
		f.addLine(plotter.XYs{{X: e.At, Y: floor}, {X: e.At, Y: floor + 1}}, ink, 0.6, 2, 2)
		dots := marks{figure: f, all: []mark{{Hint: e.Hint, x: e.At, y: floor, radius: 3, colour: ink, major: true}}}
		for _, doubt := range e.Doubts {
			dots.all = append(dots.all, mark{Hint: doubt.Hint, x: doubt.X, y: floor, radius: 2.2, colour: grey})
		}
		f.plot.Add(dots)
	}
}

// shareAt returns that of the first step that ends after a time, or 0.
func (lane Lane) shareAt(time float64) float64 {
	for _, s := range lane.Steps {
		if s.To > time {
			return s.Share
		}
	}
	return 0
}

// laneHeadings is a plotter of each lane's name above its left end, and of its event's label beside that event.
type laneHeadings []Lane

func (lanes laneHeadings) Plot(c draw.Canvas, p *plot.Plot) {
	toX, toY := p.Transforms(&c)
	for i, lane := range lanes {
		top := toY(laneFloor(i) + 1)
		c.SetColor(seriesColour(i, len(lanes)))
		c.Fill(vg.Rectangle{Min: vg.Point{X: c.Min.X, Y: top + 4}, Max: vg.Point{X: c.Min.X + 8, Y: top + 12}}.Path())
		c.FillText(textStyle(10, ink), vg.Point{X: c.Min.X + 12, Y: top + 3}, lane.heading())
		if e := lane.Event; e != nil {
			style := textStyle(9, ink)
			at := vg.Point{X: toX(e.At) + 3, Y: top - 11}
			if lane.shareAt(e.At) > 0.6 { // its line would cross the label
				at.Y = toY(laneFloor(i)) + 3
			}
			if at.X+style.Width(e.Label) > c.Max.X {
				style.XAlign = text.XRight
				at.X -= 6
			}
			c.FillText(style, at, e.Label)
		}
	}
}
