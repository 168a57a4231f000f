// Package metric defines the distances between two vectors, as SciPy does.
//
// The two slices must have one length. Sums are taken in float64, so no float32 value overflows them.
// A distance that is undefined, or that meets a NaN or an infinity, is not finite.
package metric

import (
	"math"

	"lexshift/internal/vec"
)

// Distance is a function of two vectors of one length.
type Distance struct {
	Name    string
	Between func(a, b []float32) float64
}

// All returns the distances under the names that the table scores uses.
func All() []Distance {
	return []Distance{
		{"cosine", cosine},
		{"euclidean", euclidean},
		{"manhattan", manhattan},
		{"canberra", canberra},
		{"braycurtis", brayCurtis},
		{"correlation", correlation},
	}
}

// cosine is 1 - a.b / (|a| |b|), in [0, 2]. It is undefined for a zero vector.
func cosine(a, b []float32) float64 { return oneMinusCosine(vec.Products(a, b)) }

// correlation is the cosine distance after each vector's mean is taken from it, in [0, 2].
// It is undefined for a constant vector.
func correlation(a, b []float32) float64 {
	b = b[:len(a)]
	var meanA, meanB float64
	for i := range a {
		meanA, meanB = meanA+float64(a[i]), meanB+float64(b[i])
	}
	meanA, meanB = meanA/float64(len(a)), meanB/float64(len(a))
	var ab, aa, bb float64
	for i := range a {
		x, y := float64(a[i])-meanA, float64(b[i])-meanB
		ab, aa, bb = ab+x*y, aa+x*x, bb+y*y
	}
	return oneMinusCosine(ab, aa, bb)
}

func oneMinusCosine(ab, aa, bb float64) float64 {
	return min(max(1-ab/math.Sqrt(aa*bb), 0), 2)
}

// euclidean is sqrt(sum (a-b)²).
func euclidean(a, b []float32) float64 {
	b = b[:len(a)]
	var sum float64
	for i := range a {
		d := float64(a[i]) - float64(b[i])
		sum += d * d
	}
	return math.Sqrt(sum)
}

// manhattan is sum |a-b|.
func manhattan(a, b []float32) float64 {
	b = b[:len(a)]
	var sum float64
	for i := range a {
		sum += math.Abs(float64(a[i]) - float64(b[i]))
	}
	return sum
}

// canberra is sum |a-b| / (|a|+|b|), in [0, len]. A position where both are zero adds nothing.
func canberra(a, b []float32) float64 { return vec.RelativeGaps(a, b) }

// brayCurtis is sum |a-b| / sum |a+b|. It is undefined when b = -a.
func brayCurtis(a, b []float32) float64 {
	b = b[:len(a)]
	var apart, together float64
	for i := range a {
		x, y := float64(a[i]), float64(b[i])
		apart, together = apart+math.Abs(x-y), together+math.Abs(x+y)
	}
	return apart / together
}
