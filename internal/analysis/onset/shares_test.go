package onset

import (
	"math"
	"testing"
)

func TestAYearWithoutARareWordIsNoProofOfItsAbsence(t *testing.T) {
	var cells []cell
	for document := range 3000 {
		c := cell{time: document / 100, unit: int64(document), weight: 1}
		if c.time > 0 && document%25 == 0 {
			c.value = 1
		}
		cells = append(cells, c)
	}
	// The test of two proportions, 0 of 100 against 116 of 2,900, has z = 2.04.
	if got := chanceOfShares(cells, 1); math.Abs(got-0.0207) > 0.0005 {
		t.Errorf("the chance is %.3g, want .0207", got)
	}
}
