// Package keyness tests whether a word is more frequent in one of two texts, whose units stand or fall together.
package keyness

import (
	"math"

	"gonum.org/v1/gonum/stat/distuv"

	"lexshift/internal/analysis/appearance"
	"lexshift/internal/analysis/rate"
)

// leastP stands for any smaller p, which would else be rounded to 0.
const leastP = 1e-300

// Unit is a document, an author's documents or a block of sentences, on the side 0 or 1.
type Unit struct {
	Side   int
	Tokens int64
}

// Count is some uses of a word in a unit, which is given as an index.
type Count struct{ Unit, Uses int32 }

// Result is how a word's frequency differs between the sides.
type Result struct {
	Uses, Units [2]int // on each side: the word's uses, and the units that have it
	// LogRatio is log2 of the rate on side 1 over that on side 0, where no use counts as half a use.
	// Low and High bound its 95% interval.
	LogRatio, Low, High float64
	// P is two-sided, and NaN if a side is a single unit.
	P float64
	// NearlyLacks says that the side with the lower rate all but lacks the word, which is then new or lost.
	NearlyLacks bool
}

// Comparison tests words on some units. It serves one goroutine.
type Comparison struct {
	units    []Unit
	sides    [2]rate.Sums // of a word without uses
	sizes    [2]appearance.Size
	minCount int64
	shortest float64 // a shorter unit's rate is taken as if it had so many tokens, since it says little

	uses   []int64 // by unit; all 0 between words
	having []int32
	scores [2][]float64
}

// NewComparison takes units that have tokens, at least one on each side. A word needs minCount uses to be new or lost.
func NewComparison(units []Unit, minCount int) *Comparison {
	c := &Comparison{units: units, minCount: int64(minCount), uses: make([]int64, len(units))}
	for _, u := range units {
		tokens := float64(u.Tokens)
		c.sides[u.Side] = c.sides[u.Side].Plus(rate.Sums{Units: 1, Tokens: tokens, TokensSquared: tokens * tokens})
		c.sizes[u.Side].Units++
		c.sizes[u.Side].Tokens += u.Tokens
	}
	c.shortest = min(c.sides[0].Tokens/c.sides[0].Units, c.sides[1].Tokens/c.sides[1].Units) / 10
	return c
}

// Test compares the sides by a word's counts, of which there is at least one, and a unit may have several.
//
// A word that one side nearly lacks has the p of package appearance. Any other has the larger p of two tests. The permutation
// test holds far into the tail, however bursty the word, where the sides' units are alike in length. The test of the totals
// holds where they are not.
func (c *Comparison) Test(counts []Count) Result {
	sides := c.tally(counts)
	var r Result
	for side, s := range sides {
		r.Uses[side], r.Units[side] = int(s.Uses), int(s.Having)
	}
	r.LogRatio, r.Low, r.High = logRatio(sides)
	more := 0
	if sides[1].Uses/sides[1].Tokens > sides[0].Uses/sides[0].Tokens {
		more = 1
	}
	less := 1 - more
	r.NearlyLacks = appearance.NearlyLacks(int64(r.Uses[more]), int64(r.Uses[less]), c.sizes[more].Tokens, c.sizes[less].Tokens, c.minCount)
	switch {
	case min(sides[0].Units, sides[1].Units) < 2:
		r.P = math.NaN()
	case r.NearlyLacks:
		r.P = appearance.P(r.Units[more], r.Units[less], c.sizes[more], c.sizes[less])
	default:
		permuted := permutationTail(c.scores[more], c.scores[less], c.sizes[more].Units, len(c.units))
		r.P = min(1, max(2*permuted, totalsP(sides)))
	}
	r.P = max(r.P, leastP)
	return r
}

// tally returns a word's sums on each side, and sets the scores to its rates in the units that have it.
func (c *Comparison) tally(counts []Count) [2]rate.Sums {
	c.having = c.having[:0]
	for _, count := range counts {
		if c.uses[count.Unit] == 0 {
			c.having = append(c.having, count.Unit)
		}
		c.uses[count.Unit] += int64(count.Uses)
	}
	sides := c.sides
	c.scores = [2][]float64{c.scores[0][:0], c.scores[1][:0]}
	for _, at := range c.having {
		unit := c.units[at]
		uses, tokens := float64(c.uses[at]), float64(unit.Tokens)
		c.uses[at] = 0
		s := &sides[unit.Side]
		s.Having++
		s.Uses += uses
		s.UsesSquared += uses * uses
		s.UsesByTokens += uses * tokens
		c.scores[unit.Side] = append(c.scores[unit.Side], uses/max(tokens, c.shortest))
	}
	return sides
}

// logRatio returns Result's LogRatio, Low and High. The interval of each side's rate is symmetric in its logarithm,
// and the squares of their half widths add up. A thin side borrows the other's dispersion.
func logRatio(sides [2]rate.Sums) (ratio, low, high float64) {
	var logRates, halfWidths [2]float64
	for side, s := range sides {
		if s.Uses == 0 {
			s.Uses = 0.5
		}
		wider := sides[1-side]
		if wider.IsThin() {
			wider = wider.Plus(sides[side])
		}
		least, most := s.Interval(wider)
		logRates[side] = math.Log2(s.Uses / s.Tokens)
		halfWidths[side] = math.Log2(most/least) / 2
	}
	ratio = logRates[1] - logRates[0]
	margin := math.Hypot(halfWidths[0], halfWidths[1])
	return ratio, ratio - margin, ratio + margin
}

// totalsP returns the two-sided p of the log-likelihood G² of the sides' uses, divided by the word's dispersion.
// Each side's dispersion weighs as the other's share of the tokens, as it does in the variance of the difference of rates.
// Student's distribution, with Satterthwaite's degrees of freedom, allows for few units.
func totalsP(sides [2]rate.Sums) float64 {
	all := sides[0].Plus(sides[1])
	var deviance, dispersion, uncertainty float64
	for side, s := range sides {
		share := s.Tokens / all.Tokens
		if s.Uses > 0 {
			deviance += 2 * s.Uses * math.Log(s.Uses/(share*all.Uses))
		}
		own := s.Dispersion()
		if s.IsThin() {
			own = max(own, sides[1-side].Dispersion())
		}
		weighted := (1 - share) * own
		dispersion += weighted
		uncertainty += weighted * weighted / max(1, s.EffectiveUnits()-1)
	}
	student := distuv.StudentsT{Sigma: 1, Nu: dispersion * dispersion / uncertainty}
	return 2 * student.Survival(math.Sqrt(max(0, deviance)/dispersion))
}
