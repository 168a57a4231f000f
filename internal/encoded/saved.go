package encoded

import (
	"bufio"
	"encoding/gob"
	"io"
	"math"
	"os"
)

// outline is what a saved text has before its numbers.
type outline struct {
	Words            []string
	Passages         []int32 // how many each document has
	Sizes, Sentences []int32 // by passage
}

// Save writes the text in a form that Open reads.
func (t Text) Save(w io.Writer) error {
	saved := outline{Words: t.Words}
	var numbers int64
	for _, passages := range t.Documents {
		saved.Passages = append(saved.Passages, int32(len(passages)))
		for _, p := range passages {
			saved.Sizes, saved.Sentences, numbers = append(saved.Sizes, p.size), append(saved.Sentences, p.take), numbers+int64(p.size)
		}
	}
	if err := gob.NewEncoder(w).Encode(saved); err != nil {
		return err
	}
	_, err := io.Copy(w, io.NewSectionReader(t.storage.numbers, 0, 4*numbers))
	return err
}

// Open returns the text that was saved at the start of a file, and takes the file over: close the text, also after an error.
// It never writes to that file. If the text is changed, it moves to a new one in the folder.
func Open(file *os.File, folder string) (Text, error) {
	text := Text{storage: &storage{file: file, folder: folder}}
	whole := io.NewSectionReader(file, 0, math.MaxInt64)
	buffered := bufio.NewReader(whole)
	var saved outline
	if err := gob.NewDecoder(buffered).Decode(&saved); err != nil {
		return text, err
	}
	read, _ := whole.Seek(0, io.SeekCurrent)
	start := read - int64(buffered.Buffered())
	text.storage.numbers = &source{io.NewSectionReader(file, start, math.MaxInt64-start)}

	all, at := make(Passages, len(saved.Sizes)), int64(0)
	for i, size := range saved.Sizes {
		all[i] = Passage{file: text.storage.numbers, at: at, size: size, take: saved.Sentences[i], tokens: size - saved.Sentences[i]}
		at += int64(size)
	}
	text.Words, text.Documents = saved.Words, make([]Passages, len(saved.Passages))
	for i, count := range saved.Passages {
		text.Documents[i], all = all[:count], all[count:]
	}
	return text, nil
}
