package cooccur

import (
	"fmt"
	"os"
	"slices"
	"unsafe"

	"lexshift/internal/disk"
	"lexshift/internal/vec"
)

// Heaps is the number of heaps in a Store.
const Heaps = 256

// Room is what counting may use.
type Room struct {
	Memory int64  // bytes
	Folder string // for what does not fit
}

// Store holds cells in heaps, each in the order of adding. Those that do not fit in memory go to a file.
type Store struct {
	folder      string
	chunkCells  int
	spareChunks int64
	heaps       [Heaps]heap
	file        *os.File
	written     int64
	read        []vec.Cell
}

// heap is full chunks in memory, then full chunks in the file, then one that is filling.
type heap struct {
	held    [][]vec.Cell
	offsets []int64
	last    []vec.Cell
}

const cellBytes = int64(unsafe.Sizeof(vec.Cell{}))

// NewStore returns an empty Store, which must be closed.
func NewStore(room Room) *Store {
	chunkCells := min(max(room.Memory/cellBytes/Heaps/4, 64), 2048)
	return &Store{folder: room.Folder, chunkCells: int(chunkCells), spareChunks: room.Memory/cellBytes/chunkCells - Heaps}
}

// Add puts a cell on a heap.
func (s *Store) Add(heap uint8, cell vec.Cell) error {
	h := &s.heaps[heap]
	if h.last = append(h.last, cell); len(h.last) < s.chunkCells {
		return nil
	}
	if s.spareChunks > 0 {
		h.held, h.last = append(h.held, h.last), make([]vec.Cell, 0, s.chunkCells)
		s.spareChunks--
		return nil
	}
	if err := s.spill(h); err != nil {
		return fmt.Errorf("the counts do not fit in --memory, and writing them beside the database failed; free some space there, or raise --memory: %w", err)
	}
	return nil
}

func (s *Store) spill(h *heap) (err error) {
	if s.file == nil {
		if s.file, err = disk.Nameless(s.folder, ".lexshift-counts-"); err != nil {
			return err
		}
	}
	n, err := s.file.Write(bytesOf(h.last))
	h.offsets, h.last, s.written = append(h.offsets, s.written), h.last[:0], s.written+int64(n)
	return err
}

// Heap returns a copy of a heap, which is valid until the next call.
func (s *Store) Heap(heap int) ([]vec.Cell, error) {
	h, cells := &s.heaps[heap], s.read[:0]
	for _, chunk := range h.held {
		cells = append(cells, chunk...)
	}
	for _, offset := range h.offsets {
		cells = slices.Grow(cells, s.chunkCells)[:len(cells)+s.chunkCells]
		if _, err := s.file.ReadAt(bytesOf(cells[len(cells)-s.chunkCells:]), offset); err != nil {
			return nil, err
		}
	}
	s.read = append(cells, h.last...)
	return s.read, nil
}

// Close gives back the file's space.
func (s *Store) Close() {
	if s.file != nil {
		_ = s.file.Close()
	}
}

func bytesOf(cells []vec.Cell) []byte {
	return unsafe.Slice((*byte)(unsafe.Pointer(&cells[0])), int64(len(cells))*cellBytes)
}
