package main

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"lexshift/cmd/lexshift/test/program"
)

// svgOf returns a figure of plot.
func svgOf(t *testing.T, path, figure string, flags ...string) string {
	t.Helper()
	file := filepath.Join(t.TempDir(), "figure.svg")
	lexshift(t, append([]string{"plot", path, figure, file}, flags...)...)
	drawn, err := os.ReadFile(file)
	program.Check(t, err)
	return string(drawn)
}

func TestAnOnsetInAGapSaysSo(t *testing.T) {
	t.Parallel()
	texts := editedDemo(t, func(year int, _, text string) string {
		if year >= 1929 {
			text = swap(text, "anchor", "oven")
		}
		if year >= 1985 {
			text = strings.ReplaceAll(text, "sailor", "radar")
		}
		return text
	})
	missing, err := filepath.Glob(filepath.Join(texts, "19[345]?_?.txt"))
	program.Check(t, err)
	for _, file := range missing {
		program.Check(t, os.Remove(file))
	}
	path := quickRun(t, texts)
	const note = "no texts are from 1930 to 1959, and the onset may lie anywhere in that time"
	const mouse, oven = `mouse,1960,19(2\d|30),196\d,196\d,.*` + note, `oven,1929,192\d,1960,1960,.*` + note
	wantLines(t, lexshift(t, "when", path, "mouse", "oven", "radar", "--format", "csv"), mouse, oven, `radar,1985,198\d,198\d,1985,.*,the word appears,`)
	wantLines(t, lexshift(t, "sql", path, "SELECT word, onset, onset_low, onset_high, established, note FROM onsets", "--format", "csv"), mouse, oven)
	program.WantAll(t, svgOf(t, path, "when", "--word", "mouse"), ">no texts from 1930 to 1959<", ">mouse, 19", " to 196")
	program.WantAll(t, svgOf(t, path, "timeline"), ">no texts from 1930 to 1959<")
	program.WantAll(t, svgOf(t, path, "relate", "--word", "mouse", "--to", "cow", "--every", "10"), ">…<")

	// An onset of format 2 knows nothing of the gap.
	lexshift(t, "sql", path, "--write", "UPDATE onsets SET onset_high = 1929, established = 1929, note = NULL WHERE word = 'oven'")
	wantLines(t, lexshift(t, "when", path, "--format", "csv"), mouse, oven)
	program.WantAll(t, lexshift(t, "explain", path, "oven", "--format", "json"), note)
	site := pagesOf(t, path)
	program.WantAll(t, site.Page(t, "/when?run=a&words=oven"), note, "no texts from 1930 to 1959", ">1960<")

	// The documents between a run's periods are no gap, also where no stored curve shows them.
	lexshift(t, "train", path, "--periods", "1960..1969,1990..1999", "--dim", "24", "--epochs", "3", "--name", "ends")
	lexshift(t, "sql", path, "--write", "DELETE FROM onset_curves WHERE run = 'ends'; "+
		"INSERT INTO onsets (run, word, period_a, period_b, turn, kind, onset, onset_low, onset_high, established) "+
		"VALUES ('ends', 'cow', '1960..1969', '1990..1999', 1, 'rises', 1969, 1968, 1969, 1969)")
	wantLines(t, lexshift(t, "when", path, "cow", "--format", "csv"), `cow,1969,1968,1969,1969,,,"the run detected no change, so this may be ordinary drift",`)

	lexshift(t, "train", path, "--every", "10", "--dim", "8", "--epochs", "1", "--no-test", "--name", "decades")
	if drawn := svgOf(t, path, "trajectory", "--word", "mouse"); strings.Count(drawn, ">…<") != 1 {
		t.Error("the trajectory does not mark the missing decades")
	}
	program.WantAll(t, svgOf(t, path, "frequency", "--word", "mouse"), "no texts from 1930 to 1959")
}
