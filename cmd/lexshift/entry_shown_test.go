package main

import (
	"encoding/json"
	"html"
	"math"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"lexshift/cmd/lexshift/test/program"
)

// explainedEntry is what explain prints of an entry as JSON.
type explainedEntry struct {
	Summary []struct{ Summary string }
	Entry   []struct {
		Sense, Trend string
		FirstYear    int     `json:"first_year"`
		ShareA       float64 `json:"share_a"`
		ShareB       float64 `json:"share_b"`
	}
	Uses []struct{ ID, Sense, Role string } `json:"entry_uses"`
}

func explainEntry(t *testing.T, path, word string) (explained explainedEntry) {
	program.Check(t, json.Unmarshal([]byte(lexshift(t, "explain", path, word, "--format", "json")), &explained))
	return explained
}

// The demo's broadcast moves from the farm to music in 1950, wholly and at once.
func TestExplainThePageAndTheReportOpenWithTheEntry(t *testing.T) {
	t.Parallel()
	skipIfShort(t)
	path := trainedDemo.copy(t)
	s := pagesOf(t, path)
	const howTo = "make its entry: lexshift senses DB broadcast"
	program.WantAll(t, lexshift(t, "explain", path, "broadcast"), howTo, "stands with")
	program.WantAll(t, s.Page(t, "/word?word=broadcast"), "make its entry: the terminal command lexshift senses DB broadcast")
	program.WantAll(t, s.Page(t, "/senses"), "No word's senses have been compared")

	lexshift(t, "senses", path, "broadcast", "--model", "corpus", "--name", "1=farm", "--name", "2=<b>music", "--show", "change")
	explained := explainEntry(t, path, "broadcast")
	const opening = "*broadcast* gained the sense *<b>music*, first in 1950, and lost *farm*. It changed in meaning"
	program.WantAll(t, explained.Summary[0].Summary, opening)
	if music := explained.Entry[1]; music.FirstYear != 1950 || music.Trend != "gained" || math.Abs(music.ShareB-music.ShareA-1) > 0.02 {
		t.Errorf("the new sense is %+v", music)
	}
	first := explained.Uses[0]
	lexshift(t, "senses", path, "broadcast", "--label", first.ID+"="+first.Sense)
	file := filepath.Join(t.TempDir(), "report.html")
	lexshift(t, "report", path, file, "broadcast", "--top", "2")
	text := lexshift(t, "explain", path, "broadcast")
	if !strings.HasPrefix(text, opening) {
		t.Errorf("explain opens with %.200s", text)
	}
	for _, shown := range []string{s.Page(t, "/word?word=broadcast"), readPage(t, file)} {
		program.WantAll(t, shown, `gained the sense <i dir="auto">&lt;b&gt;music</i>, first in 1950`, "labelled by a person", "uncorrected")
		text += shown
	}
	if unwanted := regexp.MustCompile(`Earliest sentences|stands with|make its entry|">2\. <b>`).FindString(text); unwanted != "" {
		t.Errorf("a word with an entry is shown with %q", unwanted)
	}
	const ofMusic = "/sentences?corpus=demo&sense=2&word=broadcast"
	program.WantAll(t, html.UnescapeString(s.Page(t, "/word?word=broadcast")), ofMusic)
	if lines := s.Page(t, ofMusic); !strings.Contains(lines, "guitar") || strings.Contains(lines, `"when">1949`) {
		t.Errorf("the link to a sense's uses leads to others")
	}
	program.WantAll(t, s.Page(t, "/"), `gained <i dir="auto">&lt;b&gt;music</i>`)
	program.WantAll(t, s.Page(t, "/senses"), "lost the sense farm")
	program.WantAll(t, readPage(t, file), "vectors trained on the corpus itself", "People labelled 1 use")
}

func TestAFirstUseOfASampleIsNotCalledTheFirst(t *testing.T) {
	t.Parallel()
	skipIfShort(t)
	path := trainedDemo.copy(t)
	lexshift(t, "senses", path, "--words", program.WriteFile(t, "words.txt", "broadcast\n"), "--model", "corpus", "--max-uses", "100")
	sampled := lexshift(t, "explain", path, "broadcast")
	program.WantAll(t, sampled, "*, by 19", "lexshift senses DB broadcast reads on")
	if strings.Contains(sampled, "first in") {
		t.Errorf("an entry of a sample claims a first use:\n%s", sampled)
	}
	lexshift(t, "senses", path, "broadcast")
	program.WantAll(t, lexshift(t, "explain", path, "broadcast"), "*, first in 1950")
}

func TestAnEntryIsDrawnWithoutARun(t *testing.T) {
	t.Parallel()
	skipIfShort(t)
	path := smallCorpus.copy(t)
	file := filepath.Join(t.TempDir(), "mouse.svg")
	program.WantAll(t, attempt(t, "plot", path, "senses", file, "--word", "mouse").stderr, "make it with lexshift senses DB mouse")
	lexshift(t, "senses", path, "mouse", "--model", "corpus", "--name", "1=animal")
	var drawn []string
	for _, every := range []string{"5", "50"} {
		lexshift(t, "plot", path, "senses", file, "--word", "Mouse", "--every", every, "--force")
		drawn = append(drawn, readPage(t, file))
	}
	program.WantAll(t, drawn[0], "1. animal", "first in 19")
	if len(drawn[0]) <= len(drawn[1]) {
		t.Error("shorter steps draw no more")
	}
	lexshift(t, "ingest", path, program.WriteFile(t, "1900.txt", "A mouse ran."), "--corpus", "other")
	inOther := attempt(t, "plot", path, "senses", file, "--word", "mouse", "--corpus", "other", "--force")
	program.WantAll(t, inOther.stderr, "lexshift senses DB mouse --corpus=other")
}

func TestAnEntryTakesThePlaceOfTheSensesOfARunOfUsages(t *testing.T) {
	t.Parallel()
	skipIfShort(t)
	path := smallRuns.copy(t)
	s := pagesOf(t, path)
	for _, hasEntry := range []bool{false, true} {
		if hasEntry {
			lexshift(t, "senses", path, "mouse", "--model", "corpus")
		}
		text, page := lexshift(t, "explain", path, "mouse", "--run", "uses"), s.Page(t, "/word?run=uses&word=mouse")
		if strings.Contains(text, "Central sentences") == hasEntry || strings.Contains(text, "First and typical uses") != hasEntry {
			t.Errorf("with an entry %v, explain prints\n%s", hasEntry, text)
		}
		if strings.Contains(page, `id="senses"`) == hasEntry || strings.Contains(page, `id="entry"`) != hasEntry {
			t.Errorf("with an entry %v, the page has the wrong list of senses", hasEntry)
		}
	}
}

func TestAReportsCommandsRepeatItsSenses(t *testing.T) {
	skipUnlessLong(t)
	t.Chdir(t.TempDir())
	program.Check(t, program.WriteSmallCorpus("texts"))
	lexshift(t, "run", "a.duckdb", "texts", "--split", "1950", "--dim", "8", "--epochs", "2")
	lexshift(t, "senses", "a.duckdb", "--words", program.WriteFile(t, "words.txt", "mouse\n"), "--model", "corpus")
	lexshift(t, "senses", "a.duckdb", "cow,disk", "--model", "corpus")
	lexshift(t, "report", "a.duckdb", "report.html", "cow,disk", "--top", "1")
	commands := html.UnescapeString(regexp.MustCompile(`(?s)<pre id="commands">(.*?)</pre>`).FindStringSubmatch(readPage(t, "report.html"))[1])
	program.Output(t, exec.CommandContext(t.Context(), "sh", "-ec", commands))
	for _, query := range []string{"SELECT word, sense, name, uses, first_year FROM entry_senses ORDER BY ALL", "FROM sense_changes"} {
		got, want := lexshift(t, "sql", "repeat.duckdb", query), lexshift(t, "sql", "a.duckdb", query)
		if got != want || !strings.Contains(want, "mouse") {
			t.Errorf("%s\ngives\n%s\nand not\n%s", commands, got, want)
		}
	}
}
