// Package cluster groups vectors.
package cluster

import (
	"context"
	"errors"
	"fmt"
	"math"
	"math/rand/v2"
	"slices"

	"lexshift/internal/stats"
	"lexshift/internal/vec"
)

// MaxVectors bounds affinity propagation, which holds three matrices of this size squared.
const MaxVectors = 5000

// ErrNoConvergence reports messages that still swing at the heaviest damping.
var ErrNoConvergence = errors.New("affinity propagation did not converge")

// Affinity clusters by affinity propagation (Frey and Dueck, 2007), and returns each row's cluster and their number.
// Its settings are scikit-learn's: the similarity is minus the squared distance, the preference is its median, and the
// exemplars must stand for 15 rounds of at most 200 at a damping of 0.5. Failing that, it tries 1,000 rounds at 0.9.
func Affinity(ctx context.Context, points vec.Matrix) (labels []int, clusters int, err error) {
	if points.Rows > MaxVectors {
		return nil, 0, fmt.Errorf("affinity propagation takes at most %d vectors, not %d; give a sample", MaxVectors, points.Rows)
	}
	s := similarities(points)
	if !slices.ContainsFunc(s.Values(), func(x float32) bool { return x < 0 }) { // all are one point
		return make([]int, points.Rows), 1, nil
	}
	for _, attempt := range attempts {
		if exemplars, err := propagate(ctx, s, attempt.damping, attempt.rounds, attempt.steady); err != nil {
			return nil, 0, err
		} else if exemplars != nil {
			return assign(s, recentre(s, exemplars)), len(exemplars), nil
		}
	}
	return nil, 0, ErrNoConvergence
}

var attempts = []struct {
	damping        float32
	rounds, steady int
}{{0.5, 200, 15}, {0.9, 1000, 50}}

func similarities(points vec.Matrix) vec.Matrix {
	centred := points.Clone() // which keeps the products small beside the distances
	centred.Subtract(centred.Mean())
	s, squares := vec.Product(centred, centred.Transposed()), make([]float32, points.Rows)
	for i := range squares {
		squares[i] = s.Row(i)[i]
	}
	all := make([]float32, 0, s.Rows*s.Rows)
	for i := range s.Rows {
		row := s.Row(i)
		for k, product := range row {
			if row[k] = 2*product - squares[i] - squares[k]; row[k] > 0 {
				row[k] = 0
			}
		}
		all = append(all, row...)
	}
	preference := stats.MedianInPlace(all)
	if preference == 0 { // most points are one; every copy would otherwise be as good an exemplar as none
		preference = slices.Min(all) / 1000
	}
	random := rand.NewPCG(1, 1)
	for i := range s.Rows {
		row := s.Row(i)
		row[i] = preference
		for k := range row { // Ties make the messages swing.
			row[k] += preference * 1e-6 * float32(random.Uint64()>>40) / (1 << 24)
		}
	}
	return s
}

// propagate returns the exemplars, or nil if they do not settle. One sweep over a row ends a round for it and begins the next.
func propagate(ctx context.Context, s vec.Matrix, damping float32, rounds, steady int) (exemplars []int, err error) {
	n := s.Rows
	responsibility, availability := vec.NewMatrix(n, n), vec.NewMatrix(n, n)
	// support[k] is r(k,k) plus the positive r(i,k) of all others.
	support, nextSupport, unchanged := make([]float32, n), make([]float32, n), 0
	for round := 0; round <= rounds && ctx.Err() == nil; round++ {
		var chosen []int
		for i := range n {
			r, a, similarity := responsibility.Row(i), availability.Row(i), s.Row(i)
			self := damping*a[i] + (1-damping)*(support[i]-r[i])
			vec.Availabilities(a, r, support, damping)
			if a[i] = self; self+r[i] > 0 {
				chosen = append(chosen, i)
			}
			best, first, second := bestTwo(a, similarity)
			ofBest := damping*r[best] + (1-damping)*(similarity[best]-second)
			forBest, forSelf := nextSupport[best], nextSupport[i]
			vec.Responsibilities(r, similarity, nextSupport, damping, first)
			nextSupport[best], nextSupport[i] = forBest, forSelf
			if r[best] = ofBest; best != i {
				nextSupport[best] += max(ofBest, 0)
			}
			nextSupport[i] += r[i]
		}
		support, nextSupport = nextSupport, support
		clear(nextSupport)
		if unchanged++; !slices.Equal(chosen, exemplars) {
			exemplars, unchanged = chosen, 1
		}
		if unchanged >= steady && round > steady && exemplars != nil {
			return exemplars, nil
		}
	}
	return nil, ctx.Err()
}

func bestTwo(a, s []float32) (best int, first, second float32) {
	first, second, s = -math.MaxFloat32, -math.MaxFloat32, s[:len(a)]
	for k := range a {
		if sum := a[k] + s[k]; sum > second {
			if second = sum; sum > first {
				best, first, second = k, sum, first
			}
		}
	}
	return best, first, second
}

// assign gives each point the most similar exemplar, and an exemplar itself.
func assign(s vec.Matrix, exemplars []int) []int {
	labels := make([]int, s.Rows)
	for i := range labels {
		for cluster, exemplar := range exemplars {
			if best := exemplars[labels[i]]; exemplar == i || best != i && s.Row(i)[exemplar] > s.Row(i)[best] {
				labels[i] = cluster
			}
		}
	}
	return labels
}

// recentre moves each exemplar to the member that is most similar to its whole cluster.
func recentre(s vec.Matrix, exemplars []int) []int {
	labels, totals := assign(s, exemplars), make([]float64, s.Rows)
	for i, label := range labels {
		for k, similarity := range s.Row(i) {
			if labels[k] == label {
				totals[k] += float64(similarity)
			}
		}
	}
	for i, label := range labels {
		if totals[i] > totals[exemplars[label]] {
			exemplars[label] = i
		}
	}
	slices.Sort(exemplars)
	return exemplars
}
