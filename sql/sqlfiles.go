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
func Definitions() string { return strings.Join(read("definitions"), "\n") }

// Scoring returns the script that fills scores and changes for the run named by the variable run.
func Scoring() string { return strings.Join(read("scoring"), "\n") }

// read returns a folder's files in the order of their names.
func read(folder string) (scripts []string) {
	entries, err := fs.ReadDir(files, folder)
	if err != nil {
		panic(err)
	}
	for _, entry := range entries {
		script, err := files.ReadFile(folder + "/" + entry.Name())
		if err != nil {
			panic(err)
		}
		scripts = append(scripts, string(script))
	}
	return scripts
}
