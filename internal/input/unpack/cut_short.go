package unpack

import (
	"bytes"
	"errors"
	"io"
)

// The readers of tar and xz take a file that breaks off between two of its parts for a whole one. These find that out.

// endWatcher notes whether anything tried to read past the end of a stream.
type endWatcher struct {
	io.Reader
	passedEnd bool
}

func (w *endWatcher) Read(p []byte) (int, error) {
	n, err := w.Reader.Read(p)
	w.passedEnd = w.passedEnd || n == 0 && errors.Is(err, io.EOF)
	return n, err
}

// xzSource is the bytes of an xz file. It ends in io.ErrUnexpectedEOF unless the last of them, but for the zeros that may pad
// a file, are "YZ", with which the format closes a stream.
type xzSource struct {
	io.Reader
	last [2]byte
}

func (s *xzSource) Read(p []byte) (int, error) {
	n, err := s.Reader.Read(p)
	read := bytes.TrimRight(p[:n], "\x00")
	for _, b := range read[max(0, len(read)-2):] {
		s.last = [2]byte{s.last[1], b}
	}
	if errors.Is(err, io.EOF) && s.last != [2]byte{'Y', 'Z'} {
		err = io.ErrUnexpectedEOF
	}
	return n, err
}
