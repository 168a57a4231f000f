package vec

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"
)

func applyInt8(weights, x Matrix, bias []float32) (dst Matrix) {
	var rows Int8Rows
	rows.Quantise(x)
	NewInt8Linear(weights, bias).Apply(&dst, &rows)
	return dst
}

// relativeError returns the length of got - (x weightsᵀ + bias) over that of x weightsᵀ, both in 64 bits.
func relativeError(got, weights, x Matrix, bias []float32) float64 {
	var wrong, whole float64
	for i := range x.Rows {
		for j := range weights.Rows {
			want := 0.0
			for k, value := range x.Row(i) {
				want += float64(value) * float64(weights.Row(j)[k])
			}
			wrong += math.Pow(float64(got.Row(i)[j]-bias[j])-want, 2)
			whole += want * want
		}
	}
	return math.Sqrt(wrong / whole)
}

func TestInt8ProductsAreCloseAndHaveTheBitsOfTheirTwin(t *testing.T) {
	rng := rand.New(rand.NewPCG(1, 2))
	for _, shape := range [][3]int{{1, 16, 9}, {4, 32, 16}, {7, 50, 70}, {13, 384, 130}, {90, 1536, 64}} {
		x, _ := guarded(t, rng, shape[0], shape[1], 3)
		weights, _ := guarded(t, rng, shape[2], shape[1], 0.1)
		biases, _ := guarded(t, rng, 1, shape[2], 1)
		var results []Matrix
		eachKernel(t, func(t *testing.T) {
			got, check := guarded(t, rng, shape[0], shape[2], 1)
			var rows Int8Rows
			rows.Quantise(x)
			NewInt8Linear(weights, biases.Row(0)).Apply(&got, &rows)
			check()
			if e := relativeError(got, weights, x, biases.Row(0)); !(e < 0.02) {
				t.Errorf("%v: relative error %v", shape, e)
			}
			alone := applyInt8(weights, x.Slice(x.Rows-1, x.Rows), biases.Row(0))
			if !slices.Equal(alone.Row(0), got.Row(x.Rows-1)) {
				t.Errorf("%v: a row differs when it is alone", shape)
			}
			results = append(results, got)
		})
		requireClose(t, "product", results[0], results[len(results)-1], 0)
	}
}

// Rows that are mixed beforehand come out of mix as they went in, so these reach the kernels as the largest bytes.
func TestInt8SumsDoNotOverflow(t *testing.T) {
	patterns := [][]float32{{1}, {-1}, {1, 1, 0, 0, 1, 1, 0, 0}, {1, 0, 0, 0}, {1, -1}, {31.5, 31.5, 31.5, 31.5}, {0, 0, 1, 1, 0, 0, -1, 1}}
	m := NewMatrix(len(patterns), 128)
	for i, pattern := range patterns {
		copy(m.Row(i), slices.Repeat(pattern, 128/len(pattern)))
		mix(m.Row(i))
	}
	bias := make([]float32, m.Rows)
	eachKernel(t, func(t *testing.T) {
		got := applyInt8(m, m, bias)
		for i := range m.Rows {
			if e := relativeError(got.Slice(i, i+1), m, m.Slice(i, i+1), bias); !(e < 0.03) {
				t.Errorf("%v: relative error %v", patterns[i], e)
			}
		}
	})
}

func TestOneHugeInputLeavesTheOthersTheirPrecision(t *testing.T) {
	rng := rand.New(rand.NewPCG(3, 4))
	x, _ := guarded(t, rng, 8, 768, 1)
	weights, _ := guarded(t, rng, 32, 768, 1)
	for i := range x.Rows {
		x.Row(i)[77] = 60
	}
	bias := make([]float32, weights.Rows)
	// Without mixing, the step would be 60/127, and the error about 0.06.
	if e := relativeError(applyInt8(weights, x, bias), weights, x, bias); !(e < 0.03) {
		t.Errorf("relative error %v", e)
	}
}

func TestInt8OfZerosGivesTheBias(t *testing.T) {
	eachKernel(t, func(t *testing.T) {
		if got := applyInt8(NewMatrix(2, 16), NewMatrix(5, 16), []float32{3, -4}).Row(4); !slices.Equal(got, []float32{3, -4}) {
			t.Errorf("got %v", got)
		}
	})
}
