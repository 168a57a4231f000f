package vec

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"
)

func TestActivationsAreWithinTheirStatedErrors(t *testing.T) {
	eachKernel(t, func(t *testing.T) {
		var xs []float32
		for x := float32(-14); x < 14; x += 0.0123 {
			xs = append(xs, x)
		}
		tanh, sigmoid, shares := slices.Clone(xs), slices.Clone(xs), slices.Clone(xs)
		Tanh(tanh)
		Sigmoid(sigmoid)
		logSum, sum := Softmax(shares), 0.0
		for i, x := range xs {
			e := math.Exp(float64(x))
			if sum += e; !(math.Abs(float64(tanh[i])-math.Tanh(float64(x))) < 1e-4 && math.Abs(float64(sigmoid[i])-e/(1+e)) < 5e-5 && math.Abs(float64(shares[i])*math.Exp(logSum)/e-1) < 1e-5) {
				t.Fatalf("at %v: %v, %v, %v", x, tanh[i], sigmoid[i], shares[i])
			}
		}
		if !(math.Abs(logSum-math.Log(sum)) < 1e-5) {
			t.Errorf("log of the sum = %v, want %v", logSum, math.Log(sum))
		}
	})
}

func TestAdamWorkedByHand(t *testing.T) {
	eachKernel(t, func(t *testing.T) {
		filled := func(x float32) []float32 { return append(slices.Repeat([]float32{x}, 19), 77) }
		weights, gradients, means, squares := filled(1), filled(20), filled(0), filled(0)
		Adam(weights[:19], gradients[:19], means[:19], squares[:19], 0.5, 0.25)
		for i, got := range [][]float32{weights, gradients, means, squares} {
			if want := filled([]float32{0.75, 0, 1, 1}[i]); !slices.EqualFunc(got, want, func(a, b float32) bool { return math.Abs(float64(a-b)) < 1e-6 }) {
				t.Errorf("got %v, want %v", got, want)
			}
		}
	})
}

func TestAdamMatchesItsTwin(t *testing.T) {
	eachKernel(t, func(t *testing.T) {
		got, check := guarded(t, rand.New(rand.NewPCG(9, 10)), 4, 43, 1)
		for i, x := range got.Row(3) {
			got.Row(3)[i] = x * x
		}
		got.Row(1)[0], got.Row(2)[0], got.Row(3)[0] = 0, 0, 0 // a weight that has never had a gradient
		want := clone(got)
		Adam(got.Row(0), got.Row(1), got.Row(2), got.Row(3), 0.5, 0.01)
		adamGo(want.Row(0), want.Row(1), want.Row(2), want.Row(3), 0.5, 0.01)
		requireClose(t, "state", got, want, 1e-6)
		check()
	})
}

func TestColumnMaxima(t *testing.T) {
	eachKernel(t, func(t *testing.T) {
		m, best, rows := NewMatrix(5, 19), make([]float32, 19), make([]int32, 19)
		for column := range m.Dim {
			m.Row(0)[column], m.Row(1 + column%3)[column], m.Row(4)[column] = 99, float32(1+column), float32(1+column)
		}
		ColumnMaxima(best, rows, m, 1, 5)
		for column := range m.Dim {
			if best[column] != float32(1+column) || int(rows[column]) != 1+column%3 {
				t.Fatalf("got %v in the rows %v", best, rows)
			}
		}
	})
}
