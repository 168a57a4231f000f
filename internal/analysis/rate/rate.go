// Package rate gives a word's uses per token a 95% interval that allows for uses clustering in documents or authors.
//
// Resampling whole units gives the number of uses a variance that has a closed form in a few sums. Its ratio to the number
// of uses is the dispersion: 1 where uses are independent, and about k where they come in bursts of k.
package rate

import "math"

const (
	// z is the normal quantile of a 95% interval.
	z = 1.96
	// fewestUnits is how many units a text needs, and how many must have the word, to show the word's dispersion by itself.
	fewestUnits = 5
)

// Sums is what the interval needs to know of some units, each of which has c uses of a word in t tokens.
type Sums struct {
	Units, Having float64 // all units, and those where c > 0
	Uses, Tokens  float64 // Σc and Σt
	UsesSquared   float64 // Σc²
	UsesByTokens  float64 // Σct
	TokensSquared float64 // Σt²
}

// Plus returns the sums of the units of both.
func (s Sums) Plus(other Sums) Sums {
	return Sums{
		Units: s.Units + other.Units, Having: s.Having + other.Having,
		Uses: s.Uses + other.Uses, Tokens: s.Tokens + other.Tokens,
		UsesSquared:   s.UsesSquared + other.UsesSquared,
		UsesByTokens:  s.UsesByTokens + other.UsesByTokens,
		TokensSquared: s.TokensSquared + other.TokensSquared,
	}
}

// Scaled returns the sums with each unit's uses and its tokens multiplied by a factor each.
func (s Sums) Scaled(uses, tokens float64) Sums {
	s.Uses *= uses
	s.Tokens *= tokens
	s.UsesSquared *= uses * uses
	s.UsesByTokens *= uses * tokens
	s.TokensSquared *= tokens * tokens
	return s
}

// EffectiveUnits returns n = (Σt)² / Σt², the number of equally long units that would weigh as evenly.
func (s Sums) EffectiveUnits() float64 { return s.Tokens * s.Tokens / s.TokensSquared }

// Dispersion returns n / (n - 1) Σ(c - rt)² / Σc, where r is the rate Σc / Σt and n is EffectiveUnits.
// It is at least 1, which is also its value without uses and for a single unit.
func (s Sums) Dispersion() float64 {
	n := s.EffectiveUnits()
	if s.Uses == 0 || s.Units < 2 || n <= 1 {
		return 1
	}
	r := s.Uses / s.Tokens
	squares := s.UsesSquared - 2*r*s.UsesByTokens + r*r*s.TokensSquared
	return max(1, n/(n-1)*squares/s.Uses)
}

// cautiousDispersion allows for the error of a dispersion that few units have shown. It multiplies the excess over 1 by (t / z)²,
// where t is close to Student's quantile. The degrees of freedom are n - 1, or (Σc)² / Σc² + 2 where a few units have most uses.
func (s Sums) cautiousDispersion() float64 {
	excess := s.Dispersion() - 1
	if excess == 0 {
		return 1
	}
	freedom := max(1, min(s.EffectiveUnits()-1, s.Uses*s.Uses/s.UsesSquared+2))
	t := z + 2.4/freedom + 3/(freedom*freedom)
	return 1 + excess*t*t/(z*z)
}

// IsThin reports whether the units are too few, or too few have the word, to show its dispersion.
func (s Sums) IsThin() bool { return s.Having < fewestUnits || s.EffectiveUnits() < fewestUnits }

// Interval returns the bounds of the uses per token. For C uses and a dispersion d, they are those of the score interval,
// (C + dz²/2 ∓ z √(dC + d²z²/4)) / Σt, so the lower one is 0 only without uses, and the upper one never is.
//
// A thin text takes the dispersion of the wider text around it, which includes it, unless its own is larger.
// Both bounds are NaN if even that is a single unit.
func (s Sums) Interval(wider Sums) (low, high float64) {
	return s.bounds(s.dispersionBeside(wider, math.Inf(1)))
}

// IntervalAmong is Interval for one of many texts, such as the steps of a series, whose sums are all.
//
// The dispersion of a wider text is unsteady, and far too large where the word is commoner there. So a thin text takes no more
// than if its uses and one more burst had come at once. Without uses it may have missed z² bursts, whatever its neighbours
// have, and with some it has no lower upper bound than that.
func (s Sums) IntervalAmong(wider, all Sums) (low, high float64) {
	burst := s.burst(all)
	low, high = s.bounds(s.dispersionBeside(wider, s.Uses+burst))
	if s.IsThin() {
		high = max(high, z*z*burst/s.Tokens)
	}
	return low, high
}

// burst returns how many uses one of the units would have if it had any. That is the mean of all units that have the word,
// or their dispersion if that is less, as for a common word. Units that are shorter than the mean have less room for repeats.
func (s Sums) burst(all Sums) float64 {
	usual := min(max(1, all.Uses/max(1, all.Having)), all.Dispersion())
	return 1 + (usual-1)*min(1, s.Tokens/s.Units/(all.Tokens/all.Units))
}

// dispersionBeside returns the dispersion for the interval, of which a thin text borrows no more than some most.
func (s Sums) dispersionBeside(wider Sums, most float64) float64 {
	if !s.IsThin() {
		return s.cautiousDispersion()
	} else if wider.Units < 2 {
		return math.NaN()
	}
	return max(s.Dispersion(), min(most, wider.cautiousDispersion()))
}

func (s Sums) bounds(d float64) (low, high float64) {
	most := s.Uses + d*z*z/2 + z*math.Sqrt(d*s.Uses+d*d*z*z/4)
	least := s.Uses * s.Uses / most // the product of the bounds is C², and this loses no digits
	return least / s.Tokens, most / s.Tokens
}

// Around returns the sums of the step at an index of a series, and of its neighbour on each side.
// A step of few units takes five on each side. Any other takes no more, since the word's rise and fall add to their dispersion.
func Around(series []Sums, at int) Sums {
	reach := 1
	if series[at].EffectiveUnits() < fewestUnits {
		reach = 5
	}
	return Total(series[max(0, at-reach):min(len(series), at+reach+1)])
}

// Total returns the sums of the units of all.
func Total(all []Sums) (total Sums) {
	for _, s := range all {
		total = total.Plus(s)
	}
	return total
}
