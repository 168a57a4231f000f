package wording

import (
	"go/ast"
	"go/parser"
	"go/token"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"
)

func TestMessagesAreWordedForAPage(t *testing.T) {
	page := Page{Fields: map[string]string{"to": "Near to", "unit": "Unit", "groups": "Groups"}}
	for _, c := range []struct{ message, want string }{
		{`--to: "rihc" does not occur in the run r`, `“Near to”: "rihc" does not occur in the run r`},
		{`--to: "say --to, or lexshift train" and "0" do not occur`, `“Near to”: "say --to, or lexshift train" and "0" do not occur`},
		{"the war--and the peace--of 1812", "the war--and the peace--of 1812"},
		{"Taking A and B; --groups chooses others.", "Taking A and B; choose others under “Groups”."},
		{`"x" has 2 uses; lexshift concordance DB 'x y' --regex shows them`, `"x" has 2 uses; the page Search shows them`},
		{
			"It is weak. lexshift analyse DB --run 'a b' --unit author makes a copy.",
			"It is weak. The terminal command lexshift analyse DB --run 'a b' --unit author makes a copy.",
		},
		{"so --skip-foreign left nothing out", "so the terminal's option --skip-foreign left nothing out"},
		{"An earlier lexshift gave it that cause.", "An earlier lexshift gave it that cause."},
	} {
		if got := page.Reword(c.message); got != c.want {
			t.Errorf("%s\n got: %s\nwant: %s", c.message, got, c.want)
		}
	}
}

// A message of the code that answers the pages' questions may name a field, or a whole command. A flag by itself, of which the
// reader cannot know the command, needs a translation.
func TestNoMessageOfAQuestionKeepsABareFlag(t *testing.T) {
	page := Page{Fields: map[string]string{}}
	for name := range strings.FieldsSeq("to against every by groups within unit split periods show order") {
		page.Fields[name] = "a field"
	}
	isForTerminal := regexp.MustCompile(strings.Join([]string{
		`^ ?--[a-z-]+[ =]?(%s)?$|^with one PATH, a run$`,                         // pieces of a message or a command
		`^--where [%"]|^--name: `,                                                // for flags that no question's page has
		`plots/plots.go.*(by time or|how near|how differently)|prose/ranking.go`, // the help of plot, and the summary that rank prints
	}, "|"))
	seen := 0
	for pattern := range strings.FieldsSeq(`cmd/lexshift/internal/plots/* cmd/lexshift/internal/console/* store/names store/fields store/confined
		internal/study/evidence/* internal/study/search/* internal/study/prose/* internal/study/sample/* internal/study/findings/*
		internal/study/entries/curve internal/study/entries/entry internal/period/* internal/analysis/* internal/analysis/*/* internal/input/query/*`) {
		paths, err := filepath.Glob("../../../../" + pattern + ".go")
		if err != nil || paths == nil {
			t.Fatalf("%s: no files (%v)", pattern, err)
		}
		for _, path := range slices.DeleteFunc(paths, func(path string) bool { return strings.HasSuffix(path, "_test.go") }) {
			for _, message := range textsIn(t, path) {
				if isForTerminal.MatchString(message) || isForTerminal.MatchString(filepath.ToSlash(path)+message) {
					continue
				}
				worded := page.Reword(message)
				if worded != message {
					seen++
				}
				if strings.Contains(strings.ToLower(worded), OptionMark) || strings.Contains(worded, "PATH") && message != "PATHs" {
					t.Errorf("%s: a page would say: %s", path, worded)
				}
			}
		}
	}
	if seen < 50 {
		t.Errorf("only %d messages were reworded", seen)
	}
}

// textsIn returns the strings of a Go file. Those that + joins are one, with %s for each part that is no literal.
func textsIn(t *testing.T, path string) (texts []string) {
	file, err := parser.ParseFile(token.NewFileSet(), path, nil, 0)
	if err != nil {
		t.Fatal(err)
	}
	ast.Inspect(file, func(node ast.Node) bool {
		text := textOf(node)
		isText := strings.ReplaceAll(text, "%s", "") != ""
		if isText && !strings.Contains(text, "SELECT ") {
			texts = append(texts, text)
		}
		return !isText
	})
	return texts
}

func textOf(node ast.Node) string {
	if sum, isSum := node.(*ast.BinaryExpr); isSum && sum.Op == token.ADD {
		return textOf(sum.X) + textOf(sum.Y)
	}
	if literal, isLiteral := node.(*ast.BasicLit); isLiteral && literal.Kind == token.STRING {
		text, _ := strconv.Unquote(literal.Value) // the parser has checked it
		return text
	}
	return "%s"
}
