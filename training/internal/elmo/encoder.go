package elmo

import (
	"fmt"
	"math"

	"lexshift/internal/vec"
)

const (
	// A word is spelt in the bytes of its UTF-8, so that no character is unknown, between two symbols more.
	wordStart, wordEnd, symbols = 256, 257, 258
	// maxBytes of a word count: the first half and the last.
	maxBytes = 48
)

// filterShares are the sixteenths of Shape.Filters that have the widths 1 to 5.
var filterShares = []int{1, 1, 2, 4, 8}

// encoder gives a word a vector from its spelling: convolutions, their maxima, highway layers and a projection.
type encoder struct {
	characters   *weight
	convolutions []*convolution
	highways     []*highway
	projection   *dense
	pooled       vec.Matrix
	gradient     vec.Matrix
	scratch
}

func newEncoder(b builder) *encoder {
	e, filters := &encoder{characters: b.matrix("characters", symbols, b.CharDim, 0.5)}, 0
	for i, share := range filterShares {
		width, count := i+1, max(1, b.Filters*share/16)
		e.convolutions = append(e.convolutions, &convolution{dense: newDense(b, fmt.Sprint("convolution", width), width*b.CharDim, count), width: width, first: filters})
		filters += count
	}
	for i := range b.Highways {
		h := &highway{dense: newDense(b, fmt.Sprint("highway", i+1), filters, 2*filters)}
		for gate := range filters {
			h.bias.value.Row(0)[gate] = -2 // mostly passes its input on at first
		}
		e.highways = append(e.highways, h)
	}
	e.projection = newDense(b, "projection", filters, b.Dim)
	return e
}

func spell(word string) []int32 {
	if len(word) > maxBytes {
		word = word[:maxBytes/2] + word[len(word)-maxBytes/2:]
	}
	spelt := []int32{wordStart}
	for i := range len(word) {
		spelt = append(spelt, int32(word[i]))
	}
	for spelt = append(spelt, wordEnd); len(spelt) < len(filterShares); {
		spelt = append(spelt, wordEnd)
	}
	return spelt
}

func (e *encoder) forward(words []string) vec.Matrix {
	spelt := make([][]int32, len(words))
	for i, word := range words {
		spelt[i] = spell(word)
	}
	e.pooled.Resize(len(words), e.projection.weights.value.Rows)
	for _, c := range e.convolutions {
		c.forward(e.pooled, spelt, e.characters.value)
	}
	x := e.pooled
	for _, h := range e.highways {
		x = h.forward(x)
	}
	return e.projection.forward(x)
}

func (e *encoder) backward(dOut vec.Matrix) {
	e.gradient.Reshape(dOut.Rows, e.pooled.Dim)
	e.projection.backward(e.gradient, dOut, &e.scratch)
	for i := len(e.highways) - 1; i >= 0; i-- {
		e.highways[i].backward(e.gradient, &e.scratch)
	}
	for _, c := range e.convolutions {
		c.backward(e.gradient, e.pooled, e.characters.gradient, &e.scratch)
	}
}

// convolution fills some columns of the pooled features: the tanh of each filter's maximum over a word's windows.
type convolution struct {
	*dense
	width, first      int
	symbols           []int32 // of each window in turn
	winners           []int32 // the window, by word and filter
	windows, dWindows vec.Matrix
}

func (c *convolution) forward(pooled vec.Matrix, spelt [][]int32, characters vec.Matrix) {
	c.symbols, c.winners = c.symbols[:0], c.winners[:0]
	for _, word := range spelt {
		for at := 0; at+c.width <= len(word); at++ {
			c.symbols = append(c.symbols, word[at:at+c.width]...)
		}
	}
	c.windows.Resize(len(c.symbols)/c.width, c.width*characters.Dim)
	for i, symbol := range c.symbols {
		copy(c.windows.Row(i / c.width)[i%c.width*characters.Dim:], characters.Row(int(symbol)))
	}
	out, window := c.dense.forward(c.windows), 0
	c.winners = append(c.winners, make([]int32, len(spelt)*out.Dim)...)
	for i, word := range spelt {
		best, end := pooled.Row(i)[c.first:c.first+out.Dim], window+len(word)-c.width+1
		vec.ColumnMaxima(best, c.winners[i*out.Dim:][:out.Dim], out, window, end)
		vec.Tanh(best)
		window = end
	}
}

func (c *convolution) backward(dPooled, pooled, dCharacters vec.Matrix, s *scratch) {
	dOut := c.out // whose values are no longer needed
	dOut.Clear()
	for i := range pooled.Rows {
		y, dy := pooled.Row(i)[c.first:], dPooled.Row(i)[c.first:]
		for filter, window := range c.winners[i*dOut.Dim:][:dOut.Dim] {
			dOut.Row(int(window))[filter] = dy[filter] * (1 - y[filter]*y[filter])
		}
	}
	c.dWindows.Reshape(c.windows.Rows, c.windows.Dim)
	c.dense.backward(c.dWindows, dOut, s)
	for i, symbol := range c.symbols {
		vec.AddScaled(dCharacters.Row(int(symbol)), 1, c.dWindows.Row(i / c.width)[i%c.width*dCharacters.Dim:][:dCharacters.Dim])
	}
}

// highway computes x + gate (relu(h) - x), where one dense layer gives the gate before its sigmoid, and h.
type highway struct {
	*dense
	result vec.Matrix
}

func (h *highway) forward(x vec.Matrix) vec.Matrix {
	both := h.dense.forward(x)
	h.result.Resize(x.Rows, x.Dim)
	for row := range x.Rows {
		gate, change, result := both.Row(row)[:x.Dim], both.Row(row)[x.Dim:], h.result.Row(row)
		vec.Sigmoid(gate)
		for i, value := range x.Row(row) {
			change[i] *= positive(change[i])
			result[i] = value + gate[i]*(change[i]-value)
		}
	}
	return h.result
}

// backward turns the gradient of the result into that of x, in place.
func (h *highway) backward(gradient vec.Matrix, s *scratch) {
	for row := range gradient.Rows {
		gate, change, dy := h.out.Row(row)[:gradient.Dim], h.out.Row(row)[gradient.Dim:], gradient.Row(row)
		for i, x := range h.in.Row(row) {
			g, d := gate[i], dy[i]
			gate[i], change[i], dy[i] = d*(change[i]-x)*g*(1-g), d*g*positive(change[i]), d*(1-g)
		}
	}
	h.dense.backward(gradient, h.out, s)
}

// positive is 1 or 0 by the sign bit, since a branch would be mispredicted half the time. It keeps the sign of a product with it.
func positive(x float32) float32 { return float32(1 - math.Float32bits(x)>>31) }
