// Package sheet reads tables as people save them: any usual separator, a title above the header, empty rows.
package sheet

import (
	"fmt"
	"io"
	"iter"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"

	"lexshift/internal/input/textfile"
	"lexshift/internal/progress"
	"lexshift/internal/say"
)

// Row is a record, without white space around its cells.
type Row struct {
	Line  int
	Cells []string
}

// Place names the row for a message. Sources without lines number their rows below 0.
func (r Row) Place(file string) string {
	switch {
	case r.Line < 0:
		return fmt.Sprintf("%s, row %d", file, -r.Line)
	case r.Line == 0:
		return file
	}
	return fmt.Sprintf("%s, line %d", file, r.Line)
}

// Cell returns a cell, or "" if the row has none at that index.
func (r Row) Cell(i int) string {
	if i < 0 || i >= len(r.Cells) {
		return ""
	}
	return r.Cells[i]
}

// Filled counts the cells that are not empty.
func (r Row) Filled() (n int) {
	for _, cell := range r.Cells {
		if cell != "" {
			n++
		}
	}
	return n
}

// Header holds the columns' names in lower case.
type Header []string

// NewHeader takes names as they are written.
func NewHeader(names []string) Header {
	header := make(Header, len(names))
	for i, name := range names {
		header[i] = strings.ToLower(norm.NFC.String(strings.Join(strings.Fields(name), " ")))
	}
	return header
}

// sameName is asked for every row of a JSON file, and so makes no copies.
func sameName(own, name string) bool {
	name = norm.NFC.String(name)
	for {
		own, name = strings.TrimLeft(own, " _-"), strings.TrimLeft(name, " _-")
		a, sizeA := utf8.DecodeRuneInString(own)
		b, sizeB := utf8.DecodeRuneInString(name)
		if sizeA == 0 || sizeB == 0 || a != unicode.ToLower(b) {
			return sizeA+sizeB == 0
		}
		own, name = own[sizeA:], name[sizeB:]
	}
}

// Find returns the column with the first of the names that any has, or -1. Case, spaces, - and _ do not count.
func (h Header) Find(names ...string) int {
	for _, name := range names {
		if at := slices.IndexFunc(h, func(own string) bool { return own != "" && name != "" && sameName(own, name) }); at >= 0 {
			return at
		}
	}
	return -1
}

// Options say how to read a table.
type Options struct {
	Encoding textfile.Encoding
	Report   progress.Reporter
	// IsHeader recognises the header among the first rows.
	IsHeader func(Header) bool
}

// Sheet is a table being read.
type Sheet struct {
	Name   string
	Header Header // nil if no row was recognised as one
	first  []Row  // read ahead
	next   func() (Row, error)
}

// sampleRows is how far down the header and the separator are looked for.
const sampleRows = 50

// Open starts reading separated values.
func Open(r io.Reader, name string, options Options) (*Sheet, error) {
	return newSheet(name, openDelimited(r, name, options), options)
}

// ReadFile returns the whole of a table in a text file or a workbook.
func ReadFile(path string, options Options) (header Header, rows []Row, err error) {
	collect := func(s *Sheet) error {
		header = s.Header
		rows, err = s.AppendRows(rows)
		return err
	}
	file, err := os.Open(path)
	if err != nil {
		return nil, nil, textfile.Explain(path, err)
	}
	defer func() { _ = file.Close() }()
	var s *Sheet
	switch strings.ToLower(filepath.Ext(path)) {
	case ".xlsx", ".xlsm":
		err = ReadWorkbook(path, path, options, collect)
	case ".xls", ".ods", ".numbers", ".doc", ".docx":
		err = fmt.Errorf("%s: this kind of file cannot be read; save it as .xlsx or .csv", path)
	default:
		if s, err = Open(file, path, options); err == nil {
			err = collect(s)
		}
	}
	return header, rows, err
}

// AppendRows appends all of Rows to a list.
func (s *Sheet) AppendRows(rows []Row) ([]Row, error) {
	for row, err := range s.Rows() {
		if err != nil {
			return nil, err
		}
		rows = append(rows, row)
	}
	return rows, nil
}

func newSheet(name string, next func() (Row, error), options Options) (s *Sheet, err error) {
	s = &Sheet{Name: name, next: next}
	if s.first, err = sample(next); err != nil {
		return nil, err
	}
	at := findHeader(s.first, options.IsHeader)
	if at < 0 {
		return s, nil
	}
	if at > 0 {
		options.Report.Note("%s: the header is on line %d; passed over %s above it.", name, s.first[at].Line, say.Count(at, "row"))
	}
	s.Header, s.first = NewHeader(s.first[at].Cells), s.first[at+1:]
	for i, column := range s.Header {
		if column != "" && slices.Index(s.Header, column) < i {
			return nil, fmt.Errorf("%s: two columns are named %q; rename one", name, column)
		}
	}
	return s, nil
}

// Rows yields the rows below the header that are not empty.
func (s *Sheet) Rows() iter.Seq2[Row, error] {
	return func(yield func(Row, error) bool) {
		for {
			var row Row
			var err error
			if len(s.first) > 0 {
				row, s.first = s.first[0], s.first[1:]
			} else if row, err = nextFilled(s.next); err == nil && row.Line == 0 {
				return
			}
			if err == nil && s.Header != nil && len(row.Cells) > len(s.Header) && (Row{Cells: row.Cells[len(s.Header):]}).Filled() > 0 {
				err = fmt.Errorf(`%s, line %d: the row has %d cells and the header %d; put a cell that holds the separator in "quotes"`, s.Name, row.Line, len(row.Cells), len(s.Header))
			}
			if !yield(row, err) || err != nil {
				return
			}
		}
	}
}

// nextFilled passes over empty rows, and the fences around a table copied from Markdown.
func nextFilled(next func() (Row, error)) (Row, error) {
	for {
		row, err := next()
		fence := len(row.Cells) == 1 && strings.HasPrefix(row.Cells[0], "```") && !strings.Contains(row.Cells[0], " ")
		if err != nil || row.Line == 0 || row.Filled() > 0 && !fence {
			return row, err
		}
	}
}

func sample(next func() (Row, error)) (rows []Row, err error) {
	for len(rows) < sampleRows {
		row, err := nextFilled(next)
		if err != nil || row.Line == 0 {
			return rows, err
		}
		rows = append(rows, row)
	}
	return rows, nil
}

// findHeader returns the index of the header, or -1. What stands above a header is narrower than it,
// or is set off by an empty row; this keeps a row of data that reads "word" from being taken for one.
func findHeader(rows []Row, isHeader func(Header) bool) int {
	found, widestAbove := -1, 0
	for i, row := range rows {
		setOff := i > 0 && row.Line > rows[i-1].Line+1 && (row.Filled() > 1 || i == 1 && strings.Contains(rows[0].Cell(0), " "))
		if (row.Filled() > widestAbove || setOff) && (found < 0 || rows[found].Filled() < min(3, row.Filled())) && isHeader(NewHeader(row.Cells)) {
			found = i
		}
		widestAbove = max(widestAbove, row.Filled())
	}
	return found
}
