package period

import (
	"fmt"
	"slices"

	"lexshift/internal/say"
)

// Pair is two periods that a run compares, as indices.
type Pair struct {
	A, B int
	// Consecutive pairs follow each other in time. Headline pairs are the ones shown unless others are asked for.
	Consecutive, Headline bool
}

// These bound a run: each period is a model, and each pair a ranking of the whole vocabulary.
const (
	maxPeriods = 500
	maxGroups  = 20 // compared each with every other: 190 pairs
)

// Pairs compares, within each group, each period with the next and the first with the last.
// Groups that are not divided in time are each compared with every other.
func Pairs(periods []Period) ([]Pair, error) {
	if len(periods) > maxPeriods {
		return nil, fmt.Errorf("that makes %s, and a run holds at most %d; use longer periods, or keep fewer documents with --where", say.Count(len(periods), "period"), maxPeriods)
	}
	var pairs []Pair
	if !slices.ContainsFunc(periods, func(p Period) bool { return p.Name != p.Group }) {
		if len(periods) > maxGroups {
			return nil, fmt.Errorf("--by makes %s, and at most %d can each be compared with every other; keep fewer with --where", say.Count(len(periods), "group"), maxGroups)
		}
		for a := range periods {
			for b := a + 1; b < len(periods); b++ {
				pairs = append(pairs, Pair{A: a, B: b, Headline: a == 0 && b == len(periods)-1})
			}
		}
		return pairs, nil
	}
	first := 0
	for b := 1; b < len(periods); b++ {
		if periods[b].Group != periods[first].Group {
			first = b
			continue
		}
		last := b == len(periods)-1 || periods[b+1].Group != periods[b].Group
		pairs = append(pairs, Pair{A: b - 1, B: b, Consecutive: true, Headline: last && first == b-1})
		if last && first < b-1 {
			pairs = append(pairs, Pair{A: first, B: b, Headline: true})
		}
	}
	return pairs, nil
}
