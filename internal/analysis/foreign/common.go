package foreign

import (
	"cmp"
	"slices"
)

const (
	// commonShare is the share of the text that its most frequent words make up, of which there are at most mostCommon.
	commonShare, mostCommon = 0.45, 1000
	// Two words avoid each other if they meet under avoidedShare as often as chance would have it, which must be fewestMeetings or more.
	avoidedShare, fewestMeetings = 0.25, 4
)

// commonWords says of each word whether it is one of the commonest of the text's own language.
// Where much is in another language, that one's commonest words are frequent too, but they avoid most of the others.
func (s *search) commonWords() ([]bool, error) {
	frequent := s.frequentWords()
	m, err := s.meetingsOf(frequent)
	isCommon := make([]bool, len(s.uses))
	for rank, id := range frequent {
		isCommon[id] = !m.avoidsMost(rank)
	}
	return isCommon, err
}

// frequentWords returns the words that together make up commonShare of the text, the most frequent first.
func (s *search) frequentWords() (ids []int) {
	for id := range s.uses {
		ids = append(ids, id)
	}
	slices.SortFunc(ids, func(a, b int) int { return cmp.Or(cmp.Compare(s.uses[b], s.uses[a]), a-b) })
	covered := 0.0
	for rank, id := range ids {
		if covered >= commonShare*float64(s.tokens) || rank == mostCommon {
			return ids[:rank]
		}
		covered += float64(s.uses[id])
	}
	return ids
}

// meetings counts how often some words stand within reach of each other. The words are given by their ranks.
type meetings struct {
	ofPair [][]int32
	ofWord []float64
	all    float64
	// uses and company count each word's uses, and all the words within reach of them.
	uses, company []float64
}

// meetingsOf counts those of some words. In a large text it takes every so many sentences, which is enough for such frequent words.
func (s *search) meetingsOf(ids []int) (meetings, error) {
	const enoughTokens = 1 << 20
	m := meetings{ofWord: make([]float64, len(ids)), uses: make([]float64, len(ids)), company: make([]float64, len(ids))}
	ranks := slices.Repeat([]int16{-1}, len(s.uses))
	for rank, id := range ids {
		ranks[id] = int16(rank)
		m.ofPair = append(m.ofPair, make([]int32, len(ids)))
	}
	every, seen := s.tokens/enoughTokens+1, int64(0)
	whole := part{ctx: s.parts[0].ctx, text: s.text, to: len(s.text.Documents)}
	err := whole.each(func(sentence []int32) {
		if seen++; seen%every != 0 {
			return
		}
		for at, id := range sentence {
			if ranks[id] < 0 {
				continue
			}
			m.uses[ranks[id]]++
			m.company[ranks[id]] += float64(min(at, reach) + min(len(sentence)-1-at, reach))
			for _, before := range sentence[max(at-reach, 0):at] {
				m.add(ranks[id], ranks[before])
			}
		}
	})
	return m, err
}

// add counts a meeting, unless the second word has no rank.
func (m *meetings) add(a, b int16) {
	if b < 0 {
		return
	}
	m.ofPair[a][b]++
	m.ofPair[b][a]++
	m.ofWord[a]++
	m.ofWord[b]++
	m.all += 2
}

// textOf returns how many tokens a word stands for. That is more where its language has fewer frequent words, as one with many endings does.
func (m meetings) textOf(word int) float64 { return m.uses[word] * m.company[word] / m.ofWord[word] }

// avoidsMost reports whether the words that a word avoids stand for more of the text than those that it meets.
func (m meetings) avoidsMost(word int) bool {
	balance := 0.0
	for other, met := range m.ofPair[word] {
		switch expected := m.ofWord[word] * m.ofWord[other] / m.all; {
		case m.all == 0 || expected < fewestMeetings:
		case float64(met) < avoidedShare*expected:
			balance += m.textOf(other)
		default:
			balance -= m.textOf(other)
		}
	}
	return balance > 0
}
