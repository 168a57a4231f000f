package evidence

import (
	"strings"
	"testing"

	"lexshift/internal/analysis/onset"
	"lexshift/internal/input/date"
	"lexshift/store"
)

func TestYearsKeepAPartOfTheTimeLine(t *testing.T) {
	var texts []date.Date
	for year := 1800; year < 1900; year++ {
		if year <= 1820 || year >= 1870 {
			texts = append(texts, date.InYear(year))
		}
	}
	line := Timeline{Gaps: onset.Calendar{}.Gaps(texts)}
	for i, word := range []string{"early", "edge", "late", "last"} {
		turn := store.Onset{Year: []int{1805, 1820, 1880, 1890}[i]}
		turn.Word = word
		line.Onsets = append(line.Onsets, turn)
		line.Causes = append(line.Causes, "of "+word)
	}
	for years, want := range map[Years]string{
		{}:           "early edge late last",
		{1880, 1890}: "late last",
		{0, 1805}:    "early",
		{1881, 0}:    "last",
		{1840, 1850}: "edge", // which may lie anywhere in the gap
		{1700, 1710}: "no word of the time line began to change from 1700 to 1710; its onsets lie from 1805 to 1890",
		{1890, 1880}: "the years from 1890 to 1880 end before they begin; give the earlier one first",
	} {
		part, err := line.During(years)
		got := strings.Join(part.Words(), " ")
		if err != nil {
			got = err.Error()
		} else if cause := part.Table().Column("cause")[0]; cause != "of "+part.Words()[0] {
			t.Errorf("%s: the first cause is %v", years, cause)
		}
		if got != want {
			t.Errorf("%s: %s", years, got)
		}
	}
}
