package search

import (
	"math/rand/v2"
	"testing"

	"lexshift/internal/analysis/rate"
	"lexshift/store"
)

// A word comes in bursts in 200 documents, each of which has its own share of the sense. The entry reads one use in 4 of the
// first half of them, and one in 20 of the rest.
func TestTheIntervalOfASampledSenseHoldsItsRate(t *testing.T) {
	const trials, documents, tokens, meanUses = 400, 200, 1000, 10
	for _, share := range []float64{0.01, 0.3} {
		random, covered := rand.New(rand.NewPCG(1, 2)), 0
		for range trials {
			sense := &Sense{Entry: new(WordEntry)}
			for id := range int64(documents) {
				inDocument, own := random.Int64N(2*meanUses+1), 2*share*random.Float64()
				sense.Entry.Found.Documents = append(sense.Entry.Found.Documents, InDocument{ID: id, Uses: inDocument})
				sense.Entry.InCorpus += inDocument
				use := store.EntryUse{DocumentID: id, Weight: float64(4 + 16*(2*id/documents))}
				for range inDocument {
					if random.Float64() >= 1/use.Weight {
						continue
					}
					sense.Entry.Uses = append(sense.Entry.Uses, use)
					if random.Float64() < own {
						sense.Counted = append(sense.Counted, use)
					}
				}
			}
			cells, err := sense.readCells(func(amounts map[int64]float64) ([]cell, error) {
				all := cell{thinning: 1}
				for id := range int64(documents) {
					c := amounts[id]
					all.Sums = all.Plus(rate.Sums{
						Units: 1, Having: min(c, 1), Uses: c, Tokens: tokens, UsesSquared: c * c, UsesByTokens: c * tokens, TokensSquared: tokens * tokens,
					})
				}
				return []cell{all}, nil
			})
			if err != nil {
				t.Fatal(err)
			}
			low, high := cells[0].IntervalAmong(cells[0].Sums, cells[0].Sums)
			if truth := share * meanUses / tokens; low <= truth && truth <= high {
				covered++
			}
		}
		t.Logf("share %v: %d of %d", share, covered, trials)
		if covered < trials*92/100 {
			t.Errorf("for a share of %v, %d of %d intervals hold the rate", share, covered, trials)
		}
	}
}
