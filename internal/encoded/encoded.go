// Package encoded holds a run's text as word ids in a file, so that memory follows the vocabulary and not the text.
package encoded

import (
	"bufio"
	"fmt"
	"os"
	"slices"
	"strings"

	"lexshift/internal/disk"
)

// passageTokens is where a passage ends, at the end of a sentence. Skip-gram shuffles a large text by passages.
const passageTokens = 4096

// Text is the sentences of some documents. Build one with Builder, and close it.
type Text struct {
	// Words are by id, in the order of their first use, so ids do not depend on the order of storage.
	Words     []string
	Documents []Passages
	storage   *storage
}

// storage is the file that holds a text at present. All copies of a Text share it, so that any of them closes the right one.
type storage struct {
	file    *os.File
	numbers *source // the part of the file that the passages point into
	folder  string
}

// Close gives back the file's space.
func (t Text) Close() {
	if t.storage != nil {
		_ = t.storage.file.Close()
	}
}

// Of returns the text of the given documents. Do not change it, since for documents that follow each other it is no copy.
func (t Text) Of(documents []int) (passages Passages) {
	for i, document := range documents {
		next, n := t.Documents[document], len(passages)
		switch {
		case n == 0:
			passages = next
		case len(next) == 0:
		case n < cap(passages) && &passages[:n+1][n] == &next[0]:
			passages = passages[:n+len(next)]
		default:
			passages = slices.Clip(passages)
			for _, document := range documents[i:] {
				passages = append(passages, t.Documents[document]...)
			}
			return passages
		}
	}
	return slices.Clip(passages)
}

// gather moves all passages into one array, in the order of the documents.
func (t Text) gather() {
	all := slices.Concat(t.Documents...)
	for i, passages := range t.Documents {
		t.Documents[i], all = all[:len(passages)], all[len(passages):]
	}
}

// Joined is Of for a reader to which passages do not matter: short ones that follow each other become one.
func (t Text) Joined(documents []int) (passages Passages) {
	for _, document := range documents {
		for _, p := range t.Documents[document] {
			if last := len(passages) - 1; last >= 0 && passages[last].tokens < passageTokens && passages[last].isBefore(p) {
				passages[last].size, passages[last].take, passages[last].tokens = passages[last].size+p.size, passages[last].take+p.take, passages[last].tokens+p.tokens
			} else {
				passages = append(passages, p)
			}
		}
	}
	return passages
}

// isBefore reports whether two passages of a Text follow each other in its file, and omit nothing.
func (p Passage) isBefore(next Passage) bool {
	return p.at+int64(p.size) == next.at && p.omitted == nil && next.omitted == nil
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
	file, out, err := newFile(folder)
	if err != nil {
		return nil, err
	}
	return &Builder{text: Text{Documents: make([]Passages, documents), storage: &storage{file, &source{file}, folder}}, ids: map[string]int32{}, out: out}, nil
}

func newFile(folder string) (*os.File, *bufio.Writer, error) {
	file, err := disk.Nameless(folder, ".lexshift-text-")
	if err != nil {
		return nil, nil, cannotWrite(err)
	}
	return file, bufio.NewWriterSize(file, 1<<20), nil
}

func cannotWrite(err error) error {
	return fmt.Errorf("a run needs to write 8 bytes for each token beside the database; free some space there: %w", err)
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
		*passages = append(*passages, Passage{file: b.text.storage.numbers, at: b.written})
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
	text.gather()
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

// Edit replaces each sentence, in order, by what change appends for it. Documents and their sentences count from 0.
func (t Text) Edit(change func(document, sentence int, to, words []int32) []int32) error {
	document, sentence, sentences := -1, 0, 0
	return t.rewrite(func(to, words []int32) []int32 {
		for sentence++; sentence >= sentences; {
			document++
			sentence, sentences = 0, t.Documents[document].Sentences()
		}
		return change(document, sentence, to, words)
	})
}

// rewrite replaces each sentence, in order, by what change appends for it. It moves the text to a new file in which the
// documents follow each other, so that many short ones are read in one go.
func (t Text) rewrite(change func(to, sentence []int32) []int32) error {
	file, out, err := newFile(t.storage.folder)
	if err != nil {
		return err
	}
	before := t.storage.file
	defer func() { _ = before.Close() }()
	t.storage.file, t.storage.numbers = file, &source{file}
	var reader Reader
	var numbers []int32
	var written int64
	for _, passages := range t.Documents {
		for i := range passages {
			p := &passages[i]
			numbers = numbers[:0]
			if err := reader.Each(passages[i:i+1], func(sentence []int32) {
				start := len(numbers)
				numbers = change(append(numbers, 0), sentence)
				numbers[start] = int32(len(numbers) - start - 1)
			}); err != nil {
				return err
			}
			if _, err := out.Write(bytesOf(numbers)); err != nil {
				return cannotWrite(err)
			}
			p.file, p.at, p.size, p.tokens = t.storage.numbers, written, int32(len(numbers)), int32(len(numbers))-p.take
			written += int64(p.size)
		}
	}
	if err := out.Flush(); err != nil {
		return cannotWrite(err)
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
