package metadata

import (
	"fmt"
	"maps"
	"slices"

	"lexshift/internal/input/sheet"
	"lexshift/internal/progress"
	"lexshift/internal/say"
)

// lookUp joins the table on a field that the documents already have, as country,region joins on country.
// It replaces what an earlier table on the same field gave in the same columns, and keeps all else.
func (t *Table) lookUp(documents []*Document, report progress.Reporter) error {
	values, fields := make([]Facts, len(documents)), map[string]bool{}
	for i, d := range documents {
		values[i] = d.Merged()
		for field := range values[i].Meta {
			fields[field] = true
		}
	}
	known, hadHeader := slices.Sorted(maps.Keys(fields)), t.header != nil
	if t.header.Find(known...) < 0 {
		if err := t.read(known, report); err != nil {
			return err
		}
	}
	key, field := t.fieldColumn(known, values)
	if key < 0 {
		return t.joinsNothing(hadHeader || t.header != nil, documents[0], known)
	}
	columns := NewColumns(t.path, t.header, t.dates, key)
	entries, err := t.entriesByValue(columns, key)
	if err != nil {
		return err
	}
	joined, keptDate, used, unlisted := 0, 0, map[string]bool{}, map[string]bool{}
	for i, d := range documents {
		value := values[i].Meta[field]
		e, listed := entries[foldedKey(value)]
		e.facts.SetDate(e.reading)
		if d.lookUp(field, t.header, e.facts); !listed {
			unlisted[map[bool]string{false: value, true: d.Label() + ", which has none"}[value == ""]] = true
			continue
		}
		joined, used[foldedKey(value)] = joined+1, true
		if e.facts.Date.Known && d.Merged().Date != e.facts.Date {
			keptDate++
		}
	}
	var strays []string
	for _, row := range t.rows {
		if !used[foldedKey(Tidy(row.Cell(key)))] {
			strays = append(strays, fmt.Sprintf("%q (line %d)", row.Cell(key), row.Line))
		}
	}
	report.Note("%s: joined %s by their field %s.", t.path, say.Count(joined, "document"), field)
	say.IfAny(report, "No document for %s of the table: %s.", "row", strays)
	say.IfAny(report, "No row in the table for %s of that field: %s.", "value", slices.Sorted(maps.Keys(unlisted)))
	if keptDate > 0 {
		report.Note("The table's dates go only to documents without one, and not to %s.", say.Count(keptDate, "other"))
	}
	return nil
}

// fieldColumn returns the first column that is named like a field and holds some document's value of it, or -1.
func (t *Table) fieldColumn(fields []string, values []Facts) (key int, field string) {
	for key := range t.header {
		at := slices.IndexFunc(fields, func(field string) bool { return t.header.Find(field) == key })
		if at < 0 {
			continue
		}
		listed := map[string]bool{}
		for _, row := range t.rows {
			listed[foldedKey(Tidy(row.Cell(key)))] = true
		}
		if slices.ContainsFunc(values, func(f Facts) bool { return f.Meta[fields[at]] != "" && listed[foldedKey(f.Meta[fields[at]])] }) {
			return key, fields[at]
		}
	}
	return -1, ""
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

// entriesByValue returns the rows by their value in a column, in any case. It refuses two different rows for one value.
func (t *Table) entriesByValue(columns *Columns, key int) (map[string]entry, error) {
	entries := map[string]entry{}
	for _, row := range t.rows {
		value := Tidy(row.Cell(key))
		facts, reading, err := columns.Read(row)
		if err != nil {
			return nil, err
		}
		e := entry{row.Line, facts, reading}
		if earlier, twice := entries[foldedKey(value)]; twice && earlier.differs(e) {
			return nil, t.disagrees(earlier, e, value)
		} else if value != "" {
			entries[foldedKey(value)] = e
		}
	}
	return entries, nil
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
