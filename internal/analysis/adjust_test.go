package analysis

import (
	"math"
	"testing"
)

func TestAdjustAgreesWithSciPy(t *testing.T) {
	// scipy.stats.false_discovery_control([0.04, 0.001, 0.03, 0.5, 0.012])
	got, want := Adjust([]float64{0.04, 0.001, math.NaN(), 0.03, 0.5, 0.012}), []float64{0.05, 0.005, math.NaN(), 0.05, 0.5, 0.03}
	for i := range want {
		if math.IsNaN(got[i]) != math.IsNaN(want[i]) || math.Abs(got[i]-want[i]) > 1e-12 {
			t.Fatal(got)
		}
	}
}
