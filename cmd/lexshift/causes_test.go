package main

import (
	"encoding/json"
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"lexshift/cmd/lexshift/internal/demo"
	"lexshift/cmd/lexshift/test/program"
)

// editedDemo writes the demo's texts, each as edit returns it, and returns their folder.
func editedDemo(t *testing.T, edit func(year int, author, text string) string) string {
	skipIfShort(t)
	folder := t.TempDir()
	program.Check(t, demo.Write(folder, 1))
	for year := 1900; year < 2000; year++ {
		for _, author := range []string{"a", "b", "c"} {
			path := filepath.Join(folder, fmt.Sprintf("%d_%s.txt", year, author))
			text, err := os.ReadFile(path)
			program.Check(t, err)
			program.Check(t, os.WriteFile(path, []byte(edit(year, author, string(text))), 0o644))
		}
	}
	return folder
}

// quickRun ingests a folder, trains a small model on the demo's periods, and returns the database.
func quickRun(t *testing.T, texts string, flags ...string) string {
	path := filepath.Join(t.TempDir(), "a.duckdb")
	lexshift(t, append([]string{"run", path, texts, "--split", "1950", "--dim", "24", "--epochs", "3", "--name", "a"}, flags...)...)
	return path
}

func TestEachPlantedCauseIsNamed(t *testing.T) {
	t.Parallel()
	random := rand.New(rand.NewPCG(1, 2))
	notice := strings.Fields("The anchor of the bankrupt merchant is sold by the court clerk with his silken coat and a loud trumpet to any guilty customer")
	path := quickRun(t, editedDemo(t, func(year int, author, text string) string {
		if year < demo.Split {
			return text
		}
		text = strings.ReplaceAll(text, "screen", map[bool]string{true: "haystack", false: "hay stack"}[author != "a"])
		if year < 1953 && author == "a" {
			text = regexp.MustCompile(`\b(judge|court|jury|witness|ship|sailor|wave|bread|soup|oven|song|rain|wind|doctor|patient|price|market|program)\b`).ReplaceAllString(text, "hem")
		}
		copied := append([]string{}, notice...)
		copied[5+random.IntN(len(copied)-5)] = "near"
		return text + strings.Repeat(strings.Join(copied, " ")+". ", 2)
	}))
	words := filepath.Join(t.TempDir(), "words.txt")
	program.Check(t, os.WriteFile(words, []byte("mouse\nbush\njam\nhay\nhem\nanchor\ncow\n"), 0o644))
	ranking := lexshift(t, "rank", path, "--words", words, "--format", "csv")
	for word, want := range map[string]string{
		"mouse": "true,.*,meaning,", "bush": "true,.*,name,has a capital", "jam": `true,.*,phrase,jam session: \d+ of \d+ later uses`,
		"hay": "spelling,.*hay stack for haystack", "hem": "source,195[012]_a; 195[012]_a; 195[012]_a", "anchor": "false,.*,reprint,", "cow": "false,[^,]*,[^,]*,[^,]*,,\"?not called changed; a slight shift",
	} {
		if !regexp.MustCompile(`(?m)^\d+,` + word + `,.*` + want).MatchString(ranking) {
			t.Errorf("%s should have %s in\n%s", word, want, ranking)
		}
	}
	// Meaning and topic name a change, and so need one, under whatever rule is asked for.
	program.WantAll(t, lexshift(t, "rank", path, "--words", words, "--threshold", "0", "--format", "csv"), ",topic,")
	if got := lexshift(t, "rank", path, "--words", words, "--min-score", "1e6", "--format", "csv"); strings.Contains(got, ",meaning,") || !strings.Contains(got, ",name,") {
		t.Errorf("where nothing is called changed, the causes are\n%s", got)
	}
	unfounded := "FROM causes JOIN changes USING (run, word) WHERE cause IN ('meaning', 'topic') AND (changed IS NOT TRUE OR shift IS NULL) OR because IS NULL"
	if rows := printedRows[struct{ Word string }](t, "sql", path, unfounded); len(rows) > 0 {
		t.Errorf("%v have a cause without evidence, or no reason", rows)
	}
	if got := lexshift(t, "rank", path, "--cause", "Name, phrase", "--top", "2", "--format", "csv"); strings.Count(got, "\n") != 3 || !strings.Contains(got, ",bush,") || !strings.Contains(got, ",jam,") {
		t.Errorf("--cause keeps\n%s", got)
	}

	// The notice makes its words change only if every copy counts.
	lexshift(t, "train", path, "--like", "a", "--count-reprints", "--name", "counted")
	type row struct{ Once, Counted, Share, Early float64 }
	r := printedRows[row](t, "sql", path, `SELECT count_if(run = 'a' AND q <= 0.05) AS once, count_if(run = 'counted' AND q <= 0.05) AS counted,
		(SELECT sentences / 300 FROM reprint_shares WHERE run = 'a' AND period = '1950..1999') AS share,
		(SELECT share FROM reprint_shares WHERE run = 'a' AND period = '1900..1949') AS early
		FROM changes WHERE word IN ('anchor', 'bankrupt', 'merchant', 'clerk', 'silken', 'trumpet', 'guilty', 'customer')`)[0]
	if r.Once > 1 || r.Counted < 7 || r.Share < 0.99 || r.Early > 0.01 {
		t.Errorf("%+v", r)
	}

	// Offsets mark the word, and the new uses are the planted ones, each from its own document.
	type use struct {
		Word, Text, Source string
		Start              int `json:"char_start"`
		End                int `json:"char_end"`
	}
	sources := map[string]bool{}
	for _, u := range printedRows[use](t, "uses", path, "Jam", "bush", "--run", "a") {
		if sources[u.Word+u.Source] = true; !strings.HasPrefix(u.Text[u.Start:], map[string]string{"jam": "jam session", "bush": "Bush"}[u.Word]) || u.End-u.Start != len(u.Word) {
			t.Errorf("%+v is no new use", u)
		}
	}
	if len(sources) != 20 {
		t.Errorf("20 new uses are from %d documents", len(sources))
	}

	s := pagesOf(t, path)
	program.WantAll(t, s.Page(t, "/word?run=a&word=jam"), `<i dir="auto">jam</i> changed in use between 1900..1949 and 1950..1999, through a fixed phrase`, "<mark>jam</mark> session", `id="collocates"`)
	if got := s.Page(t, "/ranking?run=counted&cause=name&csv=ranking"); strings.Count(got, "\n") != strings.Count(got, ",name,")+1 || !strings.Contains(got, ",bush,") {
		t.Errorf("the page keeps\n%s", got)
	}

	// A cause that is found when asked for is the one that would have been stored.
	asked := func() string {
		return lexshift(t, "rank", path, "--run", "a", "--words", words, "--format", "csv")
	}
	lexshift(t, "sql", path, "--write", "DELETE FROM causes")
	if got := asked(); got != ranking {
		t.Errorf("asked for, the causes are\n%s\nand were\n%s", got, ranking)
	}
}

func TestNounsWithCapitalsAreNoNames(t *testing.T) {
	t.Parallel()
	noun := regexp.MustCompile(`\b(the|a|every|no|that|their|and) [a-z]`)
	for name, c := range map[string]struct {
		edit func(string) string
		note string
	}{
		"German": {func(text string) string {
			return noun.ReplaceAllStringFunc(text, func(s string) string { return s[:len(s)-1] + strings.ToUpper(s[len(s)-1:]) })
		}, "as German nouns do"},
		"lower-cased": {func(text string) string { return strings.ReplaceAll(strings.ToLower(text), ". ", ".\n\n") }, "No word has a capital"},
	} {
		path := quickRun(t, editedDemo(t, func(_ int, _, text string) string { return c.edit(text) }), "--epochs", "1")
		program.WantAll(t, lexshift(t, "info", path, "--run", "a"), c.note)
		if got := lexshift(t, "sql", path, "SELECT count_if(cause = 'name'), count(name_a), count(*) > 100 FROM causes", "--format", "csv"); !strings.HasSuffix(got, "\n0,0,true\n") {
			t.Errorf("%s: %s", name, got)
		}
	}
}

func TestAPeriodOfOneLongLineIsTested(t *testing.T) {
	t.Parallel()
	var periods [2]strings.Builder
	editedDemo(t, func(year int, _, text string) string {
		periods[(year-1900)/50].WriteString(strings.ToLower(strings.NewReplacer(".", "", "\n", " ").Replace(text)) + " ")
		return ""
	})
	for name, c := range map[string]struct {
		bytes int
		query string
	}{
		"whole": {1 << 30, "SELECT max(q) FILTER (word = 'broadcast') < 1e-6 AND avg(p) BETWEEN 0.1 AND 0.7 AND count(*) FILTER (changed) < 12 FROM changes"},
		"tiny":  {400, "SELECT count(p) = 0 AND bool_or(note LIKE '%too little text to shuffle%') FROM changes"},
	} {
		folder := t.TempDir()
		for i, text := range []string{periods[0].String(), periods[1].String()} {
			program.Check(t, os.WriteFile(filepath.Join(folder, fmt.Sprint(1900+50*i, ".txt")), []byte(text[:min(c.bytes, len(text))]), 0o644))
		}
		if got := lexshift(t, "sql", quickRun(t, folder, "--min-tokens", "1", "--min-count", "2"), c.query, "--format", "csv"); !strings.HasSuffix(got, "\ntrue\n") {
			t.Errorf("%s: %s", name, got)
		}
	}
}

func TestAWordWithOneEarlierUseHasNoCause(t *testing.T) {
	t.Parallel()
	path := quickRun(t, editedDemo(t, func(year int, author, text string) string {
		if year == 1900 && author == "a" {
			return text + " The judge read of Sustainable farms."
		} else if year >= demo.Split {
			return strings.ReplaceAll(text, "cheap", "sustainable")
		}
		return text
	}), "--epochs", "1")
	var explained struct {
		Cause []struct{ Cause, Because string }
	}
	program.Check(t, json.Unmarshal([]byte(lexshift(t, "explain", path, "sustainable", "--format", "json")), &explained))
	if got := explained.Cause[0]; got.Cause != "" || got.Because != "its shift cannot be measured from 1 use in 1 unit of 1900..1949" {
		t.Errorf("%+v", got)
	}
	program.WantAll(t, pagesOf(t, path).Page(t, "/word?word=sustainable"), "No cause: ")
}

func TestNoCauseRestsOnAUseOrTwo(t *testing.T) {
	t.Parallel()
	// Yoke and flail have the same five sentences in each period, but for the last. That alone moves them:
	// it has Yoke as a name, and flail in a reprinted notice.
	const notice = " The judge and the jury sold the flail to the guilty witness at the court of the bankrupt merchant."
	path := quickRun(t, editedDemo(t, func(year int, author, text string) string {
		if author != "a" || year%10 != 0 {
			return text
		}
		thing := strings.Fields("cow barn plough orchard manure")[year%50/10]
		switch year {
		case 1980:
			return text + fmt.Sprintf(" A yoke by the %s.", thing) + notice
		case 1990:
			return text + " The guitar and Yoke played a loud trumpet." + notice
		}
		return text + fmt.Sprintf(" A yoke by the %s. A flail by the %[1]s.", thing)
	}))
	for word, kind := range map[string]string{"yoke": "name", "flail": "reprint"} {
		var found struct{ Cause []map[string]any }
		program.Check(t, json.Unmarshal([]byte(lexshift(t, "explain", path, word, "--format", "json")), &found))
		if r := found.Cause[0]; r[kind+"_b"] != 0.2 || r["cause"] == "name" || r["cause"] == "reprint" {
			t.Errorf("%s is a %s in %v of its later uses, and has the cause %v", word, kind, r[kind+"_b"], r["cause"])
		}
	}
}
