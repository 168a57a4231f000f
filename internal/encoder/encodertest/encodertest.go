// Package encodertest makes tiny models with random weights, so that tests need no download.
package encodertest

import (
	"encoding/binary"
	"encoding/json"
	"errors"
	"fmt"
	"math"
	"math/rand/v2"
	"os"
	"path/filepath"
	"strings"

	"github.com/nlpodyssey/safetensors"
	"github.com/x448/float16"
)

// The shape of every model. A head has 10 dimensions, so that each size needs padding.
const (
	Dim, Layers, Positions = 40, 3, 66
	heads, inner           = 4, 72
)

// Model describes a tiny model.
type Model struct {
	Type   string // bert, roberta or xlm-roberta
	Floats string // F32, F16 or BF16
	// Prefix stands before each tensor's name, as in a model with a task on top. With "bert.", norms have their old names too.
	Prefix string
	// Words are whole pieces. Any other word of small Latin letters is spelt out.
	Words []string
}

// Write writes the model's three files into a folder, which it makes. The weights are always the same.
func (m Model) Write(folder string) error {
	vocabulary := map[string]int{}
	tokens := append([]string{"[CLS]", "[PAD]", "[SEP]", "[UNK]"}, m.Words...)
	for _, letter := range "abcdefghijklmnopqrstuvwxyz.,<>/" {
		tokens = append(tokens, string(letter), "##"+string(letter))
	}
	for id, token := range tokens {
		vocabulary[token] = id
	}
	type object = map[string]any
	config, errConfig := json.Marshal(object{
		"model_type": m.Type, "vocab_size": len(tokens), "hidden_size": Dim, "num_hidden_layers": Layers, "num_attention_heads": heads,
		"intermediate_size": inner, "max_position_embeddings": Positions, "type_vocab_size": 2, "layer_norm_eps": 1e-5, "pad_token_id": 1,
	})
	tokenizer, errTokenizer := json.Marshal(object{
		"version":        "1.0",
		"added_tokens":   []any{},
		"normalizer":     object{"type": "BertNormalizer", "clean_text": true, "handle_chinese_chars": true, "lowercase": true},
		"pre_tokenizer":  object{"type": "BertPreTokenizer"},
		"post_processor": object{"type": "BertProcessing", "cls": []any{"[CLS]", 0}, "sep": []any{"[SEP]", 2}},
		"model": object{
			"type": "WordPiece", "unk_token": "[UNK]", "continuing_subword_prefix": "##", "max_input_chars_per_word": 100, "vocab": vocabulary,
		},
	})
	weights, errWeights := m.weights(len(tokens))
	return errors.Join(errConfig, errTokenizer, errWeights,
		os.MkdirAll(folder, 0o755),
		os.WriteFile(filepath.Join(folder, "config.json"), config, 0o644),
		os.WriteFile(filepath.Join(folder, "tokenizer.json"), tokenizer, 0o644),
		os.WriteFile(filepath.Join(folder, "model.safetensors"), weights, 0o644),
	)
}

func (m Model) weights(vocabulary int) ([]byte, error) {
	f := newFile(m.Floats, m.Prefix)
	f.add("embeddings.word_embeddings.weight", 0, 1, vocabulary, Dim)
	f.add("embeddings.position_embeddings.weight", 0, 0.3, Positions, Dim)
	f.add("embeddings.token_type_embeddings.weight", 0, 0.3, 2, Dim)
	f.addNorm("embeddings.LayerNorm")
	for layer := range Layers {
		prefix := fmt.Sprintf("encoder.layer.%d.", layer)
		for _, name := range []string{"self.query", "self.key", "self.value", "output.dense"} {
			f.addLinear(prefix+"attention."+name, Dim, Dim)
		}
		f.addNorm(prefix + "attention.output.LayerNorm")
		f.addLinear(prefix+"intermediate.dense", inner, Dim)
		f.addLinear(prefix+"output.dense", Dim, inner)
		f.addNorm(prefix + "output.LayerNorm")
	}
	return f.bytes()
}

// Adapter returns an adapter of rank 2 for three of the linear layers.
func Adapter() ([]byte, error) {
	f := newFile("F16", "")
	f.addLinear("head", Dim, Dim)
	for _, layer := range []struct {
		name            string
		outputs, inputs int
	}{{"1.attention.self.query", Dim, Dim}, {"1.attention.output.dense", Dim, Dim}, {"2.output.dense", Dim, inner}} {
		f.add("encoder.layer."+layer.name+".up", 0, 0.3, layer.outputs, 2)
		f.add("encoder.layer."+layer.name+".down", 0, 0.3, 2, layer.inputs)
	}
	return f.bytes()
}

// file is a safetensors file in the making.
type file struct {
	prefix  string
	kind    safetensors.DType
	random  *rand.Rand
	tensors map[string]safetensors.TensorView
	err     error
}

func newFile(floats, prefix string) *file {
	f := &file{prefix: prefix, random: rand.New(rand.NewPCG(1, 2)), tensors: map[string]safetensors.TensorView{}}
	f.kind, f.err = safetensors.ParseDType(floats)
	return f
}

// add adds a tensor whose values lie evenly within a reach of their mean.
func (f *file) add(name string, mean, reach float32, shape ...int) {
	count, sizes := 1, []uint64{}
	for _, size := range shape {
		count *= size
		sizes = append(sizes, uint64(size))
	}
	var data []byte
	for range count {
		value := mean + reach*(2*f.random.Float32()-1)
		switch f.kind {
		case safetensors.F16:
			data = binary.LittleEndian.AppendUint16(data, float16.Fromfloat32(value).Bits())
		case safetensors.BF16:
			data = binary.LittleEndian.AppendUint16(data, uint16(math.Float32bits(value)>>16))
		default:
			data = binary.LittleEndian.AppendUint32(data, math.Float32bits(value))
		}
	}
	view, err := safetensors.NewTensorView(f.kind, sizes, data)
	f.tensors[f.prefix+name] = view
	f.err = errors.Join(f.err, err)
}

func (f *file) addLinear(name string, outputs, inputs int) {
	f.add(name+".weight", 0, 0.3, outputs, inputs)
	f.add(name+".bias", 0, 0.1, outputs)
}

func (f *file) addNorm(name string) {
	gain, bias := ".weight", ".bias"
	if strings.HasPrefix(f.prefix, "bert") {
		gain, bias = ".gamma", ".beta"
	}
	f.add(name+gain, 1, 0.3, Dim)
	f.add(name+bias, 0, 0.1, Dim)
}

func (f *file) bytes() ([]byte, error) {
	data, err := safetensors.Serialize(f.tensors, map[string]string{"format": "pt"})
	return data, errors.Join(f.err, err)
}
