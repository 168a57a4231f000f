// Package postings counts, for each word, its uses in each document. The counts are a part of a corpus's index.
package postings

import (
	"maps"
	"slices"
	"strings"
)

// Part is the counts of some documents, which are added one after another.
type Part struct {
	lists map[string]*List
	first int64 // the id of its first document
	bytes int64
}

// List is a word's postings: the documents that have it, in their order, each with the word's uses there.
type List struct {
	Word string
	// The posting of the latest document stands apart, so that counting a use touches no further memory.
	latest  posting
	earlier []posting
}

// posting knows its document by how far that one's id lies above the part's first.
type posting struct{ offset, count int32 }

// NewPart returns an empty part.
func NewPart() *Part { return &Part{lists: map[string]*List{}} }

// Add counts the tokens of a sentence, which are joined by spaces. The sentences of a document must come together.
func (p *Part) Add(document int64, tokens string) {
	const listBytes, postingBytes = 112, 12 // with the map's share, and the room that a list keeps to grow
	if len(p.lists) == 0 {
		p.first = document
	}
	offset := int32(document - p.first)
	for word := range strings.SplitSeq(tokens, " ") {
		list := p.lists[word]
		switch {
		case word == "":
		case list == nil:
			word = strings.Clone(word) // or it would keep its whole sentence in memory
			p.lists[word] = &List{Word: word, latest: posting{offset, 1}}
			p.bytes += listBytes + int64(len(word))
		case list.latest.offset == offset:
			list.latest.count++
		default:
			list.earlier = append(list.earlier, list.latest)
			list.latest = posting{offset, 1}
			p.bytes += postingBytes
		}
	}
}

// Bytes returns about how much memory the part takes.
func (p *Part) Bytes() int64 { return p.bytes }

// FirstDocument returns the id from which the offsets of the documents count.
func (p *Part) FirstDocument() int64 { return p.first }

// Lists returns those of all words, in the order of the words' bytes.
func (p *Part) Lists() []*List {
	return slices.SortedFunc(maps.Values(p.lists), func(a, b *List) int { return strings.Compare(a.Word, b.Word) })
}

// Columns appends the offset of each document that has the word, and the word's uses in it.
func (l *List) Columns(offsets, counts []int32) ([]int32, []int32) {
	for _, p := range l.earlier {
		offsets = append(offsets, p.offset)
		counts = append(counts, p.count)
	}
	return append(offsets, l.latest.offset), append(counts, l.latest.count)
}
