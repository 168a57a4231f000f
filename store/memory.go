package store

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"path/filepath"
	"regexp"
	"strings"

	"lexshift/internal/disk"
)

// leastMemory is what DuckDB needs for ordinary work.
var leastMemory int64 = 256e6

// Memory returns the File.Memory under which the database was opened.
func (db *DB) Memory() int64 { return db.file.Memory }

// limitMemory gives DuckDB half of File.Memory, since the program holds vectors or rows beside it.
func (db *DB) limitMemory(ctx context.Context) error {
	if db.file.Memory > 0 {
		db.memory = fmt.Sprint(max(db.file.Memory/2, leastMemory), "B")
	} else if db.memory == "" { // RESET would not lift a limit
		if err := db.row(ctx, "SELECT current_setting('memory_limit')").Scan(&db.memory); err != nil {
			return err
		}
	}
	return db.exec(ctx, "SET memory_limit = "+Literal(db.memory))
}

// sparingly is for work that passes over much text once, all of which DuckDB would otherwise keep in memory.
func (db *DB) sparingly(ctx context.Context, do func() error) error {
	return db.within(ctx, leastMemory, do)
}

// within lowers DuckDB's limit to some bytes while do runs.
func (db *DB) within(ctx context.Context, bytes int64, do func() error) error {
	if err := db.setLimit(ctx, bytes); err != nil {
		return err
	}
	err := do()
	return cmp.Or(err, db.limitMemory(context.WithoutCancel(ctx)))
}

func (db *DB) setLimit(ctx context.Context, bytes int64) error {
	return db.exec(ctx, fmt.Sprintf("SET memory_limit = '%dB'", bytes))
}

// ingestMemory returns DuckDB's limits for an ingest under a File.Memory. While the files are read it gets an eighth, since it takes
// some 60 MB more than its limit, and an entry for each document must fit beside it. For the commit, whose failure costs all that work, it gets half.
func ingestMemory(memory int64) (reading, committing int64) {
	if memory == 0 {
		return leastMemory, leastMemory
	}
	memory = max(memory, leastMemory)
	return min(memory/8, leastMemory), min(memory/2, leastMemory)
}

// indexMemory returns DuckDB's limit while the index is built. That is a quarter of a File.Memory, since a part of the index
// takes another with its garbage.
func indexMemory(memory int64) int64 {
	if memory == 0 {
		return leastMemory
	}
	return min(max(memory, leastMemory)/4, leastMemory)
}

// outOfMemory looks for DuckDB's advice, since the appender passes on no type of error.
func outOfMemory(err error) bool {
	return err != nil && strings.Contains(err.Error(), "SET memory_limit=")
}

// ranShort reports whether an error is for an interruption or a lack of memory or space, and so no fault of the input.
func ranShort(ctx context.Context, err error) bool {
	return ctx.Err() != nil || outOfMemory(err) || disk.Full(err)
}

// advise says what to do about a damaged file, or a lack of memory or space.
func (f File) advise(err error) error {
	if failure, found := errors.AsType[onlyInLog](err); found {
		return failure
	}
	if damage := f.damage(err); damage != nil {
		return damage
	}
	switch {
	case disk.Full(err) && f.hasLog():
		return fmt.Errorf("there is no room to write %s (%w). What was stored before is whole as long as %s stays beside it; free some space, and repeat the command",
			f.failedWrite(err), disk.Shortage(err), f.logPath())
	case outOfMemory(err):
		problem, _, _ := strings.Cut(err.Error(), "\n")
		return fmt.Errorf("this needs more memory; raise --memory, of which DuckDB gets half (%s)", problem)
	case disk.Full(err):
		return fmt.Errorf("there is no room to write %s (%w). What was stored before is whole; free some space, and repeat the command", f.failedWrite(err), disk.Shortage(err))
	}
	return err
}

var quotedFile = regexp.MustCompile(`file "(.+?)"`)

// failedWrite returns the file that an error names, which may lie on another disk than the database.
// The database stands for its own log and drafts, and for a file that is not named.
func (f File) failedWrite(err error) string {
	path := f.Path
	if failed, found := errors.AsType[*fs.PathError](err); found {
		path = failed.Path
	} else if match := quotedFile.FindStringSubmatch(err.Error()); match != nil {
		path = match[1]
	}
	if strings.Contains(path, filepath.Base(disk.Target(f.Path))+".") || filepath.Base(path) == filepath.Base(f.Path) {
		return f.Path
	}
	return path
}
