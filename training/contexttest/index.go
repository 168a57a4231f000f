package contexttest

// index finds the uses of words.
type index struct {
	sentences []sentence
	rows      []int32
	counts    []int64 // by row
}

type sentence struct {
	words []int32
	unit  int
}

type use struct{ sentence, position int32 }

// batchUses bounds the memory for listed uses. Each further batch costs a pass over the text.
var batchUses int64 = 8 << 20

func newIndex(in Input) *index {
	x := &index{rows: in.Rows, counts: make([]int64, in.Vectors.Rows)}
	for unit := range in.Units {
		for _, words := range in.Units[unit].Sentences {
			x.sentences = append(x.sentences, sentence{words, unit})
			for _, word := range words {
				if row := in.Rows[word]; row >= 0 {
					x.counts[row]++
				}
			}
		}
	}
	return x
}

// collect lists the uses of a batch of rows that begins at from, in order of unit. A row that is not wanted gets none.
func (x *index) collect(from int, wanted func(row int) bool) (uses [][]use) {
	for row, total := from, int64(0); row < len(x.counts) && total < batchUses; row++ {
		var room []use
		if wanted(row) {
			room, total = make([]use, 0, x.counts[row]), total+x.counts[row]
		}
		uses = append(uses, room)
	}
	for i, s := range x.sentences {
		for position, word := range s.words {
			if at := int(x.rows[word]) - from; at >= 0 && at < len(uses) && uses[at] != nil {
				uses[at] = append(uses[at], use{int32(i), int32(position)})
			}
		}
	}
	return uses
}
