package vec

import "math"

// Tanh replaces each value by its hyperbolic tangent, within 1e-4.
func Tanh(v []float32) { squash(v, 1, 0) }

// Sigmoid replaces each value by 1 / (1 + exp(-x)), within 5e-5.
func Sigmoid(v []float32) { squash(v, 0.5, 0.5) }

func squash(v []float32, scale, shift float32) {
	whole := len(v) &^ 7
	active.squash(v[:whole], scale, shift)
	squashGo(v[whole:], scale, shift)
}

// squashGo gives shift + scale tanh(scale x), by Lambert's continued fraction, which reaches 1 at 4.97.
func squashGo(v []float32, scale, shift float32) {
	for i, x := range v {
		x = min(max(scale*x, -4.97), 4.97)
		s := x * x
		v[i] = shift + scale*(x*(135135+s*(17325+s*(378+s)))/(135135+s*(62370+s*(3150+s*28))))
	}
}

// Adam takes a step on weights from scale times their gradients, which it clears. The slices have one length.
//
//	mean += 0.1 (g - mean),  square += 0.01 (g² - square),  weight -= rate mean / sqrt(square + 1e-16)
func Adam(weights, gradients, means, squares []float32, scale, rate float32) {
	whole := len(weights) &^ 7
	active.adam(weights[:whole], gradients[:whole], means[:whole], squares[:whole], scale, rate)
	adamGo(weights[whole:], gradients[whole:], means[whole:], squares[whole:], scale, rate)
}

func adamGo(weights, gradients, means, squares []float32, scale, rate float32) {
	for i := range weights {
		g := scale * gradients[i]
		means[i] += 0.1 * (g - means[i])
		squares[i] += 0.01 * (g*g - squares[i])
		weights[i] -= rate * means[i] / float32(math.Sqrt(float64(squares[i]+1e-16)))
		gradients[i] = 0
	}
}

// Softmax replaces the values by their shares exp(x) / sum exp(x), each within a part in 1e5, and returns the logarithm of that sum.
func Softmax(v []float32) float64 {
	top, sum := v[0], 0.0
	for _, x := range v {
		if x > top {
			top = x
		}
	}
	for i, x := range v {
		// exp(x) = 2^n exp(r), with r within ±ln(2)/2. Smaller shares would only make denormal numbers, which are slow.
		if x -= top; x < -30 {
			x = -30
		}
		n := int32(x*math.Log2E - 0.5)
		r := x - float32(n)*math.Ln2
		v[i] = math.Float32frombits(uint32(n+127)<<23) * (1 + r*(1+r*(1./2+r*(1./6+r*(1./24+r*(1./120))))))
		sum += float64(v[i])
	}
	for i, share := 0, float32(1/sum); i < len(v); i++ {
		v[i] *= share
	}
	return float64(top) + math.Log(sum)
}

// ColumnMaxima sets best to the maximum of each column over the rows [from, to) of m, and rows to the first row that has it.
func ColumnMaxima(best []float32, rows []int32, m Matrix, from, to int) {
	whole := m.Dim &^ 7
	copy(best, m.Row(from))
	for i := range rows {
		rows[i] = int32(from)
	}
	for row := from + 1; row < to; row++ {
		active.keepLarger(best[:whole], rows[:whole], m.Row(row)[:whole], int32(row))
		keepLargerGo(best[whole:], rows[whole:], m.Row(row)[whole:], int32(row))
	}
}

func keepLargerGo(best []float32, rows []int32, values []float32, row int32) {
	for i, x := range values {
		if x > best[i] {
			best[i], rows[i] = x, row
		}
	}
}
