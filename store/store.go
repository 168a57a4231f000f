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
	// Report receives notes and progress. Nil is silent.
	Report Reporter
}

// Reporter receives notes and progress, from any goroutine.
type Reporter = progress.Reporter

// Stage is a piece of work that a Reporter has been told of.
type Stage = progress.Stage

// Silent is a Reporter and a Stage that drops everything. Embed it to implement only Note.
type Silent = progress.Silent

// Reporter returns Report, or a Silent if that is nil.
func (f File) Reporter() Reporter {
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
	// overlaid says that the file has an older format, and is read through an overlay.
	overlaid      bool
	overlayFolder string
}

// Use opens the file, calls do and closes the file. A file that this call created is removed again if do fails.
// Once it has returned nil, all that do wrote is in the file itself, and not only in its log.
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
	if err = udf.RegisterHelpers(db.conn); err == nil && !db.unadopted {
		err = udf.Register(ctx, db.conn)
	}
	if err == nil {
		err = do(db)
	}
	if err == nil {
		err = db.finish(ctx)
	}
	if err != nil && created {
		db.removeIfEmpty(context.WithoutCancel(ctx))
	}
	return err
}

// removeIfEmpty works under the lock, so that no other process can write meanwhile.
func (db *DB) removeIfEmpty(ctx context.Context) {
	if names, err := db.Strings(ctx, "SELECT corpus FROM corpora UNION ALL SELECT run FROM runs"); err == nil && len(names) == 0 && db.letGo(ctx, catalog) == nil {
		db.stopWriting()
		_, _ = os.Remove(db.path), os.Remove(db.path+logEnd)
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
	f.Report = f.Reporter()
	db := &DB{file: f, pool: pool, conn: conn}
	if err := db.limitMemory(ctx); err != nil {
		return nil, errors.Join(err, db.close())
	}
	return db, nil
}

func (db *DB) close() error {
	db.stopWriting()
	err := errors.Join(db.conn.Close(), db.pool.Close(), os.RemoveAll(db.overlayFolder))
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

// literal quotes text for the few places where SQL takes no parameter.
func literal(text string) string { return "'" + strings.ReplaceAll(text, "'", "''") + "'" }

func identifier(name string) string { return `"` + strings.ReplaceAll(name, `"`, `""`) + `"` }
