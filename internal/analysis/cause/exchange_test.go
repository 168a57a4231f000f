package cause

import (
	"math"
	"math/rand/v2"
	"strings"
	"testing"

	"lexshift/internal/analysis/uses/usestest"
	"lexshift/internal/period"
)

// findWithOther judges mouse, with whatever exchange the counts of another word allow.
func findWithOther(c *usestest.Corpus, other string, pair period.Pair) Finding {
	sample := c.Sample("mouse", other)
	a, b := sample.Periods[pair.A], sample.Periods[pair.B]
	counted := func(word string) Counted {
		return Counted{word, [2]int64{a.Uses[sample.ID(word)], b.Uses[sample.ID(word)]}}
	}
	spellings := NewSpellings([]Counted{counted("mouse"), counted(other)}, [2]int64{a.Tokens, b.Tokens})
	finding, _ := NewJudge(sample, "").Find("mouse", pair, spellings.Exchanges(counted("mouse"))...)
	return finding
}

// In each case mouse gains 100 uses on the desk, beside its 100 on the farm.
func TestAWordThatTakesOverAnotherSpellingsUsesHasNotChangedInMeaning(t *testing.T) {
	for _, c := range []struct {
		about, other, topic string
		early, late         int
		cause               string
	}{
		{"a spelling that dies", "mous", "desk", 100, 0, Spelling},
		{"a spelling that lingers", "mousz", "desk", 120, 20, Spelling},
		{"a dying spelling of the old sense", "mous", "farm", 100, 0, Meaning},
		{"a dying word of a third sense", "mous", "ship", 100, 0, Meaning},
		{"a plural that has the new sense all along", "mouses", "desk", 100, 100, Meaning},
		{"a plural that gains the new sense too", "mouses", "desk", 10, 100, Meaning},
		{"a dying synonym", "mousepointer", "desk", 100, 0, Meaning},
		{"a dying word with another vector", "house", "desk", 100, 0, Meaning},
		{"a spelling that is too rare to account for it", "mous", "desk", 20, 0, Meaning},
	} {
		t.Run(c.about, func(t *testing.T) {
			for seed := range uint64(3) {
				corpus := usestest.New(seed)
				corpus.Add(early, 100, onFarm)
				corpus.Add(late, 100, onFarm)
				corpus.Add(late, 100, onDesk)
				pattern := strings.NewReplacer("mouse", c.other, "desk", c.topic).Replace(onDesk)
				corpus.Add(early, c.early, pattern)
				corpus.Add(late, c.late, pattern)
				forth := findWithOther(corpus, c.other, forwards)
				back := findWithOther(corpus, c.other, period.Pair{A: late, B: early})
				if forth.Cause != c.cause || back.Cause != c.cause {
					t.Fatalf("seed %d: want %s, got\n%+v\nand backwards\n%+v", seed, c.cause, forth, back)
				}
				if c.cause == Spelling && (forth.Spelling.What != c.other || math.Abs(forth.Spelling.Shares[1]-0.5) > 1e-9 || forth.Spelling.Left > 0.1) {
					t.Errorf("seed %d: the signal is %+v", seed, forth.Spelling)
				}
				if c.cause == Spelling && c.late == 0 && (forth.Because != "takes over from the spelling mous, which goes from 100 uses to 0" ||
					back.Because != "loses uses to the spelling mous, which goes from 0 uses to 100") {
					t.Errorf("seed %d: %q, and backwards %q", seed, forth.Because, back.Because)
				}
			}
		})
	}
}

func TestWhichWordsMayBeSpellingsOfOne(t *testing.T) {
	for pair, want := range map[[2]string]bool{
		{"sein", "seyn"}: true, {"dass", "daß"}: true, {"bloß", "blos"}: true, {"connection", "connexion"}: true, {"мир", "мір"}: true,
		{"întâia", "intîia"}: true, {"كتاب", "كتب"}: true,
		{"jail", "gaol"}: false, {"a", "o"}: false, {"1901", "1902"}: false, {"中国", "中文"}: false,
	} {
		spellings := NewSpellings([]Counted{{pair[1], [2]int64{100, 0}}}, [2]int64{1e6, 1e6})
		if got := spellings.Exchanges(Counted{pair[0], [2]int64{100, 200}}); (got != nil) != want {
			t.Errorf("%v gives %+v", pair, got)
		}
	}
}

func TestWithinEditsAgreesWithTheTableOfDistances(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	word := func() (letters []rune) {
		for range random.IntN(6) {
			letters = append(letters, 'a'+random.Int32N(3))
		}
		return letters
	}
	for range 2000 {
		a, b := word(), word()
		var table [7][7]int
		for i := range len(a) + 1 {
			for j := range len(b) + 1 {
				switch {
				case i == 0 || j == 0:
					table[i][j] = i + j
				case a[i-1] == b[j-1]:
					table[i][j] = table[i-1][j-1]
				default:
					table[i][j] = 1 + min(table[i-1][j-1], table[i-1][j], table[i][j-1])
				}
			}
		}
		for edits := range 3 {
			if distance := table[len(a)][len(b)]; withinEdits(a, b, edits) != (distance <= edits) {
				t.Fatalf("%s and %s are %d apart, and withinEdits errs at %d", string(a), string(b), distance, edits)
			}
		}
	}
}
