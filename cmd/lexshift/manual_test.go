package main

import (
	"context"
	"flag"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/spf13/pflag"

	"lexshift/cmd/lexshift/test/program"
)

var sotu = flag.String("sotu", "", "absolute path of the State of the Union addresses, to run the guide's examples on them too, some of which need the model")

// repository is the folder that holds the README and docs, as seen from this package.
const repository = "../.."

// TestGuideShowsRealOutput types the commands of the README and the guide in their order, in a folder that holds
// docs/examples, as a reader would. Whatever a page shows below a command must be in that command's output.
func TestGuideShowsRealOutput(t *testing.T) {
	skipIfShort(t)
	pages, err := filepath.Glob(repository + "/docs/[0-9]-*.md")
	program.Check(t, err)
	if len(pages) == 0 {
		t.Fatal("docs has no pages of the guide")
	}
	var examples, ofRealTexts []example
	for _, e := range examplesIn(t, repository+"/README.md") {
		if e.needsRealTexts() {
			ofRealTexts = append(ofRealTexts, e)
		} else {
			examples = append(examples, e)
		}
	}
	for i, page := range pages {
		found := examplesIn(t, page)
		if len(found) == 0 {
			t.Errorf("%s shows no command with its output", page)
		}
		examples = append(examples, found...)
		if i == 0 { // which reads those texts in
			examples = append(examples, ofRealTexts...)
		}
	}

	folder := t.TempDir()
	program.Check(t, os.CopyFS(folder, os.DirFS(repository+"/docs/examples")))
	if *sotu != "" {
		program.Check(t, os.CopyFS(filepath.Join(folder, "package", "data"), os.DirFS(*sotu)))
		for name, value := range usersHub {
			t.Setenv(name, value)
		}
	}
	t.Chdir(folder)

	for _, e := range examples {
		if *sotu == "" && e.needsRealTexts() {
			continue
		}
		output := typeCommand(t, e.command)
		for _, missing := range notPrinted(e.shown, output) {
			t.Errorf("%s: %s does not print\n%s\nIts output is:\n%s", e.page, e.command, missing, output)
		}
	}
}

// typeCommand runs a command line of the guide, which begins with lexshift or cat, and returns all that it prints.
func typeCommand(t *testing.T, line string) string {
	t.Helper()
	if line == "lexshift demo demo.duckdb" { // the tests share one run of this command
		trainedDemo.copyTo(t, "demo.duckdb")
		return demoOutput
	}
	words := shellWords(line)
	switch words[0] {
	case "lexshift":
		return said(t, words[1:]...)
	case "cat":
		return readPage(t, words[1])
	}
	t.Fatalf("the guide has a command that this test cannot run: %s", line)
	return ""
}

// TestCommandLinesInTheManualParse covers the commands that cannot be run here, because their files are the reader's.
func TestCommandLinesInTheManualParse(t *testing.T) {
	check := func(where, line string) {
		words := shellWords(line)[1:]
		if len(words) == 0 { // the text only names the program
			return
		}
		if words[0] == "help" || words[0] == "--version" {
			succeed(t, words...)
			return
		}
		at := slices.IndexFunc(commands, func(c command) bool { return c.name == words[0] })
		if at < 0 {
			t.Errorf("%s: %s: there is no such command", where, line)
			return
		}
		if len(words) == 1 { // the text only names the command
			return
		}
		if err := parseOnly(t.Context(), commands[at], words[1:]); err != nil {
			t.Errorf("%s: %s: %v", where, line, err)
		}
	}
	for _, c := range commands {
		for line := range strings.Lines(c.examples) {
			check("the help of "+c.name, strings.TrimSpace(line))
		}
	}
	checked := 0
	for _, page := range manualPages(t) {
		if filepath.Base(page) == "commands.md" { // it is made from the help
			continue
		}
		for _, line := range commandLines(readPage(t, page)) {
			check(page, line)
			checked++
		}
	}
	if checked == 0 {
		t.Error("no command line was found in the manual")
	}
}

// parseOnly reads a command's flags and counts its arguments as the program does, but does not carry the command out.
func parseOnly(ctx context.Context, c command, args []string) error {
	define := c.define
	c.define = func(cl *call, flags *pflag.FlagSet) func(context.Context, []string) error {
		define(cl, flags)
		return func(context.Context, []string) error { return nil }
	}
	return c.run(ctx, newCall(strings.NewReader(""), io.Discard, io.Discard), args)
}

func TestLinksInTheManualResolve(t *testing.T) {
	link := regexp.MustCompile(`\]\(([^)\s]+)\)`)
	for _, page := range manualPages(t) {
		prose, _ := splitPage(readPage(t, page))
		for _, match := range link.FindAllStringSubmatch(prose, -1) {
			if strings.Contains(match[1], "://") {
				continue
			}
			file, anchor, _ := strings.Cut(match[1], "#")
			target := page
			if file != "" {
				target = filepath.Join(filepath.Dir(page), file)
			}
			if _, err := os.Stat(target); err != nil {
				t.Errorf("%s links to %s, which does not exist", page, match[1])
			} else if anchor != "" && !slices.Contains(anchors(readPage(t, target)), anchor) {
				t.Errorf("%s links to %s, but that page has no such heading", page, match[1])
			}
		}
	}
}

// manualPages returns the paths of the README, the changelog, and every page and notebook under docs.
func manualPages(t *testing.T) []string {
	pages := []string{repository + "/README.md", repository + "/CHANGELOG.md"}
	program.Check(t, filepath.WalkDir(repository+"/docs", func(path string, _ fs.DirEntry, err error) error {
		if extension := filepath.Ext(path); extension == ".md" || extension == ".ipynb" {
			pages = append(pages, path)
		}
		return err
	}))
	return pages
}

func readPage(t *testing.T, path string) string {
	t.Helper()
	content, err := os.ReadFile(path)
	program.Check(t, err)
	return strings.ReplaceAll(string(content), "\r\n", "\n")
}

// codeBlock is a fenced block of a page. A line that ends in a backslash is joined to the next.
type codeBlock struct {
	language string
	lines    []string
}

// splitPage returns a page's text without its fenced blocks, and those blocks.
func splitPage(page string) (prose string, blocks []codeBlock) {
	fenced := regexp.MustCompile("(?ms)^```(\\w*)\n(.*?)\n```$")
	for _, match := range fenced.FindAllStringSubmatch(page, -1) {
		joined := strings.ReplaceAll(match[2], "\\\n", "")
		blocks = append(blocks, codeBlock{language: match[1], lines: strings.Split(joined, "\n")})
	}
	return fenced.ReplaceAllString(page, ""), blocks
}

// example is a line after "$ " in a console block, with the lines that the page shows below it.
type example struct {
	page, command string
	shown         []string
}

func (e example) needsRealTexts() bool { return strings.Contains(e.command, "sotu.duckdb") }

func examplesIn(t *testing.T, page string) (examples []example) {
	t.Helper()
	_, blocks := splitPage(readPage(t, page))
	for _, block := range blocks {
		if block.language != "console" {
			continue
		}
		if !strings.HasPrefix(block.lines[0], "$ ") {
			t.Fatalf("%s has a console block that does not begin with a command: %s", page, block.lines[0])
		}
		for _, line := range block.lines {
			if command, isCommand := strings.CutPrefix(line, "$ "); isCommand {
				examples = append(examples, example{page: page, command: command})
				continue
			}
			last := &examples[len(examples)-1]
			last.shown = append(last.shown, line)
		}
	}
	return examples
}

// commandLines returns every call of lexshift in a page: those in its shell blocks, and those between backticks in its text.
func commandLines(page string) (lines []string) {
	prose, blocks := splitPage(page)
	for _, match := range regexp.MustCompile("`([^`]+)`").FindAllStringSubmatch(prose, -1) {
		lines = append(lines, match[1])
	}
	for _, block := range blocks {
		for _, line := range block.lines {
			if block.language == "sh" {
				lines = append(lines, line)
			} else if command, isCommand := strings.CutPrefix(line, "$ "); isCommand {
				lines = append(lines, command)
			}
		}
	}
	return slices.DeleteFunc(lines, func(line string) bool {
		words := shellWords(line)
		return len(words) == 0 || words[0] != "lexshift"
	})
}

// shellWords splits a command line at the spaces outside quotation marks, and drops a comment or a redirection at its end.
func shellWords(line string) (words []string) {
	quoted := regexp.MustCompile(`"([^"]*)"|'([^']*)'`)
	for _, word := range regexp.MustCompile(`(?:"[^"]*"|'[^']*'|[^\s"'])+`).FindAllString(line, -1) {
		if word == "#" || word == ">" {
			break
		}
		words = append(words, quoted.ReplaceAllString(word, "$1$2"))
	}
	return words
}

// anchors returns the names under which GitHub links to a page's headings.
func anchors(page string) (names []string) {
	prose, _ := splitPage(page)
	punctuation := regexp.MustCompile(`[^\pL\pN _-]`)
	for _, match := range regexp.MustCompile(`(?m)^#+ (.*)$`).FindAllStringSubmatch(prose, -1) {
		name := punctuation.ReplaceAllString(strings.ToLower(match[1]), "")
		names = append(names, strings.ReplaceAll(name, " ", "-"))
	}
	return names
}
