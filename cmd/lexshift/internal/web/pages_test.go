package web_test

import (
	"encoding/xml"
	"errors"
	"io"
	"net/http"
	"net/url"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"lexshift/cmd/lexshift/test/program"
	"lexshift/internal/study/evaluation"
	"lexshift/store"
)

// These are a run's name, a sentence and a field's value that a page must not take for markup, nor a file for a formula.
const (
	oddRun      = `=<i>"a'&b`
	oddSentence = `The broadcast said <script>alert("x") <svg onload=alert(1)> & 'so' on.`
	oddField    = `<img src=x onerror=alert(1)>`
)

// smallStudy makes two runs of the small corpus, which gets an odd sentence and a field with an odd value.
func smallStudy(t *testing.T) string {
	texts := t.TempDir()
	program.Check(t, program.WriteSmallCorpus(texts))
	odd := strings.Replace(oddSentence, "broadcast", "mouse", 1)
	program.Check(t, os.WriteFile(filepath.Join(texts, "1901.txt"), []byte(odd), 0o644))
	fields := program.WriteFile(t, "fields.csv", "file,remark\n1901.txt,"+oddField+"\n")
	path := filepath.Join(t.TempDir(), "study.duckdb")
	s := ingest(t, path, store.Texts{Paths: []string{texts}, MetadataFile: fields})
	s.train(t, oddRun, "split=1950 dim=4 epochs=1 no-test=true")
	s.train(t, "halves", "split=1950 dim=8 epochs=20 sample=0")
	s.evaluate(t, "word,graded,changed\nmouse,1,1\ncow,0.2,0\ndisk,0,0\n", evaluation.Protocol{}, oddRun)
	return path
}

// TestPagesOfASmallStudy shares one study among tests that only read it.
func TestPagesOfASmallStudy(t *testing.T) {
	t.Parallel()
	s := serve(t, smallStudy(t))
	t.Run("a word", s.testAWord)
	t.Run("text", s.testTextStaysText)
	t.Run("addresses", s.testBadAddresses)
	t.Run("guards", s.testGuards)
	t.Run("console answers", s.testConsoleAnswers)
	t.Run("console only reads", s.testConsoleOnlyReads)
}

// testAWord knows that mouse alone moves, from the farm to the computers.
func (s site) testAWord(t *testing.T) {
	program.WantAll(t, s.Page(t, "/ranking?csv=ranking"), "\n1,mouse,")
	program.WantAll(t, s.Page(t, "/word?word=Mouse"), "1900..1949", "1950..1998", "<mark>mouse</mark>", `id="collocates"`)
	program.WantAll(t, s.Page(t, "/when?words=cow&csv=onsets"), "\ncow,,", "no turn stands out")
	program.WantAll(t, s.Page(t, "/relate?words=mouse&to=cow&csv=values"), ",1950..1998,cooccurrence,0,")
}

func (s site) testTextStaysText(t *testing.T) {
	run := "run=" + url.QueryEscape(oddRun)
	for _, path := range []string{"/", "/select", "/ranking?" + run, "/distances?" + run, "/space?" + run, "/compare?run=halves&" + run, "/sentences?word=mouse&with=said&" + run, program.ConsoleURL("SELECT run, '</textarea><i>' FROM runs")} {
		if page := s.Page(t, path); strings.Contains(page, "<i>") || strings.Contains(page, "<script>") || strings.Contains(page, "<img") || !strings.Contains(page, "=&lt;i&gt;") {
			t.Errorf("%s holds users' markup, or lacks the run's name", path)
		}
	}
	drawing, header := s.Get(t, http.StatusOK, "/figure/evaluation.svg?"+run)
	var text strings.Builder
	for decoder := xml.NewDecoder(strings.NewReader(drawing)); ; {
		token, err := decoder.Token()
		if errors.Is(err, io.EOF) {
			break
		}
		program.Check(t, err)
		characters, _ := token.(xml.CharData)
		text.Write(characters)
	}
	program.WantAll(t, text.String(), oddRun)
	if got := header.Get("Content-Disposition"); !strings.HasPrefix(got, "attachment; filename=i_a_b_1900..1949_1950..1998_gold_spearman_evaluation_") {
		t.Error(got)
	}
	program.WantAll(t, s.Page(t, "/?csv=runs"), `"'=<i>""a'&b"`)
	program.WantAll(t, s.Page(t, program.ConsoleURL("SELECT '+1' AS \"@a\", -1 AS b, '-x' AS c, -0.5 AS d")+"&csv=result"), "'@a,b,c,d\n'+1,-1,'-x,-0.5\n")
}

func (s site) testBadAddresses(t *testing.T) {
	for path, want := range map[string]string{
		"/nowhere": "no page", "/ranking?run=none": "choose from", "/ranking?pair=x": "it compared 1900..1949 to", "/ranking?metric=prt": "did not measure prt",
		"/word?word=mouze": ">mouse</a>", "/word": "Type a word", "/figure/pie.svg": "choose from distances", "/figure/map.gif?word=cow": "svg, png or pdf",
		"/figure/senses.svg?word=cow": "make it with the terminal command lexshift senses DB cow", "/ranking?csv=x": "no table", "/figure/space.svg?words=zzz": "no vector for zzz",
	} {
		page, _ := s.Get(t, http.StatusNotFound, path)
		program.WantAll(t, page, want)
	}
	for _, path := range []string{"/ranking?page=x", "/ranking?min=1.5", `/ranking?sort=rank"`, "/space?zoom=NaN", "/space?pitch=100", "/word?word=%ff", "/sentences?word=cow&order=1"} {
		s.Get(t, http.StatusBadRequest, path)
	}
}

func (s site) testGuards(t *testing.T) {
	for _, headers := range [][]string{
		{"Host", "elsewhere.example"}, {"Host", "localhost.example:80"}, {"Host", "192.0.2.1"}, {"Origin", "http://elsewhere.example"}, {"Origin", "null"},
		{"Origin", "http://127.0.0.1:1"}, {"Sec-Fetch-Site", "cross-site", "Sec-Fetch-Dest", "image"}, {"Sec-Fetch-Site", "same-site", "Sec-Fetch-Dest", "iframe"},
	} {
		s.Get(t, http.StatusForbidden, "/", headers...)
	}
	for _, headers := range [][]string{{"Host", "LocalHost:9"}, {"Host", "[::1]:9"}, {"Origin", s.URL}, {"Sec-Fetch-Site", "cross-site", "Sec-Fetch-Dest", "document"}} {
		s.Get(t, http.StatusOK, "/", headers...)
	}
	if page, _ := s.Get(t, http.StatusOK, program.ConsoleURL("SELECT 6 * 7007")+"&csv=result", "Sec-Fetch-Site", "cross-site", "Sec-Fetch-Dest", "document"); strings.Contains(page, "42042") {
		t.Error("another site's link ran a query")
	}
}

func (s site) testConsoleOnlyReads(t *testing.T) {
	skipIfShort(t)
	secret, target := filepath.Join(t.TempDir(), "secret.csv"), filepath.Join(t.TempDir(), "made.json")
	program.Check(t, os.WriteFile(secret, []byte("a\nswordfish\n"), 0o644))
	before, err := os.ReadFile(s.Path)
	program.Check(t, err)
	for _, query := range []string{
		"FROM read_text('SECRET')", "FROM 'SECRET'", "SELECT (FROM READ_CSV('SECRET'))", "FROM glob('*')", "FROM query('FROM read_text(''SECRET'')')",
		"COPY (SELECT 1) TO 'TARGET'", "EXPLAIN ANALYZE COPY (SELECT 1) TO 'TARGET'", "ATTACH 'TARGET'", "EXPORT DATABASE 'TARGET'", "INSTALL json", "LOAD json",
		"FROM enable_profiling(format := 'json', save_location := 'TARGET')", "WITH a AS (FROM system.main.enable_logging(storage_path := 'TARGET')) FROM a",
		"SET threads = 1", "PRAGMA enable_profiling", "CALL checkpoint()", "DELETE FROM runs", "CREATE TEMP TABLE a AS SELECT 1",
		"SELECT 1; SELECT 2", "SELECT 1) LIMIT 1; COPY (SELECT 1) TO 'TARGET'; FROM (SELECT 1", "SELECT 1 /* /* */ ' */ ; COPY (SELECT 1) TO $$TARGET$$ --'", "-- nothing",
	} {
		page := s.Page(t, program.ConsoleURL(strings.NewReplacer("SECRET", secret, "TARGET", target).Replace(query)))
		if !strings.Contains(page, `class="problem"`) || strings.Contains(page, "swordfish") {
			t.Errorf("%s ran", query)
		}
	}
	if after, _ := os.ReadFile(s.Path); !slices.Equal(before, after) {
		t.Error("the database changed")
	}
	if _, err := os.Stat(target); err == nil {
		t.Error("a file was written")
	}
}

func (s site) testConsoleAnswers(t *testing.T) {
	skipIfShort(t)
	for query, want := range map[string]string{
		"SELECT cluster_count([[0, 0], [0, 1], [1, 0], [9, 9], [9, 8], [8, 9]]) * 111 AS n; -- only Go has it": ">222<",
		"SELECT ';' AS a -- end": ">;<", "DESCRIBE runs": ">params<", "FROM range(5000)": "The first 1,000 rows",
		"SELECT wrod FROM changes": "LINE 1: SELECT wrod", "SELEC 1": "syntax error",
	} {
		program.WantAll(t, s.Page(t, program.ConsoleURL(query)), want)
	}
	program.WantAll(t, s.Page(t, program.ConsoleURL("FROM range(5000)")+"&csv=result"), "\n4999\n")
	program.WantAll(t, s.Page(t, program.ConsoleURL("FROM range(1000001)")+"&csv=result"), "more than 1,000,000 rows")
}
