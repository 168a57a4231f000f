package judged

import (
	"math"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
)

// changeOf returns the change between two periods whose uses have the senses that the letters give, each in a unit of its own.
func changeOf(earlier, later string) Change {
	early, earlyJudgments := named("A", earlier, 1)
	late, lateJudgments := named("B", later, 1)
	return Summarise(slices.Concat(early, late), slices.Concat(earlyJudgments, lateJudgments), []string{"A", "B"}, [][2]string{{"A", "B"}}).Words[0].Changes[0]
}

func TestASenseThatGrowsFromFewUsesIsSaidToMove(t *testing.T) {
	c := changeOf(strings.Repeat("x", 98)+"zz", strings.Repeat("x", 42)+strings.Repeat("z", 58))
	if c.Changed() || !strings.Contains(c.Note(), "z goes from 2% to 58%") {
		t.Errorf("changed is %v: %s", c.Changed(), c.Note())
	}
}

func TestUndecidedUsesCountForTheThresholds(t *testing.T) {
	if c := changeOf("xxxxxxxxxx", "xxxxxxxzzz"); !c.Changed() {
		t.Error("3 uses of 10 do not attest a sense")
	}
	if c := changeOf("xxxxxxxxxx", "xxxxxxxzzz"+strings.Repeat("?", 30)); c.Changed() {
		t.Error("3 uses of 40 attest a sense")
	}
}

func TestTheOnlySenseOfAPeriodIsNotGained(t *testing.T) {
	if c := changeOf("x", "xxx"); c.Changed() {
		t.Errorf("gained %v", c.Gained)
	}
}

// Of the ways to deal 5 uses of a sense to two periods of 6, twice 6 in 792 leave one period without any.
func TestFishersTest(t *testing.T) {
	if p := fisher(Share{Share: 0, independent: 6}, Share{Share: 5.0 / 6, independent: 6}); math.Abs(p-12.0/792) > 1e-12 {
		t.Errorf("got %v", p)
	}
	if c := changeOf("x", "zzz"); c.Moved != nil {
		t.Errorf("four uses show more than chance: %+v", c.Moved)
	}
}

func TestSharesSeldomMoveByChanceHoweverManyTheSenses(t *testing.T) {
	const trials = 400
	random := rand.New(rand.NewPCG(1, 4))
	for _, senses := range []string{"ab", "abcdef"} {
		draw := func() string {
			letters := make([]byte, 50)
			for i := range letters {
				letters[i] = senses[random.IntN(len(senses))]
			}
			return string(letters)
		}
		moved := 0
		for range trials {
			if changeOf(draw(), draw()).Moved != nil {
				moved++
			}
		}
		if moved > trials/20 {
			t.Errorf("with %d senses, %d of %d words moved", len(senses), moved, trials)
		}
	}
}
