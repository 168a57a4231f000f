package judgments

import (
	"path/filepath"
	"strings"
	"testing"

	"lexshift/internal/analysis/judged"
)

// unnamed returns the one answer of a file that names no annotator.
func unnamed(folder, file, sense string) []Entry {
	path := filepath.Join(folder, file)
	answer := judged.Judgment{Word: "record", Use: "u1", Annotator: plain(personOf(path, nil)), Sense: sense}
	return []Entry{{Judgment: answer, File: path, Guessed: true}}
}

func TestASecondFileIsRefusedWhereItIsDoubtfulWhoJudgedIt(t *testing.T) {
	folder := t.TempDir()
	for _, c := range []struct{ first, second, refusal string }{
		{"ana.csv", "ana.csv", ""},
		{"ana.csv", "Ana.xlsx", ""},
		{"ana.csv", "ben.csv", ""},
		{"ana.csv", "anabel.csv", ""},
		{"ana_smith.csv", "ana_jones.csv", ""},
		{"sample_ana.csv", "sample_ben.csv", ""},
		{"annotator1.csv", "annotator10.csv", ""},
		{"a_1.csv", "a_2.csv", ""},
		{"ana/data/record/instances.csv", "ben/data/record/instances.csv", ""},
		{"ana.csv", "ana (1).csv", `--annotator "ana"`},
		{"ana.csv", "Copy of ana.csv", `--annotator "ana"`},
		{"ana.csv", "ana_final.csv", `--annotator "ana"`},
		{"ana.csv", "ana2.csv", `--annotator "ana"`},
		{"ana_1.csv", "ana_2.csv", `--annotator "ana_1"`},
		{"ana_2026-01-03.csv", "ana_2026-02-04.csv", "same person"},
		{"ana_round1.csv", "ana_round2.csv", "same person"},
		{"ana_record.csv", "ana_v2.csv", "same person"},
		{"sample.csv", "sample (1).csv", `--annotator "sample"`},
		{"ana/sample.csv", "ben/sample.csv", "under the same name"},
		{"sample.csv", "sample.csv", "may be anyone's"},
		{"ana.csv", "ben (1).csv", "that of a copy"},
		{"ana.csv", "record_judgments.csv", "named after a word"},
	} {
		_, err := SettleAnnotators(unnamed(folder, c.second, "b"), unnamed(folder, c.first, "a"))
		if c.refusal == "" && err != nil || c.refusal != "" && (err == nil || !strings.Contains(err.Error(), c.refusal)) {
			t.Errorf("%s after %s: got %v, want %q", c.second, c.first, err, c.refusal)
		}
	}
}

func TestAFileThatNamesNobodyMayGainAnswers(t *testing.T) {
	folder := t.TempDir()
	fuller := append(unnamed(folder, "sample.csv", "a"), unnamed(folder, "sample.csv", "b")...)
	fuller[1].Use = "u2"
	if _, err := SettleAnnotators(fuller, unnamed(folder, "sample.csv", "a")); err != nil {
		t.Error(err)
	}
}
