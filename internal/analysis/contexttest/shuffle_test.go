package contexttest

import (
	"fmt"
	"math"
	"math/bits"
	"math/rand/v2"
	"slices"
	"testing"

	"gonum.org/v1/gonum/stat/distuv"

	"lexshift/internal/vec"
)

// lopsided returns units whose variance falls from dimension to dimension, with a fifth of them in a second sense.
func lopsided(rng *rand.Rand, n, dim int, secondSense float32) vec.Matrix {
	units := vec.NewMatrix(n, dim)
	for i := range n {
		for j := range dim {
			units.Row(i)[j] = float32(rng.NormFloat64() / math.Sqrt(float64(j+3)))
		}
		if rng.IntN(5) == 0 {
			units.Row(i)[dim-1] += secondSense
		}
	}
	return units
}

// everyShuffle returns Q for each way to choose k votes.
func everyShuffle(votes vec.Matrix, k int) (all []float64) {
	for chosen := range uint(1) << votes.Rows {
		if bits.OnesCount(chosen) == k {
			sum := make([]float32, votes.Dim)
			for i := range votes.Rows {
				vec.AddScaled(sum, float32(chosen>>i&1), votes.Row(i))
			}
			all = append(all, float64(vec.Dot(sum, sum)))
		}
	}
	return all
}

func TestMomentsAndSmallCasesAgreeWithEveryShuffle(t *testing.T) {
	rng := rand.New(rand.NewPCG(1, 2))
	for _, size := range [][2]int{{3, 1}, {9, 1}, {8, 2}, {12, 3}, {12, 6}, {13, 5}} {
		n, k := size[0], size[1]
		units := lopsided(rng, n, 7, 2)
		var s shuffler
		p := s.pValue(units.Slice(k, n), units.Slice(0, k))
		all := everyShuffle(s.votes, k)
		var mean, variance, third, share float64
		for _, q := range all {
			mean += q / float64(len(all))
		}
		for _, q := range all {
			variance, third = variance+(q-mean)*(q-mean)/float64(len(all)), third+(q-mean)*(q-mean)*(q-mean)/float64(len(all))
			if q >= all[0]-1e-5 { // the first shuffle is the observed one
				share += 1 / float64(len(all))
			}
		}
		gotMean, gotVariance, gotThird := s.traces().moments(n, k)
		for i, pair := range [][2]float64{{p, share}, {gotMean, mean}, {gotVariance, variance}, {gotThird, third}} {
			if !(math.Abs(pair[0]-pair[1]) < 1e-4) {
				t.Errorf("%d of %d: %s is %v, want %v", k, n, []string{"p", "mean", "variance", "third cumulant"}[i], pair[0], pair[1])
			}
		}
	}
}

func TestTailAgreesWithChiSquare(t *testing.T) {
	d := distribution{{2, 1}, {2, 29}}
	for _, x := range []float64{5, 29, 30, 31, 60, 120, 400} {
		if got, want := d.tail(2*(x-30)), (distuv.ChiSquared{K: 30}).Survival(x); !(math.Abs(got/want-1) < 0.01) {
			t.Errorf("tail at %v is %v, want %v", x, got, want)
		}
	}
}

// At the points that 1 in 20 to 1 in 10,000 real shuffles reach, p must be near those shares, and above all not far below.
func TestTailAgreesWithManyShuffles(t *testing.T) {
	const shuffles = 400_000
	for _, c := range []struct {
		n, k        int
		secondSense float32
	}{{30, 15, 0}, {60, 6, 1}, {60, 30, 3}, {200, 10, 3}, {200, 60, 1.5}, {200, 5, 0}, {1000, 20, 3}} {
		t.Run(fmt.Sprint(c), func(t *testing.T) {
			t.Parallel()
			rng := rand.New(rand.NewPCG(3, 4))
			units := lopsided(rng, c.n, 24, c.secondSense)
			var s shuffler
			s.castVotes(units.Slice(0, c.k), units.Slice(c.k, c.n))
			traces := s.traces()
			all, order, sum := make([]float64, shuffles), rng.Perm(c.n), vec.NewRowSum(s.votes)
			for i := range all {
				for j := range c.k {
					other := j + rng.IntN(c.n-j)
					order[j], order[other] = order[other], order[j]
					sum.Add(int32(order[j]), 1)
				}
				total := sum.Take()
				all[i] = float64(vec.Dot(total, total))
			}
			slices.Sort(all)
			for share, most := range map[float64]float64{0.05: 1.15, 1e-3: 2.5, 1e-4: 7} {
				ratio := traces.tail(c.n, c.k, all[int(shuffles*(1-share))]) / share
				if !(ratio > 0.9 && ratio < most) {
					t.Errorf("where %v of the shuffles reach, p is %v times that", share, ratio)
				}
			}
		})
	}
}

func TestIdenticalUnitsAreNoEvidence(t *testing.T) {
	for _, n := range []int{2, 6, 40, 300} {
		units := vec.NewMatrix(n, 5)
		for i := range n {
			copy(units.Row(i), []float32{0.1, 0.2, 0.3, 0.7, 0.9})
		}
		if p := new(shuffler).pValue(units.Slice(0, n/2), units.Slice(n/2, n)); p != 1 {
			t.Errorf("%d units: p = %v", n, p)
		}
	}
}
