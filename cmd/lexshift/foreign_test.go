package main

import (
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"lexshift/cmd/lexshift/internal/demo"
	"lexshift/cmd/lexshift/test/program"
	"lexshift/internal/say"
)

func TestQuotationsInAnotherLanguageAreACauseAndCanBeLeftOut(t *testing.T) {
	skipUnlessLong(t)
	t.Parallel()
	random := rand.New(rand.NewPCG(1, 2))
	french := strings.Fields("le de et les une que je il vous est pas dans toujours maison rivière heureux voulez château beaucoup")
	path := quickRun(t, editedDemo(t, func(year int, _, text string) string {
		if year < demo.Split {
			return text
		}
		var words []string
		for _, at := range random.Perm(len(french))[:10] {
			words = append(words, french[at])
		}
		return fmt.Sprintf("%s\n\nThen %s cow %s.\n", text, strings.Join(words[:5], " "), strings.Join(words[5:], " "))
	}))
	if ranking := lexshift(t, "rank", path, "--cause", "language", "--format", "csv"); !regexp.MustCompile(`,cow,.*,language,.*in passages of another language: 1[45]\d of`).MatchString(ranking) {
		t.Errorf("the words with the cause language are\n%s", ranking)
	}
	program.WantAll(t, lexshift(t, "explain", path, "cow"), "through another language")

	lexshift(t, "train", path, "--like", "a", "--skip-foreign", "--name", "b")
	lexshift(t, "analyse", path, "--run", "b", "--min-score", "3", "--name", "c")
	type row struct{ Passages, Lost, Listed, Uses, Lines, Collocates, Causes, Reopened float64 }
	r := printedRows[row](t, "sql", path, `SELECT count(*) AS passages, sum(tokens)::DOUBLE AS listed,
		(SELECT sum(if(run = 'a', tokens, -tokens))::DOUBLE FROM periods WHERE run IN ('a', 'b')) AS lost,
		(SELECT sum(count)::DOUBLE FROM vocabulary WHERE run = 'b' AND word = 'cow') AS uses,
		(SELECT sum(uses)::DOUBLE FROM concordance('b', 'cow')) AS lines,
		(SELECT count(*) FROM collocates('b', 'cow') WHERE contains(collocate, 'vous')) AS collocates,
		(SELECT count(*) FROM causes WHERE run = 'b' AND language_b > 0) AS causes,
		(SELECT count(*) FROM changes b JOIN changes c USING (word) WHERE b.run = 'b' AND c.run = 'c' AND b.p <> c.p) AS reopened
		FROM foreign_passages WHERE run = 'b'`)[0]
	if r.Passages != 150 || r.Lost != r.Listed || r.Lines != r.Uses || r.Collocates+r.Causes+r.Reopened > 0 {
		t.Errorf("%+v", r)
	}
	leftIn := "co? has " + say.Number(int(r.Uses)) + " uses in the texts of the run b"
	program.WantAll(t, said(t, "uses", path, "co?", "--run", "b", "--show", "random"), leftIn)
	report := filepath.Join(t.TempDir(), "b.html")
	lexshift(t, "report", path, report, "--run", "b", "--top", "1")
	page, err := os.ReadFile(report)
	program.Check(t, err)
	program.WantAll(t, string(page), "--skip-foreign", "were left out", "150 passages")

	// These read the settings of every run, and must not fail for those of a run that is not asked about.
	const ofOtherRuns = `SELECT (SELECT count(*) FROM foreign_passages WHERE run = (SELECT 'b')),
		(SELECT count(*) FROM appearances WHERE run IN ('a', 'b')), (SELECT count(note) FROM word_changes('b', ['cow', 'no such']))`
	before := lexshift(t, "sql", path, ofOtherRuns)
	lexshift(t, "sql", path, "--write", `UPDATE runs SET params = json_merge_patch(params, '{"min_count": "x", "models": "x", "phrases": "x",
		"analyses": "x", "rule": {"max_q": "x"}, "normalisation": {"spelling": {"version": "x"}}}') WHERE run = 'c'`)
	if after := lexshift(t, "sql", path, ofOtherRuns); after != before {
		t.Errorf("beside a run with odd settings, the others give\n%s\nand not\n%s", after, before)
	}
}

func TestWhatTEIMarksIsLeftOutUnderEveryKindOfMethod(t *testing.T) {
	t.Parallel()
	skipIfShort(t)
	folder := t.TempDir()
	for year := 1900; year < 1924; year++ {
		body := strings.Repeat(fmt.Sprintf(`<p>She said <foreign>le pain est bon</foreign> and the pain of %d went. <foreign>Très bien.</foreign></p>`, year), 4)
		if year%12 == 0 {
			body = `<p xml:lang="fr">Tout le pain est ici.</p>`
		}
		text := `<TEI xml:lang="en"><text><body>` + body + `</body></text></TEI>`
		program.Check(t, os.WriteFile(filepath.Join(folder, fmt.Sprint(year, ".xml")), []byte(text), 0o644))
	}
	path, words := filepath.Join(t.TempDir(), "a.duckdb"), filepath.Join(t.TempDir(), "words.txt")
	program.Check(t, os.WriteFile(words, []byte("pain\n"), 0o644))
	lexshift(t, "ingest", path, folder, "--lang", "en")
	for method, flags := range map[string]string{"sgns-op": "", "glove-vi": "", "elmo": "--filters 16 --negative 4"} {
		lexshift(t, append([]string{"train", path, "--words", words}, strings.Fields("--split 1912 --skip-foreign --min-tokens 1 --dim 8 --epochs 1 --method "+method+" --name "+method+" "+flags)...)...)
		type use struct {
			Start int `json:"char_start"`
		}
		found := printedRows[use](t, "concordance", path, "pain", "--run", method, "--top", "0")
		for _, u := range found {
			if want := len("She said le pain est bon and the "); u.Start != want || len(found) != 88 {
				t.Fatalf("%s: one of %d uses is at %d, and not at %d", method, len(found), u.Start, want)
			}
		}
		if len(found) == 0 {
			t.Errorf("%s has no uses", method)
		}
	}

	// Marks that cover most of the text cannot be of another language than its own.
	lexshift(t, "ingest", path, folder, "--lang", "de", "--corpus", "mistaken")
	lexshift(t, append([]string{"train", path}, strings.Fields("--corpus mistaken --split 1912 --skip-foreign --min-tokens 1 --dim 8 --name m")...)...)
	program.WantAll(t, lexshift(t, "sql", path, "FROM run_warnings WHERE run = 'm'", "--format", "csv"), "those marks are ignored")
}

func TestTranslationsBesideTheirOriginalsAreNamedAndCanBeLeftOut(t *testing.T) {
	t.Parallel()
	folder := t.TempDir()
	write := func(name, header, language, sentence string, times int) {
		text := fmt.Sprintf(`<TEI><teiHeader xml:lang="eng"><profileDesc><langUsage><language ident="%s"/></langUsage></profileDesc></teiHeader>
			<text><body><div xml:lang="%s"><p>%s</p></div></body></text></TEI>`, header, language, strings.Repeat(sentence, times))
		program.Check(t, os.WriteFile(filepath.Join(folder, name), []byte(text), 0o644))
	}
	for year := 1900; year < 1908; year++ {
		write(fmt.Sprint(year, "-lat.xml"), "la", "lat", fmt.Sprintf("Molina anno %d in ripa stat. ", year), 30)
	}
	write("1901-eng.xml", "la", "eng", "The mill stands on the bank. ", 20)
	write("1905-eng.xml", "en", "", "The wheel turns in the race. ", 20)
	write("1950-eng.xml", "en", "", "The miller sleeps in the loft. ", 20)
	for _, flags := range [][]string{nil, {"--lang", "la"}} {
		path := filepath.Join(t.TempDir(), "a.duckdb")
		program.WantAll(t, said(t, append([]string{"ingest", path, folder}, flags...)...), "3 documents in en", "--skip-foreign")
		train := func(more string) []string {
			return append([]string{"train", path}, strings.Fields("--min-tokens 1 --dim 8 --epochs 1 "+more)...)
		}
		program.WantAll(t, said(t, train("--split 1904 --no-test --name mixed")...), "takes 3 documents in another language than la", "1905-eng.xml (en)")
		program.WantAll(t, said(t, train("--split 1904 --skip-foreign --name latin")...), "Left out the text of 3 documents", "60 passages", "360 tokens")
		type row struct{ English, Tokens, Empty float64 }
		r := printedRows[row](t, "sql", path, `SELECT count(*) FILTER (word = 'the') AS english, sum(count)::DOUBLE AS tokens,
			(SELECT count(*) FROM reprints JOIN foreign_spans USING (run, doc_id, position) WHERE run = 'latin') AS empty FROM vocabulary WHERE run = 'latin'`)[0]
		if r != (row{Tokens: 8 * 30 * 6}) {
			t.Errorf("%v: %+v", flags, r)
		}
		program.WantAll(t, attempt(t, train("--split 1940 --skip-foreign")...).stderr, "--skip-foreign leaves 0 tokens")

		lexshift(t, "ingest", path, "--metadata", program.WriteFile(t, "table.csv", "file,text_language\n1902-lat.xml,ita\n"))
		program.WantAll(t, said(t, train("--split 1904 --skip-foreign")...), "Left out the text of 4 documents", "1902-lat.xml (it)")
	}
}
