package cause

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strings"

	"lexshift/internal/analysis/uses"
)

const (
	// kindUses is how many uses of each period a kind is sought among.
	kindUses = 600
	// A kind's lead is its share in one period less kindRatio times its share in the other. It must reach leastLead.
	kindRatio, leastLead = 2, 1.0 / 8
	// leastZ is by how many standard errors its share must have moved. That is more than the usual two, since the
	// kind is the best of many cuts, on either of two sides.
	leastZ = 3.5
)

// kindView describes a use by what is talked about around it and by the words right beside it.
var kindView = uses.View{Window: uses.Context.Window, Slots: uses.Frame.Slots}

// scoredUse is a use with its side, and with how much it looks like those of the second side rather than the first.
type scoredUse struct {
	uses.Use
	side  int
	score float64
}

// kinds returns the signal of the kind of use that came or went most, and words the other too if one came and one went.
// A kind is the uses that look most like one period's to a model which has not seen their own unit. So it is found in
// some units and confirmed in others, and neither chance nor one author's habit makes one.
func (w word) kinds() Signal {
	scored := w.scoredUses()
	best, bestLead := Signal{Left: math.NaN()}, 0.0
	var described []string
	for _, side := range []int{1, 0} {
		if s := w.kindOf(side, scored); s.holds {
			described = append(described, s.because)
			if lead := leadOf(s.Shares, side); lead > bestLead {
				best, bestLead = s, lead
			}
		}
		slices.Reverse(scored)
	}
	best.because = strings.Join(described, "; ")
	return best
}

// scoredUses returns a sample of the uses outside reprints and other languages, from the highest score down.
// It returns none if a side has no such use.
func (w word) scoredUses() (scored []scoredUse) {
	var own [2][]uses.Use
	for side := range own {
		own[side] = slices.DeleteFunc(slices.Clone(w.uses[side]), func(u uses.Use) bool { return u.Reprint || u.Foreign })
		slices.SortFunc(own[side], uses.ByLot)
		own[side] = own[side][:min(kindUses, len(own[side]))]
		if len(own[side]) == 0 {
			return nil
		}
	}
	scores := w.space.Likeness(own[1], own[0], w.whole)
	for _, side := range []int{1, 0} {
		for _, u := range own[side] {
			scored = append(scored, scoredUse{u, side, scores[len(scored)]})
		}
	}
	slices.SortStableFunc(scored, func(a, b scoredUse) int { return cmp.Compare(b.score, a.score) })
	return scored
}

func leadOf(shares [2]float64, side int) float64 { return shares[side] - kindRatio*shares[1-side] }

// kindOf returns the signal of as many of the first uses as give a side the largest lead. It takes those most like the side first.
func (w word) kindOf(side int, scored []scoredUse) (s Signal) {
	var totals, counts [2]float64
	for _, u := range scored {
		totals[u.side]++
	}
	size := 0
	for i, u := range scored {
		counts[u.side]++
		shares := [2]float64{counts[0] / totals[0], counts[1] / totals[1]}
		endsTie := i+1 == len(scored) || scored[i+1].score != u.score
		if endsTie && leadOf(shares, side) > leadOf(s.Shares, side) {
			s.Shares, size = shares, i+1
		}
	}
	if leadOf(s.Shares, side) < leastLead || s.moved() < leastZ*w.errorOfMove(scored, size, s.Shares) {
		return Signal{}
	}
	var inside, others []uses.Use
	units := map[int64]bool{}
	for i, u := range scored {
		if u.side != side {
			others = append(others, u.Use)
		} else if i < size {
			inside = append(inside, u.Use)
			units[w.space.Unit(&u.Use)] = true
		}
	}
	s.What = strings.Join(w.space.Spell(w.space.Telling(inside, others), 3), ", ")
	s.Left, s.holds = math.NaN(), len(units) >= fewestOfKind
	s.because = w.describeKind(s, side)
	return s
}

// errorOfMove returns the standard error of the difference between the shares that the first few uses have of each side.
// It takes whole units as the draws, and is never less than it would be for independent uses.
func (w word) errorOfMove(scored []scoredUse, few int, shares [2]float64) float64 {
	var totals [2]float64
	residuals := [2]map[int64]float64{{}, {}}
	for i, u := range scored {
		residual := -shares[u.side]
		if i < few {
			residual++
		}
		totals[u.side]++
		residuals[u.side][w.space.Unit(&u.Use)] += residual
	}
	var ofUnits float64
	for side, byUnit := range residuals {
		units := float64(len(byUnit))
		for _, residual := range byUnit {
			part := residual / totals[side]
			ofUnits += part * part * units / max(units-1, 1)
		}
	}
	pooled := float64(few) / float64(len(scored))
	ofUses := pooled * (1 - pooled) * (1/totals[0] + 1/totals[1])
	return math.Sqrt(max(ofUnits, ofUses))
}

// describeKind words the kind of a side, as in "gained a kind of use with screen, click (0% to 48%)".
// Of groups it says "a kind of use with screen, click (48% in south, 0% in north)".
func (w word) describeKind(s Signal, side int) string {
	kind := "a kind of use"
	if s.What != "" {
		kind += " with " + s.What
	}
	own, other := w.space.Periods[w.periods[side]], w.space.Periods[w.periods[1-side]]
	if own.IsGroup {
		return fmt.Sprintf("%s (%.0f%% in %s, %.0f%% in %s)", kind, 100*s.Shares[side], own.Name, 100*s.Shares[1-side], other.Name)
	}
	return fmt.Sprintf("%s %s (%.0f%% to %.0f%%)", [2]string{"lost", "gained"}[side], kind, 100*s.Shares[0], 100*s.Shares[1])
}
