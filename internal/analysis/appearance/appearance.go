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

// spread is how a period's words are spread over its units.
type spread struct {
	units  int
	tokens int64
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
	s := spread{units: len(units), having: make([]int32, words)}
	lastUnit := make([]int32, words) // that had each word, from 1
	var reader encoded.Reader
	for i, u := range units {
		err := reader.Each(u.Passages, func(sentence []int32) {
			s.tokens += int64(len(sentence))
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
		expected := float64(counts[has]) / float64(periods[has].Tokens) * float64(periods[lacks].Tokens)
		if counts[lacks] >= minCount || !isCandidate(float64(counts[lacks]), expected) {
			continue
		}
		t := Tested{Word: int32(id), Pair: pair, Units: [2]int{int(spreads[0].having[id]), int(spreads[1].having[id])}}
		t.P = min(1, 2*upperTail(t.Units[has], t.Units[lacks], spreads[has], spreads[lacks]))
		tested, ps = append(tested, t), append(ps, t.P)
	}
	// Every word with a vector in either period could have been a candidate, and so counts as tested.
	for i, q := range stats.BenjaminiHochberg(ps, eligible) {
		tested[i].Q = q
	}
	return tested
}

// isCandidate reports whether a word nearly lacks in a period: its rate in the other predicts five uses or more, and it has at most a tenth of them.
func isCandidate(uses, expected float64) bool { return expected >= 5 && uses <= expected/10 }

// upperTail returns the chance that at least k of the k + other units with a word lie in the first of two periods.
// That is Fisher's exact test. A longer unit is likelier to hold a word, so where the first period's units are longer,
// the odds of each are raised by as much, which gives the noncentral form of the distribution.
func upperTail(k, other int, first, second spread) float64 {
	if first.tokens == 0 || second.tokens == 0 {
		return 1
	}
	meanLength := func(s spread) float64 { return float64(s.tokens) / float64(s.units) }
	logOdds := max(0, math.Log(meanLength(first)/meanLength(second)))
	n := k + other
	least := max(0, n-second.units)
	var logWeights []float64
	for x := least; x <= min(n, first.units); x++ {
		ways := combin.LogGeneralizedBinomial(float64(first.units), float64(x)) + combin.LogGeneralizedBinomial(float64(second.units), float64(n-x))
		logWeights = append(logWeights, ways+float64(x)*logOdds)
	}
	return math.Exp(floats.LogSumExp(logWeights[k-least:]) - floats.LogSumExp(logWeights))
}
