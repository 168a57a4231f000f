package web_test

import (
	"net/http/httptest"
	"os"
	"slices"
	"strings"
	"testing"
	"time"

	"lexshift/cmd/lexshift/internal/console"
	"lexshift/cmd/lexshift/internal/output"
	"lexshift/cmd/lexshift/internal/web"
	"lexshift/cmd/lexshift/test/program"
	"lexshift/internal/input/wordlist"
	"lexshift/internal/progress"
	"lexshift/internal/study/evaluation"
	"lexshift/store"
	"lexshift/training"
)

// TestMain lets this binary stand in for the console's child and for the transformer's Python.
func TestMain(m *testing.M) {
	console.AnswerIfChild()
	if program.CalledAs() == "fakepython" {
		program.FakePython()
		return
	}
	folder, err := os.MkdirTemp("", "lexshift-test")
	if err != nil {
		panic(err)
	}
	defer func() { _ = os.RemoveAll(folder) }()
	if err := program.PutSelfOnPath(folder, "fakepython"); err != nil {
		panic(err)
	}
	if err := program.OneDuckDBThread(); err != nil {
		panic(err)
	}
	m.Run()
}

func skipIfShort(t *testing.T) {
	t.Helper()
	if testing.Short() {
		t.Skip("this takes seconds")
	}
}

// site has the tests that share one server.
type site struct{ program.Site }

// serve serves the pages of a database until the test ends.
func serve(t *testing.T, path string) site { return serveWithToken(t, path, "SECRET") }

func serveWithToken(t *testing.T, path, token string) site {
	readers := new(store.Readers)
	options := web.Options{File: store.File{Path: path}, Readers: readers, Token: token, Timeout: time.Minute}
	server := httptest.NewServer(web.New(options))
	t.Cleanup(func() {
		server.Close()
		program.Check(t, readers.Close())
	})
	return site{program.Site{URL: server.URL, Path: path, Token: token}}
}

// query returns the rows of a query as CSV. It reads the database itself, and not through the server.
func (s site) query(t *testing.T, query string) string {
	t.Helper()
	var rows strings.Builder
	program.Check(t, store.File{Path: s.Path}.Use(t.Context(), store.Read, func(db *store.DB) error {
		table, err := db.Query(t.Context(), query)
		if err != nil {
			return err
		}
		return output.CSV.Write(&rows, table)
	}))
	return rows.String()
}

// study is a database that a test builds.
type study struct{ file store.File }

// ingest makes a study of some texts.
func ingest(t *testing.T, path string, texts store.Texts) study {
	t.Helper()
	s := study{store.File{Path: path}}
	_, err := s.file.Ingest(t.Context(), texts)
	program.Check(t, err)
	return s
}

// train stores a run. Its settings are written as in "split=1950 dim=8", by the names of their flags.
func (s study) train(t *testing.T, name, settings string, targets ...string) {
	t.Helper()
	all := training.AllSettings()
	request := training.Request{Values: map[string][]string{}}
	for assignment := range strings.FieldsSeq(settings + " name=" + name) {
		flag, typed, _ := strings.Cut(assignment, "=")
		at := slices.IndexFunc(all, func(setting training.Setting) bool { return setting.Name == flag })
		values, err := all[at].Parse(typed)
		program.Check(t, err)
		request.Values[flag] = values
	}
	runs, _, err := request.Runs()
	program.Check(t, err)
	runs[0].Words = targets
	_, err = training.Run(t.Context(), s.file, runs[0].Settings)
	program.Check(t, err)
}

// evaluate stores how well the first pair of each run agrees with a gold list, which is given as the text of its file.
func (s study) evaluate(t *testing.T, gold string, protocol evaluation.Protocol, runs ...string) {
	t.Helper()
	file := program.WriteFile(t, "gold.csv", gold)
	lists, err := wordlist.GoldReader{Report: progress.Silent{}}.Read([]string{file})
	program.Check(t, err)
	program.Check(t, s.file.Use(t.Context(), store.Write, func(db *store.DB) error {
		firstPair := func(run string) ([]store.Pair, error) {
			pairs, err := db.Pairs(t.Context(), run)
			return pairs[:min(1, len(pairs))], err
		}
		request := evaluation.Request{Runs: runs, Lists: lists, Pairs: firstPair, Protocol: protocol}
		_, err := evaluation.Runs(t.Context(), db, request, progress.Silent{})
		return err
	}))
}
