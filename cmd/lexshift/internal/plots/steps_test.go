package plots

import (
	"strings"
	"testing"
)

func TestMissingStepsPartTheLines(t *testing.T) {
	for _, want := range []string{
		"1800..1809 1810..1819 … 1830..1839 1840..1849",
		"2019-12 2020-01 … 2020-04",
		"2019-07..2019-12 2020-01..2020-06 … 2021-01..2021-06",
		"-200..-101 -100..-1 … 100..199",
		"-2 -1 1 2",
		"1800 1810 1820 … 1870",
		"1790..1799 1800..1809 1810..1949 1950..2020",
		"1970..1979 2010..2019",
		"Africa Europe Asia",
		"1900",
	} {
		periods := strings.Fields(strings.ReplaceAll(want, missingSteps, ""))
		if got := strings.Join(withMissingSteps(periods), " "); got != want {
			t.Errorf("got %s, want %s", got, want)
		}
	}
}
