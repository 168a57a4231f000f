package uses

import (
	"cmp"
	"math"
	"slices"

	"gonum.org/v1/gonum/stat"

	"lexshift/internal/vec"
)

// Novel is a use that is unlike those of another period.
type Novel struct {
	Use
	// Novelty says how unlike, in standard deviations of the word's uses.
	Novelty float64
	// Telling are the words near it that set its period's uses apart. The first is the one that it is grouped under.
	Telling []string
}

// Centred returns the uses described, with the mean zero, and without what all words' contexts gained between two periods.
func (s *Space) Centred(uses []Use, ordinary Ordinary, from, to int) vec.Matrix {
	described, era := s.Describe(uses, ordinary.View), slices.Clone(ordinary.ByPeriod[to])
	vec.AddScaled(era, -1, ordinary.ByPeriod[from])
	vec.Normalise(era)
	described.Subtract(described.Mean())
	for i := range described.Rows {
		vec.AddScaled(described.Row(i), -vec.Dot(described.Row(i), era), era)
	}
	return described
}

// Likeness returns, for each of some uses and then for each of the others, how much it looks like the former rather than the
// latter to a model that has not seen its unit. What all words' contexts gained between their periods does not count.
// There must be others.
func (s *Space) Likeness(some, others []Use, ordinary Ordinary) []float64 {
	all := slices.Concat(some, others)
	targets := make([]float32, len(all))
	for i := range some {
		targets[i] = 1
	}
	from, to := max(s.Period(&others[0]), 0), max(s.Period(&all[0]), 0)
	return s.Discriminate(all, s.Centred(all, ordinary, from, to), targets, slices.Repeat([]float32{1}, len(all)))
}

// Novelty returns how unlike the others each of some uses is. The ordinary means are of the view Whole.
// It adds two measures, each standardised: how well a use fits what tells the two sets apart, and at half the weight,
// how far it lies from the others' mean. The first alone would also pick uses that merely stand near a word of their time.
func (s *Space) Novelty(some, others []Use, ordinary Ordinary) []float64 {
	all := slices.Concat(some, others)
	if len(others) == 0 {
		return make([]float64, len(some))
	}
	fit := standardised(s.Likeness(some, others, ordinary))
	described, distances := s.Describe(all, Whole), make([]float64, len(all))
	described.Subtract(ordinary.Overall)
	usual := described.Slice(len(some), len(all)).Mean()
	described.NormaliseRows()
	for i := range all {
		distances[i] = -float64(vec.Dot(described.Row(i), usual))
	}
	for i, distance := range standardised(distances) {
		fit[i] += distance / 2
	}
	return standardised(fit)[:len(some)]
}

// standardised gives values the mean 0 and the standard deviation 1, in place. If they are all equal, they become 0.
func standardised(values []float64) []float64 {
	mean, deviation := stat.MeanStdDev(values, nil)
	for i, value := range values {
		if values[i] = (value - mean) / deviation; math.IsNaN(values[i]) || math.IsInf(values[i], 0) {
			values[i] = 0
		}
	}
	return values
}

// MostNovel returns so many of some uses, those least like the others, from as many documents as possible and without reprints.
// They are grouped under their telling words, and the group of the most novel use comes first.
func (s *Space) MostNovel(some, others []Use, ordinary Ordinary, top int) []Novel {
	isReprint := func(u Use) bool { return u.Reprint }
	some, others = slices.DeleteFunc(slices.Clone(some), isReprint), slices.DeleteFunc(slices.Clone(others), isReprint)
	if len(some) == 0 {
		return nil
	}
	novel := make([]Novel, len(some))
	for i, novelty := range s.Novelty(some, others, ordinary) {
		novel[i] = Novel{Use: some[i], Novelty: novelty}
	}
	slices.SortStableFunc(novel, func(a, b Novel) int { return cmp.Compare(b.Novelty, a.Novelty) })
	chosen := FromManyDocuments(novel, top)

	// What tells is taken from the more novel third, since a new use may be a small part of its period.
	var newer []Use
	for _, n := range novel[:max(len(novel)/3, min(len(novel), top))] {
		newer = append(newer, n.Use)
	}
	telling, groups := s.Telling(newer, others), map[string]int{}
	for i := range chosen {
		near := chosen[i].Near()
		chosen[i].Telling = s.Spell(slices.DeleteFunc(slices.Clone(telling), func(id int32) bool { return !slices.Contains(near, id) }), 3)
		if _, seen := groups[chosen[i].Group()]; !seen {
			groups[chosen[i].Group()] = len(groups)
		}
	}
	groups[""] = len(groups)
	slices.SortStableFunc(chosen, func(a, b Novel) int { return groups[a.Group()] - groups[b.Group()] })
	return chosen
}

// Group returns the word that the use is grouped under, or "" if nothing near it tells.
func (n Novel) Group() string {
	if len(n.Telling) == 0 {
		return ""
	}
	return n.Telling[0]
}

// FromManyDocuments returns the first uses, but no second from a document before every document has had its first, and no sentence twice.
func FromManyDocuments(sorted []Novel, top int) (chosen []Novel) {
	var rounds [][]Novel
	taken, sentences := map[int32]int{}, map[[2]int32]bool{}
	for _, n := range sorted {
		if sentence := [2]int32{n.Document, n.Position}; !sentences[sentence] {
			if sentences[sentence] = true; taken[n.Document] == len(rounds) {
				rounds = append(rounds, nil)
			}
			rounds[taken[n.Document]] = append(rounds[taken[n.Document]], n)
			taken[n.Document]++
		}
	}
	chosen = slices.Concat(rounds...)
	return chosen[:min(top, len(chosen))]
}
