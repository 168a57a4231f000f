package corpus

import (
	"bufio"
	"cmp"
	"fmt"
	"maps"
	"os"
	"slices"
	"strings"

	"lexshift/internal/input/metadata"
	"lexshift/internal/input/sheet"
	"lexshift/internal/input/textfile"
	"lexshift/internal/input/tokenise"
	"lexshift/internal/say"
)

var (
	// textNames are the usual names of a column of texts, the likeliest first.
	textNames = []string{
		"text", "full text", "content", "body", "texts", "article", "transcript", "speech", "tweet", "message", "sentence", "paragraph",
		"context", "selftext", "textul", "texte", "texto", "inhalt",
	}
	idNames = []string{"id", "doc id", "document id", "text id", "identifier"}

	lineEnds = strings.NewReplacer("\r\n", "\n", "\r", "\n")
)

func (s *source) textColumn(header sheet.Header) int {
	if s.TextColumn != "" {
		return header.Find(s.TextColumn)
	}
	return header.Find(textNames...)
}

func (s *source) noTextColumn(names []string) error {
	for i, name := range names {
		names[i] = fmt.Sprintf("%.30q", name)
	}
	if s.TextColumn != "" {
		return notText{fmt.Sprintf("a table without the column %q", s.TextColumn), "correct --text-column. Its first row has " + strings.Join(names, ", ")}
	}
	return notText{tableWithoutText, "its first row has " + say.Some(names)}
}

func (s *source) sheetOptions() sheet.Options {
	return sheet.Options{Encoding: s.Encoding, Report: s.Report, IsHeader: func(h sheet.Header) bool { return s.textColumn(h) >= 0 }}
}

func readDelimited(s *source) error {
	return s.open(func(content *bufio.Reader) error {
		if start, _ := content.Peek(1024); isUsesHeader(string(start)) {
			return s.readLines(content, readUses)
		}
		table, err := sheet.Open(content, s.file.Name, s.sheetOptions())
		if err != nil {
			return err
		}
		return s.readSheet(table)
	})
}

func readWorkbook(s *source) error {
	return s.file.Spool(func(path string) error { return sheet.ReadWorkbook(path, s.file.Name, s.sheetOptions(), s.readSheet) })
}

func (s *source) readSheet(table *sheet.Sheet) error {
	for row, err := range table.Rows() {
		if err == nil && table.Header == nil {
			err = s.noTextColumn(row.Cells)
		}
		if err == nil && !repeatsHeader(row, table.Header) {
			err = s.addRow(table.Name, table.Header, row)
		}
		if err != nil {
			return err
		}
	}
	return nil
}

// repeatsHeader finds where files were joined end to end.
func repeatsHeader(row sheet.Row, header sheet.Header) bool {
	return len(header) > 1 && slices.EqualFunc(row.Cells, header, func(cell, name string) bool { return strings.EqualFold(strings.TrimPrefix(cell, "\ufeff"), name) })
}

// addRow makes a document of a row. A row that has no column of text makes an empty one.
func (s *source) addRow(place string, header sheet.Header, row sheet.Row) error {
	text, id := s.textColumn(header), metadata.Tidy(row.Cell(header.Find(idNames...)))
	d, err := s.begin(id, cmp.Or(id, fmt.Sprint("row", s.documents+1)))
	if err != nil {
		return err
	}
	full := s.fullText(header, row, text)
	if err := s.describe(d, place, header, row, text, full); err != nil {
		return err
	}
	if row.Cell(full) == "" {
		full = text
	}
	cell := s.withoutCutEnd(header, row, full)
	if cell == "[deleted]" || cell == "[removed]" { // what Reddit leaves of a post
		cell = ""
	}
	if text >= 0 {
		s.texts.add(header[text], cell)
	}
	return s.add(tokenise.Passage{Text: lineEnds.Replace(cell)})
}

// textValues watches a table's column of texts for being one of labels, as a column Body that names a chamber is.
type textValues struct {
	column   string
	rows     int
	distinct map[string]bool
	isText   bool // once a value is long, or there are many
}

func (v *textValues) add(column, cell string) {
	const mostLabels, mostWords, mostBytes = 30, 4, 60
	if v.isText || cell == "" {
		return
	} else if v.distinct == nil {
		v.distinct = map[string]bool{}
	}
	v.column, v.rows, v.distinct[cell] = column, v.rows+1, true
	v.isText = len(v.distinct) > mostLabels || len(cell) > mostBytes || strings.Count(cell, " ") >= mostWords || strings.ContainsAny(cell[len(cell)-1:], ".!?")
}

// areLabels reports whether the values are few and short, and each came twice on average.
func (v *textValues) areLabels() bool { return !v.isText && v.rows > 1 && 2*len(v.distinct) <= v.rows }

func (v *textValues) refusal() error {
	return notText{
		fmt.Sprintf("a table whose column %s holds a few repeated values and no texts (see --text-column)", v.column),
		"they are " + say.Some(slices.Sorted(maps.Keys(v.distinct))) + ". A table about texts goes with --metadata",
	}
}

func readParquet(s *source) error {
	return s.file.Spool(func(path string) error { return s.Tables.Parquet(path, s.file.Name, s.readExported) })
}

func readDatabaseTable(s *source) error { return s.Tables.Table(s.stem, s.readExported) }

func (s *source) readExported(jsonLines string) error {
	file, err := os.Open(jsonLines)
	if err != nil {
		return err
	}
	defer func() { _ = file.Close() }()
	lines := textfile.Encoding{}.Lines(file, s.file.Name)
	err = s.readRecords(lines, -1)
	return cmp.Or(lines.Err(), err)
}

const tableWithoutText = "a table without a column of text (see --text-column)"
