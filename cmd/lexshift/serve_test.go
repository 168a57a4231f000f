package main

import (
	"fmt"
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"sync"
	"sync/atomic"
	"testing"

	"lexshift/cmd/lexshift/test/program"
	"lexshift/internal/progress"
	"lexshift/store"
)

func TestServeAnswersUnderTheNamedHostAndStopsSlowQueries(t *testing.T) {
	t.Parallel()
	s := program.StartSite(t, "serve", smallCorpus.copy(t), "--addr", ":0", "--host", "lab.example", "--timeout", "300ms")
	s.Get(t, http.StatusOK, "/", "Host", "lab.example:8765")
	s.Get(t, http.StatusForbidden, "/", "Host", "other.example:8765")
	program.WantAll(t, s.Page(t, program.ConsoleURL("SELECT sum(hash(range)) FROM range(1e15::BIGINT)")), "stopped after 300ms")
}

func TestWaitBoundsTheTimeBehindALock(t *testing.T) {
	t.Parallel()
	path := smallCorpus.copy(t)
	program.Check(t, store.File{Path: path, Report: progress.Silent{}}.Use(t.Context(), store.Write, func(*store.DB) error {
		// Without the flag, this would wait for half an hour.
		notes, err := exec.CommandContext(t.Context(), "lexshift", "train", path, "--wait", "0.1").CombinedOutput()
		program.WantAll(t, fmt.Sprint(err, string(notes)), "exit status 1", "is in use by")
		return nil
	}))
}

func TestServeGoesOnWhereItCannotKeepItsToken(t *testing.T) {
	t.Parallel()
	path := smallCorpus.copy(t)
	notes, err := os.Create(filepath.Join(t.TempDir(), "notes"))
	program.Check(t, err)
	server := exec.Command("lexshift", "serve", path, "--addr", ":0")
	server.Stderr = notes
	homeless := program.Listen(t, server, notes.Name()) // a file, in which no folder can be made
	homeless.Page(t, "/")
	program.Site{URL: homeless.URL}.Get(t, http.StatusForbidden, "/")
	program.Check(t, notes.Close())
	said, err := os.ReadFile(notes.Name())
	program.Check(t, err)
	program.WantAll(t, string(said), "The token cannot be kept")
}

func TestServerSharesTheFileWithWriters(t *testing.T) {
	t.Parallel()
	skipIfShort(t)
	folder := t.TempDir()
	path, text := filepath.Join(folder, "a.duckdb"), []byte(strings.Repeat("The cat sat on the mat. A dog lay by the door. ", 300))
	for _, name := range []string{"1900.txt", "2000.txt"} {
		program.Check(t, os.WriteFile(filepath.Join(folder, name), append([]byte(name+"\n\n"), text...), 0o644))
	}
	lexshift(t, "ingest", path, filepath.Join(folder, "1900.txt"), filepath.Join(folder, "2000.txt"))
	s := program.Serve(t, path)
	program.WantAll(t, s.Page(t, "/"), "no run yet")
	lexshift(t, "train", path, "--dim", "4", "--name", "meanwhile")
	var readers sync.WaitGroup
	for range 8 {
		readers.Go(func() { program.WantAll(t, s.Page(t, "/word?word=cat"), "meanwhile", "<mark>cat</mark>") })
	}
	readers.Wait()
	program.Check(t, store.File{Path: path}.Use(t.Context(), store.Write, func(*store.DB) error {
		page, header := s.Get(t, http.StatusServiceUnavailable, "/ranking")
		program.WantAll(t, page+header.Get("Retry-After"), "The database is busy", "is in use by", `http-equiv="refresh"`)
		return nil
	}))
	program.WantAll(t, s.Page(t, "/ranking"), ">cat</a>")
}

// TestAWriterGoesBeforeThePages writes while pages are asked for without a pause, none of them twice, and then sees the change on a page that was kept.
func TestAWriterGoesBeforeThePages(t *testing.T) {
	t.Parallel()
	skipIfShort(t)
	s := pagesOf(t, smallRuns.copy(t))
	program.WantAll(t, s.Page(t, "/"), ">counts</a>")
	var readers sync.WaitGroup
	var asked, done atomic.Int64
	for range 6 {
		readers.Go(func() {
			for done.Load() == 0 {
				if response, err := http.Get(s.Address(fmt.Sprint("/word?word=cow&visit=", asked.Add(1)))); err != nil || response.StatusCode != http.StatusOK && response.StatusCode != http.StatusServiceUnavailable {
					t.Errorf("%v, %v", response, err)
					return
				} else {
					_ = response.Body.Close()
				}
			}
		})
	}
	s.Page(t, "/word?word=barn")
	out, err := exec.CommandContext(t.Context(), "lexshift", "drop", s.Path, "counts", "--wait", "30s").CombinedOutput()
	done.Store(1)
	if readers.Wait(); err != nil || strings.Contains(s.Page(t, "/"), ">counts</a>") {
		t.Errorf("%v: %s", err, out)
	}
}
