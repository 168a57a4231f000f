package ingest

import (
	"bufio"
	"cmp"
	"encoding/gob"
	"fmt"
	"io"
	"iter"
	"math"
	"os"

	"lexshift/internal/disk"
	"lexshift/internal/input/corpus"
)

// documentsAtOnce is how many new documents stay in memory before the others go on the shelf, and how many are stored in one go.
var documentsAtOnce = 20_000

// shelf keeps the records of new documents in a file without a name, so that a table of millions of rows needs little memory.
// In memory, a shelved document has in the place of its record a stand-in, which it shares with the others of its file.
// The stand-in gets what depends on the file alone: its PATH, and what the date pattern finds in its name.
type shelf struct {
	folder  string
	file    *os.File // nil until the first document comes
	out     *bufio.Writer
	encoder *gob.Encoder
	standIn *corpus.Document
	err     error // the first failure to write or read
}

// shelved is what the file holds of a document. The ids rise.
type shelved struct {
	ID     int64
	Record *corpus.Document
}

// put moves a document's record to the shelf.
func (s *shelf) put(d *Document) {
	if s.file == nil && s.err == nil {
		s.file, s.err = disk.Nameless(s.folder, ".lexshift-documents-")
		s.out = bufio.NewWriterSize(s.file, 1<<16)
		s.encoder = gob.NewEncoder(s.out)
	}
	if s.err != nil {
		return
	}
	s.err = s.encoder.Encode(shelved{d.ID, d.Document})
	if s.standIn == nil || s.standIn.Source != d.File() {
		s.standIn = &corpus.Document{Root: d.Root}
		s.standIn.Source = d.File()
	}
	d.Document, d.shelved = s.standIn, true
}

// withRecords yields the documents in their order, and of a shelved one a copy that has its record again, as the finished
// reader describes it. It ends early if the shelf fails.
func (s *shelf) withRecords(documents []*Document, reader *corpus.Reader) iter.Seq[*Document] {
	return func(yield func(*Document) bool) {
		if s.file != nil {
			s.err = cmp.Or(s.err, s.out.Flush())
		}
		decoder := gob.NewDecoder(bufio.NewReaderSize(io.NewSectionReader(s.file, 0, math.MaxInt64), 1<<16))
		for _, d := range documents {
			var next shelved
			for d.shelved && next.ID != d.ID && s.err == nil { // the others are of files that turned out bad
				next = shelved{}
				s.err = decoder.Decode(&next)
			}
			if s.err != nil {
				return
			}
			if d.shelved {
				next.Record.Root, next.Record.Pattern = d.Root, d.Pattern
				reader.Describe(next.Record)
				d = new(*d)
				d.Document = next.Record
			}
			if !yield(d) {
				return
			}
		}
	}
}

// failure returns the first failure to write or read, or nil.
func (s *shelf) failure() error {
	if s.err == nil {
		return nil
	}
	return fmt.Errorf("the documents' dates and fields cannot be kept beside the database: %w", s.err)
}

// close gives back the file's space.
func (s *shelf) close() {
	if s.file != nil {
		_ = s.file.Close()
	}
}
