package web_test

import (
	"html"
	"mime"
	"net/http"
	"regexp"
	"strings"
	"testing"

	"github.com/chromedp/chromedp"

	"lexshift/cmd/lexshift/test/browser"
	"lexshift/cmd/lexshift/test/program"
)

// The tests here take the study of the demo.

// lateStep is a pair of the run steps in which nothing was planted.
const lateStep = "run=steps&pair=1950..1974+to+1975..1999"

// saved returns the name and the content of a file.
func (s site) saved(t *testing.T, address string) (name, content string) {
	t.Helper()
	content, header := s.Get(t, http.StatusOK, address)
	_, parameters, err := mime.ParseMediaType(header.Get("Content-Disposition"))
	program.Check(t, err)
	return parameters["filename"], content
}

func (s site) testFileNames(t *testing.T) {
	const (
		halves   = "1900..1949_1950..1999"
		compared = "run=steps&run=halves&run=counts&first=counts&second=halves"
	)
	digest := regexp.MustCompile(`_[0-9a-f]{8}\.`)
	contents := map[string]string{}
	for address, want := range map[string]string{
		"/compare?csv=higher+in+first&" + compared:                           "counts_halves_" + halves + "_higher_in_first.csv",
		"/compare?csv=agreement&" + compared:                                 "steps_1900..1924_1975..1999_halves_counts_" + halves + "_agreement.csv",
		"/compare?csv=evaluation&measure=f1&" + compared:                     "halves_counts_" + halves + "_gold_evaluation.csv",
		"/figure/agreement.svg?" + compared:                                  "counts_halves_" + halves + "_agreement.svg",
		"/figure/evaluation.svg?toggled=1&show=counts&bar=score&" + compared: "counts_" + halves + "_gold_spearman_evaluation.svg",
		"/ranking?csv=ranking&metric=canberra&min=300&changed=1":             "halves_" + halves + "_canberra_changed_min-300_ranking.csv",
		"/space?csv=places&metric=canberra&top=3":                            "halves_" + halves + "_canberra_top-3_places.csv",
		"/space?csv=places&metric=canberra&top=3&words=cow,barn":             "halves_" + halves + "_cow_barn_places.csv",
		"/appearances?csv=appearances&metric=canberra":                       "halves_" + halves + "_appears_appearances.csv",
		"/word?csv=neighbours&word=cow&metric=canberra&run=steps":            "steps_cow_neighbours.csv",
		"/word?csv=collocates&word=mouse":                                    "halves_" + halves + "_mouse_collocates.csv",
		"/sentences?csv=uses&word=radar":                                     "main_radar_uses.csv",
		"/sentences?csv=uses&word=radar*":                                    "main_radar_uses.csv",
		"/sentences?csv=uses&word=mouse&run=uses&sense=1":                    "uses_elmo-prev_1900..1949_mouse_1_uses.csv",
	} {
		name, content := s.saved(t, address)
		if got := digest.ReplaceAllString(name, "."); got != want {
			t.Errorf("%s is saved as %s, want %s", address, got, want)
		}
		if other, isTaken := contents[name]; isTaken && other != content {
			t.Errorf("two different files are saved as %s", name)
		}
		contents[name] = content
	}
	long := strings.Repeat("%D1%8F", 200)
	if name, _ := s.saved(t, "/ranking?csv=ranking&search="+long+"&a="+long+"&b="+long+"&c="+long+"&d="+long); len(name) > 255 {
		t.Errorf("no file system takes the name %s", name)
	}
}

// partOf returns the first match of a pattern in a page, without escapes.
func partOf(t *testing.T, page, pattern string) string {
	t.Helper()
	part := regexp.MustCompile("(?s)" + pattern).FindString(page)
	if part == "" {
		t.Errorf("the page lacks %s", pattern)
	}
	return html.UnescapeString(part)
}

func (s site) testNoStateIsHidden(t *testing.T) {
	for _, address := range []string{"/word?word=cow&" + lateStep, "/word?word=mouse&run=uses&model=elmo-post"} {
		page := s.Page(t, address)
		toOtherWords := partOf(t, page, `<form class="lookup" action="/word".*?</form>`)
		if strings.Contains(address, lateStep) {
			toOtherWords += partOf(t, page, `<section id="neighbours">.*?<p class="save">`) + partOf(t, page, `id="figure-map".*?</figcaption>(.*?)</figure>`)
			toOtherWords = regexp.MustCompile(`href="/figure/[^"]*`).ReplaceAllString(toOtherWords, "")
		}
		if strings.Contains(toOtherWords, "pair") || strings.Contains(toOtherWords, "model") {
			t.Errorf("%s hands its pair or its model on to other words", address)
		}
	}
	for _, page := range []string{"/ranking", "/when"} {
		program.WantAll(t, partOf(t, s.Page(t, page+"?cause=language"), `<select id="cause".*?</select>`), "selected>language<")
	}
	program.WantAll(t, s.Page(t, "/ranking?cause=Meaning&cause=name&"+lateStep), "selected>meaning,name<")
	for _, page := range []string{"/distances", "/space", "/when", "/word"} {
		links := regexp.MustCompile(`/word\?[^"]*`).FindAllString(html.UnescapeString(s.Page(t, page+"?metric=canberra&word=mouse")), -1)
		for _, link := range links {
			if !strings.Contains(link, "metric=canberra") {
				t.Fatalf("%s loses the metric on the way to %s", page, link)
			}
		}
		if len(links) < 3 {
			t.Errorf("%s has the links %q", page, links)
		}
	}
	s.Get(t, http.StatusBadRequest, "/appearances?event=returns")
}

func (s site) testMissingWords(t *testing.T) {
	for filters, want := range map[string][]string{
		"search=Cow&changed=1":                 {">cow</a> has the rank ", "It is hidden because it is not called changed.", `href="/ranking?search=Cow">Search without`},
		"search=broadcast&cause=name&min=9999": {"because its cause is meaning, and it has ", " uses in 19"},
		"search=radar&changed=1":               {">radar</a> has no rank: absent from 1900..1949. It is hidden"},
		"search=alert":                         {">alert</a> has no rank: ", "1950..1999"},
		"search=zzz":                           {">zzz</a> has no rank: absent from both periods."},
		"search=guit&changed=1":                {"The filters hide 1 word with “guit”."},
	} {
		program.WantAll(t, partOf(t, s.Page(t, "/ranking?"+filters), `id="missing">.*?</p>`), want...)
	}
	for _, filters := range []string{"search=guit", "search=cow", "search=broadcast&changed=1"} {
		if strings.Contains(s.Page(t, "/ranking?"+filters), `id="missing"`) {
			t.Errorf("%s hides nothing, and says that it does", filters)
		}
	}
}

func (s site) testNothingIsCutOff(t *testing.T) {
	b := browser.Open(t)
	const remarksInView = "all('.remark div').length > 0 && all('.remark div').every((remark) => remark.getBoundingClientRect().right <= innerWidth)"
	for _, page := range []string{"/ranking?metric=canberra", "/word?run=steps&word=radar"} {
		b.Do(chromedp.EmulateViewport(1280, 900), chromedp.Navigate(s.Address(page)))
		b.Until(remarksInView + " && all('.scroll:has(table)').every((frame) => frame.scrollWidth <= frame.clientWidth)")
		b.Do(chromedp.EmulateViewport(390, 900))
		b.Until(remarksInView)
	}
	program.WantAll(t, partOf(t, s.Page(t, "/word?word=cow"), `aria-label="trajectory".*?</table>`), ">1900<", ">1950<")
}
