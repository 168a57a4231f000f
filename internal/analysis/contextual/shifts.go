package contextual

import (
	"math"
	"slices"

	"lexshift/internal/period"
	"lexshift/internal/vec"
)

// comparison is the words whose shifts can be set beside each other.
type comparison struct {
	model string
	pair  period.Pair
}

// shift is how a word's uses moved between two periods.
type shift struct {
	comparison
	move []float32 // of their mean direction
	// between is the mean cosine distance between uses of different periods, and excess what those within a period lack of it.
	// Every unit weighs the same and is never paired with itself, so chance and one text's habits give no excess on average.
	between, excess float64
	score           *float64
}

// newShift takes the mean direction of each of at least two units in each period.
func newShift(of comparison, a, b vec.Matrix, score *float64) shift {
	within := func(units vec.Matrix) float64 {
		n, mean, own := float64(units.Rows), units.Mean(), 0.0
		for row := range units.Rows {
			own += float64(vec.Dot(units.Row(row), units.Row(row)))
		}
		return 1 - (n*n*float64(vec.Dot(mean, mean))-own)/(n*(n-1))
	}
	s := shift{comparison: of, move: b.Mean(), between: 1 - float64(vec.Dot(a.Mean(), b.Mean())), score: score}
	vec.AddScaled(s.move, -1, a.Mean())
	s.excess = s.between - (within(a)+within(b))/2
	return s
}

// scoreShifts sets each score to the excess, less the era's drift, as a percentage of the words' mean distance between
// the periods. That one scale suits any model, where a word's own would hold back the words with many senses.
// The excess estimates half the squared length of the move. The drift is the part of it along the other words' mean move.
//
// Unless noSpread is set, that is multiplied by (the word's distance between the periods / the words' mean)^VarietyPower.
// People judge a word with widely spread uses to have changed more than a narrow one whose mean moved as far, which has
// mostly found new subjects. A word that did not move still scores 0.
func scoreShifts(shifts []shift, noSpread bool) {
	groups := map[comparison][]shift{}
	for _, s := range shifts {
		groups[s.comparison] = append(groups[s.comparison], s)
	}
	for _, group := range groups {
		moves, scale := make([]float32, len(group[0].move)), 0.0
		for _, s := range group {
			vec.AddScaled(moves, 1, s.move)
			scale += s.between / float64(len(group))
		}
		for _, s := range group {
			others := slices.Clone(moves)
			vec.AddScaled(others, -1, s.move)
			vec.Normalise(others)
			along := float64(vec.Dot(s.move, others))
			if len(group) < FewestForDrift {
				along = 0
			}
			if *s.score = 100 * (s.excess - along*along/2) / scale; scale < 1e-5 { // all uses are one, but for rounding
				*s.score = 0
			} else if !noSpread {
				*s.score *= min(max(math.Pow(s.between/scale, VarietyPower), 1/MostVariety), MostVariety)
			}
		}
	}
}

// FewestForDrift keeps one change that a few targets share from passing for the era's.
const FewestForDrift = 10

// VarietyPower and MostVariety are such that a distance an eighth above the mean doubles the score, and none changes it more than eightfold.
const VarietyPower, MostVariety = 6, 8.0
