// Package onset dates the change of a word from the dates of the documents that use it.
//
// Each use is scored by how much it looks like the later ones, by a model that has not seen its unit. A rise of any length is
// then fitted to those scores over time. For a word that appears or vanishes, it is fitted to the documents that have the word.
// A turn is sought first in the time of the two periods that are compared, and then in all the years that were read.
// Where the senses of the uses are known, the same rise is fitted to a sense's share.
package onset

import (
	"fmt"
	"math"
	"slices"
	"strings"

	"lexshift/internal/analysis/uses"
	"lexshift/internal/input/date"
	"lexshift/internal/period"
	"lexshift/internal/say"
	"lexshift/internal/stats"
)

// The kinds of turn.
const (
	Rises    = "rises"    // a new use
	Fades    = "fades"    // an old use dies out
	Appears  = "appears"  // the word itself
	Vanishes = "vanishes" // the word itself
)

// OutsidePair is the part of a note which says that a turn lies before both periods of its pair, or after them.
const OutsidePair = "this is outside the time of the periods that are compared"

// Turn is one change in a word's history. If none was found, only Note is set.
type Turn struct {
	Kind string
	// Onset is the first year or month of the change, Low and High its 95% interval, and Established that by which half is done.
	Onset, Low, High, Established date.Date
	// Before and After are the shares of the word's uses that show the use which rises or fades, before the onset and from
	// the end of the change on. For a word that appears or vanishes, they are shares of the documents.
	Before, After float64
	P             float64 // how often chance would give so clear a turn at any time
	Note          string
	Curve         []Point
	// Examples are early uses of the sample that clearly show what rises or appears, or late ones of what goes.
	Examples []uses.Novel

	rise rise
	// partial says that the word was in use before it rose, or stayed so after it fell, as another of its waves shows.
	partial bool
}

// fitted returns the share that the turn's rise gives a time.
func (t Turn) fitted(time int) float64 { return t.Before + (t.After-t.Before)*t.rise.at(time) }

// Point is the share at one time.
type Point struct {
	Date                     date.Date
	Count                    int // of the uses or documents that the share is of
	Share, Low, High, Fitted float64
}

const (
	// level is the largest P of a turn that is given.
	level = 0.05
	// looks is about how many independent tests it amounts to, to try every time for a turn.
	looks = 12
	// fewestUses is what a word needs on each side of a turn in its contexts.
	fewestUses = 10
	// leastShift is the change of a share that makes a further turn large.
	leastShift = 0.2
	// examples is how many are given.
	examples = 5
)

// Dater dates words in one sample. Any number of goroutines may use it.
type Dater struct {
	space          *uses.Space
	calendar       Calendar
	whole, context uses.Ordinary
	times          []int  // by document; undated also for one that was not read
	all            window // of the times
	gaps           Gaps

	pair     period.Pair
	compared window // the time of the pair's periods, and what lies between them
	// inOrder says that the pair's first period ends before its second begins, and so shows what is old.
	inOrder bool
}

// NewDater needs a sample with a pooled model. read names the run's periods that were read, beside the documents that are in none.
// Call For before Turns.
func NewDater(sample *uses.Sample, read []string) *Dater {
	space := uses.NewSpace(sample)
	d := &Dater{space: space, calendar: CalendarOf(sample.Documents), whole: space.Ordinary(uses.Whole), context: space.Ordinary(uses.Context), all: noTime}
	for _, document := range sample.Documents {
		time := undated
		if document.Period == uses.None || slices.Contains(read, sample.Periods[document.Period].Name) {
			time = d.calendar.timeOf(document.Date)
		}
		d.times = append(d.times, time)
		d.all = d.all.with(time)
	}
	d.gaps = d.calendar.gapsIn(d.times)
	return d
}

// For returns a dater of the changes between two of the sample's periods.
func (d Dater) For(pair period.Pair) *Dater {
	d.space = d.space.Comparing(pair)
	d.pair = pair
	a, b := noTime, noTime
	for document, time := range d.times {
		switch d.space.Documents[document].Period {
		case pair.A:
			a = a.with(time)
		case pair.B:
			b = b.with(time)
		}
	}
	d.inOrder = a != noTime && b != noTime && a.to <= b.from
	d.compared = window{min(a.from, b.from), max(a.to, b.to)}
	if d.compared == noTime {
		d.compared = d.all
	}
	return &d
}

// Turns returns the turn that parts a word's use in the pair's first period from that in its second, and then any others
// in order of time. If there is none, it returns one with the reason.
func (d *Dater) Turns(word string) []Turn {
	dated := slices.DeleteFunc(slices.Clone(d.space.Of[word]), func(u uses.Use) bool { return d.times[u.Document] == undated || u.Reprint })
	if len(dated) == 0 && len(d.space.Of[word]) == 0 && d.all != noTime {
		return []Turn{{Note: "no dated document has it"}}
	} else if len(dated) == 0 {
		return []Turn{{Note: "no dated document has it; give dates in the file names or with ingest --metadata"}}
	} else if d.all.from == d.all.to {
		return []Turn{{Note: "all dated documents are from " + d.calendar.name(d.all.from)}}
	}
	d.space.SortByDate(dated)
	main, found := d.mainTurn(word, dated)
	if !found {
		return []Turn{{Note: "no turn stands out from chance in its " + say.Count(len(dated), "dated use") + d.yearsOfFew(word, len(dated))}}
	}
	main, ofFrequency := d.frequencyTurns(word, main)
	others := d.otherTurns(word, main, ofFrequency, dated)
	notes := d.cautions(main, word, len(dated))
	for _, other := range others {
		notes = append(notes, strings.TrimSuffix("it also turns "+d.during(other.rise.start())+": "+other.Note, ": "))
	}
	main.Note = strings.Join(notes, "; ")
	turns := append([]Turn{main}, others...)
	for i, turn := range turns {
		if turn.ofFrequency() {
			turn.Examples = d.examplesOf(turn, dated)
		}
		turns[i] = d.gaps.Cover(turn)
	}
	return turns
}

// yearsOfFew words the time of a word's uses, as in " (1987 to 1990)", if they are too few for any to have been passed over.
func (d *Dater) yearsOfFew(word string, count int) string {
	if count >= UsesInSpan {
		return ""
	}
	used := d.timeOfUse(word)
	if used.from == used.to {
		return " (" + d.calendar.name(used.from) + ")"
	}
	return " (" + d.calendar.name(used.from) + " to " + d.calendar.name(used.to) + ")"
}

// mainTurn tries the word's coming or going between the pair's periods, and then what parts their contexts. After that it
// tries the same two anywhere in the pair's time, and in all the years. A word that is rare in both periods, and far
// commoner at some other time, is dated by that time first.
func (d *Dater) mainTurn(word string, dated []uses.Use) (Turn, bool) {
	compared := d.between(dated, d.compared.from, d.compared.to+1)
	targets, weights, fewest := d.pairTargets(compared)
	if fewest < fewestUses && d.peaksOutsidePair(word) {
		if turns := d.riseAndFall(word); turns != nil {
			return turns[0], true
		}
	}
	if d.inOrder {
		if turn, found := d.turnInPair(word, comesOrGoes(d.inPair(word))); found {
			return turn, true
		}
	}
	if d.inOrder && fewest >= fewestUses {
		if turn, found := d.describe(compared).among(dated).turn(targets, weights); found {
			return turn, true
		}
	}
	if turn, found := d.turnInPair(word, comesOrGoes(d.atEnds(word))); found {
		return turn, true
	}
	if turn, found := d.sharpestTurn(compared, dated, 0); found {
		return turn, true
	}
	if turns := d.riseAndFall(word); turns != nil {
		return turns[0], true
	}
	if len(compared) == len(dated) {
		return Turn{}, false
	}
	return d.sharpestTurn(dated, dated, 0)
}

// pairTargets returns the target 1 for the uses of the pair's second period, and the weight 1 for those of either.
// fewest is the number of uses in the period that has fewer.
func (d *Dater) pairTargets(some []uses.Use) (targets, weights []float32, fewest int) {
	targets, weights = make([]float32, len(some)), make([]float32, len(some))
	var early, late int
	for i := range some {
		switch d.space.Period(&some[i]) {
		case d.pair.A:
			weights[i] = 1
			early++
		case d.pair.B:
			targets[i], weights[i] = 1, 1
			late++
		}
	}
	return targets, weights, min(early, late)
}

// otherTurns returns the turns before and after the main one, in order of time. One of contexts must be large too, since a
// century's drift alone is more than chance.
func (d *Dater) otherTurns(word string, main Turn, ofFrequency []Turn, dated []uses.Use) (others []Turn) {
	for _, part := range [][]uses.Use{d.between(dated, undated, main.rise.low), d.between(dated, main.rise.end(), math.MaxInt)} {
		if other, found := d.sharpestTurn(part, part, leastShift); found && other.P <= level/2 { // since two parts are tried
			others = append(others, other)
		}
	}
	for _, other := range ofFrequency {
		if main.ofFrequency() || !isSameChange(main, other) {
			other.Note = d.describeFrequency(word, other)
			others = append(others, other)
		}
	}
	slices.SortStableFunc(others, byStart)
	return others
}

// isSameChange reports whether a turn of a word's frequency tells what a turn of its contexts does. A word that gains or loses a use
// becomes commoner or rarer with it.
func isSameChange(main, ofFrequency Turn) bool {
	return ofFrequency.rise.low <= max(main.rise.end(), main.rise.high) && ofFrequency.rise.end() >= main.rise.low
}

// between returns those of some uses, which are in order of date, that are from one time up to and without another.
func (d *Dater) between(sorted []uses.Use, from, to int) []uses.Use {
	place := func(time int) int {
		at, _ := slices.BinarySearchFunc(sorted, time, func(u uses.Use, time int) int {
			if d.times[u.Document] < time {
				return -1
			}
			return 1
		})
		return at
	}
	return sorted[place(from):max(place(from), place(to))]
}

// cautions returns what a reader should know of a turn.
func (d *Dater) cautions(turn Turn, word string, dated int) (notes []string) {
	switch turn.Kind {
	case Fades:
		notes = append(notes, "a use dies out")
	case Appears, Vanishes:
		notes = append(notes, d.describeFrequency(word, turn))
	}
	if r := turn.rise; r.second != r.first {
		notes = append(notes, "a second wave begins "+d.during(r.second.start))
	}
	if turn.rise.low <= d.all.from+1 {
		notes = append(notes, "it may have begun before the texts do")
	}
	if !d.compared.meets(turn.rise) {
		notes = append(notes, OutsidePair)
	}
	lacking := 0
	for _, u := range d.space.Of[word] {
		if d.times[u.Document] == undated {
			lacking++
		}
	}
	if lacking > 0 {
		notes = append(notes, fmt.Sprintf("%d of %d uses have no date", lacking, lacking+dated))
	}
	return notes
}

// dated fills in a turn's dates and its curve, from cells whose values are shares and from their counts by time.
func (d *Dater) dated(turn Turn, r rise, shares []cell, counts map[int]int) Turn {
	d.setDates(&turn, r)
	turn.Before, _ = meanOf(shares, func(time int) bool { return time < r.start() && r.fitted.has(time) })
	turn.After, _ = meanOf(shares, func(time int) bool { return time >= r.end() && r.fitted.has(time) })
	turn.Curve = d.curve(shares, counts, turn.fitted)
	return turn
}

// setDates gives a turn its rise, and the dates that follow from that.
func (d *Dater) setDates(turn *Turn, r rise) {
	turn.rise = r
	turn.Onset, turn.Established = d.calendar.dateOf(r.start()), d.calendar.dateOf(r.half())
	turn.Low, turn.High = d.calendar.dateOf(r.low), d.calendar.dateOf(r.high)
}

// curve returns a point for each time of some cells, which it sorts. Without fitted, the points have NaN for that.
func (d *Dater) curve(shares []cell, counts map[int]int, fitted func(time int) float64) (points []Point) {
	slices.SortStableFunc(shares, func(a, b cell) int { return a.time - b.time })
	for len(shares) > 0 {
		time, size := shares[0].time, 1
		for size < len(shares) && shares[size].time == time {
			size++
		}
		share, weight := meanOf(shares[:size], func(int) bool { return true })
		p := Point{Date: d.calendar.dateOf(time), Count: counts[time], Share: share, Fitted: math.NaN()}
		if fitted != nil {
			p.Fitted = fitted(time)
		}
		p.Low, p.High = stats.Wilson(share, weight, 1.96)
		points, shares = append(points, p), shares[size:]
	}
	return points
}
