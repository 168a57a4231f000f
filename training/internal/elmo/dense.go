package elmo

import "lexshift/internal/vec"

// dense computes out = in W + bias. Like every layer, it keeps what backward needs from the last forward.
type dense struct {
	weights, bias *weight
	in, out       vec.Matrix
}

func newDense(b builder, name string, in, out int) *dense {
	return &dense{weights: b.factor(name, in, out), bias: b.matrix(name+"_bias", 1, out, 0)}
}

func (d *dense) forward(in vec.Matrix) vec.Matrix {
	d.in = in
	d.out.Resize(in.Rows, d.bias.value.Dim)
	for row := range in.Rows {
		copy(d.out.Row(row), d.bias.value.Row(0))
	}
	vec.MultiplyAdd(d.out, in, &d.weights.packed)
	return d.out
}

// backward takes the gradient of out, and adds to those of the weights and of in. It leaves dOut packed in s.
func (d *dense) backward(dIn, dOut vec.Matrix, s *scratch) {
	for row := range dOut.Rows {
		vec.AddScaled(d.bias.gradient.Row(0), 1, dOut.Row(row))
	}
	s.right.Pack(dOut)
	s.addOuter(d.weights.gradient, d.in)
	vec.MultiplyAdd(dIn, dOut, &d.weights.transposed)
}

// scratch is memory for one goroutine.
type scratch struct {
	left  vec.Matrix
	right vec.Packed
}

// addOuter computes dst += left' right.
func (s *scratch) addOuter(dst, left vec.Matrix) {
	left.TransposeInto(&s.left)
	vec.MultiplyAdd(dst, s.left, &s.right)
}

// gather makes dst the given rows of a matrix.
func gather(dst *vec.Matrix, from vec.Matrix, rows []int32) {
	dst.Resize(len(rows), from.Dim)
	for i, row := range rows {
		copy(dst.Row(i), from.Row(int(row)))
	}
}

// scatter is the backward pass of gather.
func scatter(dFrom, dGathered vec.Matrix, rows []int32) {
	for i, row := range rows {
		vec.AddScaled(dFrom.Row(int(row)), 1, dGathered.Row(i))
	}
}
