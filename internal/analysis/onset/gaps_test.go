package onset

import (
	"fmt"
	"testing"

	"lexshift/internal/input/date"
)

// every returns the times from each start up to the end that follows it, in steps.
func every(step int, startsAndEnds ...int) (times []int) {
	for i := 0; i < len(startsAndEnds); i += 2 {
		for time := startsAndEnds[i]; time <= startsAndEnds[i+1]; time += step {
			times = append(times, time)
		}
	}
	return times
}

func TestAGapIsLongBesideTheUsualStep(t *testing.T) {
	for name, c := range map[string]struct {
		calendar Calendar
		times    []int
		want     string
	}{
		"years":             {Calendar{}, every(1, 1790, 1820, 1870, 1932, 1934, 2000), "[1821 to 1869]"},
		"decades":           {Calendar{}, every(10, 1700, 1800, 1820, 1990), "[]"},
		"decades and a gap": {Calendar{}, every(10, 1700, 1800, 1900, 1990), "[1801 to 1899]"},
		"irregular":         {Calendar{}, []int{1800, 1801, 1805, 1806, 1812, 1815, 1816, 1825, 1827}, "[]"},
		"months":            {Calendar{ByMonth: true}, every(1, 12*2019, 12*2020+1, 12*2020+8, 12*2022), "[2020-03 to 2020-08]"},
		"BC":                {Calendar{}, every(1, -60, -44, 10, 30), "[44 BC to 9]"},
		"two dates":         {Calendar{}, []int{1980, undated, 1850, 1980}, "[]"},
		"no date":           {Calendar{}, []int{undated}, "[]"},
	} {
		if got := fmt.Sprint(c.calendar.gapsIn(c.times)); got != c.want {
			t.Errorf("%s: got %s, want %s", name, got, c.want)
		}
	}
}

func TestATurnCoversTheGapsInWhichItCouldLie(t *testing.T) {
	gaps := Calendar{}.gapsIn(every(1, 1790, 1820, 1870, 1920, 1950, 2000))
	for name, c := range map[string]struct {
		given, want [4]int // onset, low, high, established
		named       string
	}{
		"long before":         {[4]int{1800, 1795, 1805, 1803}, [4]int{1800, 1795, 1805, 1803}, ""},
		"at the early edge":   {[4]int{1819, 1817, 1819, 1819}, [4]int{1819, 1817, 1870, 1870}, "1821 to 1869"},
		"half done in it":     {[4]int{1810, 1808, 1812, 1845}, [4]int{1810, 1808, 1870, 1870}, "1821 to 1869"},
		"first seen after it": {[4]int{1870, 1821, 1870, 1870}, [4]int{1870, 1821, 1870, 1870}, "1821 to 1869"},
		"at the late edge":    {[4]int{1872, 1871, 1875, 1880}, [4]int{1872, 1821, 1875, 1880}, "1821 to 1869"},
		"between the two":     {[4]int{1890, 1885, 1895, 1900}, [4]int{1890, 1885, 1895, 1900}, ""},
		"either":              {[4]int{1890, 1871, 1920, 1900}, [4]int{1890, 1821, 1950, 1900}, "1821 to 1869 or 1921 to 1949"},
	} {
		year := func(i int) date.Date { return date.InYear(c.given[i]) }
		turn := gaps.Cover(Turn{Onset: year(0), Low: year(1), High: year(2), Established: year(3), Note: "the word appears"})
		got := [4]int{turn.Onset.Year, turn.Low.Year, turn.High.Year, turn.Established.Year}
		if got != c.want || GapsIn(turn.Note) != c.named {
			t.Errorf("%s: got %v with the note %q, want %v", name, got, turn.Note, c.want)
		}
		if again := gaps.Cover(turn); again.Note != turn.Note || again.Low != turn.Low || again.High != turn.High {
			t.Errorf("%s: covered twice, it is %+v", name, again)
		}
	}
}
