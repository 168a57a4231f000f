// Package elmo trains a bidirectional LSTM language model over characters (Peters et al., 2018), and gives a vector for each use of a word.
package elmo

import (
	"encoding/binary"
	"encoding/json"
	"fmt"
	"math"
	"math/rand/v2"

	"lexshift/internal/vec"
)

// Shape is the sizes of a network.
type Shape struct {
	CharDim  int `json:"char_dim"`
	Filters  int `json:"filters"` // of all widths together
	Highways int `json:"highways"`
	Dim      int `json:"dim"` // of a word's projection and of each LSTM
	Layers   int `json:"lstm_layers"`
}

// Model is what it takes to embed uses. The softmax is needed only in training.
type Model struct {
	Shape
	encoder    *encoder
	directions [2][]*lstm // forward and backward
	weights    []*weight
}

// weight is a matrix to learn. Only training sets the other fields.
type weight struct {
	name                     string
	value                    vec.Matrix
	gradient, means, squares vec.Matrix
	// A factor is the right side of products, for which it is kept packed.
	factor             bool
	packed, transposed vec.Packed
}

func newModel(shape Shape, random *rand.Rand) *Model {
	m := &Model{Shape: shape}
	b := builder{m, random}
	m.encoder = newEncoder(b)
	for side, name := range []string{"forward", "backward"} {
		for layer := range shape.Layers {
			m.directions[side] = append(m.directions[side], newLSTM(b, fmt.Sprint(name, layer+1), layer > 0))
		}
	}
	return m
}

type builder struct {
	*Model
	random *rand.Rand
}

// matrix draws its values evenly, with the given standard deviation.
func (b builder) matrix(name string, rows, dim int, deviation float64) *weight {
	w := &weight{name: name, value: vec.NewMatrix(rows, dim)}
	for row := range rows {
		for i := range dim {
			w.value.Row(row)[i] = float32((2*b.random.Float64() - 1) * deviation * math.Sqrt(3))
		}
	}
	b.weights = append(b.weights, w)
	return w
}

func (b builder) factor(name string, in, out int) *weight {
	w := b.matrix(name, in, out, math.Sqrt(1/float64(in)))
	w.factor = true
	return w
}

// repack must follow every change of the value.
func (w *weight) repack() {
	if w.factor {
		w.packed.Pack(w.value)
		if w.gradient.Rows > 0 {
			w.transposed.PackTransposed(w.value)
		}
	}
}

const shapePart = "shape"

// Parts returns the model as named bytes: its shape as JSON, and each matrix row by row as little-endian float32.
func (m *Model) Parts() map[string][]byte {
	shape, _ := json.Marshal(m.Shape) // of numbers
	parts := map[string][]byte{shapePart: shape}
	for _, w := range m.weights {
		for row := range w.value.Rows {
			parts[w.name], _ = binary.Append(parts[w.name], binary.LittleEndian, w.value.Row(row))
		}
	}
	return parts
}

// FromParts is the reverse of Parts.
func FromParts(parts map[string][]byte) (*Model, error) {
	var shape Shape
	if err := json.Unmarshal(parts[shapePart], &shape); err != nil {
		return nil, fmt.Errorf("the stored model has no shape: %w", err)
	}
	m := newModel(shape, rand.New(rand.NewPCG(0, 0)))
	for _, w := range m.weights {
		data, size := parts[w.name], 4*w.value.Dim
		if len(data) != size*w.value.Rows {
			return nil, fmt.Errorf("the stored model's part %s is damaged", w.name)
		}
		for row := range w.value.Rows {
			_, _ = binary.Decode(data[row*size:], binary.LittleEndian, w.value.Row(row))
		}
		w.repack()
	}
	return m, nil
}
