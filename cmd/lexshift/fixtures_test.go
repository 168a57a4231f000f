package main

import (
	"net/http/httptest"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"lexshift/cmd/lexshift/internal/web"
	"lexshift/cmd/lexshift/test/program"
	"lexshift/store"
)

// fixture is a database that is made once, by the first test that asks for it. Each test gets a copy, and may write to it.
type fixture struct {
	name  string
	build func(t *testing.T, path string)

	once  sync.Once
	built bool
}

// trainedDemo is what lexshift demo leaves: the corpus demo, and the run demo, which splits it at 1950.
var trainedDemo = &fixture{name: "demo", build: func(t *testing.T, path string) {
	demoOutput = said(t, "demo", path)
}}

// demoOutput is what lexshift demo printed. It is set once trainedDemo has been copied.
var demoOutput string

// smallCorpus holds the texts of program.WriteSmallCorpus, and no run.
var smallCorpus = &fixture{name: "small", build: func(t *testing.T, path string) {
	texts := filepath.Join(filepath.Dir(path), "texts")
	program.Check(t, program.WriteSmallCorpus(texts))
	lexshift(t, "ingest", path, texts)
}}

// smallRuns holds the small corpus with the runs uses (elmo), steps, counts (ppmi) and halves, which is the newest.
// The last two have been evaluated.
var smallRuns = &fixture{name: "runs", build: func(t *testing.T, path string) {
	smallCorpus.copyTo(t, path)
	gold := program.WriteFile(t, "gold.csv", "word,graded,changed\nmouse,1,1\ncow,0.2,0\ndisk,0,0\n")
	train := func(name, flags string, more ...string) {
		lexshift(t, slices.Concat([]string{"train", path, "--name", name}, strings.Fields(flags), more)...)
	}
	train("uses", "--split 1950 --method elmo --dim 4 --filters 16 --epochs 1 --negative 4 --max-uses 40", "--gold", gold)
	train("steps", "--every 25 --dim 4 --epochs 1 --no-test")
	train("counts", "--split 1950 --method ppmi --dim 4")
	train("halves", "--split 1950 --dim 8 --epochs 20 --sample 0")
	lexshift(t, "eval", path, gold, "--run", "counts")
	lexshift(t, "eval", path, gold, "--run", "halves")
}}

// copyTo writes the database to a path.
func (f *fixture) copyTo(t *testing.T, path string) {
	t.Helper()
	original := filepath.Join(sharedFolder, f.name, f.name+".duckdb")
	f.once.Do(func() {
		program.Check(t, os.Mkdir(filepath.Dir(original), 0o755))
		f.build(t, original)
		f.built = true
	})
	if !f.built {
		t.Fatalf("an earlier test failed to make the fixture %s", f.name)
	}
	content, err := os.ReadFile(original)
	program.Check(t, err)
	program.Check(t, os.WriteFile(path, content, 0o644))
}

// copy returns the path of a copy of the database, in a folder of its own.
func (f *fixture) copy(t *testing.T) string {
	t.Helper()
	path := filepath.Join(t.TempDir(), "a.duckdb")
	f.copyTo(t, path)
	return path
}

// pagesOf serves the pages of a database from the test's process, until the test ends.
func pagesOf(t *testing.T, path string) program.Site {
	const token = "token"
	readers := new(store.Readers)
	options := web.Options{File: store.File{Path: path}, Readers: readers, Token: token, Timeout: time.Minute}
	server := httptest.NewServer(web.New(options))
	t.Cleanup(func() {
		server.Close()
		program.Check(t, readers.Close())
	})
	return program.Site{URL: server.URL, Path: path, Token: token}
}
