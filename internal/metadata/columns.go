package metadata

import (
	"fmt"
	"slices"
	"strings"

	"lexshift/internal/date"
	"lexshift/internal/sheet"
)

// dateNames are the usual names of a column of dates, the likeliest first.
var dateNames = []string{
	"date", "year", "publication date", "publication year", "pub date", "pub year", "published", "published at", "reference year",
	"created at", "created", "created utc", "timestamp", "datetime", "datum", "jahr", "anul", "an", "année", "fecha", "año",
}

// DateOptions are the flags on dates in tables.
type DateOptions struct {
	Column string // "" takes the usual names
	Order  date.Order
}

// Columns turns the rows of one table into facts.
type Columns struct {
	file   string
	header sheet.Header
	dates  []int // a row's date is in the first of these that is filled
	taken  []int // not for meta
	order  *date.Column
}

// NewColumns finds the date in a header. The caller has its own use for the columns in taken.
func NewColumns(file string, header sheet.Header, options DateOptions, taken ...int) (*Columns, error) {
	c := &Columns{file: file, header: header, order: &date.Column{Order: options.Order}}
	if options.Column != "" {
		if c.dates = []int{header.Find(options.Column)}; c.dates[0] < 0 {
			return nil, fmt.Errorf("--date-column: %s has no column %q; it has %s", file, options.Column, strings.Join(header, ", "))
		}
	} else if at := header.Find(dateNames...); at >= 0 {
		c.dates = slices.DeleteFunc([]int{at, header.Find("year")}, func(at int) bool { return at < 0 })
	}
	c.taken = append(taken, c.dates...)
	return c, nil
}

// Dated reports whether the table has a column of dates.
func (c *Columns) Dated() bool { return len(c.dates) > 0 }

// Read returns a row's fields and its date. Give the date to SetDate once all rows are read.
func (c *Columns) Read(row sheet.Row) (facts Facts, reading date.Reading, err error) {
	for at, name := range c.header {
		if !slices.Contains(c.taken, at) {
			facts.Set(name, row.Cell(at))
		}
	}
	for _, at := range c.dates {
		text := row.Cell(at)
		if sheet.Missing(text) {
			continue
		}
		if reading, err = c.order.Parse(text); err != nil {
			return facts, reading, fmt.Errorf("%s, line %d, column %s: %w", c.file, row.Line, c.header[at], err)
		}
		return facts, withMonthAndDay(reading, facts.Meta["month"], facts.Meta["day"]), nil
	}
	return facts, reading, nil
}

// withMonthAndDay completes a bare year from other fields, if together they make a date.
func withMonthAndDay(reading date.Reading, month, day string) date.Reading {
	if d, _ := reading.Date(); d.Month == 0 && month != "" {
		if full, err := new(date.Column).Parse(strings.TrimSuffix(fmt.Sprintf("%04d-%s-%s", d.Year, month, day), "-")); err == nil {
			return full
		}
	}
	return reading
}
