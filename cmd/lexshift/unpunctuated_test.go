package main

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"lexshift/cmd/lexshift/test/program"
)

type passage struct {
	Text  string
	Start int `json:"char_start"`
	End   int `json:"char_end"`
}

// wantPassages checks that there are so many rows, and that each is a short piece of the text with its word at its offsets.
func wantPassages(t *testing.T, all string, rows int, args ...string) []passage {
	t.Helper()
	passages := printedRows[passage](t, args...)
	if len(passages) < rows {
		t.Errorf("%v gives %d rows, want %d", args, len(passages), rows)
	}
	for _, p := range passages {
		text := []rune(p.Text)
		if len(text) > 700 || string(text[p.Start:p.End]) != "Thé" || !strings.Contains(all, strings.Trim(p.Text, "… ")) {
			t.Fatalf("%v gives %d characters, with the word at %d to %d: %.700s", args, len(text), p.Start, p.End, p.Text)
		}
	}
	return passages
}

func TestTextWithoutPunctuationIsShownInPassages(t *testing.T) {
	skipUnlessLong(t)
	t.Parallel()
	folder, all := program.Unpunctuated(t)
	path := quickRun(t, folder, "--min-tokens", "1")
	for _, order := range []string{"date", "left", "typical"} {
		wantPassages(t, all, 50, "concordance", path, "thé", "--order", order)
	}
	wantPassages(t, all, 4, "uses", path, "thé", "--show", "typical")
	drawn := map[string]bool{}
	for _, p := range wantPassages(t, all, 10, "uses", path, "thé", "--show", "random") {
		drawn[p.Text] = true
		if !strings.HasPrefix(p.Text, "…") {
			t.Errorf("a random use is from the very start of its text: %s", p.Text)
		}
	}
	if len(drawn) != 10 {
		t.Errorf("%d of 10 random uses differ", len(drawn))
	}

	const small = 150_000 // bytes, which is less than one of the sentences
	site := pagesOf(t, path)
	for name, shown := range map[string]string{
		"explain":             lexshift(t, "explain", path, "thé", "--format", "json"),
		"the word's page":     site.Page(t, "/word?run=a&word=th%C3%A9"),
		"its sentences":       site.Page(t, "/word?run=a&word=th%C3%A9&csv=sentences"),
		"the sentences' file": site.Page(t, "/sentences?run=a&word=th%C3%A9&csv=sentences"),
	} {
		if len(shown) > small || !strings.Contains(shown, "Thé") {
			t.Errorf("%s has %d bytes: %.300s", name, len(shown), shown)
		}
	}
}

func TestSensesOfTextWithoutPunctuationAreShownInPassages(t *testing.T) {
	t.Parallel()
	skipIfShort(t)
	folder, all := program.Unpunctuated(t)
	words := filepath.Join(t.TempDir(), "words.txt")
	program.Check(t, os.WriteFile(words, []byte("thé\n"), 0o644))
	path := quickRun(t, folder, "--method", "elmo", "--dim", "8", "--epochs", "1", "--filters", "16", "--negative", "8", "--min-tokens", "1", "--words", words)
	wantPassages(t, all, 3, "sql", path, "FROM sense_sentences('a', 'thé', 3)")
	wantPassages(t, all, 1, "concordance", path, "thé", "--sense", "1")
	wantLines(t, lexshift(t, "sql", path, "SELECT max(length(text)) < 700 FROM (SELECT unnest(sentences) AS text FROM senses)", "--format", "csv"), "true")

	// The macros cut a sentence as the program does.
	quoted := printedRows[passage](t, "concordance", path, "thé", "--top", "30")
	cut := printedRows[passage](t, "sql", path, `
		SELECT _passage(text, i, i + 3) AS text, i + _passage_shift(text, i) AS char_start, char_start + 3 AS char_end
		FROM (SELECT text, unnest(range(2000)) AS i FROM sentences JOIN documents USING (doc_id) WHERE year = 1900 AND position = 1)
		WHERE substr(text, i + 1, 3) = 'Thé' ORDER BY i LIMIT 30`)
	if fmt.Sprint(cut) != fmt.Sprint(quoted) {
		t.Errorf("the macros give %v, and the program %v", cut, quoted)
	}
}
