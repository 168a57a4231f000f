// Package onset dates the change of a word from the dates of the documents that use it.
//
// Each use is scored by how much it looks like the later ones, by a model that has not seen its unit. A rise of any length is
// then fitted to those scores over time. For a word that appears or vanishes, it is fitted to the documents that have the word.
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
	// Examples are the earliest uses that clearly show what rises or appears, or the latest of what goes.
	Examples []uses.Novel

	rise rise
}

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
	// examples is how many are given.
	examples = 5
)

// Dater dates words in one sample. Any number of goroutines may use it.
type Dater struct {
	space          *uses.Space
	calendar       Calendar
	whole, context uses.Ordinary
	pair           period.Pair
	times          []int // by document; undated also for one that was not read
	first, last    int   // of the times
	gaps           Gaps
	// inOrder says that the pair's first period ends before its second begins, and so shows what is old.
	inOrder bool
}

// NewDater needs a sample with a pooled model, in which the documents between the pair's periods were read too.
// read names the periods that were.
func NewDater(sample *uses.Sample, pair period.Pair, read []string) *Dater {
	space := uses.NewSpace(sample.Comparing(pair))
	d := &Dater{space: space, calendar: CalendarOf(sample.Documents), whole: space.Ordinary(uses.Whole), context: space.Ordinary(uses.Context), pair: pair, first: math.MaxInt, last: math.MinInt}
	spans := map[int][]int{}
	for _, document := range sample.Documents {
		time := undated
		if document.Period == uses.None || slices.Contains(read, sample.Periods[document.Period].Name) {
			time = d.calendar.timeOf(document.Date)
		}
		if d.times = append(d.times, time); time != undated {
			spans[document.Period], d.first, d.last = append(spans[document.Period], time), min(d.first, time), max(d.last, time)
		}
	}
	d.gaps = d.calendar.gapsIn(d.times)
	d.inOrder = spans[pair.A] != nil && spans[pair.B] != nil && slices.Max(spans[pair.A]) <= slices.Min(spans[pair.B])
	return d
}

// Turns returns the turn that parts a word's use in the pair's first period from that in its second, and then any others
// in order of time. If there is none, it returns one with the reason.
func (d *Dater) Turns(word string) []Turn {
	dated := slices.DeleteFunc(slices.Clone(d.space.Of[word]), func(u uses.Use) bool { return d.times[u.Document] == undated || u.Reprint })
	if len(dated) == 0 {
		return []Turn{{Note: "no dated document has it; give dates in the file names or with ingest --metadata"}}
	} else if d.first == d.last {
		return []Turn{{Note: "all dated documents are from " + d.calendar.name(d.first)}}
	}
	d.space.SortByDate(dated)
	main, found := d.mainTurn(word, dated)
	if !found {
		return []Turn{{Note: "no turn stands out from chance in its " + say.Count(len(dated), "dated use")}}
	}
	turns, notes := []Turn{main}, d.cautions(main, word, len(dated))
	for _, part := range [][]uses.Use{d.between(dated, undated, main.rise.low), d.between(dated, main.rise.end(), math.MaxInt)} {
		if other, found := d.otherTurn(part); found {
			turns, notes = append(turns, other), append(notes, "it also turns "+d.during(other.rise.start()))
		}
	}
	turns[0].Note = strings.Join(notes, "; ")
	for i, turn := range turns {
		turns[i] = d.gaps.Cover(turn)
	}
	return turns
}

// mainTurn tries the word's coming or going between the pair's periods, then what parts their contexts, then the same two
// anywhere in the time.
func (d *Dater) mainTurn(word string, dated []uses.Use) (Turn, bool) {
	if d.inOrder {
		if turn, found := d.turnOfFrequency(word, comesOrGoes(d.inPair(word)), dated); found {
			return turn, true
		}
		targets, weights, sizes := make([]float32, len(dated)), make([]float32, len(dated)), map[int]int{}
		for i := range dated {
			period := d.space.Period(&dated[i])
			if sizes[period]++; period == d.pair.B {
				targets[i], weights[i] = 1, 1
			} else if period == d.pair.A {
				weights[i] = 1
			}
		}
		if min(sizes[d.pair.A], sizes[d.pair.B]) >= fewestUses {
			if turn, found := d.describe(dated).turn(targets, weights); found {
				return turn, true
			}
		}
	}
	if turn, found := d.turnOfFrequency(word, comesOrGoes(d.atEnds(word)), dated); found {
		return turn, true
	}
	return d.describe(dated).sharpestTurn(0)
}

// otherTurn looks for a further turn in some uses. It must be large too, since a century's drift alone is more than chance.
func (d *Dater) otherTurn(part []uses.Use) (Turn, bool) {
	const leastShift = 0.2
	if len(part) < 2*fewestUses {
		return Turn{}, false
	}
	return d.describe(part).sharpestTurn(leastShift)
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
	switch {
	case turn.Kind == Rises:
	case turn.Kind == Fades:
		notes = append(notes, "a use dies out")
	case d.isNearlyAbsent(word, turn):
		notes = append(notes, "the word "+turn.Kind)
	case turn.Kind == Appears:
		notes = append(notes, "the word becomes more common")
	default:
		notes = append(notes, "the word becomes rarer")
	}
	if r := turn.rise; r.second != r.first {
		notes = append(notes, "a second wave begins "+d.during(r.second.start))
	}
	if turn.rise.low <= d.first+1 {
		notes = append(notes, "it may have begun before the texts do")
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
	turn.rise = r
	turn.Onset, turn.Low, turn.High, turn.Established = d.calendar.dateOf(r.start()), d.calendar.dateOf(r.low), d.calendar.dateOf(r.high), d.calendar.dateOf(r.half())
	turn.Before, _ = meanOf(shares, func(time int) bool { return time < r.start() })
	turn.After, _ = meanOf(shares, func(time int) bool { return time >= r.end() })
	slices.SortStableFunc(shares, func(a, b cell) int { return a.time - b.time })
	for len(shares) > 0 {
		time, size := shares[0].time, 1
		for size < len(shares) && shares[size].time == time {
			size++
		}
		share, weight := meanOf(shares[:size], func(int) bool { return true })
		p := Point{Date: d.calendar.dateOf(time), Count: counts[time], Share: share, Fitted: turn.Before + (turn.After-turn.Before)*r.at(time)}
		p.Low, p.High = stats.Wilson(share, weight, 1.96)
		turn.Curve, shares = append(turn.Curve, p), shares[size:]
	}
	return turn
}
