package senses

import (
	"math"

	"lexshift/internal/analysis/contexttest"
	"lexshift/internal/vec"
)

// priorUnits is the number of units at which the gap that they show counts as much as the assumption of none.
const priorUnits = 10

// Shift returns how far a word's senses shifted between two groups of its uses, and how often dealing the units to
// the groups at random would part them as far. Both are NaN if a group has fewer than two units.
//
// The shift is the gap between the groups, in which each unit weighs the same, times n / (n + 10) for the harmonic mean n of
// their numbers of units. That keeps rare words, whose gaps are mostly chance, from filling the top of a ranking.
// It needs no division into senses, and so also shows a move that is too slight for one.
func (u Uses) Shift(before, after []int) (shift, p float64) {
	if u.CountUnits(before) < 2 || u.CountUnits(after) < 2 {
		return math.NaN(), math.NaN()
	}
	r := newRuler(u)
	a, b := r.sumsOf(before).unitMeans(), r.sumsOf(after).unitMeans()
	centreA, centreB := a.Mean(), b.Mean()
	gap := (likenessWithin(a)+likenessWithin(b))/2 - float64(vec.Dot(centreA, centreB))
	units := 2 / (1/float64(a.Rows) + 1/float64(b.Rows))
	return gap * units / (units + priorUnits), contexttest.Shuffle(a, b)
}

func (s sums) unitMeans() vec.Matrix {
	means := vec.NewMatrix(len(s.order), len(s.all))
	for row, unit := range s.order {
		vec.AddScaled(means.Row(row), 1/float32(s.byUnit[unit].uses), s.byUnit[unit].sum)
	}
	return means
}

// likenessWithin returns the mean product of two different rows.
func likenessWithin(rows vec.Matrix) float64 {
	n, mean := float64(rows.Rows), rows.Mean()
	own := float64(vec.Dot(rows.Values(), rows.Values()))
	return (n*n*float64(vec.Dot(mean, mean)) - own) / (n * (n - 1))
}
