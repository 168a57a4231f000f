package senses

import (
	"cmp"
	"math"
	"math/rand/v2"
	"slices"

	"lexshift/internal/vec"
)

const (
	// MostInduced is how many uses the senses are sought among. A sense with a hundredth of the uses has six of them.
	MostInduced = 600
	// The search starts from a group for every usesPerGroup uses, and from mostGroups at most.
	usesPerGroup, mostGroups = 5, 8
	restarts, mostRounds     = 40, 25
)

// Induce returns the sense of each use, from 0 for the commonest. It takes time in the square of their number, so give it MostInduced at most.
//
// It divides the uses too finely by k-means, and then joins the two nearest groups until every two are a sense's gap apart.
// Gaps are measured between different units alone, so a split stands only where other documents bear it out.
// Last, a group is dissolved if the classifier does not find it again among uses that it has not seen.
func Induce(u Uses) []int {
	labels := u.Divide(1)
	for unsure := u.unsureGroup(labels); unsure >= 0; unsure = u.unsureGroup(labels) {
		labels, _ = newKernel(u).assign(labels, unsure)
	}
	return BySize(labels)
}

// unsureGroup returns the smallest group that the classifier does not find again, or -1. A large group needs one use that is
// not doubtful. A small one needs sure uses in several units, since among many uses a few are always alike by chance.
func (u Uses) unsureGroup(labels []int) int {
	const smallShare = 1.0 / 6
	groups := rowsOf(labels)
	if len(groups) < 2 {
		return -1
	}
	probabilities, err := Classify(u, Teach(u, labels, nil), len(groups))
	if err != nil { // which the caller's own classifying will meet and report
		return -1
	}
	unsure := -1
	for group, rows := range groups {
		least, units := float32(Doubtful), 1
		if float64(len(rows)) < smallShare*float64(u.Len()) {
			least, units = Sure, FewestUnits
		}
		found := slices.DeleteFunc(slices.Clone(rows), func(row int) bool { return probabilities[row][group] < least })
		if u.CountUnits(found) < units && (unsure < 0 || len(rows) < len(groups[unsure])) {
			unsure = group
		}
	}
	return unsure
}

// Divide returns groups of uses of which every two lie some multiple of a sense's gap apart.
func (u Uses) Divide(least float64) []int {
	if u.Len() < 2*FewestUnits {
		return make([]int, u.Len())
	}
	space := newKernel(u)
	r := newRuler(u)
	labels := space.kMeans(min(max(u.Len()/usesPerGroup, 2), mostGroups))
	for slices.Max(labels) > 0 {
		var groups []sums
		for _, rows := range rowsOf(labels) {
			groups = append(groups, r.sumsOf(rows))
		}
		if small := slices.IndexFunc(groups, func(s sums) bool { return len(s.order) < FewestUnits }); small >= 0 {
			labels, _ = space.assign(labels, small)
			continue
		}
		a, b, separation := r.nearestPair(groups)
		if separation >= least {
			break
		}
		for row, label := range labels {
			if label == b {
				labels[row] = a
			}
		}
		labels, _ = space.settle(renumbered(labels))
	}
	return BySize(labels)
}

// Halve returns the best division of the uses into two groups, 0 and 1, however near those are.
func (u Uses) Halve() []int { return BySize(newKernel(u).kMeans(min(2, u.Len()))) }

func (r ruler) nearestPair(groups []sums) (a, b int, least float64) {
	least = math.Inf(1)
	for i := range groups {
		for j := range i {
			if separation := r.separation(groups[i], groups[j]); separation < least {
				a, b, least = j, i, separation
			}
		}
	}
	return a, b, least
}

// kernel has the product of every two uses' directions, which is all that k-means needs.
type kernel struct{ vec.Matrix }

func newKernel(u Uses) kernel {
	directions := u.directions(u.Len())
	return kernel{products(directions, directions)}
}

// kMeans returns the best of some divisions into at most k groups. Each starts from random uses: to start from distant ones,
// as is usual, would make a group of each odd use.
func (s kernel) kMeans(k int) (best []int) {
	random := rand.New(rand.NewPCG(1, 1))
	bestFit := math.Inf(-1)
	for range restarts {
		labels := slices.Repeat([]int{-1}, s.Rows)
		for group, row := range random.Perm(s.Rows)[:k] {
			labels[row] = group
		}
		if labels, fit := s.settle(labels); fit > bestFit {
			best, bestFit = labels, fit
		}
	}
	return best
}

// settle moves each use to the group with the nearest centre until none moves. The greater the fit, the less the uses scatter in their groups.
func (s kernel) settle(labels []int) (_ []int, fit float64) {
	for range mostRounds {
		before := labels
		if labels, fit = s.assign(labels, -1); slices.Equal(labels, before) {
			break
		}
	}
	return labels, fit
}

// assign returns, for each use, the group with the nearest centre, other than the one to dissolve. No number is left unused.
func (s kernel) assign(labels []int, dissolved int) (nearest []int, fit float64) {
	nearest = make([]int, s.Rows)
	best := slices.Repeat([]float32{-math.MaxFloat32}, s.Rows)
	withCentre := make([]float32, s.Rows)
	for group, rows := range rowsOf(labels) {
		if group == dissolved {
			continue
		}
		clear(withCentre)
		for _, row := range rows {
			vec.AddScaled(withCentre, 1/float32(len(rows)), s.Row(row))
		}
		var squaredLength float32
		for _, row := range rows {
			squaredLength += withCentre[row] / float32(len(rows))
		}
		for row, product := range withCentre {
			if closeness := product - squaredLength/2; closeness > best[row] {
				nearest[row], best[row] = group, closeness
			}
		}
	}
	for _, closeness := range best {
		fit += float64(closeness)
	}
	return renumbered(nearest), fit
}

// renumbered closes the gaps between the labels, and keeps their order.
func renumbered(labels []int) []int {
	used := slices.Compact(slices.Sorted(slices.Values(labels)))
	for row, label := range labels {
		labels[row] = slices.Index(used, label)
	}
	return labels
}

// BySize numbers the groups from the largest, in place, and leaves no number unused.
func BySize(labels []int) []int {
	groups := rowsOf(labels)
	slices.SortStableFunc(groups, func(a, b []int) int { return cmp.Compare(len(b), len(a)) })
	for label, rows := range groups {
		for _, row := range rows {
			labels[row] = label
		}
	}
	return labels
}
