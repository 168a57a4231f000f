package definitions

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"lexshift/internal/input/textfile"
	"lexshift/internal/progress"
)

func read(t *testing.T, text string) string {
	t.Helper()
	path := filepath.Join(t.TempDir(), "senses.csv")
	if err := os.WriteFile(path, []byte(text), 0o644); err != nil {
		t.Fatal(err)
	}
	senses, err := Read(path, textfile.Encoding{}, progress.Silent{})
	if err != nil {
		return err.Error()
	}
	var lines []string
	for _, s := range senses {
		lines = append(lines, fmt.Sprint(s.Word, "|", s.Name, "|", s.Definition, "|", s.Examples))
	}
	return strings.Join(lines, "\n")
}

func TestTablesAsPeopleSaveThem(t *testing.T) {
	const want = "bank|shore|land by a river|[On the bank. By the bank.]\nbank|a lender|a lender|[]"
	for _, text := range []string{
		"word,sense,definition,example\nbank,shore,land by a river,On the bank.\nbank,shore,,By the bank.\nbank,2,a lender,\n",
		"\ufeffMy senses\r\n\r\nHeadword;Sense;Definition;Example\r\nbank;shore;land by a river;On the bank.\r\n;;;By the bank.\r\n;;;\r\n;;a lender;\r\n",
		"lemma\tno\tname\tgloss\tquotation\nbank\t1a\tshore\tland by a river\tOn the bank.\nbank\t1a\t\t\tBy the bank.\nbank\t2\t\ta lender\t\n",
	} {
		if got := read(t, text); got != want {
			t.Errorf("%q gave %s", text, got)
		}
	}
}

func TestRefusals(t *testing.T) {
	for text, want := range map[string]string{
		"a lender\nland by a river\n":            "needs a first row that names its columns",
		"definition\n":                           "has no senses",
		"example\nOn the bank.\n":                "line 2: the example belongs to no sense",
		"sense,definition\n1,\n":                 "neither a definition nor an example",
		"sense,definition\n1,a lender\n1,land\n": "another definition",
	} {
		if got := read(t, text); !strings.Contains(got, want) {
			t.Errorf("%q gave %s", text, got)
		}
	}
}
