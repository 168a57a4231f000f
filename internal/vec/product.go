package vec

// Multiply sets dst to the matrix product a b. dst must not share memory with either.
func Multiply(dst, a, b Matrix) {
	if a.Dim != b.Rows || dst.Rows != a.Rows || dst.Dim != b.Dim || a.Dim == 0 {
		panic("vec: shapes do not fit")
	}
	dst.Clear()
	active.multiplyAdd(dst, a, b, 0)
}

// Product returns the matrix product a b.
func Product(a, b Matrix) Matrix {
	dst := NewMatrix(a.Rows, b.Dim)
	Multiply(dst, a, b)
	return dst
}

// panelFloats is the width of the widest tile of a product that a kernel keeps in registers.
const panelFloats = 4 * lineFloats

// Packed is the right side of a product, cut into panels of columns that each lie together in memory.
// The rows of a wide matrix would evict each other from the cache.
type Packed struct {
	rows, dim int
	panels    Matrix // one below the other
}

func (p *Packed) reshape(rows, dim int) {
	p.rows, p.dim = rows, dim
	p.panels.Resize(rows*((dim+panelFloats-1)/panelFloats), panelFloats)
}

func (p *Packed) panel(column int) Matrix {
	panel := p.panels.Slice(column/panelFloats*p.rows, (column/panelFloats+1)*p.rows)
	panel.Dim = min(panelFloats, p.dim-column)
	return panel
}

// Pack makes p a copy of m.
func (p *Packed) Pack(m Matrix) {
	p.reshape(m.Rows, m.Dim)
	for i := range m.Rows {
		for column := 0; column < m.Dim; column += panelFloats {
			row := p.panels.Row(column/panelFloats*m.Rows + i)
			clear(row[copy(row, m.Row(i)[column:]):])
		}
	}
}

// PackTransposed makes p a copy of the transpose of m.
func (p *Packed) PackTransposed(m Matrix) {
	p.reshape(m.Dim, m.Rows)
	for column := 0; column < m.Rows; column += panelFloats {
		panel := p.panel(column)
		if panel.Dim < panelFloats {
			panel.Clear()
		}
		transpose(panel, m.Slice(column, column+panel.Dim))
	}
}

// MultiplyAdd computes dst += a b. A row of the result does not depend on the other rows, in any bit.
func MultiplyAdd(dst, a Matrix, b *Packed) {
	if a.Dim != b.rows || dst.Rows != a.Rows || dst.Dim != b.dim {
		panic("vec: shapes do not fit")
	}
	for column := 0; column < b.dim && b.rows > 0; column += panelFloats {
		active.multiplyAdd(dst, a, b.panel(column), column)
	}
}

// multiplyAddGo adds a b to dst from a column on.
func multiplyAddGo(dst, a, b Matrix, column int) {
	for i := range a.Rows {
		for k, x := range a.Row(i) {
			addScaledGo(dst.Row(i)[column:column+b.Dim], x, b.Row(k))
		}
	}
}

// transposeBlock is the side of the square that a kernel transposes at once.
const transposeBlock = 8

func transpose(dst, m Matrix) {
	rows, dim := m.Rows/transposeBlock*transposeBlock, m.Dim/transposeBlock*transposeBlock
	for band := 0; band < rows; band += 4 * transposeBlock { // so that each line of dst is written whole while it is in cache
		for j := 0; j < dim; j += transposeBlock {
			for i := band; i < min(rows, band+4*transposeBlock); i += transposeBlock {
				active.transpose(dst.data[j*dst.stride+i:], m.data[i*m.stride+j:], dst.stride, m.stride)
			}
		}
	}
	for i := range m.Rows {
		from := dim
		if i >= rows {
			from = 0
		}
		for j := from; j < m.Dim; j++ {
			dst.data[j*dst.stride+i] = m.data[i*m.stride+j]
		}
	}
}

func transposeGo(dst, from []float32, dstStride, fromStride int) {
	for i := range transposeBlock {
		for j := range transposeBlock {
			dst[j*dstStride+i] = from[i*fromStride+j]
		}
	}
}
