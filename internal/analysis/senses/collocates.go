package senses

import (
	"cmp"
	"maps"
	"math"
	"slices"
)

const (
	mostCollocates = 8
	// leastLift is how many times as frequent as in the corpus a collocate is near a sense.
	leastLift = 3
)

// Collocates returns, for each of some senses, the words that stand near its uses more than near the others, the most telling first.
// labels has the sense of each use, or -1. A collocate needs two units. Collocates are ranked by their uses beyond what the other
// senses predict, times the log of their lift.
func Collocates(contexts []Context, labels, units []int, senses int, counts Counts) [][]string {
	type tally struct {
		uses      float64
		firstUnit int
		isShared  bool // by two units
	}
	near := make([]map[string]*tally, senses)
	for sense := range near {
		near[sense] = map[string]*tally{}
	}
	sizes := make([]float64, senses)
	all, allSize := map[string]float64{}, 0.0
	for row, c := range contexts {
		sense := labels[row]
		if sense < 0 {
			continue
		}
		for _, word := range slices.Compact(slices.Sorted(slices.Values(slices.Concat(c.Before, c.After)))) {
			if near[sense][word] == nil {
				near[sense][word] = &tally{firstUnit: units[row]}
			}
			t := near[sense][word]
			t.uses++
			t.isShared = t.isShared || t.firstUnit != units[row]
			sizes[sense]++
			all[word]++
			allSize++
		}
	}
	collocates := make([][]string, senses)
	for sense, own := range near {
		merits := map[string]float64{}
		for word, t := range own {
			lift := t.uses / sizes[sense] / (float64(max(counts.Uses[word], 1)) / float64(counts.Tokens))
			surplus := t.uses - (all[word]-t.uses)/max(allSize-sizes[sense], 1)*sizes[sense]
			if t.isShared && !counts.isFunctionWord(word) && lift >= leastLift && surplus > t.uses/2 {
				merits[word] = surplus * math.Log(lift)
			}
		}
		best := slices.SortedFunc(maps.Keys(merits), func(a, b string) int {
			return cmp.Or(cmp.Compare(merits[b], merits[a]), cmp.Compare(a, b))
		})
		collocates[sense] = best[:min(len(best), mostCollocates)]
	}
	return collocates
}
