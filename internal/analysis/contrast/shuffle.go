package contrast

import (
	"math"
	"math/rand/v2"
	"slices"

	"gonum.org/v1/gonum/stat"

	"lexshift/internal/vec"
)

const (
	// Shuffles are made in rounds, until so many have reached the observed value or the most are made.
	round, enough, mostShuffles = 128, 20, 1024
	// tail is how many of the largest shuffled values stand for those beyond them.
	tail = 32
)

// shuffle permutes the units' sides within their blocks, and returns p and each shuffle's squared sum of the second side's rows.
// Where hardly any shuffle comes near the observed value, p follows an exponential curve from the largest ones. Such a sum
// of squares has a tail that falls no slower, so that errs on the safe side. p is never below one in the number of possible permutations.
func shuffle(rows vec.Matrix, sides []int, blocks [][]int, observed float64, random *rand.Rand) (p float64, values []float64) {
	permuted, permutations, reached := slices.Clone(sides), vec.NewMatrix(round, len(sides)), 0
	for reached < enough && len(values) < mostShuffles {
		for permutation := range round {
			for _, block := range blocks {
				random.Shuffle(len(block), func(i, j int) { permuted[block[i]], permuted[block[j]] = permuted[block[j]], permuted[block[i]] })
			}
			for unit, side := range permuted {
				permutations.Row(permutation)[unit] = float32(side)
			}
		}
		sums := vec.Product(permutations, rows)
		for permutation := range round {
			if values = append(values, float64(vec.Dot(sums.Row(permutation), sums.Row(permutation)))); values[len(values)-1] >= observed*(1-1e-4) {
				reached++
			}
		}
	}
	if p = float64(reached+1) / float64(len(values)+1); reached > 0 {
		return p, values
	}
	largest := slices.Sorted(slices.Values(values))[len(values)-tail-1:]
	beyond := float64(tail) / float64(len(values)) * math.Exp(-(observed-largest[0])/(stat.Mean(largest[1:], nil)-largest[0]))
	return min(p, max(beyond, 2*math.Exp(-logPermutations(sides, blocks)), 1e-300)), values
}

// logPermutations returns the logarithm of how many different permutations there are.
func logPermutations(sides []int, blocks [][]int) (sum float64) {
	logFactorial := func(n int) float64 { value, _ := math.Lgamma(float64(n + 1)); return value }
	for _, block := range blocks {
		second := 0
		for _, unit := range block {
			second += sides[unit]
		}
		sum += logFactorial(len(block)) - logFactorial(second) - logFactorial(len(block)-second)
	}
	return sum
}
