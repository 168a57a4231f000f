package unpack

import (
	"fmt"
	"io"
)

// The limits. Real corpora expand 3 to 40 times.
const (
	MaxDepth = 3 // archives within archives
	maxRatio = 200
	// freeBytes may come out of a file whatever its size.
	freeBytes = 64 << 20
)

// ErrExpands is the refusal of a file that unpacks to far more than any corpus would.
var ErrExpands = fmt.Errorf("it expands more than %d times, which is the limit for a packed file; if it is a real corpus, unpack it first", maxRatio)

// Allowance is the most bytes that a packed file of some size may hold.
func Allowance(size int64) int64 { return freeBytes + maxRatio*size }

// Meter follows the reading of one file on disk.
type Meter struct {
	Size     int64 // of the file
	FromDisk int64 // how much of it has been read
	out      int64
}

// Exceeded reports whether the file as a whole is past its allowance.
func (m *Meter) Exceeded() bool { return m.out > 2*Allowance(m.FromDisk) }

func (m *Meter) addFromDisk(n int64) { m.FromDisk = min(m.FromDisk+n, m.Size) }

func (m *Meter) fromDisk(r io.Reader) io.Reader {
	return counted{r, func(n int64) error {
		m.addFromDisk(n)
		return nil
	}}
}

// unpacked holds one stream to the allowance, and all of the file's to twice that: a compressed tar file counts as itself and as its members.
func (m *Meter) unpacked(r io.Reader) io.Reader {
	own := int64(0)
	return counted{r, func(n int64) error {
		if own, m.out = own+n, m.out+n; own > Allowance(m.FromDisk) || m.Exceeded() {
			return ErrExpands
		}
		return nil
	}}
}

type counted struct {
	io.Reader
	count func(n int64) error
}

func (c counted) Read(p []byte) (int, error) {
	n, err := c.Reader.Read(p)
	if refusal := c.count(int64(n)); refusal != nil {
		return 0, refusal
	}
	return n, err
}
