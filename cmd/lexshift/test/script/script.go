// Package script runs tests of the command line that are written as scripts.
package script

import (
	"bytes"
	"compress/gzip"
	"database/sql"
	"errors"
	"math/rand/v2"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"
	"testing"

	_ "github.com/duckdb/duckdb-go/v2" // for the command notebook
	"github.com/rogpeppe/go-internal/testscript"

	"lexshift/cmd/lexshift/internal/demo"
	"lexshift/cmd/lexshift/test/program"
)

// Main is program.Main for a package of scripts, which also get the command fakepython.
func Main(m *testing.M) {
	testscript.Main(withProgram{m}, map[string]func(){"fakepython": program.FakePython})
}

type withProgram struct{ m *testing.M }

func (w withProgram) Run() int { return program.Main(w.m) }

// Run runs the scripts in a package's testdata, and with update rewrites their expected output. lexshift must be on PATH.
func Run(t *testing.T, update bool) {
	testscript.Run(t, testscript.Params{
		Dir:           "testdata",
		UpdateScripts: update,
		Cmds: map[string]func(*testscript.TestScript, bool, []string){
			// exits STATUS ARGS... runs lexshift and checks its exit status.
			"exits": func(ts *testscript.TestScript, _ bool, args []string) {
				err := ts.Exec("lexshift", args[1:]...)
				if exit, ok := errors.AsType[*exec.ExitError](err); !ok || strconv.Itoa(exit.ExitCode()) != args[0] {
					ts.Fatalf("want exit status %s, got %v", args[0], err)
				}
			},
			// holds DB QUERY checks that the query's one value is true.
			"holds": func(ts *testscript.TestScript, _ bool, args []string) {
				ts.Check(ts.Exec("lexshift", "sql", args[0], args[1], "--format", "csv"))
				if _, rows, _ := bytes.Cut([]byte(ts.ReadFile("stdout")), []byte("\n")); string(rows) != "true\n" {
					ts.Fatalf("the query gave %q", rows)
				}
			},
			// notebook DB SQL runs statements in a plain DuckDB client.
			"notebook": func(ts *testscript.TestScript, _ bool, args []string) {
				db, err := sql.Open("duckdb", ts.MkAbs(args[0]))
				ts.Check(err)
				_, err = db.Exec(strings.ReplaceAll(args[1], "$WORK", ts.Getenv("WORK")))
				ts.Check(errors.Join(err, db.Close()))
			},
			// democorpus DIR writes the demo's texts.
			"democorpus": func(ts *testscript.TestScript, _ bool, args []string) {
				ts.Check(os.MkdirAll(ts.MkAbs(args[0]), 0o755))
				ts.Check(demo.Write(ts.MkAbs(args[0]), 1))
			},
			// smallcorpus DIR writes the texts of WriteSmallCorpus. Use them wherever a test needs no finding.
			"smallcorpus": func(ts *testscript.TestScript, _ bool, args []string) {
				ts.Check(WriteSmallCorpus(ts.MkAbs(args[0])))
			},
			// blur DIR swaps some words within each text, so that words of different topics meet at times.
			"blur": func(ts *testscript.TestScript, _ bool, args []string) {
				random := rand.New(rand.NewPCG(1, 2))
				paths, err := filepath.Glob(ts.MkAbs(args[0] + "/*"))
				ts.Check(err)
				for _, path := range paths {
					words := strings.Fields(ts.ReadFile(path))
					for range len(words) / 6 {
						i, j := random.IntN(len(words)), random.IntN(len(words))
						words[i], words[j] = words[j], words[i]
					}
					ts.Check(os.WriteFile(path, []byte(strings.Join(words, " ")), 0o644))
				}
			},
			// write FILE TEXT writes text with Go's escapes.
			"write": func(ts *testscript.TestScript, _ bool, args []string) {
				text, err := strconv.Unquote(`"` + args[1] + `"`)
				ts.Check(err)
				ts.Check(os.WriteFile(ts.MkAbs(args[0]), []byte(text), 0o644))
			},
			// gzip FILE replaces it with FILE.gz.
			"gzip": func(ts *testscript.TestScript, _ bool, args []string) {
				var packed bytes.Buffer
				writer := gzip.NewWriter(&packed)
				_, err := writer.Write([]byte(ts.ReadFile(args[0])))
				ts.Check(errors.Join(err, writer.Close(), os.WriteFile(ts.MkAbs(args[0]+".gz"), packed.Bytes(), 0o644), os.Remove(ts.MkAbs(args[0]))))
			},
		},
	})
}
