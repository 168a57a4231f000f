package bert

import (
	"encoding/binary"
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/nlpodyssey/safetensors"
	"github.com/x448/float16"

	"lexshift/internal/vec"
)

// tensors is a safetensors file, by the names that a bare encoder gives its weights.
type tensors map[string]safetensors.TensorView

// parseTensors reads the header of a file. The tensors share its memory.
func parseTensors(file []byte) (tensors, error) {
	parsed, err := safetensors.Deserialize(file)
	if err != nil {
		return nil, err
	}
	all := tensors{}
	for _, tensor := range parsed.Tensors() {
		// A model with a task on top has its encoder under a prefix, and old ones have other names for a norm's terms.
		name := strings.TrimPrefix(strings.TrimPrefix(tensor.Name, "bert."), "roberta.")
		name = strings.NewReplacer(".gamma", ".weight", ".beta", ".bias").Replace(name)
		all[name] = tensor.TensorView
	}
	return all, nil
}

// table is a tensor of floats, whose rows are decoded when they are wanted.
type table struct {
	data      []byte
	kind      safetensors.DType
	rows, dim int
}

// table returns the tensor of a name, which must have this shape. A vector is a table of one row.
func (t tensors) table(name string, shape ...int) (table, error) {
	view, found := t[name]
	if !found {
		return table{}, fmt.Errorf("weights without the tensor %s are %w", name, ErrUnsupported)
	}
	if !slices.EqualFunc(view.Shape(), shape, func(has uint64, wanted int) bool { return has == uint64(wanted) }) {
		return table{}, fmt.Errorf("the tensor %s has the shape %v, where config.json makes it %v", name, view.Shape(), shape)
	}
	kind := view.DType()
	if kind != safetensors.F32 && kind != safetensors.F16 && kind != safetensors.BF16 {
		return table{}, fmt.Errorf("weights of the type %s are %w", kind, ErrUnsupported)
	}
	result := table{data: view.Data(), kind: kind, rows: 1, dim: shape[len(shape)-1]}
	if len(shape) > 1 {
		result.rows = shape[0]
	}
	return result, nil
}

// read sets dst to a row.
func (t table) read(dst []float32, row int) {
	size := t.dim * int(t.kind.Size())
	data := t.data[row*size : (row+1)*size]
	switch t.kind {
	case safetensors.F32:
		for i := range dst {
			dst[i] = math.Float32frombits(binary.LittleEndian.Uint32(data[4*i:]))
		}
	case safetensors.F16:
		for i := range dst {
			dst[i] = float16.Frombits(binary.LittleEndian.Uint16(data[2*i:])).Float32()
		}
	default: // bfloat16 is the upper half of a float32
		for i := range dst {
			dst[i] = math.Float32frombits(uint32(binary.LittleEndian.Uint16(data[2*i:])) << 16)
		}
	}
}

// readAll reshapes dst, and makes it the whole table.
func (t table) readAll(dst *vec.Matrix) {
	dst.Resize(t.rows, t.dim)
	for row := range t.rows {
		t.read(dst.Row(row), row)
	}
}
