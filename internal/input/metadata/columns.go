package metadata

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"

	"lexshift/internal/input/date"
	"lexshift/internal/input/sheet"
)

// DateOptions are the flags on dates.
type DateOptions struct {
	Column  string // "" takes the usual names
	Kinds   Kinds  // nil leaves the choice to the rule
	Order   date.Order
	Century int // as in date.Column

	met     sheet.Header // the names of the columns met so far
	kindMet bool         // whether a document has had one of Kinds
}

// Columns turns the rows of one table into facts.
type Columns struct {
	file    string
	header  sheet.Header
	options *DateOptions
	dates   []dateColumn
	taken   []int // not for meta
	order   *date.Column
}

// dateColumn is a column that gives each row a candidate for its date.
type dateColumn struct {
	at   int
	kind Kind
	// isMain is true of the column that is named as the date. Any other stays a field, and may well hold no dates, as edition may not.
	isMain bool
}

// mayBeCounts are names that speak of a date in TEI, while a column that has one may as well hold a count, a score or a code.
var mayBeCounts = strings.Fields("print printing performance origin orig writing composition publication pub")

// NewColumns finds the dates in a header. The caller has its own use for the columns in taken.
func NewColumns(file string, header sheet.Header, options *DateOptions, taken ...int) *Columns {
	c := &Columns{file: file, header: header, options: options, taken: slices.Clone(taken)}
	c.order = &date.Column{Order: options.Order, Century: options.Century}
	for _, name := range header {
		if options.Column != "" && !slices.Contains(options.met, name) {
			options.met = append(options.met, name)
		}
	}
	if at := header.Find(options.Column); at >= 0 {
		c.dates, c.taken = []dateColumn{{at, Stated, true}}, append(c.taken, at)
		return c
	}
	for _, at := range slices.Compact([]int{header.Find(dateNames...), header.Find("year")}) {
		if at >= 0 {
			c.dates, c.taken = append(c.dates, dateColumn{at, KindOf(header[at]), true}), append(c.taken, at)
		}
	}
	for at, name := range header {
		if kind := KindOf(name); kind != "" && kind != Stated && !slices.Contains(c.taken, at) && !slices.Contains(mayBeCounts, name) {
			c.dates = append(c.dates, dateColumn{at, kind, false})
		}
	}
	return c
}

// Check refuses a --date-column that no table had, or a --date-kind that no document had, once all have been read.
func (o *DateOptions) Check() error {
	if len(o.Kinds) > 0 && !o.kindMet {
		return fmt.Errorf("--date-kind: no document has a date of the kind %s; --preview without this flag shows the dates that they have", o.Kinds.String())
	}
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

// Dated reports whether the table has a column of the texts' own dates, or of the kind that the user asked for.
func (c *Columns) Dated() bool {
	return slices.ContainsFunc(c.dates, func(column dateColumn) bool {
		named := c.header[column.at]
		saysDate := strings.Contains(named, "date") || strings.Contains(named, "year")
		return column.isMain || column.kind.IsOwn() && saysDate || slices.Contains(c.options.Kinds, column.kind)
	})
}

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
	if !c.Dated() && !row.Date.Known {
		merged.takeDate(earlier)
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
	var candidates []Candidate
	var readings []date.Reading
	var doubt Doubt
	var unread string
	for _, column := range c.dates {
		text := row.Cell(column.at)
		if sheet.Missing(text) || column.isMain && len(candidates) > 0 { // the year stands in only for a missing date
			continue
		}
		own, err := c.parse(column, text)
		switch {
		case err == nil:
			from := "the field " + c.header[column.at]
			candidates = append(candidates, Candidate{Kind: column.kind, Date: date.InYear(own.Year()), Until: own.Until, From: from})
			readings = append(readings, own)
		case !column.isMain: // it stays a field
		case errors.Is(err, date.ErrNoCentury):
			doubt, unread = NoCentury, text
		case errors.Is(err, date.ErrVague):
			doubt, unread = Vague, text
		default:
			return facts, reading, fmt.Errorf("%s, column %s: %w", row.Place(c.file), c.header[column.at], err)
		}
	}
	if at := c.options.Choose(&facts, candidates...); at >= 0 {
		if readings[at].Waits() {
			facts.Unread = row.Cell(c.dates[0].at)
		}
		return facts, withMonthAndDay(readings[at], facts.Meta["month"], facts.Meta["day"]), nil
	}
	if doubt != "" {
		facts.Doubt, facts.Unread = doubt, unread
	}
	return facts, reading, nil
}

// parse reads a cell. In a column other than the main one a small number is a count or an edition's number, and no year.
func (c *Columns) parse(column dateColumn, text string) (date.Reading, error) {
	if column.isMain {
		return c.order.Parse(text)
	}
	own := date.Column{Order: c.options.Order}
	reading, err := own.Parse(text)
	if err == nil && reading.Year() >= 0 && reading.Year() < 100 {
		return date.Reading{}, date.ErrVague
	}
	return reading, err
}

// withMonthAndDay completes a bare year from other fields, if together they make a date.
func withMonthAndDay(reading date.Reading, month, day string) date.Reading {
	if d, _ := reading.Date(); d.Known && d.Month == 0 && month != "" {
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
	if facts.SetDate(reading); reading.Waits() && facts.Doubt != "" {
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
