package relation

import (
	"fmt"
	"math"
	"strings"
	"testing"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/stat"

	"lexshift/internal/analysis/contexttest"
	"lexshift/internal/analysis/uses"
	"lexshift/internal/analysis/uses/usestest"
	"lexshift/internal/vec"
)

const early, late = 0, 1

func among(topic, word string) string {
	around := strings.Repeat(" @"+topic, 3)
	return around + " " + word + around
}

// movingMouse has a mouse that leaves the cow for the screen.
func movingMouse() *uses.Sample {
	c := usestest.New(1)
	for period := range 2 {
		c.Add(period, 60, among("farm", "cow"))
		c.Add(period, 60, among("desk", "screen"))
	}
	c.Add(early, 60, among("farm", "mouse"))
	c.Add(late, 60, among("desk", "mouse"))
	return c.Sample("mouse", "cow", "screen")
}

func TestAWordMovesFromOnePoleToTheOther(t *testing.T) {
	sample := movingMouse()
	measure := func(poles ...string) []Estimate {
		return NewAxis(sample, poles...).Measure("mouse")[Similarity]
	}
	toCow, toScreen := measure("cow"), measure("screen")
	if toCow[early].Value < 0.95 || toCow[late].Value > 0 || toScreen[early].Value > 0 || toScreen[late].Value < 0.95 {
		t.Errorf("to the cow %+v\nto the screen %+v", toCow, toScreen)
	}
	between := measure("screen", "cow")
	for period, e := range between {
		if want := toScreen[period].Value - toCow[period].Value; math.Abs(e.Value-want) > 1e-9 || e.Low > e.Value || e.High < e.Value {
			t.Errorf("between the poles in period %d: %+v, want %v", period, e, want)
		}
	}
	if change := Change(between[early], between[late]); change.Low < 1.8 || change.P > 1e-10 || change.Uses != 120 {
		t.Errorf("the change is %+v", change)
	}
}

// unitContexts returns, by unit, a word's mean context less the period's, and the unit's weight.
func unitContexts(space *uses.Space, word string) (contexts map[int64][]float32, weights map[int64]float64) {
	byUnit := map[int64][]uses.Use{}
	for _, u := range space.In(word, early) {
		byUnit[space.Unit(&u)] = append(byUnit[space.Unit(&u)], u)
	}
	ordinary := space.Ordinary(uses.Context).ByPeriod[early]
	contexts, weights = map[int64][]float32{}, map[int64]float64{}
	for unit, own := range byUnit {
		contexts[unit] = space.Describe(own, uses.Context).Mean()
		vec.AddScaled(contexts[unit], -1, ordinary)
		weights[unit] = contexttest.UnitWeight(float64(len(own)))
	}
	return contexts, weights
}

func TestSimilarityIsTheCosineOverPairsOfDifferentUnits(t *testing.T) {
	c := usestest.New(2)
	c.Add(early, 47, "@farm @farm mouse @desk @ship")
	c.AddToFirst(9, early, 31, "@farm @hymn cow @farm @desk")
	sample := c.Sample("mouse", "cow")
	space := uses.NewSpace(sample)
	meanProduct := func(x, y string) float64 {
		contextsX, weightsX := unitContexts(space, x)
		contextsY, weightsY := unitContexts(space, y)
		var products, weights []float64
		for unitX := range contextsX {
			for unitY := range contextsY {
				if unitX != unitY {
					products = append(products, float64(vec.Dot(contextsX[unitX], contextsY[unitY])))
					weights = append(weights, weightsX[unitX]*weightsY[unitY])
				}
			}
		}
		return stat.Mean(products, weights)
	}
	want := meanProduct("mouse", "cow") / math.Sqrt(meanProduct("mouse", "mouse")*meanProduct("cow", "cow"))
	got := NewAxis(sample, "cow").Measure("mouse")[Similarity][early]
	reversed := NewAxis(sample, "mouse").Measure("cow")[Similarity][early]
	if math.Abs(got.Value-want) > 1e-4 || math.Abs(reversed.Value-want) > 1e-4 || want < 0.2 || want > 0.9 {
		t.Errorf("the similarity is %v, and reversed %v; want %v", got.Value, reversed.Value, want)
	}
}

// Ten units have three uses, one of which meets the cow, and ten have one use, which does not. So the share is 1/4, each unit
// is off by 1/4 of a use in 40, the variance is 20 / 160² + 2 / 40², and Student's t with 19 degrees of freedom is 2.093024.
func TestCooccurrenceWorkedByHand(t *testing.T) {
	c := usestest.New(1)
	c.AddToFirst(10, early, 10, "mouse a b c d cow cow")
	c.Add(early, 20, "mouse a b c d e cow")
	c.AddToFirst(10, early, 10, "a b mouse")
	c.Add(late, 40, "a b mouse")
	c.AddReprints(early, 20, "cow mouse")
	estimates := NewAxis(c.Sample("mouse", "cow"), "cow").Measure("mouse")[Cooccurrence]

	margin := 2.093024 * math.Sqrt(20.0/25600+2.0/1600)
	got := estimates[early]
	want := []float64{0.25, 0.25 - margin, 0.25 + margin}
	if !floats.EqualApprox([]float64{got.Value, got.Low, got.High}, want, 1e-6) || got.Uses != 40 {
		t.Errorf("got %+v, want 0.25 ± %v from 40 uses", got, margin)
	}
	if never := estimates[late]; never.Value != 0 || never.Low != 0 || math.Abs(never.High-2.093024*math.Sqrt2/40) > 1e-6 {
		t.Errorf("words that never meet give %+v", never)
	}
}

func TestCooccurrenceWithTwoPolesIsADifferenceAndAUseDoesNotMeetItself(t *testing.T) {
	c := usestest.New(1)
	c.Add(early, 10, "cow mouse")
	c.Add(early, 30, "mouse screen")
	c.Add(early, 10, "cow mouse screen")
	sample := c.Sample("mouse", "cow", "screen")
	sample.ItemWords = map[string][][]int32{"cow": {{sample.ID("mouse")}}} // a further form of that pole
	got := NewAxis(sample, "cow", "screen").Measure("mouse")[Cooccurrence][early]
	if want := (20.0 - 40) / 50; math.Abs(got.Value-want) > 1e-12 || got.Low >= want || got.High <= want {
		t.Errorf("got %+v, want %v", got, want)
	}
}

// scipy.stats.ttest_ind_from_stats(0.5, 0.4, 16, 0.2, 0.6, 9, equal_var=False) gives the p.
func TestChangeIsWelchsTest(t *testing.T) {
	a := Estimate{Value: 0.2, Uses: 30, variance: 0.36 / 9, units: 9, meetings: 6}
	b := Estimate{Value: 0.5, Uses: 50, variance: 0.16 / 16, units: 16, meetings: 25}
	got := Change(a, b)
	// The degrees of freedom are 12.1, which the interval rounds to 12.
	margin := 2.178813 * math.Sqrt(0.05)
	want := []float64{0.3, 0.20435579, 0.3 - margin, 0.3 + margin}
	if !floats.EqualApprox([]float64{got.Value, got.P, got.Low, got.High}, want, 1e-6) {
		t.Errorf("got %+v", got)
	}
	a.meetings, b.meetings = 1, 3
	if got := Change(a, b); math.Abs(got.Value-0.3) > 1e-12 || !math.IsNaN(got.P) || !strings.Contains(got.Note, "meet 4 times") {
		t.Errorf("after four meetings: %+v", got)
	}
}

func TestTooFewUnitsGiveAReasonAndNoNumber(t *testing.T) {
	c := usestest.New(1)
	c.AddToFirst(4, early, 100, among("farm", "mouse"))
	c.Add(early, 20, among("farm", "cow"))
	c.Add(late, 20, among("farm", "mouse"))
	c.AddToFirst(3, late, 100, among("farm", "cow"))
	estimates := NewAxis(c.Sample("mouse", "cow"), "cow").Measure("mouse")
	similarity := estimates[Similarity]
	for note, e := range map[string]Estimate{
		"used in 4 units of early":       similarity[early],
		"4 units of early":               estimates[Cooccurrence][early],
		"cow is used in 3 units of late": similarity[late],
		"of early, and 5 are needed":     Change(similarity[early], similarity[late]),
	} {
		if !math.IsNaN(e.Value) || !math.IsNaN(e.Low) || !math.IsNaN(e.P) || !strings.Contains(e.Note, note) {
			t.Errorf("got %+v, want the note %q", e, note)
		}
	}
}

// Of 200 words that keep their relation to the pole, about 10 have p < 0.05 by chance.
func TestWithoutAChangeOneWordInTwentySeemsToHaveOne(t *testing.T) {
	c := usestest.New(3)
	var words []string
	for i := range 200 {
		words = append(words, fmt.Sprint("word", i))
	}
	for period := range 2 {
		c.Add(period, 1000, among("farm", "cow"))
		for _, word := range words {
			c.Add(period, 20, "@farm @desk "+word+" @ship @farm")
		}
	}
	axis := NewAxis(c.Sample(append(words, "cow")...), "cow")
	significant := 0
	for _, word := range words {
		similarity := axis.Measure(word)[Similarity]
		change := Change(similarity[early], similarity[late])
		if math.IsNaN(change.P) {
			t.Fatalf("%s is not tested: %+v", word, change)
		}
		if change.P < 0.05 {
			significant++
		}
	}
	if significant < 2 || significant > 22 {
		t.Errorf("%d words have p < 0.05", significant)
	}
}
