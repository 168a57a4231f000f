package ingest

import (
	"bufio"
	"cmp"
	"encoding/gob"
	"fmt"
	"io"
	"math"
	"os"

	"lexshift/internal/disk"
	"lexshift/internal/input/corpus"
)

// documentsAtOnce is how many records of read documents stay in memory before the others go in the spill file,
// and how many are read from the store or written to it in one go.
var documentsAtOnce = 2_000

// spillFile keeps the records of read documents in a file without a name, so that a table of millions of rows needs little memory.
// Records are put in order of id, and then taken in that order.
type spillFile struct {
	folder  string
	file    *os.File // nil until the first document comes
	out     *bufio.Writer
	encoder *gob.Encoder
	decoder *gob.Decoder // nil until the first record is taken
	err     error        // the first failure to write or read
}

// spilledRecord is what the file holds of a document.
type spilledRecord struct {
	ID     int64
	Record *corpus.Document
}

// put moves a document's record to the spill file.
func (s *spillFile) put(e *entry) {
	if s.file == nil && s.err == nil {
		s.file, s.err = disk.Nameless(s.folder, ".lexshift-documents-")
		s.out = bufio.NewWriterSize(s.file, 1<<16)
		s.encoder = gob.NewEncoder(s.out)
	}
	if s.err != nil {
		return
	}
	s.err = s.encoder.Encode(spilledRecord{e.id, e.record})
	e.record, e.spilled = nil, true
}

// take returns the record of a spilled document. It passes over those with lower ids, which nobody wanted.
func (s *spillFile) take(e *entry) (*corpus.Document, error) {
	if s.decoder == nil {
		s.err = cmp.Or(s.err, s.out.Flush())
		s.decoder = gob.NewDecoder(bufio.NewReaderSize(io.NewSectionReader(s.file, 0, math.MaxInt64), 1<<16))
	}
	var next spilledRecord
	for next.ID != e.id && s.err == nil {
		next = spilledRecord{}
		s.err = s.decoder.Decode(&next)
	}
	return next.Record, s.failure()
}

// rewind lets the records be taken again from the first.
func (s *spillFile) rewind() { s.decoder = nil }

// failure returns the first failure to write or read, or nil.
func (s *spillFile) failure() error {
	if s.err == nil {
		return nil
	}
	return fmt.Errorf("the documents' dates and fields cannot be kept beside the database: %w", s.err)
}

// close gives back the file's space.
func (s *spillFile) close() {
	if s.file != nil {
		_ = s.file.Close()
	}
}
