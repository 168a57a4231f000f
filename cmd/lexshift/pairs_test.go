package main

import (
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"lexshift/cmd/lexshift/test/program"
)

func TestEveryAnswerTakesItsPairByOneRule(t *testing.T) {
	skipUnlessLong(t)
	t.Parallel()
	// From 1980 on the texts are those of the first years again, in another order, so that the first period and the last do not differ.
	early := map[string]string{}
	texts := editedDemo(t, func(year int, author, text string) string {
		key := author + string(rune('a'+year%20))
		if year >= 1920 && year < 1940 {
			early[key] = text
		} else if year >= 1980 {
			return early[key] + " The end."
		}
		return text
	})
	path := filepath.Join(t.TempDir(), "a.duckdb")
	lexshift(t, "run", path, texts, "--periods", "1900..1919,1950..1979,1980..1999", "--dim", "24", "--epochs", "3", "--name", "a",
		"--date-pattern", `(?P<year>\d{3}(?P<digit>\d))`)
	ranking := said(t, "rank", path)
	leading := regexp.MustCompile(`(\S+) against (\S+) \(run a\)`).FindStringSubmatch(ranking)
	if leading == nil || !strings.Contains(leading[0], "1950..1979") {
		t.Fatalf("rank opens on\n%s", ranking)
	}
	program.WantAll(t, ranking, "Changed words in other pairs: ", "0 in 1900..1919 against 1980..1999")
	program.WantAll(t, said(t, "when", path), leading[0])
	s := pagesOf(t, path)
	for _, page := range []string{"/", "/ranking", "/when"} {
		program.WantAll(t, s.Page(t, page), leading[1]+" against "+leading[2]+" · ")
	}

	for word, wide := range map[string]bool{"mouse": false, "cow": true} {
		pair := regexp.MustCompile(`between (\S+) and ([\d.]+\d)`).FindStringSubmatch(lexshift(t, "explain", path, word))
		if (pair[1] == "1900..1919" && pair[2] == "1980..1999") != wide {
			t.Errorf("explain takes %s for %s", pair[0], word)
		}
		named := pair[1] + " against " + pair[2]
		figure := filepath.Join(t.TempDir(), "figure.svg")
		for _, command := range [][]string{{"explain", path, word}, {"when", path, word}, {"uses", path, word, "--format", "csv"}, {"plot", path, "map", figure, "--word", word}} {
			program.WantAll(t, said(t, command...), named+" (run a)")
		}
		program.WantAll(t, s.Page(t, "/word?word="+word), named+" · ")
		program.WantAll(t, s.Page(t, "/when?words="+word+"&csv=onsets"), pair[1]+","+pair[2])
		program.WantAll(t, lexshift(t, "sql", path, "FROM collocates('a', $word)", "--param", "word="+word, "--format", "csv"), pair[1]+","+pair[2])
		report := filepath.Join(t.TempDir(), "report.html")
		lexshift(t, "report", path, report, word)
		page, err := os.ReadFile(report)
		program.Check(t, err)
		program.WantAll(t, string(page), pair[0])
		// The onsets rest also on the 90 texts of 1920 to 1949.
		program.WantAll(t, string(page), "210 documents of", "They rest on 300 documents")
	}
	for _, command := range [][]string{{"relate", path, "mouse", "--to", "screen"}, {"contrast", path, "mouse", "--by", "digit"}, {"concordance", path, "mouse", "--order", "typical"}} {
		program.WantAll(t, said(t, command...), "(run a")
	}
}

func TestARunByGroupsOpensOnItsLargest(t *testing.T) {
	t.Parallel()
	texts := editedDemo(t, func(_ int, author, text string) string {
		if author == "a" {
			return text[:len(text)/3]
		}
		return text
	})
	path := filepath.Join(t.TempDir(), "a.duckdb")
	program.WantAll(t, said(t, "run", path, texts, "--date-pattern", `(?P<year>\d{4})_(?P<shelf>\w)`, "--by", "shelf", "--dim", "8", "--epochs", "1"), "b against c (run")
	program.WantAll(t, lexshift(t, "explain", path, "cow"), "between b and c")
	program.WantAll(t, pagesOf(t, path).Page(t, "/ranking"), "b against c · ")
}

func TestAWordIsExplainedWhereItHasAScore(t *testing.T) {
	t.Parallel()
	texts := editedDemo(t, func(year int, author, text string) string {
		if year >= 1910 && year < 1930 && year%4 == 0 && author == "a" {
			return text + " The yoke was by the cow and the other yoke. A yoke was by the barn."
		}
		if year == 1931 && author == "a" {
			return text + " The flail was by the barn."
		}
		return text
	})
	path := filepath.Join(t.TempDir(), "a.duckdb")
	lexshift(t, "run", path, texts, "--split", "1920,1950", "--dim", "8", "--epochs", "1", "--name", "a")
	program.WantAll(t, lexshift(t, "explain", path, "yoke"), "No change in *yoke* was detected between 1900..1919 and 1920..1949")
	program.WantAll(t, said(t, "rank", path, "--threshold", "0.9"), "Changed words in other pairs, by the run's own rule: ")

	s := pagesOf(t, path)
	program.WantAll(t, lexshift(t, "explain", path, "yoke", "--to", "1950..1999"), "It has a score between 1900..1919 and 1920..1949.")
	program.WantAll(t, s.Page(t, "/word?word=yoke&pair=1900..1919+to+1950..1999"), `It has a score between <a href="/word?pair=1900..1919&#43;to&#43;1920..1949`)
	report := filepath.Join(t.TempDir(), "report.html")
	lexshift(t, "report", path, report, "yoke", "--to", "1950..1999")
	written, err := os.ReadFile(report)
	program.Check(t, err)
	program.WantAll(t, string(written), "It has a score between 1900..1919 and 1920..1949.")

	// The widest pair has no use of flail, which is too rare for a score in any.
	unscored := lexshift(t, "explain", path, "flail")
	program.WantAll(t, unscored, "This is of 1920..1949 against 1950..1999")
	if strings.Contains(unscored, "It has a score") {
		t.Errorf("a word without any score is explained as\n%s", unscored)
	}
	program.WantAll(t, s.Page(t, "/word?word=flail"), "<mark>flail</mark>")

	gold := program.WriteFile(t, "gold.csv", "word,graded\nmouse,1\ncow,0.2\nbarn,0\n")
	lexshift(t, "eval", path, gold, "--from", "1920..1949")
	program.WantAll(t, s.Page(t, "/evaluation"), "1920..1949 against 1950..1999 · ", `id="figure-evaluation"`)
	program.WantAll(t, s.Page(t, "/evaluation?pair=1900..1919+to+1920..1949"), "1920..1949 against 1950..1999</a>")
}
