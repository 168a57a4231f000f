package cluster

import (
	"errors"
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"lexshift/internal/vec"
)

// blobs returns points around one axis each, in groups of the given sizes, and each one's group.
func blobs(seed uint64, noise float64, sizes ...int) (points vec.Matrix, groups []int) {
	random := rand.New(rand.NewPCG(seed, 0))
	var rows [][]float32
	for group, size := range sizes {
		for range size {
			row := make([]float32, 40)
			for i := range row {
				row[i] = float32(noise * random.NormFloat64())
			}
			row[group]++
			rows, groups = append(rows, row), append(groups, group)
		}
	}
	return vec.FromRows(rows), groups
}

// The labels are those of sklearn.cluster.AffinityPropagation on the same points.
func TestAffinityAgreesWithScikitLearn(t *testing.T) {
	var rows [][]float32
	for i := range 30 {
		rows = append(rows, []float32{float32(math.Sin(float64(i * i))), float32(math.Cos(float64(3 * i)))})
	}
	want := []int{3, 0, 4, 0, 3, 0, 4, 1, 2, 1, 4, 2, 1, 4, 2, 4, 1, 3, 1, 3, 1, 3, 0, 3, 1, 3, 1, 3, 1, 4}
	if got, _, err := Affinity(t.Context(), vec.FromRows(rows)); err != nil || !slices.Equal(got, want) {
		t.Errorf("got %v, %v", got, err)
	}
}

func TestAffinityFindsDistantGroups(t *testing.T) {
	for seed := range uint64(10) {
		points, want := blobs(seed, 0.05, 40, 30, 25, 20)
		if got, clusters, err := Affinity(t.Context(), points); err != nil || clusters != 4 || !slices.Equal(got, want) {
			t.Errorf("seed %d: affinity propagation gave %v, %v", seed, got, err)
		}
	}
}

func TestEqualPoints(t *testing.T) {
	for _, sizes := range [][]int{{1}, {20}, {20, 10}, {12, 11, 10}} {
		points, want := blobs(1, 0, sizes...)
		got, _, err := Affinity(t.Context(), points)
		if err != nil || !slices.Equal(got, want) {
			t.Errorf("%v: got %v, %v", sizes, got, err)
		}
	}
}

func TestNotToConvergeIsAnError(t *testing.T) {
	usual := slices.Clone(attempts)
	defer func() { attempts = usual }()
	attempts[0].rounds, attempts[1].rounds = 5, 5
	points, _ := blobs(1, 0.3, 20, 20)
	if _, _, err := Affinity(t.Context(), points); !errors.Is(err, ErrNoConvergence) {
		t.Errorf("five rounds gave %v", err)
	}
}

// The feature turns a row from one axis to the other, so its effect is their difference, shrunk by 20 / (20 + ridge).
func TestEffectsWorkedByHand(t *testing.T) {
	r, has := NewRegression(2, 2), slices.Repeat([][]int32{nil, {1}}, 40)
	contrary := vec.FromRows(slices.Repeat([][]float32{{0, 1}, {1, 0}}, 40))
	r.Add(vec.FromRows(slices.Repeat([][]float32{{3, 0}, {0, 2}}, 40)), has)
	r.Add(contrary, has)
	effects, err := r.EffectsWithout(contrary, has)
	if got := effects.Row(1); err != nil || math.Abs(float64(got[0])+0.8) > 1e-5 || math.Abs(float64(got[1])-0.8) > 1e-5 || effects.Row(0)[0] != 0 {
		t.Errorf("got %v, %v", got, err)
	}
}
