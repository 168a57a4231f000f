package analysis

import (
	"maps"
	"slices"
)

// MinUnits in each of two periods allow 184,756 shuffles, enough for a p that survives testing a whole vocabulary.
const MinUnits = 10

// FewestWhole returns how many documents a period needs for each to be a unit; one with fewer is cut into blocks of sentences.
// A few texts are kept whole, since their own habits would pass for change, unless mayCut says that the question is about
// those very texts, or that the same authors wrote both sides. A single document is taken for a collection, and always cut.
func FewestWhole(mayCut bool) int {
	if mayCut {
		return MinUnits
	}
	return 2
}

// Authorship says how much of a period's text each author wrote, or each value of another field that gives the units.
// The zero value is ready to use.
type Authorship struct {
	tokens  map[string]int64 // by value
	total   int64
	Lacking int // the documents without a value
}

// Add counts a document, whose value may be "".
func (a *Authorship) Add(value string, tokens int64) {
	a.total += tokens
	if value == "" {
		a.Lacking++
		return
	}
	if a.tokens == nil {
		a.tokens = map[string]int64{}
	}
	a.tokens[value] += tokens
}

// Units returns how many units there are if each value is one, and each document without a value too.
func (a *Authorship) Units() int { return len(a.tokens) + a.Lacking }

// share returns the share of the text that has a value.
func (a *Authorship) share(value string) float64 {
	return float64(a.tokens[value]) / float64(max(a.total, 1))
}

// KeepsValues reports whether a test of two periods must keep each author's documents together. It must, so that one author's
// habits cannot pass for change, unless the same authors wrote both periods in much the same shares. Their habits are then no
// confound, and where they are few, or one wrote most, only their documents are enough to test by.
func KeepsValues(a, b *Authorship) bool {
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
	enough := min(a.Units(), b.Units()) >= MinUnits && largest <= 0.5
	return enough || overlap < muchTheSame
}
