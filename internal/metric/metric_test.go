package metric

import (
	"encoding/json"
	"math"
	"math/rand/v2"
	"os"
	"testing"
)

func TestAgreesWithSciPy(t *testing.T) {
	data, err := os.ReadFile("testdata/reference.json")
	if err != nil {
		t.Fatal(err)
	}
	var cases []struct {
		A, B []float32
		Want map[string]float64
	}
	if err := json.Unmarshal(data, &cases); err != nil || len(cases) == 0 {
		t.Fatal("no cases", err)
	}
	for i, c := range cases {
		for _, distance := range All() {
			got, want := distance.Between(c.A, c.B), c.Want[distance.Name]
			if !(math.Abs(got-want) <= 1e-9*want) && !(want < 1e-6 && math.Abs(got-want) < 1e-14) {
				t.Errorf("case %d, %s: %v, SciPy has %v", i, distance.Name, got, want)
			}
		}
	}
}

func TestSymmetricAndZeroFromItself(t *testing.T) {
	rng := rand.New(rand.NewPCG(1, 2))
	for range 200 {
		a, b := make([]float32, 2+rng.IntN(50)), []float32(nil)
		for i := range a {
			a[i], b = float32(rng.NormFloat64()), append(b, float32(rng.NormFloat64()))
		}
		for _, distance := range All() {
			there, back, self := distance.Between(a, b), distance.Between(b, a), distance.Between(a, a)
			if math.Abs(there-back) > 1e-12 || !(there >= 0) || !(self < 1e-12) {
				t.Fatalf("%s: there %v, back %v, to itself %v", distance.Name, there, back, self)
			}
		}
	}
}

func TestNonFiniteInputIsNeverAFiniteDistance(t *testing.T) {
	for _, bad := range []float64{math.NaN(), math.Inf(1), math.Inf(-1)} {
		for _, distance := range All() {
			if got := distance.Between([]float32{1, float32(bad), 2, 0, 4}, []float32{3, 1, 5, 0, 1}); !math.IsNaN(got) && !math.IsInf(got, 0) {
				t.Errorf("%s with %v = %v", distance.Name, bad, got)
			}
		}
	}
}
