package units

import (
	"maps"
	"slices"
)

// authorship says how much of a period's text each author wrote, or each value of another field that gives the units.
type authorship struct {
	tokens    map[string]int64 // by value
	total     int64
	documents int
	lacking   int // the documents without a value
}

func (a *authorship) add(document Document) {
	a.total += document.Tokens
	a.documents++
	if document.Value == "" {
		a.lacking++
		return
	}
	if a.tokens == nil {
		a.tokens = map[string]int64{}
	}
	a.tokens[document.Value] += document.Tokens
}

// units returns how many units there are if each value is one, and each document without a value too.
func (a authorship) units() int { return len(a.tokens) + a.lacking }

// share returns the share of the text that has a value.
func (a authorship) share(value string) float64 {
	return float64(a.tokens[value]) / float64(max(a.total, 1))
}

// keepsValues reports whether a comparison of two periods must keep each author's documents together. It must, so that one
// author's habits cannot pass for change, unless the same authors wrote both periods in much the same shares. Their habits are
// then no confound, and where they are few, or one wrote most, only their documents are enough to test by.
func keepsValues(a, b authorship) bool {
	const muchTheSame = 0.8
	if a.tokens == nil && b.tokens == nil {
		return false
	}
	var overlap, largest float64
	for _, value := range slices.Sorted(maps.Keys(a.tokens)) {
		inBoth := min(a.share(value), b.share(value))
		overlap += inBoth
		largest = max(largest, inBoth)
	}
	enough := min(a.units(), b.units()) >= Enough && largest <= 0.5
	return enough || overlap < muchTheSame
}
