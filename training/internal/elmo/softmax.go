package elmo

import (
	"math"
	"math/rand/v2"
	"slices"

	"gonum.org/v1/gonum/floats"

	"lexshift/internal/encoded"
	"lexshift/internal/vec"
)

// vocabulary is the classes that the model predicts: the rows of the text, then all rarer words as one, then the boundary.
type vocabulary struct {
	rows       []int32 // by word id
	logShares  []float64
	noise      []float64 // cumulative: a class is drawn by its count to the power 0.75
	embeddings *weight   // with the bias as the last column
}

func newVocabulary(b builder, rows []int32, frequent int) *vocabulary {
	return &vocabulary{rows: rows, logShares: make([]float64, frequent+2), embeddings: b.matrix("softmax", frequent+2, b.Dim+1, 0.3/math.Sqrt(float64(b.Dim)))}
}

// count sets the shares, the noise and the biases from how often each class comes in a text.
func (v *vocabulary) count(text encoded.Passages) error {
	counts := slices.Repeat([]float64{1}, len(v.logShares)) // one more of each, so that none is impossible
	err := new(encoded.Reader).Each(text, func(sentence []int32) {
		for i := range len(sentence) + 1 {
			counts[v.class(read(sentence, 0, i))]++
		}
	})
	total, sum := floats.Sum(counts), 0.0
	for class, count := range counts {
		sum += math.Pow(count, 0.75)
		v.logShares[class], v.noise = math.Log(count/total), append(v.noise, sum)
		v.embeddings.value.Row(class)[v.embeddings.value.Dim-1] = float32(v.logShares[class])
	}
	floats.Scale(1/sum, v.noise)
	return err
}

func (v *vocabulary) class(id int32) int32 {
	switch {
	case id == boundary:
		return int32(len(v.logShares) - 1)
	case v.rows[id] < 0:
		return int32(len(v.logShares) - 2)
	}
	return v.rows[id]
}

// logExpected is the logarithm of the chance that a class is among some draws.
func (v *vocabulary) logExpected(class int32, draws int) float32 {
	share := v.noise[class]
	if class > 0 {
		share -= v.noise[class-1]
	}
	return float32(math.Log(-math.Expm1(float64(draws) * math.Log1p(-share))))
}

// rivals is the classes that a batch's right answers are set against, ready for products.
type rivals struct {
	classes            []int32 // ascending
	draws              int
	vectors            vec.Matrix
	offsets            []float32
	packed, transposed vec.Packed
}

// draw sets r to the distinct classes of some draws, or to all classes if draws is 0.
func (v *vocabulary) draw(r *rivals, draws int, random *rand.Rand) {
	r.classes, r.offsets, r.draws = r.classes[:0], r.offsets[:0], draws
	for range draws {
		class, _ := slices.BinarySearch(v.noise[:len(v.noise)-1], random.Float64())
		r.classes = append(r.classes, int32(class))
	}
	for class := 0; draws == 0 && class < len(v.noise); class++ {
		r.classes = append(r.classes, int32(class))
	}
	slices.Sort(r.classes)
	r.classes = slices.Compact(r.classes)
	r.vectors.Resize(len(r.classes), v.embeddings.value.Dim-1)
	for i, class := range r.classes {
		copy(r.vectors.Row(i), v.embeddings.value.Row(int(class)))
		r.offsets = append(r.offsets, v.offset(class, draws))
	}
	if r.transposed.PackTransposed(r.vectors); draws > 0 {
		r.packed.Pack(r.vectors)
	}
}

// offset is a class's bias, less what makes up for the sampling (Jean et al., 2015).
func (v *vocabulary) offset(class int32, draws int) float32 {
	bias := v.embeddings.value.Row(int(class))[v.embeddings.value.Dim-1]
	if draws == 0 {
		return bias
	}
	return bias - v.logExpected(class, draws)
}

// softmax is one direction's prediction of the next word.
type softmax struct {
	states, shares, dRivals vec.Matrix
	answers                 []int32
	dAnswers                []float32 // the gradient of each right answer's logit
}

// forward returns the summed loss: -log of each right answer's share among the rivals and itself.
func (s *softmax) forward(v *vocabulary, r *rivals, states vec.Matrix, next []int32) (loss float64) {
	s.states, s.answers, s.dAnswers = states, s.answers[:0], s.dAnswers[:0]
	s.shares.Resize(states.Rows, len(r.classes))
	for row := range states.Rows {
		copy(s.shares.Row(row), r.offsets)
	}
	vec.MultiplyAdd(s.shares, states, &r.transposed)
	for row, id := range next {
		answer, logits := v.class(id), s.shares.Row(row)
		own := float64(vec.Dot(states.Row(row), v.embeddings.value.Row(int(answer))[:states.Dim]) + v.offset(answer, r.draws))
		if at, drawn := slices.BinarySearch(r.classes, answer); drawn {
			logits[at] = -1e30 // it is no rival to itself
		}
		lead := vec.Softmax(logits) - own
		wrong := 1 / (1 + math.Exp(-lead))
		vec.AddScaled(logits, float32(wrong-1), logits)
		s.answers, s.dAnswers = append(s.answers, answer), append(s.dAnswers, float32(-wrong))
		loss += max(lead, 0) + math.Log1p(math.Exp(-math.Abs(lead)))
	}
	return loss
}

// backward sets the gradient of the states. It writes nothing that the other direction shares: collect does that.
func (s *softmax) backward(v *vocabulary, r *rivals, dStates *vec.Matrix, scratch *scratch) {
	dStates.Reshape(s.states.Rows, s.states.Dim)
	vec.MultiplyAdd(*dStates, s.shares, &r.packed)
	for row, answer := range s.answers {
		vec.AddScaled(dStates.Row(row), s.dAnswers[row], v.embeddings.value.Row(int(answer))[:dStates.Dim])
	}
	s.dRivals.Reshape(len(r.classes), s.states.Dim)
	scratch.right.Pack(s.states)
	scratch.addOuter(s.dRivals, s.shares)
}

// collect adds to the gradient of the embeddings.
func (s *softmax) collect(v *vocabulary, r *rivals) {
	add := func(class int32, scale float32, vector []float32, bias float32) {
		row := v.embeddings.gradient.Row(int(class))
		vec.AddScaled(row[:len(vector)], scale, vector)
		row[len(vector)] += bias
	}
	biases := make([]float32, len(r.classes))
	for row, answer := range s.answers {
		add(answer, s.dAnswers[row], s.states.Row(row), s.dAnswers[row])
		vec.AddScaled(biases, 1, s.shares.Row(row))
	}
	for i, class := range r.classes {
		add(class, 1, s.dRivals.Row(i), biases[i])
	}
}
