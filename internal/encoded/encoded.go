// Package encoded holds a run's text in memory as word ids.
package encoded

import (
	"fmt"
	"math"
	"strings"
)

// Text is the sentences of some documents. Build one with Builder.
type Text struct {
	// Words are by id, in the order of their first use, so ids do not depend on the order of storage.
	Words     []string
	Documents []Document
}

// Document is a document's sentences.
type Document struct {
	IDs  []int32 // of all its tokens
	Ends []int32 // where each sentence ends in IDs
}

// AppendSentences appends the document's sentences to a list.
func (d Document) AppendSentences(sentences [][]int32) [][]int32 {
	start := int32(0)
	for _, end := range d.Ends {
		sentences, start = append(sentences, d.IDs[start:end]), end
	}
	return sentences
}

// Builder collects sentences. Documents may come in any order, but each one's sentences in theirs.
type Builder struct {
	ids       map[string]int32
	words     []string
	documents []Document
}

// NewBuilder makes room for documents of the given numbers of tokens.
func NewBuilder(tokens []int64) *Builder {
	b := &Builder{ids: map[string]int32{}, documents: make([]Document, len(tokens))}
	for i, n := range tokens {
		b.documents[i].IDs = make([]int32, 0, n)
	}
	return b
}

// Add appends a sentence, given as tokens joined by spaces, to a document.
func (b *Builder) Add(document int, tokens string) error {
	d := &b.documents[document]
	for token := range strings.SplitSeq(tokens, " ") {
		id, known := b.ids[token]
		if !known {
			id, token = int32(len(b.words)), strings.Clone(token)
			b.ids[token], b.words = id, append(b.words, token)
		}
		d.IDs = append(d.IDs, id)
	}
	if len(d.IDs) > math.MaxInt32 {
		return fmt.Errorf("a document has more than %d tokens; split its file", math.MaxInt32)
	}
	d.Ends = append(d.Ends, int32(len(d.IDs)))
	return nil
}

// Text renumbers the words by first use and returns the result. The Builder is spent.
func (b *Builder) Text() Text {
	text := Text{Documents: b.documents}
	renumbered := make([]int32, len(b.words)) // new id + 1
	for _, document := range b.documents {
		for i, id := range document.IDs {
			if renumbered[id] == 0 {
				text.Words = append(text.Words, b.words[id])
				renumbered[id] = int32(len(text.Words))
			}
			document.IDs[i] = renumbered[id] - 1
		}
	}
	return text
}

// Tally is how much each word is used in some documents, by word id.
type Tally struct {
	Uses      []int64
	Documents []int32
	First     []int32 // the first of the documents that uses the word
}

// Tally counts the words of the given documents.
func (t Text) Tally(documents []int) Tally {
	tally := Tally{make([]int64, len(t.Words)), make([]int32, len(t.Words)), make([]int32, len(t.Words))}
	lastSeen := make([]int32, len(t.Words))
	for i, document := range documents {
		for _, id := range t.Documents[document].IDs {
			tally.Uses[id]++
			if lastSeen[id] != int32(i+1) {
				lastSeen[id] = int32(i + 1)
				if tally.Documents[id]++; tally.Documents[id] == 1 {
					tally.First[id] = int32(document)
				}
			}
		}
	}
	return tally
}

// Sentences returns the sentences of the given documents.
func (t Text) Sentences(documents []int) (sentences [][]int32) {
	for _, document := range documents {
		sentences = t.Documents[document].AppendSentences(sentences)
	}
	return sentences
}
