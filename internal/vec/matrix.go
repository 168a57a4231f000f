// Package vec holds the float32 matrices and the SIMD kernels that work on them.
// Every assembly kernel has a pure-Go twin that defines it; the build tag purego selects the twins.
package vec

import (
	"math"
	"unsafe"
)

// lineFloats is the number of float32 values in a cache line and in an AVX-512 register.
const lineFloats = 16

// Matrix is row-major. Rows start on cache lines and are padded with zeros,
// so that kernels read whole registers and need no tail loop.
type Matrix struct {
	Rows, Dim int
	stride    int
	data      []float32
}

// NewMatrix returns a matrix of zeros.
func NewMatrix(rows, dim int) Matrix {
	stride := roundUp(dim, lineFloats)
	return Matrix{Rows: rows, Dim: dim, stride: stride, data: aligned(rows*stride, lineFloats)}
}

// NewRandomAccessMatrix returns a matrix of zeros for rows that are read in no order, many times over.
func NewRandomAccessMatrix(rows, dim int) Matrix {
	const hugePageFloats = 2 << 20 / 4
	stride := roundUp(dim, lineFloats)
	if rows*stride < hugePageFloats/2 { // few enough pages for the processor to know them all
		return NewMatrix(rows, dim)
	}
	data := aligned(roundUp(rows*stride, hugePageFloats), hugePageFloats)
	preferHugePages(data)
	return Matrix{Rows: rows, Dim: dim, stride: stride, data: data[:rows*stride]}
}

// aligned returns n zeros that start at a multiple of boundary floats.
func aligned(n, boundary int) []float32 {
	raw := make([]float32, n+boundary)
	skip := int(-uintptr(unsafe.Pointer(&raw[0]))%uintptr(4*boundary)) / 4
	return raw[skip : skip+n]
}

// Row returns row i without its padding. It shares the matrix's memory.
func (m Matrix) Row(i int) []float32 {
	start := i * m.stride
	return m.data[start : start+m.Dim : start+m.Dim]
}

// padded returns row i with its padding.
func (m Matrix) padded(i int) []float32 { return m.data[i*m.stride : (i+1)*m.stride] }

// Slice returns rows [from, to). It shares the matrix's memory.
func (m Matrix) Slice(from, to int) Matrix {
	return Matrix{Rows: to - from, Dim: m.Dim, stride: m.stride, data: m.data[from*m.stride : to*m.stride : to*m.stride]}
}

// FromRows returns a copy of rows of one length, of which there is at least one.
func FromRows(rows [][]float32) Matrix {
	m := NewMatrix(len(rows), len(rows[0]))
	for i, row := range rows {
		copy(m.Row(i), row)
	}
	return m
}

// Clone returns a copy.
func (m Matrix) Clone() Matrix {
	out := NewMatrix(m.Rows, m.Dim)
	copy(out.data, m.data)
	return out
}

// Select returns a copy of the given rows.
func (m Matrix) Select(rows []int32) Matrix {
	out := NewMatrix(len(rows), m.Dim)
	for i, row := range rows {
		copy(out.Row(i), m.Row(int(row)))
	}
	return out
}

// Reshape makes m a matrix of zeros of a new shape, in its own memory if that is large enough.
func (m *Matrix) Reshape(rows, dim int) {
	m.setShape(rows, dim)
	m.Clear()
}

// Resize is Reshape for a caller who will set every value.
func (m *Matrix) Resize(rows, dim int) {
	m.setShape(rows, dim)
	for row := 0; dim < m.stride && row < rows; row++ {
		clear(m.data[row*m.stride+dim : (row+1)*m.stride])
	}
}

// setShape leaves in m whatever its memory held, in the padding too.
func (m *Matrix) setShape(rows, dim int) {
	stride := roundUp(dim, lineFloats)
	if rows*stride > cap(m.data) {
		m.data = aligned(rows*stride*9/8, lineFloats) // with room for the next, slightly larger, batch
	}
	m.Rows, m.Dim, m.stride, m.data = rows, dim, stride, m.data[:rows*stride]
}

// Clear sets every value to zero.
func (m Matrix) Clear() { clear(m.data) }

// Values returns all rows, with the padding between them, which must stay zero. It shares the matrix's memory.
func (m Matrix) Values() []float32 { return m.data }

// Transposed returns a transposed copy.
func (m Matrix) Transposed() (out Matrix) {
	m.TransposeInto(&out)
	return out
}

// TransposeInto reshapes out and makes it the transpose of m.
func (m Matrix) TransposeInto(out *Matrix) {
	out.Resize(m.Dim, m.Rows)
	transpose(*out, m)
}

// Finite reports whether no value is NaN or infinite.
func (m Matrix) Finite() bool {
	const exponent = 0x7f800000
	for _, x := range m.data {
		if math.Float32bits(x)&exponent == exponent {
			return false
		}
	}
	return true
}

// NormaliseRows scales every row to unit length. A zero row stays zero.
func (m Matrix) NormaliseRows() {
	for i := range m.Rows {
		Normalise(m.Row(i))
	}
}

// Mean returns the mean row.
func (m Matrix) Mean() []float32 {
	sums := make([]float64, m.Dim)
	for i := range m.Rows {
		addWide(sums, m.Row(i))
	}
	mean := make([]float32, m.Dim)
	for j, sum := range sums {
		mean[j] = float32(sum / float64(max(m.Rows, 1)))
	}
	return mean
}

// Subtract takes v from every row.
func (m Matrix) Subtract(v []float32) {
	for i := range m.Rows {
		AddScaled(m.Row(i), -1, v)
	}
}

// Normalise scales v to unit length. A zero vector stays zero.
func Normalise(v []float32) {
	squares, _, _ := Products(v, v)
	if squares != 0 {
		scaleWide(v, 1/math.Sqrt(squares))
	}
}

func roundUp(n, multiple int) int {
	return (n + multiple - 1) / multiple * multiple
}
