package store

import (
	"fmt"
	"runtime"
	"strings"
	"testing"
	"time"

	"lexshift/internal/analysis"
	"lexshift/internal/params"
	"lexshift/internal/period"
)

func TestSomeoneElsesDatabaseIsUntouched(t *testing.T) {
	t.Parallel()
	file := newFile(t)
	inPlainDuckDB(t, file, "CREATE TABLE documents AS SELECT 1 AS mine")
	wantUntouched(t, file)
	for _, mode := range []Mode{Read, Write, Create} {
		wantError(t, file.Use(t.Context(), mode, nothing), "not a lexshift database")
	}
}

func TestAFileThatDuckDBLeftEmptyIsTakenOnlyToCreate(t *testing.T) {
	slow(t)
	t.Parallel()
	file := newFile(t)
	inPlainDuckDB(t, file, "CHECKPOINT")
	wantError(t, file.Use(t.Context(), Write, nothing), "not a lexshift database")
	check(t, file.Use(t.Context(), Create, nothing))
	if got := ask(t, file, "SELECT count(*) FROM runs"); got[0] != "0" {
		t.Errorf("got %v", got)
	}
}

func TestARunWhoseDocumentsHaveGoneStoresNothing(t *testing.T) {
	t.Parallel()
	file := ingested(t)
	err := file.Use(t.Context(), Write, func(db *DB) error {
		_, err := db.SaveRun(t.Context(), &Run{Params: params.Run{Corpus: "main"}, Documents: []analysis.Document{{ID: 1}, {ID: 2}},
			Periods: []analysis.Period{{Period: period.Period{Name: "a", Documents: []int{0}}}, {Period: period.Period{Name: "b", Documents: []int{1}}}}})
		return err
	})
	if err == nil || !strings.Contains(err.Error(), "replaced or dropped during the training") {
		t.Errorf("got %v", err)
	}
	if left := ask(t, file, "SELECT run FROM runs UNION ALL SELECT run FROM periods UNION ALL SELECT run FROM period_documents"); left != nil {
		t.Errorf("rows left: %v", left)
	}
}

func TestAWriterNamesTheHolderAndWaitsForIt(t *testing.T) {
	t.Parallel()
	slow(t)
	file := ingested(t)
	pid, release := heldByNotebook(t, file)
	check(t, file.Use(t.Context(), Read, nothing))
	holder := fmt.Sprintf("(PID %d)", pid)
	if runtime.GOOS == "windows" { // where not every system tells which it is
		holder = "is in use by"
	}
	if err := file.Use(t.Context(), Write, nothing); err == nil || !strings.Contains(err.Error(), holder) {
		t.Errorf("got %v", err)
	}
	file.Wait = time.Hour
	file.Report = onNote{do: release}
	check(t, file.Use(t.Context(), Write, nothing))
}
