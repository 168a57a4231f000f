package onset

import (
	"math"
	"slices"

	"lexshift/internal/analysis/uses"
	"lexshift/internal/input/date"
)

// undated is the time of a document that has no date fine enough for the calendar.
const undated = math.MinInt

// window is the times from one to another, both included.
type window struct{ from, to int }

// noTime is the window that holds nothing.
var noTime = window{math.MaxInt, math.MinInt}

func (w window) has(time int) bool { return time != undated && w.from <= time && time <= w.to }

// with returns the window widened to hold a time, unless that is undated.
func (w window) with(time int) window {
	if time == undated {
		return w
	}
	return window{min(w.from, time), max(w.to, time)}
}

// meets reports whether some of a rise happens between two of the window's times.
func (w window) meets(r rise) bool { return r.start() <= w.to && r.end() > w.from }

// cells returns those of some cells that lie in the window.
func (w window) cells(all []cell) []cell {
	return slices.DeleteFunc(slices.Clone(all), func(c cell) bool { return !w.has(c.time) })
}

// Calendar numbers years, or months, without a gap: the year after 1 BC is AD 1.
type Calendar struct{ ByMonth bool }

// CalendarOf counts in months if the run's periods cover under 30 years, and nearly all dated documents of those years have a month.
// Over a longer time, a month is finer than any change can be dated.
func CalendarOf(documents []uses.Document) Calendar {
	const longest = 30
	years := Calendar{}.timeOfRun(documents)
	var dated, withMonth int
	for _, d := range documents {
		if years.has(Calendar{}.timeOf(d.Date)) {
			dated++
			withMonth += min(d.Date.Month, 1)
		}
	}
	return Calendar{ByMonth: dated > 0 && 10*withMonth >= 9*dated && years.to-years.from < longest}
}

// timeOfRun returns the time from the first to the last of the documents that are in a period.
func (c Calendar) timeOfRun(documents []uses.Document) window {
	w := noTime
	for _, d := range documents {
		if d.Period != uses.None {
			w = w.with(c.timeOf(d.Date))
		}
	}
	return w
}

func (c Calendar) timeOf(d date.Date) int {
	if !d.Known || c.ByMonth && d.Month == 0 {
		return undated
	}
	year := d.Start().Year()
	if c.ByMonth {
		return 12*year + d.Month - 1
	}
	return year
}

func (c Calendar) dateOf(time int) date.Date {
	d := date.InYear(time)
	if c.ByMonth {
		d.Month = (time%12+12)%12 + 1
		d.Year = (time - d.Month + 1) / 12
	}
	if d.Year < 1 {
		d.Year--
	}
	return d
}

// name words a time for a note.
func (c Calendar) name(time int) string { return c.dateOf(time).Spoken() }

// UsesInSpan is how many uses of a word are read in each of the spans that Stratify makes.
const UsesInSpan = 150

// Stratify cuts the time of a run's periods into 40 equal spans and returns their number, so that a limit thins only the years in
// which a word is frequent. The first uses of a rare one are then all read. The time before the periods makes ten more
// strata, as does the time after them, and undated documents make one.
func Stratify(sample *uses.Sample) (int, error) {
	const spans, outerSpans = 40, 10
	calendar := CalendarOf(sample.Documents)
	run := calendar.timeOfRun(sample.Documents)
	all := noTime
	for _, d := range sample.Documents {
		all = all.with(calendar.timeOf(d.Date))
	}
	for i := range sample.Documents {
		d := &sample.Documents[i]
		switch time := calendar.timeOf(d.Date); {
		case time == undated || run == noTime:
			d.Stratum = spans
		case time < run.from:
			d.Stratum = spans + 1 + (time-all.from)*outerSpans/(run.from-all.from)
		case time > run.to:
			d.Stratum = spans + 1 + outerSpans + (time-run.to-1)*outerSpans/(all.to-run.to)
		default:
			d.Stratum = (time - run.from) * spans / (run.to - run.from + 1)
		}
	}
	return spans, nil
}
