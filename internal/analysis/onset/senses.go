package onset

import (
	"math"
	"slices"

	"lexshift/internal/analysis/contexttest"
	"lexshift/internal/analysis/uses"
	"lexshift/internal/input/date"
	"lexshift/internal/say"
)

// Observation is a use of a word whose sense is known.
type Observation struct {
	Date date.Date
	Unit int
	// Weight is the number of the corpus's uses that it stands for, and is above 0.
	Weight float64
	// Share is 1 if it has the sense, 0 if it has another, and a part if it has several.
	Share float64
}

// Sense is what is known of one sense of a word.
type Sense struct {
	Uses []Observation // of all the word's senses
	// First is the date of its first sure use, if no earlier use of the word is unread.
	First date.Date
	// Texts has the dates of the corpus's documents.
	Texts []date.Date
}

// Turns returns the rise or the fade of the sense's share, and then a turn the other way if it has one. Of a rise and a later fade,
// the rise comes first. If there is no turn, it returns one that has the reason, and the curve.
func (s Sense) Turns() []Turn {
	d := &Dater{calendar: s.calendar(), gaps: s.Gaps(), all: noTime}
	dated := slices.DeleteFunc(slices.Clone(s.Uses), func(o Observation) bool { return d.calendar.timeOf(o.Date) == undated })
	cells, counts := d.cellsOf(dated)
	for _, c := range cells {
		d.all = d.all.with(c.time)
	}
	if reason := d.whyNoTurn(dated); reason != "" {
		return []Turn{{Note: reason, Curve: d.curve(cells, counts, nil)}}
	}
	steps := findSteps(cells, d.all)
	if steps == nil {
		note := "no turn stands out from chance in the word's " + say.Count(len(dated), "dated use")
		return []Turn{{Note: note, Curve: d.curve(cells, counts, nil)}}
	}
	var turns []Turn
	for _, step := range steps {
		turn := d.turnOfShare(step, cells, dated, d.calendar.timeOf(s.First))
		if lacking := len(s.Uses) - len(dated); lacking > 0 {
			turn.Note = say.Also(turn.Note, say.Number(lacking)+" of "+say.Count(len(s.Uses), "use")+" have no date")
		}
		turns = append(turns, turn)
	}
	inOrder := slices.SortedFunc(slices.Values(turns), byStart)
	curve := d.curve(cells, counts, func(time int) float64 {
		if last := inOrder[len(inOrder)-1]; time >= last.rise.start() {
			return last.fitted(time)
		}
		return inOrder[0].fitted(time)
	})
	if len(turns) > 1 {
		turns[0].Note = say.Also(turns[0].Note, "it also "+turns[1].Kind+" "+d.during(turns[1].rise.start()))
	}
	for i := range turns {
		turns[i].Curve = curve
		turns[i] = d.gaps.Cover(turns[i])
	}
	return turns
}

// Gaps returns those of the corpus's texts.
func (s Sense) Gaps() Gaps { return s.calendar().Gaps(s.Texts) }

// calendar counts in months if both the corpus and the word's uses allow that.
func (s Sense) calendar() Calendar {
	var texts, used []uses.Document
	for _, d := range s.Texts {
		texts = append(texts, uses.Document{Date: d})
	}
	for _, o := range s.Uses {
		used = append(used, uses.Document{Date: o.Date})
	}
	return Calendar{ByMonth: CalendarOf(texts).ByMonth && CalendarOf(used).ByMonth}
}

// cellsOf averages the shares of some dated uses within each unit and time, and counts the uses by time.
// A cell weighs by the uses that were read, since those say how exact it is.
func (d *Dater) cellsOf(dated []Observation) (cells []cell, counts map[int]int) {
	places, counts := map[cell]int{}, map[int]int{}
	var read []float64 // by cell
	for _, o := range dated {
		key := cell{time: d.calendar.timeOf(o.Date), unit: int64(o.Unit)}
		at, isSeen := places[key]
		if !isSeen {
			at = len(cells)
			places[key] = at
			cells, read = append(cells, key), append(read, 0)
		}
		cells[at].value += o.Weight * o.Share
		cells[at].weight += o.Weight
		read[at]++
		counts[key.time]++
	}
	for i, c := range cells {
		cells[i].value, cells[i].weight = c.value/c.weight, contexttest.UnitWeight(read[i])
	}
	return cells, counts
}

// whyNoTurn says why some dated uses can show no turn, or returns "" if they may.
func (d *Dater) whyNoTurn(dated []Observation) string {
	switch {
	case !slices.ContainsFunc(dated, func(o Observation) bool { return o.Share > 0 }):
		return "no dated use has it"
	case !slices.ContainsFunc(dated, func(o Observation) bool { return o.Share < 1 }):
		return "every dated use has it, so its share never changes"
	case d.all.from == d.all.to:
		return "all dated uses are from " + d.calendar.name(d.all.from)
	}
	return ""
}

// turnOfShare fits a rise to a step. firstSure is the time of the sense's first sure use, or undated if that is not known.
func (d *Dater) turnOfShare(s step, cells []cell, dated []Observation, firstSure int) Turn {
	rising := s.within.cells(cells)
	if s.kind == Fades {
		for i := range rising {
			rising[i].value = 1 - rising[i].value
		}
	}
	turn := Turn{Kind: s.kind, P: s.p}
	r := fitShares(rising)
	if s.kind == Rises {
		r, turn.Note = d.fromFirstUse(r, cells, firstSure)
	}
	if r.low <= d.all.from+1 {
		turn.Note = say.Also(turn.Note, "it may have begun before the word's first dated use")
	}
	if r.second != r.first {
		turn.Note = say.Also(turn.Note, "a second wave begins "+d.during(r.second.start))
	}
	d.setDates(&turn, r)
	turn.Before = d.shareIn(dated, window{s.within.from, r.start() - 1})
	turn.After = d.shareIn(dated, window{min(r.end(), s.within.to), s.within.to})
	return turn
}

// fromFirstUse returns a rise that does not start before the sense's first use, as a straight ramp through a slow start would.
// The interval still reaches back, since a rare sense can go unrecorded. Where the rise stays earlier, the note gives the reason.
func (d *Dater) fromFirstUse(r rise, cells []cell, firstSure int) (_ rise, note string) {
	first := math.MaxInt // of the uses that count for the sense, sure or not
	for _, c := range cells {
		if c.value > 0 {
			first = min(first, c.time)
		}
	}
	switch {
	case firstSure == undated && r.start() < first:
		return r, "only a sample of the early uses was read, in which the first is of " + d.calendar.name(first)
	case firstSure > max(r.half(), first):
		note = "it rests on likely uses from " + d.calendar.name(first) + " on, and the first sure one is of " + d.calendar.name(firstSure)
	default:
		first = max(first, firstSure)
	}
	from := func(old ramp) ramp {
		start := max(old.start, first)
		return ramp{start: start, length: max(old.end()-start+1, 1)}
	}
	r.first, r.second = from(r.first), from(r.second)
	r.high = max(r.high, r.start())
	return r, note
}

// shareIn returns the sense's share of the corpus's uses in a window.
func (d *Dater) shareIn(dated []Observation, w window) float64 {
	var having, all float64
	for _, o := range dated {
		if w.has(d.calendar.timeOf(o.Date)) {
			having += o.Weight * o.Share
			all += o.Weight
		}
	}
	return having / all
}
