package figure

import (
	"cmp"
	"math"
	"slices"

	"lexshift/internal/stats"

	"gonum.org/v1/plot"
	"gonum.org/v1/plot/plotter"
)

// Dot is a word in a scatter plot. Kind 0 is the crowd, and the others stand out.
type Dot struct {
	Hint
	Word string
	X, Y float64
	Kind int
}

// Scatter is words by two numbers. The first dots get labels.
type Scatter struct {
	X, Y  string
	Kinds []string // by Dot.Kind
	Dots  []Dot
}

// Plain draws the dots on linear axes.
func (s Scatter) Plain() *Figure {
	f := withAxes(wide, 420, s.X, s.Y)
	f.plot.X.Tick.Marker = roundTicks{}
	s.addDots(f)
	pad(&f.plot.X, 0.04)
	return f
}

// OverCounts draws the dots over a logarithmic x, with the band in which most words of like x lie.
func (s Scatter) OverCounts() *Figure {
	f := withAxes(wide, 420, s.X, s.Y)
	f.plot.X.Scale, f.plot.X.Tick.Marker = plot.LogScale{}, countTicks{}
	low, middle, high := Band(s.Dots)
	if len(middle) > 1 {
		slices.Reverse(high)
		f.plot.Add(&plotter.Polygon{XYs: []plotter.XYs{slices.Concat(low, high)}, Color: translucent(palette[5], 0x48)})
	}
	s.addDots(f)
	if f.addLine(middle, palette[0], 1.25); len(middle) > 1 {
		f.legend = append(f.legend, key{"median", palette[0]}, key{"noise band (± 2 deviations)", translucent(palette[5], 0x48)})
	}
	f.plot.X.Min, f.plot.X.Max = f.plot.X.Min/1.1, f.plot.X.Max*1.2
	return f
}

func (s Scatter) addDots(f *Figure) {
	const labels, stops = 40, 100
	crowd, colours := translucent(grey, 0x70), []int{0, 1, 0, 2}
	var above, below []mark
	for i, d := range s.Dots {
		m := mark{Hint: d.Hint, x: d.X, y: d.Y, radius: 1.3, colour: crowd, major: i < labels}
		if i < labels {
			m.label = d.Word
		}
		if d.Kind > 0 {
			m.radius, m.colour, m.major = 2.4, palette[colours[d.Kind]], m.major || len(above) < stops
		} else if m.major || len(s.Dots) < 300 {
			m.radius, m.colour = 2, grey
		}
		if d.Kind > 0 || m.major {
			above = append(above, m)
		} else {
			below = append(below, m)
		}
	}
	f.plot.Add(marks{f, append(above, below...)})
	pad(&f.plot.Y, 0.04)
	for kind := 1; kind < len(s.Kinds); kind++ {
		f.legend = append(f.legend, key{s.Kinds[kind], palette[colours[kind]]})
	}
	f.legend = append(f.legend, key{s.Kinds[0], grey})
}

// Band returns, along x, the median of y and two deviations on each side of it. As for the column z, they are taken
// of the logarithm, among the 400 dots nearest in x, with 1.4826 MAD as the deviation. Too few dots have no band.
func Band(dots []Dot) (low, middle, high plotter.XYs) {
	const fewest, steps = 100, 40
	dots = slices.DeleteFunc(slices.Clone(dots), func(d Dot) bool { return d.Y <= 0 })
	if len(dots) < fewest {
		return nil, nil, nil
	}
	slices.SortFunc(dots, func(a, b Dot) int { return cmp.Compare(a.X, b.X) })
	// The last few words stretch over a wide range of counts, where they have no peers.
	first, last := dots[0].X, dots[len(dots)-fewest/10].X
	for step := 0; step <= steps && last > first; step++ {
		x := first * math.Pow(last/first, float64(step)/steps)
		place := func(x float64) int {
			at, _ := slices.BinarySearchFunc(dots, x, func(d Dot, x float64) int { return cmp.Compare(d.X, x) })
			return at
		}
		at, past := place(x), place(math.Nextafter(x, math.Inf(1)))
		var logs []float64
		for _, d := range dots[max(0, at-200):min(len(dots), past+200)] {
			logs = append(logs, math.Log(d.Y))
		}
		centre, deviation := stats.MedianAndDeviation(logs)
		reach := 2 * deviation
		point := func(y float64) plotter.XY { return plotter.XY{X: x, Y: math.Exp(y)} }
		low, middle, high = append(low, point(centre-reach)), append(middle, point(centre)), append(high, point(centre+reach))
	}
	return low, middle, high
}
