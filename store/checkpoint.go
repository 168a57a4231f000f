package store

import (
	"context"
	"fmt"
	"os"
	"strings"

	"lexshift/internal/disk"
)

// A commit reaches only the log, and a checkpoint moves it into the file. DuckDB makes one when it closes the file, but keeps
// quiet if that fails, and a copy of the file then lacks the commit. So every write ends with a checkpoint of its own.

// checkpoint moves the log into the file, if that is open to write. It goes on after Ctrl-C, since the work is committed.
func (db *DB) checkpoint(ctx context.Context) error {
	if !db.writing {
		return nil
	}
	if err := db.exec(context.WithoutCancel(ctx), "CHECKPOINT "+catalog); err != nil {
		return onlyInLog{db.file.Path, err}
	}
	db.guardLog()
	return nil
}

// finish ends a caller's use of the file. A script of the user's may have left a transaction open, or detached the file.
func (db *DB) finish(ctx context.Context) error {
	if !db.writing || !db.file.hasLog() {
		return nil
	}
	db.rollback(ctx)
	return db.checkpoint(ctx)
}

// checkpointFailed reports whether any checkpoint has, also one that DuckDB began by itself. DuckDB then refuses every query on the file.
func (db *DB) checkpointFailed() bool {
	ctx := context.Background()
	db.rollback(ctx)
	err := db.exec(ctx, "FROM "+catalog+".main.lexshift_format LIMIT 0")
	return err != nil && strings.Contains(err.Error(), "has been invalidated")
}

// Checkpoint makes sure that the file alone has all that was committed. Use does so after every write, so this is only for
// a caller that finds its work done by an earlier command, which may have failed at that very step.
func (f File) Checkpoint(ctx context.Context) error {
	if !f.hasLog() {
		return nil
	}
	return f.Use(ctx, Write, func(*DB) error { return nil })
}

func (f File) logPath() string { return disk.Target(f.Path) + logEnd }

// hasLog reports whether some changes may be only in the log.
func (f File) hasLog() bool {
	info, err := os.Stat(f.logPath())
	return err == nil && info.Size() > 0
}

// onlyInLog is a checkpoint that failed.
type onlyInLog struct {
	path  string
	cause error
}

func (e onlyInLog) Unwrap() error { return e.cause }

func (e onlyInLog) Error() string {
	problem, _, _ := strings.Cut(e.cause.Error(), "\n")
	remedy := "mend that"
	if disk.Full(e.cause) {
		problem, remedy = fmt.Sprint("there is no room: ", disk.Shortage(e.cause)), "free some space"
	} else if outOfMemory(e.cause) {
		remedy = "raise --memory"
	}
	return fmt.Sprintf("the latest changes are only in %s, and could not be moved into %s (%s). Nothing is lost while the two files stay together, "+
		"but a copy of the database alone lacks them; %s, and run lexshift info %[2]s, which moves them in", File{Path: e.path}.logPath(), e.path, problem, remedy)
}
