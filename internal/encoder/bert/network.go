package bert

import (
	"slices"

	"github.com/edsrzf/mmap-go"

	"lexshift/internal/vec"
)

// Network is a loaded model. Any number of Readers can use it at once.
type Network struct {
	config    Config
	mapped    mmap.MMap
	words     table
	positions vec.Matrix
	inputNorm vec.LayerNorm
	layers    []layer
	pooled    []int  // the layers whose states are averaged
	head      linear // zero without an adapter
}

type layer struct {
	project, combine linear
	attentionNorm    vec.LayerNorm
	widen, narrow    linear
	outputNorm       vec.LayerNorm
}

func (n *Network) deepest() int { return slices.Max(n.pooled) }

// Sentence is what the network reads at once, and the stretches of it that get a vector.
type Sentence struct {
	Pieces []int32 // at most Config.MaxPieces, each below Config.Vocabulary
	Spans  []Span
}

// Span is the pieces [From, To) of a sentence, of which there is at least one.
type Span struct{ From, To int }

// Reader holds the scratch memory of one thread.
type Reader struct {
	*Network
	states, projected, asking, heads, inner, update, vectors vec.Matrix

	rounded   vec.Int8Rows
	attention vec.Attention
}

// NewReader returns a reader for one thread.
func (n *Network) NewReader() *Reader { return &Reader{Network: n} }

// stretch says where the rows of a sentence are.
type stretch struct {
	first int   // row
	kept  []int // the pieces that have a row, in their order
}

func (s stretch) of(m vec.Matrix) vec.Matrix { return m.Slice(s.first, s.first+len(s.kept)) }

// layOut returns the rows of sentences that lie one after another without padding: of all their pieces, and of those in a span.
func layOut(sentences []Sentence) (all, needed []stretch) {
	var rows, neededRows int
	for _, sentence := range sentences {
		whole, part := stretch{first: rows}, stretch{first: neededRows}
		for piece := range sentence.Pieces {
			whole.kept = append(whole.kept, piece)
			if slices.ContainsFunc(sentence.Spans, func(s Span) bool { return s.From <= piece && piece < s.To }) {
				part.kept = append(part.kept, piece)
			}
		}
		all, needed = append(all, whole), append(needed, part)
		rows += len(whole.kept)
		neededRows += len(part.kept)
	}
	return all, needed
}

func countRows(stretches []stretch) int {
	last := stretches[len(stretches)-1]
	return last.first + len(last.kept)
}

// Read returns a row for each span of some sentences, in their order: the mean of its pieces' states in the chosen layers.
// No bit of it depends on the other sentences or spans. The result is valid until the next call.
func (r *Reader) Read(sentences []Sentence) vec.Matrix {
	all, needed := layOut(sentences)
	spans := 0
	for _, sentence := range sentences {
		spans += len(sentence.Spans)
	}
	r.vectors.Reshape(spans, r.config.Dim)
	r.embed(sentences, all)
	r.pool(0, sentences, all)
	for i := range r.layers {
		rows := all
		if i == len(r.layers)-1 { // no later layer attends to the others
			rows = needed
		}
		r.transform(&r.layers[i], all, rows)
		r.pool(i+1, sentences, rows)
	}
	if r.head.weights == nil {
		return r.vectors
	}
	r.head.apply(&r.update, r.vectors, &r.rounded)
	return r.update
}

// embed sets the states to the network's input.
func (r *Reader) embed(sentences []Sentence, all []stretch) {
	r.states.Resize(countRows(all), r.config.Dim)
	for i, sentence := range sentences {
		for position, piece := range sentence.Pieces {
			state := r.states.Row(all[i].first + position)
			r.words.read(state, int(piece))
			vec.AddScaled(state, 1, r.positions.Row(position))
		}
	}
	release(r.mapped)
	r.inputNorm.Apply(r.states)
}

// transform takes the states of all pieces through a layer, and leaves those of the wanted ones.
func (r *Reader) transform(l *layer, all, wanted []stretch) {
	l.project.apply(&r.projected, r.states, &r.rounded)
	asking := r.projected
	if rows := countRows(wanted); rows < r.states.Rows {
		r.asking.Resize(rows, r.projected.Dim)
		for i, s := range wanted {
			for place, piece := range s.kept {
				copy(r.asking.Row(s.first+place), r.projected.Row(all[i].first+piece))
				copy(r.states.Row(s.first+place), r.states.Row(all[i].first+piece)) // which never moves a row down
			}
		}
		r.states.Resize(rows, r.config.Dim)
		asking = r.asking
	}
	r.heads.Reshape(asking.Rows, asking.Dim/3)
	for i, s := range wanted {
		r.attention.Add(s.of(r.heads), s.of(asking), all[i].of(r.projected), r.config.Heads)
	}
	l.combine.apply(&r.update, r.heads, &r.rounded)
	r.addUpdate(l.attentionNorm)

	l.widen.apply(&r.inner, r.states, &r.rounded)
	r.inner.GELU()
	l.narrow.apply(&r.update, r.inner, &r.rounded)
	r.addUpdate(l.outputNorm)
}

func (r *Reader) addUpdate(norm vec.LayerNorm) {
	vec.AddScaled(r.states.Values(), 1, r.update.Values())
	norm.Apply(r.states)
}

// pool adds the states after a layer to the spans' vectors, as often as that layer was chosen.
func (r *Reader) pool(layer int, sentences []Sentence, rows []stretch) {
	for _, chosen := range r.pooled {
		if chosen != layer {
			continue
		}
		vector := 0
		for i, sentence := range sentences {
			for _, span := range sentence.Spans {
				first := rows[i].first + slices.Index(rows[i].kept, span.From)
				length := span.To - span.From
				for row := first; row < first+length; row++ {
					vec.AddScaled(r.vectors.Row(vector), 1/float32(length*len(r.pooled)), r.states.Row(row))
				}
				vector++
			}
		}
	}
}
