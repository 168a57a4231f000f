package tsne

import (
	"cmp"
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"gonum.org/v1/gonum/floats"

	"lexshift/internal/metric"
	"lexshift/internal/vec"
)

// sheets returns points on five curved surfaces in 40 dimensions, so that there are neighbours to keep within each cluster.
func sheets(n int) vec.Matrix {
	random, m := rand.New(rand.NewPCG(1, 1)), vec.NewMatrix(n, 40)
	for i := range n {
		shape, u, v := rand.New(rand.NewPCG(2, uint64(i%5))), random.Float64(), random.Float64()
		for d := range m.Dim {
			m.Row(i)[d] = float32(shape.NormFloat64() + math.Sin(shape.NormFloat64()*u+shape.NormFloat64()*v) + 0.02*random.NormFloat64())
		}
	}
	return m
}

func nearest(n, self int, distance func(j int) float64) []int {
	var others []int
	for j := range n {
		if j != self {
			others = append(others, j)
		}
	}
	slices.SortFunc(others, func(a, b int) int { return cmp.Compare(distance(a), distance(b)) })
	return others[:10]
}

func TestNeighboursStayNeighbours(t *testing.T) {
	for _, n := range []int{40, 300} {
		for _, dims := range []int{2, 3} {
			m := sheets(n)
			points, err := Layout(t.Context(), m, dims, 1)
			if err != nil {
				t.Fatal(err)
			}
			kept := 0.0
			for i := range points {
				before := nearest(n, i, func(j int) float64 { return metric.All()[0].Between(m.Row(i), m.Row(j)) })
				for _, j := range nearest(n, i, func(j int) float64 { return floats.Distance(points[i][:], points[j][:], 2) }) {
					if slices.Contains(before, j) {
						kept += 0.1 / float64(n)
					}
				}
			}
			if t.Logf("%d points in %d dimensions keep %.2f", n, dims, kept); kept < 0.75 || dims == 2 && points[0][2] != 0 {
				t.Errorf("too few of the ten nearest are kept, or %v is not flat", points[0])
			}
		}
	}
}

// Each word has two like vectors, and the words have nothing in common, as at the top of a ranking.
func TestPairsWithoutClustersStayPairs(t *testing.T) {
	random, m := rand.New(rand.NewPCG(3, 3)), vec.NewMatrix(100, 100)
	for i := range m.Rows {
		word := rand.New(rand.NewPCG(4, uint64(i/2)))
		for d := range m.Dim {
			m.Row(i)[d] = float32(word.NormFloat64() + random.NormFloat64())
		}
	}
	points, _ := Layout(t.Context(), m, 3, 1)
	for i := range points {
		distance := func(j int) float64 { return floats.Distance(points[i][:], points[j][:], 2) }
		if near := nearest(m.Rows, i, distance); !slices.Contains(near[:3], i^1) || distance(near[9]) < 0.1 {
			t.Fatalf("point %d has the neighbours %v, within %v", i, near, distance(near[9]))
		}
	}
}

func TestTheSeedDecidesTheLayout(t *testing.T) {
	first, _ := Layout(t.Context(), sheets(30), 3, 1)
	again, _ := Layout(t.Context(), sheets(30), 3, 1)
	other, _ := Layout(t.Context(), sheets(30), 3, 2)
	if !slices.Equal(first, again) || slices.Equal(first, other) {
		t.Error("equal seeds must give equal layouts, and others not")
	}
}

func TestFewEqualOrZeroVectorsStayInTheBall(t *testing.T) {
	for _, rows := range [][][]float32{{{1, 2}}, {{1, 2}, {2, 1}}, {{1, 2}, {1, 2}, {1, 2}}, {{0, 0}, {1, 0}, {0, 0}, {-1, 0}}} {
		points, err := Layout(t.Context(), vec.FromRows(rows), 3, 1)
		if err != nil || len(points) != len(rows) || slices.ContainsFunc(points, func(p Point) bool { return !(floats.Norm(p[:], 2) <= 1+1e-9) }) {
			t.Errorf("%v gives %v, %v", rows, points, err)
		}
	}
}
