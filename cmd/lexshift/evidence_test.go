package main

import (
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"lexshift/cmd/lexshift/test/program"
)

func TestPagesShowAWordLateInALongDocument(t *testing.T) {
	t.Parallel()
	skipIfShort(t)
	folder := t.TempDir()
	path, texts := filepath.Join(folder, "a.duckdb"), filepath.Join(folder, "texts")
	program.Check(t, os.Mkdir(texts, 0o755))
	for _, year := range []int{1900, 2000} {
		text := strings.Repeat("The cat sat down. ", 6000) + strings.Repeat("The owl sat down. ", 9) + fmt.Sprint("It was ", year)
		program.Check(t, os.WriteFile(filepath.Join(texts, fmt.Sprint(year, ".txt")), []byte(text), 0o644))
	}
	lexshift(t, "run", path, texts, "--dim", "4", "--epochs", "1", "--no-test")
	s := pagesOf(t, path)
	for _, address := range []string{"/word?word=owl", "/sentences?word=owl", "/sentences?word=owl&order=mixed"} {
		program.WantAll(t, s.Page(t, address), "<mark>owl</mark>")
	}
}

// smallStudy makes a run of twenty texts by ten authors, of whom only the first writes of an owl. It returns the database and the texts' folder.
func smallStudy(t *testing.T) (path, texts string) {
	folder := t.TempDir()
	path, texts = filepath.Join(folder, "a.duckdb"), filepath.Join(folder, "texts")
	program.Check(t, os.Mkdir(texts, 0o755))
	for i := range 20 {
		text := fmt.Sprintf("Number %d. ", i) + strings.Repeat("The cat sat down. ", 20)
		if i%10 == 0 {
			text += strings.Repeat("The owl sat down. ", 9)
		}
		program.Check(t, os.WriteFile(filepath.Join(texts, fmt.Sprintf("%d_writer%d.txt", 1900+5*i, i%10)), []byte(text), 0o644))
	}
	lexshift(t, "run", path, texts, "--date-pattern", `(?P<year>\d{4})_(?P<author>\w+)`, "--split", "1950", "--dim", "4", "--epochs", "1", "--no-test")
	return path, texts
}

func TestExplainAndTheWordPageGiveTheSameWarnings(t *testing.T) {
	t.Parallel()
	skipIfShort(t)
	path, texts := smallStudy(t)
	s := pagesOf(t, path)
	wantWarnings := func(word string, want ...string) {
		t.Helper()
		var explained struct{ Warnings []struct{ Warning string } }
		program.Check(t, json.Unmarshal([]byte(lexshift(t, "explain", path, word, "--format", "json")), &explained))
		page := s.Page(t, "/word?word="+word)
		if len(explained.Warnings) != len(want) || strings.Count(page, `<li dir="auto">In 19`) != len(want) {
			t.Fatalf("%s has the warnings %v, want %v on its page too", word, explained.Warnings, want)
		}
		for i, w := range explained.Warnings {
			program.WantAll(t, w.Warning, want[i])
			program.WantAll(t, page, w.Warning)
		}
	}
	wantWarnings("cat")
	wantWarnings("owl", "documents: 1900_writer0", "values of author: writer0", "documents: 1950_writer0", "values of author: writer0")

	program.Check(t, os.WriteFile(filepath.Join(texts, "1905_writer1.txt"), []byte("The cat stood up."), 0o644))
	lexshift(t, "ingest", path, texts, "--replace")
	wantWarnings("cat", "the corpus has since replaced 1 of its 10 documents")
	spelling := filepath.Join(t.TempDir(), "spelling.csv")
	program.Check(t, os.WriteFile(spelling, []byte("variant,form\nowl,howl\n"), 0o644))
	lexshift(t, "ingest", path, "--spelling", spelling)
	wantWarnings("cat", "replaced 1 and respelt 1 of its 10", "since respelt 1 of its 10")
}
