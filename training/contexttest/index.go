package contexttest

import "lexshift/internal/encoded"

// index finds the uses of words, in order of unit.
type index struct {
	encoded.Indexed
	units []int32 // of each sentence
}

// batchUses bounds the memory for listed uses.
var batchUses int64 = 8 << 20

func newIndex(in Input) *index {
	x := &index{Indexed: encoded.Indexed{Rows: in.Rows, Counts: make([]int64, in.Vectors.Rows)}}
	for unit := range in.Units {
		for _, words := range in.Units[unit].Sentences {
			x.Sentences, x.units = append(x.Sentences, words), append(x.units, int32(unit))
			for _, word := range words {
				if row := in.Rows[word]; row >= 0 {
					x.Counts[row]++
				}
			}
		}
	}
	return x
}
