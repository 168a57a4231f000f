package vec

import "math"

const (
	// Targets is the number of output rows in a step: what the registers hold beside their updates.
	Targets = 6
	// MaxContexts is the most input rows in a step.
	MaxContexts = 16

	// Positive marks a step whose first target is an observed word. All other targets are noise.
	Positive = 1 << Targets

	// A step is stored as: number of contexts, flags, the targets' offsets, the offset of an input row to prefetch, the contexts' offsets.
	prefetchAt = 2 + Targets
	stepHeader = prefetchAt + 1
	// stepSlack is the room after the queue's end. Add copies more contexts than it keeps, and the assembly reads two steps ahead.
	stepSlack = stepHeader + 2*MaxContexts
	// prefetchSteps is how many steps before its own window a word's input row is fetched. Earlier windows reach it first.
	prefetchSteps = 8

	outOfRange = "vec: row out of range"

	// tanhLimit is where the rational approximation of tanh comes within 2e-5 of 1.
	tanhLimit = 3.64
)

// SkipGram queues steps of skip-gram with negative sampling and applies them to two matrices.
//
// A step pairs up to MaxContexts input rows x with Targets output rows y:
//
//	g[i][j] = rate * (label[j] - sigmoid(x[i] . y[j]))
//	x[i] += sum over j of g[i][j] y[j]
//	y[j] += sum over i of g[i][j] x[i]
//
// The sigmoid is a rational approximation, within 7e-4 everywhere.
type SkipGram struct {
	in, out Matrix
	// sentence holds the offsets of the input rows that steps are now taken from, and room for Add to read past them.
	sentence []uint32
	length   int
	steps    []uint32
	used     int
	// recent holds where the last steps begin, as a ring in which oldest is the next to go.
	recent [prefetchSteps]int
	oldest uint
}

// NewSkipGram returns an empty queue. The matrices must have one dimension and at most MaxRows(dim) rows.
func NewSkipGram(in, out Matrix) *SkipGram {
	if in.Dim != out.Dim || max(in.Rows, out.Rows) > MaxRows(in.Dim) {
		panic("vec: shapes do not fit")
	}
	return &SkipGram{in: in, out: out, steps: make([]uint32, 1024)}
}

// MaxRows is the most rows that 32-bit offsets can reach at a dimension.
func MaxRows(dim int) int {
	return int(math.MaxUint32 / uint64(roundUp(dim, lineFloats)))
}

// Begin sets the input rows, in the order of a sentence, from which the following steps take their contexts.
func (s *SkipGram) Begin(inputs []int32) {
	if room := len(inputs) + 1 + MaxContexts; len(s.sentence) < room {
		s.sentence = make([]uint32, 2*room)
	}
	s.length = len(inputs)
	offsets, limit, stride := s.sentence[:len(inputs)], uint32(s.in.Rows), uint32(s.in.stride)
	for i, row := range inputs {
		if uint32(row) >= limit {
			panic(outOfRange)
		}
		offsets[i] = uint32(row) * stride
	}
}

// Add queues a step whose contexts are the sentence's rows at the places [from, to), except the centre: 1 to MaxContexts rows.
// Target j takes part if bit j of flags is set; flags may also hold Positive.
func (s *SkipGram) Add(targets *[Targets]int32, flags uint32, from, to, centre int) {
	if s.used+2*stepSlack > len(s.steps) {
		s.steps = append(s.steps, make([]uint32, len(s.steps))...)
	}
	step, contexts, left := (*[stepSlack]uint32)(s.steps[s.used:s.used+stepSlack]), to-from, centre-from
	if uint(left) < uint(contexts) {
		contexts--
	} else {
		left = contexts
	}
	if contexts < 1 || contexts > MaxContexts || to > s.length {
		panic("vec: a step needs 1 to MaxContexts contexts of the sentence")
	}
	copyContexts(step[stepHeader:][:MaxContexts], s.sentence[from:from+MaxContexts], left)
	copyContexts(step[stepHeader+left:stepHeader+left+MaxContexts], s.sentence[centre+1:centre+1+MaxContexts], contexts-left)
	step[0], step[1] = uint32(contexts), flags
	// This runs for every window, and a loop over the targets would take as long as all the rest of it.
	a, b, c, d, e, f := uint32(targets[0]), uint32(targets[1]), uint32(targets[2]), uint32(targets[3]), uint32(targets[4]), uint32(targets[5])
	if limit := uint32(s.out.Rows); a >= limit || b >= limit || c >= limit || d >= limit || e >= limit || f >= limit {
		panic(outOfRange)
	}
	stride := uint32(s.out.stride)
	step[2], step[3], step[4], step[5], step[6], step[7] = a*stride, b*stride, c*stride, d*stride, e*stride, f*stride
	s.steps[s.recent[s.oldest%prefetchSteps]+prefetchAt] = s.sentence[centre]
	s.recent[s.oldest%prefetchSteps], s.oldest = s.used, s.oldest+1
	s.used += stepHeader + contexts
}

// copyContexts copies count offsets, and some more to make 8 or 16: the processor would mispredict the end of a loop over so few.
func copyContexts(dst, src []uint32, count int) {
	type four = [4]uint32
	to, from := (*[MaxContexts]uint32)(dst), (*[MaxContexts]uint32)(src)
	*(*four)(to[:]), *(*four)(to[4:]) = four(from[:]), four(from[4:])
	if count > 8 {
		*(*four)(to[8:]), *(*four)(to[12:]) = four(from[8:]), four(from[12:])
	}
}

// Apply runs the queued steps in order and empties the queue.
func (s *SkipGram) Apply(rate float32) {
	if s.used == 0 {
		return
	}
	clear(s.steps[s.used : s.used+stepSlack])
	active.skipGram(s.in, s.out, s.steps[:s.used], rate)
	s.used, s.recent = 0, [prefetchSteps]int{}
}

func skipGramGo(in, out Matrix, steps []uint32, rate float32) {
	var gradients [MaxContexts][Targets]float32
	before := make([]float32, Targets*in.Dim)
	for len(steps) > 0 {
		flags, targets, contexts := steps[1], steps[2:prefetchAt], steps[stepHeader:stepHeader+steps[0]]
		steps = steps[stepHeader+len(contexts):]

		var y, y0 [Targets][]float32
		for j, offset := range targets {
			y[j], y0[j] = out.data[offset:][:in.Dim], before[j*in.Dim:][:in.Dim]
			copy(y0[j], y[j])
		}
		for i, offset := range contexts {
			for j, dot := range sixDots(in.data[offset:][:in.Dim], &y0) {
				gradients[i][j] = gradient(dot, j, flags) * rate
			}
		}
		for i, offset := range contexts {
			sixUpdates(in.data[offset:][:in.Dim], &y, &y0, &gradients[i])
		}
	}
}

// gradient returns label - sigmoid(dot), written as (sign - tanh(dot/2)) / 2 with the [5/4] Padé tanh.
func gradient(dot float32, target int, flags uint32) float32 {
	if flags&(1<<target) == 0 {
		return 0
	}
	sign := float32(-1)
	if target == 0 && flags&Positive != 0 {
		sign = 1
	}
	t := min(max(dot/2, -tanhLimit), tanhLimit)
	u := t * t
	return (sign - t*((u+105)*u+945)/((15*u+420)*u+945)) / 2
}

func sixDots(x []float32, y *[Targets][]float32) [Targets]float32 {
	n := len(x)
	y0, y1, y2, y3, y4, y5 := y[0][:n], y[1][:n], y[2][:n], y[3][:n], y[4][:n], y[5][:n]
	var d0, d1, d2, d3, d4, d5 float32
	for k, v := range x {
		d0, d1, d2 = d0+v*y0[k], d1+v*y1[k], d2+v*y2[k]
		d3, d4, d5 = d3+v*y3[k], d4+v*y4[k], d5+v*y5[k]
	}
	return [Targets]float32{d0, d1, d2, d3, d4, d5}
}

// sixUpdates adds x into the targets y, and the targets as they were before the step into x.
func sixUpdates(x []float32, y, before *[Targets][]float32, g *[Targets]float32) {
	for j := range Targets {
		addScaledGo(y[j], g[j], x)
	}
	n := len(x)
	y0, y1, y2, y3, y4, y5 := before[0][:n], before[1][:n], before[2][:n], before[3][:n], before[4][:n], before[5][:n]
	for k := range x {
		x[k] += g[0]*y0[k] + g[1]*y1[k] + g[2]*y2[k] + g[3]*y3[k] + g[4]*y4[k] + g[5]*y5[k]
	}
}
