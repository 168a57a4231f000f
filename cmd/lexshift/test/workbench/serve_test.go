package workbench

import (
	"encoding/csv"
	"encoding/xml"
	"errors"
	"io"
	"net/http"
	"net/url"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"sync"
	"testing"

	"lexshift/cmd/lexshift/test/program"
	"lexshift/store"
)

func (s site) testRanking(t *testing.T) {
	if got, want := s.Page(t, "/ranking?run=halves&metric=canberra&csv=ranking"), program.Lexshift(t, "rank", s.Path, "--run", "halves", "--metric", "canberra", "--top", "0", "--format", "csv"); got != want {
		t.Errorf("the page's file differs from rank's:\n%.300s\n%.300s", got, want)
	}
	shown := regexp.MustCompile(`<td class="word"><a [^>]*>([^<]*)`)
	for filters, where := range map[string]string{
		"page=2":                         "rank IS NOT NULL ORDER BY rank LIMIT 50 OFFSET 50",
		"changed=1&sort=word":            "changed ORDER BY word",
		"min=600&sort=-count_b":          "count_a >= 600 AND count_b >= 600 ORDER BY count_b DESC, rank LIMIT 50",
		"search=R%C3%81D":                "word LIKE '%rad%' ORDER BY rank, word",
		"search=o&sort=-distance&page=2": "word LIKE '%o%' ORDER BY distance DESC, rank LIMIT 50 OFFSET 50",
	} {
		got := []string{"word"}
		for _, match := range shown.FindAllStringSubmatch(s.Page(t, "/ranking?run=halves&"+filters), -1) {
			got = append(got, match[1])
		}
		if want := strings.Fields(program.Lexshift(t, "sql", s.Path, "SELECT word FROM changes WHERE run = 'halves' AND "+where, "--format", "csv")); len(want) < 2 || !slices.Equal(got, want) {
			t.Errorf("%s shows %v, want %v", filters, got, want)
		}
	}
	program.WantAll(t, s.Page(t, "/ranking?run=steps&pair=1925..1949+to+1950..1974"), "uses 1925..1949", "pair=1925..1949&#43;to&#43;1950..1974&amp;run=steps&amp;word=broadcast")
	program.WantAll(t, s.Page(t, "/ranking?search=%25"), "No word passes")
	program.WantAll(t, s.Page(t, "/word?word=RADAR"), "absent from 1900..1949", "<mark>radar</mark>", "No use in this period")
	program.WantAll(t, s.Page(t, "/word?run=uses&model=elmo-post&word=mouse"), "Shares of the senses", "Sense 1", "<mark>mouse</mark>")
	program.WantAll(t, s.Page(t, "/appearances?run=uses"), "This needs a run with")
	program.WantAll(t, s.Page(t, "/sentences?run=uses&word=mouse"), `value="mixed" selected`)
	program.WantAll(t, s.Page(t, "/space?csv=places&words=+Cow,barn+,+"), "\ncow,1900..1949,", "\nbarn,1950..1999,")
	program.WantAll(t, s.Page(t, "/compare?run=halves&run=steps&pair=1925..1949+to+1950..1974"), "halves</a> (1900..1949 against", "steps</a> (1925..1949 against")
	program.WantAll(t, s.Page(t, "/evaluation?run=steps"), "lexshift eval study.duckdb")
}

func (s site) testComparison(t *testing.T) {
	rows, err := csv.NewReader(strings.NewReader(s.Page(t, "/compare?run=halves&run=counts&csv=agreement"))).ReadAll()
	program.Check(t, err)
	want := program.Lexshift(t, "sql", s.Path, "--format", "csv", `
		SELECT count(*), left(corr(a.rank, b.rank)::VARCHAR, 6), 50, count_if(greatest(a.rank, b.rank) <= 50),
			count_if(a.changed AND b.changed), count_if(a.changed > b.changed), count_if(a.changed < b.changed)
		FROM changes a JOIN changes b USING (word) WHERE a.run = 'halves' AND b.run = 'counts' AND a.rank IS NOT NULL`)
	rows[1][3] = rows[1][3][:6]
	program.WantAll(t, want, "\n"+strings.Join(rows[1][2:], ",")+"\n")
	program.WantAll(t, s.Page(t, "/compare?run=halves"), "It takes two runs")
}

func (s site) testTextStaysText(t *testing.T) {
	run := "run=" + url.QueryEscape(oddRun)
	for _, path := range []string{"/", "/select", "/ranking?" + run, "/distances?" + run, "/space?" + run, "/compare?run=halves&" + run, "/sentences?word=broadcast&with=said&" + run, program.ConsoleURL("SELECT run, '</textarea><i>' FROM runs")} {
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
	if got := header.Get("Content-Disposition"); got != "attachment; filename=_i_a_b_1900..1949_1950..1999_evaluation.svg" {
		t.Error(got)
	}
	program.WantAll(t, s.Page(t, "/?csv=runs"), `"'=<i>""a'&b"`)
	program.WantAll(t, s.Page(t, program.ConsoleURL("SELECT '+1' AS \"@a\", -1 AS b, '-x' AS c, -0.5 AS d")+"&csv=result"), "'@a,b,c,d\n'+1,-1,'-x,-0.5\n")
}

func (s site) testBadAddresses(t *testing.T) {
	for path, want := range map[string]string{
		"/nowhere": "no page", "/ranking?run=none": "choose from", "/ranking?pair=x": "it compared 1900..1949 to", "/ranking?metric=prt": "did not measure prt",
		"/word?word=mouze": ">mouse</a>", "/word": "Type a word", "/figure/pie.svg": "choose from distances", "/figure/map.gif?word=cow": "svg, png or pdf",
		"/figure/senses.svg?word=cow": "no senses", "/ranking?csv=x": "no table", "/figure/space.svg?top=400&run=steps": "choose at most 375", "/figure/space.svg?words=cow,zzz": "no vector for zzz",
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

func (s site) testConsole(t *testing.T) {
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

func (s site) testPlot(t *testing.T) {
	folder := t.TempDir()
	plot := func(name string, args ...string) string {
		program.Lexshift(t, append([]string{"plot", s.Path, args[0], filepath.Join(folder, name)}, args[1:]...)...)
		content, err := os.ReadFile(filepath.Join(folder, name))
		program.Check(t, err)
		return string(content)
	}
	for address, args := range map[string][]string{
		"space.svg?top=20&yaw=70&zoom=2&seed=3&panx=0.5&pany=-1":                           {"space", "--top", "20", "--yaw", "70", "--zoom", "2", "--pan-x", "0.5", "--pan-y", "-1", "--seed", "3"},
		"distances.svg?metric=context":                                                     {"distances", "--metric", "Context"},
		"map.svg?run=steps&word=mouse":                                                     {"map", "--run", "steps", "--word", "Mouse"},
		"senses.svg?run=uses&word=mouse&model=elmo-post":                                   {"senses", "--run", "uses", "--word", "mouse", "--model", "elmo-post"},
		"evaluation.svg?run=halves&run=counts&toggled=1&show=halves&show=counts&bar=score": {"evaluation", "--run", "halves", "--run", "counts", "--metric", "score"},
	} {
		if plot(args[0]+".svg", args...) != s.Page(t, "/figure/"+address) {
			t.Errorf("plot %v differs from the page's figure", args)
		}
	}
	if !strings.HasPrefix(plot("a.PNG", "frequency", "--word", "guitar"), "\x89PNG") || !strings.HasPrefix(plot("a.pdf", "agreement", "--run", "halves", "--run", "counts"), "%PDF") {
		t.Error("the extension did not decide the format")
	}
	for args, want := range map[string]string{
		"map a.pdf --word cow": "--force", "map b.jpg --word cow": "must end in", "map b.svg": "--word", "distances b.svg --yaw 3": "no use for --yaw",
		"space b.svg --run all": "of one run", "agreement b.svg": "two runs", "agreement b.svg --run all": "of two runs", "evaluation b.svg --metric prt": "no evaluation of prt", "space b.svg --zoom 0": "out of range",
	} {
		command := exec.CommandContext(t.Context(), "lexshift", append([]string{"plot", s.Path}, strings.Fields(args)...)...)
		command.Dir = folder
		if out, err := command.CombinedOutput(); err == nil || !strings.Contains(string(out), want) {
			t.Errorf("%s: %v, %s", args, err, out)
		}
	}
}

func TestServerSharesTheFileWithWriters(t *testing.T) {
	t.Parallel()
	program.Build(t)
	folder := t.TempDir()
	path, text := filepath.Join(folder, "a.duckdb"), []byte(strings.Repeat("The cat sat on the mat. A dog lay by the door. ", 300))
	for _, name := range []string{"1900.txt", "2000.txt"} {
		program.Check(t, os.WriteFile(filepath.Join(folder, name), append([]byte(name+"\n\n"), text...), 0o644))
	}
	program.Lexshift(t, "ingest", path, filepath.Join(folder, "1900.txt"), filepath.Join(folder, "2000.txt"))
	s := program.Serve(t, path)
	program.WantAll(t, s.Page(t, "/"), "lexshift train a.duckdb")
	program.Lexshift(t, "train", path, "--dim", "4", "--name", "meanwhile")
	var readers sync.WaitGroup
	for range 8 {
		readers.Go(func() { program.WantAll(t, s.Page(t, "/word?word=cat"), "meanwhile", "<mark>cat</mark>") })
	}
	readers.Wait()
	program.Check(t, store.File{Path: path}.Use(t.Context(), store.Write, func(*store.DB) error {
		page, header := s.Get(t, http.StatusServiceUnavailable, "/ranking")
		program.WantAll(t, page+header.Get("Retry-After"), "The database is busy", "is in use by", `http-equiv="refresh"`)
		return nil
	}))
	program.WantAll(t, s.Page(t, "/ranking"), ">cat</a>")
}
