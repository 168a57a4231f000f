package main

import (
	"os"
	"path/filepath"
	"regexp"
	"strconv"
	"strings"
	"testing"

	"lexshift/cmd/lexshift/test/program"
)

func TestAQueryMeansTheSameInEveryQuestionAboutARun(t *testing.T) {
	skipUnlessLong(t)
	t.Parallel()
	var inRun strings.Builder
	texts := editedDemo(t, func(year int, author, text string) string {
		text += map[string]string{
			"a": " The civil war had a colour. Trains left to day.",
			"b": " The civil wars had a color. A war took the train today.",
			"c": " The wars took a civil train.",
		}[author]
		if year < 1940 || year >= 1960 {
			inRun.WriteString(text)
		} else {
			text += " The radars saw a radar."
		}
		return text
	})
	folder := t.TempDir()
	path, phrases, spelling := filepath.Join(folder, "a.duckdb"), filepath.Join(folder, "phrases.txt"), filepath.Join(folder, "spelling.csv")
	program.Check(t, os.WriteFile(phrases, []byte("civil war\n"), 0o600))
	program.Check(t, os.WriteFile(spelling, []byte("colour,color\nto day,today\n"), 0o600))
	lemmas := filepath.Join(folder, "lemmas.csv")
	program.Check(t, os.WriteFile(lemmas, []byte("form,lemma\ntrains,train\nradars,radar\n"), 0o600))
	lexshift(t, "ingest", path, texts, "--lang", "en")
	train := []string{"train", path, "--periods", "1900..1939,1960..1999", "--dim", "8", "--epochs", "1", "--name"}
	lexshift(t, append(train, "stems", "--stems")...)
	lexshift(t, append(train, "phrases", "--phrases", phrases, "--lemmas", lemmas)...)
	lexshift(t, "ingest", path, texts, "--spelling", spelling)

	for _, c := range []struct{ run, query, expression, note string }{
		{"stems", "wars,train", "wars?|trains?", "each word stands for all the forms"},
		{"stems", "civil war", "civil wars?", "civil wars ("},
		{"stems", "the * war", `the \w+ wars?`, "the civil wars ("},
		{"stems", "train?", "trains", "trains ("},
		{"phrases", "colo*", "colou?r", "colour"},
		{"phrases", "a colo*", "a colou?r", "a colour"},
		{"phrases", "to day", "to day", ""},
		{"phrases", "war,train", "war|trains?", "counts the uses within civil war too"},
		{"phrases", "civil war,train", "civil war|trains?", "is read as a list"},
		{"phrases", `"civil war,train"`, "civil (war|train)", "civil train ("},
	} {
		t.Run(c.run+" "+c.query, func(t *testing.T) {
			want := len(regexp.MustCompile(`(?i)\b(`+c.expression+`)\b`).FindAllString(inRun.String(), -1))
			if got := len(printedRows[struct{}](t, "concordance", path, c.query, "--run", c.run)); got != want || want == 0 {
				t.Errorf("the concordance has %d uses, want %d", got, want)
			}
			if got := len(printedRows[struct{}](t, "uses", path, c.query, "--run", c.run, "--show", "random", "--top", "100000")); got != want {
				t.Errorf("the sample has %d uses, want %d", got, want)
			}
			half := strconv.Itoa(want / 2)
			program.WantAll(t, said(t, "explain", path, c.query, "--run", c.run), "has "+half+" uses in 1900..1939 and "+half+" in 1960..1999", c.note)
			program.WantAll(t, said(t, "concordance", path, c.query, "--run", c.run), c.note)
		})
	}
	t.Run("a word of other texts has all its forms", func(t *testing.T) {
		program.WantAll(t, said(t, "when", path, "radar", "--run", "phrases"), "has 120 uses in the corpus")
	})
	t.Run("relate takes a list with a phrase of the run", func(t *testing.T) {
		relate := func(list string) string {
			return lexshift(t, "relate", path, "cow", list, "--to", list, "--run", "phrases", "--format", "csv")
		}
		if got, want := relate("civil war,train"), relate("civil war, train"); got != want {
			t.Errorf("relate gives\n%s\nwant\n%s", got, want)
		}
	})
}
