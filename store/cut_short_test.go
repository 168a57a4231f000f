package store

import (
	"os"
	"testing"

	"lexshift/internal/duckfile"
)

func TestATruncatedDatabaseIsNamedAndLeftAlone(t *testing.T) {
	t.Parallel()
	file := ingested(t)
	// The catalog moves into the room of the dropped table, and the last table lies after it, at the file's end.
	inPlainDuckDB(t, file, `CREATE TABLE gone AS SELECT hash(range) AS n FROM range(300_000); CHECKPOINT;
		CREATE TABLE "odd.name" AS SELECT hash(range) AS n FROM range(100_000); CHECKPOINT; DROP TABLE gone; CHECKPOINT;
		CREATE TABLE "a""" (n INT); CHECKPOINT; CREATE TABLE b (n INT); CHECKPOINT`)
	readAll := func(db *DB) error { return db.exec(t.Context(), `SELECT bit_xor(n) FROM "odd.name"`) }
	check(t, file.Use(t.Context(), Write, readAll))
	whole, err := os.ReadFile(file.Path)
	check(t, err)
	for _, length := range []int{100, duckfile.HeadersBytes, len(whole) / 2, len(whole) - duckfile.UsualBlockBytes, len(whole) - 1} {
		check(t, os.WriteFile(file.Path, whole[:length], 0o644))
		wantError(t, file.Use(t.Context(), Read, readAll), "is cut short")
		wantError(t, file.Use(t.Context(), Write, nothing), "is cut short")
		if info, err := os.Stat(file.Path); err != nil || info.Size() != int64(length) {
			t.Errorf("the file of %d bytes was changed (%v)", length, err)
		}
	}
	check(t, os.WriteFile(file.Path, whole[:len(whole)-duckfile.UsualBlockBytes], 0o644))
	check(t, file.Use(t.Context(), Read, nothing)) // DuckDB itself opens this one, so the test covers the cut that shows only later

	clear(whole[len(whole)/2:])
	check(t, os.WriteFile(file.Path, whole, 0o644))
	wantError(t, file.Use(t.Context(), Read, readAll), "is damaged")
}
