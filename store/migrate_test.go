package store

import (
	"context"
	"errors"
	"fmt"
	"os"
	"slices"
	"strings"
	"testing"

	sqlfiles "lexshift/sql"
)

// checkWhole demands the released rows, and answers from the current format's columns, views and macros.
func checkWhole(t *testing.T, file File, contents map[string]string) {
	t.Helper()
	answers := map[string]string{
		"FROM lexshift_format": fmt.Sprint(len(migrations)),
		"SELECT string_agg(kind, ' ' ORDER BY position) FROM runs": "words usages",
		"SELECT count(*) FROM run_warnings":                        "0",
		"SELECT count(*) > 0 FROM concordance('words', 'Mouse')":   "true",
		"SELECT count(*) > 0 FROM senses":                          "true",
	}
	check(t, file.Use(t.Context(), Read, func(db *DB) error {
		wantAnswers(t, db, answers)
		wantAnswers(t, db, contents)
		_, err := db.Script(t.Context(), "CREATE TABLE lost (a INTEGER)")
		wantError(t, err, "read-only mode")
		_, err = db.Confined(t.Context(), "FROM concordance('words', 'Mouse')", 1)
		return err
	}))
}

// wantAnswers demands the one value of each of some queries.
func wantAnswers(t *testing.T, db *DB, answers map[string]string) {
	t.Helper()
	for query, want := range answers {
		if got, err := db.Strings(t.Context(), query); err != nil || !slices.Equal(got, []string{want}) {
			t.Errorf("%s gives %.100q, %v", query, got, err)
		}
	}
}

// playLaterRelease adds migrations until the test ends.
func playLaterRelease(t *testing.T, scripts ...string) {
	migrations = append(sqlfiles.Migrations(), scripts...)
	t.Cleanup(func() { migrations = sqlfiles.Migrations() })
}

func TestAnOlderFileIsMigratedWholeOrNotAtAll(t *testing.T) {
	file := ingested(t)
	temporary := ownTemporaryFolder(t)
	const later = "CREATE TABLE later AS SELECT text FROM sentences"

	playLaterRelease(t, later, "SELECT error('broken')")
	for _, mode := range []Mode{Read, Write} {
		wantError(t, file.Use(t.Context(), mode, nothing), file.Path+" stays at format", "broken")
	}
	wantCopies(t, temporary, 0)

	playLaterRelease(t, later) // which would fail if half of the migration had stayed
	want := fmt.Sprint(len(migrations), "One sentence.")
	if got := ask(t, file, "SELECT version || text FROM lexshift_format, later"); !slices.Equal(got, []string{want}) {
		t.Errorf("got %v", got)
	}

	playLaterRelease(t)
	wantUntouched(t, file)
	wantError(t, file.Use(t.Context(), Write, nothing), "from a newer lexshift")
}

func TestNamesInTheWayOfAnUpgradeAreRefusedByName(t *testing.T) {
	t.Parallel()
	file, _ := thawed(t, 1)
	inPlainDuckDB(t, file, `
		CREATE TABLE "Shifts" AS SELECT 'mine' AS a;
		CREATE VIEW INGESTS AS SELECT 'mine' AS a;
		CREATE VIEW Alignments AS SELECT 'mine' AS a;
		CREATE MACRO "Collocates"() AS TABLE SELECT 'mine';
		CREATE MACRO _passage() AS 'mine';
		-- These have taken the place of lexshift's own.
		DROP VIEW senses;
		CREATE TABLE senses AS SELECT 'mine' AS a;
		CREATE OR REPLACE VIEW appearances AS SELECT 'mine' AS a;
		CREATE OR REPLACE MACRO prt(a) AS 'mine';
		COMMENT ON MACRO prt IS 'My own.'`)
	const names = "needs: your macro _passage, your view Alignments, your view appearances, your macro Collocates, " +
		"your view INGESTS, your macro prt, your table senses, your table Shifts. The file is untouched"
	var refusal error
	t.Run("the file is untouched", func(t *testing.T) {
		wantUntouched(t, file)
		for _, mode := range []Mode{Read, Write} {
			refusal = file.Use(t.Context(), mode, nothing)
			wantError(t, refusal, names)
		}
	})
	t.Run("the remedy works", func(t *testing.T) {
		_, remedy, _ := strings.Cut(refusal.Error(), "repeat the command:")
		inPlainDuckDB(t, file, remedy)
		checkWhole(t, file, map[string]string{
			"FROM my_shifts UNION FROM my_ingests UNION FROM my_alignments UNION FROM my_senses UNION FROM my_appearances": "mine",
		})
	})
}

func TestAnUpgradeKeepsWhatIsNotInItsWay(t *testing.T) {
	t.Parallel()
	file, contents := thawed(t, 1)
	inPlainDuckDB(t, file, `
		CREATE TABLE collocates AS SELECT 'table' AS a;
		CREATE MACRO run_warnings() AS 'macro';
		CREATE SCHEMA other;
		CREATE TABLE other.run_commands AS SELECT 'elsewhere' AS a;
		CREATE TABLE _uses_by_run AS SELECT 'like a temporary one' AS a;
		CREATE INDEX by_method ON runs (method)`)
	told := &notes{}
	file.Report = told
	contents["FROM collocates"] = "table"
	contents["SELECT run_warnings()"] = "macro"
	contents["FROM other.run_commands"] = "elsewhere"
	contents["FROM _uses_by_run"] = "like a temporary one"
	contents["SELECT index_name FROM duckdb_indexes()"] = "by_method"
	contents["SELECT count(*) >= 0 FROM collocates('words', 'mouse')"] = "true"
	checkWhole(t, file, contents)
	if want := fmt.Sprintf("Upgraded %s from format 1 to", file.Path); !strings.HasPrefix(told.text.String(), want) {
		t.Errorf("it says %s", &told.text)
	}
}

func TestAFileThatLostItsCommentsHasNothingInTheWay(t *testing.T) {
	entries := []catalogEntry{{Kind: "view", Name: "senses"}, {Kind: "macro", Name: "prt"}}
	if found := inTheWay(entries, 1); found != nil {
		t.Errorf("got %v", found)
	}
}

// notebookFile returns a file without lexshift's tables, and the texts that one of its own holds.
func notebookFile(t *testing.T, script string) (File, Texts) {
	file := newFile(t)
	inPlainDuckDB(t, file, "CREATE TABLE posts AS SELECT 1900 AS year, 'One sentence.' AS text; "+script)
	return file, Texts{Tables: []string{"posts"}}
}

func TestNamesInTheWayOfAnAdoptionAreRefusedByName(t *testing.T) {
	t.Parallel()
	file, texts := notebookFile(t, `
		CREATE TABLE Documents (a INTEGER); CREATE VIEW "SENSES" AS SELECT 1; CREATE MACRO Cosine_Distance(a) AS a`)
	wantUntouched(t, file)
	_, err := file.Ingest(t.Context(), texts)
	wantError(t, err, "needs: your macro Cosine_Distance, your table Documents, your view SENSES. The file is untouched")
}

func TestAnInterruptedAdoptionIsNotTakenForANameInUse(t *testing.T) {
	t.Parallel()
	file, _ := notebookFile(t, "")
	err := file.Use(t.Context(), Adopt, func(db *DB) error {
		ctx, interrupt := context.WithCancel(t.Context())
		interrupt()
		return db.migrate(ctx, 0)
	})
	if !errors.Is(err, context.Canceled) || strings.Contains(err.Error(), "uses a name") {
		t.Errorf("got %v", err)
	}
}

func TestAKilledUpgradeLeavesAWholeFile(t *testing.T) {
	t.Parallel()
	if file, role := childFile(); role != "" {
		if role == "half way" {
			playLaterRelease(t, "COPY (SELECT 'ready') TO '/dev/stdout' (HEADER false); SELECT sum(range) FROM range(100_000_000_000)")
		}
		check(t, file.Use(t.Context(), Write, readyUntilKilled))
		return
	}
	slow(t)
	for _, role := range []string{"half way", "with half of its log", "before its checkpoint"} {
		file, contents := thawed(t, 1)
		inChild(t, file, role)()
		if role == "with half of its log" {
			log, err := os.Stat(file.logPath())
			check(t, err)
			check(t, os.Truncate(file.logPath(), log.Size()/2))
		}
		checkWhole(t, file, contents)
		check(t, file.Use(t.Context(), Write, nothing))
	}
}
