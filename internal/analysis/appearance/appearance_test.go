package appearance

import (
	"math"
	"testing"
)

func TestTheTailAgreesWithSciPy(t *testing.T) {
	short, long := Size{Units: 30, Tokens: 3000}, Size{Units: 20, Tokens: 5000}
	for name, c := range map[string]struct {
		first Size
		want  float64
	}{
		"fisher_exact([[9, 11], [1, 29]], 'greater')": {Size{Units: 20, Tokens: 2000}, 0.0005085099832338362},
		"the same, since shorter units get no credit": {Size{Units: 20, Tokens: 200}, 0.0005085099832338362},
		"nchypergeom_fisher.sf(8, 50, 20, 10, 2.5)":   {long, 0.02260851855433743},
	} {
		if got := upperTail(9, 1, c.first, short); math.Abs(got/c.want-1) > 1e-9 {
			t.Errorf("%s: %v, want %v", name, got, c.want)
		}
	}
}
