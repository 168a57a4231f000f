package store

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"strings"

	"lexshift/internal/disk"
)

// upgradedCopy is a temporary copy, at the current format, of an older file that cannot be upgraded in place.
// It lies in a folder of its own, which only this user may enter.
type upgradedCopy struct {
	folder string
	stamp  string // the original's File.Stamp when it was copied
}

func (c *upgradedCopy) path() string { return filepath.Join(c.folder, "upgraded.duckdb") }

// remove deletes the copy, if there is one.
func (c *upgradedCopy) remove() error {
	if c == nil {
		return nil
	}
	return os.RemoveAll(c.folder)
}

// isCurrent reports whether there is a copy, and the original is known not to have changed since it was made.
func (c *upgradedCopy) isCurrent(original File) bool {
	if c == nil || c.stamp == "" || c.stamp != original.Stamp() {
		return false
	}
	_, err := os.Stat(c.path()) // the system may clear out old temporary files while a server runs
	return err == nil
}

// upgradeCopy copies the attached file, which has an older format, and upgrades the copy. It detaches the file.
func (db *DB) upgradeCopy(ctx context.Context, from int) (*upgradedCopy, error) {
	if err := db.checkNames(ctx, from); err != nil {
		return nil, err
	}
	if db.file.KeepFormat {
		db.file.Report.Note("%s stays at the older format %d, and an upgraded copy in %s is read in its stead.", db.file.Path, from, os.TempDir())
	} else {
		db.file.Report.Note("%s has the older format %d and cannot be upgraded now, so an upgraded copy in %s is read in its stead. "+
			"To spare that work, open the file once while it is writable and no other process has it.", db.file.Path, from, os.TempDir())
	}
	folder, err := os.MkdirTemp("", "lexshift-upgraded-")
	if err != nil {
		return nil, db.copyFailed(ctx, from, err)
	}
	copied := &upgradedCopy{folder: folder, stamp: db.file.Stamp()}
	err = inOrder(
		func() error { return db.copyWithLog(ctx, copied.path()) },
		func() error { return db.exec(ctx, "USE memory; DETACH "+catalog) },
		func() error { return copied.migrate(ctx, from, db.file.Memory) })
	if err != nil {
		return nil, errors.Join(db.copyFailed(ctx, from, err), copied.remove())
	}
	return copied, nil
}

// copyFailed words the failure to make an upgraded copy.
func (db *DB) copyFailed(ctx context.Context, from int, cause error) error {
	if ctx.Err() != nil {
		return ctx.Err()
	}
	problem := fmt.Sprintf("%s stays at format %d, and no copy of it could be upgraded to format %d", db.file.Path, from, len(migrations))
	if disk.Full(cause) || errors.As(cause, new(*os.PathError)) {
		// The cause is not wrapped, or File.advise would take it for a lack of room beside the database.
		reason, _, _ := strings.Cut(cause.Error(), "\n")
		return fmt.Errorf("%s in %s (%s); set TMPDIR to a folder with room for it, or make the file writable", problem, os.TempDir(), reason)
	}
	return fmt.Errorf("%s: %w", problem, cause)
}

// copyWithLog copies the attached file and its log, while the read lock keeps writers away from both.
func (db *DB) copyWithLog(ctx context.Context, to string) error {
	if db.file.hasLog() {
		if err := copyFile(ctx, db.path+logEnd, to+logEnd); err != nil {
			return err
		}
	}
	// The file itself comes last, since closing it again drops this process's lock.
	return copyFile(ctx, db.path, to)
}

// copyFile copies a file to a new one that only this user may read. It stops soon after the context ends.
func copyFile(ctx context.Context, from, to string) (err error) {
	const bytesAtOnce = 64 << 20
	source, err := os.Open(from)
	if err != nil {
		return err
	}
	defer func() { _ = source.Close() }()
	target, err := os.OpenFile(to, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o600)
	if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, target.Close()) }()
	for ctx.Err() == nil {
		_, err := io.CopyN(target, source, bytesAtOnce)
		if errors.Is(err, io.EOF) {
			return nil
		}
		if err != nil {
			return err
		}
	}
	return ctx.Err()
}

// migrate takes the copy to the current format, in an instance of its own that has a File.Memory.
func (c *upgradedCopy) migrate(ctx context.Context, from int, memory int64) (err error) {
	db, err := start(ctx, File{Path: c.path(), Memory: memory})
	if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, db.close()) }()
	return inOrder(
		func() error { return db.attach(ctx, false) },
		func() error { return db.dropIndexes(ctx) },
		func() error { return db.commit(ctx, func() error { return db.migrate(ctx, from) }) },
		func() error { return db.exec(ctx, "CHECKPOINT") })
}

// dropIndexes is for a copy that will only be read. A user's index on one of lexshift's tables can keep a migration from
// altering that table, and no answer depends on it.
func (db *DB) dropIndexes(ctx context.Context) error {
	names, err := db.Strings(ctx, "SELECT index_name FROM duckdb_indexes() WHERE database_name = ? AND schema_name = 'main'", catalog)
	if err != nil {
		return err
	}
	for _, name := range names {
		if err := db.exec(ctx, "DROP INDEX "+identifier(name)); err != nil {
			return err
		}
	}
	return nil
}

// attachCopy attaches an upgraded copy, read-only, under the name that the file itself would have.
func (db *DB) attachCopy(ctx context.Context, copied *upgradedCopy) error {
	if err := db.locate(ctx); err != nil {
		return err
	}
	db.guardSpill()
	return db.exec(ctx, attachStatement(copied.path(), true))
}
