package vec

import "math"

// These sums are taken in float64, which no float32 value overflows. The slices must have one length.

// Products returns the sums of a[i] * b[i], a[i]² and b[i]².
func Products(a, b []float32) (ab, aa, bb float64) {
	whole := len(a) &^ 3
	ab, aa, bb = active.products(a[:whole], b[:whole])
	tailAB, tailAA, tailBB := productsGo(a[whole:], b[whole:])
	return ab + tailAB, aa + tailAA, bb + tailBB
}

// RelativeGaps returns the sum of |a[i] - b[i]| / (|a[i]| + |b[i]|), where 0/0 counts as 0.
func RelativeGaps(a, b []float32) float64 {
	whole := len(a) &^ 3
	return active.relativeGaps(a[:whole], b[:whole]) + relativeGapsGo(a[whole:], b[whole:])
}

func productsGo(a, b []float32) (ab, aa, bb float64) {
	b = b[:len(a)]
	for i := range a {
		x, y := float64(a[i]), float64(b[i])
		ab, aa, bb = ab+x*y, aa+x*x, bb+y*y
	}
	return ab, aa, bb
}

func relativeGapsGo(a, b []float32) (sum float64) {
	b = b[:len(a)]
	for i := range a {
		x, y := float64(a[i]), float64(b[i])
		if size := math.Abs(x) + math.Abs(y); size != 0 {
			sum += math.Abs(x-y) / size
		}
	}
	return sum
}
