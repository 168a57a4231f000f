package entries

import (
	"context"
	"maps"
	"slices"

	"lexshift/internal/analysis"
	"lexshift/internal/analysis/senses"
	"lexshift/internal/analysis/uses"
	"lexshift/internal/input/tokenise"
	"lexshift/internal/vec"
	"lexshift/store"
)

// ownVectors is the CorpusModel. It describes a use as the context test does.
type ownVectors struct{ space *uses.Space }

func newOwnVectors(vectors store.Vectors, counts senses.Counts) ownVectors {
	words, rows := matrixOf(vectors)
	sample := &uses.Sample{Periods: []uses.Period{{Tokens: counts.Tokens}}, Pooled: analysis.WordVectors{Vectors: rows}, Centre: rows.Mean()}
	collector := uses.NewCollector(sample, uses.Plan{}, tokenise.Rules{}, tokenise.Reading{})
	for _, word := range words {
		sample.Pooled.Words = append(sample.Pooled.Words, collector.Intern(word))
		sample.Periods[0].Uses = append(sample.Periods[0].Uses, counts.Uses[word])
	}
	return ownVectors{uses.NewSpace(sample)}
}

// matrixOf returns the keys of some vectors in order, and a row for each. There is at least one.
func matrixOf(vectors store.Vectors) ([]string, vec.Matrix) {
	keys := slices.Sorted(maps.Keys(vectors))
	rows := make([][]float32, len(keys))
	for i, key := range keys {
		rows[i] = vectors[key]
	}
	return keys, vec.FromRows(rows)
}

func (ownVectors) revision() string { return "" }
func (ownVectors) close() error     { return nil }

func (o ownVectors) embed(_ context.Context, some []*Use, advance func(int)) (vec.Matrix, error) {
	windows := make([]uses.Use, len(some))
	for i, u := range some {
		window := &windows[i].Window
		for at := range window {
			window[at] = uses.None
		}
		for at, token := range u.context.Before {
			window[uses.Reach-len(u.context.Before)+at] = o.space.ID(token)
		}
		for at, token := range u.context.After {
			window[uses.Reach+1+at] = o.space.ID(token)
		}
	}
	advance(len(some))
	return o.space.Describe(windows, uses.Context), nil
}
