package metadata

import (
	"cmp"
	"fmt"
	"maps"
	"slices"

	"lexshift/internal/input/sheet"
	"lexshift/internal/progress"
	"lexshift/internal/say"
)

// lookUp joins the table on a field that the documents already have, as country,region joins on country.
// It replaces what an earlier table on the same field gave in the same columns, and keeps all else.
func (t *Table) lookUp(documents Documents, report progress.Reporter) (Join, error) {
	fields := map[string]bool{}
	var example *Document
	err := documents(func(d *Document) {
		example = cmp.Or(example, d)
		for field := range d.Merged().Meta {
			fields[field] = true
		}
	})
	if err != nil {
		return nil, err
	}
	known, hadHeader := slices.Sorted(maps.Keys(fields)), t.header != nil
	if t.header.Find(known...) < 0 {
		if err := t.read(known, report); err != nil {
			return nil, err
		}
	}
	key, field, err := t.fieldColumn(known, documents)
	if err != nil {
		return nil, err
	}
	if key < 0 {
		return nil, t.joinsNothing(hadHeader || t.header != nil, example, known)
	}
	j := &joinByField{table: t, key: key, field: field, report: report, used: map[string]bool{}, unlisted: map[string]bool{}}
	j.columns = NewColumns(t.path, t.header, t.dates, key)
	j.rowOf, err = t.rowsByValue(j.columns, key)
	return j, err
}

// joinByField is the Join of a lookup table.
type joinByField struct {
	table   *Table
	key     int
	field   string
	columns *Columns
	report  progress.Reporter
	rowOf   map[string]*sheet.Row // by the folded value

	used, unlisted   map[string]bool // values
	joined, keptDate int
}

func (j *joinByField) Apply(_ int, d *Document) {
	value := d.Merged().Meta[j.field]
	row := j.rowOf[foldedKey(value)]
	if row == nil {
		d.lookUp(j.field, j.table.header, Facts{})
		j.unlisted[cmp.Or(value, d.Label()+", which has none")] = true
		return
	}
	e := entryOf(j.columns, row)
	e.facts.SetDate(e.reading)
	d.lookUp(j.field, j.table.header, e.facts)
	j.joined++
	j.used[foldedKey(value)] = true
	if e.facts.Date.Known && d.Merged().Date != e.facts.Date {
		j.keptDate++
	}
}

func (j *joinByField) Report() {
	var strays []string
	for _, row := range j.table.rows {
		if !j.used[foldedKey(Tidy(row.Cell(j.key)))] {
			strays = append(strays, fmt.Sprintf("%q (line %d)", row.Cell(j.key), row.Line))
		}
	}
	j.report.Note("%s: joined %s by their field %s.", j.table.path, say.Count(j.joined, "document"), j.field)
	say.IfAny(j.report, "No document for %s of the table: %s.", "row", strays)
	say.IfAny(j.report, "No row in the table for %s of that field: %s.", "value", slices.Sorted(maps.Keys(j.unlisted)))
	if j.keptDate > 0 {
		j.report.Note("The table's dates go only to documents without one, and not to %s.", say.Count(j.keptDate, "other"))
	}
}

// fieldColumn returns the first column that is named like a field and holds some document's value of it, or -1.
func (t *Table) fieldColumn(fields []string, documents Documents) (key int, field string, err error) {
	for key := range t.header {
		at := slices.IndexFunc(fields, func(field string) bool { return t.header.Find(field) == key })
		if at < 0 {
			continue
		}
		listed := map[string]bool{}
		for _, row := range t.rows {
			listed[foldedKey(Tidy(row.Cell(key)))] = true
		}
		holdsOne := false
		err := documents(func(d *Document) {
			if !holdsOne {
				value := d.Merged().Meta[fields[at]]
				holdsOne = value != "" && listed[foldedKey(value)]
			}
		})
		if err != nil || holdsOne {
			return key, fields[at], err
		}
	}
	return -1, "", nil
}

// joinsNothing returns the error for a table that names neither documents nor values of their fields.
func (t *Table) joinsNothing(hasHeader bool, example *Document, fields []string) error {
	orField := ""
	if fields != nil {
		orField = fmt.Sprintf(", or one with the name and the values of a field (%s)", say.Some(fields))
	}
	if !hasHeader {
		return fmt.Errorf("%s has no header; its first row must name the columns, as in file,year,author. It needs a column of file names%s", t.path, orField)
	}
	return fmt.Errorf("%s: no column holds the documents' file names or ids, such as %s; add one named file%s", t.path, example.Label(), orField)
}

// rowsByValue returns the rows by their value in a column, in any case. It refuses two different rows for one value.
func (t *Table) rowsByValue(columns *Columns, key int) (map[string]*sheet.Row, error) {
	rows := map[string]*sheet.Row{}
	for i := range t.rows {
		row := &t.rows[i]
		value := Tidy(row.Cell(key))
		e, err := readEntry(columns, row)
		if err != nil {
			return nil, err
		}
		if earlier := rows[foldedKey(value)]; earlier != nil && e.differs(entryOf(columns, earlier)) {
			return nil, t.disagrees(earlier, row, value)
		}
		if value != "" {
			rows[foldedKey(value)] = row
		}
	}
	return rows, nil
}

// lookUp stores what a lookup table on a field says of the document. Of earlier tables on that field, other columns stay.
func (r *Record) lookUp(field string, columns sheet.Header, facts Facts) {
	earlier := r.Lookups[field]
	merged := Facts{Date: earlier.Date, Meta: map[string]string{}}
	for name, value := range earlier.Meta {
		if !slices.Contains(columns, name) {
			merged.Meta[name] = value
		}
	}
	if maps.Copy(merged.Meta, facts.Meta); facts.Title != "" { // that of an author or a country is no document's
		merged.Meta[field+" title"] = facts.Title
	}
	if facts.Date.Known {
		merged.Date = facts.Date
	}
	lookups := map[string]Facts{field: merged} // a new map, since a replaced document shares the old one
	for other, facts := range r.Lookups {
		if other != field {
			lookups[other] = facts
		}
	}
	if len(merged.Meta) == 0 && !merged.Date.Known {
		delete(lookups, field)
	}
	r.Lookups = lookups
}
