package store

import (
	"encoding/binary"
	"os"
	"strings"
	"testing"
)

func TestAFailureToReadTheFormatIsReportedAsItself(t *testing.T) {
	t.Parallel()
	file := newFile(t)
	inPlainDuckDB(t, file, "CREATE VIEW lexshift_format AS SELECT error('a bad block')::INTEGER AS version")
	if err := file.Use(t.Context(), Read, nothing); err == nil || !strings.Contains(err.Error(), "a bad block") {
		t.Errorf("got %v", err)
	}
}

func TestVectorsThatCouldNotBeReadForLackOfMemoryAreNotBlamed(t *testing.T) {
	t.Parallel()
	file := ingested(t)
	err := file.Use(t.Context(), Write, func(db *DB) error {
		check(t, db.exec(t.Context(), `CREATE VIEW huge AS SELECT 'a' AS word, list(range::FLOAT) AS vector FROM range(100_000_000); SET memory_limit = '20MB'`))
		_, err := db.VectorTable(t.Context(), "huge")
		return err
	})
	if err == nil || !strings.HasPrefix(err.Error(), "this needs more memory") {
		t.Errorf("got %v", err)
	}
}

func TestAFileOfANewerDuckDBIsRefusedWithARemedy(t *testing.T) {
	t.Parallel()
	file := newFile(t)
	inPlainDuckDB(t, file, "CREATE TABLE texts AS SELECT 1900 AS year")
	content, err := os.ReadFile(file.Path)
	check(t, err)
	// The file begins with a checksum, the letters DUCK and the version. The checksum is the XOR of each 8 bytes times a constant.
	const multiplier = 0xbf58476d1ce4e5b9
	checksum := binary.LittleEndian.Uint64(content)
	checksum ^= binary.LittleEndian.Uint64(content[8:]) * multiplier
	content[12] = 200
	checksum ^= binary.LittleEndian.Uint64(content[8:]) * multiplier
	binary.LittleEndian.PutUint64(content, checksum)
	check(t, os.WriteFile(file.Path, content, 0o644))
	wantUntouched(t, file)
	wantError(t, file.Use(t.Context(), Adopt, nothing), "storage_compatibility_version")
}
