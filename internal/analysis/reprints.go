package analysis

import (
	"cmp"
	"encoding/binary"
	"iter"
	"slices"
)

// Place is a sentence of a run: a place in Run.Documents, and the sentence's place in that document. Both count from 0.
type Place struct{ Document, Sentence int }

// Compare orders places as the text has them.
func (p Place) Compare(other Place) int {
	return cmp.Or(p.Document-other.Document, p.Sentence-other.Sentence)
}

// Reprint is a sentence that repeats, exactly or nearly, an earlier one of its period.
type Reprint struct {
	Place
	Original Place
	Tokens   int
}

// Reprints lists reprints in the order of the text. Each is packed into some 6 bytes, since an archive can have tens of millions.
type Reprints []DocumentReprints

// DocumentReprints has four varints for each reprint of one document: its sentence, its original's document and sentence, and its tokens.
type DocumentReprints struct {
	document int
	packed   []byte
}

// WithDocument returns the list with the reprints of one more document at its end. They are in the order of the text.
func (rs Reprints) WithDocument(reprints []Reprint) Reprints {
	if len(reprints) == 0 {
		return rs
	}
	var packed []byte
	for _, r := range reprints {
		for _, number := range [...]int{r.Sentence, r.Original.Document, r.Original.Sentence, r.Tokens} {
			packed = binary.AppendUvarint(packed, uint64(number))
		}
	}
	return append(rs, DocumentReprints{reprints[0].Document, slices.Clone(packed)})
}

// JoinReprints returns one list for several, no two of which share a document.
func JoinReprints(lists []Reprints) Reprints {
	all := slices.Concat(lists...)
	slices.SortFunc(all, func(a, b DocumentReprints) int { return a.document - b.document })
	return all
}

// All yields the reprints in the order of the text.
func (rs Reprints) All() iter.Seq[Reprint] {
	return func(yield func(Reprint) bool) {
		for _, d := range rs {
			next := func() int {
				number, size := binary.Uvarint(d.packed)
				d.packed = d.packed[size:]
				return int(number)
			}
			for len(d.packed) > 0 {
				if !yield(Reprint{Place{d.document, next()}, Place{next(), next()}, next()}) {
					return
				}
			}
		}
	}
}

// In returns the reprints of one document, in the order of its sentences.
func (rs Reprints) In(document int) []Reprint {
	at, found := slices.BinarySearchFunc(rs, document, func(d DocumentReprints, document int) int { return d.document - document })
	if !found {
		return nil
	}
	return slices.Collect(rs[at : at+1].All())
}

// WithoutReprints returns a view of the run whose readers pass over the reprints.
// Counts and the numbers of sentences stay as they were. The view shares the run's text, and needs no closing.
func (r *Run) WithoutReprints(reprints Reprints) *Run {
	view := *r
	view.Text.Documents = slices.Clone(r.Text.Documents)
	for i, d := range reprints {
		var sentences []int
		for reprint := range reprints[i : i+1].All() {
			sentences = append(sentences, reprint.Sentence)
		}
		view.Text.Documents[d.document] = r.Text.Documents[d.document].Without(sentences)
	}
	return &view
}
