package contextual

import (
	"cmp"
	"slices"

	"lexshift/internal/cluster"
	"lexshift/internal/vec"
)

// frameWords is how many of the most frequent words count as grammar.
const frameWords = 25

// frames describes the grammar around each use as numbered features: the frequent word, or the sentence's end, on either side of it.
// Vectors cluster by that more readily than by meaning, so its effects are taken out before the senses are sought.
func frames(contexts []Context, counts []int64) (has [][]int32, features int) {
	ids := make([]int32, len(counts))
	for id := range ids {
		ids[id] = int32(id)
	}
	slices.SortStableFunc(ids, func(a, b int32) int { return cmp.Compare(counts[b], counts[a]) })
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

// grammar takes out of a word's vectors what the frames do to those of the other words.
// Only the others can say that, since the word's own senses may each have their preposition.
type grammar struct {
	vectors    vec.Matrix
	has        [][]int32
	regression cluster.Regression
}

func newGrammar(vectors vec.Matrix, words []span, contexts []Context, counts []int64) grammar {
	has, features := frames(contexts, counts)
	g := grammar{vectors: vectors, has: has, regression: cluster.NewRegression(features, vectors.Dim)}
	for _, word := range words {
		g.regression.Add(vectors.Slice(word.from, word.to), has[word.from:word.to])
	}
	return g
}

// without returns the directions of a word's uses, less the effects of their frames.
func (g grammar) without(word span) (vec.Matrix, error) {
	own, has := g.vectors.Slice(word.from, word.to), g.has[word.from:word.to]
	effects, err := g.regression.EffectsWithout(own, has)
	if err != nil {
		return vec.Matrix{}, err
	}
	points := own.Clone()
	points.NormaliseRows()
	for row, features := range has {
		for _, feature := range features {
			vec.AddScaled(points.Row(row), -1, effects.Row(int(feature)))
		}
	}
	return points, nil
}
