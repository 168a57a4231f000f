package workbench

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"lexshift/cmd/lexshift/internal/demo"
	"lexshift/cmd/lexshift/test/program"
)

// These are a run's name, a sentence and a field's value in the study.
const (
	oddRun      = `=<i>"a'&b`
	oddSentence = `The broadcast said <script>alert("x") <svg onload=alert(1)> & 'so' on.`
	oddField    = `<img src=x onerror=alert(1)>`
)

// study makes the cookbook's database from the demo's texts. In the later north, anchor and oven trade places and radar appears.
func study(t *testing.T) string {
	program.Build(t)
	folder := t.TempDir()
	texts, path, table := filepath.Join(folder, "texts"), filepath.Join(folder, "study.duckdb"), "file,region,remark\n"
	program.Check(t, os.Mkdir(texts, 0o755))
	program.Check(t, demo.Write(texts, 1))
	for year := 1900; year < 2000; year++ {
		for author, region := range map[string]string{"a": "south", "b": "south", "c": "north"} {
			name := fmt.Sprintf("%d_%s.txt", year, author)
			text, err := os.ReadFile(filepath.Join(texts, name))
			program.Check(t, err)
			if table += name + "," + region + "," + oddField + "\n"; region == "north" && year >= demo.Split {
				text = []byte(strings.NewReplacer("anchor", "oven", "oven", "anchor", "compass", "radar").Replace(string(text)))
			}
			if name == "1900_a.txt" {
				text = append(text, oddSentence...)
			}
			program.Check(t, os.WriteFile(filepath.Join(texts, name), text, 0o644))
		}
	}
	files := map[string]string{"texts.csv": table, "gold.csv": "word,graded,changed\nbroadcast,1,1\nmouse,0.5,1\nsuit,0.4,1\nguitar,0,0\ncow,0.1,0\n"}
	for name, text := range files {
		program.Check(t, os.WriteFile(filepath.Join(folder, name), []byte(text), 0o644))
	}
	program.Lexshift(t, "ingest", path, texts, "--metadata", filepath.Join(folder, "texts.csv"))
	for _, flags := range []string{
		"uses --split 1950 --method elmo --dim 8 --filters 16 --epochs 1 --negative 16 --max-uses 40 --gold " + filepath.Join(folder, "gold.csv"),
		"regions --split 1950 --by region --epochs 3", "steps --every 25 --epochs 3", "counts --split 1950 --method ppmi",
		oddRun + " --split 1950 --epochs 1 --no-test", "halves --split 1950 --epochs 3",
	} {
		program.Lexshift(t, append([]string{"train", path, "--dim", "24", "--name"}, strings.Fields(flags)...)...)
	}
	for _, run := range []string{"counts", oddRun, "halves"} {
		program.Lexshift(t, "eval", path, filepath.Join(folder, "gold.csv"), "--run", run)
	}
	return path
}

// site has the tests that share one server.
type site struct{ program.Site }

func TestMain(m *testing.M) { program.Main(m) }

// TestWorkbench shares one study among tests that only read it.
func TestWorkbench(t *testing.T) {
	t.Parallel()
	s := site{program.Serve(t, study(t))}
	for name, test := range map[string]func(*testing.T){
		"cookbook": s.testCookbook, "ranking": s.testRanking, "comparison": s.testComparison,
		"text": s.testTextStaysText, "addresses": s.testBadAddresses, "guards": s.testGuards, "console": s.testConsole,
		"plot": s.testPlot, "browser": s.testInBrowser, "typing": s.testTypingThenClicking, "accessibility": s.testAccessibility,
	} {
		t.Run(name, test)
	}
}

func (s site) testCookbook(t *testing.T) {
	page, err := os.ReadFile("../../../../docs/reference/cookbook.md")
	program.Check(t, err)
	answers := map[string][]string{
		"What changed most?":                             {"\nbroadcast,", "\nmouse,"},
		"When did each word change?":                     {"\nbroadcast,meaning,1950,"},
		"In which step did each word move most?":         {"\nbroadcast,1925..1949,1950..1974,"},
		"What changed in one region only?":               {"\nanchor,north,", "\noven,north,"},
		"What changed in every region?":                  {"\nbroadcast,"},
		"Where do two methods disagree?":                 {"in_counts\n"},
		"Which neighbours did a word gain?":              {"\npiano,1950..1999,"},
		"What grew commoner or rarer, and kept its use?": {"\nguitar,", "\nplough,"},
		"Which words are new?":                           {"\nradar,195"},
		"Who uses a word?":                               {"per_million\nnorth,1950..1999,"},
		"When does the new use first turn up?":           {"text\n1950,"},
		"How did the new use spread?":                    {"\n1910,0,", "\n1990,1,"},
	}
	for _, recipe := range strings.Split(string(page), "\n## ")[1:] {
		question, rest, _ := strings.Cut(recipe, "\n")
		_, query, _ := strings.Cut(rest, "```sql\n")
		query, _, _ = strings.Cut(query, "```")
		rows := s.Page(t, program.ConsoleURL(query)+"&csv=result")
		if program.WantAll(t, rows, answers[question]...); answers[question] == nil || strings.Count(rows, "\n") < 2 {
			t.Errorf("%s has no expected answer, or no rows", question)
		}
	}
}
