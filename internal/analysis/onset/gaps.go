package onset

import (
	"regexp"
	"slices"
	"strings"

	"lexshift/internal/input/date"
	"lexshift/internal/say"
)

// Gap is a stretch without texts that is far longer than is usual between their dates.
type Gap struct {
	First, Last date.Date // the years or months that have no text
	calendar    Calendar
	// before and after are the times of the texts on either side, and margin is how far from those its edges reach.
	// The few texts at an edge often look like those across the gap by chance, so a turn there may as well lie within it.
	before, after, margin int
}

// String returns its years or months, as in "1821 to 1869".
func (g Gap) String() string { return g.First.Spoken() + " to " + g.Last.Spoken() }

// AtEdge reports whether a date lies in the gap or at one of its edges.
func (g Gap) AtEdge(d date.Date) bool {
	time := g.calendar.timeOf(d)
	return g.meets(time, time)
}

// meets reports whether the time from low to high reaches the gap or one of its edges.
func (g Gap) meets(low, high int) bool { return low <= g.after+g.margin && high >= g.before-g.margin }

// Gaps is all the gaps of some texts, in order.
type Gaps []Gap

// Gaps returns the gaps between the dates of some texts, which may be in any order.
func (c Calendar) Gaps(dates []date.Date) Gaps {
	var times []int
	for _, d := range dates {
		times = append(times, c.timeOf(d))
	}
	return c.gapsIn(times)
}

// gapsIn takes as the usual step one that three quarters of the steps between the times do not exceed. Texts that are dated
// by decade, or at irregular times, thus have no gap for that alone.
func (c Calendar) gapsIn(times []int) (gaps Gaps) {
	const longestStep, edge = 3, 2 // in usual steps
	times = slices.Compact(slices.Sorted(slices.Values(times)))
	times = slices.DeleteFunc(times, func(time int) bool { return time == undated })
	if len(times) < 2 {
		return nil
	}
	steps := make([]int, len(times)-1)
	for i := range steps {
		steps[i] = times[i+1] - times[i]
	}
	usual := slices.Sorted(slices.Values(steps))[(len(steps)-1)*3/4]
	for i, step := range steps {
		if before, after := times[i], times[i+1]; step > longestStep*usual {
			gaps = append(gaps, Gap{First: c.dateOf(before + 1), Last: c.dateOf(after - 1), calendar: c, before: before, after: after, margin: edge * usual})
		}
	}
	return gaps
}

// The note on a turn names its gaps between these words.
const gapNoteStart, gapNoteEnd = "no texts are from ", ", and the onset may lie anywhere in that time"

var gapNote = regexp.MustCompile(gapNoteStart + "([^;]+)" + gapNoteEnd)

// GapsIn returns the gaps that a turn's note names, as in "1821 to 1869", or "" if it names none.
func GapsIn(note string) string {
	if match := gapNote.FindStringSubmatch(note); match != nil {
		return match[1]
	}
	return ""
}

// Cover returns a turn whose interval holds, and whose note names, each gap in which it could have begun. That is one which
// its interval reaches, or which comes before half of its change is done. A turn that names its gaps already stays as it is.
func (gaps Gaps) Cover(turn Turn) Turn {
	if len(gaps) == 0 || !turn.Onset.Known || GapsIn(turn.Note) != "" {
		return turn
	}
	c := gaps[0].calendar
	low, high, established := c.timeOf(turn.Low), c.timeOf(turn.High), c.timeOf(turn.Established)
	var names []string
	for _, g := range gaps {
		if !g.meets(low, high) && (low > g.before || established <= g.before) {
			continue
		}
		names = append(names, g.String())
		turn.Low = c.dateOf(min(c.timeOf(turn.Low), g.before+1))
		turn.High = c.dateOf(max(high, g.after))
		if established >= g.before-g.margin && established < g.after { // only the texts after the gap show that half is done
			turn.Established = c.dateOf(g.after)
		}
	}
	if names != nil {
		turn.Note = say.Also(turn.Note, gapNoteStart+strings.Join(names, " or ")+gapNoteEnd)
	}
	return turn
}

// during words a time for a note, as "in 1907". At the edge of a gap it is "between 1821 and 1870".
func (d *Dater) during(time int) string {
	for _, g := range d.gaps {
		if g.meets(time, time) {
			return "between " + d.calendar.name(min(time, g.before+1)) + " and " + d.calendar.name(max(time, g.after))
		}
	}
	return "in " + d.calendar.name(time)
}

// Gaps returns those of the documents that were read.
func (d *Dater) Gaps() Gaps { return d.gaps }
