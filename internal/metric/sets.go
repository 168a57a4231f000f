package metric

import (
	"context"
	"math"
	"slices"

	"lexshift/internal/cluster"
	"lexshift/internal/vec"
)

// The functions on sets take sets that are not empty, of finite vectors of one length.

// APD is the average distance over all pairs of a vector of a and a vector of b.
func APD(a, b [][]float32, between func(a, b []float32) float64) float64 {
	var sum float64
	for _, x := range a {
		for _, y := range b {
			sum += between(x, y)
		}
	}
	return sum / float64(len(a)*len(b))
}

// PRT is the cosine distance between the prototypes, which are the sets' means.
func PRT(a, b [][]float32) float64 { return cosine(vec.FromRows(a).Mean(), vec.FromRows(b).Mean()) }

// JensenShannon is the divergence in bits, in [0, 1], between two vectors of shares, each scaled to sum to 1:
// the square of SciPy's jensenshannon with base 2. It is undefined for a negative share and for all zeros.
func JensenShannon(a, b []float32) float64 {
	var sumA, sumB, divergence float64
	for i := range a {
		if a[i] < 0 || b[i] < 0 {
			return math.NaN()
		}
		sumA, sumB = sumA+float64(a[i]), sumB+float64(b[i])
	}
	for i := range a {
		p, q := float64(a[i])/sumA, float64(b[i])/sumB
		for _, share := range [2]float64{p, q} {
			if share != 0 {
				divergence += share * math.Log2(2*share/(p+q)) / 2
			}
		}
	}
	return min(max(divergence, 0), 1)
}

// ClusterCount is the number of clusters that affinity propagation finds. Not to converge is an error.
func ClusterCount(ctx context.Context, a [][]float32) (int, error) {
	_, clusters, err := cluster.Affinity(ctx, vec.FromRows(a))
	return clusters, err
}

// SenseJSD clusters both sets together by affinity propagation, and is JensenShannon of their shares of the clusters.
func SenseJSD(ctx context.Context, a, b [][]float32) (float64, error) {
	labels, clusters, err := cluster.Affinity(ctx, vec.FromRows(slices.Concat(a, b)))
	if err != nil {
		return math.NaN(), err
	}
	inA, inB := make([]float32, clusters), make([]float32, clusters)
	for i, label := range labels {
		if i < len(a) {
			inA[label]++
		} else {
			inB[label]++
		}
	}
	return JensenShannon(inA, inB), nil
}
