package onset

import (
	"math"
	"math/rand/v2"
	"strings"
	"testing"

	"lexshift/internal/input/date"
)

// drawnSense has a document with two uses for each year of the 1900s. Both have the sense with the year's chance.
func drawnSense(seed uint64, chance func(year int) float64) (s Sense) {
	random := rand.New(rand.NewPCG(seed, 2))
	for year := 1900; year < 2000; year++ {
		s.Texts = append(s.Texts, date.InYear(year))
		for range 2 {
			o := Observation{Date: date.InYear(year), Unit: year, Weight: 1}
			if random.Float64() < chance(year) {
				o.Share = 1
			}
			if o.Share == 1 && !s.First.Known {
				s.First = o.Date
			}
			s.Uses = append(s.Uses, o)
		}
	}
	return s
}

func TestASensesOnsetLiesInItsInterval(t *testing.T) {
	const trials, start = 20, 1940
	for _, length := range []int{1, 30} {
		covered := 0
		for seed := range uint64(trials) {
			s := drawnSense(seed, func(year int) float64 { return 0.5 * ramp{start, length}.at(year) })
			turn := s.Turns()[0]
			if turn.Kind != Rises || turn.Onset.Year < s.First.Year && !strings.Contains(turn.Note, "likely") {
				t.Errorf("length %d, seed %d: %q in %v, with the first use in %v", length, seed, turn.Kind, turn.Onset, s.First)
			}
			if turn.Low.Year <= start && start <= turn.High.Year {
				covered++
			}
		}
		t.Logf("length %d: %d of %d", length, covered, trials)
		if covered < trials*9/10 {
			t.Errorf("%d of %d intervals hold the start of a rise over %d years", covered, trials, length)
		}
	}
}

func TestASteadySenseSeldomTurns(t *testing.T) {
	const trials = 100
	found := 0
	for seed := range uint64(trials) {
		if drawnSense(seed, func(int) float64 { return 0.1 }).Turns()[0].Kind != "" {
			found++
		}
	}
	t.Logf("%d of %d", found, trials)
	if found > trials/10 {
		t.Errorf("%d of %d steady senses have a turn", found, trials)
	}
}

func TestASenseThatComesAndGoesHasBothTurns(t *testing.T) {
	turns := drawnSense(1, func(year int) float64 { return ramp{1920, 1}.at(year) - ramp{1950, 1}.at(year) }).Turns()
	if len(turns) != 2 || turns[0].Kind != Rises || turns[0].Onset.Year != 1920 || turns[1].Kind != Fades || turns[1].Onset.Year != 1950 {
		t.Fatalf("got %+v", turns)
	}
	for _, point := range turns[0].Curve {
		if point.Fitted != point.Share {
			t.Errorf("%v has the share %v, and %v is fitted", point.Date, point.Share, point.Fitted)
		}
	}
}

func TestTheUsesOfOneUnitCountOnce(t *testing.T) {
	s := drawnSense(1, ramp{1990, 1}.at)
	for i, o := range s.Uses {
		s.Uses[i].Unit = min(o.Unit, 1990)
	}
	if turn := s.Turns()[0]; turn.P < 0.005 && turn.Kind != "" {
		t.Errorf("the last of 91 units gives p = %v", turn.P)
	}
}

func TestTheSharesOfATurnAreWeighted(t *testing.T) {
	s := drawnSense(1, ramp{1950, 1}.at)
	for year := 1950; year < 2000; year++ {
		s.Uses = append(s.Uses, Observation{Date: date.InYear(year), Unit: year, Weight: 6})
	}
	if turn := s.Turns()[0]; turn.Onset.Year != 1950 || turn.Before != 0 || math.Abs(turn.After-0.25) > 1e-9 {
		t.Errorf("got %v, from %v to %v", turn.Onset, turn.Before, turn.After)
	}
}
