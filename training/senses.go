package training

import (
	"cmp"
	"slices"

	"lexshift/internal/cluster"
	"lexshift/internal/vec"
	"lexshift/store"
)

// frameWords is how many of the most frequent words count as grammar.
const frameWords = 25

// frames describes the grammar around each use: the frequent word, or the sentence's end, on either side of it.
// Vectors cluster by that more readily than by meaning, so its effects are taken out before the senses are sought.
func (j *job) frames(frequencies []float64) (has [][]int32, features int) {
	ids := make([]int32, len(frequencies))
	for id := range ids {
		ids[id] = int32(id)
	}
	slices.SortStableFunc(ids, func(a, b int32) int { return cmp.Compare(frequencies[b], frequencies[a]) })
	grammar := ids[:min(len(ids), frameWords)]
	has = make([][]int32, len(j.uses))
	for i, u := range j.uses {
		for side, at := range [2]int{u.at - 1, u.at + 1} {
			feature := frameWords
			if at >= 0 && at < len(u.sentence) {
				feature = slices.Index(grammar, u.sentence[at])
			}
			if feature >= 0 && u.sentence != nil {
				has[i] = append(has[i], int32(2*feature+side))
			}
		}
	}
	return has, 2 * (frameWords + 1)
}

// senseFinder returns a function that sets the senses of one of the words under a model.
// Only the other words say what grammar does, since a word's own senses may each have their preposition.
func (j *job) senseFinder(m *store.Model, words []stretch) func(word int) error {
	frequencies := j.frequencies()
	has, features := j.frames(frequencies)
	grammar := cluster.NewRegression(features, m.Vectors.Dim)
	for _, word := range words {
		grammar.Add(m.Vectors.Slice(word.from, word.to), has[word.from:word.to])
	}
	m.Senses, m.Centrality, m.SenseWords = make([]int, len(j.uses)), make([]float64, len(j.uses)), make([]store.SenseWords, len(words))
	return func(i int) error {
		word := words[i]
		effects, err := grammar.EffectsWithout(m.Vectors.Slice(word.from, word.to), has[word.from:word.to])
		if err != nil {
			return err
		}
		points := m.Vectors.Slice(word.from, word.to).Clone()
		points.NormaliseRows()
		mean := points.Mean()
		for row, own := range has[word.from:word.to] {
			for _, feature := range own {
				vec.AddScaled(points.Row(row), -1, effects.Row(int(feature)))
			}
		}
		labels, centrality := cluster.Senses(points, 1-float64(vec.Dot(mean, mean)))
		copy(m.Senses[word.from:], labels)
		copy(m.Centrality[word.from:], centrality)
		m.SenseWords[i] = j.tellingWords(j.uses[word.from:word.to], labels, frequencies)
		return nil
	}
}
