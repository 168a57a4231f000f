package judged

import (
	"cmp"
	"fmt"
	"maps"
	"math"
	"slices"
	"strings"

	"lexshift/internal/stats"

	"gonum.org/v1/gonum/stat"
	"gonum.org/v1/gonum/stat/combin"
)

// Share is how many of a period's judged uses have a sense, with a 95% interval.
type Share struct {
	Sense, Period    string
	Uses             float64 // in which a use of two senses counts a half
	Of               int     // the uses that have any sense
	Asked            int     // those and the undecided ones
	Share, Low, High float64
	independent      float64 // as how many independent uses the Of count
}

// shares returns a Share for each sense, the commonest first, in each period that has a use with a sense.
func shares(uses []Use, senses map[string]string, periods []string) (all []Share) {
	asked, totals, byPeriod := map[string]int{}, map[string]float64{}, map[string][]Use{}
	for _, u := range uses {
		answer, wasJudged := senses[u.ID]
		if wasJudged {
			asked[u.Period]++
		}
		if answer != "" {
			byPeriod[u.Period] = append(byPeriod[u.Period], u)
		}
		for _, sense := range Parts(answer) {
			totals[sense] += weight(answer, sense)
		}
	}
	for _, sense := range slices.SortedFunc(maps.Keys(totals), func(a, b string) int {
		return cmp.Or(cmp.Compare(totals[b], totals[a]), len(a)-len(b), cmp.Compare(a, b))
	}) {
		for _, period := range periods {
			if byPeriod[period] != nil {
				share := shareOf(byPeriod[period], func(u Use) float64 { return weight(senses[u.ID], sense) })
				share.Sense, share.Period, share.Asked = sense, period, asked[period]
				all = append(all, share)
			}
		}
	}
	return all
}

// shareOf returns the mean weight of some uses, with Wilson's interval. Where uses of one unit are alike, it counts
// them as fewer: as many as would give, if independent, the variance that the units show. If all agree, each unit counts once.
func shareOf(uses []Use, weightOf func(Use) float64) Share {
	const z = 1.959964
	total := func(some []Use) (sum float64) {
		for _, u := range some {
			sum += weightOf(u)
		}
		return sum
	}
	s := Share{Of: len(uses), Uses: total(uses)}
	n := float64(s.Of)
	s.Share = s.Uses / n
	units, variance := groupBy(uses, func(u Use) string { return u.Unit }), 0.0
	for _, unit := range slices.Sorted(maps.Keys(units)) {
		excess := (total(units[unit]) - s.Share*float64(len(units[unit]))) / n
		variance += excess * excess
	}
	if s.Uses == 0 || s.Uses == n || len(units) == 1 {
		n = float64(len(units))
	} else if variance > 0 {
		n = min(n, s.Share*(1-s.Share)/variance)
	}
	s.independent = n
	s.Low, s.High = stats.Wilson(s.Share, n, z)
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
	// Moved lists the senses whose share differs by more than chance, each with its Share in the two periods.
	Moved [][2]Share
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
		level := 0.05
		if len(a) > 2 { // each sense is one more try; of two, the second only mirrors the first
			level /= float64(len(a))
		}
		var p, q []float64
		for i := range a {
			p, q = append(p, a[i].Share), append(q, b[i].Share)
			if a[i].rare() && b[i].attested() {
				c.Gained = append(c.Gained, a[i].Sense)
			} else if b[i].rare() && a[i].attested() {
				c.Lost = append(c.Lost, a[i].Sense)
			}
			if fisher(a[i], b[i]) <= level {
				c.Moved = append(c.Moved, [2]Share{a[i], b[i]})
			}
		}
		c.Graded = math.Sqrt(min(max(stat.JensenShannon(p, q)/math.Ln2, 0), 1))
		all = append(all, c)
	}
	return all
}

// Changed reports whether a sense was gained or lost.
func (c Change) Changed() bool { return len(c.Gained)+len(c.Lost) > 0 }

// Note says, of a word that gained and lost no sense, what was looked for and which shares moved all the same. Else it is "".
func (c Change) Note() string {
	const rule = "no sense is nearly absent from one period and well attested in the other"
	if c.Changed() {
		return ""
	}
	if c.Moved == nil {
		return rule + ", and no share differs by more than chance"
	}
	var moves []string
	for _, m := range c.Moved {
		moves = append(moves, fmt.Sprintf("%s goes from %.0f%% to %.0f%%", m[0].Sense, 100*m[0].Share, 100*m[1].Share))
	}
	return "the shares moved (" + strings.Join(moves, "; ") + "), but " + rule
}

// fisher returns how often chance makes two shares differ as much: twice the smaller tail of Fisher's exact test, on their independent uses.
func fisher(a, b Share) float64 {
	sizeA, sizeB := math.Round(a.independent), math.Round(b.independent)
	inA := math.Round(a.Share * sizeA)
	inBoth := inA + math.Round(b.Share*sizeB)
	var atMost, atLeast float64
	for k := max(0, inBoth-sizeB); k <= min(sizeA, inBoth); k++ {
		ways := combin.LogGeneralizedBinomial(sizeA, k) + combin.LogGeneralizedBinomial(sizeB, inBoth-k)
		chance := math.Exp(ways - combin.LogGeneralizedBinomial(sizeA+sizeB, inBoth))
		if k <= inA {
			atMost += chance
		}
		if k >= inA {
			atLeast += chance
		}
	}
	return min(2*min(atMost, atLeast), 1)
}

// rare reports whether the sense has at most a hundredth of the uses, rounded and held between 1 and 3. A few may be slips.
// As in the DWUGs, the undecided uses count among those. A sense with over a quarter of the uses is never rare, however few they are.
func (s Share) rare() bool {
	asked := float64(s.Asked)
	return s.Uses <= min(max(math.RoundToEven(asked/100), 1), 3) && s.Uses <= asked/4
}

// attested reports whether it has at least a tenth of them, rounded and held between 3 and 5.
func (s Share) attested() bool {
	return s.Uses >= min(max(math.RoundToEven(float64(s.Asked)/10), 3), 5) && !s.rare()
}
