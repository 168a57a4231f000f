package plots

import (
	"regexp"
	"slices"
	"strconv"
)

// missingSteps is the category that stands where steps of time have no period. It has no value, so no line crosses it.
const missingSteps = "…"

// withMissingSteps returns the names of some periods, with missingSteps wherever time is left out between two of them and
// they lie much further apart than is usual. Names that are not all spans of time stay as they are.
func withMissingSteps(periods []string) []string {
	var starts, ends, steps []int
	for i, name := range periods {
		start, end, isSpan := monthsOf(name)
		if !isSpan {
			return periods
		}
		if i > 0 {
			steps = append(steps, start-starts[i-1])
		}
		starts, ends = append(starts, start), append(ends, end)
	}
	if len(steps) == 0 {
		return periods
	}
	usual := slices.Sorted(slices.Values(steps))[(len(steps)-1)/2]
	categories := []string{periods[0]}
	for i, step := range steps {
		if starts[i+1] > ends[i] && 2*step > 3*usual {
			categories = append(categories, missingSteps)
		}
		categories = append(categories, periods[i+1])
	}
	return categories
}

var spanOfTime = regexp.MustCompile(`^(-?\d+)(?:-(\d\d))?(?:\.\.(-?\d+)(?:-(\d\d))?)?$`)

// monthsOf returns the first month of a period such as 1990, 1990..1999 or 2020-01..2020-06, and the month after its last.
func monthsOf(period string) (start, end int, isSpan bool) {
	match := spanOfTime.FindStringSubmatch(period)
	if match == nil {
		return 0, 0, false
	}
	first, last := match[1:3], match[3:5]
	if last[0] == "" {
		last = first
	}
	return monthOf(first[0], first[1], 1), monthOf(last[0], last[1], 12) + 1, true
}

// monthOf numbers the months without a break, so that AD 1 follows 1 BC. The empty month stands for the one given last.
func monthOf(year, month string, otherwise int) int {
	y, _ := strconv.Atoi(year)
	if y < 0 {
		y++
	}
	m, err := strconv.Atoi(month)
	if err != nil {
		m = otherwise
	}
	return 12*y + m - 1
}
