package vec

import (
	"math"
	"slices"
)

// geluTerms holds, for the kernels too: the bounds of x, the factor that takes x² to [0, 2], and from the highest power down
// the polynomial p for which the normal distribution function is Φ(x) = 1/2 + x p(factor x² - 1).
var geluTerms = [...]float32{
	4.5, -4.5, 2 / (4.5 * 4.5),
	0.00352599006, -0.00953983888, 0.0120461006, -0.0165052097, 0.0276563745, -0.0406274758, 0.0548221283, -0.0771668181, 0.156901956,
}

// GELU replaces each value by x Φ(x), within 6e-5.
func (m Matrix) GELU() { active.gelu(m.data) }

func geluGo(v []float32) {
	for i, x := range v {
		bounded := max(min(x, geluTerms[0]), geluTerms[1])
		u := geluTerms[2]*bounded*bounded - 1
		p := geluTerms[3]
		for _, term := range geluTerms[4:] {
			p = p*u + term
		}
		v[i] = x * max(min(0.5+bounded*p, 1), 0)
	}
}

// LayerNorm is the map x -> gain (x - mean) / sqrt(variance + epsilon) + bias, with the mean and variance of x's own values.
type LayerNorm struct {
	terms   Matrix // the gain, the bias and a row of ones
	epsilon float64
}

// NewLayerNorm takes a gain and a bias of one length.
func NewLayerNorm(gain, bias []float32, epsilon float64) LayerNorm {
	ones := make([]float32, len(gain))
	for i := range ones {
		ones[i] = 1
	}
	return LayerNorm{FromRows([][]float32{gain, bias, ones}), epsilon}
}

// Apply maps each row of m in place.
func (n LayerNorm) Apply(m Matrix) {
	if m.Dim != n.terms.Dim {
		panic("vec: shapes do not fit")
	}
	ones := n.terms.Row(2)
	for i := range m.Rows {
		row := m.Row(i)
		AddScaled(row, -Dot(row, ones)/float32(m.Dim), ones)
		variance := float64(Dot(row, row)) / float64(m.Dim)
		active.affine(m.padded(i), n.terms.padded(0), n.terms.padded(1), float32(1/math.Sqrt(variance+n.epsilon)))
	}
}

// affineGo computes v = scale v gain + bias.
func affineGo(v, gain, bias []float32, scale float32) {
	for i, x := range v {
		v[i] = scale*x*gain[i] + bias[i]
	}
}

// columns returns a view for the kernels alone, whose rows are followed by other columns and not by zeros.
func (m Matrix) columns(from, to int) Matrix {
	return Matrix{Rows: m.Rows, Dim: to - from, stride: m.stride, data: m.data[from:]}
}

// HeadWidth returns the width to which Attention needs a head padded with zeros.
func HeadWidth(size int) int { return roundUp(size, lineFloats) }

// Attention holds the scratch memory of multi-head attention.
type Attention struct{ keys, scores Matrix }

// Add adds softmax(Q Kᵀ) V to dst, head by head.
// A row of asking or of sentence has its query, key and value side by side, each as wide as dst.
// Q is taken from asking, and K and V from sentence.
func (a *Attention) Add(dst, asking, sentence Matrix, heads int) {
	dim, width := dst.Dim, dst.Dim/heads
	if asking.Dim != 3*dim || sentence.Dim != 3*dim || asking.Rows != dst.Rows || dim != heads*HeadWidth(width) {
		panic("vec: shapes do not fit")
	}
	sentence.columns(dim, 2*dim).TransposeInto(&a.keys)
	a.scores.setShape(asking.Rows, sentence.Rows)
	for from := 0; from < dim; from += width {
		// The padding starts so low that it gets no share.
		first := a.scores.padded(0)
		clear(first)
		for j := sentence.Rows; j < len(first); j++ {
			first[j] = -1e30
		}
		for filled := len(first); filled < len(a.scores.data); filled *= 2 {
			copy(a.scores.data[filled:], a.scores.data[:filled])
		}
		active.multiplyAdd(a.scores, asking.columns(from, from+width), a.keys.Slice(from, from+width), 0)
		for i := range a.scores.Rows {
			active.softmax(a.scores.padded(i))
		}
		active.multiplyAdd(dst, a.scores, sentence.columns(2*dim+from, 2*dim+from+width), from)
	}
}

// exponentialTerms holds, for the kernels too: the least exponent, 1 / ln 2, and from the highest power down
// the series of 2^f, for f within ±1/2.
var exponentialTerms = [...]float32{-30, math.Log2E, 0.00133335581, 0.00961812911, 0.0555041087, 0.240226507, math.Ln2, 1}

// softmaxGo replaces the values by their shares exp(x) / sum exp(x). It takes exp(x) as 2^n 2^f, with a whole n.
func softmaxGo(v []float32) {
	top := slices.Max(v)
	var sum float32
	for i, x := range v {
		power := max(x-top, exponentialTerms[0]) * exponentialTerms[1]
		n := int32(power - 0.5)
		var series float32
		for _, term := range exponentialTerms[2:] {
			series = series*(power-float32(n)) + term
		}
		v[i] = series * math.Float32frombits(uint32(n+127)<<23)
		sum += v[i]
	}
	for i := range v {
		v[i] /= sum
	}
}
