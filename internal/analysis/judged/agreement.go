package judged

import (
	"maps"
	"math"
	"slices"
)

// Agreement says how far the people who judged the same things agree.
type Agreement struct {
	Annotators, Judgments int
	Shared                int // the uses or pairs that two people or more could judge
	// Alpha is Krippendorff's: 1 is full agreement and 0 that of chance. It is NaN if no item is shared, or all got one value.
	Alpha float64
}

// agreementOf takes judgments of one basis. Senses are nominal values, and grades ordinal. A sense belongs to its word, so over
// several words the chance of agreeing on one is reckoned within each: otherwise merely knowing the word would pass for agreement.
func agreementOf(judgments []Judgment) Agreement {
	ofPairs := judgments[0].Basis() == OfPairs
	a := Agreement{Annotators: len(groupBy(judgments, func(j Judgment) string { return j.Annotator })), Judgments: len(judgments)}
	scales := map[string][]Judgment{"": judgments}
	if !ofPairs {
		scales = groupBy(judgments, func(j Judgment) string { return j.Word })
	}
	var observed, expected float64
	for _, name := range slices.Sorted(maps.Keys(scales)) {
		answers := slices.Sorted(maps.Keys(groupBy(scales[name], func(j Judgment) string { return j.Sense })))
		units := sharedUnits(scales[name], answers)
		disagreement := func(a, b float64) float64 { return senseDistance(answers[int(a)], answers[int(b)]) }
		if ofPairs {
			disagreement = rankDistance(units)
		}
		ownObserved, ownExpected := disagreements(units, disagreement)
		a.Shared, observed, expected = a.Shared+len(units), observed+ownObserved, expected+ownExpected
	}
	if a.Alpha = math.NaN(); expected > 0 {
		a.Alpha = 1 - observed/expected
	}
	return a
}

// sharedUnits returns the values of each item that has at least two: its grades, or the place of each of its senses in a list.
func sharedUnits(judgments []Judgment, senses []string) (units [][]float64) {
	byItem := groupBy(judgments, Judgment.Item)
	for _, item := range slices.SortedFunc(maps.Keys(byItem), compareItems) {
		values := grades(byItem[item])
		for _, j := range byItem[item] {
			if j.Sense != "" {
				values = append(values, float64(slices.Index(senses, j.Sense)))
			}
		}
		if slices.Sort(values); len(values) > 1 {
			units = append(units, values)
		}
	}
	return units
}

// senseDistance returns the weight that two answers do not share: 0 for the same senses, 1 for none in common, and .5 for 0 against 0+1.
func senseDistance(a, b string) float64 {
	shared := 0.0
	for _, sense := range Parts(a) {
		shared += min(weight(a, sense), weight(b, sense))
	}
	return 1 - shared
}

// rankDistance returns how ordinal values disagree: by the squared difference of their mean ranks among all the units' values.
func rankDistance(units [][]float64) func(a, b float64) float64 {
	counts, ranks, below := countValues(units), map[float64]float64{}, 0.0
	for _, value := range slices.Sorted(maps.Keys(counts)) {
		ranks[value] = below + counts[value]/2
		below += counts[value]
	}
	return func(a, b float64) float64 { return (ranks[a] - ranks[b]) * (ranks[a] - ranks[b]) }
}

func countValues(units [][]float64) map[float64]float64 {
	counts := map[float64]float64{}
	for _, value := range slices.Concat(units...) {
		counts[value]++
	}
	return counts
}

// disagreements returns that within the units and that which chance would give; alpha is 1 - observed / expected.
func disagreements(units [][]float64, disagreement func(a, b float64) float64) (observed, expected float64) {
	counts, total := countValues(units), float64(len(slices.Concat(units...)))
	values := slices.Sorted(maps.Keys(counts))
	for _, unit := range units {
		sum := 0.0
		for _, a := range unit {
			for _, b := range unit {
				sum += disagreement(a, b)
			}
		}
		observed += sum / float64(len(unit)-1)
	}
	for _, a := range values {
		for _, b := range values {
			expected += counts[a] * counts[b] * disagreement(a, b) / (total - 1)
		}
	}
	return observed, expected
}
