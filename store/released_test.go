package store

import (
	"bytes"
	"compress/gzip"
	"database/sql"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"maps"
	"os"
	"regexp"
	"slices"
	"strings"
	"testing"
)

// releasedFormats have a frozen dump. A later format may still change, until it is released.
const releasedFormats = 3

var summaryOfJudgments = regexp.MustCompile(`FROM judged_(senses|shares|changes|agreement)`)

// releasedRows has, for each released format that has been thawed, a query for each table and the rows that it gave, as text.
var releasedRows [releasedFormats + 1]map[string]string

// thawed returns a database of a released format, and queries with the answers that they must still give after an upgrade.
func thawed(t *testing.T, format int) (File, map[string]string) {
	file := fixture(t, fmt.Sprint("format ", format), func() File {
		file, contents := thaw(t, format)
		releasedRows[format] = contents
		return file
	})
	return file, maps.Clone(releasedRows[format])
}

// upgraded returns a database of a released format that has been read once, and so has the current format.
func upgraded(t *testing.T, format int) File {
	return fixture(t, fmt.Sprint("upgraded from format ", format), func() File {
		file, _ := thawed(t, format)
		check(t, file.Use(t.Context(), Read, nothing))
		return file
	})
}

// thaw builds a database from the frozen dump of a format, in a plain DuckDB. It also returns each table's rows, as text.
func thaw(t *testing.T, format int) (File, map[string]string) {
	dump, err := os.ReadFile(fmt.Sprintf("testdata/format%d.sql", format))
	if err != nil {
		t.Fatalf("every format needs a dump; testdata/freeze.py makes one: %v", err)
	}
	file := newFile(t)
	db, err := sql.Open("duckdb", file.Path)
	check(t, err)
	_, err = db.Exec("BEGIN; " + string(dump) + "; COMMIT")
	check(t, err)
	var tables string
	check(t, db.QueryRow(`SELECT string_agg(query, chr(10)) FROM (
		SELECT printf('SELECT coalesce(list([%s] ORDER BY rowid)::VARCHAR, '''') FROM %s', string_agg('"' || column_name || '"::VARCHAR', ', '), table_name) AS query
		FROM duckdb_columns() SEMI JOIN (FROM duckdb_tables() WHERE NOT temporary) USING (table_oid) WHERE table_name <> 'lexshift_format' GROUP BY table_name)`).Scan(&tables))
	contents := map[string]string{}
	for query := range strings.Lines(tables) {
		if format == 2 && summaryOfJudgments.MatchString(query) { // which the upgrade gives to the corpus's other run too, and with halves of uses
			query = strings.Replace(query, `"uses"`, `"uses"::DOUBLE`, 1) + " WHERE run = 'words'"
		}
		if format == 2 && strings.Contains(query, "FROM causes") { // these runs are too small to measure a shift, so the upgrade takes back their causes
			query = strings.Replace(query, `"cause"::VARCHAR, "because"::VARCHAR, `, "", 1)
		}
		var rows string
		check(t, db.QueryRow(query).Scan(&rows))
		contents[query] = rows
	}
	check(t, db.Close())
	return file, contents
}

func TestEveryReleasedFormatOpensWholeWithItsRanking(t *testing.T) {
	t.Parallel()
	for format := 1; format <= releasedFormats; format++ {
		_, contents := thawed(t, format)
		file := upgraded(t, format)
		var frozen map[string][]map[string]any
		text, err := os.ReadFile(fmt.Sprintf("testdata/format%d.json", format))
		check(t, errors.Join(err, json.Unmarshal(text, &frozen)))
		check(t, file.Use(t.Context(), Read, func(db *DB) error {
			wantAnswers(t, db, contents)
			for run, want := range frozen {
				pairs, errPairs := db.Pairs(t.Context(), run)
				rule, errRule := db.Rule(t.Context(), run)
				check(t, errors.Join(errPairs, errRule))
				got, err := db.Ranking(t.Context(), RankingOf{Pair: pairs[0], Rule: rule})
				if err != nil || len(got.Rows) != len(want) || len(want) == 0 {
					t.Fatalf("format %d, run %s: %d rows for %d, %v", format, run, len(got.Rows), len(want), err)
				}
				for i, row := range want {
					if row["cause"] == "meaning" && row["changed"] != true {
						row["cause"], row["because"] = nil, "its uses are too few to measure its shift"
					}
					for column, value := range row {
						if jsonText(got.Column(column)[i]) != jsonText(value) {
							t.Errorf("format %d, run %s, row %d: %s is %v, and was %v", format, run, i, column, got.Column(column)[i], value)
						}
					}
				}
			}
			return nil
		}))
		if got := ask(t, file, "SELECT text FROM concordance('words', 'Mouse')"); len(got) == 0 {
			t.Errorf("format %d has lost its sentences", format)
		}
	}
}

// A file of the newest format is not migrated, so a view or macro that changes without a new format would never reach it.
func TestEveryReleasedFormatEndsWithTheCurrentDefinitions(t *testing.T) {
	t.Parallel()
	const definitions = `
		SELECT concat_ws(' ', table_name, column_name, data_type, is_nullable, comment) FROM duckdb_columns() WHERE database_name = 'lexshift'
		UNION ALL SELECT sql FROM duckdb_views() WHERE database_name = 'lexshift'
		UNION ALL SELECT concat_ws(' ', function_name, parameters, macro_definition) FROM duckdb_functions() WHERE database_name = 'lexshift'`
	if len(migrations) > releasedFormats+1 {
		t.Error("all changes since the last release belong in one migration")
	}
	current := ask(t, empty(t), definitions)
	for format := 1; format <= releasedFormats; format++ {
		old := ask(t, upgraded(t, format), definitions)
		for _, definition := range current {
			if !slices.Contains(old, definition) {
				t.Errorf("format %d lacks this, so it needs a migration: %.200s", format, definition)
			}
		}
	}
}

// A dump is thawed by today's DuckDB. These files are as the releases themselves wrote them.
func TestTheFilesThatTheReleasesWroteOpenWhole(t *testing.T) {
	t.Parallel()
	for format := 1; format <= releasedFormats; format++ {
		packed, err := os.ReadFile(fmt.Sprintf("testdata/format%d.duckdb.gz", format))
		check(t, err)
		reader, err := gzip.NewReader(bytes.NewReader(packed))
		check(t, err)
		content, err := io.ReadAll(reader)
		check(t, err)
		file := newFile(t)
		check(t, os.WriteFile(file.Path, content, 0o644))

		before, err := sql.Open("duckdb", file.Path+"?access_mode=read_only")
		check(t, err)
		answers := map[string]string{"FROM lexshift_format": fmt.Sprint(len(migrations))}
		for _, table := range []string{"documents", "sentences", "vocabulary", "embeddings", "usages", "scores", "changes"} {
			query := fmt.Sprintf("SELECT md5(string_agg(t::VARCHAR, ' ' ORDER BY rowid)) || count(*) FROM %s t", table)
			var digest string
			check(t, before.QueryRow(query).Scan(&digest))
			answers[query] = digest
		}
		check(t, before.Close())
		check(t, file.Use(t.Context(), Read, func(db *DB) error {
			wantAnswers(t, db, answers)
			return nil
		}))
	}
}
