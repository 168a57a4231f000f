package web_test

import (
	"encoding/csv"
	"flag"
	"fmt"
	"maps"
	"net/http"
	"net/url"
	"slices"
	"strings"
	"sync"
	"testing"

	"golang.org/x/net/html"

	"lexshift/cmd/lexshift/test/program"
)

var (
	database  = flag.String("database", "", "crawl this database too")
	everyLink = flag.Bool("every-link", false, "follow each set of a page's parameters in every run, and not only in one")
)

func TestOwnDatabase(t *testing.T) {
	if *database == "" {
		t.Skip("-database names none")
	}
	t.Log(len(crawl(t, serve(t, *database).Site, "/")), "kinds of link")
}

// kindsOf returns what tells a link from those that the same code answers. One kind is its page and table with the names of
// its parameters, and another is its page with its run. Under -every-link there is one kind, of all these together.
func kindsOf(address *url.URL) []string {
	if strings.HasPrefix(address.Path, "/figure/") && !strings.HasSuffix(address.Path, ".svg") {
		return []string{address.Path} // the other formats draw the same figure
	}
	query := address.Query()
	table := query.Get("csv")
	table = table[strings.LastIndex(table, " ")+1:]
	names := slices.DeleteFunc(slices.Sorted(maps.Keys(query)), func(name string) bool {
		return slices.Contains([]string{"pair", "model", "metric", "excel"}, name)
	})
	ofRun := fmt.Sprintf("%s|%s|%s|", address.Path, query.Get("run"), table)
	ofParameters := fmt.Sprint(address.Path, "|", table, "|", query.Get("q"), names)
	if *everyLink {
		return []string{ofRun + ofParameters}
	}
	if table != "" || strings.HasPrefix(address.Path, "/figure/") { // the run's page has shown the same table or figure
		return []string{ofParameters}
	}
	return []string{ofRun, ofParameters}
}

// crawl follows one link of each kind, and returns the kinds. Every reply must be a 200, and every table must equal its file.
func crawl(t *testing.T, s program.Site, starts ...string) map[string]bool {
	seen, room := map[string]bool{}, make(chan struct{}, 2)
	var mutex sync.Mutex
	var visits sync.WaitGroup
	var visit func(path string, table *html.Node)
	visit = func(path string, table *html.Node) {
		address, err := url.Parse(path)
		mutex.Lock()
		defer mutex.Unlock()
		if err != nil || !strings.HasPrefix(path, "/") {
			return
		}
		known := len(seen)
		for _, kind := range kindsOf(address) {
			seen[kind] = true
		}
		if len(seen) == known {
			return
		}
		visits.Go(func() {
			room <- struct{}{}
			body, header := s.Get(t, http.StatusOK, path)
			<-room
			if address.Query().Has("csv") {
				compare(t, path, table, body)
			} else if strings.Contains(header.Get("Content-Type"), "html") {
				if strings.Contains(body, `class="problem"`) || strings.Contains(body, "NaN") || strings.Contains(body, "ZgotmplZ") || strings.Contains(body, "%!") || strings.Contains(body, ">0 rows") && !strings.Contains(path, "appearances") {
					t.Errorf("%s shows a fault", path)
				}
				eachLink(body, visit)
			}
		})
	}
	for _, start := range starts {
		visit(start, nil)
	}
	visits.Wait()
	return seen
}

// eachLink calls visit with each link of a page, and with the table that it saves, if it stands right below one.
func eachLink(body string, visit func(string, *html.Node)) {
	page, _ := html.Parse(strings.NewReader(body)) // which takes any text
	for node := range page.Descendants() {
		for _, attribute := range node.Attr {
			if attribute.Key != "href" && attribute.Key != "src" {
				continue
			}
			above := node.Parent.PrevSibling
			for above != nil && above.Type == html.TextNode {
				above = above.PrevSibling
			}
			if above != nil && above.FirstChild != nil && above.FirstChild.Data == "table" {
				visit(attribute.Val, above.FirstChild)
			} else {
				visit(attribute.Val, nil)
			}
		}
	}
}

// compare demands that a file opens in Excel, begins with the rows of its table, and has more only if the table fills a page.
func compare(t *testing.T, path string, table *html.Node, file string) {
	file, marked := strings.CutPrefix(file, "\ufeff")
	rows, err := csv.NewReader(strings.NewReader(file)).ReadAll()
	if err != nil || !marked || len(rows) == 0 {
		t.Errorf("%s is no CSV with a byte-order mark: %v", path, err)
		return
	} else if table == nil {
		return
	}
	shown := 0
	for row := range table.LastChild.ChildNodes() {
		if row.Data != "tr" {
			continue
		}
		cells := slices.Collect(row.ChildNodes())
		if isRemark := len(row.Attr) > 0; isRemark {
			cells = slices.Collect(row.LastChild.ChildNodes())
		} else {
			shown++
		}
		if shown >= len(rows) {
			break
		}
		for _, cell := range cells {
			if text := textOf(cell); !slices.ContainsFunc(rows[shown], func(value string) bool { return showsAs(value, text) }) {
				t.Errorf("%s: the page has %q in row %d, and the file %q", path, text, shown, rows[shown])
				return
			}
		}
	}
	if shown != len(rows)-1 && (shown != 50 || len(rows) < 51) {
		t.Errorf("%s: the page has %d rows and the file %d", path, shown, len(rows)-1)
	}
}

func textOf(node *html.Node) (text string) {
	for inner := range node.Descendants() {
		if inner.Type == html.TextNode {
			text += inner.Data
		}
	}
	return text
}

// showsAs reports whether a page may show a value of a file as a text: the same, rounded, or in words.
func showsAs(value, text string) bool {
	var exact, rounded float64
	_, errExact := fmt.Sscan(value, &exact)
	_, errRounded := fmt.Sscan(strings.ReplaceAll(text, ",", ""), &rounded)
	if errExact == nil && errRounded == nil && max(exact-rounded, rounded-exact) <= 0.051*max(rounded, -rounded, 1) {
		return true
	}
	return strings.TrimPrefix(value, "'") == text || value == map[string]string{"–": "", "": "", "yes": "true", "no": "false"}[text] && len(text) <= 3
}
