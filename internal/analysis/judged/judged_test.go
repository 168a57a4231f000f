package judged

import (
	"fmt"
	"math"
	"math/rand/v2"
	"reflect"
	"slices"
	"strings"
	"testing"
)

// The expected values come from the Python package krippendorff.
func TestAlphaAgreesWithThePythonPackage(t *testing.T) {
	var senses, pairs []Judgment
	for person, row := range []string{"123321412...", "1233224124.3", ".3332342241.", "12332441241."} {
		for item, value := range row {
			j := Judgment{Word: "w", Use: fmt.Sprint(item), Annotator: fmt.Sprint(person)}
			pair := j
			if pair.Other = "z"; value != '.' {
				j.Sense, pair.Grade = string(value), float64(value-'0')
			}
			if person%2 == 1 {
				pair.Use, pair.Other = pair.Other, pair.Use
			}
			senses, pairs = append(senses, j), append(pairs, pair)
		}
	}
	for want, got := range map[float64]Agreement{0.7369308600337269: agreementOf(senses), 0.802731187669991: agreementOf(pairs)} {
		if !(math.Abs(got.Alpha-want) < 1e-9) || got.Shared != 11 || got.Annotators != 4 {
			t.Errorf("got %+v, want an alpha of %v", got, want)
		}
	}
}

func TestKnowingTheWordIsNoAgreement(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 1))
	var judgments []Judgment
	for i := range 4000 {
		word := fmt.Sprint(i / 400)
		judgments = append(judgments, Judgment{Word: word, Use: fmt.Sprint(i / 2), Annotator: fmt.Sprint(i % 2), Sense: fmt.Sprint(word, random.IntN(2))})
	}
	if alpha := agreementOf(judgments).Alpha; !(math.Abs(alpha) < 0.06) {
		t.Errorf("answers at random have an alpha of %v", alpha)
	}
}

// named returns a use and a judgment for each letter, which is its sense.
func named(period, senses string, usesOfUnit int) (uses []Use, judgments []Judgment) {
	for i, sense := range strings.Split(senses, "") {
		uses = append(uses, Use{"w", fmt.Sprint(period, i), period, fmt.Sprint(period, i/usesOfUnit)})
		judgments = append(judgments, Judgment{Word: "w", Use: uses[i].ID, Sense: strings.Trim(sense, "?")})
	}
	return uses, judgments
}

// The distance and the intervals come from SciPy's jensenshannon and binomtest.
func TestSharesAndChangeAgreeWithSciPy(t *testing.T) {
	early, earlyJudgments := named("A", "xxxxxxxxxy?", 1)
	late, lateJudgments := named("B", "xxxxxyzzzz", 1)
	word := Summarise(slices.Concat(early, late), slices.Concat(earlyJudgments, lateJudgments), []string{"A", "B", "C"}, [][2]string{{"A", "B"}, {"B", "C"}}).Words[0]
	if c := word.Changes[0]; len(word.Changes) != 1 || math.Abs(c.Graded-0.49173146017980013) > 1e-9 || c.UsesA != 10 || !slices.Equal(c.Gained, []string{"z"}) || len(c.Lost) != 0 {
		t.Errorf("%+v", word.Changes)
	}
	if s := word.Shares[3]; s.Sense != "z" || s.Period != "B" || math.Abs(s.Low-0.168180)+math.Abs(s.High-0.687326) > 1e-5 {
		t.Errorf("%+v", s)
	}
	// Five documents that each repeat one use are five uses.
	uses, judgments := named("A", "zzzzxxxxxx", 2)
	if s := Summarise(uses, judgments, []string{"A"}, nil).Words[0].Shares[1]; math.Abs(s.Low-0.117621)+math.Abs(s.High-0.769276) > 1e-5 {
		t.Errorf("%+v", s)
	}
}

func TestTheMajorityDecidesAndATieDoesNot(t *testing.T) {
	var judgments []Judgment
	for use, votes := range []string{"aab", "ab?", "??b", "???", "abbcc"} {
		for person, vote := range strings.Split(votes, "") {
			judgments = append(judgments, Judgment{Use: fmt.Sprint(use), Annotator: fmt.Sprint(person), Sense: strings.Trim(vote, "?")})
		}
	}
	if got := Majorities(judgments); !reflect.DeepEqual(got, map[string]string{"0": "a", "1": "", "2": "b", "3": "", "4": ""}) {
		t.Error(got)
	}
}

func TestClusteringFindsTheBestPartitionOfSmallGraphs(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for range 40 {
		g := make(graph, 7)
		for a := range g {
			for b := range a {
				if weight := float64(random.IntN(4)) - 1.5; random.IntN(3) > 0 {
					g[a], g[b] = append(g[a], edge{b, weight}), append(g[b], edge{a, weight})
				}
			}
		}
		best := 0.0
		var try func(labels []int, clusters int)
		try = func(labels []int, clusters int) {
			if len(labels) == len(g) {
				best = max(best, g.weightWithin(labels))
				return
			}
			for label := range clusters + 1 {
				try(append(labels, label), max(clusters, label+1))
			}
		}
		if try(nil, 0); g.weightWithin(g.partition()) != best {
			t.Errorf("%v: got %v, and the best is %v", g, g.weightWithin(g.partition()), best)
		}
	}
}

func TestClusteringFindsPlantedSensesInAnyOrder(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 3))
	sense := func(use int) int { return 1 + use/30 + use/50 }
	var judgments []Judgment
	for a := range 60 {
		judgments = append(judgments, Judgment{Use: fmt.Sprint(a), Other: "garbled", Grade: float64(a / 59)})
		for b := range a {
			if grade := map[bool]float64{true: 4, false: 1}[(sense(a) == sense(b)) != (random.IntN(20) == 0)]; random.IntN(2) == 0 {
				judgments = append(judgments, Judgment{Use: fmt.Sprint(a), Other: fmt.Sprint(b), Grade: grade})
			}
		}
	}
	for range 2 {
		got := clusters(judgments)
		for use := range 60 {
			if got[fmt.Sprint(use)] != fmt.Sprint(sense(use)) || got["garbled"] != "" {
				t.Fatalf("use %d: %v", use, got)
			}
		}
		slices.Reverse(judgments)
	}
}
