package judged

import "testing"

func TestOnlySpansOfTimePlaceAUseByItsYear(t *testing.T) {
	span := func(name string, first, last int32) Span { return Span{name, &first, &last} }
	use := Foreign{Grouping: "1", Year: new(int32(1810))}
	for name, c := range map[string]struct {
		Slicing
		want string
	}{
		"time":                      {Slicing{Periods: []Span{span("early", 1800, 1900), span("late", 1900, 2000)}}, "early"},
		"groups":                    {Slicing{[]Span{span("whig", 1800, 1850), span("labour", 1900, 2000)}, "party"}, ""},
		"folders of the same years": {Slicing{Periods: []Span{span("north", 1800, 1950), span("south", 1850, 2000)}}, ""},
		"numbered groups":           {Slicing{[]Span{span("1", 1800, 2000), span("2", 1800, 2000)}, "volume"}, ""},
		"a DWUG's own groupings":    {Slicing{[]Span{span("1", 1900, 1910), span("2", 1950, 2000)}, "grouping"}, "1"},
	} {
		if got := c.Place(use); got != c.want {
			t.Errorf("%s: got %q, want %q", name, got, c.want)
		}
	}
}
