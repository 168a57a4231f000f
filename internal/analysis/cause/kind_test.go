package cause

import (
	"math"
	"math/rand/v2"
	"strings"
	"testing"

	"lexshift/internal/analysis/uses/usestest"
	"lexshift/internal/period"
)

func TestAPlantedKindIsFoundWithItsShare(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for seed := range uint64(20) {
		planted := 25 + random.IntN(25)
		c := usestest.New(seed)
		c.Add(early, 100, onFarm)
		c.Add(late, 100-planted, onFarm)
		c.Add(late, planted, "click @desk @desk mouse @desk @desk @desk")
		f := find(t, c, "", forwards)
		if f.Cause != Meaning || f.Kind.Shares[0] > 0.05 || math.Abs(f.Kind.Shares[1]-float64(planted)/100) > 0.1 ||
			!strings.HasPrefix(f.Because, "gained a kind of use with click") {
			t.Errorf("with %d of 100 uses of a new kind: %s, %s", planted, f.Cause, f.Because)
		}
		if back := find(t, c, "", period.Pair{A: late, B: early}); !strings.HasPrefix(back.Because, "lost a kind of use with click") {
			t.Errorf("backwards, with %d of 100: %s", planted, back.Because)
		}
	}
}

func TestChanceMakesNoKind(t *testing.T) {
	random := rand.New(rand.NewPCG(3, 4))
	topics := []string{"@farm", "@desk", "@ship", "@hymn", "@coin", "@duel"}
	found := 0
	for seed := range uint64(100) {
		c := usestest.New(seed)
		for period := range 2 {
			drawn := make([]int, len(topics))
			for range 30 + random.IntN(100) {
				drawn[random.IntN(len(topics))]++
			}
			for i, topic := range topics {
				c.Add(period, drawn[i], strings.ReplaceAll(onFarm, "@farm", topic))
			}
		}
		if find(t, c, "", forwards).Cause == Meaning {
			found++
		}
	}
	if found > 2 {
		t.Errorf("%d of 100 words that are used alike in both periods changed in meaning", found)
	}
}

func TestAKindNeedsOtherUnitsToConfirmIt(t *testing.T) {
	c := usestest.New(1)
	c.Add(early, 100, onFarm)
	c.Add(late, 100, onFarm)
	c.AddToFirst(2, late, 30, onDesk)
	if f := find(t, c, "", forwards); f.Cause == Meaning {
		t.Errorf("two authors make a change of meaning: %s", f.Because)
	}
}

func TestAKindThatMerelyGrewIsUnexplained(t *testing.T) {
	c := usestest.New(1)
	c.Add(early, 130, onFarm)
	c.Add(early, 70, onDesk)
	c.Add(late, 70, onFarm)
	c.Add(late, 130, onDesk)
	if f := find(t, c, "", forwards); f.Cause != Unexplained || f.Kind.Shares != [2]float64{} {
		t.Errorf("%+v", f)
	}
}
