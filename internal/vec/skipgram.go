package vec

import "math"

const (
	// Targets is the number of output rows in a step: what the registers hold beside their updates.
	Targets = 6
	// MaxContexts is the most input rows in a step.
	MaxContexts = 16

	// Positive marks a step whose first target is an observed word. All other targets are noise.
	Positive = 1 << Targets

	// A step is stored as: number of contexts, flags, the targets' offsets, the contexts' offsets.
	stepHeader = 2 + Targets
	// The assembly reads one step ahead in order to prefetch.
	stepSlack = stepHeader + MaxContexts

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
	steps   []uint32
	used    int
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

// Add queues a step whose contexts are left and right together: 1 to MaxContexts rows.
// Target j takes part if bit j of flags is set; flags may also hold Positive.
func (s *SkipGram) Add(targets *[Targets]int32, flags uint32, left, right []int32) {
	contexts := len(left) + len(right)
	if contexts < 1 || contexts > MaxContexts {
		panic("vec: a step needs 1 to MaxContexts contexts")
	}
	if s.used+2*stepSlack > len(s.steps) {
		s.steps = append(s.steps, make([]uint32, len(s.steps))...)
	}
	step := s.steps[s.used : s.used+stepSlack]
	step[0], step[1] = uint32(contexts), flags
	s.out.offsets(step[2:], targets[:])
	s.in.offsets(step[stepHeader:], left)
	s.in.offsets(step[stepHeader+len(left):], right)
	s.used += stepHeader + contexts
}

func (m *Matrix) offsets(dst []uint32, rows []int32) {
	limit, stride := uint32(m.Rows), uint32(m.stride)
	for i, row := range rows {
		if uint32(row) >= limit {
			panic("vec: row out of range")
		}
		dst[i] = uint32(row) * stride
	}
}

// Apply runs the queued steps in order and empties the queue.
func (s *SkipGram) Apply(rate float32) {
	if s.used == 0 {
		return
	}
	clear(s.steps[s.used : s.used+stepSlack])
	active.skipGram(s.in, s.out, s.steps[:s.used], rate)
	s.used = 0
}

func skipGramGo(in, out Matrix, steps []uint32, rate float32) {
	var gradients [MaxContexts][Targets]float32
	before := make([]float32, Targets*in.Dim)
	for len(steps) > 0 {
		flags, targets, contexts := steps[1], steps[2:stepHeader], steps[stepHeader:stepHeader+steps[0]]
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
