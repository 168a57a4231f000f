package store

import (
	"context"
	"errors"
	"strings"
	"testing"
)

func TestAFailureToReadTheFormatIsReportedAsItself(t *testing.T) {
	file, _ := firstFormat(t, "DROP TABLE lexshift_format; CREATE VIEW lexshift_format AS SELECT error('a bad block')::INTEGER AS version")
	if err := file.Use(t.Context(), Read, nothing); err == nil || !strings.Contains(err.Error(), "a bad block") {
		t.Errorf("got %v", err)
	}
}

func TestAnInterruptedAdoptionIsNotTakenForANameInUse(t *testing.T) {
	ctx, interrupt := context.WithCancel(t.Context())
	db, err := start(ctx, newFile(t))
	check(t, err)
	interrupt()
	db.unadopted = true
	if err := db.adopt(ctx); !errors.Is(err, context.Canceled) || strings.Contains(err.Error(), "uses a name") {
		t.Errorf("got %v", err)
	}
	check(t, db.close())
}

func TestVectorsThatCouldNotBeReadForLackOfMemoryAreNotBlamed(t *testing.T) {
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
