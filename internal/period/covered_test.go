package period

import (
	"testing"

	"lexshift/internal/input/date"
)

func TestCoveredCutsANameToItsTexts(t *testing.T) {
	month := func(year, month int) date.Date { return date.Date{Known: true, Year: year, Month: month} }
	for _, c := range []struct {
		name        string
		first, last date.Date
		want        string
	}{
		{"1960..1979", month(1970, 0), month(2019, 0), "1970..1979"},
		{"2020..2039", month(1946, 9), month(2022, 3), "2020..2022"},
		{"2020..2039", month(1946, 0), month(2020, 0), "2020"},
		{"-100..-1", month(-44, 0), month(14, 0), "-44..-1"},
		{"2020-01..2020-06", month(2020, 4), month(2021, 1), "2020-04..2020-06"},
		{"1960..1979", date.Date{}, date.Date{}, "1960..1979"},
		{"1960..1979", month(1990, 0), month(1999, 0), "1960..1979"},
		{"north", month(1970, 0), month(1975, 0), "north"},
	} {
		if got := Covered(c.name, c.first, c.last); got != c.want {
			t.Errorf("%s with texts from %s to %s gives %s, want %s", c.name, c.first, c.last, got, c.want)
		}
	}
}
