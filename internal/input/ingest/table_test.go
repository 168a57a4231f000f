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

func TestATableJoinsShelvedAndStoredDocumentsAsThoseInMemory(t *testing.T) {
	posts, path := filepath.Join(writePosts(t), "a_red.csv"), filepath.Join(t.TempDir(), "table.csv")
	defer func(usual int) { *ingest.DocumentsAtOnce = usual }(*ingest.DocumentsAtOnce)
	for table, want := range map[string]int{
		"id,party\np2,green\nP30,green\np40,green\np99,green\np2,green": 3,
		"file,party\na_red,green":                    39,
		"author,party\nWriter 0,green\nnobody,green": 13,
	} {
		check(t, os.WriteFile(path, []byte(table), 0o644))
		read := func(atOnce int, ingests ...store.Texts) (rows, said []string) {
			*ingest.DocumentsAtOnce = atOnce
			report := new(notes)
			file := store.File{Path: filepath.Join(t.TempDir(), "a.duckdb"), Report: report}
			for _, texts := range ingests {
				_, err := file.Ingest(t.Context(), texts)
				check(t, err)
			}
			check(t, file.Use(t.Context(), store.Read, func(db *store.DB) (err error) {
				rows, err = db.Strings(t.Context(), "SELECT d::VARCHAR FROM documents d WHERE (meta->>'party') = 'green' ORDER BY doc_id")
				return err
			}))
			return rows, report.lines
		}
		together := store.Texts{Paths: []string{posts}, MetadataFile: path}
		wantRows, wantSaid := read(1000, together)
		if len(wantRows) != want {
			t.Errorf("%q joins %d documents, want %d", table, len(wantRows), want)
		}
		if rows, said := read(3, together); !slices.Equal(rows, wantRows) || !slices.Equal(said, wantSaid) {
			t.Errorf("%q on the shelf gives\n%s\n%s", table, strings.Join(rows, "\n"), strings.Join(said, "\n"))
		}
		if rows, _ := read(3, store.Texts{Paths: []string{posts}}, store.Texts{MetadataFile: path}); !slices.Equal(rows, wantRows) {
			t.Errorf("%q afterwards gives\n%s", table, strings.Join(rows, "\n"))
		}
	}
}
