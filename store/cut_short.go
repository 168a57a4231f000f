package store

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"strconv"
	"strings"

	"lexshift/internal/disk"
	"lexshift/internal/duckfile"
)

var (
	errCutShort = errors.New("is cut short, as by a copy or a download that did not finish; copy it again, or ingest the texts into a new database")
	errCorrupt  = errors.New("is damaged: part of it is not as it was written; copy it again, or ingest the texts into a new database")
)

// damage words DuckDB's failure to read a block of the file, and returns nil for any other error.
func (f File) damage(err error) error {
	if err == nil {
		return nil
	}
	message := err.Error()
	switch {
	case strings.Contains(message, filepath.Base(disk.Target(f.Path))+`"`) && f.readPastEnd(message):
		return fmt.Errorf("%s %w", f.Path, errCutShort)
	case strings.Contains(message, "Corrupt database file"):
		return fmt.Errorf("%s %w", f.Path, errCorrupt)
	}
	return nil
}

// failedRead is how DuckDB reports any failure on Windows. The reason follows it in the user's language.
var failedRead = regexp.MustCompile(`ReadFile\(location: (\d+)`)

// readPastEnd reports whether a message of DuckDB's is about bytes that the file does not have.
func (f File) readPastEnd(message string) bool {
	if m := failedRead.FindStringSubmatch(message); m != nil {
		location, _ := strconv.ParseInt(m[1], 10, 64)
		info, err := os.Stat(f.Path)
		return err == nil && location >= info.Size()
	}
	return strings.Contains(message, "Could not read enough bytes") || strings.Contains(message, "Could not read all bytes")
}

// checkWhole refuses an attached file that ends before the data of its tables do. DuckDB opens such a file if its catalog is there,
// and a write would fill the gap with zeros. To keep reading quick, a reader checks only a file that ends inside a block.
func (db *DB) checkWhole(ctx context.Context, mode Mode) error {
	info, err := os.Stat(db.path)
	if err != nil || mode == Read && info.Size()%duckfile.UsualBlockBytes == duckfile.HeadersBytes {
		return err
	}
	var blockBytes, counted int64
	const sizeQuery = "SELECT block_size, total_blocks FROM pragma_database_size() WHERE database_name = ?"
	if err := db.row(ctx, sizeQuery, catalog).Scan(&blockBytes, &counted); err != nil || info.Size() >= duckfile.HeadersBytes+counted*blockBytes {
		return err
	}
	// The count may include free blocks at the end, which DuckDB has cut off itself.
	// pragma_storage_info cannot be told a name with a quotation mark.
	tables, err := db.Strings(ctx, `
		SELECT format('{}."{}"."{}"', database_name, schema_name, table_name)
		FROM duckdb_tables() WHERE database_name = ? AND NOT contains(schema_name || table_name, '"')`, catalog)
	if err != nil {
		return err
	}
	for _, table := range tables {
		var last int64
		lastQuery := "SELECT coalesce(max(greatest(block_id, list_max(additional_block_ids))), -1) FROM pragma_storage_info(" + Literal(table) + ")"
		if err := db.row(ctx, lastQuery).Scan(&last); err != nil {
			return err
		}
		if info.Size() < duckfile.HeadersBytes+(last+1)*blockBytes {
			return fmt.Errorf("%s %w", db.file.Path, errCutShort)
		}
	}
	return nil
}
