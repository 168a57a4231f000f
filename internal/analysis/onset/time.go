package onset

import (
	"math"

	"lexshift/internal/analysis/uses"
	"lexshift/internal/input/date"
)

// undated is the time of a document that has no date fine enough for the calendar.
const undated = math.MinInt

// Calendar numbers years, or months, without a gap: the year after 1 BC is AD 1.
type Calendar struct{ ByMonth bool }

// CalendarOf counts in months if nearly all dated documents have one, and they cover under 30 years.
// Over a longer time, a month is finer than any change can be dated.
func CalendarOf(documents []uses.Document) Calendar {
	const longest = 30
	dated, withMonth, first, last := 0, 0, math.MaxInt, math.MinInt
	for _, d := range documents {
		if d.Date.Known {
			dated, withMonth, first, last = dated+1, withMonth+min(d.Date.Month, 1), min(first, d.Date.Year), max(last, d.Date.Year)
		}
	}
	return Calendar{ByMonth: dated > 0 && 10*withMonth >= 9*dated && last-first < longest}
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

// Stratify cuts a sample's time into 40 equal spans and returns their number, so that a limit thins only the years in
// which a word is frequent. The first uses of a rare one are then all read. Undated documents make one more stratum.
func Stratify(sample *uses.Sample) (int, error) {
	const spans = 40
	calendar, first, last := CalendarOf(sample.Documents), math.MaxInt, math.MinInt
	for _, d := range sample.Documents {
		if time := calendar.timeOf(d.Date); time != undated {
			first, last = min(first, time), max(last, time)
		}
	}
	for i, d := range sample.Documents {
		if sample.Documents[i].Stratum = spans; calendar.timeOf(d.Date) != undated {
			sample.Documents[i].Stratum = (calendar.timeOf(d.Date) - first) * spans / (last - first + 1)
		}
	}
	return spans, nil
}
