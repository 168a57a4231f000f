package main

import (
	"fmt"
	"html"
	"math"
	"math/rand/v2"
	"net/url"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"

	"lexshift/cmd/lexshift/test/program"
	"lexshift/internal/say"
	"lexshift/store"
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

func TestConcordanceSearchesTheCorpusOrARunAsItWas(t *testing.T) {
	t.Parallel()
	skipIfShort(t)
	texts, path := t.TempDir(), filepath.Join(t.TempDir(), "a.duckdb")
	write := func(year int, text string) {
		program.Check(t, os.WriteFile(filepath.Join(texts, fmt.Sprint(year, ".txt")), []byte(text), 0o644))
	}
	for year := 1900; year < 1912; year++ {
		write(year, fmt.Sprintf("In %d the colour of wars faded. ", year)+strings.Repeat("A cold war came to the town. The war ended. ", 3))
	}
	write(1950, "Glasnost ended the war.")
	lexshift(t, "ingest", path, texts)
	wantUses := func(want int, args ...string) {
		t.Helper()
		if rows := printedRows[struct{ Form string }](t, append([]string{"concordance", path}, args...)...); len(rows) != want {
			t.Errorf("%q gives %d rows, want %d", args, len(rows), want)
		}
	}
	wantUses(73, "war") // more than a table shows
	program.WantAll(t, said(t, "concordance", path, "war*"), "war (73), wars (12)", "50 of 85 uses, in 13 documents (the whole corpus)")
	site := pagesOf(t, path)
	program.WantAll(t, site.Page(t, "/"), `action="/word"`, `href="/sentences"`)
	program.WantAll(t, site.Page(t, "/sentences"), `name="word"`)
	program.WantAll(t, site.Page(t, "/sentences?word=glasn*"), "<mark>Glasnost</mark>", "glasnost (1)")
	program.WantAll(t, site.Page(t, "/sentences?word=glasnot"), "does not occur", `word=glasnost"`)
	program.WantAll(t, site.Page(t, "/sentences?word=war&field=title&value=195"), "No document has the title", `value=1950&`)

	train := strings.Fields("--periods 1900..1905,1906..1911 --min-tokens 1 --dim 4 --epochs 1 --no-test")
	lexshift(t, append([]string{"train", path, "--name", "joined", "--phrases", program.WriteFile(t, "phrases.txt", "cold war\n"),
		"--lemmas", program.WriteFile(t, "lemmas.csv", "form,lemma\nwars,war\n")}, train...)...)
	lexshift(t, append([]string{"train", path, "--name", "plain"}, train...)...)
	write(1900, "The town had no colour and no war.")
	lexshift(t, "ingest", path, texts, "--replace")
	lexshift(t, "ingest", path, "--spelling", program.WriteFile(t, "spelling.csv", "variant,form\ncolour,color\n"))

	wantUses(68, "war")
	wantUses(12, "colour")
	wantUses(72, "war", "--run", "plain")
	wantUses(84, "war*", "--run", "plain", "--order", "mixed")
	wantUses(12, "colour of", "--run", "plain")
	wantUses(48, "wars", "--run", "joined")
	wantUses(12, "*rs", "--run", "joined")
	wantUses(84, "war*", "--run", "joined")
	wantUses(36, "cold war", "--run", "joined", "--collocate", "a", "--side", "left", "--order", "typical")
	wantUses(36, "a", "--run", "joined", "--collocate", "to") // which is four tokens away, and three words
	wantUses(0, "came", "--run", "joined", "--collocate", "war")
	program.WantAll(t, said(t, "concordance", path, "war", "--run", "joined"), "war (36), wars (12)", "within cold war are not listed")
	program.WantAll(t, said(t, "concordance", path, "war", "--period", "1906..1911"), "the newest, plain,", "36 of 36 uses")
	program.WantAll(t, attempt(t, "concordance", path, "glasnost", "--run", "plain").stderr, "does not occur in the run plain", "corpus has 1 use")
}

func TestTypicalityIsThatOfTheStoredMacro(t *testing.T) {
	t.Parallel()
	skipIfShort(t)
	path := smallRuns.copy(t)
	file := program.WriteFile(t, "sentences.csv", pagesOf(t, path).Page(t, "/sentences?run=steps&word=mouse&period=all+periods&csv=sentences"))
	rows := printedRows[struct{ Missing, Apart, Sentences float64 }](t, "sql", path, `
		SELECT count(*) FILTER (page.uses IS DISTINCT FROM macro.uses) AS missing, max(abs(page.typicality - macro.typicality)) AS apart,
			count(page.typicality) AS sentences
		FROM read_csv(`+store.Literal(file)+`) page FULL JOIN concordance('steps', 'mouse') macro USING (source, position)`)
	if r := rows[0]; r.Missing > 0 || r.Apart > 1e-5 || r.Sentences < 50 {
		t.Errorf("%+v", r)
	}
}

func TestACollocateLeadsToTheLinesThatItCounts(t *testing.T) {
	skipUnlessLong(t)
	t.Parallel()
	random := rand.New(rand.NewPCG(1, 1))
	texts := t.TempDir()
	company := [][]string{{"cow", "hay", "1,000", "barn"}, {"disk", "field", "rat", "wire"}, {"radar", "dish", "cow", "wire"}}
	for i := range 300 {
		own := slices.Concat(company[i/100], company[i/100], []string{"mouse", "mouse", "mouse", "hay", "disk", "red", "old"})
		text := strings.Repeat("This very notice of the cow mouse and the wire is printed again in every one of them. ", 2)
		for range 85 {
			text += "Then"
			for range 7 {
				text += " " + own[random.IntN(len(own))]
			}
			text += "! "
		}
		program.Check(t, os.WriteFile(filepath.Join(texts, fmt.Sprintf("%d_%c.txt", 1700+i, "ab"[i/150])), []byte(text), 0o644))
	}
	path := filepath.Join(t.TempDir(), "a.duckdb")
	lexshift(t, "run", path, texts, "--date-pattern", `(?P<year>\d+)_(?P<kind>.)`, "--split", "1800,1900", "--dim", "4", "--epochs", "1",
		"--phrases", program.WriteFile(t, "phrases.txt", "field mouse\nred rat\n"))
	site := pagesOf(t, path)
	linesAt := func(address string) int {
		return strings.Count(site.Page(t, html.UnescapeString(address)+"&csv=uses"), "\n") - 1
	}

	pair := "&pair=" + url.QueryEscape("1700..1799 to 1800..1899")
	page := site.Page(t, "/word?word=mouse"+pair) + site.Page(t, "/word?word=re?"+pair)
	program.WantAll(t, page, "the counts are of one in")
	rows := regexp.MustCompile(`<tr>.*collocate=.*</tr>`).FindAllString(page, -1)
	for _, row := range rows {
		links := regexp.MustCompile(`href="([^"]*)"[^>]*>([^<]*)<`).FindAllStringSubmatch(row, -1)
		all := 0
		for _, link := range links[1:] {
			count := linesAt(link[1])
			if say.Number(count) != link[2] {
				t.Errorf("%s has %d lines, and its row counts %s", link[1], count, link[2])
			}
			all += count
		}
		if count := linesAt(links[0][1]); count != all || all == 0 {
			t.Errorf("%s has %d lines, and its row counts %d", links[0][1], count, all)
		}
	}
	if len(rows) < 12 {
		t.Errorf("the page has %d collocates", len(rows))
	}

	// A contrast compares a sample of the uses, so its shares are only close.
	links := regexp.MustCompile(`href="([^"]*collocate=[^"]*)"[^>]*>(0\.\d+)<`).FindAllStringSubmatch(site.Page(t, "/contrast?words=old&by=kind"), 4)
	for _, link := range links {
		all := linesAt(regexp.MustCompile(`collocate=[^&]*`).ReplaceAllString(link[1], ""))
		if share, _ := strconv.ParseFloat(link[2], 64); math.Abs(float64(linesAt(link[1]))/float64(all)-share) > 0.03 {
			t.Errorf("%s has %d of %d lines, and its row the share %v", link[1], linesAt(link[1]), all, share)
		}
	}
	if links == nil {
		t.Error("the contrast links no collocate")
	}
}
