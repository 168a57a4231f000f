package store

import (
	"cmp"
	"context"
	"fmt"
	"strings"

	"lexshift/internal/disk"
)

// leastMemory is what DuckDB needs for ordinary work.
var leastMemory int64 = 256e6

// limitMemory gives DuckDB half of File.Memory, since the program holds vectors or rows beside it.
func (db *DB) limitMemory(ctx context.Context) error {
	if db.file.Memory > 0 {
		db.memory = fmt.Sprint(max(db.file.Memory/2, leastMemory), "B")
	} else if db.memory == "" { // RESET would not lift a limit
		if err := db.row(ctx, "SELECT current_setting('memory_limit')").Scan(&db.memory); err != nil {
			return err
		}
	}
	return db.exec(ctx, "SET memory_limit = "+literal(db.memory))
}

// sparingly is for work that passes over much text once, all of which DuckDB would otherwise keep in memory.
func (db *DB) sparingly(ctx context.Context, do func() error) error {
	if err := db.exec(ctx, fmt.Sprintf("SET memory_limit = '%dB'", leastMemory)); err != nil {
		return err
	}
	err := do()
	return cmp.Or(err, db.limitMemory(context.WithoutCancel(ctx)))
}

// outOfMemory looks for DuckDB's advice, since the appender passes on no type of error.
func outOfMemory(err error) bool {
	return err != nil && strings.Contains(err.Error(), "SET memory_limit=")
}

// advise says what to do about a lack of memory or space.
func (f File) advise(err error) error {
	switch {
	case outOfMemory(err):
		problem, _, _ := strings.Cut(err.Error(), "\n")
		return fmt.Errorf("this needs more memory; raise --memory, of which DuckDB gets half (%s)", problem)
	case disk.Full(err):
		return fmt.Errorf("%w\nThe disk of %s is full. What was stored before is whole; free some space, and repeat the command", err, f.Path)
	}
	return err
}
