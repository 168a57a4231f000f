// Package tsne lays vectors out in two or three dimensions so that neighbours stay neighbours
// (van der Maaten and Hinton, 2008). It is the exact method, whose time grows with the square of the points.
package tsne

import (
	"context"
	"math"
	"math/rand/v2"

	"lexshift/internal/vec"
)

// MaxPoints is what callers should hold their input to: a few seconds of work.
const MaxPoints = 1500

const (
	perplexity = 30
	steps      = 600
	// For the first steps the attraction is exaggerated, so that clusters form before they settle.
	// The usual 12 would draw vectors that have no clear clusters into one point.
	earlySteps   = 100
	exaggeration = 4
)

// Point is a place in the layout. In two dimensions the third value is 0.
type Point [3]float64

// Layout places the rows by their cosine distances, within the unit ball. A seed always gives the same places.
func Layout(ctx context.Context, vectors vec.Matrix, dims int, seed uint64) ([]Point, error) {
	n, random := vectors.Rows, rand.New(rand.NewPCG(seed, 0))
	points, velocities, gains := make([]Point, n), make([]Point, n), make([]Point, n)
	if n < 2 {
		return points, nil
	}
	for i := range points {
		for d := range dims {
			points[i][d], gains[i][d] = 1e-4*random.NormFloat64(), 1
		}
	}
	// A larger rate than n / exaggeration overshoots (Belkina and others, 2019).
	p, rate := affinities(vectors), float64(n)/exaggeration
	for step := range steps {
		if err := ctx.Err(); err != nil {
			return nil, err
		}
		pull, momentum := 1.0, 0.8
		if step < earlySteps {
			pull, momentum = exaggeration, 0.5
		}
		for i := 0; step == earlySteps && i < n*dims; i++ { // points that have met would never part
			points[i/dims][i%dims] += 1e-2 * random.NormFloat64()
		}
		for i, slope := range gradient(points, p, pull) {
			for d := range dims {
				if velocities[i][d]*slope[d] < 0 {
					gains[i][d] += 0.2
				} else {
					gains[i][d] = max(0.8*gains[i][d], 0.01)
				}
				velocities[i][d] = momentum*velocities[i][d] - rate*gains[i][d]*slope[d]
				points[i][d] += velocities[i][d]
			}
		}
	}
	return fitted(points), nil
}

// affinities returns p[i][j], for j < i: the chance that the two are drawn as neighbours.
func affinities(vectors vec.Matrix) [][]float64 {
	unit, n := vectors.Clone(), vectors.Rows
	unit.NormaliseRows()
	cosines, p := vec.Product(unit, unit.Transposed()), make([][]float64, n)
	for i := range p {
		p[i] = conditional(cosines.Row(i)[:n], i, min(perplexity, max(float64(n-1)/4, 1)))
		for j := range i {
			p[i][j] = (p[i][j] + p[j][i]) / float64(2*n)
		}
	}
	return p
}

// conditional bisects for the sharpness at which a softmax of the cosines has the wanted perplexity.
func conditional(cosines []float32, self int, wanted float64) []float64 {
	nearest, weights, sum := math.Inf(-1), make([]float64, len(cosines)), 0.0
	for j, cosine := range cosines {
		if j != self {
			nearest = max(nearest, float64(cosine))
		}
	}
	for low, high := -5.0, 20.0; high-low > 1e-4; {
		middle := (low + high) / 2
		sharpness, energy := math.Exp(middle), 0.0
		sum = 0
		for j, cosine := range cosines {
			if j != self {
				exponent := sharpness * (nearest - float64(cosine))
				weights[j] = math.Exp(-exponent)
				sum, energy = sum+weights[j], energy+weights[j]*exponent
			}
		}
		if math.Log(sum)+energy/sum > math.Log(wanted) {
			low = middle
		} else {
			high = middle
		}
	}
	for j := range weights {
		weights[j] /= sum
	}
	return weights
}

// gradient is a quarter of that of the Kullback-Leibler divergence: the sum over j of (pull p - w / Z) w (y_i - y_j),
// where w = 1 / (1 + |y_i - y_j|²) and Z is the sum of all w.
func gradient(points []Point, p [][]float64, pull float64) []Point {
	attraction, repulsion, z := make([]Point, len(points)), make([]Point, len(points)), 0.0
	for i, own := range points {
		var ax, ay, az, rx, ry, rz float64
		for j, affinity := range p[i][:i] {
			other, a, r := &points[j], &attraction[j], &repulsion[j]
			dx, dy, dz := own[0]-other[0], own[1]-other[1], own[2]-other[2]
			w := 1 / (1 + dx*dx + dy*dy + dz*dz)
			in, out := affinity*w, w*w
			z += 2 * w
			ax, ay, az, rx, ry, rz = ax+in*dx, ay+in*dy, az+in*dz, rx+out*dx, ry+out*dy, rz+out*dz
			a[0], a[1], a[2], r[0], r[1], r[2] = a[0]-in*dx, a[1]-in*dy, a[2]-in*dz, r[0]-out*dx, r[1]-out*dy, r[2]-out*dz
		}
		attraction[i], repulsion[i] = Point{ax, ay, az}, Point{rx, ry, rz}
	}
	for i := range attraction {
		for d := range 3 {
			attraction[i][d] = pull*attraction[i][d] - repulsion[i][d]/z
		}
	}
	return attraction
}

// fitted centres the points and scales them into the unit ball.
func fitted(points []Point) []Point {
	var mean Point
	for _, point := range points {
		for d, x := range point {
			mean[d] += x / float64(len(points))
		}
	}
	radius := math.SmallestNonzeroFloat64
	for i, point := range points {
		points[i] = Point{point[0] - mean[0], point[1] - mean[1], point[2] - mean[2]}
		radius = max(radius, math.Hypot(points[i][0], math.Hypot(points[i][1], points[i][2])))
	}
	for i, point := range points {
		points[i] = Point{point[0] / radius, point[1] / radius, point[2] / radius}
	}
	return points
}
