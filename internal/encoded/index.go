package encoded

// Indexed is sentences with the words that a model has rows for.
type Indexed struct {
	Sentences [][]int32 // word ids
	Rows      []int32   // for each word id its row, or -1 to pass over the word
	Counts    []int64   // for each row, its uses in Sentences
}

// Use is a place in some sentences.
type Use struct{ Sentence, Position int32 }

// Uses lists, in the order of the text, the uses of a batch of rows that begins at from and ends once it has limit uses.
// A row that is not wanted gets none. Each batch costs a pass over the text.
func (x Indexed) Uses(from int, limit int64, wanted func(row int) bool) (uses [][]Use) {
	for row, total := from, int64(0); row < len(x.Counts) && total < limit; row++ {
		var room []Use
		if wanted(row) {
			room, total = make([]Use, 0, x.Counts[row]), total+x.Counts[row]
		}
		uses = append(uses, room)
	}
	for i, sentence := range x.Sentences {
		for position, word := range sentence {
			if at := int(x.Rows[word]) - from; at >= 0 && at < len(uses) && uses[at] != nil {
				uses[at] = append(uses[at], Use{int32(i), int32(position)})
			}
		}
	}
	return uses
}
