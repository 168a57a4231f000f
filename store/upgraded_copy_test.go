package store

import (
	"context"
	"errors"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"testing"
	"time"
)

// ownTemporaryFolder makes a new folder the system's temporary one until the test ends.
func ownTemporaryFolder(t *testing.T) string {
	folder := t.TempDir()
	t.Setenv("TMPDIR", folder)
	t.Setenv("TMP", folder) // which Windows reads
	return folder
}

// wantCopies demands that so many things lie in the temporary folder, and that each is for this user alone.
func wantCopies(t *testing.T, temporary string, want int) {
	t.Helper()
	entries, err := os.ReadDir(temporary)
	check(t, err)
	if len(entries) != want {
		t.Errorf("the temporary folder has %v, want %d entries", entries, want)
	}
	for _, entry := range entries {
		info, err := entry.Info()
		check(t, err)
		if runtime.GOOS != "windows" && info.Mode().Perm() != 0o700 {
			t.Errorf("%s has the mode %v", entry.Name(), info.Mode())
		}
	}
}

// backdate makes a file look as if it was last written some time ago, which File.Stamp needs.
func backdate(t *testing.T, file File, ago time.Duration) {
	check(t, os.Chtimes(file.Path, time.Time{}, time.Now().Add(-ago)))
}

func TestAnOlderFileThatAnotherProcessReadsIsReadFromACopy(t *testing.T) {
	slow(t)
	file, contents := thawed(t, 1)
	temporary := ownTemporaryFolder(t)
	told := &notes{}
	file.Report = told
	wantUntouched(t, file)
	heldByNotebook(t, file)

	checkWhole(t, file, contents)
	wantCopies(t, temporary, 0)
	if said := told.text.String(); !strings.Contains(said, "an upgraded copy in "+temporary) || strings.Contains(said, "Upgraded") {
		t.Errorf("it says %s", said)
	}
	if err := file.Use(t.Context(), Write, nothing); !errors.Is(err, ErrBusy) {
		t.Errorf("got %v", err)
	}
}

func TestACopyHasWhatIsOnlyInTheLog(t *testing.T) {
	t.Parallel()
	slow(t)
	file, _ := thawed(t, 1)
	inPlainDuckDB(t, file, "PRAGMA disable_checkpoint_on_shutdown; CREATE TABLE mine AS SELECT 'kept'")
	if !file.hasLog() {
		t.Fatal("there is no log")
	}
	heldByNotebook(t, file)
	checkWhole(t, file, map[string]string{"FROM mine": "kept"})
}

func TestAnOlderFileAnswersWhenAnIndexKeepsItFromBeingUpgraded(t *testing.T) {
	t.Parallel()
	file, _ := thawed(t, 2)
	inPlainDuckDB(t, file, "CREATE INDEX by_uses ON judged_shares (uses)")
	wantError(t, file.Use(t.Context(), Write, nothing), "stays at format 2")
	if got := ask(t, file, "SELECT count(*) > 0 FROM judgments WHERE corpus = 'main'"); got[0] != "true" {
		t.Errorf("got %v", got)
	}
}

func TestACopyThatCannotBeMadeLeavesNothingAndSaysWhy(t *testing.T) {
	slow(t)
	file, _ := thawed(t, 1)
	temporary := ownTemporaryFolder(t)
	heldByNotebook(t, file)

	ctx, interrupt := context.WithCancel(t.Context())
	file.Report = onNote{do: interrupt} // the note comes just before the copy
	if err := file.Use(ctx, Read, nothing); !errors.Is(err, context.Canceled) {
		t.Errorf("got %v", err)
	}
	wantCopies(t, temporary, 0)

	check(t, os.Remove(temporary))
	wantError(t, file.Use(t.Context(), Read, nothing), "no copy of it could be upgraded", "set TMPDIR")
}

func TestReadersKeepOneCopyUntilTheFileChanges(t *testing.T) {
	slow(t)
	file, _ := thawed(t, 1)
	temporary := ownTemporaryFolder(t)
	backdate(t, file, time.Hour)
	_, release := heldByNotebook(t, file)
	readers := &Readers{File: file}
	read := func(query, want string) (path string) {
		t.Helper()
		check(t, readers.Read(t.Context(), func(db *DB) error {
			wantAnswers(t, db, map[string]string{query: want})
			return nil
		}))
		wantCopies(t, temporary, 1)
		return readers.Path()
	}

	first := read("SELECT count(kind) FROM runs", "2")
	second := read("SELECT count(kind) FROM runs", "2")
	if second != first || filepath.Dir(filepath.Dir(first)) != temporary {
		t.Errorf("they read %s and then %s", first, second)
	}
	if got := ask(t, File{Path: first}, "SELECT count(kind) FROM runs"); got[0] != "2" {
		t.Errorf("the copy gives %v", got)
	}

	release()
	inPlainDuckDB(t, file, "DELETE FROM runs WHERE run = 'uses'")
	backdate(t, file, time.Minute)
	heldByNotebook(t, file)
	read("SELECT count(kind) FROM runs", "1")

	check(t, readers.Close())
	if err := readers.Read(t.Context(), nothing); !errors.Is(err, os.ErrClosed) {
		t.Errorf("got %v", err)
	}
	wantCopies(t, temporary, 0)
}
