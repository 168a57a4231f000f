package date

import (
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"
	"time"

	"golang.org/x/text/unicode/norm"
)

// Order says how to read 03/04/1901. It is a pflag.Value.
type Order string

// The orders. Without one, other dates in the same column may settle it.
const (
	DayFirst   Order = "dmy"
	MonthFirst Order = "mdy"
)

func (o *Order) String() string { return string(*o) }

// Type names the values in help.
func (o *Order) Type() string { return "dmy|mdy" }

// Set takes dmy or mdy.
func (o *Order) Set(text string) error {
	if *o = Order(strings.ToLower(text)); *o != DayFirst && *o != MonthFirst {
		return errors.New("choose dmy (day first) or mdy (month first)")
	}
	return nil
}

// Column reads dates that were written together, and so put day and month in one order.
type Column struct {
	Order Order
	// Century is the first of the hundred years in which a year of two digits falls, or 0 if that is not known.
	Century int

	seen       []Order // that some date allowed alone
	hasDecades bool    // whether a date such as 1850s has come, beside which 1800s is a decade too
	// small and serial are a bare number that may be a year, and one that can only be a spreadsheet's day number.
	small, serial string
}

// Reading is a date that may depend on the rest of its column.
type Reading struct {
	date   Date    // read with the day first
	column *Column // set if the other order is possible too, or if a decade may be a century
	// Until is the last year of a span, of which the date is the first. It is 0 for a date within one year.
	Until int
}

// Certain wraps a date that depends on nothing.
func Certain(d Date) Reading { return Reading{date: d} }

// Waits reports whether later dates of the column may still change what Date returns.
func (r Reading) Waits() bool { return r.column != nil }

// Year returns the first year that the reading can mean.
func (r Reading) Year() int { return r.date.Year }

// Date is for when the whole column has been parsed. If the order is still open, it gives just the year, and ambiguous is true.
// For 1800s in a column without other decades it gives no date, and ambiguous is true.
func (r Reading) Date() (d Date, ambiguous bool) {
	if r.column == nil || r.Until != 0 && r.column.hasDecades {
		return r.date, false
	}
	if r.Until != 0 {
		return Date{}, true
	}
	order := r.column.Order
	if order == "" && len(r.column.seen) == 1 {
		order = r.column.seen[0]
	}
	switch order {
	case DayFirst:
		return r.date, false
	case MonthFirst:
		return Date{true, r.date.Year, r.date.Day, r.date.Month}, false
	}
	return InYear(r.date.Year), true
}

var (
	clock       = regexp.MustCompile(`[t ]\d\d?:\d\d(?::\d\d(?:[.,]\d+)?)? ?(?:[ap]m)? ?(?:z|utc|gmt|[+-]\d\d(?::?\d\d)?)?\b`)
	bc          = regexp.MustCompile(`^(?:(\d{1,4}) ?` + beforeChrist + `|b\.?c\.?(?:e\.?)? ?(\d{1,4}))$`)
	plainYear   = regexp.MustCompile(`^(?:a\.?d\.? ?)?([+-]?\d{1,4}|[12],\d{3})(?:[.,]0+)?(?: ?(?:a\.?d|c\.?e|n\. ?chr))?$`)
	bigNumber   = regexp.MustCompile(`^(\d{5,13}|-\d{9,14})(?:[.,]\d+)?$`)
	yearFirst   = regexp.MustCompile(`^(-?\d{4})[-/._] ?(\d\d?)(?:[-/._] ?(\d\d?))?\.?( bc)?$`)
	yearLast    = regexp.MustCompile(`^(?:(\d\d?)([-/.]) ?)?(\d\d?)[-/.] ?(\d{4})$`)
	wordsOrNums = regexp.MustCompile(`(\d+)(?:st|nd|rd|th)?|(\pL+)`)
)

// lastYear tells a year from a count or a spreadsheet's day number.
const lastYear = 2200

// These errors of Parse concern one date. Any other concerns its whole column.
var (
	ErrVague     = errors.New("it is too vague, or no date")
	ErrNoCentury = errors.New("its year has two digits")
)

// Parse reads a year (1901, -44, 44 BC), a month or a day in any usual spelling, a spreadsheet's day number, a Unix time,
// or what a cataloguer writes for a year or a span of them: [ca. 1750], Spring 1920, 1850s, 1914-18.
func (c *Column) Parse(written string) (Reading, error) {
	text := strings.ToLower(strings.Join(strings.Fields(strings.ReplaceAll(norm.NFKC.String(written), "−", "-")), " "))
	text = withoutHedges(clock.ReplaceAllString(text, ""))
	if err := c.noteNumber(text); err != nil {
		return Reading{}, err
	}
	text, err := c.withCentury(text)
	if err != nil {
		return Reading{}, err
	}
	if reading, isSpan := c.span(text); isSpan {
		return reading, nil
	}
	reading, err := c.single(text)
	if errors.Is(err, ErrVague) {
		return c.loosely(text)
	}
	return reading, err
}

// single reads one year, month or day, in lower case and without hedges.
func (c *Column) single(text string) (Reading, error) {
	d, ok := Date{}, false
	if m := bc.FindStringSubmatch(text); m != nil {
		d, ok = InYear(-number(m[1]+m[2])), true
	} else if m := plainYear.FindStringSubmatch(text); m != nil {
		d, ok = InYear(number(strings.ReplaceAll(m[1], ",", ""))), true
	} else if m := bigNumber.FindStringSubmatch(text); m != nil {
		d, ok = fromNumber(m[1])
	} else if m := yearFirst.FindStringSubmatch(text); m != nil {
		if m[4] != "" {
			m[1] = "-" + m[1]
		}
		d, ok = New(number(m[1]), number(m[2]), number(m[3]))
	} else if m := yearLast.FindStringSubmatch(text); m != nil && m[1] == "" {
		d, ok = New(number(m[4]), number(m[3]), 0)
	} else if m != nil {
		return c.dayAndMonth(text, number(m[1]), number(m[3]), number(m[4]), m[2] == ".")
	} else {
		d, ok = fromWords(text)
	}
	isPlaceholder := d.Year > lastYear || strings.HasPrefix(text, "0000")
	if !ok || isPlaceholder {
		return Reading{}, ErrVague
	}
	return Certain(d), nil
}

var bareNumber = regexp.MustCompile(`^(\d{1,5})(?:[.,]\d+)?$`)

// noteNumber refuses years beside day numbers, since a spreadsheet's days up to 1927 have as few digits as a year.
func (c *Column) noteNumber(text string) error {
	if m := bareNumber.FindStringSubmatch(text); m != nil && len(m[1]) == 5 {
		c.serial = text
	} else if m != nil {
		c.small = text
	}
	if c.small != "" && c.serial != "" {
		return fmt.Errorf("the dates hold a spreadsheet's day number (%s), so %s could be a year or another such number; format the column as dates, as in 1901-03-04, and save it again", c.serial, c.small)
	}
	return nil
}

// dayAndMonth reads first/second/year. With dots between them, the day comes first wherever they are used.
func (c *Column) dayAndMonth(written string, first, second, year int, dotted bool) (Reading, error) {
	dayFirst, dayFirstOK := New(year, second, first)
	monthFirst, monthFirstOK := New(year, first, second)
	dayFirstOK, monthFirstOK = dayFirstOK && c.Order != MonthFirst, monthFirstOK && c.Order != DayFirst
	settle := func(order Order, d Date) (Reading, error) {
		if !slices.Contains(c.seen, order) {
			c.seen = append(c.seen, order)
		}
		return Certain(d), nil
	}
	switch {
	case dayFirstOK && monthFirstOK && (dotted || first == second):
		return Certain(dayFirst), nil
	case dayFirstOK && monthFirstOK:
		return Reading{date: dayFirst, column: c}, nil
	case dayFirstOK:
		return settle(DayFirst, dayFirst)
	case monthFirstOK:
		return settle(MonthFirst, monthFirst)
	case c.Order != "" && min(first, second) <= 12 && max(first, second) > 12:
		return Reading{}, fmt.Errorf("%q is no date under --date-order %s", written, c.Order)
	}
	return Reading{}, ErrVague
}

func fromNumber(digits string) (Date, bool) {
	n := number(digits)
	switch len(strings.TrimPrefix(digits, "-")) {
	case 5: // a spreadsheet's days since 1899-12-30
		return Of(time.Date(1899, 12, 30+n, 0, 0, 0, 0, time.UTC)), true
	case 8:
		return New(n/10000, n/100%100, n%100)
	case 9, 10:
		return Of(time.Unix(int64(n), 0).UTC()), true
	case 11, 12, 13, 14:
		return Of(time.UnixMilli(int64(n)).UTC()), true
	}
	return Date{}, false
}

// monthNames are in English, Romanian, German, French and Spanish. Three letters of one will do, where they tell the month.
var monthNames = [12]string{
	"january ianuarie januar janvier enero", "february februarie februar février febrero", "march martie märz mars marzo",
	"april aprilie avril abril", "may mai mayo", "june iunie juni juin junio", "july iulie juli juillet julio", "august août agosto",
	"september septembrie septembre septiembre", "october octombrie oktober octobre octubre",
	"november noiembrie novembre noviembre", "december decembrie dezember décembre diciembre",
}

const fillers = "monday tuesday wednesday thursday friday saturday sunday montag dienstag mittwoch donnerstag freitag samstag sonntag " +
	"lundi mardi mercredi jeudi vendredi samedi dimanche the of de le er den"

func abbreviates(word, names string) bool {
	return slices.ContainsFunc(strings.Fields(names), func(name string) bool { return word == name || len(word) >= 3 && strings.HasPrefix(name, word) })
}

// fromWords reads a date that names its month: 4 March 1901, Mar 4, 1901, March 1901.
func fromWords(text string) (Date, bool) {
	var years, months, days []int
	for _, m := range wordsOrNums.FindAllStringSubmatch(text, -1) {
		switch before := len(months); {
		case len(m[1]) > 2:
			years = append(years, number(m[1]))
		case m[1] != "":
			days = append(days, number(m[1]))
		case m[2] == "mar" || !abbreviates(m[2], fillers): // which is March more often than mardi
			for month, names := range monthNames {
				if abbreviates(m[2], names) {
					months = append(months, month+1)
				}
			}
			if len(months) == before {
				return Date{}, false
			}
		}
	}
	if len(years) != 1 || len(months) != 1 || len(days) > 1 {
		return Date{}, false
	}
	return New(years[0], months[0], append(days, 0)[0])
}
