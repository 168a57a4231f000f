package contextual

import (
	"cmp"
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
	uses            float64 // the harmonic mean of their numbers in the two periods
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
// A model with a UsualDistance has that for its scale, and no drift, so a word does not seem to change because the others are plain.
// Unless NoSpread is set, the score also rests on the spread of the word's uses, as weighSpread says.
func scoreShifts(shifts []shift, options Options) {
	groups := map[comparison][]shift{}
	for _, s := range shifts {
		groups[s.comparison] = append(groups[s.comparison], s)
	}
	for _, group := range groups {
		moves, scale, mostUses := make([]float32, len(group[0].move)), 0.0, 0.0
		for _, s := range group {
			vec.AddScaled(moves, 1, s.move)
			scale += s.between / float64(len(group))
			mostUses = max(mostUses, s.uses)
		}
		scale = cmp.Or(options.UsualDistance, scale)
		for _, s := range group {
			change := s.excess
			if len(group) >= FewestForDrift && options.UsualDistance == 0 {
				change -= s.drift(moves)
			}
			switch {
			case scale < 1e-5: // all uses are one, but for rounding
				*s.score = 0
			case options.NoSpread:
				*s.score = 100 * change / scale
			default:
				*s.score = 100 * s.weighSpread(change, scale, mostUses) / scale
			}
		}
	}
}

// drift returns half the square of the part of a word's move that lies along the other words' moves. It takes the sum of all the moves.
func (s shift) drift(moves []float32) float64 {
	others := slices.Clone(moves)
	vec.AddScaled(others, -1, s.move)
	vec.Normalise(others)
	along := float64(vec.Dot(s.move, others))
	return along * along / 2
}

// weighSpread returns a word's change for an encoder whose distances mean the same for every word, so that a word with
// widely spread uses has senses that lie far apart.
//
// A few uses say little about a change, but they do show the spread, and the periods usually account for UsualShare of that.
// So the change that was seen is averaged with that usual one, which counts as PriorUses uses. With many uses, a word that
// did not move tends to 0. A word with fewer uses than the most that any has gets only that fraction of the usual change,
// so that a lack of uses lowers its score and never raises it.
//
// The result is multiplied by the word's spread over the usual one, which is scale: a move among distant senses is more of a
// change than one among near ones, which are often mere subjects.
func (s shift) weighSpread(change, scale, mostUses float64) float64 {
	usual := UsualShare * s.between * s.uses / mostUses
	expected := (s.uses*change + PriorUses*usual) / (s.uses + PriorUses)
	return expected * s.between / scale
}

// FewestForDrift keeps one change that a few targets share from passing for the era's.
const FewestForDrift = 10

// UsualShare is the excess as a share of the distance between the periods, for an ordinary word of those that people study.
// PriorUses is the number of uses at which a word's own change counts as much.
const UsualShare, PriorUses = 0.1, 20
