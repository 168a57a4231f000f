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
	scoreShifts(shifts, Options{NoSpread: true})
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

func TestSpreadWorkedByHand(t *testing.T) {
	// The mean distance is 0.3. The first word has (60*0.08 + 20*0.04) / 80 = 0.07, and the second (5*0.01 + 20*0.02/12) / 25 = 1/300.
	scores := make([]float64, 2)
	scoreShifts([]shift{
		{move: []float32{1}, between: 0.4, excess: 0.08, uses: 60, score: &scores[0]},
		{move: []float32{1}, between: 0.2, excess: 0.01, uses: 5, score: &scores[1]},
	}, Options{})
	for i, want := range []float64{100 * 0.07 / 0.3 * 0.4 / 0.3, 100.0 / 300 / 0.3 * 0.2 / 0.3} {
		if math.Abs(scores[i]-want) > 1e-9 {
			t.Errorf("word %d scores %v, want %v", i, scores[i], want)
		}
	}
}

func TestNeitherSpreadNorRarityPassesForChange(t *testing.T) {
	scores := make([]float64, 4)
	scoreShifts([]shift{
		{move: []float32{1}, between: 0.25, excess: 0.04, uses: 200, score: &scores[0]},
		{move: []float32{1}, between: 0.4, excess: 0, uses: 200, score: &scores[1]},
		{move: []float32{1}, between: 0.4, excess: 0, uses: 30, score: &scores[2]},
		{move: []float32{1}, between: 0.4, excess: 0, uses: 5, score: &scores[3]},
	}, Options{})
	if !(scores[0] > 4 && 4 > scores[1] && scores[1] > scores[2] && scores[2] > scores[3]) {
		t.Errorf("a narrow word that moved, and ever rarer wide ones that stood still, score %v", scores)
	}
}

func TestUnderAUsualDistanceAWordScoresTheSameAmongPlainWordsAsAmongWideOnes(t *testing.T) {
	among := func(between float64, move float32) (score float64) {
		shifts := []shift{{move: []float32{0.1}, between: 0.1, excess: 0.005, uses: 20, score: &score}}
		for range 12 {
			shifts = append(shifts, shift{move: []float32{move}, between: between, uses: 20, score: new(float64)})
		}
		scoreShifts(shifts, Options{UsualDistance: 0.2})
		return score
	}
	const want = 100 * (0.005 + 0.01) / 2 / 0.2 * 0.1 / 0.2
	if plain, wide := among(0.05, 0), among(0.4, 0.3); math.Abs(plain-want) > 1e-9 || math.Abs(wide-want) > 1e-9 {
		t.Errorf("got %v and %v, want %v", plain, wide, want)
	}
}
