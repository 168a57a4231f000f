package senses

import (
	"slices"

	"lexshift/internal/vec"
)

// Families has, for each sense, the first of those that were one sense with it until a person had that split.
// A sense that was never split is its own family.
type Families []int

// NewFamilies returns the families of so many senses, given the pairs into which splits have made one.
func NewFamilies(senses int, splits [][2]int) Families {
	f := make(Families, senses)
	for sense := range f {
		f[sense] = sense
	}
	for _, pair := range splits {
		kept, joined := min(f[pair[0]], f[pair[1]]), max(f[pair[0]], f[pair[1]])
		for sense := range f {
			if f[sense] == joined {
				f[sense] = kept
			}
		}
	}
	return f
}

// Classify is the function of that name in two steps. It tells the families apart, and then shares out the probability of each
// among its senses. So a split takes nothing from the other senses, and gives them nothing.
func (f Families) Classify(u Uses, examples []Example) ([][]float32, error) {
	ofSenses, err := Classify(u, examples, len(f))
	if err != nil || slices.Equal(f, NewFamilies(len(f), nil)) {
		return ofSenses, err
	}
	ofFamilies, err := Classify(u, f.joined(examples), len(f))
	if err != nil {
		return nil, err
	}
	probabilities := vec.NewMatrix(u.Len(), len(f))
	for row, own := range ofSenses {
		sums := f.sums(own)
		for sense, family := range f {
			if sums[family] > 0 {
				probabilities.Row(row)[sense] = ofFamilies[row][family] * own[sense] / sums[family]
			}
		}
		ofSenses[row] = probabilities.Row(row)
	}
	return ofSenses, nil
}

// joined returns some examples with their families in the place of their senses.
func (f Families) joined(examples []Example) []Example {
	examples = slices.Clone(examples)
	for i, e := range examples {
		var families []int
		for _, sense := range e.Senses {
			if !slices.Contains(families, f[sense]) {
				families = append(families, f[sense])
			}
		}
		examples[i].Senses = families
	}
	return examples
}

// sums returns the probability of each family, at the place of its first sense.
func (f Families) sums(probabilities []float32) []float32 {
	sums := make([]float32, len(f))
	for sense, family := range f {
		sums[family] += probabilities[sense]
	}
	return sums
}

// Choose returns the likeliest sense of the likeliest family, and whether that family is in doubt. Doubt within a family
// does not count, since it would take the use out of the total of which every other sense has its share.
func (f Families) Choose(probabilities []float32) (sense int, isDoubtful bool) {
	sums := f.sums(probabilities)
	likeliest := Likeliest(sums)
	sense = likeliest
	for other, family := range f {
		if family == likeliest && probabilities[other] > probabilities[sense] {
			sense = other
		}
	}
	return sense, float64(sums[likeliest]) < Doubtful
}
