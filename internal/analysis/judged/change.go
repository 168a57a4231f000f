package judged

import (
	"cmp"
	"maps"
	"math"
	"slices"

	"gonum.org/v1/gonum/stat"
)

// Share is how many of a period's judged uses have a sense, with a 95% interval.
type Share struct {
	Sense, Period    string
	Uses, Of         int
	Share, Low, High float64
}

// shares returns a Share for each sense, the commonest first, in each period that has a use with a sense.
func shares(uses []Use, senses map[string]string, periods []string) (all []Share) {
	uses = slices.DeleteFunc(slices.Clone(uses), func(u Use) bool { return senses[u.ID] == "" })
	bySense, byPeriod := groupBy(uses, func(u Use) string { return senses[u.ID] }), groupBy(uses, func(u Use) string { return u.Period })
	for _, sense := range slices.SortedFunc(maps.Keys(bySense), func(a, b string) int {
		return cmp.Or(len(bySense[b])-len(bySense[a]), len(a)-len(b), cmp.Compare(a, b))
	}) {
		for _, period := range periods {
			if byPeriod[period] != nil {
				share := shareOf(byPeriod[period], func(u Use) bool { return senses[u.ID] == sense })
				share.Sense, share.Period = sense, period
				all = append(all, share)
			}
		}
	}
	return all
}

// shareOf returns the share of the uses that have a property, with Wilson's interval. Where uses of one unit are alike, it counts
// them as fewer: as many as would give, if independent, the variance that the units show. If all agree, each unit counts once.
func shareOf(uses []Use, has func(Use) bool) Share {
	const z = 1.959964
	s := Share{Of: len(uses), Uses: len(groupBy(uses, has)[true])}
	n := float64(s.Of)
	s.Share = float64(s.Uses) / n
	units, variance := groupBy(uses, func(u Use) string { return u.Unit }), 0.0
	for _, unit := range slices.Sorted(maps.Keys(units)) {
		excess := (float64(len(groupBy(units[unit], has)[true])) - s.Share*float64(len(units[unit]))) / n
		variance += excess * excess
	}
	if s.Uses == 0 || s.Uses == s.Of || len(units) == 1 {
		n = float64(len(units))
	} else if variance > 0 {
		n = min(n, s.Share*(1-s.Share)/variance)
	}
	centre, margin := s.Share+z*z/(2*n), z*math.Sqrt(s.Share*(1-s.Share)/n+z*z/(4*n*n))
	s.Low, s.High = min(max((centre-margin)/(1+z*z/n), 0), s.Share), max(min((centre+margin)/(1+z*z/n), 1), s.Share)
	return s
}

// Change compares a word's senses in two periods, as SemEval-2020 Task 1 and the DWUG data sets do.
type Change struct {
	A, B         string
	UsesA, UsesB int
	// Graded is the Jensen-Shannon distance between the senses' shares, from 0 for the same shares to 1 for no sense in common.
	Graded float64
	// Gained and Lost list the senses that are rare in one period and attested in the other. The word changed if there is any.
	Gained, Lost []string
}

// changes returns a Change for each pair whose periods both have shares.
func changes(shares []Share, pairs [][2]string) (all []Change) {
	byPeriod := groupBy(shares, func(s Share) string { return s.Period })
	for _, pair := range pairs {
		a, b := byPeriod[pair[0]], byPeriod[pair[1]]
		if a == nil || b == nil {
			continue
		}
		c := Change{A: pair[0], B: pair[1], UsesA: a[0].Of, UsesB: b[0].Of, Gained: []string{}, Lost: []string{}}
		var p, q []float64
		for i := range a {
			p, q = append(p, a[i].Share), append(q, b[i].Share)
			if a[i].rare() && b[i].attested() {
				c.Gained = append(c.Gained, a[i].Sense)
			} else if b[i].rare() && a[i].attested() {
				c.Lost = append(c.Lost, a[i].Sense)
			}
		}
		c.Graded = math.Sqrt(min(max(stat.JensenShannon(p, q)/math.Ln2, 0), 1))
		all = append(all, c)
	}
	return all
}

// rare reports whether the sense has at most a hundredth of the uses, rounded and held between 1 and 3. A few may be slips.
func (s Share) rare() bool { return s.Uses <= min(max(int(math.RoundToEven(float64(s.Of)/100)), 1), 3) }

// attested reports whether it has at least a tenth of them, rounded and held between 3 and 5.
func (s Share) attested() bool {
	return s.Uses >= min(max(int(math.RoundToEven(float64(s.Of)/10)), 3), 5) && !s.rare()
}
