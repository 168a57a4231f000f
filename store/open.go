package store

import (
	"context"
	"errors"
	"fmt"
	"path/filepath"

	"lexshift/internal/disk"
)

// openToWrite takes the write lock and brings the file to the current format.
// The file is first examined read-only, so that one which is refused stays untouched.
func (db *DB) openToWrite(ctx context.Context, mode Mode) error {
	if _, err := db.attachAndCheck(ctx, true, mode); err != nil {
		return err
	}
	if err := db.file.CheckWritable(); err != nil {
		return err
	}
	// The format is asked for again, since another process may have come between.
	format, err := db.attachAndCheck(ctx, false, mode)
	switch {
	case err != nil || format == len(migrations):
		return err
	case format > 0:
		return db.upgrade(ctx, format)
	case mode == Adopt:
		db.unadopted = true
		return nil
	}
	return db.commit(ctx, func() error { return db.migrate(ctx, 0) })
}

// CheckWritable refuses a database that is read-only, or whose folder is, since a write needs that for the log.
// Use checks this before every write. Call it before long work whose result could not be stored otherwise.
func (f File) CheckWritable() error {
	const refusal = "%s cannot be changed, since %s is read-only; make that writable, or work on a copy of the file in another folder"
	path := disk.Target(f.Path)
	if isReadOnly(path) {
		return fmt.Errorf(refusal, f.Path, "the file")
	}
	if isReadOnly(filepath.Dir(path)) {
		return fmt.Errorf(refusal, f.Path, "its folder")
	}
	return nil
}

// openToRead attaches the file read-only, at the current format. An older file is upgraded in place if that can be done at once.
// If not, an upgraded copy is attached in its stead and returned, which the caller must remove.
func (db *DB) openToRead(ctx context.Context) (*upgradedCopy, error) {
	format, err := db.attachAndCheck(ctx, true, Read)
	if err != nil {
		return nil, err
	}
	// No writer has the file now, so any log is left over from one that was killed or had no room.
	// An empty one goes too where it can, or damage that came years later would pass for that writer's torn block.
	canClearLog := db.file.wasLeftWriting() && !db.file.KeepFormat && db.file.CheckWritable() == nil
	if format == len(migrations) && !db.file.hasLog() && !canClearLog {
		return nil, nil
	}
	if err := db.exec(ctx, "USE memory; DETACH "+catalog); err != nil {
		return nil, err
	}
	if !db.file.KeepFormat {
		db.file.tryToUpdate(ctx)
	}
	if format, err = db.attachAndCheck(ctx, true, Read); err != nil {
		return nil, err
	}
	if db.file.hasLog() {
		db.file.Report.Note("The latest changes are only in %s, and a copy of %s alone lacks them. "+
			"Keep the two together until a command has the room and the right to move them in.", db.file.logPath(), db.file.Path)
	}
	if format == len(migrations) {
		return nil, nil
	}
	copied, err := db.upgradeCopy(ctx, format)
	if err != nil {
		return nil, err
	}
	if err := db.attachCopy(ctx, copied); err != nil {
		return nil, errors.Join(err, copied.remove())
	}
	return copied, nil
}

// tryToUpdate upgrades the file and moves a leftover log into it, if it can do so at once. A file that is read-only, open in another
// process or on a full disk stays as it is. No failure is reported, since the file can be read all the same, and the next command
// that writes will name it. The attempt has an instance of its own, since a failed write can leave one unusable.
func (f File) tryToUpdate(ctx context.Context) {
	f.Wait = 0
	writer, err := start(ctx, f)
	if err != nil {
		return
	}
	defer func() { _ = writer.close() }()
	if writer.openToWrite(ctx, Write) == nil {
		_ = writer.finish(ctx)
	}
}
