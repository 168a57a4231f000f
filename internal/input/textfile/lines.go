package textfile

import (
	"bufio"
	"bytes"
	"errors"
	"fmt"
	"io"
	"math"
)

// MaxRecord is the most bytes in a line or a record of a structured file.
const MaxRecord = 64 << 20

// Lines reads checked lines, however they end.
type Lines struct {
	Name   string
	Number int // of the line that Next returned last
	// Unended says that the last line has been read, and has no line ending.
	Unended bool
	// Mend, if set, is given each line before it is checked.
	Mend    func(line string) string
	scanner *bufio.Scanner
	err     error
}

// Lines starts reading r, and refuses a line longer than MaxRecord.
func (e Encoding) Lines(r io.Reader, name string) *Lines { return e.lines(r, name, MaxRecord) }

// LongLines is Lines without the limit.
func (e Encoding) LongLines(r io.Reader, name string) *Lines { return e.lines(r, name, math.MaxInt) }

func (e Encoding) lines(r io.Reader, name string, limit int) *Lines {
	scanner := bufio.NewScanner(e.Decode(r))
	scanner.Buffer(make([]byte, 1<<14), limit)
	lines := &Lines{Name: name, scanner: scanner}
	searched := 0 // so that a long line is not searched again after every read
	scanner.Split(func(data []byte, atEOF bool) (advance int, line []byte, err error) {
		at := bytes.IndexAny(data[searched:], "\r\n")
		switch at += searched; {
		case at < searched && atEOF && len(data) > 0:
			advance, line, lines.Unended = len(data), data, true
		case at < searched, data[at] == '\r' && at+1 == len(data) && !atEOF:
			searched = max(len(data)-1, 0)
			return 0, nil, nil
		case bytes.HasPrefix(data[at:], []byte("\r\n")):
			advance, line = at+2, data[:at]
		default:
			advance, line = at+1, data[:at]
		}
		searched = 0
		return advance, line, nil
	})
	return lines
}

// Next returns the next line without its ending. At the end or after an error, ok is false.
func (l *Lines) Next() (line string, ok bool) {
	if l.err != nil {
		return "", false
	}
	if !l.scanner.Scan() {
		if err := l.scanner.Err(); errors.Is(err, bufio.ErrTooLong) {
			l.err = TooLong(l.Name, l.Number+1)
		} else if err != nil {
			l.err = Unreadable(l.Name, err)
		}
		return "", false
	}
	l.Number++
	if line = l.scanner.Text(); l.Mend != nil {
		line = l.Mend(line)
	}
	// A failed read hands over the part of a line that came before it.
	if l.err = l.scanner.Err(); l.err != nil {
		l.err = Unreadable(l.Name, l.err)
	} else {
		l.err = Check(line, l.Name, l.Number)
	}
	return line, l.err == nil
}

// Err returns what ended the reading early, if anything did.
func (l *Lines) Err() error { return l.err }

// Unreadable is the failure of a read part-way.
func Unreadable(name string, err error) error {
	if errors.Is(err, io.ErrUnexpectedEOF) {
		return fmt.Errorf("%s is cut short (%w); fetch or pack it again", name, err)
	}
	return fmt.Errorf("%s: %w", name, err)
}

// TooLong is the refusal of a record past MaxRecord.
func TooLong(name string, line int) error {
	return fmt.Errorf("%s, line %d: the record is longer than the limit of %d MB; put a text of that size in a .txt file", name, line, MaxRecord>>20)
}
