// Package appearance tests whether a word that one period has and another nearly lacks came or went by more than chance.
//
// Uses cluster in documents and authors, so the test counts the units that have the word, and not its uses.
package appearance

import (
	"math"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/stat/combin"

	"lexshift/internal/analysis"
	"lexshift/internal/encoded"
	"lexshift/internal/period"
	"lexshift/internal/stats"
)

// Tested is a word whose rate makes it a candidate in one pair of periods.
type Tested struct {
	Word  int32
	Pair  period.Pair
	Units [2]int // that have it, in each period
	// P is how often chance would deal its units as unevenly, in either direction. Q adjusts that for all the pair's words.
	P, Q float64
}

// Size is how much text a period has.
type Size struct {
	Units  int
	Tokens int64
}

// spread is how a period's words are spread over its units.
type spread struct {
	Size
	having []int32 // by word id, the units that have it
}

// Test returns the candidates of each of a run's pairs. A word needs minCount uses in the period that has it.
func Test(run *analysis.Run, units []analysis.Unit, minCount int) (all []Tested, err error) {
	ofPeriod := make([][]analysis.Unit, len(run.Periods))
	for _, u := range units {
		ofPeriod[u.Period] = append(ofPeriod[u.Period], u)
	}
	var spreads [2]spread
	loaded := [2]int{-1, -1}
	for _, pair := range run.Pairs {
		if loaded[1] == pair.A { // as where each period is compared with the next
			spreads[0], loaded[0] = spreads[1], loaded[1]
		}
		for side, p := range [2]int{pair.A, pair.B} {
			if loaded[side] == p {
				continue
			}
			if spreads[side], err = countUnits(ofPeriod[p], len(run.Text.Words)); err != nil {
				return nil, err
			}
			loaded[side] = p
		}
		all = append(all, testPair(run, pair, spreads, int64(minCount))...)
	}
	return all, nil
}

func countUnits(units []analysis.Unit, words int) (spread, error) {
	s := spread{Size: Size{Units: len(units)}, having: make([]int32, words)}
	lastUnit := make([]int32, words) // that had each word, from 1
	var reader encoded.Reader
	for i, u := range units {
		err := reader.Each(u.Passages, func(sentence []int32) {
			s.Tokens += int64(len(sentence))
			for _, id := range sentence {
				if lastUnit[id] != int32(i+1) {
					lastUnit[id] = int32(i + 1)
					s.having[id]++
				}
			}
		})
		if err != nil {
			return s, err
		}
	}
	return s, nil
}

func testPair(run *analysis.Run, pair period.Pair, spreads [2]spread, minCount int64) (tested []Tested) {
	periods := [2]analysis.Period{run.Periods[pair.A], run.Periods[pair.B]}
	var ps []float64
	eligible := 0
	for id := range min(len(periods[0].Tally.Uses), len(periods[1].Tally.Uses)) {
		counts := [2]int64{periods[0].Tally.Uses[id], periods[1].Tally.Uses[id]}
		has := 0
		if counts[1] > counts[0] {
			has = 1
		}
		lacks := 1 - has
		if counts[has] < minCount {
			continue
		}
		eligible++
		if !NearlyLacks(counts[has], counts[lacks], periods[has].Tokens, periods[lacks].Tokens, minCount) {
			continue
		}
		t := Tested{Word: int32(id), Pair: pair, Units: [2]int{int(spreads[0].having[id]), int(spreads[1].having[id])}}
		t.P = P(t.Units[has], t.Units[lacks], spreads[has].Size, spreads[lacks].Size)
		tested, ps = append(tested, t), append(ps, t.P)
	}
	// Every word with a vector in either period could have been a candidate, and so counts as tested.
	for i, q := range stats.BenjaminiHochberg(ps, eligible) {
		tested[i].Q = q
	}
	return tested
}

// NearlyLacks reports whether a word that has minCount uses in one period nearly lacks in another: it has fewer there, and at
// most a tenth of the five or more that its rate predicts.
func NearlyLacks(uses, otherUses, tokens, otherTokens, minCount int64) bool {
	expected := float64(uses) / float64(tokens) * float64(otherTokens)
	return uses >= minCount && otherUses < minCount && expected >= 5 && float64(otherUses) <= expected/10
}

// P returns the two-sided p of a word that so many units have in the period that has it, and in the one that nearly lacks it.
func P(having, otherHaving int, has, lacks Size) float64 {
	return min(1, 2*upperTail(having, otherHaving, has, lacks))
}

// upperTail returns the chance that at least k of the k + other units with a word lie in the first of two periods.
// That is Fisher's exact test. A longer unit is likelier to hold a word, so where the first period's units are longer,
// the odds of each are raised by as much, which gives the noncentral form of the distribution.
func upperTail(k, other int, first, second Size) float64 {
	if first.Tokens == 0 || second.Tokens == 0 {
		return 1
	}
	meanLength := func(s Size) float64 { return float64(s.Tokens) / float64(s.Units) }
	logOdds := max(0, math.Log(meanLength(first)/meanLength(second)))
	n := k + other
	least := max(0, n-second.Units)
	var logWeights []float64
	for x := least; x <= min(n, first.Units); x++ {
		ways := combin.LogGeneralizedBinomial(float64(first.Units), float64(x)) + combin.LogGeneralizedBinomial(float64(second.Units), float64(n-x))
		logWeights = append(logWeights, ways+float64(x)*logOdds)
	}
	return math.Exp(floats.LogSumExp(logWeights[k-least:]) - floats.LogSumExp(logWeights))
}
