package contextual

import (
	"cmp"
	"context"
	"slices"

	"lexshift/internal/analysis"
	"lexshift/internal/cluster"
	"lexshift/internal/parallel"
	"lexshift/internal/vec"
)

// Context is the sentence of a use as word ids, and the use's place in it. An imported use has the zero Context.
type Context struct {
	Sentence []int32
	At       int
}

// frameWords is how many of the most frequent words count as grammar.
const frameWords = 25

// frames describes the grammar around each use as numbered features: the frequent word, or the sentence's end, on either side of it.
// Vectors cluster by that more readily than by meaning, so its effects are taken out before the senses are sought.
func frames(contexts []Context, frequencies []float64) (has [][]int32, features int) {
	ids := make([]int32, len(frequencies))
	for id := range ids {
		ids[id] = int32(id)
	}
	slices.SortStableFunc(ids, func(a, b int32) int { return cmp.Compare(frequencies[b], frequencies[a]) })
	grammar := ids[:min(len(ids), frameWords)]
	has = make([][]int32, len(contexts))
	for i, c := range contexts {
		for side, at := range [2]int{c.At - 1, c.At + 1} {
			feature := frameWords
			if at >= 0 && at < len(c.Sentence) {
				feature = slices.Index(grammar, c.Sentence[at])
			}
			if feature >= 0 && c.Sentence != nil {
				has[i] = append(has[i], int32(2*feature+side))
			}
		}
	}
	return has, 2 * (frameWords + 1)
}

// WithSenses returns the model with its Senses, Centrality and SenseWords filled in. contexts follows run.Uses.
// Only the other words say what grammar does to a word's vectors, since its own senses may each have their preposition.
func WithSenses(ctx context.Context, run *analysis.Run, m analysis.Model, contexts []Context, threads int) (analysis.Model, error) {
	words, frequencies := byWord(run.Uses), frequencies(run)
	has, features := frames(contexts, frequencies)
	grammar := cluster.NewRegression(features, m.Vectors.Dim)
	for _, word := range words {
		grammar.Add(m.Vectors.Slice(word.from, word.to), has[word.from:word.to])
	}
	m.Senses, m.Centrality, m.SenseWords = make([]int, len(contexts)), make([]float64, len(contexts)), make([]analysis.SenseWords, len(words))
	err := parallel.Each(ctx, len(words), threads, func() func(context.Context, int) error {
		return func(_ context.Context, i int) error {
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
			m.SenseWords[i] = tellingWords(run.Text.Words, run.Uses[word.from].Word, contexts[word.from:word.to], labels, frequencies)
			return nil
		}
	})
	return m, err
}
