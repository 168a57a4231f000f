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
	// KeepFormat has an older file read from an upgraded copy, and a torn one refused, so that reading never changes it.
	KeepFormat bool
	// Report receives notes and progress. Nil is silent.
	Report progress.Reporter
}

// Silent is a File.Report that drops everything. Embed it in a type with a method Note to get only the notes.
type Silent = progress.Silent

// Reporter returns Report, or a Silent if that is nil.
func (f File) Reporter() progress.Reporter {
	if f.Report == nil {
		return Silent{}
	}
	return f.Report
}

// DB is an open database. It is not safe for concurrent use.
type DB struct {
	file   File
	pool   *sql.DB
	conn   *sql.Conn
	memory string // the limit, outside sparingly
	// path is the file's absolute one, and spill that of the folder for what does not fit in memory. Both are set when it is attached.
	path, spill string
	// writing says that this instance holds the write lock.
	writing bool
	// inTransaction says that a transaction has begun and not ended.
	inTransaction bool
	// unadopted says that the file has no lexshift tables yet.
	unadopted bool
	// created says that the file was made for this use of it.
	created bool
	// copied is what is attached in the stead of an older file, if that could not be upgraded. Closing the database removes it.
	copied *upgradedCopy
}

// Use opens the file, calls do and closes the file. A file that this call created is removed again if do fails.
// Once it has returned nil, all that do wrote is in the file itself, and not only in its log.
func (f File) Use(ctx context.Context, mode Mode, do func(*DB) error) (err error) {
	defer func() { err = f.advise(err) }()
	db, err := f.open(ctx, mode)
	if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, db.close()) }()
	if err = do(db); err == nil {
		err = db.finish(ctx)
	}
	if err != nil {
		db.removeIfNew(ctx)
	}
	return err
}

// open returns the database at the current format, with the functions of package udf. The caller must close it.
func (f File) open(ctx context.Context, mode Mode) (*DB, error) {
	absent, err := f.examine(mode)
	if err != nil {
		return nil, err
	}
	created := false
	if absent {
		if created, err = f.create(ctx); err != nil {
			return nil, err
		}
	}
	db, err := start(ctx, f)
	if err != nil {
		return nil, err
	}
	db.created = created
	if mode == Read {
		db.copied, err = db.openToRead(ctx)
	} else {
		err = db.openToWrite(ctx, mode)
	}
	if err != nil {
		err = errors.Join(err, db.close())
		_, errStat := os.Stat(f.Path)
		if mode == Create && !created && errors.Is(errStat, os.ErrNotExist) {
			// Another process made the file, and has failed and removed it meanwhile.
			return f.open(ctx, mode)
		}
		return nil, err
	}
	if disk.ReplacesOpenFiles {
		// DuckDB keeps the copy open, so it needs no name any more, and then not even a kill leaves it behind.
		_ = db.copied.remove()
	}
	if err := db.registerFunctions(ctx); err != nil {
		db.removeIfNew(ctx)
		return nil, errors.Join(err, db.close())
	}
	return db, nil
}

func (db *DB) registerFunctions(ctx context.Context) error {
	if db.unadopted { // the stored macros are still to be made, and the registered ones would be in their way
		return nil
	}
	return udf.Register(ctx, db.conn)
}

// removeIfNew removes a file that was created for this use of it and still holds nothing.
// It works under the lock, so that no other process can write meanwhile.
func (db *DB) removeIfNew(ctx context.Context) {
	if !db.created {
		return
	}
	ctx = context.WithoutCancel(ctx)
	names, err := db.Strings(ctx, "SELECT corpus FROM corpora UNION ALL SELECT run FROM runs")
	if err != nil || len(names) > 0 {
		return
	}
	if db.letGo(ctx, catalog) != nil {
		return
	}
	db.stopWriting()
	_ = os.Remove(db.path)
	_ = os.Remove(db.path + logEnd)
}

// examine refuses a path that cannot be opened in a mode, and reports whether there is no file yet.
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
	f.Report = f.Reporter()
	db := &DB{file: f, pool: pool, conn: conn}
	if err := errors.Join(db.limitMemory(ctx), udf.RegisterHelpers(conn)); err != nil {
		return nil, errors.Join(err, db.close())
	}
	return db, nil
}

func (db *DB) close() error {
	db.stopWriting()
	err := errors.Join(db.conn.Close(), db.pool.Close(), db.copied.remove())
	_ = os.Remove(db.spill) // DuckDB removes it only if it made it
	return err
}

// letGo closes attached files that are about to be removed or replaced, where the system asks for that.
// Another process that opens one meanwhile makes the removal fail, and so loses nothing.
func (db *DB) letGo(ctx context.Context, catalogs ...string) error {
	if disk.ReplacesOpenFiles {
		return nil
	}
	return db.exec(ctx, "USE memory; DETACH "+strings.Join(catalogs, "; DETACH "))
}

// Literal quotes text for the few places where SQL takes no parameter.
func Literal(text string) string { return "'" + strings.ReplaceAll(text, "'", "''") + "'" }

func identifier(name string) string { return `"` + strings.ReplaceAll(name, `"`, `""`) + `"` }
