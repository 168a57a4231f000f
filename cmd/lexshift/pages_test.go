package main

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"lexshift/cmd/lexshift/test/program"
)

// The tests here hold a page to its command where TestEachControlOfEachPage does not reach: in what no control sets.
// The pages have their own tests in internal/web.

func TestWhenListsTheYearsThatThePageDoes(t *testing.T) {
	t.Parallel()
	skipIfShort(t)
	s := pagesOf(t, trainedDemo.copy(t))
	all := lexshift(t, "when", s.Path, "--format", "csv")
	for address, flags := range map[string]string{
		"first-year=1950&last-year=1950": "--first-year 1950 --last-year 1950",
		"last-year=1960&cause=meaning":   "--last-year 1960 --cause meaning",
	} {
		got := s.Page(t, "/when?csv=onsets&"+address)
		want := lexshift(t, append([]string{"when", s.Path, "--format", "csv"}, strings.Fields(flags)...)...)
		if got != want || !strings.Contains(got, "\nbroadcast,1950,") || len(got) >= len(all) {
			t.Errorf("%s gives\n%s\nand the command\n%s", address, got, want)
		}
	}
	file := filepath.Join(t.TempDir(), "years.svg")
	lexshift(t, "plot", s.Path, "timeline", file, "--first-year", "1949", "--last-year", "1951")
	drawn, err := os.ReadFile(file)
	program.Check(t, err)
	if page := s.Page(t, "/figure/timeline.svg?first-year=1949&last-year=1951"); page != string(drawn) || !strings.Contains(page, "from 1949 to 1951") {
		t.Error("plot and the page mark other years")
	}
	if ended := attempt(t, "when", s.Path, "mouse", "--first-year", "1950"); ended.status != 2 {
		t.Errorf("years were taken beside a word: %v", ended)
	}
}

func TestPlotDrawsWhatThePagesDo(t *testing.T) {
	t.Parallel()
	skipIfShort(t)
	s := pagesOf(t, smallRuns.copy(t))
	folder := t.TempDir()
	plot := func(name string, args ...string) string {
		lexshift(t, append([]string{"plot", s.Path, args[0], filepath.Join(folder, name)}, args[1:]...)...)
		content, err := os.ReadFile(filepath.Join(folder, name))
		program.Check(t, err)
		return string(content)
	}
	for address, args := range map[string][]string{
		"space.svg?top=20&yaw=70&zoom=2&seed=3&panx=0.5&pany=-1":                           {"space", "--top", "20", "--yaw", "70", "--zoom", "2", "--pan-x", "0.5", "--pan-y", "-1", "--seed", "3"},
		"frequency.svg?query=mouse&query=c*&every=25":                                      {"frequency", "--word", "mouse", "--word", "c*", "--every", "25"},
		"senses.svg?run=uses&word=mouse&model=elmo-post":                                   {"senses", "--run", "uses", "--word", "mouse", "--model", "elmo-post"},
		"evaluation.svg?run=halves&run=counts&toggled=1&show=halves&show=counts&bar=score": {"evaluation", "--run", "halves", "--run", "counts", "--metric", "score"},
	} {
		if plot(args[0]+".svg", args...) != s.Page(t, "/figure/"+address) {
			t.Errorf("plot %v differs from the page's figure", args)
		}
	}
	if !strings.HasPrefix(plot("a.PNG", "frequency", "--word", "goat"), "\x89PNG") || !strings.HasPrefix(plot("a.pdf", "agreement", "--run", "halves", "--run", "counts"), "%PDF") {
		t.Error("the extension did not decide the format")
	}
	for args, want := range map[string]string{
		"map a.pdf --word cow": "--force", "map b.jpg --word cow": "must end in", "map b.svg": "--word", "distances b.svg --yaw 3": "no use for --yaw",
		"space b.svg --run all": "of one run", "agreement b.svg": "two runs", "agreement b.svg --run all": "of two runs", "evaluation b.svg --metric prt": "no evaluation of prt", "space b.svg --zoom 0": "out of range",
	} {
		words := strings.Fields(args)
		words[1] = filepath.Join(folder, words[1])
		ended := attempt(t, append([]string{"plot", s.Path}, words...)...)
		if ended.status == 0 || !strings.Contains(ended.stderr, want) {
			t.Errorf("%s: %v", args, ended)
		}
	}
}
