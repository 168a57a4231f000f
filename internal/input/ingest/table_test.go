package ingest_test

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"lexshift/internal/input/ingest"
	"lexshift/store"
)

// joinedRows returns the documents that an ingest would give the party green, and what it notes. It leaves the file as it was.
func joinedRows(t *testing.T, database string, atOnce int, texts store.Texts) (rows, said []string) {
	t.Helper()
	*ingest.DocumentsAtOnce = atOnce
	report := new(notes)
	pending, err := store.File{Path: database, Report: report}.BeginIngest(t.Context(), texts)
	check(t, err)
	rows, err = pending.DB().Strings(t.Context(), "SELECT d::VARCHAR FROM documents d WHERE (meta->>'party') = 'green' ORDER BY doc_id")
	check(t, pending.Rollback(t.Context(), err))
	return rows, report.lines
}

func TestATableJoinsSpilledAndStoredDocumentsAsThoseInMemory(t *testing.T) {
	const few, all = 14, 1000
	defer func(usual int) { *ingest.DocumentsAtOnce = usual }(*ingest.DocumentsAtOnce)
	posts := []string{filepath.Join(writePosts(t), "a_red.csv")}
	empty, filled := newDatabase(t), newDatabase(t)
	_, err := store.File{Path: filled}.Ingest(t.Context(), store.Texts{Paths: posts})
	check(t, err)

	for table, want := range map[string]int{
		"id,party\np2,green\nP30,green\np40,green\np99,green\np2,green": 3,
		"file,party\na_red,green":                    39,
		"author,party\nWriter 0,green\nnobody,green": 13,
	} {
		path := filepath.Join(t.TempDir(), "table.csv")
		check(t, os.WriteFile(path, []byte(table), 0o644))
		together := store.Texts{Paths: posts, MetadataFile: path}
		wantRows, wantSaid := joinedRows(t, empty, all, together)
		if len(wantRows) != want {
			t.Errorf("%q joins %d documents, want %d", table, len(wantRows), want)
		}
		if rows, said := joinedRows(t, empty, few, together); !slices.Equal(rows, wantRows) || !slices.Equal(said, wantSaid) {
			t.Errorf("%q in the spill file gives\n%s\n%s", table, strings.Join(rows, "\n"), strings.Join(said, "\n"))
		}
		if rows, _ := joinedRows(t, filled, few, store.Texts{MetadataFile: path}); !slices.Equal(rows, wantRows) {
			t.Errorf("%q afterwards gives\n%s", table, strings.Join(rows, "\n"))
		}
	}
}
