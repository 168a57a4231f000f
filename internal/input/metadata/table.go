package metadata

import (
	"fmt"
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

// Documents calls visit for some documents. It may be called several times, and keeps to one order, which gives each its number from 0.
type Documents func(visit func(*Document)) error

// Join is a table whose rows have been matched with some documents.
type Join interface {
	// Apply sets the facts of the document with a number. Call it once for each, in any order. Tables add up:
	// what an earlier one said stays, unless this one has a row for the document and a column for the fact.
	Apply(number int, document *Document)
	// Report names the rows and documents that found no partner, once all are applied.
	Report()
}

// Apply joins the table with documents that are all in memory.
func (t *Table) Apply(documents []*Document, report progress.Reporter) error {
	join, err := t.Join(func(visit func(*Document)) error {
		for _, d := range documents {
			visit(d)
		}
		return nil
	}, report)
	if err != nil {
		return err
	}
	for number, d := range documents {
		join.Apply(number, d)
	}
	join.Report()
	return nil
}

// Join finds each document's row, and keeps no document. A table whose columns name no document is tried as a lookup table.
func (t *Table) Join(documents Documents, report progress.Reporter) (Join, error) {
	names, err := indexNames(documents)
	if err != nil {
		return nil, err
	}
	key := t.keyColumn(names)
	if key < 0 {
		return t.lookUp(documents, report)
	}
	j := &joinByName{table: t, key: key, columns: NewColumns(t.path, t.header, t.dates, key), report: report, rowOf: make([]*sheet.Row, len(names.marks))}
	for i := range t.rows {
		if err := j.match(&t.rows[i], names); err != nil {
			return nil, err
		}
	}
	j.matchOtherLayers(names)
	return j, nil
}

// joinByName is the Join of a table with a row for each document or file.
type joinByName struct {
	table   *Table
	key     int
	columns *Columns
	report  progress.Reporter
	rowOf   []*sheet.Row // by document; nil for one without a row

	strays                         []*sheet.Row
	unlisted, disagreeing, lacking []string // documents
	joined, agreeing               int
}

// match gives a row to the documents that it names.
func (j *joinByName) match(row *sheet.Row, names *nameIndex) error {
	e, err := readEntry(j.columns, row) // also for a stray row, which may settle the order of day and month
	key := row.Cell(j.key)
	found := names.find(key)
	if len(found) == 0 {
		j.strays = append(j.strays, row)
		return nil
	}
	if err != nil {
		return err
	}
	if slices.ContainsFunc(found, func(d int32) bool { return names.fileOf[d] != names.fileOf[found[0]] }) {
		first, last := names.source(found[0]), names.source(found[len(found)-1])
		return fmt.Errorf("%s, line %d: %q could be %s or %s; put the folder before it", j.table.path, row.Line, key, first, last)
	}
	for _, document := range found {
		if earlier := j.rowOf[document]; earlier != nil && e.differs(entryOf(j.columns, earlier)) {
			return j.table.disagrees(earlier, row, key)
		}
		j.rowOf[document] = row
	}
	return nil
}

// matchOtherLayers gives a stray row for a.txt to the only file a.xml, or the like, if that has no row of its own.
func (j *joinByName) matchOtherLayers(names *nameIndex) {
	j.strays = slices.DeleteFunc(j.strays, func(row *sheet.Row) bool {
		found := names.find(otherLayer.ReplaceAllString(row.Cell(j.key), ""))
		isTaken := func(d int32) bool { return j.rowOf[d] != nil || names.fileOf[d] != names.fileOf[found[0]] }
		if _, err := readEntry(j.columns, row); err != nil || slices.ContainsFunc(found, isTaken) {
			return false
		}
		for _, document := range found {
			j.rowOf[document] = row
		}
		return found != nil
	})
}

func (j *joinByName) Apply(number int, document *Document) {
	if j.rowOf[number] == nil {
		j.unlisted = append(j.unlisted, document.Label())
		return
	}
	j.joined++
	earlier := document.Table
	document.Table = Facts{}
	before := document.Merged().Date
	e := entryOf(j.columns, j.rowOf[number])
	e.facts.From = ""
	e.facts.SetDate(e.reading)
	document.Table = j.columns.over(earlier, e.facts)
	switch year := e.facts.Date.Year; {
	case !e.facts.Date.Known:
	case before.Known && before.Year != year:
		j.disagreeing = append(j.disagreeing, fmt.Sprintf("%s (%d, not %d)", document.Label(), year, before.Year))
	case !before.Known && date.InName(year, document.Label()):
		j.agreeing++
	case !before.Known:
		j.lacking = append(j.lacking, fmt.Sprintf("%s (%d)", document.Label(), year))
	}
}

func (j *joinByName) Report() {
	disagreeing := j.disagreeing
	if j.agreeing > len(j.lacking) { // the names hold years, although none could be picked out without the table
		disagreeing = append(disagreeing, j.lacking...)
	}
	j.report.Note("%s: joined %s by the column %s.", j.table.path, say.Count(j.joined, "document"), j.table.header[j.key])
	if !j.columns.Dated() {
		j.report.Note("%s has no column named date or year; --date-column names another.", j.table.path)
	}
	var strays []string
	for _, row := range j.strays {
		strays = append(strays, fmt.Sprintf("%q (line %d)", row.Cell(j.key), row.Line))
	}
	say.IfAny(j.report, "No document for %s of the table: %s.", "row", strays)
	say.IfAny(j.report, "No row in the table for %s: %s.", "document", j.unlisted)
	say.IfAny(j.report, "The table's year wins over another in the name or text of %s: %s.", "document", disagreeing)
}

// entry is what a row says.
type entry struct {
	facts   Facts
	reading date.Reading
}

func readEntry(columns *Columns, row *sheet.Row) (e entry, err error) {
	e.facts, e.reading, err = columns.Read(*row)
	return e, err
}

// entryOf reads again a row that was found to be good. That spares keeping every row's entry, which is several times its size.
func entryOf(columns *Columns, row *sheet.Row) entry {
	e, _ := readEntry(columns, row)
	return e
}

func (e entry) differs(other entry) bool {
	return !reflect.DeepEqual(e.facts, other.facts) || e.reading != other.reading
}

// disagrees returns the error for two rows about one thing.
func (t *Table) disagrees(a, b *sheet.Row, about string) error {
	return fmt.Errorf("%s: lines %d and %d say different things of %s; keep one", t.path, a.Line, b.Line, about)
}

// keyColumn returns the column that names the most documents, or -1.
func (t *Table) keyColumn(names *nameIndex) int {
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
		named := map[int32]bool{}
		for _, row := range t.rows {
			first, found := names.search(row.Cell(at))
			if !found && strings.Contains(row.Cell(at), ".") {
				first, found = names.search(otherLayer.ReplaceAllString(row.Cell(at), ""))
			}
			if found {
				named[names.names[first].document] = true
			} else if marked := names.findMarked(row.Cell(at)); marked != nil {
				named[marked[0]] = true
			}
		}
		if len(named) > most {
			best, most = at, len(named)
		}
	}
	return best
}
