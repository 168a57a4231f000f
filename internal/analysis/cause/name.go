package cause

import (
	"math"
	"unicode/utf8"

	"lexshift/internal/analysis/uses"
)

// Capitals says what a capital inside a sentence shows in a period.
type Capitals int

// The uses of capitals.
const (
	OfNames    Capitals = iota
	NoCapitals          // the text is lower-cased, or its script has none
	OfNouns             // as in German, or the text is all in capitals
)

// UseOfCapitals judges from how many words inside some sentences have one. Names give from 2% of the words in novels to 15%
// in diplomatic speeches, and German's nouns about 30%.
func UseOfCapitals(capitals, words int, language string) Capitals {
	const mostForNames = 0.22
	switch {
	case capitals == 0:
		return NoCapitals
	case language == "de" || language == "lb" || float64(capitals) > mostForNames*float64(words):
		return OfNouns
	}
	return OfNames
}

// Capitals returns what a capital shows in a period.
func (j *Judge) Capitals(period int) Capitals { return j.capitals[period] }

// names returns the signal of the uses with a capital inside their sentence. A word that has one in half of a period's uses
// is a name there, and what is said of a name changes with the news. A smaller share counts if it explains the shift away.
func (w word) names() Signal {
	first, second := w.capitals[w.periods[0]], w.capitals[w.periods[1]]
	if first == OfNouns || second == OfNouns || utf8.RuneCountInString(w.text) == 1 {
		return Signal{Shares: [2]float64{math.NaN(), math.NaN()}, Left: math.NaN()}
	}
	s := w.setAside("", func(u *uses.Use) bool { return u.Case == uses.Capital })
	if first == NoCapitals && second == NoCapitals && s.Shares == [2]float64{} {
		s.Shares = [2]float64{math.NaN(), math.NaN()}
	}
	// The uses that open a sentence show nothing, and so are left out of the half.
	mostly := [2]bool{}
	for side := range w.uses {
		balance := 0
		for _, u := range w.uses[side] {
			balance += map[uses.Case]int{uses.Capital: 1, uses.Small: -1}[u.Case]
		}
		capitals := math.Round(s.Shares[side] * float64(len(w.uses[side])))
		mostly[side] = balance >= 0 && s.Shares[side] >= largePart/2 && capitals >= fewestOfKind
	}
	s.holds = mostly[0] || mostly[1] || s.most >= fewestOfKind && s.moved() >= largePart/2 && s.leavesUnder(littleLeft)
	if s.because = "has a capital in " + w.part(s.Shares[s.larger()], s.larger()); mostly[0] && mostly[1] {
		s.because = "has a capital in most uses of both periods"
	}
	return s
}
