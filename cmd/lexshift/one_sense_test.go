package main

import (
	"fmt"
	"math"
	"math/rand/v2"
	"net/http"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"lexshift/cmd/lexshift/test/program"
)

// writeMice writes a text for each year of the 1900s. In each, mouse is thrice an animal, and from 1950 also twice a device,
// which stands near cable. Every second text is of the party red.
func writeMice(t *testing.T, folder string) (metadata string) {
	program.Check(t, os.Mkdir(folder, 0o755))
	random := rand.New(rand.NewPCG(1, 2))
	farm, office := strings.Fields("cow barn hay field goat plough fence grain"), strings.Fields("disk screen wire code file chip pixel byte")
	sentence := func(topic []string, middle string) string {
		word := func() string { return topic[random.IntN(len(topic))] }
		return fmt.Sprintf("The %s %s %s %s %s %s %s.\n", word(), word(), word(), middle, word(), word(), word())
	}
	table := "file,party\n"
	for year := 1900; year < 2000; year++ {
		var text string
		for i := range 3 {
			text += sentence(farm, "mouse") + sentence(office, "cable") + sentence(farm, "cart")
			if year >= 1950 && i > 0 {
				text += sentence(office, "mouse cable")
			}
		}
		program.Check(t, os.WriteFile(filepath.Join(folder, fmt.Sprint(year, ".txt")), []byte(text), 0o644))
		table += fmt.Sprintf("%d.txt,%s\n", year, []string{"red", "blue"}[year%2])
	}
	return program.WriteFile(t, "parties.csv", table)
}

// labelMice labels every use that the entry of mouse has read as animal or device, by its sentence.
func labelMice(t *testing.T, path string, flags ...string) {
	type use struct{ ID, Text string }
	labels := "id,sense\n"
	for _, u := range printedRows[use](t, append([]string{"senses", path, "mouse", "--model", "corpus", "--show", "uses", "--top", "0"}, flags...)...) {
		sense := "animal"
		if strings.Contains(u.Text, "cable") {
			sense = "device"
		}
		labels += u.ID + "," + sense + "\n"
	}
	lexshift(t, "annotate", path, "import", program.WriteFile(t, "ana.csv", labels))
}

// mice has the texts of writeMice, the run a, and an entry of mouse whose uses all have labels.
var mice = &fixture{name: "mice", build: func(t *testing.T, path string) {
	texts := filepath.Join(filepath.Dir(path), "texts")
	lexshift(t, "ingest", path, texts, "--metadata", writeMice(t, texts))
	lexshift(t, "train", path, "--split", "1950", "--dim", "8", "--epochs", "5", "--sample", "0", "--name", "a", "--count-reprints")
	labelMice(t, path)
}}

func wantRefusal(t *testing.T, message string, args ...string) {
	t.Helper()
	if ended := attempt(t, args...); ended.status == 0 || !strings.Contains(ended.stderr, message) {
		t.Errorf("lexshift %q should fail with %q: %v", args, message, ended)
	}
}

type senseCount struct {
	Sense      string
	Count      *int
	PerMillion float64 `json:"per_million"`
	Low, High  float64
	Tokens     int
}

func TestQuestionsKeepToOneSense(t *testing.T) {
	t.Parallel()
	path := mice.copy(t)
	type line struct{ Text string }
	for _, more := range [][]string{nil, {"--run", "a"}, {"--period", "1950..1999", "--order", "left"}} {
		lines := printedRows[line](t, append([]string{"concordance", path, "Mouse", "--sense", "Device"}, more...)...)
		if len(lines) != 100 || strings.Count(fmt.Sprint(lines), "mouse cable") != 100 {
			t.Errorf("with %q the device has %d lines: %.300v", more, len(lines), fmt.Sprint(lines))
		}
	}
	program.WantAll(t, said(t, "concordance", path, "mouse", "--sense", "device"), "100 of its 400 uses", "the whole corpus")

	counts := printedRows[senseCount](t, "frequency", path, "mouse", "--sense", "device", "--every", "50")
	if len(counts) != 2 || *counts[0].Count != 0 || *counts[1].Count != 100 || counts[1].Sense != "device" {
		t.Errorf("the device's counts are %+v", counts)
	}
	wantLines(t, lexshift(t, "sql", path, "SELECT sense, count, share FROM sense_frequency('Mouse', every := 50) ORDER BY ALL", "--format", "csv"),
		"animal,150,0.6", "animal,150,1", "device,0,0", "device,100,0.4")

	type relation struct {
		Period, Measure string
		Value           *float64
		Uses            int
	}
	for sense, want := range map[string]float64{"device": 1, "animal": 0} {
		rows := printedRows[relation](t, "relate", path, "mouse", "--sense", sense, "--to", "cable")
		last := rows[len(rows)-1]
		if last.Measure != "cooccurrence" || math.Abs(*last.Value-want) > 1e-9 || last.Uses != 150-50*int(want) {
			t.Errorf("the %s stands near cable in %v of %d uses", sense, *last.Value, last.Uses)
		}
	}
	wantLines(t, lexshift(t, "sql", path, "SELECT count(*) FROM sense_uses WHERE sense = 'device'", "--format", "csv"), "100")
	type difference struct {
		Word  string
		UsesA int `json:"uses_a"`
		UsesB int `json:"uses_b"`
	}
	if rows := printedRows[difference](t, "contrast", path, "mouse", "--sense", "device", "--by", "party"); rows[0] != (difference{"mouse (device)", 50, 50}) {
		t.Errorf("the contrast is of %+v", rows)
	}

	wantRefusal(t, "make one with lexshift senses DB cow", "frequency", path, "cow", "--sense", "1")
	wantRefusal(t, "make one with lexshift senses DB 'c*w'", "concordance", path, "c*w", "--sense", "1")
	wantRefusal(t, `no sense "bird"; it has`, "relate", path, "mouse", "--sense", "bird", "--to", "cow")
	wantRefusal(t, "belongs to one word", "frequency", path, "mouse", "cow", "--sense", "device")
	wantRefusal(t, "belongs to one word", "relate", path, "--to", "mouse", "--sense", "device")
	wantRefusal(t, "--sense is empty", "contrast", path, "mouse", "--by", "party", "--sense", "")

	lexshift(t, "ingest", path, program.WriteFile(t, "2005.txt", "A disk and a mouse cable with a screen."))
	for _, command := range [][]string{{"concordance"}, {"frequency"}, {"when"}, {"relate", "--to", "cow"}, {"contrast", "--by", "party"}} {
		wantRefusal(t, "up to date with lexshift senses DB mouse", append(command, path, "mouse", "--sense", "device")...)
	}
	wantRefusal(t, "brings it up to date", "sql", path, "FROM sense_frequency('mouse')")
	program.WantAll(t, lexshift(t, "info", path, "--format", "csv"), "main,mouse,2,400,400,400,corpus,false")
}

func TestAConcordanceSaysWhoseSenseItTakes(t *testing.T) {
	t.Parallel()
	path := smallRuns.copy(t)
	drawn := filepath.Join(t.TempDir(), "drawn.jsonl")
	lexshift(t, "annotate", path, "export", drawn, "mouse", "--uses", "2", "--run", "halves")
	type use struct {
		ID string `json:"sentence_id"`
	}
	labels := "id,sense\n"
	for _, u := range printedRows[use](t, "sql", path, "SELECT identifier AS sentence_id FROM judged_uses") {
		labels += u.ID + ",pet\n"
	}
	lexshift(t, "annotate", path, "import", program.WriteFile(t, "ana.csv", labels))
	program.WantAll(t, said(t, "concordance", path, "mouse", "--sense", "pet"), "4 of 4 uses", "run halves")
	ofRun := lexshift(t, "concordance", path, "mouse", "--sense", "1", "--run", "uses")

	lexshift(t, "senses", path, "mouse", "--model", "corpus")
	program.WantAll(t, said(t, "concordance", path, "mouse", "--sense", "pet"), "The entry of mouse", `"judged: pet"`, "the whole corpus")
	program.WantAll(t, said(t, "concordance", path, "mouse", "--sense", "judged: pet"), "4 of 4 uses", "run halves")
	program.WantAll(t, said(t, "concordance", path, "mouse", "--sense", "1", "--run", "uses"), "is that of the run uses", ofRun)
}

func TestPagesKeepToOneSense(t *testing.T) {
	t.Parallel()
	site := pagesOf(t, mice.copy(t))
	for _, page := range []string{"/sentences?word=mouse", "/frequency?query=mouse", "/relate?words=mouse&to=cable", "/contrast?words=mouse&by=party"} {
		program.WantAll(t, site.Page(t, page), `<option value="device" >`)
		program.WantAll(t, site.Page(t, page+"&sense=Device"), `<option value="device" selected>`, "mouse (device)", "100 of its 400 uses")
		program.WantAll(t, site.Page(t, page+"&sense=bird"), `role="alert"`, "has no sense", `<option value="bird" selected>`)
	}
	table, header := site.Get(t, http.StatusOK, "/sentences?word=mouse&sense=device&csv=uses")
	if name := header.Get("Content-Disposition"); strings.Count(table, "\n") != 101 || !strings.Contains(name, "mouse_device") {
		t.Errorf("%s has %d lines", name, strings.Count(table, "\n"))
	}
	program.WantAll(t, site.Page(t, "/figure/frequency.svg?query=mouse&sense=device"), "mouse (device)")
}

func TestTheFrequencyOfASenseAllowsForItsSample(t *testing.T) {
	t.Parallel()
	path := mice.copy(t)
	whole := printedRows[senseCount](t, "frequency", path, "mouse", "--sense", "device", "--every", "50")
	lexshift(t, "sql", path, "--write", `DELETE FROM entry_uses WHERE lot >= 0.25 OR doc_id IN (SELECT doc_id FROM documents WHERE year = 1960);
		UPDATE entry_uses SET weight = 4`)
	sampled := printedRows[senseCount](t, "frequency", path, "mouse", "--sense", "device", "--every", "50")
	want := lexshift(t, "sql", path, "SELECT round(250 * avg((sense = 'device')::INT))::INT AS n FROM sense_uses WHERE year >= 1950", "--format", "csv")
	wantLines(t, want, fmt.Sprint(*sampled[1].Count))
	wantLines(t, lexshift(t, "sql", path, "SELECT max(count) AS n FROM sense_frequency('mouse', every := 50) WHERE sense = 'device'", "--format", "csv"),
		fmt.Sprint(*sampled[1].Count))
	late, truth := sampled[1], whole[1]
	if late.Tokens != truth.Tokens || late.Low > truth.PerMillion || late.High < truth.PerMillion || late.High-late.Low < 1.5*(truth.High-truth.Low) {
		t.Errorf("a quarter of the uses give %+v, and all give %+v", late, truth)
	}
	if ratio := sampled[0].High / whole[0].High; math.Abs(ratio-4) > 2 {
		t.Errorf("without a use, the sample's upper bound is %v times that of all uses", ratio)
	}
	if unread := printedRows[senseCount](t, "frequency", path, "mouse", "--sense", "device")[60]; unread.Count != nil {
		t.Errorf("a year without a read use has the count %d", *unread.Count)
	}
	program.WantAll(t, said(t, "concordance", path, "mouse", "--sense", "device"), "a sample of the 400 in the corpus")
}

func TestWhenDatesASense(t *testing.T) {
	t.Parallel()
	path := mice.copy(t)
	type attested struct {
		Sense, Role string
		Year        int
	}
	got := fmt.Sprint(printedRows[attested](t, "when", path, "mouse", "--show", "uses"))
	program.WantAll(t, got, "{device first 1950}", "{animal last 1999}")

	lexshift(t, "drop", path, "a")
	type turn struct {
		Sense, Kind string
		Onset       int
		After       float64 `json:"share_after"`
	}
	for _, want := range []turn{{"device", "rises", 1950, 0.4}, {"animal", "fades", 1950, 0.6}} {
		if got := printedRows[turn](t, "when", path, "mouse", "--sense", want.Sense); len(got) != 1 || got[0] != want {
			t.Errorf("got %+v, want %+v", got, want)
		}
	}
	program.WantAll(t, fmt.Sprint(printedRows[turn](t, "senses", path, "mouse")), "{device sense 1950 0}")
	if got := fmt.Sprint(printedRows[attested](t, "when", path, "mouse", "--sense", "device", "--show", "uses")); got != "[{device first 1950}]" {
		t.Errorf("the first uses are %s", got)
	}
	program.WantAll(t, lexshift(t, "when", path, "mouse", "--sense", "device", "--show", "curve", "--format", "csv"), "1949,,3,0,", "1950,,5,0.4,")
	program.WantAll(t, said(t, "when", path, "mouse", "--sense", "device", "--unit", "party"), "no turn stands out")
	wantRefusal(t, "colour", "when", path, "mouse", "--sense", "device", "--unit", "colour")
}

func TestAnEntryIsKeptWholeUntilItIsDropped(t *testing.T) {
	t.Parallel()
	path := mice.copy(t)
	ask := func(query string) string { return lexshift(t, "sql", path, query, "--format", "csv") }
	const verdicts = "SELECT changed, c.* FROM causes c JOIN changes USING (run, word) WHERE run = 'a' ORDER BY word"
	first := ask(verdicts)
	lexshift(t, "senses", path, "--words", program.WriteFile(t, "words.txt", "mouse\n"))
	lexshift(t, "senses", path, "mouse", "--name", "device=pointer")
	if ask(verdicts) == first {
		t.Fatalf("the senses revised no cause:\n%s", first)
	}
	const stored = `FROM entries; FROM entry_senses ORDER BY position; FROM entry_uses ORDER BY id; SELECT id, md5(vector) FROM entry_vectors ORDER BY id;
		FROM sense_changes WHERE run = 'a'`
	before := ask(stored)
	lexshift(t, "analyse", path, "--run", "a", "--name", "b", "--max-q", "0.04")
	lexshift(t, "compact", path)
	if ask(stored) != before {
		t.Error("analyse or compact changed the entry")
	}
	wantLines(t, ask("SELECT count(*), count(DISTINCT (shift, p, gained, entry)) AS different FROM sense_changes"), "2,1")

	wantRefusal(t, "no entry of", "drop", path, "--entry", "mouse", "--entry", "cow", "--force")
	wantRefusal(t, "named, merged or split the senses of mouse", "drop", path, "--entry", "Mouse")
	wantRefusal(t, "400 judgments by ana, and how people named", "drop", path, "a", "b", "--corpus", "main")
	lexshift(t, "drop", path, "--entry", "Mouse", "--force")
	const left = `SELECT (SELECT count(*) FROM (SELECT word FROM entries UNION ALL SELECT word FROM entry_senses UNION ALL SELECT word FROM entry_uses
		UNION ALL SELECT word FROM entry_vectors UNION ALL SELECT word FROM sense_changes UNION ALL SELECT word FROM causes WHERE first_changed IS NOT NULL)) AS n,
		(SELECT count(*) FROM judgments) AS judgments`
	wantLines(t, ask(left), "0,400")
	if now := ask(verdicts); now != first {
		t.Errorf("the first verdicts were\n%s\nand are now\n%s", first, now)
	}
	lexshift(t, "senses", path, "mouse", "--model", "corpus")
	program.WantAll(t, said(t, "frequency", path, "mouse", "--sense", "device"), "100 of its 400 uses")
	lexshift(t, "drop", path, "--entry", "mouse") // which labels alone do not prevent
}
