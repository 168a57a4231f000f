package main

import (
	"fmt"
	"math"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"lexshift/cmd/lexshift/test/program"
)

// The run's periods are 1920..1939 and 1960..1979, in a corpus of 1900 to 1999.
func TestYearsAreThoseOfTheWholeCorpus(t *testing.T) {
	skipUnlessLong(t)
	t.Parallel()
	texts := editedDemo(t, func(year int, author, text string) string {
		if year >= 1910 {
			text = swap(text, "anchor", "oven")
		}
		for word, isUsed := range map[string]bool{
			"zeppelin": year < 1912, "glasnost": year >= 1944 && year < 1952, "podcast": year >= 1988, "hapax": year == 1955 && author == "a",
			"radar": year >= 1950 && year < 1990 || year == 1903 && author == "b", "radars": (year == 1901 || year == 1970) && author == "a",
			"sonar beam": year >= 1950 && year < 1995 || year == 1907 && author == "c", "sonar beams": (year == 1905 || year == 1970) && author == "c",
			"beam sonar": year == 1902,
		} {
			if isUsed {
				text += fmt.Sprintf(" The %s came in %d%s.", word, year, author)
			}
		}
		return text
	})
	folder := t.TempDir()
	path, phrases, lemmas := filepath.Join(folder, "a.duckdb"), filepath.Join(folder, "phrases.txt"), filepath.Join(folder, "lemmas.csv")
	program.Check(t, os.WriteFile(phrases, []byte("sonar beam\n"), 0o644))
	program.Check(t, os.WriteFile(lemmas, []byte("form,lemma\nradars,radar\nbeams,beam\n"), 0o644))
	flags := []string{"--periods", "1920..1939,1960..1979", "--dim", "24", "--epochs", "3", "--phrases", phrases}
	lexshift(t, append([]string{"run", path, texts, "--name", "a"}, flags...)...)

	t.Run("when", func(t *testing.T) {
		wantLines(t, lexshift(t, "when", path, "zeppelin", "glasnost", "podcast", "hapax", "radar", "oven", "--show", "turns", "--format", "csv"),
			`zeppelin,1912,.*,the word vanishes; this is outside`, `podcast,1988,.*,the word appears; this is outside`,
			`glasnost,1944,1944,1944,1944,0,1,the word appears; it also turns in 1952: the word vanishes,`, `glasnost,1952,1952,1952,1952,1,0,`,
			`hapax,,.*1 dated use \(1955\)`, `radar,1950,.*the word appears \(but its first use is in 1903\)`, `radar,1990,`, `oven,19(09|10|11),`)
		wantLines(t, lexshift(t, "when", path, "radar", "--show", "uses", "--format", "csv"), `radar,.*,1,1,1903,`)

		type point struct{ Year, Share, Fitted float64 }
		stored := printedRows[point](t, "sql", path, "FROM onset_curve('a', 'mouse') WHERE turn = 1")
		found := printedRows[point](t, "when", path, "mouse", "--unit", "document", "--show", "curve")
		if len(stored) < 90 || stored[0].Year > 1902 || stored[len(stored)-1].Year < 1997 || len(found) < len(stored) {
			t.Fatalf("stored %v, found %v", stored, found)
		}
		for i := range stored {
			if stored[i] != found[i] {
				t.Errorf("stored %v, found %v", stored[i], found[i])
			}
		}
	})
	const years = "SELECT word, first_year, earliest_year, last_year, first_in_period FROM appearances WHERE run = "
	t.Run("first and last", func(t *testing.T) {
		wantLines(t, lexshift(t, "sql", path, years+"'a'", "--format", "csv"), "radar,1903,1903,1989,1960", "sonar beam,1907,1907,1994,1960")
		wantLines(t, lexshift(t, "sql", path, "--format", "csv",
			"SELECT w, period, first_year, last_year, first_in_period FROM unnest(['Radar', 'sonar beam']) u(w), trajectory('a', u.w)"),
			"Radar,1920..1939,1903,1989,$", "Radar,1960..1979,1903,1989,1960", "sonar beam,1960..1979,1907,1994,1960")
		program.WantAll(t, lexshift(t, "explain", path, "radar"), "its first use is in 1903 (1903_b) and its last in 1989")
		program.WantAll(t, lexshift(t, "explain", path, "radar*"), "its first use is in 1901 (1901_a) and its last in 1989")
		site := pagesOf(t, path)
		program.WantAll(t, site.Page(t, "/appearances?run=a"), ">1903<", ">1989<")
		program.WantAll(t, site.Page(t, "/word?run=a&word=radar"), "its first use is in 1903")
	})
	t.Run("steps", func(t *testing.T) {
		wantLines(t, lexshift(t, "relate", path, "mouse", "--to", "cow", "--every", "60", "--format", "csv"),
			"mouse,1900..1919,", "mouse,1920..1979,", "mouse,1980..1999,")
	})
	t.Run("lemmas and where", func(t *testing.T) {
		lexshift(t, append([]string{"train", path, "--name", "b", "--lemmas", lemmas, "--where", "year < 1990"}, flags...)...)
		wantLines(t, lexshift(t, "sql", path, years+"'b'", "--format", "csv"), "radar,1901,1901,1989,1960", "sonar beam,1905,1905,1994,1960")
		wantLines(t, lexshift(t, "when", path, "glasnost", "--format", "csv"), `glasnost,1944,.*only the texts within the run's --where were read`)
	})
	t.Run("dropped documents", func(t *testing.T) {
		lexshift(t, "drop", path, "--document", "1903_b.txt")
		wantLines(t, lexshift(t, "sql", path, years+"'a'", "--format", "csv"), "radar,1950,1950,1989,1960")
		if curve := lexshift(t, "when", path, "mouse", "--run", "a", "--show", "curve", "--format", "csv"); !strings.Contains(curve, ",1,1999,") {
			t.Errorf("the curve is\n%s", curve)
		}
	})
}

func TestWhenReadsTextsThatCameLaterWithinAPeriod(t *testing.T) {
	t.Parallel()
	texts := editedDemo(t, func(year int, _, text string) string {
		if year >= 1970 {
			text += " The glasnost came."
		}
		return text
	})
	path := filepath.Join(t.TempDir(), "a.duckdb")
	lexshift(t, "run", path, texts, "--every", "50", "--dim", "24", "--epochs", "3")
	onsets := func() string { return lexshift(t, "sql", path, "FROM onsets ORDER BY ALL", "--format", "csv") }
	stored := onsets()
	for name, text := range map[string]string{"1905_z.txt": "A zebra saw glasnost.", "1912_z.txt": "A zebra ran.", "1980_a.txt": "Now glasnost is here."} {
		program.Check(t, os.WriteFile(filepath.Join(texts, name), []byte(text), 0o600))
	}
	lexshift(t, "ingest", path, texts, "--replace")

	wantLines(t, lexshift(t, "when", path, "zebra", "glasnost", "--format", "csv"),
		`zebra,.*2 dated uses \(1905 to 1912\)`, `glasnost,1970,.*its first use is in 1905.*replaced or dropped since the run`)
	documents := map[int]int{}
	for _, point := range printedRows[struct{ Year, Count int }](t, "when", path, "glasnost", "--show", "curve") {
		documents[point.Year] = point.Count
	}
	if documents[1905] != 4 || documents[1980] != 3 {
		t.Errorf("the curve has %d documents in 1905 and %d in 1980, want 4 and 3", documents[1905], documents[1980])
	}
	if onsets() != stored {
		t.Error("the stored onsets have changed")
	}
}

func TestWhenDatesAnewOnceTheCorpusHasMoreYears(t *testing.T) {
	t.Parallel()
	texts := editedDemo(t, func(_ int, _, text string) string { return text })
	later, err := filepath.Glob(filepath.Join(texts, "19[89]?_?.txt"))
	program.Check(t, err)
	aside := t.TempDir()
	for _, file := range later {
		program.Check(t, os.Rename(file, filepath.Join(aside, filepath.Base(file))))
	}
	path := filepath.Join(t.TempDir(), "a.duckdb")
	lexshift(t, "ingest", path, texts)
	lexshift(t, "train", path, "--every", "50", "--dim", "24", "--epochs", "3")
	program.WantAll(t, svgOf(t, path, "trajectory", "--word", "mouse"), ">1950..1979<")
	wantLines(t, lexshift(t, "sql", path, "SELECT max(year) FROM onset_curves WHERE word = 'mouse'", "--format", "csv"), "1979")
	lexshift(t, "ingest", path, aside)
	wantLines(t, lexshift(t, "when", path, "mouse", "--show", "curve", "--format", "csv"), `mouse,.*,1,199\d,`)
}

func TestEachWaveOfAWordIsATurn(t *testing.T) {
	t.Parallel()
	// Every year has ten texts, and each word is in so many of them.
	table := "year,text\n"
	for year := 1900; year < 2000; year++ {
		from := func(first, texts int) int { return texts * min(1, max(0, year-first+1)) }
		for i := range 10 {
			table += fmt.Sprintf("%d,The cat saw a dog on day %d%d", year, year, i)
			for word, texts := range map[string]int{
				"radar": from(1940, 1) + from(1970, 9), "sailor": 10 - from(1930, 9) - from(1960, 1), "guitar": from(1920, 3) + from(1950, 3) + from(1980, 4),
				"comet": from(1902, 2) - from(1907, 2) + from(1970, 10), "oven": max(0, year-1930) / 5,
			} {
				if i < texts {
					table += fmt.Sprintf(". %s %d%d", strings.ToUpper(word), year, i)
				}
			}
			table += ".\n"
		}
	}
	path := ingested(t, table)
	lexshift(t, "train", path, "--periods", "1900..1919,1980..1999", "--dim", "8", "--epochs", "1")
	turns := lexshift(t, "when", path, "radar", "sailor", "guitar", "comet", "oven", "--show", "turns", "--format", "csv")
	wantLines(t, turns,
		`radar,1940,.*,0,0\.1,the word appears; it also turns in 1970: the word becomes more common`, `radar,1970,.*,0\.1,1,`,
		`sailor,1930,.*,the word becomes rarer; it also turns in 1960: the word vanishes`, `sailor,1960,`,
		`guitar,1920,.*,the word appears; it also turns`, `comet,1970,.*,the word becomes more common`)
	if strings.Count(turns, "\noven,") != 1 {
		t.Errorf("a steady rise is cut into waves:\n%s", turns)
	}
	for _, p := range printedRows[struct{ Year, Share, Fitted float64 }](t, "when", path, "radar", "--show", "curve") {
		if math.Abs(p.Fitted-p.Share) > 0.01 {
			t.Errorf("the fit misses %+v", p)
		}
	}
}
