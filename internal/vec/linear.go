package vec

// AddScaled computes dst += scale * v. The slices must have one length.
func AddScaled(dst []float32, scale float32, v []float32) {
	if len(dst) != len(v) {
		panic("vec: lengths differ")
	}
	active.addScaled(dst, scale, v)
}

// Dot returns the sum of a[i] * b[i]. The slices must have one length.
func Dot(a, b []float32) float32 {
	if len(a) != len(b) {
		panic("vec: lengths differ")
	}
	return active.dot(a, b)
}

// RowSum adds up weighted rows of a matrix that has at most MaxRows(dim) rows.
type RowSum struct {
	from, sum Matrix
	offsets   []uint32
	weights   []float32
}

// NewRowSum returns an empty sum.
func NewRowSum(from Matrix) *RowSum { return &RowSum{from: from, sum: NewMatrix(1, from.Dim)} }

// Add includes a row.
func (s *RowSum) Add(row int32, weight float32) {
	if uint32(row) >= uint32(s.from.Rows) {
		panic(outOfRange)
	}
	s.offsets, s.weights = append(s.offsets, uint32(row)*uint32(s.from.stride)), append(s.weights, weight)
}

// Take returns the sum, which is valid until the next Take, and starts a new one.
func (s *RowSum) Take() []float32 {
	active.weightedSum(s.sum.data, s.from.data, s.offsets, s.weights)
	s.offsets, s.weights = s.offsets[:0], s.weights[:0]
	return s.sum.Row(0)
}

func weightedSumGo(dst, data []float32, offsets []uint32, weights []float32) {
	clear(dst)
	for i, offset := range offsets {
		addScaledGo(dst, weights[i], data[offset:])
	}
}

func addScaledGo(dst []float32, scale float32, v []float32) {
	v = v[:len(dst)]
	for i := range dst {
		dst[i] += scale * v[i]
	}
}

func dotGo(a, b []float32) float32 {
	b = b[:len(a)]
	var sum float32
	for i, x := range a {
		sum += x * b[i]
	}
	return sum
}
