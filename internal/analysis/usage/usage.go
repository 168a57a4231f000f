// Package usage analyses a run of usages, which has a vector for each sampled use of its targets:
// the distances between the periods, the score with its test, and the senses.
package usage

import "lexshift/internal/analysis"

// span is the usages [from, to) of a run.
type span struct{ from, to int }

func (s span) size() int { return s.to - s.from }

// divide cuts a span wherever the key changes.
func divide(usages []analysis.Usage, within span, key func(analysis.Usage) int) (parts []span) {
	for i := within.from; i < within.to; i++ {
		if i == within.from || key(usages[i]) != key(usages[i-1]) {
			parts = append(parts, span{i, i})
		}
		parts[len(parts)-1].to++
	}
	return parts
}

// byWord returns the span of each word's usages.
func byWord(usages []analysis.Usage) []span {
	return divide(usages, span{0, len(usages)}, func(u analysis.Usage) int { return int(u.Word) })
}

// byPeriod returns the span of a word's usages in each period that has at least minCount of them.
func byPeriod(usages []analysis.Usage, word span, minCount int) map[int]span {
	periods := map[int]span{}
	for _, part := range divide(usages, word, func(u analysis.Usage) int { return u.Period }) {
		if part.size() >= minCount {
			periods[usages[part.from].Period] = part
		}
	}
	return periods
}

// weight returns the harmonic mean of the sizes of two samples, as a Measurement takes it.
func weight(a, b span) []float64 { return []float64{2 / (1/float64(a.size()) + 1/float64(b.size()))} }
