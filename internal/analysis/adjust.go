package analysis

import (
	"cmp"
	"math"
	"slices"
)

// Adjust returns Benjamini and Hochberg's q for each p: the least m p / i among the i-th smallest of the m values and those above it.
// A NaN stays one, and does not count.
func Adjust(ps []float64) []float64 {
	qs, order := slices.Clone(ps), []int(nil)
	for i, p := range ps {
		if !math.IsNaN(p) {
			order = append(order, i)
		}
	}
	slices.SortFunc(order, func(a, b int) int { return cmp.Compare(ps[a], ps[b]) })
	least := 1.0
	for place, i := range slices.Backward(order) {
		least = min(least, ps[i]*float64(len(order))/float64(place+1))
		qs[i] = least
	}
	return qs
}
