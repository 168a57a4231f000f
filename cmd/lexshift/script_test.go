package main

import (
	"bytes"
	"compress/gzip"
	"database/sql"
	"errors"
	"fmt"
	"io"
	"math/rand/v2"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/testscript"

	"lexshift/cmd/lexshift/internal/demo"
	"lexshift/cmd/lexshift/test/program"
	"lexshift/internal/encoder/encodertest"
)

// TestScripts runs the scripts in testdata. In a script, lexshift runs a command in the test's process.
// A command that needs the script's environment or standard input is written exec lexshift, and gets a process of its own.
func TestScripts(t *testing.T) {
	commands := scriptCommands{t}
	testscript.RunT(oneAtATime{t}, testscript.Params{
		Dir:           "testdata",
		UpdateScripts: *update,
		Condition:     scriptCondition,
		Cmds: map[string]func(*testscript.TestScript, bool, []string){
			"lexshift":    commands.lexshift,
			"exits":       commands.exits,
			"holds":       commands.holds,
			"demodb":      commands.demodb,
			"democorpus":  commands.democorpus,
			"smallcorpus": commands.smallcorpus,
			"tinymodel":   commands.tinymodel,
			"notebook":    commands.notebook,
			"blur":        commands.blur,
			"write":       commands.write,
			"gzip":        commands.gzip,
		},
	})
}

// scriptCondition gives scripts the condition [long], which holds under the flag -long.
func scriptCondition(name string) (bool, error) {
	if name != "long" {
		return false, fmt.Errorf("unknown condition %q", name)
	}
	return *long, nil
}

// oneAtATime keeps scripts from running beside any other test, since each changes the folder of the whole process.
type oneAtATime struct{ *testing.T }

func (oneAtATime) Parallel()     {}
func (oneAtATime) Verbose() bool { return testing.Verbose() }

func (o oneAtATime) Run(name string, script func(testscript.T)) {
	o.T.Run(name, func(t *testing.T) { script(oneAtATime{t}) })
}

// scriptCommands has the commands that scripts get beside those of testscript.
type scriptCommands struct{ t *testing.T }

// run runs a command in the script's folder, and leaves its output for the script's next lines to check.
func (c scriptCommands) run(ts *testscript.TestScript, args ...string) outcome {
	before, err := os.Getwd()
	ts.Check(err)
	ts.Check(os.Chdir(ts.MkAbs(".")))
	ended := attempt(c.t, args...)
	ts.Check(os.Chdir(before))
	_, err = io.WriteString(ts.Stdout(), ended.stdout)
	ts.Check(err)
	_, err = io.WriteString(ts.Stderr(), ended.stderr)
	ts.Check(err)
	return ended
}

// lexshift ARGS... runs a command that must succeed, or after ! must fail.
func (c scriptCommands) lexshift(ts *testscript.TestScript, mustFail bool, args []string) {
	ended := c.run(ts, args...)
	if failed := ended.status != 0; failed != mustFail {
		ts.Fatalf("unexpected exit status %d", ended.status)
	}
}

// exits STATUS ARGS... runs a command and checks its exit status.
func (c scriptCommands) exits(ts *testscript.TestScript, _ bool, args []string) {
	ended := c.run(ts, args[1:]...)
	if strconv.Itoa(ended.status) != args[0] {
		ts.Fatalf("want exit status %s, got %d", args[0], ended.status)
	}
}

// holds DB QUERY checks that the query's one value is true.
func (c scriptCommands) holds(ts *testscript.TestScript, _ bool, args []string) {
	ended := c.run(ts, "sql", args[0], args[1], "--format", "csv")
	_, rows, _ := strings.Cut(ended.stdout, "\n")
	if ended.status != 0 || rows != "true\n" {
		ts.Fatalf("the query gave %q", rows)
	}
}

// demodb DB writes a copy of trainedDemo.
func (c scriptCommands) demodb(ts *testscript.TestScript, _ bool, args []string) {
	trainedDemo.copyTo(c.t, ts.MkAbs(args[0]))
}

// democorpus DIR [AUTHOR] writes the demo's texts, or only the third of them that is by a, b or c.
func (scriptCommands) democorpus(ts *testscript.TestScript, _ bool, args []string) {
	ts.Check(os.MkdirAll(ts.MkAbs(args[0]), 0o755))
	ts.Check(demo.Write(ts.MkAbs(args[0]), 1))
	if len(args) > 1 {
		ts.Check(program.KeepDemoAuthor(ts.MkAbs(args[0]), args[1]))
	}
}

// smallcorpus DIR writes the texts of program.WriteSmallCorpus. Use them wherever a test needs no finding.
func (scriptCommands) smallcorpus(ts *testscript.TestScript, _ bool, args []string) {
	ts.Check(program.WriteSmallCorpus(ts.MkAbs(args[0])))
}

// notebook DB SQL runs statements in a plain DuckDB client.
func (scriptCommands) notebook(ts *testscript.TestScript, _ bool, args []string) {
	db, err := sql.Open("duckdb", ts.MkAbs(args[0]))
	ts.Check(err)
	_, err = db.Exec(strings.ReplaceAll(args[1], "$WORK", ts.Getenv("WORK")))
	ts.Check(errors.Join(err, db.Close()))
}

// blur DIR swaps some words within each text, so that words of different topics meet at times.
func (scriptCommands) blur(ts *testscript.TestScript, _ bool, args []string) {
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
}

// write FILE TEXT writes text with Go's escapes.
func (scriptCommands) write(ts *testscript.TestScript, _ bool, args []string) {
	text, err := strconv.Unquote(`"` + args[1] + `"`)
	ts.Check(err)
	ts.Check(os.WriteFile(ts.MkAbs(args[0]), []byte(text), 0o644))
}

// gzip FILE replaces it with FILE.gz.
func (scriptCommands) gzip(ts *testscript.TestScript, _ bool, args []string) {
	var packed bytes.Buffer
	writer := gzip.NewWriter(&packed)
	_, err := io.WriteString(writer, ts.ReadFile(args[0]))
	ts.Check(err)
	ts.Check(writer.Close())
	ts.Check(os.WriteFile(ts.MkAbs(args[0]+".gz"), packed.Bytes(), 0o644))
	ts.Check(os.Remove(ts.MkAbs(args[0])))
}

// tinymodel FOLDER TYPE writes a tiny encoder of an architecture.
func (scriptCommands) tinymodel(ts *testscript.TestScript, _ bool, args []string) {
	ts.Check(encodertest.Model{Type: args[1], Floats: "F32"}.Write(ts.MkAbs(args[0])))
}
