package plots

import (
	"slices"

	"lexshift/internal/period"
)

// missingSteps is the category that stands where steps of time have no period. It has no value, so no line crosses it.
const missingSteps = "…"

// withMissingSteps returns the names of some periods, with missingSteps wherever time is left out between two of them and
// they lie much further apart than is usual. Names that are not all spans of time stay as they are.
func withMissingSteps(periods []string) []string {
	var starts, ends, steps []int
	for i, name := range periods {
		start, end, isSpan := period.Months(name)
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
