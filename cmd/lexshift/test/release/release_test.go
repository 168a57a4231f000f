// Package release tests that whatever was written against a release keeps working.
//
// Each folder in testdata holds what one release did, as TestFreeze recorded it. The present program may add to that: new
// commands, flags, columns, sections and names. It may remove nothing and change no value.
package release

import (
	"bytes"
	"compress/gzip"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"runtime/debug"
	"slices"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/txtar"

	"lexshift/cmd/lexshift/test/program"
)

func TestMain(m *testing.M) { program.Main(m) }

// database is the name of the release's database in a workspace.
const database = "study.duckdb"

// workspace is a program, and the folder in which it runs.
type workspace struct{ binary, folder string }

// command prepares a call of the program without the processor's extensions, on which the last bits would depend.
func (w workspace) command(args ...string) *exec.Cmd {
	command := exec.Command(w.binary, args...)
	command.Dir, command.Env = w.folder, append(os.Environ(), "GODEBUG=cpu.avx2=off,cpu.avx512f=off,cpu.fma=off")
	return command
}

func (w workspace) run(t *testing.T, args ...string) string {
	t.Helper()
	return program.Output(t, w.command(args...))
}

// sql returns the rows of some statements as CSV.
func (w workspace) sql(t *testing.T, path, statements string) string {
	t.Helper()
	return w.run(t, "sql", path, statements, "--format", "csv")
}

// write puts files into the folder.
func (w workspace) write(t *testing.T, files []txtar.File) {
	for _, file := range files {
		program.Check(t, os.WriteFile(filepath.Join(w.folder, file.Name), file.Data, 0o644))
	}
}

// release is the folder of one release's frozen outputs.
type release string

func (r release) archive(t *testing.T, name string) []txtar.File {
	archive, err := txtar.ParseFile(filepath.Join(string(r), name))
	program.Check(t, err)
	if len(archive.Files) == 0 {
		t.Fatalf("%s of %s is empty", name, r)
	}
	return archive.Files
}

// corrected returns the outputs in an archive, with the right one in the place of each that was wrong.
func (r release) corrected(t *testing.T, name string) []txtar.File {
	outputs := r.archive(t, name)
	for _, right := range r.archive(t, "corrected.txtar") {
		if at := slices.IndexFunc(outputs, func(f txtar.File) bool { return f.Name == right.Name }); at >= 0 {
			outputs[at] = right
		}
	}
	return outputs
}

func (r release) lines(t *testing.T, name string) []string {
	text, err := os.ReadFile(filepath.Join(string(r), name))
	program.Check(t, err)
	return strings.Split(strings.TrimSpace(string(text)), "\n")
}

// thaw returns a workspace for the present program with the release's input files and its database. A second copy of
// the database, released.duckdb, is never migrated.
func (r release) thaw(t *testing.T) workspace {
	program.Build(t)
	packed, err := os.ReadFile(filepath.Join(string(r), database+".gz"))
	program.Check(t, err)
	reader, err := gzip.NewReader(bytes.NewReader(packed))
	program.Check(t, err)
	content, err := io.ReadAll(reader)
	program.Check(t, err)
	w := workspace{"lexshift", t.TempDir()}
	w.write(t, append(r.archive(t, "inputs.txtar"), txtar.File{Name: database, Data: content}, txtar.File{Name: "released.duckdb", Data: content}))
	return w
}

// forEachRelease runs a test on every folder in testdata.
func forEachRelease(t *testing.T, test func(*testing.T, release)) {
	t.Parallel()
	folders, err := filepath.Glob("testdata/*")
	if len(folders) == 0 {
		t.Fatalf("no release is frozen: %v", err)
	}
	for _, folder := range folders {
		t.Run(filepath.Base(folder), func(t *testing.T) { test(t, release(folder)) })
	}
}

func TestCommandsFlagsAndSQLNamesRemain(t *testing.T) {
	forEachRelease(t, func(t *testing.T, r release) {
		w := r.thaw(t)
		present := w.names(t)
		w.run(t, "ingest", "new.duckdb", "texts.csv")
		inNewFile := w.sqlNames(t, "new.duckdb")
		for _, name := range r.lines(t, "names.txt") {
			// A macro may gain parameters after its last.
			same := func(other string) bool {
				return other == name || strings.HasPrefix(name, "macro ") && strings.HasPrefix(other, name+" ")
			}
			if !slices.ContainsFunc(present, same) {
				t.Errorf("this is gone: %s", name)
			} else if !strings.HasPrefix(name, "lexshift ") && !slices.ContainsFunc(inNewFile, same) {
				t.Errorf("a new database lacks this: %s", name)
			}
		}
	})
}

func TestExportedGoStillCompiles(t *testing.T) {
	forEachRelease(t, func(t *testing.T, r release) {
		program.Build(t) // which ties this test's cached result to the sources
		program.Output(t, exec.Command("go", "build", "./"+filepath.Join(string(r), "api")))
	})
}

func TestCommandsAndPagesGiveWhatTheyGave(t *testing.T) {
	forEachRelease(t, func(t *testing.T, r release) {
		w := r.thaw(t)
		for _, call := range r.corrected(t, "calls.txtar") {
			if err := compare(call.Name, w.call(t, call.Name), string(call.Data)); err != nil {
				t.Errorf("%s: %v", call.Name, err)
			}
		}
		site := w.serve(t)
		for _, page := range r.corrected(t, "pages.txtar") {
			if err := compare(page.Name, get(t, site.Address(page.Name)), string(page.Data)); err != nil {
				t.Errorf("%s: %v", page.Name, err)
			}
		}
	})
}

// These are casts for columns of doubles. The last bit of DuckDB's logarithm depends on the processor and the C library.
const exact, lessExact = "::DOUBLE", "::FLOAT"

// columns returns the release's columns of each table, quoted for SQL, and those of doubles with a cast.
func (r release) columns(t *testing.T, cast string) map[string][]string {
	columns := map[string][]string{}
	for _, name := range r.lines(t, "names.txt") {
		if words := strings.Fields(name); words[0] == "table" {
			column := `"` + words[2] + `"`
			if words[3] == "DOUBLE" {
				column += cast
			}
			columns[words[1]] = append(columns[words[1]], column)
		}
	}
	return columns
}

// wantSameRows takes, by a label, a query on the database at path and one on the catalog released. It fails for each
// label whose two queries differ in a row. It returns the number of the release's rows by label.
func (w workspace) wantSameRows(t *testing.T, path string, queries map[string][2]string) map[string]string {
	var parts []string
	for label, pair := range queries {
		parts = append(parts, fmt.Sprintf(`SELECT '%[1]s', (SELECT count(*) FROM (%[3]s)),
			(SELECT count(*) FROM ((%[2]s) EXCEPT ALL (%[3]s))) + (SELECT count(*) FROM ((%[3]s) EXCEPT ALL (%[2]s)))`, label, pair[0], pair[1]))
	}
	rows := table(t, w.sql(t, path, "ATTACH 'released.duckdb' AS released (READ_ONLY); SELECT * FROM ("+strings.Join(parts, " UNION ALL ")+") t(label, released, differing)"))
	counts := map[string]string{}
	for _, row := range rows[1:] {
		if counts[row[0]] = row[1]; row[2] != "0" {
			t.Errorf("%s: %s rows differ; the release had %s", row[0], row[2], row[1])
		}
	}
	if len(counts) != len(queries) {
		t.Fatalf("%d of %d comparisons gave a row", len(counts), len(queries))
	}
	return counts
}

func TestDatabaseOpensWhole(t *testing.T) {
	forEachRelease(t, func(t *testing.T, r release) {
		queries := map[string][2]string{}
		for name, columns := range r.columns(t, exact) {
			if list := "SELECT " + strings.Join(columns, ", "); name != "lexshift_format" {
				queries[name] = [2]string{list + " FROM " + name, list + " FROM released." + name}
			}
		}
		if _, hasCauses := queries["causes"]; hasCauses {
			// Format 3 keeps a cause of format 2 as a candidate, which is the cause only where there is evidence for it.
			const rest = "* EXCLUDE (cause, because, also_cause"
			queries["causes"] = [2]string{"SELECT " + rest + ", candidate, evidence) FROM causes", "SELECT " + rest + ") FROM released.causes"}
			queries["measured causes"] = [2]string{
				"SELECT run, word, period_a, period_b, candidate, evidence FROM causes WHERE shift IS NOT NULL",
				"SELECT run, word, period_a, period_b, cause, because FROM released.causes WHERE shift IS NOT NULL",
			}
		}
		r.thaw(t).wantSameRows(t, database, queries)
	})
}

func TestIngestGivesTheSameSentences(t *testing.T) {
	forEachRelease(t, func(t *testing.T, r release) {
		w := r.thaw(t)
		w.run(t, "ingest", "new.duckdb", "texts.csv")
		const query = "SELECT title, year, meta, position, text, s.tokens FROM %[1]sdocuments JOIN %[1]ssentences s USING (doc_id)"
		counts := w.wantSameRows(t, "new.duckdb", map[string][2]string{"sentences": {fmt.Sprintf(query, ""), fmt.Sprintf(query, "released.")}})
		if counts["sentences"] == "0" {
			t.Error("the release has no sentences")
		}
	})
}

// fusesMultiplyAdd reports whether Go may round x*y + z once here. It did not where the releases were frozen.
func fusesMultiplyAdd() bool {
	info, _ := debug.ReadBuildInfo()
	return runtime.GOARCH != "amd64" || slices.ContainsFunc(info.Settings, func(s debug.BuildSetting) bool { return s.Key == "GOAMD64" && s.Value >= "v3" })
}

// TestOneSeedGivesTheSameResults repeats each run. --like keeps the release's definitions where the defaults have
// moved since, and the run's flags are given again to show that they mean what they meant.
func TestOneSeedGivesTheSameResults(t *testing.T) {
	forEachRelease(t, func(t *testing.T, r release) {
		w, columns, queries := r.thaw(t), r.columns(t, lessExact), map[string][2]string{}
		for _, line := range r.lines(t, "runs.txt") {
			run, flags, _ := strings.Cut(line, " ")
			w.run(t, append([]string{"train", database, "--like", run, "--name", run + "-again"}, strings.Fields(flags)...)...)
			tables := []string{"vocabulary", "embeddings", "scores", "changes"}
			if strings.Contains(flags, "elmo") {
				tables[1] = "usages"
			}
			if strings.Contains(flags, "--unit author") { // where authors were few, the releases wrongly tested by document
				tables = tables[:2]
			}
			if fusesMultiplyAdd() { // training then takes another path from its first step on, and only the counts compare
				tables = tables[:1]
			}
			for _, name := range tables {
				list := "SELECT " + strings.Join(slices.DeleteFunc(slices.Clone(columns[name]), func(column string) bool { return column == `"run"` }), ", ")
				queries[name+" of "+run] = [2]string{
					fmt.Sprintf("%s FROM %s WHERE run = '%s-again'", list, name, run),
					fmt.Sprintf("%s FROM released.%s WHERE run = '%s'", list, name, run),
				}
			}
		}
		for label, count := range w.wantSameRows(t, database, queries) {
			if count == "0" {
				t.Errorf("the release has no %s", label)
			}
		}
	})
}
