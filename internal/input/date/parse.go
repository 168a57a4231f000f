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
	seen  []Order // that some date allowed alone
	// small and serial are a bare number that may be a year, and one that can only be a spreadsheet's day number.
	small, serial string
}

// Reading is a date whose day and month may depend on the rest of its column.
type Reading struct {
	date   Date    // read with the day first
	column *Column // set if the other order is possible too
	// Span says that a range of years was written, of which the date is the first.
	Span bool
}

// Certain wraps a date that depends on nothing.
func Certain(d Date) Reading { return Reading{date: d} }

// Date is for when the whole column has been parsed. If the order is still open, it gives just the year, and ambiguous is true.
func (r Reading) Date() (d Date, ambiguous bool) {
	if r.column == nil {
		return r.date, false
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
	hedges      = regexp.MustCompile(`^(?:circa|ca?\.?|~) ?|[\[\]()?]`)
	clock       = regexp.MustCompile(`[t ]\d\d?:\d\d(?::\d\d(?:[.,]\d+)?)? ?(?:[ap]m)? ?(?:z|utc|gmt|[+-]\d\d(?::?\d\d)?)?\b`)
	bc          = regexp.MustCompile(`^(?:(\d{1,4}) ?b\.? ?c\.? ?(?:e\.?)?|b\.?c\.?(?:e\.?)? ?(\d{1,4}))$`)
	plainYear   = regexp.MustCompile(`^(?:a\.?d\.? ?)?([+-]?\d{1,4}|[12],\d{3})(?:[.,]0+)?(?: ?(?:a\.?d\.?|c\.?e\.?))?$`)
	bigNumber   = regexp.MustCompile(`^(\d{5,13}|-\d{9,14})(?:[.,]\d+)?$`)
	yearFirst   = regexp.MustCompile(`^(-?\d{4})[-/._] ?(\d\d?)(?:[-/._] ?(\d\d?))?\.?( bc)?$`)
	yearLast    = regexp.MustCompile(`^(?:(\d\d?)([-/.]) ?)?(\d\d?)[-/.] ?(\d{4})$`)
	yearSpan    = regexp.MustCompile(`^(-?\d{3,4}) ?(?:-|–|—|/|,|;|\.\.|to) ?(-?\d{3,4})$`)
	wordsOrNums = regexp.MustCompile(`(\d+)(?:st|nd|rd|th)?|(\pL+)`)
)

// lastYear tells a year from a count or a spreadsheet's day number.
const lastYear = 2200

// Parse reads a year (1901, -44, 44 BC), a range of years, a month or a day in any usual spelling, a spreadsheet's day number or a Unix time.
func (c *Column) Parse(written string) (Reading, error) {
	text := strings.ToLower(strings.Join(strings.Fields(strings.ReplaceAll(norm.NFKC.String(written), "−", "-")), " "))
	text = strings.Trim(clock.ReplaceAllString(hedges.ReplaceAllString(text, ""), ""), " ,")
	if err := c.noteNumber(text); err != nil {
		return Reading{}, err
	}
	d, ok := Date{}, false
	if m := bc.FindStringSubmatch(text); m != nil {
		d, ok = InYear(-number(m[1]+m[2])), true
	} else if m := plainYear.FindStringSubmatch(text); m != nil {
		d, ok = InYear(number(strings.ReplaceAll(m[1], ",", ""))), true
	} else if m := yearSpan.FindStringSubmatch(text); m != nil && number(m[1]) <= number(m[2]) && number(m[2]) <= lastYear {
		return Reading{date: InYear(number(m[1])), Span: m[1] != m[2]}, nil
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
		return c.dayAndMonth(written, number(m[1]), number(m[3]), number(m[4]), m[2] == ".")
	} else {
		d, ok = fromWords(text)
	}
	if !ok || d.Year > lastYear {
		return Reading{}, unreadable(written)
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

func unreadable(written string) error {
	return fmt.Errorf("cannot read %.60q as a date; write one year or day, as in 1901, 1901-03-04 or 44 BC, or leave it empty", written)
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
	case c.Order != "":
		return Reading{}, fmt.Errorf("%q is no date under --date-order %s", written, c.Order)
	}
	return Reading{}, unreadable(written)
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

const fillers = "monday tuesday wednesday thursday friday saturday sunday the of de"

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
		case !abbreviates(m[2], fillers):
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
