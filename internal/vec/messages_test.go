package vec

import (
	"math"
	"slices"
	"testing"
)

func TestMessagesWorkedByHand(t *testing.T) {
	eachKernel(t, func(t *testing.T) {
		filled := func(values ...float32) []float32 { return append(slices.Repeat(values, 7), 77) }
		a, r, support := filled(-4, -4, -4), filled(6, -8, 0), filled(2, -12, 5)
		Availabilities(a[:21], r[:21], support[:21], 0.75)
		Responsibilities(r[:21], filled(-1, -5, 3)[:21], support[:21], 0.75, -1)
		for i, got := range [][]float32{a, r, support} {
			want := [][]float32{filled(-4, -6, -3), filled(4.5, -7, 1), filled(6.5, -12, 6)}[i]
			if !slices.EqualFunc(got, want, func(a, b float32) bool { return math.Abs(float64(a-b)) < 1e-6 }) {
				t.Errorf("got %v, want %v", got, want)
			}
		}
	})
}
