package metadata

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"

	"lexshift/internal/input/date"
	"lexshift/internal/input/sheet"
)

// dateNames are the usual names of a column of dates, the likeliest first.
var dateNames = []string{
	"date", "year", "publication date", "publication year", "pub date", "pub year", "published", "published at", "reference year",
	"date created", "date from", "created at", "created", "created utc", "timestamp", "datetime", "datum", "jahr", "anul", "an", "année", "fecha", "año",
}

// DateOptions are the flags on dates in tables.
type DateOptions struct {
	Column string // "" takes the usual names
	Order  date.Order
	met    sheet.Header // the names of the columns met so far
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
func NewColumns(file string, header sheet.Header, options *DateOptions, taken ...int) *Columns {
	c := &Columns{file: file, header: header, order: &date.Column{Order: options.Order}}
	if c.dates = []int{header.Find(dateNames...), header.Find("year")}; header.Find(options.Column) >= 0 {
		c.dates = []int{header.Find(options.Column)}
	}
	for _, name := range header {
		if options.Column != "" && !slices.Contains(options.met, name) {
			options.met = append(options.met, name)
		}
	}
	c.dates = slices.DeleteFunc(c.dates, func(at int) bool { return at < 0 })
	c.taken = slices.Concat(taken, c.dates)
	return c
}

// Check refuses a --date-column that no table had, once all have been read.
func (o *DateOptions) Check() error {
	if o.Column == "" || o.met.Find(o.Column) >= 0 {
		return nil
	}
	return fmt.Errorf("--date-column: found no column %q; choose from %s", o.Column, cmp.Or(strings.Join(o.met, ", "), "the columns of a table, once you give one"))
}

// Names reports whether --date-column names a field.
func (o *DateOptions) Names(field string) bool {
	return sheet.NewHeader([]string{field}).Find(o.Column) == 0
}

// Follow makes these columns share what their dates say of the order of day and month with earlier ones.
func (c *Columns) Follow(earlier *Columns) { c.order = earlier.order }

// IsDateName reports whether a field has one of the usual names of a date.
func IsDateName(name string) bool { return usualDates.Find(name) >= 0 }

var usualDates = sheet.NewHeader(dateNames)

// Dated reports whether the table has a column of dates.
func (c *Columns) Dated() bool { return len(c.dates) > 0 }

// over returns a row's facts together with those earlier ones that the table has no column for. An empty cell so removes a fact.
func (c *Columns) over(earlier, row Facts) Facts {
	merged := row
	merged.Meta = maps.Clone(row.Meta) // documents may share a row
	for field, value := range earlier.Meta {
		if !slices.Contains(c.header, field) {
			merged.Set(field, value)
		}
	}
	if !slices.Contains(c.header, "title") {
		merged.Title = earlier.Title
	}
	if !c.Dated() {
		merged.Date, merged.Doubt = earlier.Date, earlier.Doubt
	}
	return merged
}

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
			return facts, reading, fmt.Errorf("%s, column %s: %w", row.Place(c.file), c.header[at], err)
		}
		facts.From = "the field " + c.header[at]
		return facts, withMonthAndDay(reading, facts.Meta["month"], facts.Meta["day"]), nil
	}
	return facts, reading, nil
}

// withMonthAndDay completes a bare year from other fields, if together they make a date.
func withMonthAndDay(reading date.Reading, month, day string) date.Reading {
	if d, _ := reading.Date(); d.Month == 0 && month != "" {
		if full, err := new(date.Column).Parse(strings.TrimSuffix(fmt.Sprintf("%.4d-%s-%s", d.Year, month, day), "-")); err == nil {
			return full
		}
	}
	return reading
}

// Pending holds dates until the rest of their column has been read.
type Pending struct {
	facts    []*Facts
	readings []date.Reading
}

// Read puts a row's fields in facts, and its date too unless that must wait for Settle.
func (p *Pending) Read(columns *Columns, row sheet.Row, facts *Facts) (err error) {
	var reading date.Reading
	*facts, reading, err = columns.Read(row)
	if facts.SetDate(reading); facts.Doubt != "" {
		p.facts, p.readings = append(p.facts, facts), append(p.readings, reading)
	}
	return err
}

// Settle sets the dates that waited.
func (p *Pending) Settle() {
	for i, facts := range p.facts {
		facts.Doubt = ""
		facts.SetDate(p.readings[i])
	}
	*p = Pending{}
}
