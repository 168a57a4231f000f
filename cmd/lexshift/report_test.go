package main

import (
	"fmt"
	"html"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/xuri/excelize/v2"

	"lexshift/cmd/lexshift/test/program"
)

const oddAuthor = `=<img src=//x>'$(a)`

// oddStudy enters and returns a folder with two folders of short texts and a table of their authors, whose names and sentences are odd.
func oddStudy(t *testing.T) (folder string) {
	folder = filepath.Join(t.TempDir(), "it's $HOME")
	table := "file,author\n"
	for year := 1900; year < 1960; year++ {
		name := filepath.Join(folder, []string{"my texts", "more"}[year%6/5], fmt.Sprint(year, ".txt"))
		text := ""
		for i, place := range strings.Fields("barn hay field disk screen wire") {
			text += fmt.Sprintf("=1+%d is by the %s with a %s.\n\n", i, place, map[bool]string{true: "field mouse", false: "cat"}[i/3 == (year-1900)/30])
		}
		program.Check(t, os.MkdirAll(filepath.Dir(name), 0o755))
		program.Check(t, os.WriteFile(name, []byte(text+"The colour of <svg onload=x> & a cat."), 0o644))
		table += fmt.Sprintf("%d.txt,%s%d\n", year, oddAuthor, year%12)
	}
	for name, text := range map[string]string{"authors.csv": table, "spelling.csv": "colour,color\n", "phrases.txt": "field mouse\n", "words.txt": "cat\no'clock\n"} {
		program.Check(t, os.WriteFile(filepath.Join(folder, name), []byte(text), 0o644))
	}
	t.Chdir(folder)
	return folder
}

func TestAReportsCommandsRepeatItsRun(t *testing.T) {
	skipUnlessLong(t)
	folder := oddStudy(t)
	small := strings.Fields("--dim 6 --epochs 2 --min-tokens 1 --count-reprints")
	lexshift(t, append([]string{"run", "a.duckdb", "my texts", "--split", "1930", "--spelling", "spelling.csv", "--name", "plain", "--threshold", "mean-0.5sd"}, small...)...)
	lexshift(t, append([]string{"run", "a.duckdb", "more", "--split", "1930", "--name", "part", "--preset", "romanian", "--no-test"}, small...)...)
	lexshift(t, append([]string{"train", "a.duckdb", "--every", "20", "--method", "glove-vi,ppmi", "--phrases", "phrases.txt", "--words", "words.txt", "--name", "grid"}, small...)...)
	lexshift(t, "train", "a.duckdb", "--like", "grid-ppmi", "--seed", "3", "--name", oddAuthor)
	lexshift(t, append([]string{"train", "a.duckdb", "--split", "1930", "--name", "where", "--where", "source LIKE $$" + filepath.Join(folder, "my texts") + "%$$"}, small...)...)
	lexshift(t, "ingest", "a.duckdb", "--metadata", "authors.csv")
	lexshift(t, "analyse", "a.duckdb", "--run", "grid-glove-vi", "--unit", "author", "--name", "later")
	for _, run := range []string{oddAuthor, "later", "plain", "part", "where"} {
		lexshift(t, "report", "a.duckdb", "report.html", "--run", run, "--top", "1", "--force")
		page, err := os.ReadFile(filepath.Join(folder, "report.html"))
		program.Check(t, err)
		if run == "later" {
			program.WantAll(t, string(page), "All that the run compared", "1920..1939")
		}
		commands := html.UnescapeString(string(regexp.MustCompile(`(?s)<pre id="commands">(.*?)</pre>`).FindSubmatch(page)[1]))
		shell := exec.CommandContext(t.Context(), "sh", "-ec", commands)
		shell.Dir = folder
		program.Output(t, shell)
		changes := func(database string) string {
			return lexshift(t, "sql", database, "FROM changes WHERE run = $run ORDER BY ALL", "--param", "run="+run, "--format", "csv")
		}
		if got, want := changes("repeat.duckdb"), changes("a.duckdb"); got != want || !strings.Contains(want, ",cat,") {
			t.Errorf("%s\ngives\n%.600s\nand not\n%.600s", commands, got, want)
		}
		program.Check(t, os.Remove(filepath.Join(folder, "repeat.duckdb")))
	}
}

func TestTextStaysTextInAReportAndAWorkbook(t *testing.T) {
	folder := oddStudy(t)
	lexshift(t, "run", "a.duckdb", "my texts", "more", "--split", "1930", "--dim", "6", "--window", "3", "--metadata", "authors.csv", "--words", "words.txt", "--count-reprints")
	lexshift(t, "annotate", "a.duckdb", "export", "sample.xlsx", "mouse", "--uses", "4", "--context", "0")
	book, err := excelize.OpenFile(filepath.Join(folder, "sample.xlsx"))
	program.Check(t, err)
	rows, err := book.GetRows("Uses")
	program.Check(t, err)
	for i, row := range rows[1:] {
		formula, err := book.GetCellFormula("Uses", fmt.Sprint("C", i+2))
		if err != nil || formula != "" || !strings.HasPrefix(row[2], " =1+") || regexp.MustCompile(`19\d\d`).MatchString(strings.Join(row, " ")) {
			t.Errorf("the row %q is a formula, or gives away its date", row)
		}
		program.Check(t, book.SetCellValue("Uses", fmt.Sprint("D", i+2), "<b>"+fmt.Sprint(strings.Contains(row[2], "+0") || strings.Contains(row[2], "+1") || strings.Contains(row[2], "+2"))))
	}
	program.Check(t, book.SetCellValue("Uses", "F2", "Ana"))
	program.Check(t, book.Save())
	program.WantAll(t, lexshift(t, "annotate", "a.duckdb", "import", "sample.xlsx", "--format", "csv"), "senses,4,4,1,true,<b>false,<b>true,1,")

	lexshift(t, "report", "a.duckdb", "report.html", "mouse", "--words", "words.txt", "--encoding", "utf-8", "--by", "author", "--title", "<script>", "--from", "1900..1929", "--to", "1930..1959")
	content, err := os.ReadFile(filepath.Join(folder, "report.html"))
	program.Check(t, err)
	page := string(content)
	program.WantAll(t, page, "<title>&lt;script&gt;</title>", "=&lt;img src=//x&gt;", "&lt;svg onload", "Sense &lt;b&gt;true", "<mark>mouse</mark>", "<mark>cat</mark>", "<svg viewBox",
		"6 dimensions, a window of 3 words", "1 annotator made 8 judgments", "@inproceedings{mikolov2013", "(4 others)")
	if outside := regexp.MustCompile(`<(script|img|link|iframe)|<svg onload|<[^<>]* (href|src)="([^#]|")|url\(|@import`).FindString(page); outside != "" || strings.Contains(page, "counted once") {
		t.Errorf("the report has %q, or a setting that the run had not", outside)
	}
	ids := map[string]bool{}
	for _, id := range regexp.MustCompile(` id="[^"]*"`).FindAllString(page, -1) {
		if ids[id] {
			t.Errorf("the report has%s twice", id)
		}
		ids[id] = true
	}
}

func TestAReportDoesNotTellWhereItsFilesLie(t *testing.T) {
	skipIfShort(t)
	folder := oddStudy(t)
	in := func(name string) string { return filepath.Join(folder, name) }
	program.Check(t, os.WriteFile(in("my texts/1890-1899.txt"), []byte("A cat."), 0o644))
	small := strings.Fields("--split 1930 --dim 6 --min-tokens 1 --count-reprints")
	lexshift(t, append([]string{"run", "a.duckdb", in("my texts"), "--metadata", in("authors.csv"), "--spelling", in("spelling.csv"), "--words", in("words.txt"),
		"--where", "year IS NOT NULL AND source NOT LIKE $$" + in("my texts") + "%1902.txt$$", "--name", "first"}, small...)...)
	lexshift(t, "drop", "a.duckdb", "--document", in("my texts/1902.txt"))
	program.Check(t, os.Mkdir(in("elsewhere"), 0o755))
	program.Check(t, os.Rename(in("my texts"), in("elsewhere/my texts")))
	lexshift(t, append([]string{"run", "a.duckdb", in("elsewhere/my texts"), "--where", "year IS NOT NULL", "--name", "moved"}, small...)...)
	lexshift(t, "export", "a.duckdb", in("vectors"), "--run", "first")
	lexshift(t, "import", "a.duckdb", in("vectors"), "--name", "imported")
	for run, want := range map[string][]string{
		"first": {"<li>my texts/19", "--metadata=authors.csv"}, "moved": {"<li>my texts/19", "lexshift drop"}, "imported": {"import repeat.duckdb vectors"},
	} {
		lexshift(t, "report", "a.duckdb", "report.html", "cat", "--run", run, "--force")
		page, err := os.ReadFile(in("report.html"))
		program.Check(t, err)
		program.WantAll(t, string(page), want...)
		if leak := regexp.MustCompile(".{0,80}" + regexp.QuoteMeta(filepath.Base(filepath.Dir(filepath.Dir(folder)))) + ".{0,80}").Find(page); leak != nil {
			t.Errorf("the report of %s has %s", run, leak)
		}
	}
}

func TestAReportOfADatabaseOfFormat1(t *testing.T) {
	t.Parallel()
	skipIfShort(t)
	path := program.ReleasedDatabase(t, 1)
	for _, run := range []string{"words", "uses"} {
		report := filepath.Join(t.TempDir(), "report.html")
		lexshift(t, "report", path, report, "mouse", "--run", run)
		page, err := os.ReadFile(report)
		program.Check(t, err)
		program.WantAll(t, string(page), "1880..1899", "<mark>mouse</mark>")
	}
}
