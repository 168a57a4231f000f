package vec

import (
	"math"
	"math/rand/v2"
	"testing"
)

func TestGloVeStepWorkedByHand(t *testing.T) {
	eachKernel(t, func(t *testing.T) {
		words, contexts := NewGloVeSide(1, 2), NewGloVeSide(1, 2)
		copy(words.Vector(0), []float32{1, 400})
		copy(contexts.Vector(0), []float32{3, 0})
		*words.Bias(0) = 1
		// d = 3 + 1 - 2 = 2, and Weight d = 1. The gradient of 400 is clipped to 100.
		cost := GloVe(words, contexts, []Cell{{Value: 2, Weight: 0.5}}, 0.1)
		got := []float32{float32(cost), words.Vector(0)[0], words.Vector(0)[1], contexts.Vector(0)[0], contexts.Vector(0)[1], *words.Bias(0), *contexts.Bias(0), words.rows.Row(0)[lineFloats]}
		for i, want := range []float64{1, 0.7, 400, 2.9, -10, 0, -1, 1.09} {
			if math.Abs(float64(got[i])-want) > 1e-3 {
				t.Errorf("value %d of %v should be %v", i, got, want)
			}
		}
	})
}

func TestGloVeClipsNegativeGradients(t *testing.T) {
	eachKernel(t, func(t *testing.T) {
		words, contexts := NewGloVeSide(1, 1), NewGloVeSide(1, 1)
		words.Vector(0)[0] = 400
		GloVe(words, contexts, []Cell{{Value: 1, Weight: 1}}, 0.1)
		if got := contexts.Vector(0)[0]; !(math.Abs(float64(got)-10) < 1e-3) {
			t.Errorf("a gradient of -400 moved the context to %v, want 10", got)
		}
	})
}

func TestGloVeDividesByTheRootOfTheSquares(t *testing.T) {
	eachKernel(t, func(t *testing.T) {
		words, contexts := NewGloVeSide(1, 1), NewGloVeSide(1, 1)
		words.Vector(0)[0], contexts.rows.Row(0)[lineFloats] = 30, 16
		GloVe(words, contexts, []Cell{{Value: 1, Weight: 1}}, 0.1)
		if got := contexts.Vector(0)[0]; !(math.Abs(float64(got)-0.75) < 1e-3) {
			t.Errorf("a step of 3 with squares of 16 moved the context to %v, want 0.75", got)
		}
	})
}

func TestGloVeKernelsAgreeWithTheirTwin(t *testing.T) {
	for _, dim := range []int{2, 16, 17, 50, 100} {
		train := func() (Matrix, float64) {
			rng := rand.New(rand.NewPCG(1, uint64(dim)))
			side := NewGloVeSide(12, dim)
			for row := range 12 {
				for k := range dim {
					side.Vector(row)[k] = float32(rng.NormFloat64() * 0.2)
				}
			}
			var cells []Cell // rows 0, 5, 6 and 11 are guards
			for range 100 {
				cells = append(cells, Cell{1 + rng.Int32N(4), 7 + rng.Int32N(4), rng.Float32(), rng.Float32()})
			}
			return side.rows, GloVe(side, side, cells, 0.05)
		}
		was := active
		active = pureGo
		want, wantCost := train()
		active = was
		eachKernel(t, func(t *testing.T) {
			got, cost := train()
			requireClose(t, "rows", got, want, 1e-4)
			if math.Abs(cost/wantCost-1) > 1e-4 {
				t.Errorf("dim %d: cost %v, want %v", dim, cost, wantCost)
			}
		})
	}
}
