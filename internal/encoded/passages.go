package encoded

import (
	"bytes"
	"fmt"
	"io"
	"slices"
	"unsafe"
)

// Passage is some sentences of one document. In the file, each is its length and then its ids.
type Passage struct {
	file       io.ReaderAt
	at         int64 // in numbers, as is size
	size       int32
	skip, take int32 // the stored sentences that belong to it
	tokens     int32 // of all stored sentences
}

// Passages is text that can be read any number of times, from any goroutine.
type Passages []Passage

// Indexed is text with the words that a model has rows for.
type Indexed struct {
	Passages Passages
	Rows     []int32 // for each word id its row, or -1 to pass over the word
	Counts   []int64 // for each row, its uses
}

// Hold makes a passage of each sentence, in memory, for the tests of the packages that read text.
func Hold(sentences ...[]int32) (passages Passages) {
	for _, sentence := range sentences {
		numbers := append([]int32{int32(len(sentence))}, sentence...)
		passages = append(passages, Passage{file: bytes.NewReader(bytesOf(numbers)), size: int32(len(numbers)), take: 1, tokens: int32(len(sentence))})
	}
	return passages
}

func bytesOf(numbers []int32) []byte {
	return unsafe.Slice((*byte)(unsafe.Pointer(unsafe.SliceData(numbers))), 4*len(numbers))
}

// Tokens counts them; for the result of Divide, too many.
func (ps Passages) Tokens() (tokens int64) {
	for _, p := range ps {
		tokens += int64(p.tokens)
	}
	return tokens
}

// Sentences counts them.
func (ps Passages) Sentences() (sentences int) {
	for _, p := range ps {
		sentences += int(p.take)
	}
	return sentences
}

// Divide cuts the text into runs of so many sentences, of which the last may be shorter.
func (ps Passages) Divide(sentences int) (runs []Passages) {
	room := 0
	for _, p := range ps {
		for p.take > 0 {
			if room == 0 {
				runs, room = append(runs, nil), sentences
			}
			part := p
			part.take = int32(min(int(p.take), room))
			runs[len(runs)-1], room = append(runs[len(runs)-1], part), room-int(part.take)
			p.skip, p.take = p.skip+part.take, p.take-part.take
		}
	}
	return runs
}

// Reader reads passages into memory that it uses again. Its zero value is ready.
type Reader struct{ numbers []int32 }

// Load calls visit with each sentence and the place of its passage. All stay valid until the Reader's next use.
func (r *Reader) Load(ps Passages, visit func(passage int, sentence []int32)) error {
	size := 0
	for _, p := range ps {
		size += int(p.size)
	}
	r.numbers = slices.Grow(r.numbers[:0], size)[:size]
	for i, numbers := 0, r.numbers; i < len(ps); {
		first, run := ps[i], int(ps[i].size)
		next := i + 1
		for ; next < len(ps) && ps[next].file == first.file && ps[next].at == first.at+int64(run); next++ {
			run += int(ps[next].size)
		}
		if _, err := first.file.ReadAt(bytesOf(numbers[:run]), 4*first.at); err != nil {
			return fmt.Errorf("the run's copy of the text cannot be read: %w", err)
		}
		for ; i < next; i++ {
			for n, rest := int32(0), numbers; n < ps[i].skip+ps[i].take; n++ {
				end := 1 + int(rest[0])
				if n >= ps[i].skip {
					visit(i, rest[1:end:end])
				}
				rest = rest[end:]
			}
			numbers = numbers[ps[i].size:]
		}
	}
	return nil
}

// Each calls visit with each sentence, which is valid until it returns.
func (r *Reader) Each(ps Passages, visit func(sentence []int32)) error {
	const atOnce = 16
	for few := range slices.Chunk(ps, atOnce) {
		if err := r.Load(few, func(_ int, sentence []int32) { visit(sentence) }); err != nil {
			return err
		}
	}
	return nil
}

// All reads the whole text into memory.
func (ps Passages) All() (sentences [][]int32, err error) {
	err = new(Reader).Load(ps, func(_ int, sentence []int32) { sentences = append(sentences, sentence) })
	return sentences, err
}
