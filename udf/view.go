package udf

// The driver's own accessors box every float, which makes a distance ten times slower.
// This file alone reads the driver's private fields, to get at DuckDB's memory without a copy.
// The tests of this package fail if a new driver moves them.

import (
	"errors"
	"math"
	"reflect"
	"unsafe"

	"github.com/duckdb/duckdb-go/v2"
	"github.com/duckdb/duckdb-go/v2/mapping"
)

// chunkView is valid during one call of a function. DuckDB hands over its vectors flattened.
type chunkView struct {
	rows   int
	input  mapping.DataChunk
	output mapping.Vector
}

func viewChunk(state *duckdb.ChunkIteratorState) chunkView {
	input := reflect.ValueOf(state.GetInputChunk()).Elem().FieldByName("chunk")
	output := reflect.ValueOf(state).Elem().FieldByName("output").Elem().FieldByName("vec")
	return chunkView{
		rows:   state.GetInputChunk().GetSize(),
		input:  mapping.DataChunk{Ptr: input.FieldByName("Ptr").UnsafePointer()},
		output: mapping.Vector{Ptr: output.FieldByName("Ptr").UnsafePointer()},
	}
}

// validity has a bit per value, clear for NULL. It is nil when no value is NULL.
type validity []uint64

func validityOf(vector mapping.Vector, values int) validity {
	mask := mapping.VectorGetValidity(vector)
	if mask == nil {
		return nil
	}
	return unsafe.Slice((*uint64)(mask), (values+63)/64)
}

func (v validity) has(i int) bool { return v == nil || v[i/64]>>(i%64)&1 == 1 }

// hasAll reports whether no value in [from, to) is NULL.
func (v validity) hasAll(from, to int) bool {
	for i := from; v != nil && i < to; i++ {
		if v[i/64] == ^uint64(0) {
			i |= 63
		} else if !v.has(i) {
			return false
		}
	}
	return true
}

type listEntry struct{ offset, length uint64 }

type floatLists struct {
	entries      []listEntry
	values       []float32
	valid, known validity // of the lists, and of their elements
}

func (c chunkView) column(column int) mapping.Vector {
	return mapping.DataChunkGetVector(c.input, mapping.IdxT(column))
}

// integer is for a column that is never NULL.
func (c chunkView) integer(column, row int) int32 {
	return unsafe.Slice((*int32)(mapping.VectorGetData(c.column(column))), c.rows)[row]
}

// vectorLists returns a row's list of vectors without those that are NULL, and whether nothing in it is NULL.
func (c chunkView) vectorLists(column, row int) (vectors [][]float32, whole bool) {
	outer := c.column(column)
	if !validityOf(outer, c.rows).has(row) {
		return nil, false
	}
	entry := unsafe.Slice((*listEntry)(mapping.VectorGetData(outer)), c.rows)[row]
	inner, whole := floatListsOf(mapping.ListVectorGetChild(outer), int(mapping.ListVectorGetSize(outer))), true
	for i := int(entry.offset); i < int(entry.offset+entry.length); i++ {
		if !inner.valid.has(i) {
			whole = false
			continue
		}
		vector, known := inner.at(i)
		vectors, whole = append(vectors, vector), whole && known
	}
	return vectors, whole
}

func (c chunkView) floatLists(column int) floatLists { return floatListsOf(c.column(column), c.rows) }

func floatListsOf(lists mapping.Vector, rows int) floatLists {
	elements, size := mapping.ListVectorGetChild(lists), int(mapping.ListVectorGetSize(lists))
	return floatLists{
		entries: unsafe.Slice((*listEntry)(mapping.VectorGetData(lists)), rows),
		values:  unsafe.Slice((*float32)(mapping.VectorGetData(elements)), size),
		valid:   validityOf(lists, rows),
		known:   validityOf(elements, size),
	}
}

// at returns a list that is not NULL, and whether none of its elements is.
func (l floatLists) at(row int) (values []float32, whole bool) {
	entry := l.entries[row]
	if entry.length == 0 {
		return nil, true
	}
	from, to := int(entry.offset), int(entry.offset+entry.length)
	return l.values[from:to], l.known.hasAll(from, to)
}

type doubles struct {
	values []float64
	valid  validity
}

func (c chunkView) results() doubles {
	mapping.VectorEnsureValidityWritable(c.output)
	return doubles{unsafe.Slice((*float64)(mapping.VectorGetData(c.output)), c.rows), validityOf(c.output, c.rows)}
}

// set writes NULL for a value that is not finite.
func (d doubles) set(row int, value float64) {
	if d.values[row] = value; math.IsNaN(value) || math.IsInf(value, 0) {
		d.valid[row/64] &^= 1 << (row % 64)
	}
}

// unpack sets each result to the list of numbers, of four bytes each, that the row's BLOB holds.
func (c chunkView) unpack() error {
	blobs, size := unsafe.Slice((*mapping.StringT)(mapping.VectorGetData(c.column(0))), c.rows), 0
	entries := unsafe.Slice((*listEntry)(mapping.VectorGetData(c.output)), c.rows)
	if !validityOf(c.column(0), c.rows).hasAll(0, c.rows) {
		return errors.New("a list to unpack is NULL")
	}
	for row, blob := range blobs {
		entries[row] = listEntry{uint64(size), uint64(mapping.StringTLength(blob) / 4)}
		size += int(entries[row].length)
	}
	if mapping.ListVectorReserve(c.output, mapping.IdxT(size)) == mapping.StateError || mapping.ListVectorSetSize(c.output, mapping.IdxT(size)) == mapping.StateError {
		return errors.New("there is no room for the lists to unpack")
	}
	bytes := unsafe.Slice((*byte)(mapping.VectorGetData(mapping.ListVectorGetChild(c.output))), 4*size)
	for row, entry := range entries {
		copy(bytes[4*entry.offset:][:4*entry.length], mapping.StringTData(&blobs[row]))
	}
	return nil
}

// pack sets each result to a BLOB with the bytes of the row's list of floats.
func (c chunkView) pack() error {
	lists := c.floatLists(0)
	for row := range c.rows {
		if !lists.valid.has(row) {
			return errors.New("a list to pack is NULL")
		}
		values, whole := lists.at(row)
		if !whole {
			return errors.New("a list to pack holds NULL")
		}
		bytes := unsafe.Slice((*byte)(unsafe.Pointer(unsafe.SliceData(values))), 4*len(values))
		mapping.VectorAssignStringElementLen(c.output, mapping.IdxT(row), bytes)
	}
	return nil
}
