package store

import "slices"

// Table is rows that are ready to be printed. A value is nil, a bool, a string, a number
// (json.Number where Go's types would lose digits), or a []any or map[string]any of values.
type Table struct {
	Columns []string
	Rows    [][]any
	// Types has each column's type in SQL. It is empty, or has "" for a column, where that is not known.
	Types []string
}

// Column returns the values of a column that the table has.
func (t Table) Column(name string) []any {
	at := slices.Index(t.Columns, name)
	values := make([]any, len(t.Rows))
	for i, row := range t.Rows {
		values[i] = row[at]
	}
	return values
}

// Set changes the value in one row of a column that the table has.
func (t Table) Set(row int, column string, value any) {
	t.Rows[row][slices.Index(t.Columns, column)] = value
}

// Only returns a copy of the table with the named columns, in that order. The table must have each of them.
func (t Table) Only(columns ...string) Table {
	kept := Table{Columns: slices.Clone(columns), Rows: make([][]any, len(t.Rows))}
	for _, column := range columns {
		at := slices.Index(t.Columns, column)
		if at < 0 {
			panic("the table has no column " + column)
		}
		if len(t.Types) == len(t.Columns) {
			kept.Types = append(kept.Types, t.Types[at])
		}
		for i, row := range t.Rows {
			kept.Rows[i] = append(kept.Rows[i], row[at])
		}
	}
	return kept
}

// Without returns a copy of the table that lacks the named columns.
func (t Table) Without(columns ...string) Table {
	kept := slices.DeleteFunc(slices.Clone(t.Columns), func(column string) bool { return slices.Contains(columns, column) })
	return t.Only(kept...)
}

// Last returns a copy of the table with a column of long texts moved to the end, where it pushes no other out of sight.
// A table without that column stays as it is.
func (t Table) Last(column string) Table {
	if !slices.Contains(t.Columns, column) {
		return t
	}
	return t.Only(append(t.Without(column).Columns, column)...)
}

// With returns a copy of the table with a further column, which has one value throughout.
func (t Table) With(column string, value any) Table {
	wider := Table{Columns: append(slices.Clone(t.Columns), column)}
	if len(t.Types) == len(t.Columns) {
		wider.Types = append(slices.Clone(t.Types), "")
	}
	for _, row := range t.Rows {
		wider.Rows = append(wider.Rows, append(slices.Clone(row), value))
	}
	return wider
}
