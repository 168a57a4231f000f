package onset

import (
	"math"
	"slices"

	"gonum.org/v1/gonum/stat/distuv"

	"lexshift/internal/analysis/uses"
)

// span is a word's uses in some text, and that text's tokens.
type span struct{ uses, tokens float64 }

// inPair returns a word's spans in the pair's two periods.
func (d *Dater) inPair(word string) (early, late span) {
	a, b, id := d.space.Periods[d.pair.A], d.space.Periods[d.pair.B], d.space.ID(word)
	return span{float64(a.Uses[id]), float64(a.Tokens)}, span{float64(b.Uses[id]), float64(b.Tokens)}
}

// atEnds returns a word's spans in the first quarter of the dated time and in the last. They show a word that came or went
// within a period.
func (d *Dater) atEnds(word string) (early, late span) {
	quarter := (d.last - d.first) / 4
	for document, time := range d.times {
		count, tokens := float64(d.space.Counts[word][int32(document)]), float64(d.space.Documents[document].Tokens)
		if time != undated && time <= d.first+quarter {
			early = span{early.uses + count, early.tokens + tokens}
		} else if time >= d.last-quarter {
			late = span{late.uses + count, late.tokens + tokens}
		}
	}
	return early, late
}

// comesOrGoes returns Appears or Vanishes for a word whose rate is so much higher in one span that its coming or going
// is the change, and else "". That takes ten times the rate, and fifty where the rarer span has uses enough to show a
// change of context: a word that takes on a new sense often grows tenfold too.
func comesOrGoes(early, late span) string {
	const enough = 5 * fewestUses
	before, after, times := early.uses/early.tokens, late.uses/late.tokens, 10.0
	if min(early.uses, late.uses) >= enough {
		times = 50
	}
	switch {
	case after >= times*before: // also for a word of the time between
		return Appears
	case before >= times*after:
		return Vanishes
	}
	return ""
}

// turnOfFrequency dates the rise or fall of the share of the documents that have a word. A count of uses would date
// the years of its fastest growth, and not its first. It finds nothing for the empty kind.
func (d *Dater) turnOfFrequency(word, kind string, dated []uses.Use) (Turn, bool) {
	if kind == "" {
		return Turn{}, false
	}
	var shares, rising []cell
	counts := map[int]int{}
	for document, time := range d.times {
		if time == undated {
			continue
		}
		c := cell{time: time, unit: d.space.Unit(&uses.Use{Document: int32(document), Position: 1}), value: float64(min(d.space.Counts[word][int32(document)], 1)), weight: 1}
		shares, counts[time] = append(shares, c), counts[time]+1
		if kind == Vanishes {
			c.value = 1 - c.value
		}
		rising = append(rising, c)
	}
	turn := Turn{Kind: kind, P: min(1, max(looks*chanceOfStep(rising, newSeries(rising).step()), 1e-300))}
	if !(turn.P <= level) {
		return Turn{}, false
	}
	var all []uses.Novel
	for _, u := range dated {
		all = append(all, uses.Novel{Use: u})
	}
	turn.Examples = d.firstOf(all, kind == Vanishes)
	return d.dated(turn, fitRise(rising), shares, counts), true
}

// isNearlyAbsent reports whether a word hardly occurs before it appears, or after it vanishes, in the run's other periods too.
// Otherwise it only becomes more common, or rarer.
func (d *Dater) isNearlyAbsent(word string, turn Turn) bool {
	absent, present, beyond := turn.Before, turn.After, d.space.Periods[:d.pair.A]
	if turn.Kind == Vanishes {
		absent, present, beyond = turn.After, turn.Before, d.space.Periods[d.pair.B+1:]
	}
	early, late := d.inPair(word)
	rate := max(early.uses/early.tokens, late.uses/late.tokens)
	hasIt := func(p uses.Period) bool { return float64(p.Uses[d.space.ID(word)]) > rate*float64(p.Tokens)/10 }
	return absent <= present/10 && !slices.ContainsFunc(beyond, hasIt)
}

// chanceOfStep returns how often the cells from a time on would lie so far above the others by chance, with whole units
// as the independent draws, by the normal approximation.
func chanceOfStep(cells []cell, step int) float64 {
	mean, total := meanOf(cells, func(int) bool { return true })
	_, late := meanOf(cells, func(time int) bool { return time >= step })
	places, pulls := map[int64]int{}, []float64(nil)
	for _, c := range cells {
		if _, seen := places[c.unit]; !seen {
			places[c.unit], pulls = len(pulls), append(pulls, 0)
		}
		side := -late / total
		if c.time >= step {
			side++
		}
		pulls[places[c.unit]] += c.weight * side * (c.value - mean)
	}
	var sum, squares float64
	for _, pull := range pulls {
		sum, squares = sum+pull, squares+pull*pull
	}
	return distuv.UnitNormal.CDF(-sum / math.Sqrt(squares)) // Survival rounds a far tail to 0
}

// meanOf returns the weighted mean of the cells at some times, and their weight.
func meanOf(cells []cell, at func(time int) bool) (mean, weight float64) {
	for _, c := range cells {
		if at(c.time) {
			mean, weight = mean+c.weight*c.value, weight+c.weight
		}
	}
	return mean / weight, weight
}
