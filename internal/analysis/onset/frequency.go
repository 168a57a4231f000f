package onset

import (
	"math"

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

// atEnds returns a word's spans in the first quarter of the pair's time and in the last. They show a word that came or went
// within a period.
func (d *Dater) atEnds(word string) (early, late span) {
	from, to := d.compared.from, d.compared.to
	quarter := (to - from) / 4
	return d.spanIn(word, window{from, from + quarter}), d.spanIn(word, window{to - quarter, to})
}

func (d *Dater) spanIn(word string, w window) (s span) {
	counts := d.space.Counts[word]
	for document, time := range d.times {
		if w.has(time) {
			s.uses += float64(counts[int32(document)])
			s.tokens += float64(d.space.Documents[document].Tokens)
		}
	}
	return s
}

// timeOfUse returns the time from a word's first use to its last.
func (d *Dater) timeOfUse(word string) window {
	used := noTime
	for document := range d.space.Counts[word] {
		used = used.with(d.times[document])
	}
	return used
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

// turnInPair dates a word's coming or going in the pair's time, and finds nothing for the empty kind. It follows the turn
// into other years, but not past the word's peak.
func (d *Dater) turnInPair(word, kind string) (Turn, bool) {
	reach := d.all
	switch kind {
	case Appears:
		reach.to = max(d.compared.to, d.peak(word, d.all).to)
	case Vanishes:
		reach.from = min(d.compared.from, d.peak(word, d.all).from)
	default:
		return Turn{}, false
	}
	return d.turnOfFrequency(word, kind, d.compared, reach)
}

// turnOfFrequency dates the rise or fall of the share of the documents that have a word. A count of uses would date
// the years of its fastest growth, and not its first.
// It seeks the turn within one window, and may follow it as far as another reaches.
func (d *Dater) turnOfFrequency(word, kind string, within, reach window) (Turn, bool) {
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
	inside := newSeries(within.cells(rising))
	if len(inside.times) < 2 {
		return Turn{}, false
	}
	turn := Turn{Kind: kind, P: min(1, max(looks*chanceOfShares(inside.cells, inside.step()), 1e-300))}
	if !(turn.P <= level) {
		return Turn{}, false
	}
	return d.dated(turn, fitWithin(rising, within, reach), shares, counts), true
}

// examplesOf returns the first uses of a word that appears, and the last of one that vanishes. A partial turn has those of its own time.
func (d *Dater) examplesOf(turn Turn, dated []uses.Use) []uses.Novel {
	if turn.partial && turn.Kind == Appears {
		dated = d.between(dated, turn.rise.start(), math.MaxInt)
	} else if turn.partial {
		dated = d.between(dated, undated, turn.rise.end())
	}
	var all []uses.Novel
	for _, u := range dated {
		all = append(all, uses.Novel{Use: u})
	}
	return d.firstOf(all, turn.Kind == Vanishes)
}

// describeFrequency words a turn of the word's own frequency. It names any use that lies before its coming or after its going.
// A word that the earliest texts have does not appear, nor does one vanish that the latest have.
func (d *Dater) describeFrequency(word string, turn Turn) string {
	used, nearlyAbsent := d.timeOfUse(word), d.isNearlyAbsent(word, turn)
	switch {
	case turn.Kind == Appears && (!nearlyAbsent || used.from == d.all.from):
		return "the word becomes more common"
	case turn.Kind == Vanishes && (!nearlyAbsent || used.to == d.all.to):
		return "the word becomes rarer"
	case turn.Kind == Appears && used.from < turn.rise.start():
		return "the word appears (but its first use is in " + d.calendar.name(used.from) + ")"
	case turn.Kind == Vanishes && used.to >= turn.rise.end():
		return "the word vanishes (but its last use is in " + d.calendar.name(used.to) + ")"
	}
	return "the word " + turn.Kind
}

// isNearlyAbsent reports whether a word hardly occurs before it appears, or after it vanishes. That must hold beyond the time
// of the fit too, in each of the run's periods and in the texts outside them, and in the years there that have most of it.
func (d *Dater) isNearlyAbsent(word string, turn Turn) bool {
	r := turn.rise
	absent, present, inUse := turn.Before, turn.After, window{r.end(), r.fitted.to}
	rare, isBeyond := window{d.all.from, r.start() - 1}, func(time int) bool { return time < r.fitted.from }
	if turn.Kind == Vanishes {
		absent, present, inUse = turn.After, turn.Before, window{r.fitted.from, r.start() - 1}
		rare, isBeyond = window{r.end(), d.all.to}, func(time int) bool { return time > r.fitted.to }
	}
	if turn.partial || d.isEstablished(word, d.peak(word, rare), present/10) {
		return false
	}
	beyond := map[int]span{} // by period
	for i, document := range d.space.Documents {
		if d.times[i] != undated && isBeyond(d.times[i]) {
			s := beyond[document.Period]
			beyond[document.Period] = span{s.uses + float64(d.space.Counts[word][int32(i)]), s.tokens + float64(document.Tokens)}
		}
	}
	usual := d.spanIn(word, inUse)
	for _, s := range beyond {
		if s.uses/s.tokens > usual.uses/usual.tokens/10 {
			return false
		}
	}
	return absent <= present/10
}

// isEstablished reports whether a window of three times or more has a word in ten documents, and in more than some share of all.
func (d *Dater) isEstablished(word string, w window, share float64) bool {
	var documents, having float64
	for document, time := range d.times {
		if w.has(time) {
			documents++
			having += float64(min(d.space.Counts[word][int32(document)], 1))
		}
	}
	return w.to-w.from >= 2 && having >= 10 && having > share*documents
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

// chanceOfShares is chanceOfStep for cells that are each 0 or 1. A few years in which no document has a word show no spread,
// and would pass for certain. So it is at least the chance if every document had the word with one probability, as their mean.
func chanceOfShares(cells []cell, step int) float64 {
	mean, total := meanOf(cells, func(int) bool { return true })
	lateMean, late := meanOf(cells, func(time int) bool { return time >= step })
	z := (lateMean - mean) * late / math.Sqrt(mean*(1-mean)*late*(total-late)/total)
	return max(chanceOfStep(cells, step), distuv.UnitNormal.CDF(-z))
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
