package align

import (
	"errors"
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"lexshift/internal/vec"
)

func space(words []int32, rows ...[]float32) Space {
	s := Space{Words: words, Vectors: vec.NewMatrix(len(rows), len(rows[0]))}
	for i, row := range rows {
		copy(s.Vectors.Row(i), row)
	}
	return s
}

func gap(a, b []float32) (largest float64) {
	for i := range a {
		largest = max(largest, math.Abs(float64(a[i]-b[i])))
	}
	return largest
}

// The expected rows come from scipy.linalg.orthogonal_procrustes on the four shared words, normalised and centred,
// with the larger space's centre added back.
func TestTwoSpacesAgreeWithSciPy(t *testing.T) {
	a := space([]int32{0, 1, 2, 3, 4, 5}, []float32{1, 2, 0}, []float32{0, 1, 3}, []float32{2, -1, 1}, []float32{-1, 0, 2}, []float32{3, 3, 1}, []float32{1, 0, 0})
	b := space([]int32{0, 1, 2, 3, 6}, []float32{2, 0, 1}, []float32{1, 3, 0}, []float32{0, 1, -2}, []float32{1, 1, 1}, []float32{5, -1, 2})
	shared, err := Together([]Space{b, a}, 7)
	if err != nil || !slices.Equal(shared, []int{4, 4}) {
		t.Fatal(shared, err)
	}
	for i, want := range [][]float32{
		{0.06882, 0.848925, 0.142275}, {0.098316, -0.012386, 0.973893}, {0.922332, -0.537157, 0.52995},
		{-0.272972, 0.503024, 0.605241}, {0.187855, 0.868629, -0.018506},
	} {
		if !(gap(b.Vectors.Row(i), want) < 1e-5) {
			t.Errorf("row %d = %v, want %v", i, b.Vectors.Row(i), want)
		}
	}
	if got := a.Vectors.Row(5); !(gap(got, []float32{1, 0, 0}) < 1e-5) {
		t.Errorf("the word that only the fixed space has = %v", got)
	}
}

func TestTurnRotatesAllSpacesAlike(t *testing.T) {
	onto := []Space{space([]int32{0, 1}, []float32{2, 0}, []float32{0, 1})}
	spaces := []Space{space([]int32{1, 0, 2}, []float32{-3, 0}, []float32{0, 1}, []float32{1, 1}), space([]int32{0}, []float32{4, 5})}
	if err := Turn(spaces, onto); err != nil {
		t.Fatal(err)
	}
	// A quarter turn clockwise.
	got := slices.Concat(spaces[0].Vectors.Row(0), spaces[0].Vectors.Row(2), spaces[1].Vectors.Row(0))
	if !(gap(got, []float32{0, 3, 1, -1, 5, -4}) < 1e-5) {
		t.Errorf("got %v", got)
	}
}

// noisyCopies returns n copies of one random space, each with its own noise, rotation and missing words.
func noisyCopies(n, words, dim int, noise float64) []Space {
	rng := rand.New(rand.NewPCG(1, 2))
	random := func(rows int) vec.Matrix {
		m := vec.NewMatrix(rows, dim)
		for i := range rows * dim {
			m.Row(i / dim)[i%dim] = float32(rng.NormFloat64())
		}
		return m
	}
	truth := random(words)
	spaces := make([]Space, n)
	for i := range spaces {
		for word := range words {
			if word < words/2 || rng.IntN(2) == 0 {
				spaces[i].Words = append(spaces[i].Words, int32(word))
			}
		}
		vectors, errs := truth.Select(spaces[i].Words), random(words)
		for row := range vectors.Rows {
			vec.AddScaled(vectors.Row(row), float32(noise), errs.Row(row))
		}
		rotation, _ := nearestOrthogonal(random(dim))
		spaces[i].Vectors = vec.Product(vectors, rotation)
	}
	return spaces
}

func TestRotatedCopiesComeBackTogether(t *testing.T) {
	spaces := noisyCopies(5, 60, 8, 0)
	if _, err := Together(spaces, 60); err != nil {
		t.Fatal(err)
	}
	for _, other := range spaces[1:] {
		for row, word := range other.Words {
			if at := slices.Index(spaces[0].Words, word); at >= 0 && !(gap(other.Vectors.Row(row), spaces[0].Vectors.Row(at)) < 1e-4) {
				t.Fatalf("word %d: %v and %v", word, other.Vectors.Row(row), spaces[0].Vectors.Row(at))
			}
		}
	}
}

func TestErrorDoesNotPileUpOverManySpaces(t *testing.T) {
	const words = 120
	spaces := noisyCopies(30, words, 20, 0.5)
	if _, err := Together(spaces, words); err != nil {
		t.Fatal(err)
	}
	apart := func(a, b Space) (sum float64) {
		for row := range words / 2 {
			difference := slices.Clone(a.Vectors.Row(row))
			vec.AddScaled(difference, -1, b.Vectors.Row(row))
			sum += float64(vec.Dot(difference, difference))
		}
		return sum
	}
	if near, far := apart(spaces[0], spaces[1]), apart(spaces[0], spaces[29]); far > 1.15*near {
		t.Errorf("neighbours are %v apart, the two ends %v", near, far)
	}
}

func TestSpacesWithNothingInCommon(t *testing.T) {
	_, err := Together([]Space{space([]int32{0, 1}, []float32{1, 0}, []float32{0, 1}), space([]int32{1, 2}, []float32{1, 0}, []float32{0, 1})}, 3)
	if want := (DisjointError{Space: 1, Shared: 1}); !errors.Is(err, want) {
		t.Errorf("got %v", err)
	}
}

func TestMeanAndSpread(t *testing.T) {
	words := []int32{0}
	mean, spread := Mean([]Space{space(words, []float32{3, 0}), space(words, []float32{0, 3}), space(words, []float32{6, 0})})
	// The three pairs are 1, 0 and 1 apart.
	if gap(mean.Row(0), []float32{3, 1}) > 1e-6 || math.Abs(spread[0]-2.0/3) > 1e-6 {
		t.Errorf("mean %v, spread %v", mean.Row(0), spread)
	}
}

// The expected rows are the second space's own, turned by scipy.linalg.orthogonal_procrustes of the two at unit length.
func TestRigidlyAgreesWithSciPyAndKeepsLengths(t *testing.T) {
	a := space([]int32{0, 1, 2}, []float32{3, 1}, []float32{0, 2}, []float32{-1, 1})
	b := space([]int32{0, 1, 2}, []float32{1, -2}, []float32{4, 1}, []float32{0.5, 0.5})
	if _, err := Rigidly([]Space{a, b}, 3); err != nil {
		t.Fatal(err)
	}
	for row, want := range [][]float32{{2.112018, 0.734425}, {-0.477158, 4.095402}, {-0.431529, 0.560163}} {
		if !(gap(b.Vectors.Row(row), want) < 1e-4) || a.Vectors.Row(0)[0] != 3 {
			t.Errorf("row %d is %v, want %v", row, b.Vectors.Row(row), want)
		}
	}
	spaces := noisyCopies(4, 60, 8, 0)
	if _, err := Rigidly(spaces, 60); err != nil {
		t.Fatal(err)
	}
	for row, word := range spaces[3].Words {
		if at := slices.Index(spaces[0].Words, word); at >= 0 && !(gap(spaces[3].Vectors.Row(row), spaces[0].Vectors.Row(at)) < 1e-3) {
			t.Fatalf("word %d: %v and %v", word, spaces[3].Vectors.Row(row), spaces[0].Vectors.Row(at))
		}
	}
}
