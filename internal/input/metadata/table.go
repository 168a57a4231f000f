package metadata

import (
	"fmt"
	"path"
	"reflect"
	"slices"
	"strings"

	"lexshift/internal/input/date"
	"lexshift/internal/input/sheet"
	"lexshift/internal/input/textfile"
	"lexshift/internal/progress"
	"lexshift/internal/say"
)

// keyNames are the usual names of a column that identifies documents, the likeliest first.
var keyNames = []string{"file", "filename", "path", "filepath", "id", "doc id", "document id", "text id", "identifier", "document", "doc", "name", "source"}

// Table is a metadata table. It has a row for each document, or it is a lookup table with a row for each value of a field.
type Table struct {
	path     string
	encoding textfile.Encoding
	header   sheet.Header // nil while none is recognised: that of a lookup table shows only beside the documents' fields
	rows     []sheet.Row
	dates    *DateOptions
}

// ReadTable reads a table with a header.
func ReadTable(path string, encoding textfile.Encoding, dates *DateOptions, report progress.Reporter) (*Table, error) {
	t := &Table{path: path, encoding: encoding, dates: dates}
	return t, t.read(slices.Concat(keyNames, dateNames, []string{"title", "author", dates.Column}), report)
}

// read takes for the header the first row that has one of some names.
func (t *Table) read(names []string, report progress.Reporter) (err error) {
	t.header, t.rows, err = sheet.ReadFile(t.path, sheet.Options{Encoding: t.encoding, Report: report, IsHeader: func(h sheet.Header) bool { return h.Find(names...) >= 0 }})
	if err == nil && t.header != nil && len(t.rows) == 0 {
		return fmt.Errorf("%s has a header and no rows; add a row per document", t.path)
	}
	return err
}

// Apply sets each document's facts from its row, and names the rows and documents that found no partner. Tables add up:
// what an earlier one said stays, unless this one has a row for the document and a column for the fact.
// A table whose columns name no document is tried as a lookup table.
func (t *Table) Apply(documents []*Document, report progress.Reporter) error {
	names := indexNames(documents)
	key := t.keyColumn(names)
	if key < 0 {
		return t.lookUp(documents, report)
	}
	columns := NewColumns(t.path, t.header, t.dates, key)
	entries, strays := map[*Document]entry{}, []string(nil)
	for _, row := range t.rows {
		facts, reading, err := columns.Read(row) // also for a stray row, which may settle the order of day and month
		found := names.find(row.Cell(key))
		if len(found) == 0 {
			strays = append(strays, fmt.Sprintf("%q (line %d)", row.Cell(key), row.Line))
			continue
		}
		if err != nil {
			return err
		}
		if slices.ContainsFunc(found, func(d *Document) bool { return d.File() != found[0].File() }) {
			return fmt.Errorf("%s, line %d: %q could be %s or %s; put the folder before it", t.path, row.Line, row.Cell(key), found[0].Source, found[len(found)-1].Source)
		}
		for _, document := range found {
			e := entry{row.Line, facts, reading}
			if earlier, twice := entries[document]; twice && earlier.differs(e) {
				return t.disagrees(earlier, e, row.Cell(key))
			}
			entries[document] = e
		}
	}

	var unlisted, disagreeing, lacking []string
	agreeing := 0
	for _, document := range documents {
		e, listed := entries[document]
		if !listed {
			unlisted = append(unlisted, document.Label())
			continue
		}
		earlier := document.Table
		document.Table = Facts{}
		before := document.Merged().Date
		e.facts.From = ""
		e.facts.SetDate(e.reading)
		document.Table = columns.over(earlier, e.facts)
		if before.Known && e.facts.Date.Known && before.Year != e.facts.Date.Year {
			disagreeing = append(disagreeing, fmt.Sprintf("%s (%d, not %d)", document.Label(), e.facts.Date.Year, before.Year))
		} else if !before.Known && e.facts.Date.Known && date.InName(e.facts.Date.Year, document.Label()) {
			agreeing++
		} else if !before.Known && e.facts.Date.Known {
			lacking = append(lacking, fmt.Sprintf("%s (%d)", document.Label(), e.facts.Date.Year))
		}
	}
	if agreeing > len(lacking) { // the names hold years, although none could be picked out without the table
		disagreeing = append(disagreeing, lacking...)
	}
	report.Note("%s: joined %s by the column %s.", t.path, say.Count(len(entries), "document"), t.header[key])
	if !columns.Dated() {
		report.Note("%s has no column named date or year; --date-column names another.", t.path)
	}
	say.IfAny(report, "No document for %s of the table: %s.", "row", strays)
	say.IfAny(report, "No row in the table for %s: %s.", "document", unlisted)
	say.IfAny(report, "The table's year wins over another in the name or text of %s: %s.", "document", disagreeing)
	return nil
}

// entry is what a row says.
type entry struct {
	line    int
	facts   Facts
	reading date.Reading
}

func (e entry) differs(other entry) bool {
	return !reflect.DeepEqual(e.facts, other.facts) || e.reading != other.reading
}

// disagrees returns the error for two rows about one thing.
func (t *Table) disagrees(a, b entry, about string) error {
	return fmt.Errorf("%s: lines %d and %d say different things of %s; keep one", t.path, a.line, b.line, about)
}

// keyColumn returns the column that names the most documents, or -1.
func (t *Table) keyColumn(names nameIndex) int {
	var candidates []int
	for _, name := range keyNames {
		candidates = append(candidates, t.header.Find(name))
	}
	for at := range t.header {
		candidates = append(candidates, at)
	}
	best, most := -1, 0
	for i, at := range candidates {
		// A column of another name is a last resort: years or numbers in it could match by chance.
		if i == len(keyNames) && best >= 0 {
			break
		}
		named := map[*Document]bool{}
		for _, row := range t.rows {
			if found := names.find(row.Cell(at)); len(found) > 0 {
				named[found[0]] = true
			}
		}
		if len(named) > most {
			best, most = at, len(named)
		}
	}
	return best
}

// nameIndex finds documents by id, or by any end of their path, with or without extensions.
type nameIndex map[string][]*Document

func indexNames(documents []*Document) nameIndex {
	index := nameIndex{}
	for _, document := range documents {
		keys := pathEnds(document.File())
		for _, end := range keys {
			for path.Ext(end) != "" && len(path.Ext(end)) <= len(".conllu") {
				end = strings.TrimSuffix(end, path.Ext(end))
				keys = append(keys, end)
			}
		}
		keys = append(keys, Tidy(document.ID))
		for _, key := range keys {
			keys = append(keys, foldedKey(key))
		}
		slices.Sort(keys)
		for _, key := range slices.Compact(keys) {
			index[key] = append(index[key], document)
		}
	}
	return index
}

func foldedKey(key string) string { return "\n" + strings.ToLower(key) }

// pathEnds gives a/b/c, b/c and c.
func pathEnds(name string) (ends []string) {
	for rest, more := Tidy(strings.ReplaceAll(name, `\`, "/")), true; more; _, rest, more = strings.Cut(rest, "/") {
		ends = append(ends, rest)
	}
	return ends
}

// find tries the key as written, then in any case, then without its first folders, which may be another machine's.
func (index nameIndex) find(key string) []*Document {
	for _, end := range pathEnds(key) {
		if end == "" {
			continue
		}
		if found := index[end]; found != nil {
			return found
		}
		if found := index[foldedKey(end)]; found != nil {
			return found
		}
	}
	return nil
}
