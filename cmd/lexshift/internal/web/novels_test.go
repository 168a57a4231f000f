package web_test

import (
	"fmt"
	"math/rand/v2"
	"net/http"
	"net/url"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"lexshift/cmd/lexshift/test/program"
	"lexshift/internal/input/vectorfile"
	"lexshift/internal/progress"
	"lexshift/internal/study/evaluation"
	"lexshift/store"
	"lexshift/training"
)

// novelsStudy returns a database with a run of each kind.
func novelsStudy(t *testing.T) string {
	skipIfShort(t)
	texts := t.TempDir()
	program.WriteNovels(t, texts)
	path := filepath.Join(t.TempDir(), "a.duckdb")
	s := ingest(t, path, store.Texts{Paths: []string{texts}, Language: "ro", DatePattern: `(?P<year>\d+)_(?P<gender>.)`})
	targets := []string{"cheie", "viața", "sat", "oraș"}
	s.train(t, "steps", "every=25 dim=12 sample=0")
	s.train(t, "groups", "split=1950 by=gender min-tokens=1 dim=8 epochs=1")
	s.train(t, "untested", "split=1925 dim=8 epochs=1 no-test=true")
	s.train(t, "elmo", "split=1925 method=elmo dim=8 filters=16 epochs=1 negative=16 max-uses=70", targets...)
	s.train(t, "transformer", "split=1925 method=transformer max-uses=20 python=fakepython model="+t.TempDir(), targets...)
	s.importRandomVectors(t, "imported", append(targets, "vale", "deal", "drum", "carte"))
	s.train(t, "halves", "periods=1900..1924,1925..1949 dim=12 sample=0")
	const gold = "word,changed\ncheie,1\nviața,0\nsat,0\noraș,0\n"
	s.evaluate(t, gold, evaluation.Protocol{}, "halves")
	s.evaluate(t, gold, evaluation.Protocol{MinMax: true}, "halves")
	return path
}

// importRandomVectors stores a run of two periods that has no text.
func (s study) importRandomVectors(t *testing.T, name string, words []string) {
	random := rand.New(rand.NewPCG(1, 2))
	periods := []vectorfile.Period{{Name: "early"}, {Name: "late"}}
	for i := range periods {
		for _, word := range words {
			program.Check(t, periods[i].Add(word, []float32{random.Float32(), random.Float32(), random.Float32()}))
		}
		program.Check(t, periods[i].Finish(progress.Silent{}))
	}
	settings := training.Defaults()
	settings.Name = name
	_, err := training.Import(t.Context(), s.file, periods, training.ImportOptions{NoAlign: true}, settings)
	program.Check(t, err)
}

func TestPagesOfEveryKindOfRun(t *testing.T) {
	t.Parallel()
	s := serve(t, novelsStudy(t))
	t.Run("story", s.testStory)
	t.Run("concordance", s.testConcordance)
	t.Run("warnings", s.testWarnings)
	t.Run("links", s.testEveryKindOfLink)
}

func (s site) testEveryKindOfLink(t *testing.T) {
	seen := crawl(t, s.Site, "/", "/compare?run=halves&run=elmo&run=steps", "/relate?words=cheie&to=sat,vale", "/contrast?run=steps&words=cheie&by=gender&within=period")
	want := []string{"/word|groups||", "/when|steps|", "/ranking|imported||", "/figure/senses.svg|", "/figure/agreement.png"}
	if *everyLink {
		want = append(want, "/figure/senses.svg|transformer|", "/sentences|elmo|uses|", "/ranking|imported|ranking|")
	}
	for _, kind := range want {
		if !strings.Contains(fmt.Sprint(seen), kind) {
			t.Errorf("no link leads to %q", kind)
		}
	}
}

func TestPagesOfADatabaseOfFormat1(t *testing.T) {
	t.Parallel()
	skipIfShort(t)
	path := program.ReleasedDatabase(t, 1)
	if seen := crawl(t, serve(t, path).Site, "/ranking?run=words", "/ranking?run=uses"); len(seen) < 40 {
		t.Error(seen)
	}
}

func (s site) testStory(t *testing.T) {
	page := s.Page(t, "/word?run=steps&word=cheie")
	program.WantAll(t, page, "changed in meaning between 19", `<p id="steps">It also changed between`, "pair=19")
	program.WantAll(t, s.Page(t, "/word?run=steps&word=cheie&pair=1900..1924+to+1950..1974"), "was detected between 1900..1924 and 1950..1974", `<p id="steps">It changed between`)
	if order := regexp.MustCompile(`(?s)class="summary".*id="cause".*id="when".*id="collocates".*id="sentences".*class="verdict"`); !order.MatchString(page) {
		t.Error("the page's parts are out of order")
	}
	program.WantAll(t, s.Page(t, "/word?word="+url.QueryEscape("într-o")), "&#34;într-o&#34; is searched as &#34;într o&#34;")
	program.WantAll(t, s.Page(t, "/ranking?run=groups"), "M/1900..1949 against")
	program.WantAll(t, s.Page(t, "/ranking?metric=canberra&page=99"), "/distances?metric=canberra", `<span role="status">51–`)
	_, header := s.Get(t, http.StatusOK, "/ranking?run=groups&metric=canberra&csv=ranking")
	program.WantAll(t, header.Get("Content-Disposition"), "groups_M_1900..1949_M_1950..1974_canberra_ranking_")
}

func (s site) testConcordance(t *testing.T) {
	const all = "/sentences?run=halves&word=cheie&period=all+periods"
	var uses int
	counted := s.query(t, "SELECT count FROM vocabulary WHERE run = 'halves' AND word = 'cheie' AND period = '1900..1924'")
	_, err := fmt.Sscanf(counted, "count\n%d", &uses)
	program.Check(t, err)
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
