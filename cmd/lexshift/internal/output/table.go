package output

import (
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/mattn/go-runewidth"

	"lexshift/internal/say"
	"lexshift/store"
)

// aligned lays a result out for reading: numbers rounded and to the right, NULL as a dash.
func aligned(t store.Table) string {
	lines := make([]strings.Builder, len(t.Rows)+2)
	for column, name := range t.Columns {
		cells, numeric := Readable(t, column)
		cells = slices.Insert(cells, 0, Printable(name), "")
		width := 0
		for _, cell := range cells {
			width = max(width, runewidth.StringWidth(cell))
		}
		cells[1] = strings.Repeat("─", width)
		if !numeric && column == len(t.Columns)-1 {
			cells[1] = strings.Repeat("─", min(width, 40))
		}
		for i, cell := range cells {
			if numeric {
				lines[i].WriteString(runewidth.FillLeft(cell, width) + "  ")
			} else {
				lines[i].WriteString(runewidth.FillRight(cell, width) + "  ")
			}
		}
	}
	var text strings.Builder
	for i := range lines {
		text.WriteString(strings.TrimRight(lines[i].String(), " ") + "\n")
	}
	return text.String()
}

// Readable returns a column's values as a reader wants them, and whether they are all numbers.
func Readable(t store.Table, column int) (cells []string, numeric bool) {
	decimals, numeric := decimalsFor(t, column), true
	for _, row := range t.Rows {
		switch row[column].(type) {
		case string, bool, []any, map[string]any:
			numeric = false
		}
		cells = append(cells, readable(row[column], decimals))
	}
	return cells, numeric
}

// decimalsFor gives a column one number of decimals, fewer as its values grow.
func decimalsFor(t store.Table, column int) int {
	largest := 0.0
	for _, row := range t.Rows {
		if x, ok := float(row[column]); ok && !math.IsNaN(x) {
			largest = max(largest, math.Abs(x))
		}
	}
	switch {
	case largest >= 100:
		return 1
	case largest > 2:
		return 2
	}
	return 3
}

func readable(value any, decimals int) string {
	if x, ok := float(value); ok {
		if size := math.Abs(x); size != 0 && size < math.Pow10(-decimals) || size >= 1e15 {
			return strconv.FormatFloat(x, 'e', 1, 64)
		}
		return strconv.FormatFloat(x, 'f', decimals, 64)
	}
	switch v := value.(type) {
	case nil:
		return "-"
	case string:
		return Printable(clipped(v))
	}
	return Printable(clipped(plainText(value)))
}

// clipped returns the start of a text that is too long for a reader's table. CSV and JSON have it whole.
func clipped(text string) string {
	const longest = 2000
	if count := utf8.RuneCountInString(text); count > longest {
		return fmt.Sprintf("%.*s… (%s in all)", longest, text, say.Count(count, "character"))
	}
	return text
}

// Printable spells out control characters, so that users' text cannot steer the terminal.
func Printable(text string) string {
	if !strings.ContainsFunc(text, unicode.IsControl) {
		return text
	}
	var safe strings.Builder
	for _, r := range text {
		switch {
		case r == '\t':
			safe.WriteByte(' ')
		case unicode.IsControl(r):
			safe.WriteString(strings.Trim(fmt.Sprintf("%q", r), "'"))
		default:
			safe.WriteRune(r)
		}
	}
	return safe.String()
}

// Tidy prepares a result for a reader: a table loses the columns that hold only NULL, and shows an absent note as blank.
// CSV and JSON keep every column, for the programs that read them.
func (f Format) Tidy(t store.Table) store.Table {
	if f != Table || len(t.Rows) == 0 {
		return t
	}
	var empty []string
	for column, name := range t.Columns {
		if !slices.ContainsFunc(t.Rows, func(row []any) bool { return row[column] != nil }) {
			empty = append(empty, name)
		}
	}
	t = t.Without(empty...)
	if column := slices.Index(t.Columns, "note"); column >= 0 {
		for _, row := range t.Rows {
			if row[column] == nil {
				row[column] = ""
			}
		}
	}
	return t
}
