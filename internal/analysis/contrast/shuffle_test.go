package contrast

import (
	"math"
	"math/bits"
	"math/rand/v2"
	"testing"

	"lexshift/internal/vec"
)

func TestShuffleAgreesWithEveryDealWithinTheBlocks(t *testing.T) {
	sides, blocks := []int{1, 1, 0, 0, 0, 0, 1, 1, 1, 1, 0, 0}, [][]int{{0, 1, 2, 3, 4, 5}, {6, 7, 8, 9, 10, 11}}
	random, gap := rand.New(rand.NewPCG(1, 1)), 0.0
	const trials = 200
	for range trials {
		rows := vec.NewMatrix(len(sides), 3)
		for i := range 3 * len(sides) {
			rows.Row(i / 3)[i%3] = float32(random.NormFloat64())
		}
		square := func(permutation uint) float64 {
			sum := make([]float32, 3)
			for unit := range sides {
				vec.AddScaled(sum, float32(permutation>>unit&1), rows.Row(unit))
			}
			return float64(vec.Dot(sum, sum))
		}
		observed, reached := square(0b001111_000011), 0.0
		for permutation := range uint(1 << 12) {
			if bits.OnesCount(permutation&63) == 2 && bits.OnesCount(permutation>>6) == 4 && square(permutation) >= observed {
				reached++
			}
		}
		p, _ := shuffle(rows, sides, blocks, observed, random)
		if gap += (p - reached/225) / trials; math.Abs(p-reached/225) > 0.17 {
			t.Errorf("p is %v, and exactly %v", p, reached/225)
		}
	}
	if math.Abs(gap) > 0.015 {
		t.Errorf("p is off by %v on average", gap)
	}
}
