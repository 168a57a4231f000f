package main

import (
	"fmt"
	"math"
	"math/rand/v2"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"lexshift/cmd/lexshift/test/program"
)

// swap lets two words trade places in a text.
func swap(text, a, b string) string { return strings.NewReplacer(a, b, b, a).Replace(text) }

// describeDemo gives each document of the demo a row of metadata.
func describeDemo(t *testing.T, path, header string, row func(year int, author string) string) {
	table := "file," + header + "\n"
	for year := 1900; year < 2000; year++ {
		for _, author := range []string{"a", "b", "c"} {
			table += fmt.Sprintf("%d_%s.txt,%s\n", year, author, row(year, author))
		}
	}
	file := filepath.Join(t.TempDir(), "table.csv")
	program.Check(t, os.WriteFile(file, []byte(table), 0o644))
	lexshift(t, "ingest", path, "--metadata", file)
}

func wantLines(t *testing.T, printed string, patterns ...string) {
	t.Helper()
	for _, pattern := range patterns {
		if !regexp.MustCompile(`(?m)^` + pattern).MatchString(printed) {
			t.Errorf("no line %s in\n%s", pattern, printed)
		}
	}
}

func TestPlantedTurnsAreDated(t *testing.T) {
	t.Parallel()
	path := quickRun(t, editedDemo(t, func(year int, _, text string) string {
		if year >= 1937 {
			text = swap(text, "anchor", "oven")
		}
		if year >= 1975 {
			text = swap(text, "anchor", "nurse")
		}
		if year >= 1944 {
			text = strings.ReplaceAll(text, "sailor", "radar")
		}
		return text
	}))
	lexshift(t, "train", path, "--periods", "1900..1919,1980..1999", "--dim", "24", "--epochs", "3", "--name", "ends")
	for _, run := range []string{"a", "ends"} { // the documents between the periods count
		wantLines(t, lexshift(t, "when", path, "--run", run, "Oven", "radar", "sailor", "cow", "--format", "csv"),
			`oven,1937,193[567],193[789],1937,0(\.0\d*)?,(1|0\.9)`, `radar,1944,.*the word appears`, `sailor,1944,.*the word vanishes`, `cow,,,,,,,no turn stands out`)
	}
	wantLines(t, lexshift(t, "when", path, "anchor", "--show", "turns", "--format", "csv"), "anchor,1937,", "anchor,1975,")
	wantLines(t, lexshift(t, "when", path, "radar", "oven", "--show", "uses", "--format", "csv"), `radar,.*,1,1,1944,`, `oven,.*,1,1,193[78],`)
	wantLines(t, lexshift(t, "rank", path, "--format", "csv"), `\d+,oven,.*,1937,193\d,193\d$`, `\d+,broadcast,.*,1950,19\d\d,195\d$`)
	wantLines(t, lexshift(t, "when", path, "--unit", "year", "--format", "csv"), `oven,1937,`, `mouse,19(49|5[01]),`)

	// The macro gives the curve that the command does, and the command finds the one that was stored.
	type point struct{ Year, Share, Low, High float64 }
	stored := printedRows[point](t, "sql", path, "FROM onset_curve('ends', 'Oven') WHERE turn = 1")
	lexshift(t, "sql", path, "--write", "DELETE FROM onsets; DELETE FROM onset_curves; DELETE FROM onset_uses")
	found := printedRows[point](t, "when", path, "oven", "--show", "curve")
	if len(stored) < 90 || fmt.Sprint(stored) != fmt.Sprint(found[:len(stored)]) {
		t.Errorf("stored %v, found %v", stored, found)
	}
	for _, p := range stored {
		if p.Low > p.Share || p.Share > p.High || math.Abs(p.Share-map[bool]float64{true: 1}[p.Year >= 1937]) > 0.5 {
			t.Errorf("%+v", p)
		}
	}

	for name, c := range map[string]struct {
		date         func(year int) string
		split, onset string
	}{
		"months": {func(year int) string { return fmt.Sprintf("%d-%02d-15", 2010+(year-1900)/12, 1+(year-1900)%12) }, "2014-03", "2013-02"},
		"BC":     {func(year int) string { return fmt.Sprint(year - 1960 + min(1, max(0, year-1959))) }, "-10", "-23"},
	} {
		describeDemo(t, path, "date", func(year int, _ string) string { return c.date(year) })
		lexshift(t, "train", path, "--split="+c.split, "--dim", "24", "--epochs", "3", "--name", name)
		wantLines(t, strings.ReplaceAll(lexshift(t, "when", path, "oven", "--format", "csv"), "'", ""), "oven,"+c.onset+",")
		file := filepath.Join(t.TempDir(), "curve.svg")
		lexshift(t, "plot", path, "when", file, "--word", "oven", "--word", "radar")
		drawn, err := os.ReadFile(file)
		program.Check(t, err)
		program.WantAll(t, string(drawn), map[string]string{"months": ">oven, 2013-02:", "BC": ">oven, 23 BC:"}[name], ">radar, ", map[string]string{"months": ">2012<", "BC": ">40 BC<"}[name])
	}
}

func TestRelationsAndContrasts(t *testing.T) {
	t.Parallel()
	path := quickRun(t, editedDemo(t, func(_ int, author, text string) string {
		if author == "c" {
			return swap(text, "anchor", "oven")
		}
		return text
	}))
	type estimate struct {
		Word, Period, Measure           string
		Value, Difference, Low, High, P float64
		Q                               float64
		Uses                            int
	}

	// Co-occurrence is what SQL counts in the sentences.
	counted := printedRows[estimate](t, "sql", path, `SELECT period, count(*) AS uses, avg(list_contains(tokens[greatest(i - 5, 1):i + 5], 'song')::INT) AS value
		FROM (SELECT period, tokens, generate_subscripts(tokens, 1) AS i FROM concordance('a', 'broadcast')) WHERE tokens[i] = 'broadcast' GROUP BY period ORDER BY period`)
	values := printedRows[estimate](t, "relate", path, "Broadcast", "--to", "song")
	for i, want := range counted {
		if got := values[2+i]; got.Measure != "cooccurrence" || math.Abs(got.Value-want.Value) > 0.002 || got.Uses > want.Uses || got.Uses < want.Uses*98/100 {
			t.Errorf("got %+v, want %+v but for reprints", got, want)
		}
	}
	if early, late := values[0], values[1]; early.High > 0.3 || late.Low < 0.7 {
		t.Errorf("the similarities are %+v", values)
	}
	for _, e := range printedRows[estimate](t, "relate", path, "broadcast", "cow,barn", "--to", "song,piano", "--against", "barn", "--show", "change") {
		if moved := e.Low > 0 && e.P < 0.001; moved != (e.Word == "broadcast") {
			t.Errorf("%+v", e)
		}
	}
	steps := printedRows[estimate](t, "relate", path, "broadcast", "--to", "song", "--every", "25", "--unit", "year")
	if len(steps) != 8 || steps[1].Period != "1925..1949" || steps[1].High > 0.3 || steps[2].Low < 0.7 {
		t.Errorf("in steps: %+v", steps)
	}
	if top := printedRows[estimate](t, "relate", path, "--to", "song", "--against", "barn", "--top", "1"); len(top) != 1 || top[0].Word != "broadcast" || top[0].Q > 0.001 {
		t.Errorf("the vocabulary's first is %+v", top)
	}

	// These fields come after the run. One only leans on the period, in which broadcast differs.
	random := rand.New(rand.NewPCG(1, 1))
	describeDemo(t, path, "author,leaning", func(year int, author string) string {
		return fmt.Sprint(author, ",", (year >= 1950) == (random.IntN(5) > 0))
	})
	lookup := filepath.Join(t.TempDir(), "regions.csv")
	program.Check(t, os.WriteFile(lookup, []byte("Author;Region\nA;south\nb;south\nc;north\n"), 0o644))
	lexshift(t, "ingest", path, "--metadata", lookup)
	// Three authors cannot show that their regions differ, so the question is about these very texts.
	ranked := printedRows[estimate](t, "contrast", path, "--by", "region", "--within", "period", "--top", "2", "--unit", "document")
	if words := ranked[0].Word + ranked[1].Word; words != "anchoroven" && words != "ovenanchor" || ranked[1].Q > 0.001 || ranked[1].Low < 0.5 {
		t.Errorf("the regions differ most in %+v", ranked)
	}
	mixed, fixed := printedRows[estimate](t, "contrast", path, "broadcast", "--by", "leaning")[0], printedRows[estimate](t, "contrast", path, "broadcast", "--by", "leaning", "--within", "decade")[0]
	if mixed.P > 0.001 || fixed.P < 0.01 || fixed.Low > 0 || fixed.High < 0 {
		t.Errorf("with the mix of decades %+v, and without it %+v", mixed, fixed)
	}
	all, small := printedRows[estimate](t, "contrast", path, "--by", "leaning", "--within", "period", "--top", "0"), 0
	for _, e := range all {
		if e.P < 0.05 {
			small++
		}
	}
	if len(all) < 100 || small == 0 || small > len(all)/8 {
		t.Errorf("%d of %d have a p under .05 by chance", small, len(all))
	}
	wantLines(t, lexshift(t, "contrast", path, "oven", "--by", "author", "--groups", "C,a", "--show", "collocates", "--top", "20", "--format", "csv"), "oven,c,a,ship,", "oven,a,c,bread,")
	wantLines(t, lexshift(t, "contrast", path, "oven", "--by", "region", "--show", "uses", "--format", "csv"), `oven,.*_c\.txt.*oven.*,north,south$`, `oven,.*_[ab]\.txt.*oven.*,south,north$`)
	wantLines(t, lexshift(t, "info", path, "--by", "region", "--format", "csv"), "1900..1949,north,50,")
	lexshift(t, "analyse", path, "--unit", "region")
}
