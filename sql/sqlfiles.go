// Package sqlfiles embeds the SQL that shapes and scores a lexshift database.
//
// Stored SQL names no catalog and no function that only Go has, so that it works in any DuckDB client.
package sqlfiles

import (
	"embed"
	"io/fs"
	"strings"
)

//go:embed migrations definitions scoring
var files embed.FS

// Migrations returns the scripts that change tables: element i takes a file from format i to format i+1.
// A released script never changes.
func Migrations() []string { return read("migrations") }

// Definitions returns the script that creates or replaces every view and macro. It runs after each migration,
// so a change to it needs a new migration, if only an empty one, to reach existing files.
// A new table, view or macro must also be listed in Formats.
func Definitions() string { return strings.Join(read("definitions"), "\n") }

// Scoring returns the script that fills scores and changes for the run named by the variable run,
// from the vectors of its words or from those of their uses.
func Scoring(isContextual bool) string {
	measure := "scoring/vectors.sql"
	if isContextual {
		measure = "scoring/usages.sql"
	}
	return readFile("scoring/standardise.sql") + readFile(measure) + readFile("scoring/changes.sql")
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
