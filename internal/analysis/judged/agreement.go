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
	scales := groupBy(judgments, func(j Judgment) string { return map[bool]string{false: j.Word}[ofPairs] })
	var observed, expected float64
	for _, name := range slices.Sorted(maps.Keys(scales)) {
		units := sharedUnits(scales[name])
		ownObserved, ownExpected := disagreements(units, ofPairs)
		a.Shared, observed, expected = a.Shared+len(units), observed+ownObserved, expected+ownExpected
	}
	if a.Alpha = math.NaN(); expected > 0 {
		a.Alpha = 1 - observed/expected
	}
	return a
}

// sharedUnits returns the values of each item that has at least two: its grades, or a number for each of its senses.
func sharedUnits(judgments []Judgment) (units [][]float64) {
	senses := slices.Sorted(maps.Keys(groupBy(judgments, func(j Judgment) string { return j.Sense })))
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

// disagreements returns that within the units and that which chance would give; alpha is 1 - observed / expected. Nominal values
// disagree by 1 if they differ. Ordinal ones disagree by the squared difference of their mean ranks among all the values.
func disagreements(units [][]float64, ordinal bool) (observed, expected float64) {
	counts, ranks, total := map[float64]float64{}, map[float64]float64{}, 0.0
	for _, value := range slices.Concat(units...) {
		counts[value]++
	}
	values := slices.Sorted(maps.Keys(counts))
	for _, value := range values {
		ranks[value], total = total+counts[value]/2, total+counts[value]
	}
	disagreement := func(a, b float64) float64 {
		if ordinal || a == b {
			return (ranks[a] - ranks[b]) * (ranks[a] - ranks[b])
		}
		return 1
	}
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
