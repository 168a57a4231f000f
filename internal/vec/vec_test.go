package vec

import (
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"testing"
)

// eachKernel runs a test under every set of kernels that this processor has.
func eachKernel(t *testing.T, test func(t *testing.T)) {
	defer func(was kernelSet) { active = was }(active)
	for _, set := range supported {
		active = set
		t.Run(set.name, test)
	}
}

const guard = 12345

// guarded returns a random matrix between two rows of guard values, and a check that they and the padding survive.
func guarded(t *testing.T, rng *rand.Rand, rows, dim int, scale float64) (Matrix, func()) {
	whole := NewMatrix(rows+2, dim)
	for i := range whole.stride {
		whole.data[i], whole.data[len(whole.data)-1-i] = guard, guard
	}
	m := whole.Slice(1, rows+1)
	for i := range rows {
		for j := range dim {
			m.Row(i)[j] = float32(rng.NormFloat64() * scale)
		}
	}
	return m, func() {
		t.Helper()
		for i, x := range whole.data {
			outside := i < whole.stride || i >= len(whole.data)-whole.stride
			if outside && x != guard || !outside && i%whole.stride >= dim && x != 0 {
				t.Fatalf("dim %d: value %d outside the rows became %v", dim, i, x)
			}
		}
	}
}

func requireClose(t *testing.T, what string, got, want Matrix, tolerance float64) {
	t.Helper()
	for i := range want.Rows {
		for j, w := range want.Row(i) {
			if g := got.Row(i)[j]; !(math.Abs(float64(g-w)) <= tolerance) {
				t.Fatalf("%s[%d][%d] = %v, want %v", what, i, j, g, w)
			}
		}
	}
}

func clone(m Matrix) Matrix {
	out := NewMatrix(m.Rows, m.Dim)
	copy(out.data, m.data)
	return out
}

func TestSkipGramStepWorkedByHand(t *testing.T) {
	eachKernel(t, func(t *testing.T) {
		in, out := NewMatrix(1, 2), NewMatrix(3, 2)
		copy(in.Row(0), []float32{1, 2})
		copy(out.Row(0), []float32{1, 0})  // observed: dot 1, label - sigmoid = 0.268941
		copy(out.Row(1), []float32{0, -1}) // noise: dot -2, label - sigmoid = -0.119203
		copy(out.Row(2), []float32{5, 5})  // switched off
		queue := NewSkipGram(in, out)
		queue.Begin([]int32{0, 0})
		queue.Add(&[Targets]int32{0, 1, 2, 2, 2, 2}, Positive|0b11, 0, 2, 1)
		queue.Apply(0.1)

		wantIn, wantOut := NewMatrix(1, 2), NewMatrix(3, 2)
		copy(wantIn.Row(0), []float32{1.0268941, 2.0119203})
		copy(wantOut.Row(0), []float32{1.0268941, 0.0537883})
		copy(wantOut.Row(1), []float32{-0.0119203, -1.0238406})
		copy(wantOut.Row(2), []float32{5, 5})
		requireClose(t, "in", in, wantIn, 1e-6)
		requireClose(t, "out", out, wantOut, 1e-6)
	})
}

func TestSkipGramMatchesItsTwin(t *testing.T) {
	eachKernel(t, func(t *testing.T) {
		rng := rand.New(rand.NewPCG(1, 2))
		for _, dim := range []int{1, 2, 7, 8, 9, 15, 16, 17, 31, 33, 50, 100, 128, 300} {
			const rows = 12 // few, so that rows repeat within a step
			scale := 2 / math.Pow(float64(dim), 0.25)
			in, checkIn := guarded(t, rng, rows, dim, scale)
			out, checkOut := guarded(t, rng, rows, dim, scale)
			wantIn, wantOut := clone(in), clone(out)
			queue := NewSkipGram(in, out)
			for step := range 5 * MaxContexts {
				var targets [Targets]int32
				contexts := make([]int32, 2+step%MaxContexts) // with the centre
				for _, ids := range [][]int32{targets[:], contexts} {
					for i := range ids {
						ids[i] = rng.Int32N(rows)
					}
				}
				queue.Begin(contexts)
				queue.Add(&targets, rng.Uint32N(2*Positive), 0, len(contexts), rng.IntN(len(contexts)))
			}
			skipGramGo(wantIn, wantOut, queue.steps[:queue.used], 0.01)
			queue.Apply(0.01)
			requireClose(t, fmt.Sprint("in at dim ", dim), in, wantIn, 2e-5)
			requireClose(t, fmt.Sprint("out at dim ", dim), out, wantOut, 2e-5)
			checkIn()
			checkOut()
		}
	})
}

func TestSigmoidIsWithinItsStatedError(t *testing.T) {
	for x := -30.0; x <= 30; x += 0.01 {
		got, want := -gradient(float32(x), 0, 1), 1/(1+math.Exp(-x))
		if math.Abs(float64(got)-want) > 7e-4 || got < 0 || got > 1 {
			t.Fatalf("sigmoid(%v) = %v, want %v", x, got, want)
		}
	}
}

func TestAStepHoldsItsPlacesWithoutTheCentre(t *testing.T) {
	sentence := make([]int32, 2*MaxContexts+2)
	for i := range sentence {
		sentence[i] = int32(i)
	}
	queue := NewSkipGram(NewMatrix(len(sentence), 4), NewMatrix(1, 4))
	queue.Begin(sentence)
	for from := range sentence {
		for to := from + 1; to <= len(sentence); to++ {
			for centre := range sentence {
				var want []uint32
				for place := from; place < to; place++ {
					if place != centre {
						want = append(want, uint32(place*lineFloats))
					}
				}
				if len(want) == 0 || len(want) > MaxContexts {
					continue
				}
				start := queue.used
				queue.Add(&[Targets]int32{}, 1, from, to, centre)
				if got := queue.steps[start+stepHeader : queue.used]; !slices.Equal(got, want) || int(queue.steps[start]) != len(want) {
					t.Fatalf("places %d to %d around %d are %v, want %v", from, to, centre, got, want)
				}
			}
		}
	}
}

func TestSkipGramRefusesRowsOutsideTheMatrices(t *testing.T) {
	for _, row := range []int32{-1, 3} {
		for place := range Targets + 2 {
			var rows [Targets + 2]int32
			rows[place] = row
			func() {
				defer func() {
					if recover() == nil {
						t.Errorf("the rows %v were accepted", rows)
					}
				}()
				queue := NewSkipGram(NewMatrix(3, 4), NewMatrix(3, 4))
				queue.Begin(rows[Targets:])
				queue.Add((*[Targets]int32)(rows[:]), 1, 0, 2, 0)
			}()
		}
	}
}

func TestDotAndScaledSums(t *testing.T) {
	eachKernel(t, func(t *testing.T) {
		rng := rand.New(rand.NewPCG(3, 4))
		for dim := 1; dim < 70; dim++ {
			m, check := guarded(t, rng, 2, dim, 1)
			want := clone(m)
			var dot float64
			for j := range dim {
				dot += float64(m.Row(0)[j]) * float64(m.Row(1)[j])
				want.Row(0)[j] += 0.5 * m.Row(1)[j]
			}
			if got := Dot(m.Row(0), m.Row(1)); math.Abs(float64(got)-dot) > 1e-4 {
				t.Fatalf("dim %d: dot = %v, want %v", dim, got, dot)
			}
			sum := NewRowSum(m)
			sum.Add(0, 9)
			sum.Take()
			requireClose(t, "empty sum", FromRows([][]float32{sum.Take()}), NewMatrix(1, dim), 0)
			sum.Add(0, 1)
			sum.Add(1, 0.5)
			summed := clone(m)
			copy(summed.Row(0), sum.Take())
			requireClose(t, "row sum", summed, want, 1e-6)
			AddScaled(m.Row(0), 0.5, m.Row(1))
			requireClose(t, "sum", m, want, 1e-6)
			check()
		}
	})
}

func TestMeansAndUnitVectorsHaveTheBitsOfTheirTwins(t *testing.T) {
	eachKernel(t, func(t *testing.T) {
		rng := rand.New(rand.NewPCG(5, 6))
		for dim := 1; dim < 40; dim++ {
			m, check := guarded(t, rng, 7, dim, 1)
			want, sums, mean := clone(m), make([]float64, dim), make([]float32, dim)
			for i := range m.Rows {
				addWideGo(sums, want.Row(i))
				squares, _, _ := Products(want.Row(i), want.Row(i))
				scaleWideGo(want.Row(i), 1/math.Sqrt(squares))
			}
			for j, sum := range sums {
				mean[j] = float32(sum / 7)
			}
			if got := m.Mean(); !slices.Equal(got, mean) {
				t.Fatalf("dim %d: the mean is %v, want %v", dim, got, mean)
			}
			m.NormaliseRows()
			requireClose(t, "unit vectors", m, want, 0)
			check()
		}
	})
}

func TestSumsMatchTheirTwins(t *testing.T) {
	eachKernel(t, func(t *testing.T) {
		rng := rand.New(rand.NewPCG(7, 8))
		for dim := 1; dim < 40; dim++ {
			m, _ := guarded(t, rng, 2, dim, 1)
			a, b := m.Row(0), m.Row(1)
			a[dim/2], b[dim/2] = 0, 0
			ab, aa, bb := Products(a, b)
			wantAB, wantAA, wantBB := productsGo(a, b)
			if gap := math.Abs(ab-wantAB) + math.Abs(aa-wantAA) + math.Abs(bb-wantBB) + math.Abs(RelativeGaps(a, b)-relativeGapsGo(a, b)); !(gap < 1e-12) {
				t.Fatalf("dim %d: off by %v", dim, gap)
			}
		}
	})
}

func TestMultiply(t *testing.T) {
	eachKernel(t, func(t *testing.T) {
		rng := rand.New(rand.NewPCG(5, 6))
		var packed Packed
		for range 100 {
			rows, depth, columns := 1+rng.IntN(220), 1+rng.IntN(40), 1+rng.IntN(150)
			a, _ := guarded(t, rng, rows, depth, 1)
			b, _ := guarded(t, rng, depth, columns, 1)
			got, check := guarded(t, rng, rows, columns, 1)
			Multiply(got, a, b)
			want := NewMatrix(rows, columns)
			for i := range rows {
				for j := range columns {
					for k := range depth {
						want.Row(i)[j] += a.Row(i)[k] * b.Row(k)[j]
					}
				}
			}
			requireClose(t, "product", got, want, 1e-4)
			got.Clear()
			packed.Pack(b)
			MultiplyAdd(got, a, &packed)
			packed.PackTransposed(b.Transposed())
			MultiplyAdd(got, a, &packed)
			AddScaled(want.data, 1, want.data)
			requireClose(t, "two packed products", got, want, 2e-4)
			check()
		}
	})
}

func TestMultiplyDoesNotAllocate(t *testing.T) {
	eachKernel(t, func(t *testing.T) {
		dst, a, b := NewMatrix(7, 80), NewMatrix(7, 3), NewMatrix(3, 80)
		if n := testing.AllocsPerRun(5, func() { Multiply(dst, a, b) }); n != 0 {
			t.Errorf("%v allocations", n)
		}
	})
}

func TestFinite(t *testing.T) {
	for value, want := range map[float64]bool{math.MaxFloat32: true, 0: true, math.Inf(-1): false, math.NaN(): false} {
		m := NewMatrix(2, 3)
		m.Row(1)[2] = float32(value)
		if m.Finite() != want {
			t.Errorf("Finite with %v = %v", value, !want)
		}
	}
}
