package neighbourhood

import (
	"cmp"
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"lexshift/internal/vec"
)

func TestAgreesWithThePlainDefinition(t *testing.T) {
	const words, dim = 250, 10
	rng := rand.New(rand.NewPCG(1, 2))
	a, b := vec.NewMatrix(words, dim), vec.NewMatrix(words, dim)
	for word := range words {
		for j := range dim {
			// b is a with its axes in reverse, so only neighbours can tell that just word 7 has moved.
			a.Row(word)[j] = float32(1 + rng.NormFloat64())
			b.Row(word)[dim-1-j] = a.Row(word)[j] + float32(0.1*rng.NormFloat64())
		}
	}
	copy(b.Row(7), b.Row(8))
	got, err := Change(t.Context(), a, b, 2)
	if err != nil || slices.Max(got) != got[7] {
		t.Fatalf("the word that moved has %v, the highest %v; %v", got[7], slices.Max(got), err)
	}
	for word := range words {
		near := map[int]bool{}
		for _, space := range []vec.Matrix{a, b} {
			others := slices.DeleteFunc(rng.Perm(words), func(other int) bool { return other == word })
			slices.SortFunc(others, func(x, y int) int {
				return cmp.Or(cmp.Compare(vec.Dot(space.Row(word), space.Row(y)), vec.Dot(space.Row(word), space.Row(x))), x-y)
			})
			for _, other := range others[:nearest] {
				near[other] = true
			}
		}
		var inA, inB []float32
		for other := range near {
			inA, inB = append(inA, vec.Dot(a.Row(word), a.Row(other))), append(inB, vec.Dot(b.Row(word), b.Row(other)))
		}
		vec.Normalise(inA)
		vec.Normalise(inB)
		if want := 1 - float64(vec.Dot(inA, inB)); !(math.Abs(got[word]-want) < 1e-5) {
			t.Fatalf("word %d: %v, want %v", word, got[word], want)
		}
	}
}
