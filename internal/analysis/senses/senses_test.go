package senses

import (
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"lexshift/internal/vec"
)

// planted returns uses around one axis for each sense, in random order and each in its own unit, with their senses.
func planted(seed uint64, noise float64, sizes ...int) (Uses, []int) {
	random := rand.New(rand.NewPCG(seed, 0))
	var truth []int
	for sense, size := range sizes {
		truth = append(truth, slices.Repeat([]int{sense}, size)...)
	}
	random.Shuffle(len(truth), func(i, j int) { truth[i], truth[j] = truth[j], truth[i] })
	vectors := vec.NewMatrix(len(truth), 40)
	units := make([]int, len(truth))
	for row, sense := range truth {
		for i := range vectors.Row(row) {
			vectors.Row(row)[i] = float32(noise * random.NormFloat64())
		}
		vectors.Row(row)[sense]++
		units[row] = row
	}
	return NewUses(RelativeScale(), vectors, units), truth
}

func TestInduceFindsPlantedSensesAndKeepsAPlainWordWhole(t *testing.T) {
	for seed := range uint64(8) {
		for _, sizes := range [][]int{{90, 30, 15}, {100}, {300}, {40, 8}} {
			u, want := planted(seed, 0.1, sizes...)
			if got := Induce(u); !slices.Equal(got, want) {
				t.Errorf("seed %d: %v became %v", seed, sizes, got)
			}
		}
	}
	for _, sizes := range [][]int{{1}, {20}, {20, 10}, {12, 11, 10}} {
		if u, want := planted(1, 0, sizes...); !slices.Equal(Induce(u), want) {
			t.Errorf("equal vectors in the groups %v became %v", sizes, Induce(u))
		}
	}
}

func TestASplitNeedsOtherDocuments(t *testing.T) {
	for documents, senses := range map[int]int{1: 1, 2: 1, 3: 2} {
		u, truth := planted(1, 0.1, 60, 30)
		for row, sense := range truth {
			if sense == 1 {
				u.Units[row] = -1 - row%documents
			}
		}
		if got := slices.Max(Induce(u)) + 1; got != senses {
			t.Errorf("a kind of use in %d documents makes %d senses", documents, got)
		}
	}
}

// The gap is worked out here from its definition, pair by pair.
func TestGapIsTheMeanOverPairsOfDifferentUnits(t *testing.T) {
	u, truth := planted(2, 0.3, 12, 9)
	for row := range u.Units {
		u.Units[row] = row % 5
	}
	groups := rowsOf(truth)
	distance := func(a, b []int) float64 {
		var sum, pairs float64
		for _, i := range a {
			for _, j := range b {
				if u.Units[i] != u.Units[j] {
					sum += 1 - float64(vec.Dot(u.Vectors.Row(i), u.Vectors.Row(j)))
					pairs++
				}
			}
		}
		return sum / pairs
	}
	want := distance(groups[0], groups[1]) - (distance(groups[0], groups[0])+distance(groups[1], groups[1]))/2
	r := newRuler(u)
	if got := gap(r.sumsOf(groups[0]), r.sumsOf(groups[1])); math.Abs(got-want) > 0.02 {
		t.Errorf("got %v, want %v", got, want)
	}
}

func classified(t *testing.T, u Uses, seeds []int, labels []Label) (likeliest []int, probabilities [][]float32) {
	t.Helper()
	probabilities, err := Classify(u, Teach(u, seeds, labels), 10)
	if err != nil {
		t.Fatal(err)
	}
	for _, own := range probabilities {
		likeliest = append(likeliest, Likeliest(own))
	}
	return likeliest, probabilities
}

func TestAUseBetweenTwoSensesIsNotSure(t *testing.T) {
	u, truth := planted(3, 0.05, 80, 30)
	between := u.Vectors.Row(0)
	clear(between)
	between[0], between[1] = 0.66, 0.75
	got, probabilities := classified(t, u, truth, nil)
	if !slices.Equal(got[1:], truth[1:]) || slices.Max(probabilities[1]) < Sure || slices.Max(probabilities[0]) >= Sure {
		t.Errorf("a clear use has %v, and one between the senses %v", probabilities[1], probabilities[0])
	}
}

func TestALabelIsClassifiedWithoutItself(t *testing.T) {
	u, truth := planted(4, 0.1, 50, 50)
	got, _ := classified(t, u, truth, []Label{{Row: 7, Senses: []int{1 - truth[7]}}})
	if got[7] != truth[7] {
		t.Error("a wrong label does not show as an error of the classifier")
	}
}

func TestTeach(t *testing.T) {
	u, truth := planted(5, 0.08, 80, 40, 12)
	groups := rowsOf(truth)
	label := func(rows []int, sense int, isRandom bool) (labels []Label) {
		for _, row := range rows {
			labels = append(labels, Label{Row: row, Senses: []int{sense}, IsRandom: isRandom})
		}
		return labels
	}
	mapped := func(to ...int) []int {
		senses := make([]int, len(truth))
		for row, sense := range truth {
			senses[row] = to[sense]
		}
		return senses
	}
	for name, c := range map[string]struct {
		seeds  []int
		labels []Label
		want   []int
	}{
		"people's own senses replace the model's": {
			mapped(0, 1, 2), slices.Concat(label(groups[0][:6], 5, false), label(groups[1][:3], 6, false), label(groups[2][:2], 6, false)), mapped(5, 6, 6),
		},
		"a few odd uses split a sense off": {mapped(0, 1, 1), label(groups[2][:4], 5, false), mapped(0, 1, 5)},
		"blind numbers go before the model's": {
			mapped(0, 1, 2), slices.Concat(label(groups[0][:6], 1, true), label(groups[1][:5], 0, true), label(groups[2][:2], 2, true)), mapped(1, 0, 2),
		},
	} {
		got, _ := classified(t, u, c.seeds, c.labels)
		for _, l := range c.labels {
			got[l.Row] = l.Senses[0]
		}
		if !slices.Equal(got, c.want) {
			t.Errorf("%s: got %v", name, got)
		}
	}
	many := slices.Concat(label(groups[1][:8], 5, false), label(groups[1][8:11], 6, false))
	if !slices.ContainsFunc(Teach(u, truth, many, 1), func(e Example) bool { return e.Senses[0] == 1 }) {
		t.Error("picked labels replaced a sense that people had approved")
	}
	got, _ := classified(t, u, truth, slices.Concat(label(groups[0][:3], 5, false), label(groups[1][:1], 6, false)))
	if kept := count(groups[0], func(row int) bool { return got[row] == 0 }); kept < 55 {
		t.Errorf("three labels with a new name left their sense %d of 80 uses", kept)
	}
}

// observed returns uses from documents that each lean to a sense, of which the first few are labelled. The true share of sense 1 is 0.3.
func observed(random *rand.Rand, labels int, model func(isSecond bool) float32) (all []Observation) {
	for document := range 100 {
		lean := []float64{0.1, 0.5}[random.IntN(2)]
		for range 3 {
			isSecond := random.Float64() < lean
			p := model(isSecond)
			o := Observation{Unit: document, Weight: 1, Model: []float32{1 - p, p}, Given: []float32{1, 0}}
			if isSecond {
				o.Given = []float32{0, 1}
			}
			all = append(all, o)
		}
	}
	for i, row := range random.Perm(len(all)) {
		o := &all[row]
		if o.IsRandom = i < labels; !o.IsRandom {
			o.Given = make([]float32, 2)
			o.Given[Likeliest(o.Model)] = 1
		}
	}
	return all
}

func TestCorrectedIntervalsHoldUnderAnyModel(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	erring := func(missed, invented float64) func(bool) float32 {
		return func(isSecond bool) float32 {
			if isSecond && random.Float64() >= missed || !isSecond && random.Float64() < invented {
				return 0.95
			}
			return 0.05
		}
	}
	const trials = 600
	widths := map[string]float64{}
	for name, model := range map[string]func(bool) float32{
		"good": erring(0.05, 0.02), "biased": erring(0.5, 0), "inventive": erring(0, 0.3), "useless": erring(0.5, 0.5), "contrary": erring(1, 1),
	} {
		held, heldAlone := 0, 0
		for range trials {
			all := observed(random, 40, model)
			shares, labels := NewEstimator(all, 2).Shares(all)
			if labels != 40 || math.Abs(shares[0].Share+shares[1].Share-1) > 1e-5 {
				t.Fatalf("%s: %d labels gave %v", name, labels, shares)
			}
			if shares[1].Low <= 0.3 && 0.3 <= shares[1].High {
				held++
			}
			if alone := counted(all, 1); alone.Low <= 0.3 && 0.3 <= alone.High {
				heldAlone++
			}
			widths[name] += (shares[1].High - shares[1].Low) / trials
		}
		t.Log(name, float64(held)/trials, widths[name])
		if held < 0.92*trials || name != "good" && heldAlone > 0.7*trials {
			t.Errorf("%s: of %d intervals, %d corrected ones hold the share, and %d of the model's", name, trials, held, heldAlone)
		}
	}
	if widths["good"] > 0.7*widths["useless"] {
		t.Errorf("a good model does not narrow the interval: %v", widths)
	}
}

func TestLabelsThatAllAgreeGiveNoNarrowerIntervalThanAlone(t *testing.T) {
	var all []Observation
	for unit := range 200 {
		all = append(all, Observation{Unit: unit, Weight: 1, Model: []float32{0.97, 0.03}, Given: []float32{1, 0}, IsRandom: unit < 12})
	}
	if shares, _ := NewEstimator(all, 2).Shares(all); shares[1].High < 0.2 {
		t.Errorf("twelve labels give %+v", shares[1])
	}
}

func TestSharesStayTheModelsWhereNoLabelWasDrawn(t *testing.T) {
	all := observed(rand.New(rand.NewPCG(3, 3)), 40, func(bool) float32 { return 0.2 })
	for i := range all {
		if !all[i].IsRandom && i%2 == 0 {
			all[i].Stratum = 1
		}
	}
	if _, labels := NewEstimator(all, 2).Shares(all); labels != 0 {
		t.Errorf("%d labels corrected uses from which none was drawn", labels)
	}
}

// The bounds are Wilson's for 3 of 10, as statsmodels gives them.
func TestACountOfIndependentUsesHasWilsonsInterval(t *testing.T) {
	var all []Observation
	for unit := range 10 {
		all = append(all, Observation{Unit: unit, Weight: 1, Given: []float32{float32(max(0, min(1, 3-unit)))}})
	}
	s := counted(append(all, Observation{Unit: 10, Weight: 1}), 0) // and a doubtful use
	if math.Abs(s.Share-0.3)+math.Abs(s.Low-0.10779)+math.Abs(s.High-0.60322) > 1e-4 {
		t.Errorf("got %+v", s)
	}
}

func TestTrend(t *testing.T) {
	for _, c := range []struct {
		before, after, uses float64
		want                string
	}{{0, 0.3, 40, Gained}, {0.06, 0.62, 40, Gained}, {0.9, 0.02, 40, Lost}, {0.3, 0.7, 40, Rose}, {0.7, 0.3, 40, Fell}, {0, 0.3, 4, ""}, {0, 0.05, 5000, ""}} {
		if got := Trend(Share{Share: c.before, Independent: c.uses}, Share{Share: c.after, Independent: c.uses}, 2); got != c.want {
			t.Errorf("%+v: got %q", c, got)
		}
	}
}

func TestShiftIsNoneByChance(t *testing.T) {
	const trials = 200
	var mean float64
	small := 0
	for seed := range uint64(trials) {
		u, _ := planted(seed, 0.1, 30, 30)
		rows := rand.New(rand.NewPCG(seed, 1)).Perm(60)
		shift, p := u.Shift(rows[:25], rows[25:])
		mean += shift / trials
		if p <= 0.05 {
			small++
		}
	}
	u, truth := planted(1, 0.1, 30, 30)
	shift, p := u.Shift(rowsOf(truth)[0], rowsOf(truth)[1])
	if math.Abs(mean) > 0.005 || small > 20 || shift < 0.4 || p > 1e-6 {
		t.Errorf("by chance the mean shift is %v, with %d small p; between the senses it is %v, with p = %v", mean, small, shift, p)
	}
}

func TestSetApart(t *testing.T) {
	u, truth := planted(6, 0.08, 100, 12, 10)
	uses := map[string]int64{"word": 122, "of": 9000, "session": 14, "usual": 12}
	for i := range 2000 {
		uses[fmt.Sprint(i)] = 50
	}
	contexts := make([]Context, len(truth))
	for row, sense := range truth {
		contexts[row] = Context{Before: []string{fmt.Sprint(row)}, After: []string{"of"}, Capital: sense == 2, Small: sense != 2}
		if sense == 1 {
			contexts[row].After = []string{"session"}
		}
	}
	for _, row := range rowsOf(truth)[0][:10] { // as fixed, but in the word's usual sense
		contexts[row].Before = []string{"usual"}
	}
	got := SetApart(u, contexts, NewCounts(uses), 122)
	want := []Apart{{Phrase, Pattern{After: "session"}, rowsOf(truth)[1]}, {Name, Pattern{}, rowsOf(truth)[2]}}
	if fmt.Sprint(got) != fmt.Sprint(want) {
		t.Errorf("got %v", got)
	}
}

func TestASenseNearTheMeanWordIsVague(t *testing.T) {
	u, _ := planted(1, 0.1, 600, 600)
	mean := u.Vectors.Mean()
	l := NewLexicon(make([]string, u.Len()), u.Vectors.Clone(), Counts{})
	if !l.IsVague(mean) || l.IsVague(u.Vectors.Row(0)) {
		t.Errorf("the mean is vague: %v, and a word: %v", l.IsVague(mean), l.IsVague(u.Vectors.Row(0)))
	}
}

func TestStandInsAreNoFormsOfEachOther(t *testing.T) {
	words := []string{"trains", "railway", "railways", "tram", "school", "teach"}
	vectors := vec.FromRows([][]float32{{1, 0, 0}, {1, 0.1, 0}, {1, 0.12, 0}, {1, 0.5, 0}, {0, 1, 1}, {0, 0.9, 1}})
	l := NewLexicon(words, vectors, Counts{})
	if got := l.StandIns(l.direction([]float32{1, 0, 0}), []string{"train"}, 2); !slices.Equal(got, []string{"railway", "tram"}) {
		t.Errorf("got %v", got)
	}
}
