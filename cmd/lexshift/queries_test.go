package main

import (
	"net/http"
	"os"
	"path/filepath"
	"regexp"
	"strconv"
	"strings"
	"testing"

	"lexshift/cmd/lexshift/test/program"
	"lexshift/internal/say"
)

// formsOfMouse returns a run on the demo without the years 1940 to 1959, in which the author a writes mice for mouse,
// and b writes field vole. The word radar is in the years 1950 to 1959 alone. It returns all the run's text too.
func formsOfMouse(t *testing.T) (path, texts, inRun string) {
	var all strings.Builder
	texts = editedDemo(t, func(year int, author, text string) string {
		text = strings.ReplaceAll(text, "mouse", map[string]string{"a": "mice", "b": "field vole", "c": "mouse"}[author])
		if year >= 1950 && year < 1960 {
			text = strings.ReplaceAll(text, "sailor", "radar")
		}
		if year < 1940 || year >= 1960 {
			all.WriteString(text)
		}
		return text
	})
	path = filepath.Join(t.TempDir(), "a.duckdb")
	lexshift(t, "run", path, texts, "--periods", "1900..1939,1960..1999", "--dim", "24", "--epochs", "3", "--name", "a")
	return path, texts, all.String()
}

// markedUse is a row that places a word in its sentence.
type markedUse struct {
	Word, Text string
	Start      int `json:"char_start"`
	End        int `json:"char_end"`
}

// wantUses checks that a query has so many uses in the newest run, and that each is marked where an expression matches.
func wantUses(t *testing.T, path, query, expression string, want int) {
	t.Helper()
	found := printedRows[markedUse](t, "uses", path, query, "--show", "random", "--top", "100000")
	if len(found) != want || want == 0 {
		t.Errorf("%s has %d uses, want %d", query, len(found), want)
	}
	whole := regexp.MustCompile("^(" + expression + ")$")
	for _, u := range found {
		if u.Word != query || !whole.MatchString(u.Text[u.Start:u.End]) {
			t.Fatalf("%s has the use %+v", query, u)
		}
	}
}

func TestQueriesOnARun(t *testing.T) {
	skipUnlessLong(t)
	t.Parallel()
	path, texts, inRun := formsOfMouse(t)
	const all, anyForm = "mouse,mice, field vole", `mouse|mice|field vole`
	count := func(expression string) int {
		return len(regexp.MustCompile(`\b(`+expression+`)\b`).FindAllString(inRun, -1))
	}

	t.Run("a pattern of one form is answered as that word is", func(t *testing.T) {
		for _, question := range []string{
			"uses --show collocates", "uses --show new", "uses --show random", "when --show curve", "when --show uses",
			"relate --to keyboard", "contrast --by title --groups 1900_c,1999_c --show collocates",
		} {
			command := strings.Fields(question + " --format csv")
			ask := func(query ...string) string {
				return lexshift(t, append(append([]string{command[0], path}, query...), command[1:]...)...)
			}
			want := ask("mouse")
			for name, got := range map[string]string{"mous?": ask("Mous?"), "mo.se": ask("mo.se", "--regex")} {
				if got = strings.ReplaceAll(got, name, "mouse"); got != want || strings.Count(want, "\n") < 2 {
					t.Errorf("%s of %s gives\n%s\nwant\n%s", question, name, got, want)
				}
			}
		}
	})

	t.Run("forms count as one", func(t *testing.T) {
		wantUses(t, path, all, anyForm, count(anyForm))
		wantUses(t, path, "field vole", "field vole", count("field vole"))
		wantLines(t, said(t, "when", path, all, "mice", "zzz*", "--format", "csv"),
			`"mouse,mice, field vole",1950,`, `mice,19`, `mouse,mice, field vole matches 3 forms`, `Left out: "zzz\*" does not occur`,
			`mouse,mice, field vole has `+say.Number(count(anyForm))+` uses in the texts of the run a`)
		wantLines(t, said(t, "contrast", path, "mouse,mice,zzz", "--by", "year", "--groups", "1900,1999"), `Nothing matches zzz\.`, `mouse,mice,zzz  1900`)
		program.WantAll(t, lexshift(t, "explain", path, "mouse,mice"), "scored its forms singly", "--lemmas or --stems",
			"It detected a change in", "may be ordinary drift", "The commonest forms, each by itself", "Collocates lost and gained", "Typical sentences")
	})

	t.Run("relate takes a phrase as a pole, and no set that lacks a word", func(t *testing.T) {
		type estimate struct {
			Measure string
			Value   float64
		}
		for _, e := range printedRows[estimate](t, "relate", path, "cow+goat", "--to", "field vole", "--to", "mice") {
			if e.Measure == "cooccurrence" && (e.Value == 0 || e.Value > 0.3) {
				t.Errorf("the co-occurrence is %v", e.Value)
			}
		}
		program.WantAll(t, attempt(t, "relate", path, "cow", "--to", "mouse,mise").stderr, "--to:", "did you mean")
		program.WantAll(t, attempt(t, "relate", path, "cow", "--to", "m*e", "--against", "mice").stderr, "mice is at both ends")
	})

	t.Run("a word outside the run is not said to be absent", func(t *testing.T) {
		const facts = "uses in the corpus, from 1950 to 1959, but none in the texts of the run a"
		wantLines(t, lexshift(t, "when", path, "Radar", "--format", "csv"), `radar,19[56]\d,`)
		program.WantAll(t, lexshift(t, "explain", path, "radar"), facts, "lexshift concordance DB radar")
		program.WantAll(t, said(t, "uses", path, "radar", "cow"), "Left out", facts)
		program.WantAll(t, attempt(t, "plot", path, "map", filepath.Join(t.TempDir(), "a.svg"), "--word", "radar").stderr, facts)
		wantLines(t, lexshift(t, "relate", path, "radar", "--to", "cow", "--every", "10", "--format", "csv"), `radar,1950\.\.1959,similarity,-?\d`)
	})

	t.Run("a star is not dropped where one word is needed", func(t *testing.T) {
		program.WantAll(t, attempt(t, "plot", path, "map", filepath.Join(t.TempDir(), "a.svg"), "--word", "cow*").stderr, "is a query")
		listed := filepath.Join(t.TempDir(), "words.txt")
		program.Check(t, os.WriteFile(listed, []byte("cow*\nbarn\n"), 0o600))
		program.WantAll(t, said(t, "rank", path, "--words", listed), "literally: cow*.")
		program.WantAll(t, svgOf(t, path, "space", "--word", "mouse,mice", "--word", "cow"), ">mouse<", ">mice<")
		program.WantAll(t, svgOf(t, path, "when", "--word", "m(ous|ic)e", "--regex"), "m(ous|ic)e, 19")
	})

	t.Run("pages", func(t *testing.T) {
		site := pagesOf(t, path)
		program.WantAll(t, site.Page(t, "/word?word=mouse,mice"), "matches 2 forms", "scored its forms singly", "Each by itself in the run")
		program.WantAll(t, site.Page(t, "/word?word=radar"), "from 1950 to 1959")
		program.WantAll(t, site.Page(t, "/word?word=m(ous|ic)e&regex=1&csv=forms"), "\nmice,", "\nmouse,")
		program.WantAll(t, site.Page(t, `/when?words=mouse,mice,+cow,+"mice,+field+vole"&csv=onsets`), "\n\"mouse,mice\",19", "\ncow,", "\n\"mice, field vole\",19")
		program.WantAll(t, site.Page(t, "/relate?words=m.ce&to=cow|goat&regex=1"), "cow|goat matches 2 forms", "regex=1&amp;run=a&amp;word=m.ce")
		page, _ := site.Get(t, http.StatusNotFound, "/word?word=(&regex=1")
		program.WantAll(t, page, "is no regular expression")
	})

	t.Run("judgments stay with their query", func(t *testing.T) {
		forgetful := filepath.Join(t.TempDir(), "copy.duckdb")
		content, err := os.ReadFile(path)
		program.Check(t, err)
		program.Check(t, os.WriteFile(forgetful, content, 0o600))
		answers := "id,word,sense\n"
		for _, query := range [][]string{{"mouse"}, {"mouse*"}, {"m(ous|ic)e", "--regex"}} {
			sample := filepath.Join(t.TempDir(), "sample.jsonl")
			lexshift(t, append([]string{"annotate", path, "export", sample, "--uses", "2"}, query...)...)
			lines, err := os.ReadFile(sample)
			program.Check(t, err)
			word := regexp.MustCompile(`"word":\s*("[^"]*")`).FindSubmatch(lines)[1]
			for _, id := range regexp.MustCompile(`\bu[a-z2-7]{10}\b`).FindAll(lines, -1) {
				answers += string(id) + "," + string(word) + ",one\n"
			}
		}
		file := filepath.Join(t.TempDir(), "ana.csv")
		program.Check(t, os.WriteFile(file, []byte(answers), 0o600))
		for _, database := range []string{path, forgetful} {
			lexshift(t, "annotate", database, "import", file)
			wantLines(t, lexshift(t, "annotate", database, "show", "--show", "senses", "--format", "csv"), `mouse,.*,2,`, `mouse\*,.*,2,`, `/m\(ous\|ic\)e/,.*,2,`)
		}
		wantLines(t, lexshift(t, "annotate", path, "show", "m(ous|ic)e", "--regex", "--show", "senses", "--format", "csv"), `/m\(ous\|ic\)e/,`)
	})

	t.Run("a run's own text is counted after the corpus has changed", func(t *testing.T) {
		before := lexshift(t, "explain", path, "mouse,mice")
		program.Check(t, os.WriteFile(filepath.Join(texts, "1900_a.txt"), []byte("No such animal is here any more."), 0o600))
		lexshift(t, "ingest", path, texts, "--replace")
		opening, _, _ := strings.Cut(before, ". ")
		program.WantAll(t, lexshift(t, "explain", path, "mouse,mice"), opening, "has since replaced 1")
		wantUses(t, path, all, anyForm, count(anyForm))
	})
}

func TestQuestionsReadFormsAsTheirLemma(t *testing.T) {
	skipUnlessLong(t)
	t.Parallel()
	var all strings.Builder
	texts := editedDemo(t, func(_ int, author, text string) string {
		all.WriteString(text)
		if author == "a" {
			text = strings.NewReplacer("mouse", "mice", "keyboard", "keyboards").Replace(text)
		}
		return text
	})
	lemmas := filepath.Join(t.TempDir(), "lemmas.csv")
	program.Check(t, os.WriteFile(lemmas, []byte("form,lemma\nmice,mouse\nkeyboards,keyboard\n"), 0o600))
	path := quickRun(t, texts, "--lemmas", lemmas)
	count := func(expression string) int {
		return len(regexp.MustCompile(`\b(`+expression+`)\b`).FindAllString(all.String(), -1))
	}
	wantUses(t, path, "mouse", "mouse|mice", count("mouse"))
	wantUses(t, path, "mouse,cow", "mouse|mice|cow", count("mouse|cow"))
	wantLines(t, lexshift(t, "sql", path, "SELECT sum(uses) FROM concordance('a', 'mice')", "--format", "csv"), strconv.Itoa(count("mouse"))+"$")

	// The demo as it was written has each lemma in the place of its forms.
	plain := quickRun(t, editedDemo(t, func(_ int, _, text string) string { return text }))
	for _, question := range [][]string{
		{"sql", "FROM collocates('a', 'mouse')"},
		{"uses", "mouse,cow", "--show", "collocates", "--top", "100"},
	} {
		ask := func(path string) string {
			return lexshift(t, append([]string{question[0], path, "--format", "csv"}, question[1:]...)...)
		}
		if got, want := ask(path), ask(plain); got != want || !strings.Contains(got, "keyboard") {
			t.Errorf("%s gives\n%s\nwant\n%s", question, got, want)
		}
	}
}
