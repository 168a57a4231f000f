package output

import (
	"encoding/csv"
	"io"
	"slices"
	"strconv"
	"strings"

	"lexshift/store"
)

// guard stands before a text that a spreadsheet would take for a formula.
const guard = "'"

func writeCSV(w io.Writer, t store.Table) error {
	writer := csv.NewWriter(w)
	record := make([]string, len(t.Columns))
	for i, column := range t.Columns {
		record[i] = inert(column)
	}
	_ = writer.Write(record) // Error reports it
	for _, row := range t.Rows {
		for i, value := range row {
			switch v := value.(type) {
			case nil:
				record[i] = ""
			case string:
				record[i] = inert(v)
			default:
				record[i] = plainText(v)
			}
		}
		if hasGuardedText(t.Columns, row) {
			countGuardInOffsets(t.Columns, record)
		}
		_ = writer.Write(record)
	}
	writer.Flush()
	return writer.Error()
}

// inert keeps a spreadsheet from taking text for a formula.
func inert(text string) string {
	if looksLikeFormula(text) {
		return guard + text
	}
	return text
}

func looksLikeFormula(text string) bool {
	return text != "" && strings.IndexByte("=+-@\t\r", text[0]) >= 0
}

// hasGuardedText reports whether a row's value in the column text gets the guard.
func hasGuardedText(columns []string, row []any) bool {
	column := slices.Index(columns, "text")
	if column < 0 {
		return false
	}
	text, _ := row[column].(string)
	return looksLikeFormula(text)
}

// countGuardInOffsets moves char_start and char_end by the guard, so that they still cut the word out of the text as the file has it.
func countGuardInOffsets(columns, record []string) {
	for i, column := range columns {
		if column != "char_start" && column != "char_end" {
			continue
		}
		if offset, err := strconv.Atoi(record[i]); err == nil {
			record[i] = strconv.Itoa(offset + len(guard))
		}
	}
}
