package crawl

import (
	"compress/gzip"
	"fmt"
	"io"
	"math/rand/v2"
	"net/http"
	"net/url"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"sync"
	"sync/atomic"
	"testing"

	"lexshift/cmd/lexshift/test/program"
)

// asWorker is set for this program where it stands in for the transformer's Python.
const asWorker = "LEXSHIFT_TEST_WORKER"

func TestMain(m *testing.M) {
	if os.Getenv(asWorker) != "" {
		program.FakePython()
		return
	}
	program.Main(m)
}

// writeNovels writes Romanian texts, every other one with the old ş and ţ. The first has 5,500 sentences, and one of them is very long.
// From 1925 to 1949 cheie moves to the second topic, and then back. The group F has three texts.
func writeNovels(t *testing.T, folder string) {
	random := rand.New(rand.NewPCG(1, 2))
	topics := [2][]string{strings.Fields("viața țara câmp grâu plug sat oaie deal vale drum lan fân"), strings.Fields("oraș școală carte cântec vioară horă glas sunet notă cor arcuș pian")}
	for i := range 60 {
		topics[i%2] = append(topics[i%2], fmt.Sprintf("cuvânt%c%c", 'a'+i/26, 'a'+i%26))
	}
	for year := 1900; year < 1975; year += 2 {
		var text strings.Builder
		for sentence := range map[bool]int{true: 5500, false: 60}[year == 1900] {
			topic, length := random.IntN(2), 6
			if sentence == 5400 {
				length = 120
			}
			text.WriteString("Într-o")
			for range length {
				fmt.Fprint(&text, " ", topics[topic][random.IntN(len(topics[topic]))])
			}
			if topic == (year-1900)/25%2 && (sentence%3 == 0 && sentence < 60 || sentence >= 5400) {
				text.WriteString(" cheie și cheie")
			}
			text.WriteString(".\n")
		}
		content := text.String()
		if year%4 == 0 {
			content = strings.NewReplacer("ș", "ş", "ț", "ţ").Replace(content)
		}
		group := map[bool]string{true: "F", false: "M"}[year == 1902 || year == 1960 || year == 1962]
		program.Check(t, os.WriteFile(filepath.Join(folder, fmt.Sprint(year, "_", group, ".txt")), []byte(content), 0o644))
	}
}

// study returns a database with a run of each kind.
func study(t *testing.T) (path string) {
	program.Build(t)
	folder, texts := t.TempDir(), t.TempDir()
	writeNovels(t, texts)
	program.Check(t, os.WriteFile(filepath.Join(folder, "gold.csv"), []byte("word,changed\ncheie,1\nviața,0\nsat,0\noraș,0\n"), 0o644))
	for _, line := range []string{
		"ingest " + texts + ` --lang ro --date-pattern (?P<year>\d+)_(?P<gender>.)`,
		"train --name steps --every 25 --dim 12 --sample 0", "train --name groups --split 1950 --by gender --min-tokens 1 --dim 8 --epochs 1",
		"train --name untested --split 1925 --dim 8 --epochs 1 --no-test",
		"train --name elmo --split 1925 --method elmo --dim 8 --filters 16 --epochs 1 --negative 16 --max-uses 70 --gold gold.csv",
		"train --name transformer --split 1925 --method transformer --max-uses 20 --gold gold.csv --python " + os.Args[0],
		"export v.parquet --run untested", "import v.parquet --name imported",
		"train --name halves --periods 1900..1924,1925..1949 --dim 12 --sample 0", "eval gold.csv", "eval gold.csv --protocol minmax",
	} {
		words := strings.Fields(line)
		command := exec.CommandContext(t.Context(), "lexshift", append([]string{words[0], "a.duckdb"}, words[1:]...)...)
		command.Dir, command.Env = folder, append(os.Environ(), asWorker+"=1")
		program.Output(t, command)
	}
	return filepath.Join(folder, "a.duckdb")
}

func TestEveryKindOfRun(t *testing.T) {
	t.Parallel()
	s := site{program.Serve(t, study(t))}
	for name, test := range map[string]func(*testing.T){"story": s.testStory, "concordance": s.testConcordance, "warnings": s.testWarnings, "files": s.testFiles} {
		t.Run(name, test)
	}
	seen := crawl(t, s.Site, "/", "/compare?run=halves&run=elmo&run=steps", "/relate?words=cheie&to=sat,vale", "/contrast?run=steps&words=cheie&by=gender&within=period")
	for _, kind := range []string{"/word|groups||", "/figure/senses.svg|transformer|", "/sentences|elmo|uses|", "/when|steps|", "/ranking|imported|ranking|", "/figure/agreement.png"} {
		if !strings.Contains(fmt.Sprint(seen), kind) {
			t.Errorf("no link leads to %q", kind)
		}
	}
	t.Run("writer", s.testAWriterGoesFirst)
}

func TestADatabaseOfFormat1(t *testing.T) {
	t.Parallel()
	program.Build(t)
	packed, err := os.Open("../release/testdata/first/study.duckdb.gz")
	program.Check(t, err)
	reader, err := gzip.NewReader(packed)
	program.Check(t, err)
	content, err := io.ReadAll(reader)
	program.Check(t, err)
	program.Check(t, packed.Close())
	path := filepath.Join(t.TempDir(), "old.duckdb")
	program.Check(t, os.WriteFile(path, content, 0o644))
	var starts []string
	for _, r := range program.Rows[struct{ Run string }](t, "sql", path, "SELECT min(run) AS run FROM runs GROUP BY kind, corpus IS NULL") {
		starts = append(starts, "/ranking?run="+url.QueryEscape(r.Run))
		program.Lexshift(t, "report", path, filepath.Join(t.TempDir(), "a.html"), "--run", r.Run)
	}
	if seen := crawl(t, program.Serve(t, path), starts...); len(seen) < 40 {
		t.Error(seen)
	}
}

type site struct{ program.Site }

func (s site) testStory(t *testing.T) {
	page := s.Page(t, "/word?run=steps&word=cheie")
	program.WantAll(t, page, "changed in meaning between 19", `<p id="steps">It also changed between`, "pair=19")
	program.WantAll(t, s.Page(t, "/word?run=steps&word=cheie&pair=1900..1924+to+1950..1974"), "was detected between 1900..1924 and 1950..1974", `<p id="steps">It changed between`)
	if order := regexp.MustCompile(`(?s)class="summary".*id="cause".*id="when".*id="collocates".*id="sentences".*class="verdict"`); !order.MatchString(page) {
		t.Error("the page's parts are out of order")
	}
	missing, _ := s.Get(t, http.StatusNotFound, "/word?word="+url.QueryEscape("într-o"))
	program.WantAll(t, missing, "reads &#34;într-o&#34; as 2 words", ">într</a>")
	program.WantAll(t, s.Page(t, "/ranking?run=groups"), "M/1900..1949 against")
	program.WantAll(t, s.Page(t, "/ranking?metric=canberra&page=99"), "/distances?metric=canberra", `<span role="status">51–`)
}

func (s site) testConcordance(t *testing.T) {
	const all = "/sentences?run=halves&word=cheie&period=all+periods"
	uses := program.Rows[struct{ N int }](t, "sql", s.Path, "SELECT count::INTEGER AS n FROM vocabulary WHERE run = 'halves' AND word = 'cheie' AND period = '1900..1924'")[0].N
	program.WantAll(t, s.Page(t, "/word?run=halves&word=cheie"), fmt.Sprintf("Read all %d uses", uses))
	program.WantAll(t, s.Page(t, "/sentences?run=halves&word=cheie"), fmt.Sprintf("of %d uses, in %d sentences", uses, uses/2))
	program.WantAll(t, s.Page(t, all+"&csv=sentences"), ",meta,uses\n", `""M""}",2`)
	program.WantAll(t, s.Page(t, all+"&first=1950"), "The run halves has no text from those years: its text is from 1900 to 1948")
	program.WantAll(t, s.Page(t, "/sentences?run=halves&word=cheie&first=1930&last=1940"), "The period 1900..1924 has no text from those years")
	program.WantAll(t, s.Page(t, all+"&first=1940&last=1930"), "swap them")
	for _, filter := range []string{"with", "collocate"} {
		comma, cedilla := s.Page(t, all+"&csv=uses&"+filter+"="+url.QueryEscape("viața")), s.Page(t, all+"&csv=uses&"+filter+"="+url.QueryEscape("Viaţa"))
		if comma != cedilla || !strings.Contains(comma, "viaţa") || !strings.Contains(comma, "viața") {
			t.Errorf("%s finds other lines for another spelling", filter)
		}
	}
	type row struct {
		Text, Before, Title string
		Year                int
		Start               int `json:"char_start"`
		End                 int `json:"char_end"`
	}
	last := ""
	rows := program.Rows[row](t, "concordance", s.Path, "și", "--run", "groups", "--order", "right", "--first-year", "1901", "--last-year", "1961", "--field", "Gender", "--value", "f", "--top", "0", "--context", "0")
	for _, r := range rows {
		if r.Year != 1902 && r.Year != 1960 || !strings.Contains("și şi", string([]rune(r.Text)[r.Start:r.End])) || r.Before != "" {
			t.Errorf("%+v", r)
		}
	}
	for _, r := range program.Rows[row](t, "concordance", s.Path, "cheie", "--order", "left", "--period", "1925..1949", "--with", "pian", "--top", "0") {
		before := strings.Fields(strings.NewReplacer("â", "a", "ș", "s", "ş", "s", "ă", "a").Replace(string([]rune(r.Text)[:r.Start])))
		if word := before[len(before)-1]; word < last || !strings.Contains(r.Text, "pian") {
			t.Errorf("%q follows %q", r.Text, last)
		} else {
			last = word
		}
	}
	ofSense := program.Rows[row](t, "concordance", s.Path, "cheie", "--run", "elmo", "--model", "elmo-post", "--sense", "1", "--collocate", "și", "--top", "0")
	if len(rows) == 0 || last == "" || len(ofSense) < 4 {
		t.Errorf("%d, %q, %d", len(rows), last, len(ofSense))
	}
	first := s.Page(t, "/sentences?run=elmo&word=cheie")
	program.WantAll(t, s.Page(t, "/sentences?run=elmo&word=cheie&page=2"), regexp.MustCompile(`<select id="order".*`).FindString(first))
	if long := s.Page(t, all+"&order=date&last=1900&page=1"); !regexp.MustCompile(`<span class="sentence">Într-o( \pL+){120} `).MatchString(long) {
		t.Error("the long sentence cannot be read whole")
	}
}

func (s site) testWarnings(t *testing.T) {
	for _, page := range []string{"ranking?", "word?word=cheie&", "sentences?word=cheie&", "distances?", "compare?run=halves&", "?"} {
		program.WantAll(t, s.Page(t, "/"+page+"run=groups"), "Fewer than 10 documents in F/")
		program.WantAll(t, s.Page(t, "/"+page+"run=untested"), "never tested")
	}
	program.WantAll(t, s.Page(t, "/compare?run=halves&run=steps&measure=accuracy"), "and so no bars: steps", "halves (min-max", "halves (q &lt;=")
	program.WantAll(t, s.Page(t, program.ConsoleURL("DELETE FROM runs")), "only reads")
	program.WantAll(t, s.Page(t, program.ConsoleURL("SELECT 'ș'\nFROM FROM")), "LINE 2: FROM FROM\n             ^")
}

func (s site) testFiles(t *testing.T) {
	for address, command := range map[string]string{
		"/sentences?word=cheie&period=all+periods&order=left&csv=uses": "concordance cheie --order left --top 0",
		"/ranking?run=elmo&csv=ranking":                                "rank --run elmo --model elmo-prev --top 0",
		"/word?word=cheie&csv=collocates":                              "uses cheie --show collocates --top 12",
		"/when?words=cheie&csv=onsets":                                 "when cheie --show turns",
		"/relate?words=cheie&to=sat&csv=values":                        "relate cheie --to sat",
	} {
		words := strings.Fields(command)
		got, want := s.Page(t, address), program.Lexshift(t, append([]string{words[0], s.Path, "--format", "csv"}, words[1:]...)...)
		if got != want || strings.Count(got, "\n") < 2 {
			t.Errorf("%s differs from %s:\n%.300s\n%.300s", address, command, got, want)
		}
	}
	_, header := s.Get(t, http.StatusOK, "/ranking?run=groups&metric=canberra&csv=ranking")
	program.WantAll(t, header.Get("Content-Disposition"), "groups_M_1900..1949_M_1950..1974_canberra_ranking.csv")
}

// testAWriterGoesFirst writes while pages are asked for without a pause, none of them twice, and then sees the change on a page that was kept.
func (s site) testAWriterGoesFirst(t *testing.T) {
	program.WantAll(t, s.Page(t, "/"), ">untested</a>")
	var readers sync.WaitGroup
	var asked, done atomic.Int64
	for range 6 {
		readers.Go(func() {
			for done.Load() == 0 {
				if response, err := http.Get(s.Address(fmt.Sprint("/word?word=sat&visit=", asked.Add(1)))); err != nil || response.StatusCode != http.StatusOK && response.StatusCode != http.StatusServiceUnavailable {
					t.Errorf("%v, %v", response, err)
					return
				} else {
					_ = response.Body.Close()
				}
			}
		})
	}
	s.Page(t, "/word?word=vale")
	out, err := exec.CommandContext(t.Context(), "lexshift", "drop", s.Path, "untested", "--wait", "30s").CombinedOutput()
	done.Store(1)
	if readers.Wait(); err != nil || strings.Contains(s.Page(t, "/"), ">untested</a>") {
		t.Errorf("%v: %s", err, out)
	}
}
