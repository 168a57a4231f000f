package bert

import "lexshift/internal/vec"

// linear is the map x -> W x + bias, in 8 bits or in 32.
type linear struct {
	int8 *vec.Int8Linear
	// These are set where int8 is not.
	weights *vec.Packed
	bias    []float32
}

// newLinear takes a row of weights for each output, and keeps a copy.
func newLinear(weights vec.Matrix, bias []float32, int8 bool) linear {
	if int8 {
		return linear{int8: vec.NewInt8Linear(weights, bias)}
	}
	l := linear{weights: new(vec.Packed), bias: bias}
	l.weights.PackTransposed(weights)
	return l
}

// apply reshapes dst, and sets its rows to the images of those of x. rounded is scratch memory.
func (l linear) apply(dst *vec.Matrix, x vec.Matrix, rounded *vec.Int8Rows) {
	if l.int8 != nil {
		rounded.Quantise(x)
		l.int8.Apply(dst, rounded)
		return
	}
	dst.Resize(x.Rows, len(l.bias))
	for row := range x.Rows {
		copy(dst.Row(row), l.bias)
	}
	vec.MultiplyAdd(*dst, x, l.weights)
}
