// Package store reads and writes a lexshift database.
//
// DuckDB allows one writer or many readers across processes, so callers hold a DB only to read or to commit.
// Open a file once per process: closing a second handle to it drops the first one's lock.
package store

import (
	"context"
	"database/sql"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"time"

	"lexshift/internal/disk"
	"lexshift/internal/progress"
	"lexshift/udf"
)

// Mode is what a caller will do with the file.
type Mode int

// The modes. Only Create accepts a path where there is no file.
const (
	Read Mode = iota
	Write
	Create
	// Adopt is Write, but also takes a DuckDB file that a notebook began. Ingest makes a lexshift database of it.
	Adopt
)

// File says where a database is and how to wait for it.
type File struct {
	Path string
	// Wait is how long to keep trying while another process holds the file.
	Wait time.Duration
	// Memory is in bytes, and DuckDB gets half. 0 leaves it its own limit, which is most of the machine's.
	Memory int64
	Report progress.Reporter
}

// DB is an open database. It is not safe for concurrent use.
type DB struct {
	file   File
	pool   *sql.DB
	conn   *sql.Conn
	memory string // the limit, outside sparingly
	// unadopted says that the file has no lexshift tables yet.
	unadopted bool
}

// Use opens the file, calls do and closes the file. A file that this call created is removed again if do fails.
func (f File) Use(ctx context.Context, mode Mode, do func(*DB) error) error {
	return f.advise(f.use(ctx, mode, do))
}

func (f File) use(ctx context.Context, mode Mode, do func(*DB) error) (err error) {
	absent, err := f.examine(mode)
	if err != nil {
		return err
	}
	created := false
	if absent {
		if created, err = f.create(ctx); err != nil {
			return err
		}
	}
	db, err := start(ctx, f)
	if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, db.close()) }()
	if err = db.open(ctx, mode); err != nil {
		if _, gone := os.Stat(f.Path); mode == Create && errors.Is(gone, os.ErrNotExist) && !created { // its maker has failed meanwhile
			return f.use(ctx, mode, do)
		}
		return err
	}
	if !db.unadopted {
		err = udf.Register(ctx, db.conn)
	}
	if err == nil {
		err = do(db)
	}
	if err != nil && created {
		db.removeIfEmpty(context.WithoutCancel(ctx))
	}
	return err
}

// removeIfEmpty works under the lock, so that no other process can write meanwhile.
func (db *DB) removeIfEmpty(ctx context.Context) {
	if names, err := db.Strings(ctx, "SELECT corpus FROM corpora UNION ALL SELECT run FROM runs"); err == nil && len(names) == 0 {
		path := disk.Target(db.file.Path)
		_, _ = os.Remove(path), os.Remove(path+".wal")
	}
}

// examine checks the path.
func (f File) examine(mode Mode) (absent bool, err error) {
	info, statErr := os.Stat(f.Path)
	absent = errors.Is(statErr, os.ErrNotExist)
	switch {
	case absent && mode != Create:
		return absent, fmt.Errorf("%s: no such database; lexshift run or lexshift ingest creates one", f.Path)
	case absent:
		if _, err := os.Stat(filepath.Dir(f.Path)); err != nil {
			return absent, fmt.Errorf("%s: the folder %s does not exist; create it first", f.Path, filepath.Dir(f.Path))
		}
	case statErr != nil:
		return absent, statErr
	case info.IsDir():
		return absent, fmt.Errorf("%s is a folder; the first argument names the database file, as in corpus.duckdb", f.Path)
	}
	return absent, nil
}

// start opens an instance in memory. The file is attached to it, which keeps its path out of a DSN.
func start(ctx context.Context, f File) (*DB, error) {
	pool, err := sql.Open("duckdb", ":memory:?autoinstall_known_extensions=false&autoload_known_extensions=false")
	if err != nil {
		return nil, err
	}
	conn, err := pool.Conn(ctx)
	if err != nil {
		return nil, errors.Join(err, pool.Close())
	}
	db := &DB{file: f, pool: pool, conn: conn}
	if err := db.limitMemory(ctx); err != nil {
		return nil, errors.Join(err, db.close())
	}
	return db, nil
}

func (db *DB) close() error { return errors.Join(db.conn.Close(), db.pool.Close()) }

// catalog is the name under which the file is attached.
const catalog = "lexshift"

// storageVersion lets every DuckDB from 1.1 open the file.
const storageVersion = "STORAGE_VERSION 'v1.0.0'"

// ErrBusy says that another process held the file for longer than File.Wait.
var ErrBusy = errors.New("is in use")

var lockHolder = regexp.MustCompile(`held in (.*?\(PID \d+\))`)

func (db *DB) attach(ctx context.Context, readOnly bool) error {
	// An absolute path cannot be taken for :memory:, md: or a URL.
	path, err := filepath.Abs(disk.Target(db.file.Path))
	if err != nil {
		return err
	}
	options := storageVersion
	if readOnly {
		options = "READ_ONLY"
	}
	statement := fmt.Sprintf("USE memory; DETACH DATABASE IF EXISTS %[1]s; ATTACH %[2]s AS %[1]s (TYPE duckdb, %[3]s); USE %[1]s; SET temp_directory = %[4]s",
		catalog, literal(path), options, literal(scratchName(path)))
	for began, told := time.Now(), false; ; {
		before, absent := os.Stat(path)
		err := db.exec(ctx, statement)
		after, _ := os.Stat(path)
		switch {
		case err == nil && absent == nil && !os.SameFile(before, after): // compact has just replaced it
			continue
		case err == nil:
			return nil
		case strings.Contains(err.Error(), "not a valid DuckDB database file"):
			return db.foreign()
		case !strings.Contains(err.Error(), "Could not set lock"):
			return fmt.Errorf("%s cannot be opened: %w", db.file.Path, err)
		}
		holder := "another process"
		if match := lockHolder.FindStringSubmatch(err.Error()); match != nil {
			holder = match[1]
		}
		busy := fmt.Errorf("%s %w by %s; let it finish, or close the connection there (in a notebook: con.close())", db.file.Path, ErrBusy, holder)
		if time.Since(began) >= db.file.Wait {
			return busy
		}
		if !told && time.Since(began) > time.Second {
			db.file.Report.Note("%s. Waiting up to %v (see --wait).", busy, db.file.Wait)
			told = true
		}
		select {
		case <-ctx.Done():
			return ctx.Err()
		case <-time.After(100 * time.Millisecond):
		}
	}
}

// literal quotes text for the few places where SQL takes no parameter.
func literal(text string) string { return "'" + strings.ReplaceAll(text, "'", "''") + "'" }

func identifier(name string) string { return `"` + strings.ReplaceAll(name, `"`, `""`) + `"` }
