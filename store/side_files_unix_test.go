//go:build unix

package store

import (
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"syscall"
	"testing"
)

// wantModes holds all that lies beside a database to its mode and group, and wants a name with each of some ends among them.
func wantModes(t *testing.T, file File, mode fs.FileMode, ends ...string) {
	t.Helper()
	own, err := os.Stat(file.Path)
	check(t, err)
	entries, err := os.ReadDir(filepath.Dir(file.Path))
	check(t, err)
	names := ""
	for _, entry := range entries {
		info, err := entry.Info()
		check(t, err)
		want := mode
		if info.IsDir() {
			want |= mode & 0o444 >> 2
		}
		if info.Mode().Perm() != want || info.Sys().(*syscall.Stat_t).Gid != own.Sys().(*syscall.Stat_t).Gid {
			t.Errorf("%s has the mode %o or another group, want %o", entry.Name(), info.Mode().Perm(), want)
		}
		names += entry.Name() + " "
	}
	for _, end := range ends {
		if !strings.Contains(names, end+" ") {
			t.Errorf("nothing ends in %s among %s", end, names)
		}
	}
	if ends == nil && len(entries) != 1 {
		t.Errorf("something is left: %s", names)
	}
}

func TestSideFilesTakeTheModeOfTheDatabase(t *testing.T) {
	slow(t)
	t.Parallel()
	for _, mode := range []fs.FileMode{0o600, 0o660} {
		file := ingested(t)
		check(t, os.Chmod(file.Path, mode))
		if os.Getuid() == 0 { // who may give a file to any group
			check(t, os.Chown(file.Path, -1, 4242))
		}
		check(t, file.Use(t.Context(), Write, func(db *DB) error {
			for _, script := range []string{"CREATE TABLE mine AS SELECT 1 AS a", "CHECKPOINT; INSERT INTO mine VALUES (2)"} {
				_, err := db.Script(t.Context(), script)
				check(t, err)
				if wantModes(t, file, mode, ".wal", ".tmp"); !file.hasLog() {
					t.Error("DuckDB did not write to the log that was made for it")
				}
			}
			check(t, db.exec(t.Context(), "SET memory_limit = '20MB'; SET threads = 1; CREATE TEMP TABLE large AS SELECT hash(range) FROM range(4_000_000)"))
			if spilt, _ := os.ReadDir(db.spill); len(spilt) == 0 {
				t.Error("DuckDB did not spill into the folder that was made for it")
			}
			askReadersToYield(file.Path)
			defer stopAsking(file.Path)
			wantModes(t, file, mode, ".waiting", ".tmp")
			return db.exec(t.Context(), "DROP TABLE large; SET memory_limit = '1GB'; CREATE TABLE gone AS SELECT hash(range) FROM range(500_000); CHECKPOINT; "+
				"CREATE TABLE later AS SELECT hash(range) FROM range(200_000); CHECKPOINT; DROP TABLE gone")
		}))
		wantModes(t, file, mode)
		before, after, err := file.Compact(t.Context())
		if check(t, err); after >= before {
			t.Error("compact did not replace the file")
		}
		wantModes(t, file, mode)
	}
}

func TestWhatWasLeftBesideADatabaseFollowsItsMode(t *testing.T) {
	t.Parallel()
	file := ingested(t)
	task, elsewhere := filepath.Join(file.Path+".work", "run", "0.task"), filepath.Join(t.TempDir(), "other")
	check(t, os.MkdirAll(filepath.Dir(task), 0o755))
	for _, path := range []string{task, elsewhere} {
		check(t, os.WriteFile(path, nil, 0o644))
		check(t, os.Chmod(path, 0o644))
	}
	check(t, os.Symlink(elsewhere, task+".link"))
	for _, mode := range []fs.FileMode{0o600, 0o660} {
		check(t, os.Chmod(file.Path, mode))
		check(t, file.Use(t.Context(), Read, nothing))
		wantModes(t, file, mode, ".work")
		for path, want := range map[string]fs.FileMode{task: mode, elsewhere: 0o644} {
			if info, err := os.Stat(path); err != nil || info.Mode() != want {
				t.Errorf("%s: %v, %v; want %v", path, info.Mode(), err, want)
			}
		}
	}
}

func TestTheRowsOfATablePassThroughAPrivateFile(t *testing.T) {
	t.Parallel()
	check(t, ingested(t).Use(t.Context(), Read, func(db *DB) error {
		return ingestStore{ctx: t.Context(), db: db}.Table("sentences", func(path string) error {
			info, err := os.Stat(path)
			if err == nil && (info.Mode() != 0o600 || info.Size() == 0) {
				t.Errorf("it has the mode %v and %d bytes", info.Mode(), info.Size())
			}
			return err
		})
	}))
}
