package sheet

import (
	"cmp"
	"io"
	"slices"
	"strings"
)

// separators are in order of preference: a comma is likelier than the others to stand inside a cell.
var separators = []string{"\t", ";", ",", "|"}

// oneColumn is a separator that no line holds.
const oneColumn = "\n"

// Layout says how the first lines of a text divide into cells.
type Layout struct {
	// Separator is "" if the lines are a single column.
	Separator string
	// Header is the row that names the columns. Its Line counts from 1, and is 0 if there is no such row.
	Header Row
	// Rows are the first rows that are not empty, below the header if there is one.
	Rows []Row
}

// FindLayout finds the separator of the table that begins with some lines. Every reader of separated values asks it.
//
// A first line such as "sep=;", which Excel understands, names the separator. Otherwise it is the one that gives a header of
// several columns, with the most rows as wide as that header: a line of prose can pass for a header under another separator.
// Without a header, it is one that divides most rows, and of several the one that divides them most evenly.
func FindLayout(lines []string, isHeader func(Header) bool) Layout {
	if declared := declaredSeparator(lines); declared != "" {
		return divide(append([]string{""}, lines[1:]...), declared, isHeader)
	}
	var best Layout
	var bestMerit []int
	for _, separator := range separators {
		if !slices.ContainsFunc(lines, func(line string) bool { return strings.Contains(line, separator) }) {
			continue
		}
		layout := divide(lines, separator, isHeader)
		if merit := layout.merit(); slices.Compare(merit, bestMerit) > 0 {
			best = layout
			bestMerit = merit
		}
	}
	return best
}

// declaredSeparator returns the separator that the first line names, as in "sep=;", or "".
func declaredSeparator(lines []string) string {
	if len(lines) == 0 {
		return ""
	}
	separator, found := strings.CutPrefix(lines[0], "sep=")
	if !found || len(separator) != 1 {
		return ""
	}
	return separator
}

// divide returns the layout that some lines have under one separator.
func divide(lines []string, separator string, isHeader func(Header) bool) Layout {
	parser := delimited{separator: separator, ahead: lines, more: func() (string, bool) { return "", false }}
	rows, _ := sample(parser.next) // the lines may end inside a cell
	at := findHeader(rows, isHeader)
	if at < 0 {
		return Layout{Separator: separator, Rows: rows}
	}
	return Layout{Separator: separator, Header: rows[at], Rows: rows[at+1:]}
}

// merit returns numbers by which layouts are compared, the weightiest first. It is nil for a layout that is no table of
// several columns: one without such a header, in which half of the rows or more are undivided.
func (l Layout) merit() []int {
	rows := l.Rows
	if l.Header.Line > 0 {
		rows = append([]Row{l.Header}, rows...)
	}
	rowsOfWidth := map[int]int{}
	divided, alike := 0, 0
	for _, row := range rows {
		if width := len(row.Cells); width > 1 {
			divided++
			rowsOfWidth[width]++
			alike = max(alike, rowsOfWidth[width])
		}
	}
	headerWidth := max(len(l.Header.Cells), 1)
	if headerWidth == 1 && 2*divided <= len(rows) {
		return nil
	}
	return []int{rowsOfWidth[headerWidth], headerWidth, divided, alike}
}

// openDelimited returns a function that reads the next row of separated values, or a Row without a Line at their end.
func openDelimited(r io.Reader, name string, options Options) func() (Row, error) {
	lines := options.Encoding.Lines(r, name)
	d := &delimited{name: name, more: lines.Next}
	d.peek(2 * sampleRows)
	d.separator = cmp.Or(FindLayout(d.ahead, options.IsHeader).Separator, oneColumn)
	if declaredSeparator(d.ahead) != "" {
		d.ahead[0] = "" // an empty row is passed over, and keeps the numbers of the lines
	}
	return func() (Row, error) {
		row, err := d.next()
		if err != nil || row.Line == 0 {
			err = cmp.Or(lines.Err(), err)
		}
		return row, err
	}
}
