package output

import (
	"strings"
	"testing"

	"lexshift/store"
)

func TestPartsPrintAsOneTable(t *testing.T) {
	rows := [][]any{{"a\nb", 1}, {"]", nil}, {"=c", 3}}
	tableOf := func(rows [][]any) store.Table { return store.Table{Columns: []string{"text", "n"}, Rows: rows} }
	for _, format := range []Format{Table, CSV, JSON, Frames} {
		for _, parts := range [][][][]any{{nil}, {rows}, {rows[:1:1], rows[1:2:2], nil, rows[2:]}} {
			var got, want strings.Builder
			var all [][]any
			printed := Parts{Format: format, To: &got}
			for _, part := range parts {
				all = append(all, part...)
				if err := printed.Add(tableOf(part)); err != nil {
					t.Fatal(err)
				}
			}
			if printed.Close() != nil || format.Write(&want, tableOf(all)) != nil || got.String() != want.String() {
				t.Errorf("%s: got %q, want %q", format, got.String(), want.String())
			}
		}
	}
}
