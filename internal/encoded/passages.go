package encoded

import (
	"bytes"
	"fmt"
	"io"
	"slices"
	"unsafe"
)

// Passage is some sentences of one document. In the file, each is its length and then its ids.
// There can be millions, so its fields are small.
type Passage struct {
	file       *source
	at         int64 // in numbers, as is size
	size       int32
	skip, take int32   // the stored sentences that belong to it; or skip is bare
	tokens     int32   // of all stored sentences
	omitted    *[]bool // by stored sentence, those that a Reader passes over; nil if none
}

// source is where passages are stored.
type source struct{ io.ReaderAt }

// bare marks a passage that is a piece of one sentence: ids alone, without their length.
const bare = -1

// omits reports whether a Reader passes over one of the stored sentences.
func (p *Passage) omits(sentence int32) bool { return p.omitted != nil && (*p.omitted)[sentence] }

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
		passages = append(passages, Passage{file: &source{bytes.NewReader(bytesOf(numbers))}, size: int32(len(numbers)), take: 1, tokens: int32(len(sentence))})
	}
	return passages
}

func bytesOf(numbers []int32) []byte {
	return unsafe.Slice((*byte)(unsafe.Pointer(unsafe.SliceData(numbers))), 4*len(numbers))
}

// Tokens counts them; for a passage from Divide, too many.
func (p Passage) Tokens() int { return int(p.tokens) }

// Tokens is the sum over the passages.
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

// Pieces cuts a text of one sentence into pieces of about so many tokens, if it has at least four times as many.
// It returns any other text whole, as it does one that cannot be read, which the next Reader then reports.
func (ps Passages) Pieces(tokens int32) (pieces []Passages) {
	p := ps[0]
	if len(ps) > 1 || p.take > 1 || p.tokens < 4*tokens || p.omits(p.skip) {
		return []Passages{ps}
	}
	at, length := p.at-1, []int32{0}
	for range p.skip + 1 {
		at += 1 + int64(length[0])
		if _, err := p.file.ReadAt(bytesOf(length), 4*at); err != nil {
			return []Passages{ps}
		}
	}
	if length[0] < 4*tokens {
		return []Passages{ps}
	}
	for whole, n, i := int64(length[0]), int64(length[0]/tokens), int64(0); i < n; i++ {
		from, to := whole*i/n, whole*(i+1)/n
		pieces = append(pieces, Passages{{file: p.file, at: at + 1 + from, size: int32(to - from), tokens: int32(to - from), skip: bare, take: 1}})
	}
	return pieces
}

// Cut returns each sentence of whole passages as a passage of its own, and a longer one in pieces of so many tokens.
func (ps Passages) Cut(longest int) (pieces Passages, err error) {
	pieces = make(Passages, 0, ps.Sentences())
	var reader Reader
	for i := 0; i < len(ps) && err == nil; i++ {
		at := ps[i].at
		err = reader.Each(ps[i:i+1], func(sentence []int32) {
			at++ // past its length
			for piece := range slices.Chunk(sentence, longest) {
				pieces = append(pieces, Passage{file: ps[i].file, at: at, size: int32(len(piece)), tokens: int32(len(piece)), skip: bare, take: 1})
				at += int64(len(piece))
			}
		})
	}
	return pieces, err
}

// Without returns a document's text with some sentences, given in rising order from 0, hidden from every Reader.
// Tokens, Sentences and Divide still count them.
func (ps Passages) Without(sentences []int) Passages {
	ps = slices.Clone(ps)
	first := 0
	for i := range ps {
		p := &ps[i]
		for ; len(sentences) > 0 && sentences[0] < first+int(p.take); sentences = sentences[1:] {
			if p.omitted == nil {
				p.omitted = new(make([]bool, p.skip+p.take))
			}
			(*p.omitted)[int(p.skip)+sentences[0]-first] = true
		}
		first += int(p.take)
	}
	return ps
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
			if ps[i].skip == bare {
				visit(i, numbers[:ps[i].size:ps[i].size])
			}
			for n, rest := int32(0), numbers; n < ps[i].skip+ps[i].take; n++ {
				end := 1 + int(rest[0])
				if n >= ps[i].skip && !ps[i].omits(n) {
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
	const numbersAtOnce = 1 << 16
	for len(ps) > 0 {
		few := 0
		for size := 0; few < len(ps) && size < numbersAtOnce; few++ {
			size += int(ps[few].size)
		}
		if err := r.Load(ps[:few], func(_ int, sentence []int32) { visit(sentence) }); err != nil {
			return err
		}
		ps = ps[few:]
	}
	return nil
}

// All reads the whole text into memory.
func (ps Passages) All() (sentences [][]int32, err error) {
	err = new(Reader).Load(ps, func(_ int, sentence []int32) { sentences = append(sentences, sentence) })
	return sentences, err
}
