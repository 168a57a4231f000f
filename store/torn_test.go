package store

import (
	"bytes"
	"database/sql"
	"errors"
	"os"
	"runtime"
	"slices"
	"strings"
	"testing"

	"lexshift/internal/duckfile"
)

// checkpointed has the bytes around one checkpoint, which adds the row 'logged' to a table that has the row 'stored'.
type checkpointed struct{ before, log, after []byte }

func oneCheckpoint(t *testing.T, file File) (c checkpointed) {
	inPlainDuckDB(t, file, "CREATE TABLE mine AS SELECT 'stored' AS how; CHECKPOINT")
	c.before = bytesOf(t, file)
	// The log is read once DuckDB has closed it, since Windows allows no reading before.
	inPlainDuckDB(t, file, "PRAGMA disable_checkpoint_on_shutdown; INSERT INTO mine VALUES ('logged')")
	log, err := os.ReadFile(file.logPath())
	check(t, err)
	c.log = log
	check(t, file.Checkpoint(t.Context()))
	c.after = bytesOf(t, file)
	return c
}

// cutAt returns the file as it is when the checkpoint has written its blocks up to an offset, and no header.
func (c checkpointed) cutAt(offset int) []byte {
	return slices.Concat(c.before[:duckfile.HeadersBytes], c.after[duckfile.HeadersBytes:offset], c.before[offset:])
}

// corruptCuts returns the files, each cut after the first page of a block, that DuckDB itself cannot read.
func (c checkpointed) corruptCuts(t *testing.T) (cuts [][]byte) {
	const page = 4096
	probe := newFile(t)
	for at := duckfile.HeadersBytes; at < min(len(c.before), len(c.after)); at += duckfile.UsualBlockBytes {
		cut := c.cutAt(at + page)
		check(t, os.WriteFile(probe.Path, cut, 0o644))
		db, err := sql.Open("duckdb", probe.Path+"?access_mode=read_only")
		if err == nil {
			_, err = db.Exec("FROM mine")
			err = errors.Join(err, db.Close())
		}
		if err != nil {
			wantError(t, err, "Corrupt database file")
			cuts = append(cuts, cut)
		}
	}
	if len(cuts) == 0 {
		t.Fatal("no cut harms the file, so this DuckDB may no longer rewrite blocks in place")
	}
	return cuts
}

func leave(t *testing.T, file File, content, log []byte) {
	check(t, os.WriteFile(file.Path, content, 0o644))
	check(t, os.WriteFile(file.logPath(), log, 0o644))
}

func TestABlockThatAKillToreIsMended(t *testing.T) {
	t.Parallel()
	file := ingested(t)
	c := oneCheckpoint(t, file)
	for _, cut := range c.corruptCuts(t) {
		leave(t, file, cut, c.log)
		if got := ask(t, file, "FROM mine"); !slices.Equal(got, []string{"stored", "logged"}) {
			t.Errorf("a reader got %v", got)
		}
		leave(t, file, cut, c.log)
		var told notes
		check(t, File{Path: file.Path, Report: &told}.Use(t.Context(), Write, nothing))
		if !strings.Contains(told.text.String(), "is now mended") {
			t.Errorf("a writer was told %q", told.text.String())
		}
		inPlainDuckDB(t, file, "SELECT if(count(*) = 2, 0, error('a row is lost')) FROM mine")

		// A large commit goes straight into the file, and leaves the log empty.
		leave(t, file, cut, nil)
		if got := ask(t, file, "FROM mine"); !slices.Equal(got, []string{"stored"}) {
			t.Errorf("beside an empty log, a reader got %v", got)
		}
		if file.wasLeftWriting() {
			t.Error("the empty log is still there")
		}
	}
}

func TestATornBlockStaysWhereReadingMayChangeNothing(t *testing.T) {
	t.Parallel()
	file := ingested(t)
	c := oneCheckpoint(t, file)
	cut := c.corruptCuts(t)[0]
	leave(t, file, cut, c.log)
	file.KeepFormat = true
	wantError(t, file.Use(t.Context(), Read, nothing), "must be mended", "lexshift info")
	if !bytes.Equal(bytesOf(t, file), cut) {
		t.Error("the file was changed")
	}
}

// A writer that went on would leave a log when it met the damage, and the next command would take that for a torn block.
func TestDamageIsNeverTakenForATornBlock(t *testing.T) {
	t.Parallel()
	file := ingested(t)
	inPlainDuckDB(t, file, "CREATE TABLE mine AS SELECT 'stored' AS how; CHECKPOINT")
	whole := bytesOf(t, file)
	var offsets []int
	check(t, file.Use(t.Context(), Read, func(db *DB) error {
		var block int
		const query = "SELECT block_id FROM pragma_metadata_info() WHERE free_blocks > 0"
		return db.Each(t.Context(), query, nil, []any{&block}, func() error {
			offsets = append(offsets, duckfile.HeadersBytes+(block+1)*duckfile.UsualBlockBytes-1)
			return nil
		})
	}))
	if len(offsets) == 0 {
		t.Fatal("no block has a free slot")
	}
	for _, offset := range offsets {
		damaged := slices.Clone(whole)
		damaged[offset] ^= 1
		check(t, os.WriteFile(file.Path, damaged, 0o644))
		wantError(t, file.Use(t.Context(), Write, nothing), "is damaged")
		if file.wasLeftWriting() || !bytes.Equal(bytesOf(t, file), damaged) {
			t.Errorf("with damage at %d, the writer left a log or changed the file", offset)
		}
	}
}

func TestABlockThatIsBeingWrittenIsLeftAlone(t *testing.T) {
	t.Parallel()
	slow(t)
	if file, role := childFile(); role != "" {
		check(t, file.Use(t.Context(), Write, readyUntilKilled))
		return
	}
	if runtime.GOOS == "windows" {
		t.Skip("no other process can open a file that is being written")
	}
	file := ingested(t)
	cut := oneCheckpoint(t, file).corruptCuts(t)[0]
	inChild(t, file, "writer")
	check(t, os.WriteFile(file.Path, cut, 0o644))
	wantError(t, file.Use(t.Context(), Read, nothing), "is in use", "PID")
	if !bytes.Equal(bytesOf(t, file), cut) {
		t.Error("the file was changed under its writer")
	}
}
