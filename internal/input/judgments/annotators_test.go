package judgments

import (
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"lexshift/internal/progress"
)

// Made-up answers, with a letter for each use.
const (
	first     = "aaaaaaaaaaaabbbbbbbbbbbb"
	corrected = "bbaaaaaaaaaabbbbbbbbbbbb"
	another   = "abababababababababababab"
)

// filled writes a file and reads it. After its name may come "=" and the name in its column annotator, or "!" and that of --annotator.
func filled(t *testing.T, folder, file, senses string) []Entry {
	t.Helper()
	file, given, _ := strings.Cut(file, "!")
	file, cell, _ := strings.Cut(file, "=")
	lines := []string{"id,word,sense,annotator"}
	for i, sense := range senses {
		lines = append(lines, fmt.Sprintf("u%d,record,%c,%s", i, sense, cell))
	}
	path := filepath.Join(folder, file)
	if err := os.MkdirAll(filepath.Dir(path), 0o700); err != nil {
		t.Fatal(err)
	}
	if err := os.WriteFile(path, []byte(strings.Join(lines, "\n")), 0o600); err != nil {
		t.Fatal(err)
	}
	found, err := Reader{Report: progress.Silent{}, Annotator: given}.Read([]string{path})
	if err != nil {
		t.Fatal(err)
	}
	return found.Entries
}

func TestASecondFileIsRefusedWhereItIsDoubtfulWhoJudgedIt(t *testing.T) {
	for _, c := range []struct{ first, second, senses, refusal string }{
		{"ana.csv", "ana.csv", corrected, ""},
		{"ana.csv", "ana.csv", first + "ab", ""},
		{"ana.csv", "ana.csv", strings.NewReplacer("a", "x", "b", "y").Replace(first), ""},
		{"ana.csv", "Ana.txt", corrected, ""},
		{"ana.csv", "ana_v2.csv=Ana", corrected, ""},
		{"ana.csv", "copied/ana.csv", first, ""},
		{"ana.csv", "ben.csv", corrected, ""},
		{"ana.csv", "ben.csv", first[6:18], ""},
		{"ana.csv", "ana (1).csv!ana", another, ""},
		{"ana/ana.csv", "ana/ben.csv", another, ""},
		{"sample.csv", "sample.csv", first + "ab", ""},
		{"sample.csv=Ana", "sample.csv=Ben", another, ""},
		{"sample_ana.csv", "sample_ben.csv", another, ""},
		{"SampleAna.csv", "SampleBen.csv", another, ""},
		{"annotator1.csv", "annotator10.csv", another, ""},
		{"a_1.csv", "a_2.csv", another, ""},
		{"ana/data/record/instances.csv", "ben/data/record/instances.csv", another, ""},
		{"ana.csv", "ana (1).csv", corrected, `--annotator "ana"`},
		{"ana.csv", "Copy of ana.csv", corrected, "same person"},
		{"ana.csv", "anafinal.csv", corrected, "same person"},
		{"ana.csv", "Ană.csv", corrected, "same person"},
		{"ana.csv", "ana2.csv", corrected, "same person"},
		{"ana.csv", "c/ana.csv=Ana Popescu", corrected, "same person"},
		{"josé.csv", "jose.csv", corrected, "same person"},
		{"AnaMonday.csv", "AnaTuesday.csv", corrected, "same person"},
		{"ana_smith.csv", "ana_s.csv", corrected, "same person"},
		{"sample_ana_jan.csv", "sample_ana_feb.csv", corrected, "same person"},
		{"ana_2026-01-03.csv", "ana_2026-02-04.csv", corrected, "same person"},
		{"ana_record.csv", "ana_v2.csv", corrected, "same person"},
		{"annotator1.csv", "annotator1_final.csv", corrected, "same person"},
		{"sample.csv", "sample (1).csv", corrected, `--annotator "sample"`},
		{"ana.csv", "Book1.csv", corrected, "tells no person"},
		{"ana.csv", "sample_filled.csv", corrected, "tells no person"},
		{"ana.csv", "ana/muestra.csv", corrected, "folder is named after ana"},
		{"ana.csv", "endgültig.csv", first, "answers are those of ana"},
		{"ana/muestra.csv", "ben/muestra.csv", corrected, "under the same name"},
		{"ana/sample.csv", "ben/sample.csv", first, "under the same name"},
		{"words.csv", "words.csv", corrected, "may be anyone's"},
		{"muestra.csv", "muestra.csv", another, "changes 12 of the 24"},
		{"ana.csv", "ben.csv=Ana", corrected, "named after someone else"},
		{"ben.csv=Ana", "ana.csv", corrected, "named after someone else"},
		{"ben.csv", "ben.csv=Ana", first, "imported before as ben's"},
		{"sample.csv", "sample.csv!ben", another, "imported before under the name sample"},
		{"ana.csv", "ben (1).csv", another, "that of a copy"},
		{"ana.csv", "record_judgments.csv", another, "named after a word"},
	} {
		folder := t.TempDir()
		stored := Stored{Current: filled(t, folder, c.first, first)}
		_, err := SettleAnnotators(filled(t, folder, c.second, c.senses), stored)
		if c.refusal == "" && err != nil || c.refusal != "" && (err == nil || !strings.Contains(err.Error(), c.refusal)) {
			t.Errorf("%s with %s after %s: got %v, want %q", c.second, c.senses, c.first, err, c.refusal)
		}
	}
}

func TestFilesKeepTheirAnnotatorsInAMovedFolder(t *testing.T) {
	for file, want := range map[string]string{"ana.csv": "ana", "sample.csv": "sample", "ben/sample.csv!ben": "ben"} {
		before := t.TempDir()
		stored := Stored{Current: filled(t, before, file, first)}
		if err := os.RemoveAll(before); err != nil {
			t.Fatal(err)
		}
		file, _, _ = strings.Cut(file, "!")
		again := filled(t, t.TempDir(), file, first)
		if _, err := SettleAnnotators(again, stored); err != nil || again[0].Annotator != want {
			t.Errorf("%s: got %s, %v", file, again[0].Annotator, err)
		}
	}
}

func TestAPersonMayTakeBackACorrectionInTheSameFile(t *testing.T) {
	folder := t.TempDir()
	stored := Stored{Corrected: filled(t, folder, "ana.csv", first)[:2], Current: filled(t, folder, "ana.csv", corrected)}
	if _, err := SettleAnnotators(filled(t, folder, "ana.csv", first), stored); err != nil {
		t.Error(err)
	}
}

func TestADoubleIsNamedAndTakenOver(t *testing.T) {
	folder := t.TempDir()
	stored := slices.Concat(filled(t, folder, "ana.csv", first), filled(t, folder, "ana (1).csv", corrected), filled(t, folder, "ben.csv", another))
	if got := Doubles(stored); !slices.Equal(got, [][2]string{{"ana", "ana (1)"}}) {
		t.Errorf("the doubles are %q", got)
	}
	renamed, err := SettleAnnotators(filled(t, folder, "ana (1).csv!Ana", corrected), Stored{Current: stored})
	if err != nil || !maps.Equal(renamed, map[string]string{"ana (1)": "ana"}) {
		t.Errorf("got %q, %v", renamed, err)
	}
}
