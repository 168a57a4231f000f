package main

import (
	"bufio"
	"fmt"
	"io"
	"net/http"
	"net/url"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"lexshift/cmd/lexshift/internal/demo"
)

// These are a run's name, a sentence and a field's value in the study.
const (
	oddRun      = `=<i>"a'&b`
	oddSentence = `The broadcast said <script>alert("x")</script> & 'so' on.`
	oddField    = `<img src=x onerror=alert(1)>`
)

func lexshift(t *testing.T, args ...string) string {
	t.Helper()
	var notes strings.Builder
	command := exec.CommandContext(t.Context(), "lexshift", args...)
	command.Stderr = &notes
	out, err := command.Output()
	if err != nil {
		t.Fatalf("%v: %v\n%s", args, err, &notes)
	}
	return string(out)
}

func check(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// study makes the cookbook's database from the demo's texts. In the later north, anchor and oven trade places and radar appears.
func study(t *testing.T) string {
	folder := t.TempDir()
	texts, path, table := filepath.Join(folder, "texts"), filepath.Join(folder, "study.duckdb"), "file,region,remark\n"
	check(t, os.Mkdir(texts, 0o755))
	check(t, demo.Write(texts, 1))
	for year := 1900; year < 2000; year++ {
		for author, region := range map[string]string{"a": "south", "b": "south", "c": "north"} {
			name := fmt.Sprintf("%d_%s.txt", year, author)
			text, err := os.ReadFile(filepath.Join(texts, name))
			check(t, err)
			if table += name + "," + region + "," + oddField + "\n"; region == "north" && year >= demo.Split {
				text = []byte(strings.NewReplacer("anchor", "oven", "oven", "anchor", "compass", "radar").Replace(string(text)))
			}
			if name == "1900_a.txt" {
				text = append(text, oddSentence...)
			}
			check(t, os.WriteFile(filepath.Join(texts, name), text, 0o644))
		}
	}
	files := map[string]string{"texts.csv": table, "gold.csv": "word,graded,changed\nbroadcast,1,1\nmouse,0.5,1\nsuit,0.4,1\nguitar,0,0\ncow,0.1,0\n"}
	for name, text := range files {
		check(t, os.WriteFile(filepath.Join(folder, name), []byte(text), 0o644))
	}
	lexshift(t, "ingest", path, texts, "--metadata", filepath.Join(folder, "texts.csv"))
	for _, flags := range []string{
		"uses --split 1950 --method elmo --dim 8 --filters 16 --epochs 1 --negative 16 --max-uses 40 --gold " + filepath.Join(folder, "gold.csv"),
		"regions --split 1950 --by region --epochs 3", "steps --every 25 --epochs 3", "counts --split 1950 --method ppmi",
		oddRun + " --split 1950 --epochs 1 --no-test", "halves --split 1950 --epochs 3",
	} {
		lexshift(t, append([]string{"train", path, "--dim", "24", "--name"}, strings.Fields(flags)...)...)
	}
	for _, run := range []string{"counts", oddRun, "halves"} {
		lexshift(t, "eval", path, filepath.Join(folder, "gold.csv"), "--run", run)
	}
	return path
}

// site is lexshift serve in a process of its own.
type site struct{ url, path string }

func startServer(t *testing.T, path string, flags ...string) site {
	server := exec.Command("lexshift", append([]string{"serve", path, "--addr", ":0"}, flags...)...)
	out, err := server.StdoutPipe()
	check(t, err)
	check(t, server.Start())
	t.Cleanup(func() {
		check(t, server.Process.Signal(os.Interrupt))
		check(t, server.Wait())
	})
	address, err := bufio.NewReader(out).ReadString('\n')
	if !strings.HasPrefix(address, "http://127.0.0.1:") {
		t.Fatalf("the server is at %q: %v", address, err)
	}
	return site{strings.TrimSuffix(address, "/\n"), path}
}

// get takes headers as names and values in turn.
func (s site) get(t *testing.T, status int, path string, headers ...string) (string, http.Header) {
	t.Helper()
	request, err := http.NewRequestWithContext(t.Context(), http.MethodGet, s.url+path, nil)
	check(t, err)
	for i := 0; i < len(headers); i += 2 {
		if request.Header.Set(headers[i], headers[i+1]); headers[i] == "Host" {
			request.Host = headers[i+1]
		}
	}
	response, err := http.DefaultClient.Do(request)
	check(t, err)
	body, err := io.ReadAll(response.Body)
	check(t, err)
	check(t, response.Body.Close())
	if response.StatusCode != status {
		_, main, _ := strings.Cut(string(body), "<main")
		t.Errorf("%s %v: status %d, want %d\n%.400s", path, headers, response.StatusCode, status, main)
	}
	return string(body), response.Header
}

func (s site) page(t *testing.T, path string) string {
	t.Helper()
	body, _ := s.get(t, http.StatusOK, path)
	return body
}

func consoleURL(query string) string { return "/sql?q=" + url.QueryEscape(query) }

func wantAll(t *testing.T, text string, parts ...string) {
	t.Helper()
	for _, part := range parts {
		if !strings.Contains(text, part) {
			t.Errorf("no %q in %.1500s", part, text[max(0, strings.Index(text, "<main")):])
		}
	}
}

// TestWorkbench shares one study among tests that only read it.
func TestWorkbench(t *testing.T) {
	t.Parallel()
	s := startServer(t, study(t))
	for name, test := range map[string]func(*testing.T){
		"cookbook": s.testCookbook, "links": s.testEveryLinkLeadsSomewhere, "ranking": s.testRanking, "comparison": s.testComparison,
		"text": s.testTextStaysText, "addresses": s.testBadAddresses, "guards": s.testGuards, "console": s.testConsole,
		"plot": s.testPlot, "browser": s.testInBrowser,
	} {
		t.Run(name, test)
	}
}

func (s site) testCookbook(t *testing.T) {
	page, err := os.ReadFile("../../docs/cookbook.md")
	check(t, err)
	answers := map[string][]string{
		"What changed most?":                             {"\nbroadcast,", "\nmouse,"},
		"When did each word change?":                     {"\nbroadcast,1925..1949,1950..1974,"},
		"What changed in one region only?":               {"\nanchor,north,", "\noven,north,"},
		"What changed in every region?":                  {"\nbroadcast,"},
		"Where do two methods disagree?":                 {"in_counts\n"},
		"What moved toward a given word?":                {"\nmouse,", "\ncloud,", "\nvirus,"},
		"Did two words grow closer?":                     {"\n1975..1999,0.9"},
		"Which neighbours did a word gain?":              {"\npiano,1950..1999,"},
		"What grew commoner or rarer, and kept its use?": {"\nguitar,", "\nplough,"},
		"Which words are new?":                           {"\nradar,195"},
		"Who uses a word?":                               {"per_million\nnorth,1950..1999,"},
		"When does the new use first turn up?":           {"text\n1950,"},
	}
	for _, recipe := range strings.Split(string(page), "\n## ")[1:] {
		question, rest, _ := strings.Cut(recipe, "\n")
		_, query, _ := strings.Cut(rest, "```sql\n")
		query, _, _ = strings.Cut(query, "```")
		rows := s.page(t, consoleURL(query)+"&csv=result")
		if wantAll(t, rows, answers[question]...); answers[question] == nil || strings.Count(rows, "\n") < 2 {
			t.Errorf("%s has no expected answer, or no rows", question)
		}
	}
}
