package evidence

import (
	"math"
	"slices"

	"lexshift/store"
)

// Row is a row of a table by the names of its columns.
type Row map[string]any

// Rows returns a table's rows, in order.
func Rows(t store.Table) []Row {
	rows := make([]Row, len(t.Rows))
	for i, values := range t.Rows {
		rows[i] = make(Row, len(values))
		for j, value := range values {
			rows[i][t.Columns[j]] = value
		}
	}
	return rows
}

// Text returns a column of text, with "" for NULL.
func (r Row) Text(column string) string {
	text, _ := r[column].(string)
	return text
}

// Number returns a column of numbers, with NaN for NULL.
func (r Row) Number(column string) float64 {
	switch v := r[column].(type) {
	case float64:
		return v
	case int64:
		return float64(v)
	case int:
		return float64(v)
	case int32:
		return float64(v)
	}
	return math.NaN()
}

// Int returns a column of whole numbers, with 0 for NULL.
func (r Row) Int(column string) int {
	if r[column] == nil {
		return 0
	}
	return int(r.Number(column))
}

// Groups cuts rows into groups of consecutive rows that agree in the named columns.
func Groups(rows []Row, columns ...string) (groups [][]Row) {
	for i, r := range rows {
		if i == 0 || slices.ContainsFunc(columns, func(column string) bool { return r[column] != rows[i-1][column] }) {
			groups = append(groups, nil)
		}
		groups[len(groups)-1] = append(groups[len(groups)-1], r)
	}
	return groups
}

// NewTable returns a table of the named columns of some rows.
func NewTable(rows []Row, columns ...string) store.Table {
	table := store.Table{Columns: columns, Rows: make([][]any, len(rows))}
	for i, r := range rows {
		for _, column := range columns {
			table.Rows[i] = append(table.Rows[i], r[column])
		}
	}
	return table
}

// WithColumns returns the table with further columns, each of which has one value throughout.
func WithColumns(table store.Table, names []string, values ...any) store.Table {
	wider := store.Table{Columns: slices.Concat(table.Columns, names)}
	for _, row := range table.Rows {
		wider.Rows = append(wider.Rows, slices.Concat(row, values))
	}
	return wider
}

// numbers returns a column of a table, with NaN for NULL.
func numbers(t store.Table, column string) []float64 {
	values := make([]float64, len(t.Rows))
	for i, value := range t.Column(column) {
		values[i] = Row{column: value}.Number(column)
	}
	return values
}

// Last returns the table with a column of long texts moved to the end, where it pushes no other out of sight.
func Last(table store.Table, column string) store.Table {
	if at := slices.Index(table.Columns, column); at >= 0 {
		return NewTable(Rows(table), append(slices.Delete(slices.Clone(table.Columns), at, at+1), column)...)
	}
	return table
}

// InContext returns the word that a row marks in its text, with up to so many characters from each side.
func (r Row) InContext(reach int) (left, word, right string) {
	text := []rune(r.Text("text"))
	end := min(r.Int("char_end"), len(text))
	start := min(r.Int("char_start"), end)
	return string(text[max(start-reach, 0):start]), string(text[start:end]), string(text[end:min(end+reach, len(text))])
}
