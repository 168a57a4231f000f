package store

import (
	"os"
	"slices"
	"testing"
)

func TestAReaderMovesALeftoverLogIntoTheFile(t *testing.T) {
	t.Parallel()
	slow(t)
	if file, role := childFile(); role != "" {
		check(t, file.Use(t.Context(), Write, func(db *DB) error {
			check(t, db.exec(t.Context(), "CREATE TABLE mine AS SELECT 'kept'"))
			return readyUntilKilled(db)
		}))
		return
	}
	file := ingested(t)
	if inChild(t, file, "writer")(); !file.hasLog() {
		t.Fatal("the killed writer left no log")
	}
	check(t, file.Use(t.Context(), Read, nothing))
	if _, err := os.Stat(file.logPath()); err == nil {
		t.Error("the log is still there")
	}
	if got := ask(t, file, "FROM mine"); !slices.Equal(got, []string{"kept"}) {
		t.Errorf("got %v", got)
	}
}

func TestAScriptMayEndInATransactionOrWithoutTheFile(t *testing.T) {
	t.Parallel()
	for _, end := range []string{"BEGIN; INSERT INTO mine VALUES ('lost')", "USE memory", "USE memory; DETACH " + catalog} {
		file := ingested(t)
		check(t, file.Use(t.Context(), Write, func(db *DB) error {
			_, err := db.Script(t.Context(), "CREATE TABLE mine AS SELECT 'kept'; "+end)
			return err
		}))
		if _, err := os.Stat(file.logPath()); err == nil {
			t.Errorf("%s leaves a log", end)
		}
		if got := ask(t, file, "FROM mine"); !slices.Equal(got, []string{"kept"}) {
			t.Errorf("%s: got %v", end, got)
		}
	}
}
