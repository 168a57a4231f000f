package ingest_test

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"lexshift/internal/input/ingest"
	"lexshift/store"
)

type notes struct {
	store.Silent
	lines []string
}

func (n *notes) Note(format string, args ...any) {
	n.lines = append(n.lines, fmt.Sprintf(format, args...))
}

func check(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// emptyDatabase is the content of the first file that newDatabase made. To copy it is quicker than to create another.
var emptyDatabase []byte

// newDatabase returns the path of a database without a corpus.
func newDatabase(t *testing.T) string {
	t.Helper()
	path := filepath.Join(t.TempDir(), "a.duckdb")
	if emptyDatabase != nil {
		check(t, os.WriteFile(path, emptyDatabase, 0o644))
		return path
	}
	check(t, store.File{Path: path}.Use(t.Context(), store.Create, func(*store.DB) error { return nil }))
	content, err := os.ReadFile(path)
	check(t, err)
	emptyDatabase = content
	return path
}

// writePosts writes three tables of 40 rows. The order of day and month shows only in row 29, row 7 has no words, row 9 no date,
// row 11 a year far from the others, and row 13 a word that is broken at a line's end. The second table ends in a day number, which is refused beside a year.
func writePosts(t *testing.T) (folder string) {
	folder = t.TempDir()
	for _, name := range []string{"a_red", "b_bad", "c_blue"} {
		rows := []string{"id,date,author,text"}
		for i := 1; i <= 40; i++ {
			day, text := fmt.Sprintf("%02d/03/%d", 1+i%12+12*(i/29), 1950+i), fmt.Sprintf("The %s post number %d.", name[2:], i)
			switch i {
			case 7:
				text = "..."
			case 9:
				day = ""
			case 11:
				day = "1500"
			case 13:
				text = "\"A num-\nber.\""
			}
			rows = append(rows, fmt.Sprintf("p%d,%s,writer %d,%s", i, day, i%3, text))
		}
		if name == "b_bad" {
			rows = append(rows, "p41,18580,nobody,The last post.")
		}
		check(t, os.WriteFile(filepath.Join(folder, name+".csv"), []byte(strings.Join(rows, "\n")), 0o644))
	}
	return folder
}

func TestSpilledDocumentsAreStoredAsThoseInMemoryAre(t *testing.T) {
	folder := writePosts(t)
	defer func(usual int) { *ingest.DocumentsAtOnce = usual }(*ingest.DocumentsAtOnce)
	read := func(atOnce int) (rows, said []string) {
		*ingest.DocumentsAtOnce = atOnce
		report := new(notes)
		file := store.File{Path: newDatabase(t), Report: report}
		for range 2 { // the second time, all are unchanged
			_, err := file.Ingest(t.Context(), store.Texts{Paths: []string{folder}, SkipBad: true, DatePattern: `^._(?P<colour>[a-z]+)`})
			check(t, err)
		}
		check(t, file.Use(t.Context(), store.Read, func(db *store.DB) (err error) {
			rows, err = db.Strings(t.Context(), "SELECT concat_ws(' ', d::VARCHAR, s.tokens) FROM documents d FULL JOIN sentences s USING (doc_id) ORDER BY doc_id")
			return err
		}))
		return rows, report.lines
	}
	wantRows, wantSaid := read(1000)
	if len(wantRows) != 2*39 || !strings.Contains(wantRows[58], "1971-03-10") || !strings.Contains(wantRows[58], "blue") {
		t.Fatalf("%d rows: %v", len(wantRows), wantRows)
	}
	rows, said := read(14)
	if !slices.Equal(rows, wantRows) {
		t.Errorf("stored\n%s\nwant\n%s", strings.Join(rows, "\n"), strings.Join(wantRows, "\n"))
	}
	if !slices.Equal(said, wantSaid) {
		t.Errorf("said\n%s\nwant\n%s", strings.Join(said, "\n"), strings.Join(wantSaid, "\n"))
	}
}
