package figure

import (
	"slices"
	"testing"

	"gonum.org/v1/plot/vg/recorder"

	"lexshift/internal/input/date"
)

func TestEachDotOfATimeLineStandsInTheColumnOfItsYear(t *testing.T) {
	for _, span := range [][2]int{{1950, 2020}, {1790, 2021}, {-250, 400}} {
		line := Intervals{OfTime: true, Series: []string{""}}
		years := map[string]int{}
		for year := span[0]; year <= span[1]; year++ {
			if year != 0 {
				d := date.InYear(year)
				years[d.Spoken()] = year
				line.All = append(line.All, Interval{X: Time(d), Low: Time(d), High: Time(d), Hint: Hint{Tip: d.Spoken()}})
			}
		}
		for _, f := range []*Figure{line.Stacks(""), line.Rows()} {
			f.draw(new(recorder.Canvas))
			if len(f.spots) != len(years) {
				t.Errorf("%d dots for %d years", len(f.spots), len(years))
			}
			for _, dot := range f.spots {
				middle := (dot.Min.X + dot.Max.X) / 2
				column := f.columns[slices.IndexFunc(f.columns, func(c yearColumn) bool { return middle < c.Max.X })]
				if year := years[dot.Tip]; year < column.First || year > column.Last {
					t.Errorf("%s stands in the column of %d to %d", dot.Tip, column.First, column.Last)
				}
			}
		}
	}
}
