package bert

import (
	"context"
	"errors"
	"fmt"
	"math"
	"os"

	"github.com/edsrzf/mmap-go"

	"lexshift/internal/parallel"
	"lexshift/internal/vec"
)

// Options say how a model is loaded.
type Options struct {
	// Adapter is nil, or a safetensors file. Its NAME.up times its NAME.down is added to the weights of the linear layer NAME.
	// Its head.weight and head.bias are a linear map that every pooled vector goes through.
	Adapter []byte
	// Layers are those whose states are averaged, from 0 for the input to Config.Layers. No deeper one is loaded.
	Layers  []int
	Int8    bool // whether the linear layers work in 8 bits and not in 32
	Threads int
}

// Load reads a model.safetensors. The table of the pieces' embeddings, which is most of a multilingual model, stays in the
// mapped file until Close.
func Load(ctx context.Context, path string, config Config, options Options) (*Network, error) {
	file, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	defer func() { _ = file.Close() }() // the mapping outlives it
	mapped, err := mmap.Map(file, mmap.RDONLY, 0)
	if err != nil {
		return nil, fmt.Errorf("model.safetensors is empty or cannot be mapped: %w", err)
	}
	n := &Network{config: config, mapped: mapped, pooled: options.Layers}
	if err := n.load(ctx, options); err != nil {
		return nil, errors.Join(err, n.Close())
	}
	return n, nil
}

// Close lets go of the file.
func (n *Network) Close() error { return n.mapped.Unmap() }

func (n *Network) load(ctx context.Context, options Options) (err error) {
	first := loader{config: n.config}
	if first.base, err = parseTensors(n.mapped); err != nil {
		return fmt.Errorf("model.safetensors is damaged or cut short: %w", err)
	}
	if options.Adapter != nil {
		if first.adapter, err = parseTensors(options.Adapter); err != nil {
			return err
		}
		head := first.matrix(first.adapter, "head.weight", n.config.Dim, n.config.Dim)
		n.head = newLinear(head, first.vector(first.adapter, "head.bias", n.config.Dim), false)
	}
	first.embeddings(n)
	// This check keeps a false config.json from deciding how much memory is taken.
	deepest := n.deepest()
	if deepest > 0 {
		first.table(first.base, fmt.Sprintf("encoder.layer.%d.output.dense.weight", deepest-1), n.config.Dim, n.config.Inner)
	}
	if first.err != nil {
		return first.err
	}
	n.layers = make([]layer, deepest)
	return parallel.Each(ctx, deepest, options.Threads, func() func(context.Context, int) error {
		l := loader{config: n.config, base: first.base, adapter: first.adapter, int8: options.Int8}
		return func(_ context.Context, i int) error {
			n.layers[i] = l.layer(fmt.Sprintf("encoder.layer.%d.", i))
			release(n.mapped)
			return l.err
		}
	})
}

// loader makes layers from tensors. It keeps its first error, after which it gives empty results.
type loader struct {
	config        Config
	base, adapter tensors
	int8          bool
	err           error
	// These are scratch memory.
	weights, joined vec.Matrix
}

func (l *loader) table(from tensors, name string, shape ...int) (t table) {
	if l.err == nil {
		t, l.err = from.table(name, shape...)
	}
	return t
}

func (l *loader) matrix(from tensors, name string, rows, dim int) (m vec.Matrix) {
	l.table(from, name, rows, dim).readAll(&m)
	return m
}

func (l *loader) vector(from tensors, name string, dim int) []float32 {
	t := l.table(from, name, dim)
	values := make([]float32, t.dim)
	if l.err == nil {
		t.read(values, 0)
	}
	return values
}

func (l *loader) norm(name string) vec.LayerNorm {
	gain := l.vector(l.base, name+".weight", l.config.Dim)
	bias := l.vector(l.base, name+".bias", l.config.Dim)
	return vec.NewLayerNorm(gain, bias, l.config.Epsilon)
}

func (l *loader) embeddings(n *Network) {
	c := l.config
	n.words = l.table(l.base, "embeddings.word_embeddings.weight", c.Vocabulary, c.Dim)
	n.positions = l.matrix(l.base, "embeddings.position_embeddings.weight", c.Positions, c.Dim)
	types := l.matrix(l.base, "embeddings.token_type_embeddings.weight", c.TokenTypes, c.Dim)
	n.inputNorm = l.norm("embeddings.LayerNorm")
	if l.err != nil {
		return
	}
	n.positions = n.positions.Slice(c.firstPosition(), c.Positions)
	for row := range n.positions.Rows {
		vec.AddScaled(n.positions.Row(row), 1, types.Row(0)) // every piece is of the first type
	}
}

// read sets l.weights to those of a linear layer, with the adapter's update, and returns its bias.
func (l *loader) read(name string, outputs, inputs int) []float32 {
	l.table(l.base, name+".weight", outputs, inputs).readAll(&l.weights)
	if update, adapted := l.adapter[name+".down"]; adapted {
		rank := int(update.Shape()[0])
		up := l.matrix(l.adapter, name+".up", outputs, rank)
		var down vec.Packed
		down.Pack(l.matrix(l.adapter, name+".down", rank, inputs))
		if l.err == nil {
			vec.MultiplyAdd(l.weights, up, &down)
		}
	}
	return l.vector(l.base, name+".bias", outputs)
}

func (l *loader) linear(name string, outputs, inputs int) linear {
	bias := l.read(name, outputs, inputs)
	if l.err != nil {
		return linear{}
	}
	return newLinear(l.weights, bias, l.int8)
}

func (l *loader) layer(prefix string) layer {
	c := l.config
	return layer{
		project:       l.projection(prefix + "attention.self."),
		combine:       l.combination(prefix + "attention.output.dense"),
		attentionNorm: l.norm(prefix + "attention.output.LayerNorm"),
		widen:         l.linear(prefix+"intermediate.dense", c.Inner, c.Dim),
		narrow:        l.linear(prefix+"output.dense", c.Dim, c.Inner),
		outputNorm:    l.norm(prefix + "output.LayerNorm"),
	}
}

// projection returns one layer that gives the queries, keys and values side by side, as vec.Attention takes them:
// each head is padded, and the queries are divided by the root of its size.
func (l *loader) projection(prefix string) linear {
	c := l.config
	size, width := c.Dim/c.Heads, c.headWidth()
	l.joined.Reshape(3*c.Heads*width, c.Dim)
	biases := make([]float32, l.joined.Rows)
	for part, name := range []string{"query", "key", "value"} {
		bias := l.read(prefix+name, c.Dim, c.Dim)
		if l.err != nil {
			return linear{}
		}
		scale := float32(1)
		if name == "query" {
			scale = float32(1 / math.Sqrt(float64(size)))
		}
		for output := range c.Dim {
			place := (part*c.Heads+output/size)*width + output%size
			vec.AddScaled(l.joined.Row(place), scale, l.weights.Row(output))
			biases[place] = scale * bias[output]
		}
	}
	return newLinear(l.joined, biases, l.int8)
}

// combination returns the layer that takes the padded heads back to a state.
func (l *loader) combination(name string) linear {
	c := l.config
	size, width := c.Dim/c.Heads, c.headWidth()
	bias := l.read(name, c.Dim, c.Dim)
	if l.err != nil {
		return linear{}
	}
	l.joined.Reshape(c.Dim, c.Heads*width)
	for output := range c.Dim {
		for head := range c.Heads {
			copy(l.joined.Row(output)[head*width:], l.weights.Row(output)[head*size:(head+1)*size])
		}
	}
	return newLinear(l.joined, bias, l.int8)
}

func (c Config) headWidth() int { return vec.HeadWidth(c.Dim / c.Heads) }
