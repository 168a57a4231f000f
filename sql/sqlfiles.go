// Package sqlfiles embeds the SQL that shapes and scores a lexshift database.
//
// Stored SQL names no catalog and no function that only Go has, so that it works in any DuckDB client.
package sqlfiles

import (
	"embed"
	"io/fs"
	"regexp"
	"slices"
	"strings"
)

//go:embed migrations definitions scoring
var files embed.FS

// Migrations returns the scripts that change tables: element i takes a file from format i to format i+1.
// A released script never changes.
func Migrations() []string { return read("migrations") }

// Definitions returns the script that creates or replaces every view and macro. It runs after each migration,
// so a change to it needs a new migration, if only an empty one, to reach existing files.
func Definitions() string { return strings.Join(read("definitions"), "\n") }

// Scoring returns the script that fills scores and changes for the run named by the variable run,
// from the vectors of its words or from those of their uses.
func Scoring(isContextual bool) string {
	measure := map[bool]string{true: "usages", false: "vectors"}[isContextual]
	return readFile("scoring/standardise.sql") + readFile("scoring/"+measure+".sql") + readFile("scoring/changes.sql")
}

var runTable = regexp.MustCompile(`CREATE TABLE (\w+) \(\s*run VARCHAR`)

// corpusTables begin with the column run, which there only says for which run a row was first made.
var corpusTables = []string{"judged_uses", "judgments"}

// RunTables returns the tables whose rows belong to a run, which are those whose first column is run, but for what people judged.
func RunTables() (tables []string) {
	for _, match := range runTable.FindAllStringSubmatch(strings.Join(Migrations(), ""), -1) {
		if !slices.Contains(corpusTables, match[1]) {
			tables = append(tables, match[1])
		}
	}
	return tables
}

// ColumnType returns the type of the first stored column that has a name, or "" if none has.
func ColumnType(name string) string {
	column := regexp.MustCompile(`(?m)^    ` + regexp.QuoteMeta(name) + ` ([A-Z]+(?:\[\])?)`)
	return append(column.FindStringSubmatch(strings.Join(Migrations(), "")), "", "")[1]
}

func readFile(path string) string {
	script, err := files.ReadFile(path)
	if err != nil {
		panic(err)
	}
	return string(script)
}

// read returns a folder's files in the order of their names.
func read(folder string) (scripts []string) {
	entries, err := fs.ReadDir(files, folder)
	if err != nil {
		panic(err)
	}
	for _, entry := range entries {
		scripts = append(scripts, readFile(folder+"/"+entry.Name()))
	}
	return scripts
}
