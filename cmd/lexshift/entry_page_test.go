package main

import (
	"fmt"
	"html"
	"net/http"
	"net/url"
	"os"
	"regexp"
	"slices"
	"strings"
	"testing"

	"lexshift/cmd/lexshift/test/program"
)

// found returns what the first group of a pattern matches in a page, each time.
func found(page, pattern string) (all []string) {
	for _, match := range regexp.MustCompile(pattern).FindAllStringSubmatch(page, -1) {
		all = append(all, html.UnescapeString(match[1]))
	}
	return all
}

func listedUses(page string) []string { return found(page, `<li id="use-(\w+)"`) }

func idsOf(rows []senseRow) (ids []string) {
	for _, row := range rows {
		ids = append(ids, row.ID)
	}
	return ids
}

// entryTab is a page of an entry as a browser without scripts has it. Its forms keep the state in which it was loaded.
type entryTab struct {
	site          program.Site
	address, page string
}

func openEntry(t *testing.T, s program.Site, view string) entryTab {
	address := "/entry?word=mouse&annotator=Ana&view=" + view
	return entryTab{s, address, s.Page(t, address)}
}

// send posts a form of some names and values in turn, and returns the next address or else the page of the problem.
func (tab entryTab) send(t *testing.T, status int, fields ...string) string {
	t.Helper()
	form := url.Values{"seen": found(tab.page, `name="seen" value="([^"]+)"`)[:1]}
	for pair := range slices.Chunk(fields, 2) {
		form.Set(pair[0], pair[1])
	}
	return tab.site.Post(t, status, tab.address, found(tab.page, `action="(/entry/correct[^"]+)"`)[0], form)
}

func TestAnEntrysPageCorrectsItAsTheCommandsDo(t *testing.T) {
	skipUnlessLong(t)
	m := newMouseTexts(t)
	uses := m.allUses(t)
	twin := mouseTexts{path: m.path + ".twin"}
	content, err := os.ReadFile(m.path)
	program.Check(t, err)
	program.Check(t, os.WriteFile(twin.path, content, 0o644))
	s := program.Serve(t, m.path)
	if page := s.Page(t, "/entry?word=mouse&view=uses"); strings.Contains(page, "/entry/correct") || !strings.Contains(page, "give your name") {
		t.Error("someone without a name is offered a correction")
	}
	for view, flags := range map[string][]string{"next": {"next"}, "uses&sense=2": {"uses", "--sense", "2"}, "first": {"first"}} {
		want := idsOf(m.senses(t, append([]string{"--top", "30", "--show"}, flags...)...))
		if got := listedUses(openEntry(t, s, view).page); !slices.Equal(got, want) {
			t.Errorf("%s lists %v, and the command %v", view, got, want)
		}
	}

	stale := openEntry(t, s, "")
	for _, c := range []struct{ fields, flags []string }{
		{[]string{"sense", "2", "name", "<b>device"}, []string{"--name=2=<b>device"}},
		{[]string{"split", "1"}, []string{"--split=1"}},
		{[]string{"sense", "3", "into", "1"}, []string{"--merge=1,3"}},
		{[]string{"use", uses[10].ID, "sense", "2"}, []string{"--label=" + uses[10].ID + "=2"}},
		{[]string{"use", uses[11].ID, "name", "--pet"}, []string{"--label=" + uses[11].ID + "=--pet"}},
		{[]string{"use", uses[11].ID, "sense", ""}, []string{"--unlabel=" + uses[11].ID}},
		{[]string{"undo", "1"}, []string{"--undo"}},
	} {
		openEntry(t, s, "").send(t, http.StatusSeeOther, c.fields...)
		twin.correct(t, append(c.flags, "--annotator", "ana")...)
	}
	program.WantAll(t, stale.send(t, http.StatusUnprocessableEntity, "use", uses[0].ID, "sense", "2"), "has changed since you saw it")
	now := openEntry(t, s, "")
	for _, name := range []string{" ", "7", "a+b", "Unknown", "[a, b]"} {
		now.send(t, http.StatusBadRequest, "use", uses[0].ID, "name", name)
	}
	now.send(t, http.StatusBadRequest, "use", uses[0].ID)
	if entriesIn(t, m.path) != entriesIn(t, twin.path) {
		t.Error("the page and the commands give different entries")
	}
	program.WantAll(t, now.page, "2. &lt;b&gt;device", "first in 1902", "lexshift senses a.duckdb mouse --merge=1,3")
	if got, want := s.Page(t, found(now.page, `href="([^"]+entry_curve[^"]+)"`)[0]), lexshift(t, "senses", m.path, "mouse", "--show", "curve", "--format", "csv"); got != "\ufeff"+want {
		t.Errorf("the page's curve is\n%s\nand the command's\n%s", got, want)
	}

	// No use is passed over, though some were moved away from the page before.
	first := openEntry(t, s, "uses&sense=2")
	following := m.senses(t, "--show", "uses", "--sense", "2")[30].ID
	next := first.send(t, http.StatusSeeOther, "use", uses[10].ID, "sense", "1", "then", following)
	if later := listedUses(s.Page(t, found(first.page, `href="([^"]+)" rel="next"`)[0])); later[0] != following || !strings.HasSuffix(next, "#use-"+following) {
		t.Errorf("the second page begins at %s, and the form leads to %s; want %s", later[0], next, following)
	}
	if page := pagesOf(t, m.path).Page(t, now.address); strings.Contains(page, `method="post"`) {
		t.Error("a server that only reads offers a form that writes")
	}
}

func TestASenseOfAnyNameIsRenamedAndMergedOnThePage(t *testing.T) {
	skipUnlessLong(t)
	m := newMouseTexts(t)
	uses := m.allUses(t)
	s := program.Serve(t, m.path)
	names := []string{"a beast, small", "x=y", `"so" called, \n`, `"quoted"`}
	for i, name := range names {
		openEntry(t, s, "").send(t, http.StatusSeeOther, "use", uses[i].ID, "name", name)
	}
	for i, name := range names {
		openEntry(t, s, "").send(t, http.StatusSeeOther, "sense", name, "name", fmt.Sprint("new=name, ", i))
	}
	openEntry(t, s, "").send(t, http.StatusSeeOther, "into", names[0], "sense", names[2])
	m.correct(t, "--merge", `x=y, "a beast, small"`)
	type sense struct {
		Sense, Name string
		MergedInto  string `json:"merged_into"`
	}
	got := printedRows[sense](t, "sql", m.path, "SELECT sense, name, merged_into FROM entry_senses WHERE name LIKE 'new=%' ORDER BY name")
	want := []sense{{names[0], "new=name, 0", names[1]}, {names[1], "new=name, 1", ""}, {names[2], "new=name, 2", names[0]}, {names[3], "new=name, 3", ""}}
	if !slices.Equal(got, want) {
		t.Errorf("the senses are %q, want %q", got, want)
	}
}

func TestTheSampleOnAPageIsBlind(t *testing.T) {
	m := newMouseTexts(t)
	sample := idsOf(m.senses(t, "--show", "sample", "--top", "32"))
	s := program.Serve(t, m.path)
	for i, sense := range []string{"?", "2"} {
		tab := openEntry(t, s, "sample")
		if got := listedUses(tab.page); !slices.Equal(got, sample[i:i+30]) || len(found(tab.page, `<li id="use-(\w+)"[^>]* hidden`)) != 29 {
			t.Fatalf("the page offers %v, or more than the first of %v", got, sample[i:])
		}
		tab.send(t, http.StatusSeeOther, "use", sample[i], "sense", sense)
	}
	page := openEntry(t, s, "sample&keep="+sample[0]).page
	program.WantAll(t, page, "<b>2 uses</b> judged", `data-own="?"`)
	_, page, _ = strings.Cut(page, "<main")
	if leak := found(page, `(\b19\d\d\b|\.txt|<svg|\d%|\b[01]\.\d\d|odel says|leans|first in)`); leak != nil {
		t.Errorf("the sample shows %q", leak)
	}
	// Whatever the model thinks of them, two uses differ only in their ids and sentences.
	shapes := map[string]bool{}
	for _, item := range found(page, `(?s)(<li id="use-.*?)</li>`)[1:] {
		shapes[regexp.MustCompile(`\bu[a-z2-7]{10}\b|<p class="sentence".*</p>`).ReplaceAllString(item, "")] = true
	}
	if len(shapes) != 1 {
		t.Errorf("the uses have %d shapes", len(shapes))
	}
	s.Get(t, http.StatusNotFound, "/entry?word=mouse&view=sample&csv=entry_uses")
}

func TestAWordHasAPageWithoutARun(t *testing.T) {
	skipUnlessLong(t)
	m := newMouseTexts(t)
	s := program.Serve(t, m.path)
	const address = "/word?word=Mouse"
	page := s.Page(t, address)
	lines := printedRows[senseRow](t, "concordance", m.path, "mouse")
	unmarked := strings.NewReplacer("<mark>", "", "</mark>", "").Replace(page)
	for part, want := range map[string]senseRow{"first-use": lines[0], "last-use": lines[len(lines)-1]} {
		if got := found(unmarked, `(?s)id="`+part+`".*?<p dir="auto"[^>]*>(.*?)</p>`); !slices.Equal(got, []string{want.Text}) {
			t.Errorf("the %s is %q, want %q", part, got, want.Text)
		}
	}
	program.WantAll(t, page, "320 uses in 80 documents", "downloads 480 MB once", `id="figure-frequency"`)
	missing, _ := s.Get(t, http.StatusNotFound, "/word?word=mouze")
	program.WantAll(t, missing, `word=mouse" dir="auto">mouse</a>`)
	s.Get(t, http.StatusNotFound, "/entry?word=mouze")
	s.Post(t, http.StatusBadRequest, address, "/entry/make?word=mouse", url.Values{"model": {"/some/folder"}})

	s.AwaitJob(t, s.Post(t, http.StatusSeeOther, address, "/entry/make?word=mouse", url.Values{"model": {"corpus"}}), "done")
	page = s.Page(t, address)
	program.WantAll(t, page, "first in 1931", `href="/entry?word=Mouse"`)
	for _, link := range found(page, `href="(/(?:word|figure|sentences|frequency|entry)[^"]*)"`) {
		s.Page(t, link)
	}

	// A run's page has the button, and a word that the run lacks keeps its page, in whichever corpus.
	lexshift(t, "train", m.path, "--periods", "1900..1909,1910..1919", "--dim", "8", "--epochs", "1", "--no-test")
	lexshift(t, "ingest", m.path, program.WriteFile(t, "1985.txt", "A modem hummed."))
	lexshift(t, "ingest", m.path, program.WriteFile(t, "notes.txt", "A zebra ran from a mouse."), "--corpus", "zoo")
	for word, want := range map[string][]string{
		"goat":             {"1900..1909 against", `action="/entry/make?corpus=main&amp;word=goat"`},
		"modem":            {"none in the texts of the run", `id="first-use"`},
		"zebra":            {"of the corpus zoo", `id="not-in-run"`, "<mark>zebra</mark>", "lexshift senses a.duckdb zebra --corpus=zoo"},
		"mouse&corpus=zoo": {"1 use in 1 document", "also in", "no entry yet"},
		"mouse":            {"The corpus has changed since this entry was made.", "Read on"},
	} {
		t.Run(word, func(t *testing.T) { program.WantAll(t, s.Page(t, fmt.Sprint("/word?word=", word)), want...) })
	}
}
