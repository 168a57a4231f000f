package cluster

import (
	"cmp"
	"math"
	"math/rand/v2"
	"slices"

	"lexshift/internal/vec"
)

const (
	maxSenses = 8
	// senseCost is the share of a word's scatter that each further sense must explain, beyond chance's chanceCost over the uses.
	senseCost, chanceCost = 0.05, 2
	// A sense has at least minUses, and a minShare of all.
	minUses, minShare = 4, 0.02
	restarts          = 8
)

// Senses divides a word's uses into a few groups that a person can read: by k-means, with as many as explain enough
// of a scatter, which is a mean squared distance from the mean. It returns each row's group, 0 being the largest,
// and the cosine between the row and its group's mean.
func Senses(points vec.Matrix, scatter float64) (labels []int, centrality []float64) {
	cost := max(scatter, 1e-3) * (senseCost*float64(points.Rows) + chanceCost)
	best, random := division{labels: make([]int, points.Rows), sizes: []int{points.Rows}}, rand.New(rand.NewPCG(1, 1))
	best.average(points)
	least := max(minUses, int(minShare*float64(points.Rows)))
	for k := 2; k <= min(maxSenses, points.Rows/least); k++ {
		for range restarts {
			if d := kMeans(points, k, random); slices.Min(d.sizes) >= least && d.fit > best.fit+cost*float64(k-len(best.sizes)) {
				best = d
			}
		}
	}
	order := make([]int, len(best.sizes))
	for i := range order {
		order[i] = i
	}
	slices.SortStableFunc(order, func(a, b int) int { return cmp.Compare(best.sizes[b], best.sizes[a]) })
	for row, label := range best.labels {
		mean, point := best.means.Row(label), points.Row(row)
		labels = append(labels, slices.Index(order, label))
		centrality = append(centrality, float64(best.products.Row(row)[label])/math.Sqrt(float64(vec.Dot(mean, mean)*vec.Dot(point, point))))
	}
	return labels, centrality
}

// division is a clustering.
type division struct {
	labels, sizes []int
	means         vec.Matrix
	products      vec.Matrix // by point and cluster: its product with the mean
	fit           float64    // the greater, the less the points scatter around their means
}

func (d *division) average(points vec.Matrix) {
	d.means.Reshape(len(d.sizes), points.Dim)
	for row, label := range d.labels {
		vec.AddScaled(d.means.Row(label), 1/float32(d.sizes[label]), points.Row(row))
	}
	d.products, d.fit = vec.Product(points, d.means.Transposed()), 0
	for row, label := range d.labels {
		d.fit += float64(d.products.Row(row)[label])
	}
}

// kMeans starts from random points. Starting from distant ones, as is usual, would make a cluster of each odd use.
func kMeans(points vec.Matrix, k int, random *rand.Rand) division {
	d := division{labels: make([]int, points.Rows), sizes: make([]int, k), means: vec.NewMatrix(k, points.Dim)}
	for cluster, row := range random.Perm(points.Rows)[:k] {
		copy(d.means.Row(cluster), points.Row(row))
	}
	d.products = vec.Product(points, d.means.Transposed())
	for round, moved := 0, true; moved && round < 50; round++ {
		halves := make([]float32, k)
		for cluster := range halves {
			halves[cluster] = vec.Dot(d.means.Row(cluster), d.means.Row(cluster)) / 2
		}
		clear(d.sizes)
		moved = round == 0
		for row, old := range d.labels {
			nearest, products := 0, d.products.Row(row)
			for cluster := range k {
				if products[cluster]-halves[cluster] > products[nearest]-halves[nearest] {
					nearest = cluster
				}
			}
			d.labels[row], moved = nearest, moved || nearest != old
			d.sizes[nearest]++
		}
		d.average(points)
	}
	return d
}
