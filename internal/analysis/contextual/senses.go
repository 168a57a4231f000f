package contextual

import (
	"context"
	"math"
	"math/rand/v2"
	"slices"

	"lexshift/internal/analysis"
	"lexshift/internal/analysis/senses"
	"lexshift/internal/analysis/uses"
	"lexshift/internal/parallel"
	"lexshift/internal/vec"
)

// Context is the sentence of a use as word ids, and the use's place in it. An imported use has the zero Context.
type Context struct {
	Sentence []int32
	At       int
}

// WithSenses returns the model with its Senses, Centrality and SenseWords filled in, as package senses finds them for an entry.
// contexts follows run.Uses.
func WithSenses(ctx context.Context, run *analysis.Run, m analysis.Model, scale senses.Scale, contexts []Context, threads int) (analysis.Model, error) {
	words := byWord(run.Uses)
	usesOf := map[string]int64{}
	for id, uses := range run.Counts() {
		usesOf[run.Text.Words[id]] = uses
	}
	counts := senses.NewCounts(usesOf)
	grammar := newGrammar(m.Vectors, words, contexts, run.Counts())
	m.Senses = make([]int, len(contexts))
	m.Centrality = make([]float64, len(contexts))
	m.SenseWords = make([]analysis.SenseWords, len(words))
	err := parallel.Each(ctx, len(words), threads, func() func(context.Context, int) error {
		return func(_ context.Context, i int) error {
			from, to := words[i].from, words[i].to
			points, err := grammar.without(words[i])
			if err != nil {
				return err
			}
			measured := senses.NewUses(fixed(scale, m.Vectors.Slice(from, to)), points, unitsOf(run.Uses[from:to]))
			labels, err := sensesOf(measured)
			if err != nil {
				return err
			}
			copy(m.Senses[from:], labels)
			copy(m.Centrality[from:], centralityOf(measured, labels))
			word := run.Uses[from].Word
			around := inWords(contexts[from:to], run.Text.Words, word)
			m.SenseWords[i] = analysis.SenseWords{Word: word, BySense: senses.Collocates(around, labels, measured.Units, slices.Max(labels)+1, counts)}
			return nil
		}
	})
	return m, err
}

// fixed returns a scale whose share of the scatter is that of some vectors as they are. What is left without grammar may be
// little more than noise, and would be divided by its own measure.
func fixed(scale senses.Scale, vectors vec.Matrix) senses.Scale {
	directions := vectors.Clone()
	directions.NormaliseRows()
	mean := directions.Mean()
	scale.Gap += scale.Share * (1 - float64(vec.Dot(mean, mean)))
	scale.Share = 0
	return scale
}

// unitsOf returns the document of each use. Where the uses have too few to confirm two senses, or none, each is its own unit.
func unitsOf(some []analysis.Use) []int {
	units := make([]int, len(some))
	for i, u := range some {
		units[i] = int(u.DocID)
	}
	if len(slices.Compact(slices.Sorted(slices.Values(units)))) < 2*senses.FewestUnits {
		for i := range units {
			units[i] = i
		}
	}
	return units
}

// sensesOf returns the likeliest sense of each use, from 0 for the commonest.
func sensesOf(measured senses.Uses) ([]int, error) {
	order := rand.New(rand.NewPCG(1, 1)).Perm(measured.Len())
	shuffled := measured.Select(order)
	seeds := senses.Induce(measured.Select(order[:min(len(order), senses.MostInduced)]))
	probabilities, err := senses.Classify(shuffled, senses.Teach(shuffled, seeds, nil), slices.Max(seeds)+1)
	if err != nil {
		return nil, err
	}
	labels := make([]int, len(order))
	for row, use := range order {
		labels[use] = senses.Likeliest(probabilities[row])
	}
	return senses.BySize(labels), nil
}

// centralityOf returns the cosine between each use and the mean of its sense.
func centralityOf(measured senses.Uses, labels []int) []float64 {
	sums := vec.NewMatrix(slices.Max(labels)+1, measured.Vectors.Dim)
	for row, label := range labels {
		vec.AddScaled(sums.Row(label), 1, measured.Vectors.Row(row))
	}
	centrality := make([]float64, len(labels))
	for row, label := range labels {
		ab, aa, bb := vec.Products(measured.Vectors.Row(row), sums.Row(label))
		centrality[row] = ab / math.Sqrt(aa*bb)
	}
	return centrality
}

// inWords returns the words near some uses of a word, without that word itself.
func inWords(contexts []Context, words []string, own int32) []senses.Context {
	spell := func(ids []int32) (spelt []string) {
		for _, id := range ids {
			if id != own {
				spelt = append(spelt, words[id])
			}
		}
		return spelt
	}
	around := make([]senses.Context, len(contexts))
	for i, c := range contexts {
		around[i].Before = spell(c.Sentence[max(0, c.At-uses.Reach):c.At])
		around[i].After = spell(c.Sentence[c.At:min(len(c.Sentence), c.At+uses.Reach+1)])
	}
	return around
}
