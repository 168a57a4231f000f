package elmo

import "lexshift/internal/vec"

// lstm is one layer in one direction. Its rows are packed by time: step t has the rows steps[t] to steps[t+1],
// one for each sentence that is longer than t, the longest first.
type lstm struct {
	input     *dense // gives the gates input, forget and output, and the candidate
	recurrent *weight
	residual  bool // whether the input is added to the output

	steps                                   []int
	cells, squashed, hidden, previous, sums vec.Matrix
	dHidden, dCells                         vec.Matrix
}

func newLSTM(b builder, name string, residual bool) *lstm {
	l := &lstm{input: newDense(b, name, b.Dim, 4*b.Dim), recurrent: b.factor(name+"_recurrent", b.Dim, 4*b.Dim), residual: residual}
	for i := range b.Dim {
		l.input.bias.value.Row(0)[b.Dim+i] = 1 // forgets little at first
	}
	return l
}

func quarters(v []float32) (input, forget, output, candidate []float32) {
	n := len(v) / 4
	return v[:n], v[n:][:n], v[2*n:][:n], v[3*n:][:n]
}

// before returns the rows of the step before t that go on in t.
func (l *lstm) before(m vec.Matrix, t int) vec.Matrix {
	return m.Slice(l.steps[t-1], l.steps[t-1]+l.steps[t+1]-l.steps[t])
}

func (l *lstm) forward(in vec.Matrix, steps []int) vec.Matrix {
	l.steps = steps
	gates := l.input.forward(in)
	for _, m := range []*vec.Matrix{&l.cells, &l.squashed, &l.hidden, &l.previous} {
		m.Resize(in.Rows, in.Dim)
	}
	for t := range len(steps) - 1 {
		from, to := steps[t], steps[t+1]
		if previous, cells := l.previous.Slice(from, to), l.cells.Slice(from, to); t == 0 {
			previous.Clear()
			cells.Clear()
		} else {
			copy(previous.Values(), l.before(l.hidden, t).Values())
			copy(cells.Values(), l.before(l.cells, t).Values())
			vec.MultiplyAdd(gates.Slice(from, to), previous, &l.recurrent.packed)
		}
		for row := from; row < to; row++ {
			vec.Sigmoid(gates.Row(row)[:3*in.Dim])
			input, forget, output, candidate := quarters(gates.Row(row))
			vec.Tanh(candidate)
			cell, squashed, hidden := l.cells.Row(row)[:len(input)], l.squashed.Row(row)[:len(input)], l.hidden.Row(row)[:len(input)]
			for i := range input {
				cell[i] = forget[i]*cell[i] + input[i]*candidate[i]
			}
			copy(squashed, cell)
			vec.Tanh(squashed)
			for i := range input {
				hidden[i] = output[i] * squashed[i]
			}
		}
	}
	if !l.residual {
		return l.hidden
	}
	l.sums.Resize(in.Rows, in.Dim)
	copy(l.sums.Values(), in.Values())
	vec.AddScaled(l.sums.Values(), 1, l.hidden.Values())
	return l.sums
}

// backward turns the gradient of the output into that of the input, in place. The gates' gradients take the gates' place.
func (l *lstm) backward(gradient vec.Matrix, s *scratch) {
	gates, none := l.input.out, make([]float32, gradient.Dim)
	l.dHidden.Resize(gradient.Rows, gradient.Dim)
	copy(l.dHidden.Values(), gradient.Values())
	l.dCells.Reshape(l.steps[1], gradient.Dim) // by sentence
	for t := len(l.steps) - 2; t >= 0; t-- {
		from, to := l.steps[t], l.steps[t+1]
		for row := from; row < to; row++ {
			input, forget, output, candidate := quarters(gates.Row(row))
			n, oldCell := len(input), none
			if t > 0 {
				oldCell = l.cells.Row(l.steps[t-1] + row - from)
			}
			dHidden, dCell, squashed, oldCell := l.dHidden.Row(row)[:n], l.dCells.Row(row - from)[:n], l.squashed.Row(row)[:n], oldCell[:n]
			for k, i := range input {
				f, o, g, c := forget[k], output[k], candidate[k], squashed[k]
				d := dCell[k] + dHidden[k]*o*(1-c*c)
				input[k], forget[k], output[k], candidate[k] = d*g*i*(1-i), d*oldCell[k]*f*(1-f), dHidden[k]*c*o*(1-o), d*i*(1-g*g)
				dCell[k] = d * f
			}
		}
		if t > 0 {
			vec.MultiplyAdd(l.before(l.dHidden, t), gates.Slice(from, to), &l.recurrent.transposed)
		}
	}
	if !l.residual {
		gradient.Clear()
	}
	l.input.backward(gradient, gates, s)
	s.addOuter(l.recurrent.gradient, l.previous)
}
