package contextual

import (
	"math"
	"math/rand/v2"
	"testing"

	"lexshift/internal/vec"
)

// scoresOf draws uses for some words. All of them drift along one axis, and the first also moves along another.
func scoresOf(words int, drift, change float32) []float64 {
	random, scores := rand.New(rand.NewPCG(1, 2)), make([]float64, words)
	var shifts []shift
	for word := range words {
		periods := [2]vec.Matrix{vec.NewMatrix(200, 32), vec.NewMatrix(200, 32)}
		for period, uses := range periods {
			for row := range uses.Rows {
				for d := range uses.Dim {
					uses.Row(row)[d] = 0.15 * float32(random.NormFloat64())
				}
				uses.Row(row)[2+word]++
				if uses.Row(row)[0] += drift * float32(period); word == 0 {
					uses.Row(row)[1] += change * float32(period)
				}
			}
			uses.NormaliseRows()
		}
		shifts = append(shifts, newShift(comparison{}, periods[0], periods[1], &scores[word]))
	}
	scoreShifts(shifts, true)
	return scores
}

func TestDriftThatAllTargetsShareIsNoChange(t *testing.T) {
	for word, score := range scoresOf(20, 0.5, 0.6) {
		if word == 0 && score < 10 || word > 0 && math.Abs(score) > 2 {
			t.Errorf("word %d scores %.1f", word, score)
		}
	}
	if few := scoresOf(3, 0.5, 0); few[1] < 10 {
		t.Errorf("three words are too few to tell drift from change, yet score %v", few)
	}
}
