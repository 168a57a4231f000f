package entries

import (
	"cmp"
	"hash/maphash"
	"slices"
	"strconv"

	"lexshift/internal/analysis/judged"
	"lexshift/internal/analysis/senses"
	"lexshift/internal/vec"
	"lexshift/store"
)

// measured returns the vectors of some uses, followed by those of some other ids, each of which is a unit by itself.
func (e *Entry) measured(uses []*Use, others ...string) senses.Uses {
	var rows [][]float32
	var units []int
	for _, u := range uses {
		rows = append(rows, e.vectors[u.ID])
		units = append(units, u.Unit)
	}
	for i, id := range others {
		rows = append(rows, e.vectors[id])
		units = append(units, -1-i)
	}
	if rows == nil {
		return senses.Uses{Scale: scaleOf(e.Model)}
	}
	return senses.NewUses(scaleOf(e.Model), vec.FromRows(rows), units)
}

// shuffled returns some uses in random order, such that the first few come evenly from the strata of the sample.
func shuffled(uses []*Use) []*Use {
	order := func(u *Use) float64 { return u.Lot * cmp.Or(u.Weight, 1) }
	return slices.SortedStableFunc(slices.Values(uses), func(a, b *Use) int { return cmp.Compare(order(a), order(b)) })
}

// withoutRepeats keeps the first of the uses that have one vector. They are copies of a passage, and do not confirm each other.
func (e *Entry) withoutRepeats(uses []*Use) []*Use {
	seed := maphash.MakeSeed()
	seen := map[uint64]bool{}
	return slices.DeleteFunc(slices.Clone(uses), func(u *Use) bool {
		hash := maphash.Bytes(seed, store.AppendVector(nil, e.vectors[u.ID]))
		isRepeat := seen[hash]
		seen[hash] = true
		return isRepeat
	})
}

// toInduce returns as many of some uses as senses are sought among.
func (e *Entry) toInduce(uses []*Use) []*Use {
	distinct := e.withoutRepeats(shuffled(uses))
	return distinct[:min(len(distinct), senses.MostInduced)]
}

// apartIn returns the place in Senses of the name or phrase that a quoted use belongs to, before any merge, or -1.
// A phrase goes before the mere capital.
func (e *Entry) apartIn(u *Use) int {
	found := -1
	for at, s := range e.Senses {
		pattern := senses.Pattern{Before: s.WordsBefore, After: s.WordsAfter}
		if s.Kind == senses.Sense || !pattern.Matches(u.context) {
			continue
		}
		if found = at; pattern != (senses.Pattern{}) {
			break
		}
	}
	return found
}

// ordinary returns those of some quoted uses that are in no name or phrase.
func (e *Entry) ordinary(uses []*Use) []*Use {
	return slices.DeleteFunc(slices.Clone(uses), func(u *Use) bool { return e.apartIn(u) >= 0 })
}

// add appends a sense and returns its place. One without a key gets the next number that neither a sense nor a label has.
func (e *Entry) add(s store.EntrySense, labels []label) int {
	if s.Sense == "" {
		var taken []string
		for _, other := range e.Senses {
			taken = append(append(taken, other.Sense), other.Aliases...)
		}
		for _, l := range labels {
			for _, vote := range l.votes {
				taken = append(taken, judged.Parts(vote.Sense)...)
			}
		}
		number := 1
		for slices.Contains(taken, strconv.Itoa(number)) {
			number++
		}
		s.Sense = strconv.Itoa(number)
	}
	s.Position = len(e.Senses) + 1
	s.Kind = cmp.Or(s.Kind, senses.Sense)
	s.NamedBy = cmp.Or(s.NamedBy, ByModel)
	e.Senses = append(e.Senses, s)
	return len(e.Senses) - 1
}

// seed makes some uses the examples of the sense at a place, and of no other.
func (e *Entry) seed(at int, uses []*Use) {
	ids := map[string]bool{}
	for _, u := range uses {
		ids[u.ID] = true
	}
	for i := range e.Senses {
		e.Senses[i].Seeds = slices.DeleteFunc(e.Senses[i].Seeds, func(id string) bool { return ids[id] })
	}
	for _, u := range uses {
		e.Senses[at].Seeds = append(e.Senses[at].Seeds, u.ID)
	}
}

// induce adds the senses, names and phrases that the entry's uses show and that it lacks. Those that it has keep their numbers.
// The uses have been quoted, and any that the entry had before have their senses.
func (e *Entry) induce(labels []label) {
	sample := e.toInduce(e.Uses)
	contexts := make([]senses.Context, len(sample))
	for i, u := range sample {
		contexts[i] = u.context
		contexts[i].Capital = u.context.Capital && e.corpus.capitalNames
	}
	var apart []store.EntrySense
	for _, a := range senses.SetApart(e.measured(sample), contexts, e.corpus.counts, e.InCorpus) {
		isKnown := func(s store.EntrySense) bool {
			return s.Kind != senses.Sense && s.WordsBefore == a.Before && s.WordsAfter == a.After
		}
		if !slices.ContainsFunc(e.Senses, isKnown) {
			apart = append(apart, store.EntrySense{Kind: a.Kind, WordsBefore: a.Before, WordsAfter: a.After})
		}
	}
	sample = (&Entry{Senses: slices.Concat(e.Senses, apart)}).ordinary(sample)
	var groups [][]*Use
	for row, group := range senses.Induce(e.measured(sample)) {
		for len(groups) <= group {
			groups = append(groups, nil)
		}
		groups[group] = append(groups[group], sample[row])
	}
	groups = e.newGroups(sample, groups)
	slices.SortStableFunc(groups, func(a, b []*Use) int { return cmp.Compare(medianYear(a), medianYear(b)) })
	for _, group := range groups {
		e.seed(e.add(store.EntrySense{}, labels), group)
	}
	slices.SortStableFunc(apart, func(a, b store.EntrySense) int { return cmp.Compare(b.Kind, a.Kind) }) // the phrases before the names
	for _, s := range apart {
		e.add(s, labels)
	}
}

// medianYear is by which new senses are numbered, so that an entry reads from the oldest.
func medianYear(uses []*Use) int {
	years := make([]int, len(uses))
	for i, u := range uses {
		years[i] = u.Document.Date.Year
	}
	slices.Sort(years)
	return years[len(years)/2]
}

// newGroups returns those groups of a sample that are none of the entry's senses.
//
// Each sense claims the group that has most of its uses. A sense that a person has shaped also claims any other that has a few.
// A group that none claims is new if it lies a sense's gap from all of them.
func (e *Entry) newGroups(sample []*Use, groups [][]*Use) (fresh [][]*Use) {
	rowsOfSense := make([][]int, len(e.Senses))
	rowOf := map[*Use]int{}
	for row, u := range sample {
		rowOf[u] = row
		if at := e.place(u.Sense); at >= 0 {
			rowsOfSense[at] = append(rowsOfSense[at], row)
		}
	}
	isClaimed := make([]bool, len(groups))
	for _, s := range e.Senses {
		shared := make([]int, len(groups))
		for i, group := range groups {
			for _, u := range group {
				if u.Sense == s.Sense {
					shared[i]++
				}
			}
		}
		for i, n := range shared {
			isClaimed[i] = isClaimed[i] || n > 0 && n == slices.Max(shared) || e.isShaped(s) && n >= senses.FewestUnits
		}
	}
	known, orphans := e.orphanSeeds()
	for at, ids := range known {
		for _, id := range ids {
			rowsOfSense[at] = append(rowsOfSense[at], len(sample)+slices.Index(orphans, id))
		}
	}
	measured := e.measured(sample, orphans...)
	for i, group := range groups {
		rows := make([]int, len(group))
		for j, u := range group {
			rows[j] = rowOf[u]
		}
		if !isClaimed[i] && measured.Separation(rows, rowsOfSense) >= 1 {
			fresh = append(fresh, group)
		}
	}
	return fresh
}

// isShaped reports whether a person or a dictionary has named a sense, or another has been merged into it.
func (e *Entry) isShaped(s store.EntrySense) bool {
	return s.NamedBy != ByModel || slices.ContainsFunc(e.Senses, func(other store.EntrySense) bool { return other.MergedInto == s.Sense })
}

// orphanSeeds returns the seeds that are no uses of the entry, by the place of their sense and all together.
// They are a dictionary's examples, or come from texts that have been edited since.
func (e *Entry) orphanSeeds() (bySense [][]string, all []string) {
	isUse := map[string]bool{}
	for _, u := range e.Uses {
		isUse[u.ID] = true
	}
	for _, s := range e.Senses {
		orphans := slices.DeleteFunc(slices.Clone(s.Seeds), func(id string) bool { return isUse[id] })
		bySense = append(bySense, orphans)
		all = append(all, orphans...)
	}
	return bySense, all
}
