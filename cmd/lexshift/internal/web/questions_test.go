package web_test

import (
	"fmt"
	"html"
	"maps"
	"net/http"
	"net/url"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/chromedp/cdproto/input"
	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"

	"lexshift/cmd/lexshift/internal/demo"
	"lexshift/cmd/lexshift/test/browser"
	"lexshift/cmd/lexshift/test/program"
	"lexshift/store"
)

// placesStudy has the demo's texts with two fields: a place, of 32 values with a comma each, and a side.
// The two places "Port, 0" and "Port, 1" have most text. The run steps ends before any word changes.
func placesStudy(t *testing.T) string {
	skipIfShort(t)
	texts := t.TempDir()
	program.Check(t, demo.Write(texts, 1))
	files, err := os.ReadDir(texts)
	program.Check(t, err)
	table := "file,place,side\n"
	for i, file := range files {
		place := i % 32
		if i%5 == 0 {
			place = i % 2
		}
		table += fmt.Sprintf("%s,\"Port, %d\",%s\n", file.Name(), place, []string{"east", "west"}[i%2])
	}
	path := filepath.Join(t.TempDir(), "places.duckdb")
	s := ingest(t, path, store.Texts{Paths: []string{texts}, MetadataFile: program.WriteFile(t, "places.csv", table)})
	s.train(t, "steps", "periods=1900..1914,1915..1929,1930..1944 dim=8 epochs=1")
	s.train(t, "sides", "by=side dim=8 epochs=1")
	s.train(t, "halves", "split=1950 dim=24 epochs=3")
	return path
}

// TestPagesOfQuestions shares one study among tests that only read it.
func TestPagesOfQuestions(t *testing.T) {
	t.Parallel()
	s := serve(t, placesStudy(t))
	t.Run("bad input", s.testBadInput)
	t.Run("headings", s.testHeadingsOfQuestions)
	t.Run("several words", s.testOneWordFailsAlone)
	t.Run("groups", s.testManyGroups)
	t.Run("browser", s.testChoosingInBrowser)
}

var (
	markup      = regexp.MustCompile(`<[^>]*>`)
	terminalism = regexp.MustCompile(`(^|[\s(])--[a-z]|lexshift [a-z]|\bPATH`)
	fieldName   = regexp.MustCompile(`“([^”]+)”`)
	controlName = regexp.MustCompile(`(?s)<label.*?</label>|<summary>.*?</summary>`)
)

// read returns the content of a page, and its text.
func (s site) read(t *testing.T, address string) (content, text string) {
	t.Helper()
	_, content, _ = strings.Cut(s.Page(t, address), "<main")
	return content, html.UnescapeString(markup.ReplaceAllString(content, " "))
}

func checkHolds(t *testing.T, address, text string, wanted ...string) {
	t.Helper()
	for _, want := range wanted {
		if !strings.Contains(text, want) {
			t.Errorf("%s lacks %q: %.1500s", address, want, strings.Join(strings.Fields(text), " "))
		}
	}
}

// testBadInput sees that each page says what is wrong in its own terms, names every typo, and keeps what was typed.
func (s site) testBadInput(t *testing.T) {
	for address, wanted := range map[string][]string{
		"/when?words=mousse,+clouud":                                      {`"mousse"`, `"clouud"`},
		"/when?words=*+*":                                                 {"the page Keywords lists all phrases"},
		"/when?first-year=1e20":                                           {"is no year"},
		"/when?first-year=1990&last-year=1910":                            {"end before they begin"},
		"/when?run=sides":                                                 {"overlap in time"},
		"/when?run=steps":                                                 {"No word counts as changed"},
		"/when?words=mouse&unit=sied":                                     {`no field "sied"`},
		"/relate?words=mousse&to=coww&against=dissk":                      {`"mousse"`, `“Near to”: "coww"`, `“Against”: "dissk"`},
		"/relate?words=mouse&to=cow&every=often":                          {"“In steps of so many years” often: give a whole number"},
		"/relate?words=mouse&to=cow&every=500":                            {"makes only one period"},
		"/relate?words=mouse&to=cow&every=3m":                             {"needs the month of every document"},
		"/relate?to=cow&every=10&all=1":                                   {"not in steps"},
		"/contrast?words=mouse&by=side&group=eats&group=wets":             {`"eats". Choose from: east`, `"wets". Choose from: west`},
		"/contrast?words=mouse&by=side&group=east":                        {"“Only these groups”"},
		"/contrast?words=mouse&by=side&within=side":                       {"“Holding fixed” side holds fixed what “Groups by” compares"},
		"/contrast?words=mouse&by=sied":                                   {`no field "sied"`},
		"/frequency?query=mousse&query=c[aeiou]w&query=clouud":            {`"mousse"`, `"clouud"`},
		"/frequency?query=mouse&every=often":                              {"give a whole number"},
		"/frequency?query=mouse&by=sied":                                  {`no field "sied"`},
		"/keywords?split=1700":                                            {"“Before and from the year” 1700 leaves a period empty"},
		"/keywords?split=1950&periods=1900..1910":                         {"only one of"},
		"/keywords?periods=1900..1960,1950..1999":                         {"overlap"},
		"/keywords?split=1930,1960":                                       {"the first and the last"},
		"/keywords?split=":                                                {"No periods were given"},
		"/keywords?by=side&group=eats&group=wets":                         {`"eats"`, `"wets"`},
		"/keywords?by=side&group=east&group=East":                         {"Both sides are east"},
		"/keywords?group=east":                                            {"choose the field under “Or groups by”"},
		"/keywords?by=place&show=new":                                     {"choose others under “Group”"},
		"/sentences?word=mousse&collocate=coww&field=side&value=eats":     {`"mousse"`, `"coww"`, `"eats"`},
		"/sentences?word=mouse&collocate=coww&with=dissk":                 {`"coww"`, `"dissk"`},
		"/sentences?word=mou.*z":                                          {"tick “Regular expressions”"},
		"/sentences?word=mouse&field=sied&value=east":                     {`no field "sied"`},
		"/sentences?word=mouse&first=1e20":                                {"is no year"},
		"/sentences?run=halves&word=mousse&with=dissk&period=all+periods": {`"mousse"`, `"dissk"`},
	} {
		content, text := s.read(t, address)
		checkHolds(t, address, text, wanted...)
		if at := terminalism.FindStringIndex(text); at != nil {
			t.Errorf("%s speaks of the command line: %.200s", address, text[at[0]:])
		}
		controls := strings.Join(controlName.FindAllString(content, -1), "")
		for _, named := range fieldName.FindAllStringSubmatch(text, -1) {
			if !strings.Contains(controls, ">"+named[1]) {
				t.Errorf("%s has no field %s", address, named[0])
			}
		}
		asked, err := url.Parse(address)
		program.Check(t, err)
		for _, value := range slices.Concat(slices.Collect(maps.Values(asked.Query()))...) {
			checkHolds(t, address, html.UnescapeString(content), `value="`+value+`"`)
		}
	}
	// These pages have no form of their own to keep.
	for _, address := range []string{"/word?word=mouse+cow+guitar+suit", "/word?word=mou.*z", "/figure/relate.svg?words=mouse&to=coww"} {
		page, _ := s.Get(t, http.StatusNotFound, address)
		if text := markup.ReplaceAllString(page, " "); strings.Contains(text, " --") {
			t.Errorf("%s speaks of a flag: %s", address, text)
		}
	}
}

func (s site) testHeadingsOfQuestions(t *testing.T) {
	const pair = "&run=steps&pair=1900..1914+to+1915..1929"
	for _, c := range []struct{ page, question, table, time string }{
		{"contrast", "words=mouse&by=side", "differences", "all periods"},
		{"relate", "words=mouse&to=cow&every=50", "change", "steps of 50 years"},
	} {
		address := "/" + c.page + "?" + c.question + pair
		content, text := s.read(t, address)
		checkHolds(t, address, text, c.time+" · ")
		if strings.Contains(content, `id="pair"`) || strings.Contains(text, "1900..1914 against") {
			t.Errorf("%s offers or names periods that it does not use", address)
		}
		for _, file := range []string{address + "&csv=" + c.table, "/figure/" + c.page + ".svg?" + c.question + pair} {
			_, header := s.Get(t, http.StatusOK, file)
			checkHolds(t, file, header.Get("Content-Disposition"), "steps_"+strings.ReplaceAll(c.time, " ", "_"))
		}
	}
}

func (s site) testOneWordFailsAlone(t *testing.T) {
	const words = "words=mouse,+mousse,+*+*,+the,+broadcast"
	for _, address := range []string{"/when?", "/relate?to=cow&", "/contrast?by=side&", "/frequency?query=mouse&query=mousse&query=*+*&query=broadcast&"} {
		content, text := s.read(t, address+words)
		checkHolds(t, address, text, `Left out: "mousse"`, `Left out: "* *"`)
		_, drawing, _ := strings.Cut(content, "<svg")
		drawing, _, _ = strings.Cut(drawing, "</svg>")
		checkHolds(t, address, drawing, ">mouse", ">broadcast")
	}
	_, text := s.read(t, "/when?"+words)
	checkHolds(t, "/when", text, `"the" has no curve`)
	checkHolds(t, "the figure", s.Page(t, "/figure/when.svg?"+words), ">mouse", ">broadcast")
	_, text = s.read(t, "/space?words=mouse,+mousse,+broadcast")
	checkHolds(t, "/space", text, "no vector for mousse", "A line joins")
}

func (s site) testManyGroups(t *testing.T) {
	const first = "/contrast?words=mouse&by=place&all=1"
	_, text := s.read(t, first)
	checkHolds(t, first, text, "Taking Port, 0 and Port, 1, which have most text among the 32 values", "Collocates of each group")

	twelve := first
	for place := range 12 {
		twelve += fmt.Sprint("&group=Port,+", place)
	}
	content, text := s.read(t, twelve)
	checkHolds(t, twelve, text, "1–50 of 66", "the surest 30 of 66")
	if strings.Contains(content, `class="lines"`) {
		t.Error("twelve groups get sentences for each two of them")
	}
	content, _ = s.read(t, twelve+"&page=2")
	links := regexp.MustCompile(`class="number"><a href="([^"]+)"`).FindAllStringSubmatch(content, -1)
	if len(links) != 16 {
		t.Fatalf("the second page leads to %d pairs of groups", len(links))
	}
	_, text = s.read(t, html.UnescapeString(links[15][1]))
	checkHolds(t, "the last pair", text, "mouse in Port, 10, unlike Port, 11")

	_, text = s.read(t, first+"&groups=Port,+3,+port,+2")
	checkHolds(t, "a list of groups", text, "mouse in Port, 3, unlike Port, 2")
	_, text = s.read(t, "/keywords?by=place&group=Port,+3&group=port,+2")
	checkHolds(t, "/keywords", text, "Port, 3 against Port, 2")
	_, text = s.read(t, "/frequency?query=mouse&by=place&every=50")
	checkHolds(t, "/frequency", text, "8 of 32 curves")
}

func (s site) testChoosingInBrowser(t *testing.T) {
	b := browser.Open(t)
	// pointAt returns a place at the foot of a year's column, below all dots.
	pointAt := func(year string) []float64 {
		at, err := browser.Value[[]float64](b, `($('.years').scrollIntoView({block: 'center'}),
			((box) => [box.x + box.width / 2, box.bottom - 2])($('.years [data-first="`+year+`"]').getBoundingClientRect()))`)
		program.Check(t, err)
		return at
	}
	untilListed := func(first, last string) {
		t.Helper()
		words := strings.Fields(s.query(t, fmt.Sprintf(`SELECT word FROM onsets SEMI JOIN (FROM changes WHERE changed) USING (run, word)
			WHERE run = 'halves' AND turn = 1 AND onset BETWEEN %s AND %s ORDER BY word`, first, last)))[1:]
		b.Until(fmt.Sprintf("asked.get('first-year') === %q && asked.get('last-year') === %q && $('#first-year').value === %[1]q", first, last))
		b.Until(fmt.Sprintf("all('td.word').map((cell) => cell.textContent).sort().join() === %q", strings.Join(words, ",")))
	}
	years := strings.Fields(s.query(t, `SELECT DISTINCT onset FROM onsets SEMI JOIN (FROM changes WHERE changed) USING (run, word)
		WHERE run = 'halves' AND turn = 1 AND onset IS NOT NULL ORDER BY onset`))[1:]
	if len(years) < 2 {
		t.Fatalf("the onsets are %v, of which no part can be chosen", years)
	}
	earliest, second, latest := years[0], years[1], years[len(years)-1]

	b.Do(chromedp.Navigate(s.Address("/when")))
	from, to := pointAt(second), pointAt(earliest)
	b.Do(chromedp.MouseEvent(input.DispatchMouseEventTypeMousePressed, from[0], from[1], chromedp.ButtonLeft, chromedp.ClickCount(1)),
		chromedp.MouseEvent(input.DispatchMouseEventTypeMouseMoved, to[0], to[1], chromedp.ButtonLeft),
		chromedp.MouseEvent(input.DispatchMouseEventTypeMouseReleased, to[0], to[1], chromedp.ButtonLeft, chromedp.ClickCount(1)))
	untilListed(earliest, second)
	at := pointAt(latest)
	b.Do(chromedp.MouseClickXY(at[0], at[1]))
	untilListed(latest, latest)
	b.Do(chromedp.SendKeys(chromedp.CSS("#first-year"), kb.End+strings.Repeat(kb.Backspace, 4)+"1900"+kb.Enter))
	untilListed("1900", latest)
	b.CheckAccessibility()
	b.Click(".spots a rect")
	b.Until("location.pathname === '/word'")

	// Another field brings its own groups, and drops those that were ticked.
	b.Do(chromedp.Navigate(s.Address("/contrast?words=mouse&by=side&group=east&group=west")), chromedp.SendKeys(chromedp.CSS("#by"), "p"))
	b.Until("all('[name=group]').length === 32")
	b.Do(chromedp.SendKeys(chromedp.CSS(".groups summary"), kb.Enter), chromedp.KeyEvent(kb.Tab+" "+kb.Tab+kb.Tab+" "))
	b.CheckAccessibility()
	b.Click("#question button")
	b.Until("asked.getAll('group').join(';') === 'Port, 0;Port, 10' && $('.lines')")

	for _, page := range []string{"/frequency?query=mouse", "/keywords?by=side", "/relate?words=mousse&to=coww"} {
		b.Do(chromedp.Navigate(s.Address(page)), chromedp.EmulateViewport(390, 900))
		b.CheckAccessibility()
	}
}
