package contextual

import (
	"cmp"
	"maps"
	"math"
	"slices"

	"lexshift/internal/analysis"
)

const (
	// senseWindow is how far from a use a word is its context, and senseWords how many describe a sense.
	senseWindow, senseWords = 7, 8
	// minLift is how many times as frequent as in the corpus a telling word is in a sense's contexts. It keeps out function words.
	minLift = 3
)

// frequencies returns each word's share of all tokens.
func frequencies(run *analysis.Run) []float64 {
	shares, tokens := make([]float64, len(run.Text.Words)), float64(run.Tokens())
	for _, p := range run.Periods {
		for id, uses := range p.Tally.Uses {
			shares[id] += float64(uses) / tokens
		}
	}
	return shares
}

// tellingWords ranks each sense's context words by their uses beyond what the other senses predict, times their log lift.
func tellingWords(words []string, word int32, contexts []Context, labels []int, frequencies []float64) analysis.SenseWords {
	senses := slices.Max(labels) + 1
	counts, sizes, all, allSize := make([]map[int32]float64, senses), make([]float64, senses), map[int32]float64{}, 0.0
	for sense := range counts {
		counts[sense] = map[int32]float64{}
	}
	for i, c := range contexts {
		window := c.Sentence[max(0, c.At-senseWindow):min(len(c.Sentence), c.At+senseWindow+1)]
		for _, id := range slices.Compact(slices.Sorted(slices.Values(window))) {
			if id != word {
				counts[labels[i]][id]++
				sizes[labels[i]]++
				all[id], allSize = all[id]+1, allSize+1
			}
		}
	}
	described := analysis.SenseWords{Word: word, BySense: make([][]string, senses)}
	for sense, own := range counts {
		merits := map[int32]float64{}
		for id, n := range own {
			lift, surplus := n/sizes[sense]/frequencies[id], n-(all[id]-n)/max(allSize-sizes[sense], 1)*sizes[sense]
			if n >= 2 && lift >= minLift && surplus > n/2 {
				merits[id] = surplus * math.Log(lift)
			}
		}
		best := slices.SortedFunc(maps.Keys(merits), func(a, b int32) int { return cmp.Or(cmp.Compare(merits[b], merits[a]), cmp.Compare(a, b)) })
		for _, id := range best[:min(len(best), senseWords)] {
			described.BySense[sense] = append(described.BySense[sense], words[id])
		}
	}
	return described
}
