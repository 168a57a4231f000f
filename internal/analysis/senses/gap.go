package senses

import (
	"math"
	"slices"

	"lexshift/internal/vec"
)

// FewestUnits is how many units must have a kind of use for it to be a sense, a name or a phrase of its own.
const FewestUnits = 3

// ruler measures the gaps between groups of a word's uses.
type ruler struct {
	Scale
	points  vec.Matrix // the vectors less their mean, with each part scaled by the root of its weight
	units   []int
	scatter float64
}

func newRuler(u Uses) ruler {
	r := ruler{Scale: u.Scale, points: u.Vectors.Clone(), units: u.Units}
	r.points.Subtract(r.points.Mean())
	for row := range u.Len() {
		point := r.points.Row(row)
		for i, weight := range u.Weights {
			part := point[i*u.partDim() : (i+1)*u.partDim()]
			vec.AddScaled(part, float32(math.Sqrt(float64(weight))-1), part)
		}
		r.scatter += float64(vec.Dot(point, point)) / float64(u.Len())
	}
	return r
}

// sums is what a gap needs to know of a group: the sum of its points, in all and in each unit.
type sums struct {
	all    []float32
	uses   int
	byUnit map[int]*unitSum
	order  []int // of the units, so that sums repeat bit for bit
}

type unitSum struct {
	sum  []float32
	uses int
}

func (r ruler) sumsOf(rows []int) sums {
	s := sums{all: make([]float32, r.points.Dim), uses: len(rows), byUnit: map[int]*unitSum{}}
	for _, row := range rows {
		unit := r.units[row]
		if s.byUnit[unit] == nil {
			s.byUnit[unit] = &unitSum{sum: make([]float32, r.points.Dim)}
			s.order = append(s.order, unit)
		}
		vec.AddScaled(s.byUnit[unit].sum, 1, r.points.Row(row))
		vec.AddScaled(s.all, 1, r.points.Row(row))
		s.byUnit[unit].uses++
	}
	return s
}

// likeness returns the mean product of a point of one group with a point of the other from another unit. It is NaN if there is no such pair.
func likeness(a, b sums) float64 {
	total := float64(vec.Dot(a.all, b.all))
	pairs := a.uses * b.uses
	for _, unit := range a.order {
		if other := b.byUnit[unit]; other != nil {
			total -= float64(vec.Dot(a.byUnit[unit].sum, other.sum))
			pairs -= a.byUnit[unit].uses * other.uses
		}
	}
	if pairs == 0 {
		return math.NaN()
	}
	return total / float64(pairs)
}

// gap returns half the squared distance between two groups' centres, from pairs of uses in different units alone.
// Neither sampling noise nor one text's habits add to it on average.
func gap(a, b sums) float64 { return (likeness(a, a)+likeness(b, b))/2 - likeness(a, b) }

// separation returns the gap between two groups as a multiple of the least that parts two senses.
// It is 0 where one of them has too few units to confirm it.
func (r ruler) separation(a, b sums) float64 {
	if min(len(a.order), len(b.order)) < FewestUnits {
		return 0
	}
	// A split accounts for this part of the gap: the squared distances of the two centres from their mean, over all uses.
	part := 2 * float64(a.uses*b.uses) / float64(a.uses+b.uses) / float64(r.points.Rows)
	least := max(r.Gap+r.Share*r.scatter, r.Explained*r.scatter/part)
	return gap(a, b) / max(least, 1e-6)
}

// Separation returns how far some uses lie from the nearest of some other groups, as a multiple of the least gap between two senses.
// It is infinite if there is no other group.
func (u Uses) Separation(some []int, others [][]int) float64 {
	r := newRuler(u)
	own := r.sumsOf(some)
	nearest := math.Inf(1)
	for _, other := range others {
		if len(other) > 0 {
			nearest = min(nearest, r.separation(own, r.sumsOf(other)))
		}
	}
	return nearest
}

// CountUnits returns the number of different units among some uses.
func (u Uses) CountUnits(rows []int) int {
	units := make([]int, len(rows))
	for i, row := range rows {
		units[i] = u.Units[row]
	}
	slices.Sort(units)
	return len(slices.Compact(units))
}
