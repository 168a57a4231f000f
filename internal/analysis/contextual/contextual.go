// Package contextual analyses a contextual run, which has a vector for each sampled use of its targets:
// the distances between the periods, the score with its test, and the senses.
package contextual

import "lexshift/internal/analysis"

// span is the uses [from, to) of a run.
type span struct{ from, to int }

func (s span) size() int { return s.to - s.from }

// divide cuts a span wherever the key changes.
func divide(uses []analysis.Use, within span, key func(analysis.Use) int) (parts []span) {
	for i := within.from; i < within.to; i++ {
		if i == within.from || key(uses[i]) != key(uses[i-1]) {
			parts = append(parts, span{i, i})
		}
		parts[len(parts)-1].to++
	}
	return parts
}

// byWord returns the span of each word's uses.
func byWord(uses []analysis.Use) []span {
	return divide(uses, span{0, len(uses)}, func(u analysis.Use) int { return int(u.Word) })
}

// byPeriod returns the span of a word's uses in each period that has at least minCount of them.
func byPeriod(uses []analysis.Use, word span, minCount int) map[int]span {
	periods := map[int]span{}
	for _, part := range divide(uses, word, func(u analysis.Use) int { return u.Period }) {
		if part.size() >= minCount {
			periods[uses[part.from].Period] = part
		}
	}
	return periods
}

// weight returns the harmonic mean of the sizes of two samples, as a Measurement takes it.
func weight(a, b span) []float64 { return []float64{2 / (1/float64(a.size()) + 1/float64(b.size()))} }
