package main

import (
	"context"
	"fmt"
	"maps"
	"math"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"lexshift/cmd/lexshift/test/program"
	"lexshift/internal/disk"
	"lexshift/internal/progress"
	"lexshift/internal/study/entries"
	"lexshift/store"
)

var topics = map[string][]string{
	"farm":     strings.Fields("barn hay goat field plough wheat stable meadow hen fence tractor pasture"),
	"computer": strings.Fields("screen cursor pixel keyboard program network browser file window disk server cable"),
	"music":    strings.Fields("piano tune guitar chord drum song tenor sonata violin choir rhythm flute"),
}

// mouseTexts is a folder of texts in which mouse has the sense of the topic of its sentence.
type mouseTexts struct {
	folder, path string
	uses         map[string]map[int]int // by topic and year
}

// newMouseTexts writes a text for each year from 1900 to 1979, and ingests them. mouse is of the farm throughout,
// once of computers in 1931, and from 1950 on in half of its uses.
func newMouseTexts(t *testing.T) mouseTexts {
	t.Parallel()
	skipIfShort(t)
	m := mouseTexts{folder: t.TempDir(), path: filepath.Join(t.TempDir(), "a.duckdb"), uses: map[string]map[int]int{}}
	for year := 1900; year < 1980; year++ {
		switch {
		case year >= 1950:
			m.write(t, year, "farm", "farm", "computer", "computer")
		case year == 1931:
			m.write(t, year, "farm", "farm", "farm", "computer")
		default:
			m.write(t, year, "farm", "farm", "farm", "farm")
		}
	}
	lexshift(t, "ingest", m.path, m.folder)
	return m
}

func (m mouseTexts) write(t *testing.T, year int, senses ...string) {
	random := rand.New(rand.NewPCG(uint64(year), 1))
	var text strings.Builder
	sentence := func(topic, middle string) {
		words := slices.Clone(topics[topic])
		random.Shuffle(len(words), func(i, j int) { words[i], words[j] = words[j], words[i] })
		fmt.Fprintf(&text, "The %s %s %s.\n", strings.Join(words[:4], " "), middle, strings.Join(words[4:8], " "))
	}
	for _, topic := range slices.Sorted(maps.Keys(topics)) {
		for range 25 {
			sentence(topic, "and")
		}
	}
	for _, topic := range senses {
		sentence(topic, "mouse")
		if m.uses[topic] == nil {
			m.uses[topic] = map[int]int{}
		}
		m.uses[topic][year]++
	}
	program.Check(t, os.WriteFile(filepath.Join(m.folder, fmt.Sprint(year, ".txt")), []byte(text.String()), 0o644))
}

func topicOf(text string) string {
	for topic, words := range topics {
		if slices.Contains(words, strings.Fields(text)[1]) {
			return topic
		}
	}
	return ""
}

type senseRow struct {
	ID, Sense, Name, Role, Text, Basis, Note string
	Uses, Year                               int
	Judged                                   any
	Share, Low, High, Probability            float64
	FirstYear                                int `json:"first_year"`
	LastYear                                 int `json:"last_year"`
	Start                                    int `json:"char_start"`
	End                                      int `json:"char_end"`
}

func (m mouseTexts) senses(t *testing.T, flags ...string) []senseRow {
	t.Helper()
	return printedRows[senseRow](t, append([]string{"senses", m.path, "mouse", "--model", "corpus"}, flags...)...)
}

func (m mouseTexts) allUses(t *testing.T) []senseRow {
	return m.senses(t, "--show", "uses", "--top", "0")
}

// brief returns the numbers, uses and years of some senses.
func brief(rows []senseRow) string {
	var parts []string
	for _, r := range rows {
		parts = append(parts, fmt.Sprintf("%s: %d in %d-%d", r.Sense, r.Uses, r.FirstYear, r.LastYear))
	}
	return strings.Join(parts, "; ")
}

const plantedEntry = "1: 259 in 1900-1979; 2: 61 in 1931-1979"

func TestAnEntryHasThePlantedSensesAndGrowsWithItsCorpus(t *testing.T) {
	m := newMouseTexts(t)
	rows := m.senses(t)
	if brief(rows) != plantedEntry || rows[1].Basis != "model" || !slices.Contains(topics["computer"], strings.Split(rows[1].Name, ", ")[0]) {
		t.Fatalf("got %+v", rows)
	}
	if plain := printedRows[senseRow](t, "senses", m.path, "goat", "--model", "corpus"); len(plain) != 1 {
		t.Errorf("a plain word has the senses %+v", plain)
	}
	for _, u := range m.allUses(t) {
		if u.Text[u.Start:u.End] != "mouse" || (u.Sense == "1") != (topicOf(u.Text) == "farm") || u.Judged != false {
			t.Errorf("%+v", u)
		}
	}
	for _, p := range m.senses(t, "--every", "20", "--sense", "2") {
		want := map[int]float64{1900: 0, 1920: 1.0 / 80, 1940: 0.25, 1960: 0.5}[p.FirstYear]
		if math.Abs(p.Share-want) > 1e-9 || p.Low > want || p.High <= want || p.LastYear != p.FirstYear+19 {
			t.Errorf("%+v", p)
		}
	}
	before, err := os.ReadFile(m.path)
	program.Check(t, err)
	m.senses(t)
	if after, err := os.ReadFile(m.path); err != nil || !slices.Equal(before, after) {
		t.Errorf("asking again wrote to the file, or %v", err)
	}

	for year := 1980; year < 1995; year++ {
		m.write(t, year, "music", "music", "music", "computer")
	}
	m.write(t, 1890, "computer")
	program.Check(t, os.Remove(filepath.Join(m.folder, "1900.txt")))
	lexshift(t, "ingest", m.path, m.folder, "--replace")
	if got := brief(m.senses(t)); got != "1: 255 in 1901-1979; 2: 77 in 1890-1994; 3: 45 in 1980-1994" {
		t.Errorf("with new texts the entry is %s", got)
	}
}

func TestAFirstUseIsNotThatOfASample(t *testing.T) {
	m := newMouseTexts(t)
	first := m.senses(t, "--max-uses", "60", "--show", "first", "--sense", "2")
	if got := first[len(first)-1]; got.Year != 1931 || got.Role != "first" || topicOf(got.Text) != "computer" {
		t.Errorf("got %+v", first)
	}
	read := m.senses(t, "--max-uses", "60", "--show", "uses", "--top", "0")
	rows := m.senses(t, "--max-uses", "60")
	if len(read) > 260 || rows[1].Low > 61.0/320 || rows[1].High < 61.0/320 || rows[0].Uses+rows[1].Uses < 270 || rows[0].Uses+rows[1].Uses > 370 {
		t.Errorf("%d uses were read, and give %+v", len(read), rows)
	}
}

func TestTheWeightsOfShortTextsSumToTheirUses(t *testing.T) {
	m := newMouseTexts(t)
	for year := 1500; year < 1800; year++ {
		m.write(t, year, []string{"farm", "music"}[year/1750])
	}
	lexshift(t, "ingest", m.path, m.folder)
	uses := 0
	for _, r := range m.senses(t, "--max-uses", "200") {
		uses += r.Uses
	}
	if uses < 600 || uses > 640 {
		t.Errorf("620 uses count as %d", uses)
	}
}

func TestANewSpellingIsReadAndKeepsTheNumbers(t *testing.T) {
	m := newMouseTexts(t)
	early := "The screen cursor pixel disk mowse file window server cable.\nThe barn hay goat field mouse hen fence wheat stable.\n"
	program.Check(t, os.WriteFile(filepath.Join(m.folder, "1800.txt"), []byte(early), 0o644))
	lexshift(t, "ingest", m.path, m.folder)
	lexshift(t, "train", m.path, "--split", "1950", "--dim", "8", "--epochs", "1")
	m.senses(t, "--show", "change")
	lexshift(t, "ingest", m.path, m.folder, "--spelling", program.WriteFile(t, "spelling.csv", "mowse,mouse\n"))
	if got := brief(m.senses(t)); got != "1: 260 in 1800-1979; 2: 62 in 1800-1979" {
		t.Errorf("respelt, the entry is %s", got)
	}
	// A run's periods take in the texts that have been edited since.
	for year := 1950; year < 1980; year++ {
		m.write(t, year, "farm", "computer", "computer", "computer")
	}
	lexshift(t, "ingest", m.path, m.folder, "--replace")
	program.WantAll(t, lexshift(t, "senses", m.path, "mouse", "--show", "change", "--format", "csv"), "(1% to 75%)")
}

func TestLabelsThatWerePickedSayNothingOfTheWhole(t *testing.T) {
	m := newMouseTexts(t)
	uses := m.allUses(t)
	importAs := func(person string, rows ...string) {
		lexshift(t, "annotate", m.path, "import", program.WriteFile(t, person+".csv", "id,sense\n"+strings.Join(rows, "\n")))
	}
	rows := []string{uses[0].ID + ",odd"}
	for _, u := range uses {
		if u.Sense == "2" {
			rows = append(rows, u.ID+",2")
		}
	}
	importAs("ana", rows...)
	if got := m.senses(t, "--name", "2=device"); got[0].Sense != "1" || got[0].Uses < 240 {
		t.Errorf("one label with a new name leaves %+v", got)
	}
	// A number and a name of one sense agree.
	importAs("ben", strings.Replace(rows[1], ",2", ",device", 1))
	if got := m.senses(t); got[1].Uses != 61 {
		t.Errorf("two people who agree leave %+v", got)
	}
	rows = nil
	for _, u := range uses[1:] {
		if u.Sense == "1" && u.Year != 1979 {
			rows = append(rows, u.ID+",1")
		}
	}
	importAs("cleo", rows...)
	if got := m.senses(t); got[0].Basis != "model" {
		t.Errorf("labels of nearly all uses pass for a random sample: %+v", got)
	}
}

func TestPeopleCorrectAnEntry(t *testing.T) {
	m := newMouseTexts(t)
	uses := m.allUses(t)
	if got := m.senses(t, "--name", "2=Device", "--split", "1"); len(got) != 3 || got[1].Name != "Device" || got[2].Sense != "3" {
		t.Fatalf("got %+v", got)
	}
	if got := brief(m.senses(t, "--merge", "1,3")); got != plantedEntry {
		t.Errorf("merged again, the entry is %s", got)
	}
	// A label stands against all evidence, moves the first use, and may use a name.
	if got := brief(m.senses(t, "--label", strings.ToUpper(uses[10].ID)+"=device", "--annotator", "ana")); got != "1: 258 in 1900-1979; 2: 62 in 1902-1979" {
		t.Errorf("with a label the entry is %s", got)
	}
	for _, wrong := range [][]string{
		{"--name", "1=DEVICE"}, {"--name", "9=x"}, {"--name", "1=7"}, {"--merge", "1,3"}, {"--name", "1=animal", "--label", "uaaaaaaaaaa=1"},
	} {
		if ended := attempt(t, append([]string{"senses", m.path, "mouse"}, wrong...)...); ended.status != 1 {
			t.Errorf("%q: %v", wrong, ended)
		}
	}
	// It outlives an edit of its text, and a new start.
	edited := filepath.Join(m.folder, "1902.txt")
	text, err := os.ReadFile(edited)
	program.Check(t, err)
	program.Check(t, os.WriteFile(edited, append([]byte("A new first line.\n"), text...), 0o644))
	lexshift(t, "ingest", m.path, m.folder, "--replace")
	if got := m.allUses(t)[10]; got.Judged != true || got.Sense != "2" || got.Text != uses[10].Text || m.senses(t)[0].Name == "animal" {
		t.Errorf("after an edit the labelled use is %+v", got)
	}
	if ended := attempt(t, "senses", m.path, "mouse", "--model", "lexshift-small"); !strings.Contains(ended.stderr, "people have corrected the entry") {
		t.Errorf("another model: %v", ended)
	}
	id := m.allUses(t)[10].ID
	if got := brief(m.senses(t, "--unlabel", id, "--annotator", "Ana")); got != plantedEntry {
		t.Errorf("without the label the entry is %s", got)
	}
	// The model's name for a sense means that sense.
	if got := m.senses(t, "--label", uses[319].ID+"="+m.senses(t)[0].Name, "--annotator", "ben"); len(got) != 2 || got[0].Uses != 260 {
		t.Errorf("with a label that repeats a name the entry is %+v", got)
	}
	lexshift(t, "annotate", m.path, "remove", "ben", "--force")
	if got := brief(m.senses(t)); got != plantedEntry {
		t.Errorf("without that label the entry is %s", got)
	}
}

func TestAnEditedListOfUsesGivesOnlyItsEdits(t *testing.T) {
	m := newMouseTexts(t)
	list := lexshift(t, "senses", m.path, "mouse", "--model", "corpus", "--show", "uses", "--top", "0", "--format", "csv")
	if ended := attempt(t, "annotate", m.path, "import", program.WriteFile(t, "ana.csv", list)); !strings.Contains(ended.stderr, "no sense was changed") {
		t.Errorf("an untouched list: %v", ended)
	}
	lines := strings.Split(list, "\n")
	lines[1] = strings.Replace(lines[1], ",mouse,1,", ",mouse,2,", 1)
	lines[2] = strings.Replace(lines[2], ",false,", ",TRUE,", 1)
	program.WantAll(t, said(t, "annotate", m.path, "import", program.WriteFile(t, "ana.csv", strings.Join(lines, "\n"))), "Passed over 318 rows", "Read 2 judgments")
	// Nor does a label that was changed after the list was made pass for the importer's.
	list = lexshift(t, "senses", m.path, "mouse", "--show", "uses", "--top", "2", "--format", "csv")
	m.senses(t, "--label", strings.Split(lines[1], ",")[0]+"=1", "--annotator", "ana")
	if ended := attempt(t, "annotate", m.path, "import", program.WriteFile(t, "ben.csv", list)); !strings.Contains(ended.stderr, "no sense was changed") {
		t.Errorf("an old list: %v", ended)
	}
	// Picked uses would bias the shares of a run.
	lexshift(t, "train", m.path, "--split", "1950", "--dim", "8", "--epochs", "1", "--no-test")
	if got := lexshift(t, "sql", m.path, "SELECT count(*) AS n FROM judged_senses", "--format", "csv"); got != "n\n0\n" {
		t.Errorf("the run counts picked uses: %s", got)
	}
}

// The labels say that every third use of the farm is a pet, which no model can know.
func TestARandomSampleCorrectsTheShares(t *testing.T) {
	m := newMouseTexts(t)
	truth := map[string]string{}
	for i, u := range m.allUses(t) {
		if truth[u.ID] = topicOf(u.Text); truth[u.ID] == "farm" && i%3 == 0 {
			truth[u.ID] = "pet"
		}
	}
	label := func(rows []senseRow, flags ...string) {
		file := "id,sense\n"
		for _, u := range rows {
			file += u.ID + "," + truth[u.ID] + "\n"
		}
		path := program.WriteFile(t, "ana.csv", file)
		// A file that only lies beside it is not imported, though it has the name of a DWUG's.
		program.Check(t, os.WriteFile(filepath.Join(filepath.Dir(path), "uses.csv"), []byte("id,sense\n"+rows[0].ID+",astray\n"), 0o644))
		lexshift(t, append([]string{"annotate", m.path, "import", path, "--annotator", "ana"}, flags...)...)
	}
	sample := m.senses(t, "--show", "sample", "--top", "60")
	if sample[0].Sense != "" || sample[0].Year != 0 {
		t.Errorf("the sample is not blind: %+v", sample[0])
	}
	label(sample[1:])
	if got := m.senses(t); got[0].Basis != "model" {
		t.Errorf("a sample whose first use was passed over gives %+v", got)
	}
	if next := m.senses(t, "--show", "sample", "--top", "1"); next[0].ID != sample[0].ID {
		t.Errorf("the sample goes on with %+v", next)
	}
	label(sample[:1])
	rows := m.senses(t)
	for _, r := range rows {
		want := float64(len(slices.DeleteFunc(slices.Collect(maps.Values(truth)), func(s string) bool { return s != r.Sense }))) / 320
		if len(rows) != 3 || r.Basis != "corrected" || r.Low > want || r.High < want || r.High-r.Low > 0.3 {
			t.Errorf("people's share is %v, and the entry has %+v", want, r)
		}
	}
	for _, u := range m.senses(t, "--show", "next") {
		if u.Judged != false || topicOf(u.Text) != "farm" {
			t.Errorf("this is offered for labelling: %+v", u)
		}
	}
}

func TestAPhraseFollowsItsRandomLabels(t *testing.T) {
	t.Parallel()
	skipIfShort(t)
	path := filepath.Join(t.TempDir(), "a.duckdb")
	trainedDemo.copyTo(t, path)
	ask := func(flags ...string) []senseRow {
		return printedRows[senseRow](t, append([]string{"senses", path, "jam", "--model", "corpus"}, flags...)...)
	}
	before := ask()
	file := "id,sense\n"
	for _, u := range ask("--show", "sample") {
		if strings.HasPrefix(u.Text[u.End:], " session") {
			file += u.ID + ",music\n"
		} else {
			file += u.ID + ",1\n"
		}
	}
	lexshift(t, "annotate", path, "import", program.WriteFile(t, "ana.csv", file))
	if after := ask(); before[1].Name != "jam session" || len(after) != 2 || after[1].Sense != "music" || after[1].Uses != before[1].Uses {
		t.Errorf("%+v became %+v", before, after)
	}
}

func TestADictionaryNamesTheSensesThatFitIt(t *testing.T) {
	m := newMouseTexts(t)
	file := program.WriteFile(t, "senses.csv", "Word;Sense;Example\nMouse;device;The cursor of a mouse is on the screen.\n;instrument;A violin mouse has a tune.\n")
	program.WantAll(t, said(t, "senses", m.path, "--define", file, "--model", "corpus"), "No definition fits 259 uses")
	rows := m.senses(t)
	if len(rows) != 3 || rows[1].Name != "device" || rows[1].Sense != "2" || rows[1].Uses != 61 || rows[2].Name != "instrument" || rows[2].Uses != 0 {
		t.Errorf("got %+v", rows)
	}
	if unfit := m.senses(t, "--show", "unfit", "--top", "0"); len(unfit) != 259 || topicOf(unfit[258].Text) != "farm" {
		t.Errorf("%d uses fit none", len(unfit))
	}
}

// interrupter cancels a context when a stage of some name ends.
type interrupter struct {
	progress.Silent
	stage  string
	cancel context.CancelFunc
}

func (i interrupter) Start(name string, _ int64) progress.Stage {
	if name == i.stage {
		i.cancel()
	}
	return progress.Silent{}
}

func TestTheWholeVocabularyIsRankedAlsoAfterAnInterruption(t *testing.T) {
	m := newMouseTexts(t)
	lexshift(t, "train", m.path, "--split", "1950", "--dim", "16", "--epochs", "2")
	printedRows[senseRow](t, "senses", m.path, "goat", "--model", "corpus")
	whole, err := os.ReadFile(m.path)
	program.Check(t, err)
	other := filepath.Join(t.TempDir(), "b.duckdb")
	program.Check(t, os.WriteFile(other, whole, 0o644))
	all := []string{"--all", "--model", "corpus", "--top", "0"}
	type change struct {
		Word, Gained string
		Shift, Q     float64
	}
	want := printedRows[change](t, append([]string{"senses", other}, all...)...)
	if len(want) != 39 || want[0].Word != "mouse" || want[0].Q > 0.01 || want[0].Gained == "" || want[2].Q <= 0.05 {
		t.Fatalf("got %+v", want)
	}

	ctx, cancel := context.WithCancel(t.Context())
	maker := entries.Maker{File: store.File{Path: m.path, Report: interrupter{stage: "Testing", cancel: cancel}}, Model: "corpus", Threads: 1}
	if _, err := maker.Answer(ctx, entries.Request{All: true}); err == nil {
		t.Fatal("the scan was not interrupted")
	}
	kept, err := filepath.Glob(filepath.Join(disk.WorkFolder(m.path), "*"))
	program.Check(t, err)
	program.Check(t, os.Truncate(kept[0], 300_001)) // as a kill in the middle of a write leaves it
	program.WantAll(t, said(t, append([]string{"senses", m.path}, all...)...), "Going on after", "takes about")
	if got := printedRows[change](t, append([]string{"senses", m.path}, all...)...); !slices.Equal(got, want) {
		t.Errorf("got %+v, want %+v", got, want)
	}
	if _, err := os.Stat(disk.WorkFolder(m.path)); err == nil {
		t.Error("the scan has left its vectors")
	}
	// A correction reaches the run.
	lexshift(t, "senses", m.path, "mouse", "--name", "2=device")
	program.WantAll(t, lexshift(t, "rank", m.path, "--top", "1", "--format", "csv"), "gained the sense device")
}
