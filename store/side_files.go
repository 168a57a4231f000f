package store

import (
	"os"

	"lexshift/internal/disk"
)

// DuckDB makes its log, and the folder for what does not fit in memory, under the umask, whatever the database's mode.
// It uses them as they are if they exist, so this file makes them first.

// logEnd ends the name of the log, which has the committed changes that are not yet in the file.
const logEnd = ".wal"

// inputsEnd ends the name of the folder in which the Python package saves the DataFrames that it is given.
const inputsEnd = ".inputs"

// guardSpill makes the folder for what does not fit in memory, if not everybody may read the database.
// Where that fails, DuckDB cannot make it either.
func (db *DB) guardSpill() {
	if access := disk.AccessOf(db.path); access.Restricted() {
		_ = access.MakeFolder(db.spill)
	}
}

// guardLog makes the log. Call it before a write, since each checkpoint removes the log. Where it fails, so does the write, and says why.
// After a kill, even an empty log is the sign by which mendTornBlocks knows that a write was under way.
func (db *DB) guardLog() {
	if _, err := os.Stat(db.path); !db.writing || err != nil || db.file.wasLeftWriting() {
		return
	}
	if disk.AccessOf(db.path).MakeFile(db.path+logEnd) == nil {
		disk.SyncName(db.path + logEnd)
	}
}

// guardSideFiles is for a file that has just been attached. Its mode may have changed since earlier commands left something beside it.
func (db *DB) guardSideFiles() {
	access := disk.AccessOf(db.path)
	access.Impose(db.path + logEnd)
	access.Impose(disk.WorkFolder(db.path))
	access.Impose(db.path + inputsEnd)
	if db.writing {
		disk.SweepEmptyFolders(db.path) // of killed commands, since no other process has the file open
	}
	db.guardSpill()
	db.guardLog()
}

// stopWriting removes a log that nothing was written to, unless a block may be torn. Call it while the file is still locked.
func (db *DB) stopWriting() {
	if info, err := os.Lstat(db.path + logEnd); db.writing && err == nil && info.Size() == 0 && !db.checkpointFailed() {
		_ = os.Remove(db.path + logEnd)
	}
	db.writing = false
}
