package vec

import "math"

// Products in 8 bits. Each row of the input is rounded to bytes on a scale of its own, and so is each output's row of weights.
// The sums of their products are exact, so every kernel gives the same bits.

const (
	// int8Rows and int8Columns are the sides of the tile of a product that a kernel keeps in registers.
	int8Rows, int8Columns = 4, 16
	// int8Zero is the byte that stands for 0 in an input, since x86 multiplies unsigned bytes by signed ones.
	int8Zero = 128
)

// Int8Rows is the input of a product in 8 bits.
type Int8Rows struct {
	rows, depth int
	bytes       []uint8
	scales      []float32
	mixed       []float32 // the row at hand
}

// Quantise makes q the rows of m. A row's bytes do not depend on the other rows.
func (q *Int8Rows) Quantise(m Matrix) {
	q.rows, q.depth = m.Rows, m.stride
	q.bytes = resized(q.bytes, m.Rows*m.stride)
	q.scales = resized(q.scales, m.Rows)
	q.mixed = resized(q.mixed, m.stride)
	for i := range m.Rows {
		copy(q.mixed, m.padded(i))
		mix(q.mixed)
		q.scales[i] = max(active.largest(q.mixed), 1e-30) / math.MaxInt8
		active.toBytes(q.bytes[i*q.depth:(i+1)*q.depth], q.mixed, 1/q.scales[i])
	}
}

func resized[T any](s []T, n int) []T {
	if n > cap(s) {
		return make([]T, n, n*9/8)
	}
	return s[:n]
}

// mix applies a Hadamard transform of up to 16 points, and returns their number, by which it multiplies any dot product.
// A transformer's rows have a few values that dwarf the rest. Spread over 16 places, they no longer make the scale coarse.
func mix(v []float32) (points int) {
	points = 1
	for half := len(v) / 2; half%8 == 0 && points < 16; half /= 2 {
		active.butterflies(v, half)
		points *= 2
	}
	return points
}

// Int8Linear is the map x -> W x + bias, with W in 8 bits.
type Int8Linear struct {
	depth, outputs int
	// weights has a strip for every int8Columns outputs. Each line of a strip has four successive weights of each output.
	weights []int8
	strips  []int8Strip
}

// int8Strip is what turns the sums of a strip into outputs: (start + sum) * (scale * the row's scale) + bias.
type int8Strip struct {
	start       [int8Columns]int32 // which cancels int8Zero
	scale, bias [int8Columns]float32
}

// NewInt8Linear takes a row of weights and a bias for each output.
func NewInt8Linear(weights Matrix, bias []float32) *Int8Linear {
	l := &Int8Linear{depth: weights.stride, outputs: weights.Rows}
	l.strips = make([]int8Strip, roundUp(l.outputs, int8Columns)/int8Columns)
	l.weights = make([]int8, len(l.strips)*int8Columns*l.depth)
	row := make([]float32, l.depth)
	rounded := make([]uint8, l.depth)
	for output := range l.outputs {
		copy(row, weights.padded(output))
		points := mix(row)
		scale := weightScale(row)
		active.toBytes(rounded, row, 1/scale)
		column := output % int8Columns
		lines := l.weights[(output-column)*l.depth+4*column:]
		var sum int32
		for k, b := range rounded {
			weight := int8(b - int8Zero)
			lines[k&^3*int8Columns+k&3] = weight
			sum += int32(weight)
		}
		strip := &l.strips[output/int8Columns]
		strip.start[column] = -int8Zero * sum
		strip.scale[column] = scale / float32(points)
		strip.bias[column] = bias[output]
	}
	return l
}

// weightScale returns the finest step with which no sum of 16 bits can overflow.
//
// AVX2 adds up four products in 16 bits: those of the places 0, 1, 4 and 5 in every eight, or of 2, 3, 6 and 7.
// An input is at most 255, so the weights of one sign among the four may add up to 128, of which rounding can take 2.
func weightScale(row []float32) float32 {
	heaviest := float32(1e-30)
	for ; len(row) >= 8; row = row[8:] {
		for _, w := range [2][]float32{row[:6], row[2:8]} {
			sizes := magnitude(w[0]) + magnitude(w[1]) + magnitude(w[4]) + magnitude(w[5])
			if ofOneSign := (sizes + magnitude(w[0]+w[1]+w[4]+w[5])) / 2; ofOneSign > heaviest {
				heaviest = ofOneSign
			}
		}
	}
	return heaviest / 126
}

func magnitude(x float32) float32 { return math.Float32frombits(math.Float32bits(x) &^ (1 << 31)) }

// int8Product is the work of one call of a kernel: some strips of a product, for tiles*int8Rows rows.
type int8Product struct {
	dst                          *float32
	input                        *uint8
	scales                       *float32
	weights                      *int8
	strip                        *int8Strip
	tiles, depth, dstStrideBytes int
}

// Apply reshapes dst, and sets each of its rows to the image of that row of x.
func (l *Int8Linear) Apply(dst *Matrix, x *Int8Rows) {
	if x.depth != l.depth {
		panic("vec: shapes do not fit")
	}
	dst.setShape(x.rows, l.outputs)
	if x.rows < int8Rows || active.multiplyInt8 == nil {
		l.applyGo(*dst, x)
		return
	}
	// The rows are taken in blocks that stay in the second cache, while a strip stays in the first.
	block := max(int8Rows, (128<<10/l.depth)&^(int8Rows-1))
	for row := 0; row < x.rows; {
		row = min(row, x.rows-int8Rows) // the last tile may do some rows again
		tiles := min(block, x.rows-row) / int8Rows
		for strip := 0; strip < len(l.strips); {
			strip += active.multiplyInt8(int8Product{
				dst:            &dst.data[row*dst.stride+strip*int8Columns],
				input:          &x.bytes[row*l.depth],
				scales:         &x.scales[row],
				weights:        &l.weights[strip*int8Columns*l.depth],
				strip:          &l.strips[strip],
				tiles:          tiles,
				depth:          l.depth,
				dstStrideBytes: 4 * dst.stride,
			}, len(l.strips)-strip)
		}
		row += tiles * int8Rows
	}
}

func (l *Int8Linear) applyGo(dst Matrix, x *Int8Rows) {
	for row := range x.rows {
		input := x.bytes[row*l.depth : (row+1)*l.depth]
		for s, strip := range l.strips {
			sums := strip.start
			for k := 0; k < l.depth; k += 4 {
				line := (*[4 * int8Columns]int8)(l.weights[(s*l.depth+k)*int8Columns:])
				a, b, c, d := int32(input[k]), int32(input[k+1]), int32(input[k+2]), int32(input[k+3])
				for j := range sums {
					sums[j] += a*int32(line[4*j]) + b*int32(line[4*j+1]) + c*int32(line[4*j+2]) + d*int32(line[4*j+3])
				}
			}
			for j, sum := range sums {
				// The conversion keeps the compiler from fusing the product with the sum, which the kernels do not.
				product := float32(float32(sum) * (strip.scale[j] * x.scales[row]))
				dst.data[row*dst.stride+s*int8Columns+j] = product + strip.bias[j]
			}
		}
	}
}

// butterfliesGo replaces each two stretches a and b, of the length half, by a + b and a - b.
func butterfliesGo(v []float32, half int) {
	for ; len(v) > 0; v = v[2*half:] {
		for i, a := range v[:half] {
			v[i], v[half+i] = a+v[half+i], a-v[half+i]
		}
	}
}

// largestGo returns the greatest magnitude.
func largestGo(v []float32) (largest float32) {
	for _, x := range v {
		largest = max(largest, magnitude(x))
	}
	return largest
}

// toBytesGo sets dst to int8Zero + factor*v, rounded to the nearest, and of two to the even one.
func toBytesGo(dst []uint8, v []float32, factor float32) {
	for i, x := range v {
		dst[i] = uint8(int8Zero + int32(math.RoundToEven(float64(x*factor))))
	}
}
