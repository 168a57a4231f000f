package main

import (
	"errors"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"lexshift/cmd/lexshift/internal/demo"
)

func TestELMoFindsThePlantedSenses(t *testing.T) {
	skipUnlessLong(t)
	t.Parallel()
	texts, path, words := t.TempDir(), filepath.Join(t.TempDir(), "a.duckdb"), filepath.Join(t.TempDir(), "words.txt")
	if err := errors.Join(demo.Write(texts, 1), os.WriteFile(words, []byte("mouse, cloud, virus, broadcast, consumption, suit, guitar, plough\n"), 0o644)); err != nil {
		t.Fatal(err)
	}
	const flags = "--split 1950 --method elmo --dim 64 --filters 256 --highways 1 --epochs 6 --negative 64 --rate 0.008 --max-uses 100 --name elmo"
	lexshift(t, append([]string{"run", path, texts, "--words", words}, strings.Fields(flags)...)...)
	for _, query := range []string{
		`SELECT count(*) = 2 AND max(perplexity / unigram_perplexity) < 0.5 FROM losses WHERE run = 'elmo' AND epoch = 6`,
		`SELECT count(*) = 8 AND bool_and((q < 0.05) = (word NOT IN ('guitar', 'plough'))) AND bool_or(changed) FROM changes WHERE model = 'elmo-post'`,
		`SELECT list(word || ' ' || status ORDER BY word, status) = ['broadcast lost', 'cloud gained', 'consumption lost', 'mouse gained', 'suit lost', 'virus gained'] FROM (SELECT DISTINCT word, status FROM senses WHERE model = 'elmo-post' AND status <> 'kept' AND (word, status) <> ('broadcast', 'gained'))`,
		`SELECT min(early.share) < 0.25 AND max(late.share) > 0.95 FROM senses early JOIN senses late USING (run, model, word, sense)
			WHERE model = 'elmo-post' AND word = 'broadcast' AND early.period < late.period AND late.share > 0.5`,
	} {
		if got := lexshift(t, "sql", path, query, "--format", "csv"); !strings.HasSuffix(got, "\ntrue\n") {
			t.Errorf("this does not hold: %s", query)
		}
	}
	gained := regexp.MustCompile(`(?m)^elmo-post +\d +gained +1900..1949: \d%, 1950..1999: [3-7]\d% .*(screen|program|router|disk|compiled|digital)`)
	if got := lexshift(t, "explain", path, "mouse"); !gained.MatchString(got) {
		t.Errorf("explain shows no gained sense:\n%s", got)
	}
}
