package onset

import (
	"math"
	"math/rand/v2"
	"testing"

	"gonum.org/v1/gonum/stat"

	"lexshift/internal/input/date"
)

// planted returns 30 cells for each of 50 times, around a course.
func planted(random *rand.Rand, noise float64, course func(time int) float64) (cells []cell) {
	for time := range 50 {
		for range 30 {
			cells = append(cells, cell{time: time, unit: int64(len(cells)), value: course(time) + noise*random.NormFloat64(), weight: 0.5 + random.Float64()})
		}
	}
	return cells
}

func TestExplainedIsThatOfAWeightedRegression(t *testing.T) {
	cells := planted(rand.New(rand.NewPCG(1, 1)), 1, ramp{20, 9}.at)
	s := newSeries(cells)
	running := s.accumulate(nil, once)
	for _, c := range s.candidates(false)[:200] {
		var x, y, w []float64
		for _, own := range cells {
			x, y, w = append(x, c.at(own.time)), append(y, own.value), append(w, own.weight)
		}
		_, total := meanOf(cells, func(int) bool { return true })
		want := math.Pow(max(stat.Correlation(x, y, w), 0), 2) * stat.Variance(y, w) * (total - 1)
		if got := s.explained(running, c); math.Abs(got-want) > 1e-6*(1+want) {
			t.Fatalf("%+v explains %v, want %v", c, got, want)
		}
	}
}

// Over 20 seeds, the mean width was at most 1.1 for the step, 3.8 for the slow rise and 6.2 for the two waves.
func TestIntervalsHoldThePlantedStart(t *testing.T) {
	for _, c := range []struct {
		name   string
		course rise
		widest float64
	}{
		{"step", rise{first: ramp{20, 1}, second: ramp{20, 1}, firstShare: 1}, 1.5},
		{"slow", rise{first: ramp{20, 12}, second: ramp{20, 12}, firstShare: 1}, 4.5},
		{"two waves", rise{first: ramp{20, 3}, second: ramp{40, 5}, firstShare: 0.6}, 7},
	} {
		random, held, widths := rand.New(rand.NewPCG(2, 2)), 0, 0
		for range 20 {
			r := fitRise(planted(random, 0.3, c.course.at))
			if widths += r.high - r.low + 1; r.low <= 20 && r.high >= 20 && math.Abs(float64(r.half()-c.course.half())) <= 1 {
				held++
			}
		}
		if width := float64(widths) / 20; held < 17 || width > c.widest {
			t.Errorf("%s: %d of 20 intervals hold the start, with a mean width of %v", c.name, held, width)
		}
	}
}

func TestTheCalendarHasNoYearZero(t *testing.T) {
	for _, c := range []Calendar{{}, {ByMonth: true}} {
		for time := -40; time < 40; time++ {
			if d := c.dateOf(time); d.Year == 0 || c.timeOf(d) != time {
				t.Errorf("%+v: %d is %v", c, time, d)
			}
		}
	}
	if c := (Calendar{}); c.timeOf(date.InYear(1))-c.timeOf(date.InYear(-1)) != 1 {
		t.Error("AD 1 does not follow 1 BC")
	}
}
