// Package date holds the dates of documents, which may be known to the year, the month or the day.
package date

import (
	"cmp"
	"fmt"
	"time"
)

// Date is a year, with a month and a day where they are known and 0 where not.
// Year -44 is 44 BC. The zero value is no date.
type Date struct {
	Known bool `json:"known"`
	Year  int  `json:"year"`
	Month int  `json:"month,omitempty"`
	Day   int  `json:"day,omitempty"`
}

// InYear returns a date known to the year.
func InYear(year int) Date { return Date{Known: true, Year: year} }

// Of returns the day of a time.
func Of(t time.Time) Date {
	if t.Year() < 1 {
		return Date{true, t.Year() - 1, int(t.Month()), t.Day()}
	}
	return Date{true, t.Year(), int(t.Month()), t.Day()}
}

// New returns the date, and whether the calendar has it.
func New(year, month, day int) (Date, bool) {
	d := Date{true, year, month, day}
	t := d.Start()
	return d, int(t.Month()) == max(month, 1) && t.Day() == max(day, 1) && (month > 0 || day == 0)
}

// Start returns the first day that the date can mean.
func (d Date) Start() time.Time {
	year := d.Year
	if year < 0 {
		year++ // time counts a year 0 between 1 BC and AD 1
	}
	return time.Date(year, time.Month(max(d.Month, 1)), max(d.Day, 1), 0, 0, 0, 0, time.UTC)
}

// Compare orders dates in time, with no date last.
func (d Date) Compare(other Date) int {
	if d.Known != other.Known {
		return map[bool]int{true: -1, false: 1}[d.Known]
	}
	return cmp.Or(d.Year-other.Year, d.Month-other.Month, d.Day-other.Day)
}

// String gives 1901, 1901-03 or 1901-03-04, and "" for no date.
func (d Date) String() string {
	switch {
	case !d.Known:
		return ""
	case d.Month == 0:
		return fmt.Sprint(d.Year)
	case d.Day == 0:
		return fmt.Sprintf("%d-%02d", d.Year, d.Month)
	}
	return fmt.Sprintf("%d-%02d-%02d", d.Year, d.Month, d.Day)
}

// Spoken is String for a reader, who gets 44 BC and not -44.
func (d Date) Spoken() string {
	if d.Year < 0 && d.Month == 0 {
		return fmt.Sprint(-d.Year, " BC")
	}
	return d.String()
}
