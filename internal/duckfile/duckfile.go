// Package duckfile reads as much of DuckDB's file layout as it takes to find a block that was left half rewritten.
//
// A file is three headers and then blocks of one size. Each of these begins with a checksum of its other bytes.
// A checkpoint writes tables into unused blocks, so an interrupted one harms none. But the catalog and the lists of blocks lie in
// metadata blocks of 64 slots, and a checkpoint fills the free slots of such a block by writing all of it again, in place.
// The slots in use get the bytes that they had. So if that write is cut short, the block is torn: it has lost nothing,
// but its checksum is wrong, and DuckDB calls the file corrupt.
package duckfile

import (
	"encoding/binary"
	"io"
)

const (
	headerBytes = 4096
	// HeadersBytes is where the first block begins.
	HeadersBytes = 3 * headerBytes
	// UsualBlockBytes is the size of a block, unless the file was made with another. No block is larger.
	UsualBlockBytes = 256 << 10
	leastBlockBytes = 16 << 10
	wordBytes       = 8
)

// The storage versions whose layout this package knows, which are those of DuckDB 1.0 to 1.5.
const firstVersion, lastVersion = 64, 68

// Mismatch is a block whose checksum does not fit its other bytes.
type Mismatch struct {
	offset   int64
	checksum uint64 // that would fit
}

// Reseal stores the checksum that fits. That mends a torn block, and would hide any other damage.
func (m Mismatch) Reseal(file io.WriterAt) error {
	_, err := file.WriteAt(binary.LittleEndian.AppendUint64(nil, m.checksum), m.offset)
	return err
}

// Mismatches checks the blocks that a checkpoint may rewrite in place, and returns those that fail. Nobody may write meanwhile.
// It finds none in a file whose headers or list of blocks it cannot read, and leaves it to DuckDB to say what is wrong with that.
func Mismatches(file io.ReaderAt) (mismatches []Mismatch) {
	header, ok := currentHeader(file)
	if !ok {
		return nil
	}
	block := make([]byte, header.BlockBytes)
	for _, id := range rewritableBlocks(file, header) {
		offset := header.offsetOf(id)
		if _, err := file.ReadAt(block, offset); err != nil {
			return nil
		}
		if !isSealed(block) {
			mismatches = append(mismatches, Mismatch{offset, checksumOf(block)})
		}
	}
	return mismatches
}

// checksumOf returns what the first word of a block or header should be.
func checksumOf(block []byte) uint64 {
	checksum := uint64(5381)
	for at := wordBytes; at < len(block); at += wordBytes {
		checksum ^= binary.LittleEndian.Uint64(block[at:]) * 0xbf58476d1ce4e5b9
	}
	return checksum
}

func isSealed(block []byte) bool { return binary.LittleEndian.Uint64(block) == checksumOf(block) }

// mainHeader is how the first header begins.
type mainHeader struct {
	Magic   [4]byte
	Version uint64
}

// checkpointHeader is how the second and the third header begin. Checkpoints write them in turn.
type checkpointHeader struct {
	Iteration         uint64
	Catalog, FreeList slotPointer
	Blocks            uint64
	BlockBytes        int64
}

func (h checkpointHeader) offsetOf(block uint64) int64 {
	return HeadersBytes + int64(block)*h.BlockBytes
}

// currentHeader returns the header of the last checkpoint that was finished. It reports false if the layout is not the known one.
func currentHeader(file io.ReaderAt) (checkpointHeader, bool) {
	var main mainHeader
	var current, other checkpointHeader
	if !readHeader(file, 0, &main) || !readHeader(file, 1, &other) || !readHeader(file, 2, &current) {
		return current, false
	}
	if other.Iteration > current.Iteration {
		current = other
	}
	isKnown := string(main.Magic[:]) == "DUCK" && main.Version >= firstVersion && main.Version <= lastVersion
	hasBlocks := current.BlockBytes >= leastBlockBytes && UsualBlockBytes%current.BlockBytes == 0
	return current, isKnown && hasBlocks
}

// readHeader fills in the fields of one of the three headers, and reports whether that is whole.
func readHeader(file io.ReaderAt, position int64, fields any) bool {
	header := make([]byte, headerBytes)
	if _, err := file.ReadAt(header, position*headerBytes); err != nil || !isSealed(header) {
		return false
	}
	_, err := binary.Decode(header[wordBytes:], binary.LittleEndian, fields)
	return err == nil
}
