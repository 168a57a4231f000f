// Package senses divides the uses of a word into senses, from a vector for each use, whatever model gave that.
//
// Induce finds the senses, Classify gives every use its probabilities from examples, and Teach joins people's labels with
// the model's senses. The other files name a sense, estimate its share, and compare two periods.
package senses

import (
	"slices"

	"lexshift/internal/vec"
)

// Scale says how far apart two senses lie among a model's vectors.
//
// The gap between two groups of uses is half the squared distance between their centres. For vectors of unit length that is
// the mean cosine distance between the groups, less that within them. A gap parts two senses from Gap + Share × scatter on,
// where the scatter is the mean squared distance of the word's uses from their mean.
type Scale struct {
	// Weights has one for each of the equally long parts of a vector, by which that part's squared distances count.
	Weights    []float32
	Gap, Share float64
	// Explained is the share of the scatter that the split between two senses must account for besides.
	Explained float64
}

// SmallScale is that of lexshift-small, for a vector of the word itself followed by one of its surroundings.
// The surroundings tell the senses of a word that the model does not know.
func SmallScale() Scale { return Scale{Weights: []float32{1, 3}, Gap: 0.043, Share: 0.04} }

// SmallWordScale is that of lexshift-small for a vector of the word alone.
func SmallWordScale() Scale { return Scale{Weights: []float32{1}, Gap: 0.024, Share: 0.04} }

// CorpusScale is for the mean direction of the words around a use, by vectors that were trained on the corpus.
func CorpusScale() Scale { return Scale{Weights: []float32{1}, Gap: 0.15} }

// RelativeScale is for a model whose distances mean nothing by themselves. Its vectors have one part.
// Such a model puts a few uses far off for their place in the sentence alone, so a split must also account for some of the scatter.
func RelativeScale() Scale { return Scale{Weights: []float32{1}, Share: 0.25, Explained: 0.08} }

// Uses is some uses of one word.
type Uses struct {
	Scale
	// Vectors has a row for each use, with each part of unit length.
	Vectors vec.Matrix
	// Units has the document or the author of each use. Uses of one unit do not confirm each other.
	Units []int
}

// NewUses scales each part of the vectors to unit length, in place.
func NewUses(scale Scale, vectors vec.Matrix, units []int) Uses {
	u := Uses{Scale: scale, Vectors: vectors, Units: units}
	u.normaliseParts(vectors)
	return u
}

// Len returns the number of uses.
func (u Uses) Len() int { return u.Vectors.Rows }

// Select returns a copy with some of the uses.
func (u Uses) Select(rows []int) Uses {
	picked := make([]int32, len(rows))
	units := make([]int, len(rows))
	for i, row := range rows {
		picked[i] = int32(row)
		units[i] = u.Units[row]
	}
	return Uses{Scale: u.Scale, Vectors: u.Vectors.Select(picked), Units: units}
}

// Centre returns the mean of the first part of some uses' vectors, which is that of the word itself.
func (u Uses) Centre(rows []int) []float32 {
	centre := make([]float32, u.partDim())
	for _, row := range rows {
		vec.AddScaled(centre, 1/float32(len(rows)), u.Vectors.Row(row)[:len(centre)])
	}
	return centre
}

func (u Uses) partDim() int { return u.Vectors.Dim / len(u.Weights) }

func (u Uses) normaliseParts(vectors vec.Matrix) {
	for row := range vectors.Rows {
		for part := range slices.Chunk(vectors.Row(row), u.partDim()) {
			vec.Normalise(part)
		}
	}
}

// directions returns, part by part, the direction in which each use lies from the mean of the first so many.
// Senses are sought among those, since a few odd uses would otherwise outweigh a large group that lies near.
func (u Uses) directions(reference int) vec.Matrix {
	directions := u.Vectors.Clone()
	directions.Subtract(u.Vectors.Slice(0, min(reference, u.Len())).Mean())
	u.normaliseParts(directions)
	return directions
}

// products returns the product of each row of a with each row of b.
func products(a, b vec.Matrix) vec.Matrix { return vec.Product(a, b.Transposed()) }

// rowsOf returns, for each label from 0 to the highest, the places that have it. A negative label has none.
func rowsOf(labels []int) (groups [][]int) {
	for row, label := range labels {
		for len(groups) <= label {
			groups = append(groups, nil)
		}
		if label >= 0 {
			groups[label] = append(groups[label], row)
		}
	}
	return groups
}
