// Package encoded holds a run's text as word ids in a file, so that memory follows the vocabulary and not the text.
package encoded

import (
	"bufio"
	"errors"
	"fmt"
	"os"
	"strings"
)

// passageTokens is where a passage ends, at the end of a sentence. Skip-gram shuffles a large text by passages.
const passageTokens = 4096

// Text is the sentences of some documents. Build one with Builder, and close it.
type Text struct {
	// Words are by id, in the order of their first use, so ids do not depend on the order of storage.
	Words     []string
	Documents []Passages
	file      *os.File
}

// Close gives back the file's space.
func (t Text) Close() {
	if t.file != nil {
		_ = t.file.Close()
	}
}

// Of returns the text of the given documents.
func (t Text) Of(documents []int) (passages Passages) {
	for _, document := range documents {
		passages = append(passages, t.Documents[document]...)
	}
	return passages
}

// Builder collects sentences. Documents may come in any order, but each one's sentences in theirs.
type Builder struct {
	text     Text
	ids      map[string]int32
	out      *bufio.Writer
	written  int64
	sentence []int32
}

// NewBuilder keeps the text in a folder, in a file without a name, of which even a killed process leaves nothing.
func NewBuilder(folder string, documents int) (*Builder, error) {
	file, err := os.CreateTemp(folder, ".lexshift-text-")
	if err == nil {
		err = os.Remove(file.Name())
	}
	if err != nil {
		return nil, cannotWrite(err)
	}
	return &Builder{text: Text{Documents: make([]Passages, documents), file: file}, ids: map[string]int32{}, out: bufio.NewWriterSize(file, 1<<20)}, nil
}

func cannotWrite(err error) error {
	return fmt.Errorf("a run needs to write 4 bytes for each token beside the database; free some space there: %w", err)
}

// Add appends a sentence, given as tokens joined by spaces, to a document. Finish reports a failure to write.
func (b *Builder) Add(document int, tokens string) {
	b.sentence = append(b.sentence[:0], 0)
	for token := range strings.SplitSeq(tokens, " ") {
		id, known := b.ids[token]
		if !known {
			id, token = int32(len(b.text.Words)), strings.Clone(token)
			b.ids[token], b.text.Words = id, append(b.text.Words, token)
		}
		b.sentence = append(b.sentence, id)
	}
	b.sentence[0] = int32(len(b.sentence) - 1)
	passages := &b.text.Documents[document]
	if last := len(*passages) - 1; last < 0 || (*passages)[last].tokens >= passageTokens || (*passages)[last].at+int64((*passages)[last].size) != b.written {
		*passages = append(*passages, Passage{file: b.text.file, at: b.written})
	}
	p := &(*passages)[len(*passages)-1]
	p.size, p.take, p.tokens = p.size+int32(len(b.sentence)), p.take+1, p.tokens+b.sentence[0]
	b.written += int64(len(b.sentence))
	_, _ = b.out.Write(bytesOf(b.sentence))
}

// Finish renumbers the words by first use and returns the result, which must be closed even after an error.
func (b *Builder) Finish() (Text, error) {
	text, words := b.text, b.text.Words
	if err := b.out.Flush(); err != nil {
		return text, cannotWrite(err)
	}
	text.Words = make([]string, 0, len(words))
	renumbered := make([]int32, len(words)) // new id + 1
	err := text.rewrite(func(to, sentence []int32) []int32 {
		for _, id := range sentence {
			if renumbered[id] == 0 {
				text.Words = append(text.Words, words[id])
				renumbered[id] = int32(len(text.Words))
			}
			to = append(to, renumbered[id]-1)
		}
		return to
	})
	return text, err
}

// rewrite replaces each sentence, in order, by what change appends for it, which must be no longer.
func (t Text) rewrite(change func(to, sentence []int32) []int32) error {
	var reader Reader
	var numbers []int32
	for _, passages := range t.Documents {
		for i := range passages {
			p := &passages[i]
			numbers = numbers[:0]
			errRead := reader.Each(passages[i:i+1], func(sentence []int32) {
				start := len(numbers)
				numbers = change(append(numbers, 0), sentence)
				numbers[start] = int32(len(numbers) - start - 1)
			})
			if _, err := t.file.WriteAt(bytesOf(numbers), 4*p.at); errRead != nil || err != nil {
				return cannotWrite(errors.Join(errRead, err))
			}
			p.size, p.tokens = int32(len(numbers)), int32(len(numbers))-p.take
		}
	}
	return nil
}

// Tally is how much each word is used in some documents, by word id.
type Tally struct {
	Uses      []int64
	Documents []int32
	First     []int32 // the first of the documents that uses the word
}

// Tally counts the words of the given documents.
func (t Text) Tally(documents []int) (Tally, error) {
	tally := Tally{make([]int64, len(t.Words)), make([]int32, len(t.Words)), make([]int32, len(t.Words))}
	lastSeen := make([]int32, len(t.Words))
	var reader Reader
	for i, document := range documents {
		if err := reader.Each(t.Documents[document], func(sentence []int32) {
			for _, id := range sentence {
				tally.Uses[id]++
				if lastSeen[id] != int32(i+1) {
					lastSeen[id] = int32(i + 1)
					if tally.Documents[id]++; tally.Documents[id] == 1 {
						tally.First[id] = int32(document)
					}
				}
			}
		}); err != nil {
			return tally, err
		}
	}
	return tally, nil
}
