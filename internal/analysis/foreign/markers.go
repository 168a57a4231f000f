package foreign

import (
	"math"
	"slices"
	"strings"
	"unicode"
)

const (
	// reach is how many words on each side of a use are its company.
	reach = 4
	// A marker has under markerShare of the usual number of common words in its company, in at least fewestUses uses.
	markerShare = 0.55
	fewestUses  = 4
	// markerDeviations is by how many standard deviations it must fall short of the usual number.
	markerDeviations = 3.5
)

// findMarkers counts the words, and decides from their company which are markers.
func (s *search) findMarkers() (err error) {
	s.uses, err = s.countInParts(func(sentence []int32, uses []int64) {
		for _, id := range sentence {
			uses[id]++
		}
	})
	if err != nil {
		return err
	}
	for _, uses := range s.uses {
		s.tokens += uses
	}
	isCommon, err := s.commonWords()
	if err != nil {
		return err
	}
	companies, err := s.companies(isCommon)
	var all company
	for _, c := range companies {
		all.words += c.words
		all.common += c.common
	}
	usual := float64(all.common) / float64(all.words)
	s.isMarker = make([]bool, len(s.uses))
	for id, c := range companies {
		expected := usual * float64(c.words)
		deviation := math.Sqrt(expected * (1 - usual))
		common := float64(c.common)
		isApart := common < markerShare*expected && common < expected-markerDeviations*deviation
		s.isMarker[id] = isApart && s.uses[id] >= fewestUses && isShort(s.text.Words[id])
	}
	return err
}

// isShort reports whether a word could be one of the commonest of a language, which have few letters.
func isShort(word string) bool {
	const mostLetters = 4
	letters := 0
	for _, r := range word {
		if unicode.IsLetter(r) {
			letters++
		}
	}
	return letters > 1 && letters <= mostLetters && isWord(word)
}

// isWord tells a word from a number.
func isWord(token string) bool { return !strings.ContainsFunc(token, unicode.IsNumber) }

// company counts the words that stand within reach of a word's uses, and the common ones among them.
type company struct{ words, common int64 }

// companies returns the company of each word. Numbers are no company, or the words of a table would all be markers.
func (s *search) companies(isCommon []bool) ([]company, error) {
	own := make([]company, len(s.uses)) // what each word adds to the company of another
	for id, word := range s.text.Words {
		if isWord(word) {
			own[id].words = 1
			if isCommon[id] {
				own[id].common = 1
			}
		}
	}
	ofParts, err := inParts(s, func(p *part) ([]company, error) { return p.companies(own) })
	all := ofParts[0]
	for _, companies := range ofParts[1:] {
		for id, c := range companies {
			all[id].words += c.words
			all[id].common += c.common
		}
	}
	return all, err
}

// companies returns the company of each word in one part, given what each word adds to the company of another.
func (p *part) companies(own []company) ([]company, error) {
	companies := make([]company, len(own))
	var before []company // the sums over the sentence up to each place
	err := p.each(func(sentence []int32) {
		var sum company
		before = append(before[:0], sum)
		for _, id := range sentence {
			sum.words += own[id].words
			sum.common += own[id].common
			before = append(before, sum)
		}
		for at, id := range sentence {
			first, last := before[max(at-reach, 0)], before[min(at+reach+1, len(sentence))]
			companies[id].words += last.words - first.words - own[id].words
			companies[id].common += last.common - first.common - own[id].common
		}
	})
	return companies, err
}

// addMarkers makes a marker of each short word that has most of its uses inside the passages found so far.
func (s *search) addMarkers(inside []int64) {
	for id, uses := range inside {
		if uses >= fewestUses && 2*uses > s.uses[id] && isShort(s.text.Words[id]) {
			s.isMarker[id] = true
		}
	}
}

// countMarkers adds the markers among some words to their counts.
func (s *search) countMarkers(words []int32, counts map[int32]int) {
	for _, id := range words {
		if s.isMarker[id] {
			counts[id]++
		}
	}
}

// usesInCrowds returns each word's uses in the stretches where markers crowd.
func (s *search) usesInCrowds() ([]int64, error) {
	return s.countInParts(func(sentence []int32, inside []int64) {
		for _, crowd := range s.crowds(sentence) {
			for _, id := range sentence[crowd.start:crowd.end] {
				inside[id]++
			}
		}
	})
}

// crowds returns the stretches that have three different markers or more, with at most two other words between one and the next.
func (s *search) crowds(sentence []int32) (found []stretch) {
	const fewestMarkers, widestGap = 3, 2
	for start := 0; start < len(sentence); start++ {
		if !s.isMarker[sentence[start]] {
			continue
		}
		end := start + 1
		for at := end; at < len(sentence) && at <= end+widestGap; at++ {
			if s.isMarker[sentence[at]] {
				end = at + 1
			}
		}
		if s.hasMarkers(sentence[start:end], fewestMarkers) {
			found = append(found, stretch{start, end})
		}
		start = end
	}
	return found
}

// hasMarkers reports whether there are so many different markers among some words.
func (s *search) hasMarkers(words []int32, wanted int) bool {
	seen := make([]int32, 0, 4)
	for _, id := range words {
		if !s.isMarker[id] || slices.Contains(seen, id) {
			continue
		}
		seen = append(seen, id)
		if len(seen) == wanted {
			return true
		}
	}
	return false
}
