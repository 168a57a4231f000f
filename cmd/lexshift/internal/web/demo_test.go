package web_test

import (
	"encoding/csv"
	"fmt"
	"net/http"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"lexshift/cmd/lexshift/internal/demo"
	"lexshift/cmd/lexshift/test/program"
	"lexshift/internal/study/evaluation"
	"lexshift/store"
)

// demoStudy makes the cookbook's database from the demo's texts. In the later north, anchor and oven trade places and radar appears.
func demoStudy(t *testing.T) string {
	skipIfShort(t)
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
	s := ingest(t, path, store.Texts{Paths: []string{texts}, MetadataFile: program.WriteFile(t, "texts.csv", table)})
	s.train(t, "uses", "split=1950 method=elmo dim=8 filters=16 epochs=1 negative=16 max-uses=40", "broadcast", "mouse", "suit", "guitar", "cow")
	s.train(t, "regions", "split=1950 by=region dim=24 epochs=3")
	s.train(t, "steps", "every=25 dim=24 epochs=3")
	s.train(t, "counts", "split=1950 method=ppmi dim=24")
	s.train(t, oddRun, "split=1950 dim=8 epochs=1 no-test=true")
	s.train(t, "halves", "split=1950 dim=24 epochs=3")
	const gold = "word,graded,changed\nbroadcast,1,1\nmouse,0.5,1\nsuit,0.4,1\nguitar,0,0\ncow,0.1,0\n"
	s.evaluate(t, gold, evaluation.Protocol{}, "counts", "halves")
	return path
}

// TestPagesOfTheDemo shares one study among tests that only read it.
func TestPagesOfTheDemo(t *testing.T) {
	t.Parallel()
	s := serve(t, demoStudy(t))
	t.Run("cookbook", s.testCookbook)
	t.Run("ranking", s.testRanking)
	t.Run("comparison", s.testComparison)
	t.Run("file names", s.testFileNames)
	t.Run("state", s.testNoStateIsHidden)
	t.Run("missing words", s.testMissingWords)
	t.Run("first screen", s.testFirstScreen)
	t.Run("browser", s.testInBrowser)
	t.Run("nothing cut off", s.testNothingIsCutOff)
	t.Run("typing", s.testTypingThenClicking)
	t.Run("accessibility", s.testAccessibility)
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

func (s site) testRanking(t *testing.T) {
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
		if want := strings.Fields(s.query(t, "SELECT word FROM changes WHERE run = 'halves' AND "+where)); len(want) < 2 || !slices.Equal(got, want) {
			t.Errorf("%s shows %v, want %v", filters, got, want)
		}
	}
	program.WantAll(t, s.Page(t, "/ranking?run=steps&pair=1925..1949+to+1950..1974"), "uses 1925..1949", "pair=1925..1949&#43;to&#43;1950..1974&amp;run=steps&amp;word=broadcast")
	program.WantAll(t, s.Page(t, "/ranking?search=%25"), "has no rank")
	program.WantAll(t, s.Page(t, "/ranking?min=99999"), "No word passes")
	program.WantAll(t, s.Page(t, "/word?word=RADAR"), "absent from 1900..1949", "<mark>radar</mark>", "No use in this period")
	program.WantAll(t, s.Page(t, "/word?run=uses&model=elmo-post&word=mouse"), "Shares of the senses", "Sense 1", "<mark>mouse</mark>")
	program.WantAll(t, s.Page(t, "/appearances?run=uses"), "This needs a run with")
	program.WantAll(t, s.Page(t, "/sentences?run=uses&word=mouse"), `value="mixed" selected`)
	program.WantAll(t, s.Page(t, "/space?csv=places&words=+Cow,barn+,+"), "\ncow,1900..1949,", "\nbarn,1950..1999,")
	program.WantAll(t, s.Page(t, "/compare?run=halves&run=steps&pair=1925..1949+to+1950..1974"), "halves</a> (1900..1949 against", "steps</a> (1925..1949 against")
	program.WantAll(t, s.Page(t, "/evaluation?run=steps"), "lexshift eval study.duckdb")
	crowded, _ := s.Get(t, http.StatusNotFound, "/figure/space.svg?top=400&run=steps")
	program.WantAll(t, crowded, "choose at most 375")
}

func (s site) testComparison(t *testing.T) {
	rows, err := csv.NewReader(strings.NewReader(s.Page(t, "/compare?run=halves&run=counts&csv=agreement"))).ReadAll()
	program.Check(t, err)
	want := s.query(t, `
		SELECT count(*), left(corr(a.rank, b.rank)::VARCHAR, 6), 50, count_if(greatest(a.rank, b.rank) <= 50),
			count_if(a.changed AND b.changed), count_if(a.changed > b.changed), count_if(a.changed < b.changed)
		FROM changes a JOIN changes b USING (word) WHERE a.run = 'halves' AND b.run = 'counts' AND a.rank IS NOT NULL`)
	rows[1][3] = rows[1][3][:6]
	program.WantAll(t, want, "\n"+strings.Join(rows[1][2:], ",")+"\n")
	program.WantAll(t, s.Page(t, "/compare?run=halves"), "It takes two runs")
}
