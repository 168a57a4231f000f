package uses

import (
	"cmp"
	"maps"
	"math"
	"slices"
)

// tellingReach is how far from a use a word may stand to tell of it.
const tellingReach = 3

// Near returns the ids of the other words within tellingReach of a use, each once.
func (u *Use) Near() (ids []int32) {
	for offset := -tellingReach; offset <= tellingReach; offset++ {
		if id := u.At(offset); id != None && id != u.At(0) && !slices.Contains(ids, id) {
			ids = append(ids, id)
		}
	}
	return ids
}

// Telling returns the ids of the words that set some uses apart from others, the most telling first.
// Such a word stands near at least twice the share of them, and in two units or more. Words are ranked by the difference
// of the two shares, times the log of how many times likelier they are there than anywhere, which holds back function words.
func (s *Sample) Telling(some, others []Use) []int32 {
	type tally struct {
		some, others float64
		unit         int64
		spread       bool
	}
	tallies := map[int32]*tally{}
	for i := range some {
		for _, id := range some[i].Near() {
			if tallies[id] == nil {
				tallies[id] = &tally{unit: s.Unit(&some[i])}
			}
			t := tallies[id]
			t.some, t.spread = t.some+1/float64(len(some)), t.spread || t.unit != s.Unit(&some[i])
		}
	}
	for i := range others {
		for _, id := range others[i].Near() {
			if t := tallies[id]; t != nil {
				t.others += 1 / float64(len(others))
			}
		}
	}
	merits := map[int32]float64{}
	for id, t := range tallies {
		if !t.spread || t.some < 2*t.others {
			continue
		}
		if lift := t.some / (2 * tellingReach * max(s.Share(id), 1e-9)); lift > 1 {
			merits[id] = (t.some - t.others) * math.Log(lift)
		}
	}
	return slices.SortedFunc(maps.Keys(merits), func(a, b int32) int {
		return cmp.Or(cmp.Compare(merits[b], merits[a]), cmp.Compare(s.Words[a], s.Words[b]))
	})
}

// Spell returns the words of the first few ids.
func (s *Sample) Spell(ids []int32, few int) (words []string) {
	for _, id := range ids[:min(few, len(ids))] {
		words = append(words, s.Words[id])
	}
	return words
}
