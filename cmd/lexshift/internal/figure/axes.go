package figure

import (
	"math"
	"strconv"

	"gonum.org/v1/plot"
	"gonum.org/v1/plot/text"
	"gonum.org/v1/plot/vg"

	"lexshift/internal/say"
)

// roundTicks marks a linear axis at multiples of 1, 2 or 5 times a power of ten.
type roundTicks struct{}

func (roundTicks) Ticks(least, most float64) (ticks []plot.Tick) {
	rough := (most - least) / 7
	step := math.Pow10(int(math.Floor(math.Log10(rough))))
	for _, factor := range []float64{2, 2.5, 2} {
		if step < rough {
			step *= factor
		}
	}
	decimals := max(0, -int(math.Floor(math.Log10(step)+1e-9)))
	for i := math.Ceil(least/step) + 0; i*step <= most+step/1e6 && len(ticks) < 20; i++ {
		ticks = append(ticks, plot.Tick{Value: min(i*step, most), Label: number(i*step, decimals)})
	}
	return ticks
}

func number(value float64, decimals int) string {
	if decimals == 0 || value == 0 {
		return say.Number(int64(math.Round(value)))
	}
	return strconv.FormatFloat(value, 'f', decimals, 64)
}

// countTicks marks a logarithmic axis of counts in full, as 1,000 and not 1e+03.
type countTicks struct{}

func (countTicks) Ticks(least, most float64) (ticks []plot.Tick) {
	for power := 1.0; power <= most; power *= 10 {
		for digit := 1.0; digit < 10; digit++ {
			tick := plot.Tick{Value: digit * power}
			if digit == 1 || most/least < 300 && (digit == 2 || digit == 5) || most/least < 4 {
				tick.Label = number(tick.Value, 0)
			}
			if tick.Value >= least && tick.Value <= most {
				ticks = append(ticks, tick)
			}
		}
	}
	return ticks
}

// categories names the places 0, 1, ... of the x axis. Names that would collide are slanted, and then thinned.
func (f *Figure) categories(names []string) {
	axis, room := &f.plot.X, (f.width-70)/vg.Length(max(len(names), 1))
	const longestSlanted = 200
	style := axis.Tick.Label
	labels := make([]string, len(names))
	var widest, further vg.Length
	for i, name := range names {
		labels[i] = wrapped(style, name, max(longestSlanted, room-4))
		widest = max(widest, style.Width(labels[i]))
		further = max(further, furtherLines(style, labels[i]))
	}
	f.height += further
	needed := vg.Length(14) // between two names
	if widest+4 > room {
		needed += further * math.Sqrt2
	}
	var ticks plot.ConstantTicks
	for i := 0; i < len(names); i += int(math.Ceil(float64(needed / room))) {
		ticks = append(ticks, plot.Tick{Value: float64(i), Label: labels[i]})
	}
	if widest+4 > room {
		axis.Tick.Label.Rotation, axis.Tick.Label.XAlign, axis.Tick.Label.YAlign = math.Pi/4, text.XRight, text.YTop
		f.height += widest * 0.6
	}
	axis.Tick.Marker, axis.Min, axis.Max = ticks, -0.5, float64(len(names))-0.5
}

// pad widens an axis by a share of its range at each end, but not past zero.
func pad(axis *plot.Axis, share float64) {
	if !(axis.Max > axis.Min) {
		axis.Min, axis.Max = min(axis.Min, 0), max(axis.Max, 1)
	}
	room := share * (axis.Max - axis.Min)
	if axis.Max += room; axis.Min >= 0 {
		axis.Min = max(axis.Min-room, 0)
	} else {
		axis.Min -= room
	}
}
