// Package wordlist reads the lists of words that users bring.
package wordlist

import (
	"fmt"
	"io"
	"slices"

	"lexshift/internal/input/sheet"
	"lexshift/internal/input/textfile"
	"lexshift/internal/progress"
)

// wordColumns are the usual names of a column of words.
var wordColumns = []string{"word", "words", "target", "targets", "target word", "lemma", "term", "terms", "phrase", "phrases", "expression"}

func tableOptions(encoding textfile.Encoding, report progress.Reporter) sheet.Options {
	return sheet.Options{Encoding: encoding, Report: report, IsHeader: func(h sheet.Header) bool { return h.Find(wordColumns...) >= 0 }}
}

func readTable(path string, encoding textfile.Encoding, report progress.Reporter) (sheet.Header, []sheet.Row, error) {
	header, rows, err := sheet.ReadFile(path, tableOptions(encoding, report))
	if err == nil && len(rows) == 0 {
		err = fmt.Errorf("%s lists no words; write one per line", path)
	}
	return header, rows, err
}

// Read returns the entries of a list: one per line, all on one line, or a table's column of words.
func Read(path string, encoding textfile.Encoding, report progress.Reporter) (words []string, err error) {
	header, rows, err := readTable(path, encoding, report)
	if err != nil {
		return nil, err
	}
	return entries(path, header, rows, report)
}

// ReadFrom is Read for a text that is no file of its own.
func ReadFrom(content io.Reader, name string, encoding textfile.Encoding, report progress.Reporter) ([]string, error) {
	header, rows, err := readStream(content, name, encoding, report)
	if err != nil {
		return nil, err
	}
	return entries(name, header, rows, report)
}

func readStream(content io.Reader, name string, encoding textfile.Encoding, report progress.Reporter) (sheet.Header, []sheet.Row, error) {
	s, err := sheet.Open(content, name, tableOptions(encoding, report))
	if err != nil {
		return nil, nil, err
	}
	rows, err := s.AppendRows(nil)
	return s.Header, rows, err
}

func entries(path string, header sheet.Header, rows []sheet.Row, report progress.Reporter) (words []string, err error) {
	if len(header) == 1 {
		report.Note("%s: took %q for a header, not an entry.", path, header[0])
	}
	for _, row := range rows {
		if header != nil {
			words = append(words, row.Cell(header.Find(wordColumns...)))
			continue
		}
		others := slices.DeleteFunc(slices.Clone(row.Cells[1:]), func(cell string) bool {
			_, isNumber := sheet.Number(cell)
			return isNumber || sheet.Missing(cell)
		})
		if len(others) > 0 && len(rows) > 1 {
			return nil, fmt.Errorf("%s, line %d: several columns could hold the words; write one entry per line, or head their column with word", path, row.Line)
		}
		words = append(append(words, row.Cells[0]), others...)
	}
	return slices.DeleteFunc(words, func(word string) bool { return word == "" }), nil
}
