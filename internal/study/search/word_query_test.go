package search

import (
	"path/filepath"
	"testing"

	"lexshift/store"
)

func TestTheQueryOfAWordHasOnlyTheFormsThatTheRunReadsAsIt(t *testing.T) {
	file := store.File{Path: filepath.Join(t.TempDir(), "test.duckdb")}
	err := file.Use(t.Context(), store.Create, func(db *store.DB) error {
		_, err := db.Query(t.Context(), "INSERT INTO word_forms VALUES ('r', 'found', 'find'), ('r', 'founded', 'found'), ('r', 'wars', 'war')")
		for word, want := range map[string]string{"find": "find,found", "found": "founded", "civil war": "civil war,wars"} {
			if got, err := QueryOfWord(t.Context(), db, "r", word); got != want {
				t.Errorf("%s has the query %q (%v), want %q", word, got, err, want)
			}
		}
		return err
	})
	if err != nil {
		t.Fatal(err)
	}
}
