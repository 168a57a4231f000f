package vec

import "math"

// These sums and products are taken in float64, which no float32 value overflows. The slices must have one length.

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

// addWide adds each value of v to its sum.
func addWide(sums []float64, v []float32) {
	whole := len(v) &^ 3
	active.addWide(sums[:whole], v[:whole])
	addWideGo(sums[whole:], v[whole:])
}

// scaleWide multiplies each value by scale, and rounds the product to float32.
func scaleWide(v []float32, scale float64) {
	whole := len(v) &^ 3
	active.scaleWide(v[:whole], scale)
	scaleWideGo(v[whole:], scale)
}

func addWideGo(sums []float64, v []float32) {
	sums = sums[:len(v)]
	for i, x := range v {
		sums[i] += float64(x)
	}
}

func scaleWideGo(v []float32, scale float64) {
	for i, x := range v {
		v[i] = float32(float64(x) * scale)
	}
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
