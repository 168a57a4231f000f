package main

import (
	"path/filepath"
	"strings"
	"testing"

	"lexshift/cmd/lexshift/test/program"
)

func TestConcordanceFiltersAndOrdersRomanianText(t *testing.T) {
	t.Parallel()
	skipIfShort(t)
	texts := t.TempDir()
	program.WriteNovels(t, texts)
	path := filepath.Join(t.TempDir(), "a.duckdb")
	lexshift(t, "ingest", path, texts, "--lang", "ro", "--date-pattern", `(?P<year>\d+)_(?P<gender>.)`)
	for _, flags := range []string{
		"--name elmo --split 1925 --method elmo --filters 16 --negative 16 --max-uses 70 --words " + program.WriteFile(t, "words.txt", "cheie\n"),
		"--name groups --split 1950 --by gender --min-tokens 1 --no-test",
		"--name halves --periods 1900..1924,1925..1949 --no-test",
	} {
		lexshift(t, append([]string{"train", path, "--dim", "8", "--epochs", "1"}, strings.Fields(flags)...)...)
	}
	type row struct {
		Text, Before, Title string
		Year                int
		Start               int `json:"char_start"`
		End                 int `json:"char_end"`
	}
	last := ""
	rows := printedRows[row](t, "concordance", path, "și", "--run", "groups", "--order", "right", "--first-year", "1901", "--last-year", "1961", "--field", "Gender", "--value", "f", "--top", "0", "--context", "0")
	for _, r := range rows {
		if r.Year != 1902 && r.Year != 1960 || !strings.Contains("și şi", string([]rune(r.Text)[r.Start:r.End])) || r.Before != "" {
			t.Errorf("%+v", r)
		}
	}
	for _, r := range printedRows[row](t, "concordance", path, "cheie", "--order", "left", "--period", "1925..1949", "--with", "pian", "--top", "0") {
		before := strings.Fields(strings.NewReplacer("â", "a", "ș", "s", "ş", "s", "ă", "a").Replace(string([]rune(r.Text)[:r.Start])))
		if word := before[len(before)-1]; word < last || !strings.Contains(r.Text, "pian") {
			t.Errorf("%q follows %q", r.Text, last)
		} else {
			last = word
		}
	}
	ofSense := printedRows[row](t, "concordance", path, "cheie", "--run", "elmo", "--model", "elmo-post", "--sense", "1", "--collocate", "și", "--top", "0")
	if len(rows) == 0 || last == "" || len(ofSense) < 4 {
		t.Errorf("%d, %q, %d", len(rows), last, len(ofSense))
	}
}
