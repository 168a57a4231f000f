package main

import (
	"fmt"
	"go/ast"
	"go/parser"
	"go/token"
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/spf13/pflag"

	"lexshift/cmd/lexshift/test/program"
	"lexshift/cmd/lexshift/test/script"
	"lexshift/store"
)

// passedFlags holds "COMMAND --flag" for each flag that a test gives to a command.
type passedFlags map[string]bool

func (p passedFlags) add(command, arguments string) {
	for _, flag := range regexp.MustCompile(`--[a-z-]+`).FindAllString(arguments, -1) {
		p[command+" "+flag] = true
	}
}

// addScript reads the calls of a script. One that must end in wrong usage shows no flag's effect, and does not count.
func (p passedFlags) addScript(text string) {
	for _, call := range regexp.MustCompile(`(?m)^(?:\[\S+\] )?(?:exec lexshift|exits 1) (\w+)(.*)`).FindAllStringSubmatch(text, -1) {
		p.add(call[1], call[2])
	}
}

// addGo reads a file of Go tests. A string that is a flag counts for each command that its function names in a string.
func (p passedFlags) addGo(file *ast.File) {
	for _, declaration := range file.Decls {
		var words, flags []string
		ast.Inspect(declaration, func(node ast.Node) bool {
			if literal, ok := node.(*ast.BasicLit); ok && strings.HasPrefix(literal.Value, `"--`) {
				flags = append(flags, literal.Value)
			} else if ok {
				words = append(words, strings.Trim(literal.Value, `"`))
			}
			return true
		})
		for _, word := range words {
			p.add(word, strings.Join(flags, " "))
		}
	}
}

func TestEveryFlagIsPassedBySomeTest(t *testing.T) {
	passed := passedFlags{}
	scripts, err := filepath.Glob("testdata/*.txtar")
	program.Check(t, err)
	longer, err := filepath.Glob("test/*/testdata/*.txtar")
	program.Check(t, err)
	for _, path := range append(scripts, longer...) {
		text, err := os.ReadFile(path)
		program.Check(t, err)
		passed.addScript(string(text))
	}
	sources, err := filepath.Glob("*_test.go")
	program.Check(t, err)
	others, err := filepath.Glob("test/*/*_test.go")
	program.Check(t, err)
	for _, path := range append(sources, others...) {
		file, err := parser.ParseFile(token.NewFileSet(), path, nil, 0)
		program.Check(t, err)
		passed.addGo(file)
	}
	// run is made of three commands, with their flags. The flags for opening the database are the same in every command.
	alike := map[string][]string{"run": {"ingest", "train", "rank"}, "ingest": {"run"}, "train": {"run"}, "rank": {"run"}}
	for _, c := range commands {
		flags, _ := c.flags()
		flags.VisitAll(func(flag *pflag.Flag) {
			names := append([]string{c.name}, alike[c.name]...)
			if flag.Name == "wait" || flag.Name == "memory" {
				names = []string{"sql", "train"}
			}
			for _, name := range names {
				if passed[name+" --"+flag.Name] {
					return
				}
			}
			t.Errorf("no test passes --%s to %s; add a call that checks its effect to a script in testdata", flag.Name, c.name)
		})
	}
}

// smallDatabase returns the path of a new database that holds the small corpus.
func smallDatabase(t *testing.T) string {
	texts, path := t.TempDir(), filepath.Join(t.TempDir(), "a.duckdb")
	program.Check(t, script.WriteSmallCorpus(texts))
	program.Lexshift(t, "ingest", path, texts)
	return path
}

func TestServeAnswersUnderTheNamedHostAndStopsSlowQueries(t *testing.T) {
	t.Parallel()
	s := program.StartSite(t, "serve", smallDatabase(t), "--addr", ":0", "--host", "lab.example", "--timeout", "300ms")
	s.Get(t, http.StatusOK, "/", "Host", "lab.example:8765")
	s.Get(t, http.StatusForbidden, "/", "Host", "other.example:8765")
	program.WantAll(t, s.Page(t, program.ConsoleURL("SELECT sum(hash(range)) FROM range(1e15::BIGINT)")), "stopped after 300ms")
}

func TestWaitBoundsTheTimeBehindALock(t *testing.T) {
	t.Parallel()
	path := smallDatabase(t)
	program.Check(t, store.File{Path: path, Report: report}.Use(t.Context(), store.Write, func(*store.DB) error {
		// Without the flag, this would wait for half an hour.
		notes, err := exec.CommandContext(t.Context(), "lexshift", "train", path, "--wait", "0.1").CombinedOutput()
		program.WantAll(t, fmt.Sprint(err, string(notes)), "exit status 1", "is in use by")
		return nil
	}))
}
