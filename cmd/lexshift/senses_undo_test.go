package main

import (
	"html"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"lexshift/cmd/lexshift/test/program"
	"lexshift/internal/study/entries"
	"lexshift/internal/study/search"
	"lexshift/store"
)

// entriesIn returns all that a database holds of its entries' senses and uses, and of the changes that rest on them.
func entriesIn(t *testing.T, path string) (all string) {
	t.Helper()
	for _, query := range []string{"FROM entry_senses ORDER BY word, position", "FROM entry_uses ORDER BY word, id", "FROM sense_changes ORDER BY ALL"} {
		all += lexshift(t, "sql", path, query, "--format", "csv")
	}
	return all
}

func (m mouseTexts) correct(t *testing.T, flags ...string) (notes string) {
	t.Helper()
	return said(t, append([]string{"senses", m.path, "mouse"}, flags...)...)
}

func (m mouseTexts) wantRefusal(t *testing.T, message string, flags ...string) {
	t.Helper()
	if ended := attempt(t, append([]string{"senses", m.path, "mouse"}, flags...)...); ended.status == 0 || !strings.Contains(ended.stderr, message) {
		t.Errorf("%q: %v", flags, ended)
	}
}

func (m mouseTexts) state(t *testing.T) (state string) {
	program.Check(t, store.File{Path: m.path}.Use(t.Context(), store.Read, func(db *store.DB) error {
		e, err := entries.Of(t.Context(), db, "", search.Query{Text: "mouse"})
		if err == nil {
			state = e.State()
		}
		return err
	}))
	return state
}

func TestUndoTakesBackEachCorrectionInTurn(t *testing.T) {
	skipUnlessLong(t)
	m := newMouseTexts(t)
	m.wantRefusal(t, "no entry to correct", "--undo")
	uses := m.allUses(t)
	stored := func() string {
		return entriesIn(t, m.path) + lexshift(t, "sql", m.path, "SELECT identifier, annotator, sense FROM judgments WHERE NOT corrected ORDER BY ALL")
	}
	var before []string
	for _, flags := range [][]string{
		{"--name", "2=Device"},
		{"--split", "1"},
		{"--label", uses[10].ID + "=?"},
		{"--label", uses[10].ID + "=pet", "--label", uses[11].ID + "=3"},
		{"--label", uses[10].ID + "=device", "--annotator", "ben"},
		{"--merge", "3,1", "--name", "3=animal"},
		{"--unlabel", uses[11].ID},
		{"--define", program.WriteFile(t, "mouse.csv", "sense,example\nrodent,The barn hay goat mouse hen fence.\n")},
	} {
		before = append(before, stored())
		m.correct(t, flags...)
	}
	m.correct(t, "--label", uses[10].ID+"=device", "--annotator", "ben") // which changes nothing
	for step, want := range slices.Backward(before) {
		if stored() == want {
			t.Errorf("the correction %d changed nothing", step)
		}
		program.WantAll(t, m.correct(t, "--undo"), "Undid ")
		if stored() != want {
			t.Fatalf("undoing the correction %d does not give the entry as it was before", step)
		}
	}
	m.wantRefusal(t, "no correction to undo", "--undo")
	m.wantRefusal(t, "a command of its own", "--undo", "--split", "1")
}

func TestUndoKeepsWhatWasReadOrImportedSince(t *testing.T) {
	m := newMouseTexts(t)
	uses := m.allUses(t)
	m.correct(t, "--split", "1")
	m.correct(t, "--label", uses[0].ID+"=2", "--annotator", "ana")
	lexshift(t, "annotate", m.path, "import", program.WriteFile(t, "a.csv", "id,sense\n"+uses[0].ID+",1\n"), "--annotator", "ana")
	for year := 1980; year < 1995; year++ {
		m.write(t, year, "music", "music", "music")
	}
	lexshift(t, "ingest", m.path, m.folder)
	m.senses(t)
	m.correct(t, "--undo")
	m.correct(t, "--undo")
	if got := brief(m.senses(t)); got != plantedEntry+"; 4: 45 in 1980-1994" || m.allUses(t)[0].Judged != true {
		t.Errorf("the entry is %s, and its first use %+v", got, m.allUses(t)[0])
	}
	m.correct(t, "--name", "1=animal")
	m.correct(t, "--reset")
	m.wantRefusal(t, "no correction to undo", "--undo")
}

func TestARemovedPersonLeavesAnEntrysHistory(t *testing.T) {
	skipUnlessLong(t)
	m := newMouseTexts(t)
	uses := m.allUses(t)
	m.correct(t, "--label", uses[0].ID+"=1", "--annotator", "ana")
	lexshift(t, "annotate", m.path, "import", program.WriteFile(t, "a.csv", "id,sense\n"+uses[1].ID+",2\n"), "--annotator", "benedict")
	m.correct(t, "--label", uses[2].ID+"=2", "--name", "2=device", "--annotator", "benedict")
	m.correct(t, "--name", "1=animal", "--annotator", "benedict")
	m.correct(t, "--label", uses[2].ID+"=1", "--annotator", "benedict")
	m.correct(t, "--label", uses[3].ID+"=2", "--annotator", "cleopatra")
	m.correct(t, "--unlabel", uses[3].ID, "--annotator", "cleopatra")
	lexshift(t, "annotate", m.path, "remove", "cleopatra", "--force")
	lexshift(t, "annotate", m.path, "remove", "benedict", "--force")

	lexshift(t, "train", m.path, "--periods", "1900..1909,1910..1919", "--dim", "8", "--epochs", "1", "--no-test")
	report := filepath.Join(t.TempDir(), "report.html")
	lexshift(t, "report", m.path, report, "mouse", "--top", "1")
	const withoutSeeds = `SELECT json_merge_patch(details, '{"earlier": null}') FROM entry_edits` // which are ids too
	left := readPage(t, report) + lexshift(t, "sql", m.path, withoutSeeds, "--format", "csv")
	program.WantAll(t, left, "--label="+uses[0].ID, "--name=2=device", "labels that have been removed")
	for _, gone := range []string{"benedict", "cleopatra", "person2", uses[1].ID, uses[2].ID, uses[3].ID} {
		if strings.Contains(left, gone) {
			t.Errorf("the history or the report still has %s", gone)
		}
	}
	for _, undone := range []string{`Undid the name "animal" for 1.`, `Undid the name "device" for 2.`, "Undid ana's label"} {
		program.WantAll(t, m.correct(t, "--undo"), undone)
	}
	m.wantRefusal(t, "no correction to undo", "--undo")
}

func TestACorrectionIsOfTheEntryAsItWasSeen(t *testing.T) {
	m := newMouseTexts(t)
	uses := m.senses(t, "--max-uses", "60", "--show", "uses", "--top", "0")
	first := m.state(t)
	m.correct(t, "--seen", first, "--label", uses[0].ID+"=pet")
	m.correct(t, "--seen", first, "--name", "1=animal")
	m.wantRefusal(t, "has changed since you saw it", "--seen", first, "--undo")
	m.correct(t, "--seen", first, "--merge", "1,2")
	m.wantRefusal(t, "has changed since you saw it", "--seen", first, "--name", "2=device")
	m.correct(t, "--seen", m.state(t), "--undo")
	m.correct(t, "--seen", first, "--name", "2=device")
	if read := printedRows[senseRow](t, "sql", m.path, "SELECT id FROM entry_uses"); len(read) != len(uses) {
		t.Errorf("correcting an entry of %d uses left it with %d", len(uses), len(read))
	}
}

func TestAReportsCommandsRepeatPeoplesCorrections(t *testing.T) {
	skipUnlessLong(t)
	t.Chdir(t.TempDir())
	m := mouseTexts{folder: "texts", path: "a.duckdb", uses: map[string]map[int]int{}}
	program.Check(t, os.Mkdir(m.folder, 0o755))
	for year := 1930; year < 1970; year++ {
		m.write(t, year, "farm", "farm", []string{"farm", "computer"}[year/1950], []string{"farm", "computer"}[year/1950])
	}
	lexshift(t, "run", m.path, m.folder, "--split", "1950", "--dim", "8", "--epochs", "1")
	lexshift(t, "senses", m.path, "--words", program.WriteFile(t, "words.txt", "mouse\n"), "--model", "corpus", "--max-uses", "60")
	uses := printedRows[senseRow](t, "senses", m.path, "mouse", "--name", `2=Ana's "device", mostly`, "--show", "uses", "--top", "0")
	m.correct(t, "--label", uses[3].ID+"=pet", "--annotator", "Ana Secret")
	m.correct(t, "--merge", "1,2")
	m.correct(t, "--split", "1")
	m.correct(t, "--merge", "1,3")
	m.correct(t, "--undo")
	for _, u := range m.senses(t, "--show", "sample", "--top", "12") {
		m.correct(t, "--label", u.ID+"="+map[string]string{"farm": "1", "computer": "3"}[topicOf(u.Text)], "--annotator", "ben")
	}
	m.correct(t, "--label", uses[4].ID+"=?", "--label", uses[5].ID+"=1+3")
	m.correct(t, "--unlabel", uses[5].ID)
	lexshift(t, "annotate", m.path, "import", program.WriteFile(t, "cleo.csv", "id,sense\n"+uses[6].ID+",3\n"), "--random")
	lexshift(t, "annotate", m.path, "export", "sample.jsonl", "mouse", "--uses", "4")
	exported := "id,sense\n"
	for _, u := range printedRows[senseRow](t, "sql", m.path, "SELECT identifier AS id FROM judged_uses WHERE period IS NOT NULL") {
		exported += u.ID + ",1\n"
	}
	lexshift(t, "annotate", m.path, "import", program.WriteFile(t, "dan.csv", exported))
	m.correct(t, "--merge", "1,pet")
	dictionary := "sense,example\n\"a beast, small\",The barn hay goat hen fence.\n,The field goat wheat stable.\n"
	lexshift(t, "senses", m.path, "goat", "--model", "corpus", "--show", "change", "--define", program.WriteFile(t, "goat.csv", dictionary))

	lexshift(t, "report", m.path, "report.html", "mouse", "--top", "1")
	commands := html.UnescapeString(regexp.MustCompile(`(?s)<pre id="commands">(.*?)</pre>`).FindStringSubmatch(readPage(t, "report.html"))[1])
	program.Output(t, exec.CommandContext(t.Context(), "sh", "-ec", commands))
	want := entriesIn(t, m.path)
	program.WantAll(t, want, "pet", "a beast, small")
	if entriesIn(t, "repeat.duckdb") != want || strings.Contains(commands, "secret") {
		t.Errorf("these commands give other entries, or name a person:\n%s", commands)
	}
	if got := printedRows[senseRow](t, "senses", "repeat.duckdb", "mouse"); got[0].Basis != "corrected" {
		t.Errorf("the judged sample does not correct the repeated shares: %+v", got)
	}
}
