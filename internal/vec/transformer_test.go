package vec

import (
	"math"
	"math/rand/v2"
	"testing"
)

func TestGELUIsWithinItsStatedError(t *testing.T) {
	eachKernel(t, func(t *testing.T) {
		got, want := NewMatrix(1, 5001), NewMatrix(1, 5001)
		for i := range got.Dim {
			x := math.Sinh(float64(i-2500) / 400)
			got.Row(0)[i] = float32(x)
			want.Row(0)[i] = float32(x * (1 + math.Erf(x/math.Sqrt2)) / 2)
		}
		got.GELU()
		requireClose(t, "GELU", got, want, 6e-5)
	})
}

func TestLayerNormWorkedByHand(t *testing.T) {
	eachKernel(t, func(t *testing.T) {
		m, check := guarded(t, rand.New(rand.NewPCG(1, 1)), 2, 4, 1)
		copy(m.Row(0), []float32{1, 1, 7, 7}) // the mean is 4, and the variance 9
		copy(m.Row(1), []float32{5, 5, 5, 5})
		NewLayerNorm([]float32{1, 2, 3, 4}, []float32{0, 10, 0, 10}, 7).Apply(m)
		requireClose(t, "rows", m, FromRows([][]float32{{-0.75, 8.5, 2.25, 13}, {0, 10, 0, 10}}), 1e-6)
		check()
	})
}

func TestAttentionMatchesItsFormula(t *testing.T) {
	const heads, width, dim = 3, 32, 96
	eachKernel(t, func(t *testing.T) {
		rng := rand.New(rand.NewPCG(5, 6))
		var attention Attention
		for _, length := range []int{70, 1, 16, 19} {
			sentence, _ := guarded(t, rng, length, 3*dim, 1.5)
			asking := sentence.Slice(length/3, length)
			got, check := guarded(t, rng, asking.Rows, dim, 1)
			want := clone(got)
			for i := range asking.Rows {
				for from := 0; from < dim; from += width {
					shares, sum := make([]float64, length), 0.0
					for j := range shares {
						shares[j] = math.Exp(float64(dotGo(asking.Row(i)[from:from+width], sentence.Row(j)[dim+from:])))
						sum += shares[j]
					}
					for j, share := range shares {
						addScaledGo(want.Row(i)[from:from+width], float32(share/sum), sentence.Row(j)[2*dim+from:])
					}
				}
			}
			attention.Add(got, asking, sentence, heads)
			requireClose(t, "attention", got, want, 1e-4)
			check()
		}
	})
}
