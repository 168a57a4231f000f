package main

import (
	"net/http/httptest"
	"os"
	"path/filepath"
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
	server := httptest.NewServer(web.New(web.Options{File: store.File{Path: path}, Token: token, Timeout: time.Minute}))
	t.Cleanup(server.Close)
	return program.Site{URL: server.URL, Path: path, Token: token}
}
