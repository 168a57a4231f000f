// Package stats holds the small statistics that several packages need and gonum lacks.
package stats

import (
	"cmp"
	"math"
	"slices"
)

// BenjaminiHochberg returns the q of each p: the least false discovery rate at which it counts as a discovery.
// For the i-th smallest p among m tests, q is the least m p / i of that p and all larger ones, and at most 1.
//
// m is the number of ps, or tests if that is more: the tests that are not listed count as having a p of 1.
// A p that is NaN is no test, and its q is NaN.
func BenjaminiHochberg(ps []float64, tests int) []float64 {
	var order []int
	for i, p := range ps {
		if !math.IsNaN(p) {
			order = append(order, i)
		}
	}
	slices.SortFunc(order, func(a, b int) int { return cmp.Compare(ps[a], ps[b]) })
	m := float64(max(tests, len(order)))
	qs := slices.Clone(ps)
	least := 1.0
	for place, i := range slices.Backward(order) {
		least = min(least, ps[i]*(m/float64(place+1)))
		qs[i] = least
	}
	return qs
}
