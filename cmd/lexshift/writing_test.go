package main

import (
	"bytes"
	"io/fs"
	"maps"
	"mime/multipart"
	"net/http"
	"net/url"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"lexshift/cmd/lexshift/test/program"
)

// filesUnder returns the content of each file under a folder, by its path from there.
func filesUnder(t *testing.T, folder string) map[string]string {
	t.Helper()
	files := map[string]string{}
	program.Check(t, fs.WalkDir(os.DirFS(folder), ".", func(name string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() {
			return err
		}
		content, err := os.ReadFile(filepath.Join(folder, name))
		files[name] = string(content)
		return err
	}))
	return files
}

// withFiles returns a form as a browser sends it, and its type. A field whose name has a colon is a file, as in file:1900.txt.
func withFiles(t *testing.T, key string, namesAndValues ...string) (*bytes.Buffer, string) {
	t.Helper()
	body := new(bytes.Buffer)
	form := multipart.NewWriter(body)
	program.Check(t, form.WriteField("form-key", key))
	for pair := range slices.Chunk(namesAndValues, 2) {
		field, file, isFile := strings.Cut(pair[0], ":")
		if !isFile {
			program.Check(t, form.WriteField(field, pair[1]))
			continue
		}
		part, err := form.CreateFormFile(field, file)
		program.Check(t, err)
		_, err = part.Write([]byte(pair[1]))
		program.Check(t, err)
	}
	program.Check(t, form.Close())
	return body, form.FormDataContentType()
}

func upload(t *testing.T, s program.Site, status int, action string, namesAndValues ...string) string {
	t.Helper()
	body, mediaType := withFiles(t, s.FormKey(t, "/periods"), namesAndValues...)
	return s.Send(t, status, action, body, "Content-Type", mediaType, "Origin", s.URL)
}

// allActions returns the address of every form that writes to a study, from the server's own table of them.
func allActions(t *testing.T) (actions []string) {
	source := program.ReadSource(t, "cmd/lexshift/internal/web/server.go")
	for _, route := range regexp.MustCompile(`(?m)^\s+"(/[a-z/]+)": `).FindAllStringSubmatch(source, -1) {
		actions = append(actions, route[1])
	}
	if !slices.Contains(actions, "/entry/correct") || !slices.Contains(actions, "/texts/bring") {
		t.Fatalf("the table of actions seems to have only %v", actions)
	}
	return actions
}

func TestOnlyTheStudysOwnPagesWrite(t *testing.T) {
	t.Parallel()
	path := smallRuns.copy(t)
	home := t.TempDir()
	serve := func(flags ...string) program.Site {
		return program.Listen(t, exec.Command("lexshift", append([]string{"serve", path, "--addr", ":0"}, flags...)...), home)
	}
	s := serve("--host", "lab.example")
	readOnly, everywhere := serve("--read-only"), serve("--addr", "0.0.0.0:0")
	key := s.FormKey(t, "/periods")
	otherKey := program.Serve(t, smallRuns.copy(t)).FormKey(t, "/periods")
	before := filesUnder(t, filepath.Dir(path))
	colleague := program.Site{URL: s.URL, Token: readOnly.Token}
	stranger := program.Site{URL: s.URL}
	actions := allActions(t)
	for why, attempt := range map[string]struct {
		site    program.Site
		key     string
		headers []string
	}{
		"no token":               {stranger, key, []string{"Origin", s.URL}},
		"the token for reading":  {colleague, key, []string{"Origin", s.URL}},
		"no origin":              {s, key, nil},
		"another site":           {s, key, []string{"Origin", "https://elsewhere.example", "Sec-Fetch-Site", "cross-site", "Sec-Fetch-Dest", "document"}},
		"another port":           {s, key, []string{"Origin", readOnly.URL, "Sec-Fetch-Site", "same-site", "Sec-Fetch-Dest", "document"}},
		"a sandboxed page":       {s, key, []string{"Origin", "null"}},
		"no key":                 {s, "", []string{"Origin", s.URL}},
		"another study's page":   {s, otherKey, []string{"Origin", s.URL}},
		"a proxy's name":         {s, key, []string{"Origin", "http://lab.example", "Host", "lab.example"}},
		"read-only":              {readOnly, key, []string{"Origin", readOnly.URL}},
		"listening on a network": {everywhere, key, []string{"Origin", everywhere.URL}},
	} {
		t.Run(why, func(t *testing.T) {
			for _, action := range actions {
				form := url.Values{"form-key": {attempt.key}, "run": {"counts"}, "corpus": {"main"}}
				attempt.site.Send(t, http.StatusForbidden, action, strings.NewReader(form.Encode()),
					append(attempt.headers, "Content-Type", "application/x-www-form-urlencoded")...)
			}
			body, mediaType := withFiles(t, attempt.key, "file:1900.txt", "A text.")
			attempt.site.Send(t, http.StatusForbidden, "/texts/bring", body, append(attempt.headers, "Content-Type", mediaType)...)
		})
	}
	for _, reader := range []program.Site{readOnly, everywhere} { // which would refuse the key in any case
		program.WantAll(t, reader.Send(t, http.StatusForbidden, "/drop", nil, "Origin", reader.URL), "server only reads")
	}
	s.Get(t, http.StatusNotFound, "/drop?run=counts&form-key="+key)
	program.WantAll(t, s.Page(t, program.ConsoleURL("DELETE FROM runs")), `role="alert"`)
	for _, page := range []string{"/", "/periods", "/senses", "/word?word=mouse"} {
		if proxied, _ := s.Get(t, http.StatusOK, page, "Host", "lab.example"); strings.Contains(readOnly.Page(t, page)+proxied, `method="post"`) {
			t.Errorf("%s offers to write where it cannot", page)
		}
	}
	if !maps.Equal(before, filesUnder(t, filepath.Dir(path))) {
		t.Error("a refused request has written")
	}

	s.Post(t, http.StatusSeeOther, "/", "/drop", url.Values{"run": {"counts"}})
	if strings.Contains(s.Page(t, "/"), ">counts</a>") {
		t.Error("the page's own form did not remove the run")
	}
	program.WantAll(t, s.Page(t, "/activity"), "lexshift drop a.duckdb --run=counts")
}

func TestAServerThatOnlyReadsDoesNotUpgrade(t *testing.T) {
	t.Parallel()
	skipIfShort(t)
	path := program.ReleasedDatabase(t, 2)
	before := filesUnder(t, filepath.Dir(path))
	program.WantAll(t, program.Serve(t, path, "--read-only").Page(t, program.ConsoleURL("SELECT 'format ' || version FROM lexshift_format")), "format 3")
	if !maps.Equal(before, filesUnder(t, filepath.Dir(path))) {
		t.Error("the file has changed")
	}
}

func TestUploadsAreLimitedAndStayInTheStudysFolder(t *testing.T) {
	t.Parallel()
	path := smallCorpus.copy(t)
	s := program.Serve(t, path, "--upload-limit", "1MB")
	program.WantAll(t, s.Page(t, "/texts"), "Up to 1.0 MB")
	before := filesUnder(t, filepath.Dir(path))
	const refused = http.StatusUnprocessableEntity
	for _, name := range []string{"../a.duckdb", "x/../../../out.txt", `..\..\out.txt`, "/tmp/out.txt", "x//y.txt", ".", "x/"} {
		program.WantAll(t, upload(t, s, refused, "/texts/bring", "file:good.txt", "A text.", "file:"+name, "A text."), "cannot be kept under the name")
		upload(t, s, refused, "/texts/read", "metadata-file:"+name, "file,year")
	}
	half := strings.Repeat("word ", 110_000)
	program.WantAll(t, upload(t, s, refused, "/texts/bring", "file:a.txt", half, "file:b.txt", half), "larger than the 1.0 MB")
	program.WantAll(t, upload(t, s, refused, "/texts/bring", "file:a.txt", "One.", "file:a.txt", "Two."), "Two of these files are called a.txt")
	program.WantAll(t, upload(t, s, refused, "/texts/bring"), "No file came")
	if !maps.Equal(before, filesUnder(t, filepath.Dir(path))) {
		t.Errorf("refused uploads left %v", slices.Collect(maps.Keys(filesUnder(t, filepath.Dir(path)))))
	}

	files := []string{"file:--replace/<b>1901.txt", "The first.", "file:1902.txt", "The second.", "file:old.zip", ""}
	upload(t, s, http.StatusSeeOther, "/texts/bring", files...)
	upload(t, s, http.StatusSeeOther, "/texts/bring", files...)
	upload(t, s, refused, "/texts/bring", "file:1903.txt", "A third.", "file:1902.txt", "Another.")
	program.WantAll(t, upload(t, s, refused, "/texts/bring", "file:files/1902.txt/x.txt", "Within a file."), "a folder cannot both be called 1902.txt")
	upload(t, s, http.StatusSeeOther, "/texts/read", "metadata-file:who.csv", "One table.")
	program.WantAll(t, upload(t, s, http.StatusSeeOther, "/texts/read", "metadata-file:who.csv", "Another."), "metadata=tables%2Fwho-1.csv")
	want := map[string]string{
		"texts/--replace/<b>1901.txt": "The first.", "texts/files/1902.txt": "The second.", "texts/old.zip": "",
		"tables/who.csv": "One table.", "tables/who-1.csv": "Another.",
	}
	got := filesUnder(t, path+".files")
	maps.DeleteFunc(got, func(name, _ string) bool { return name == "order.txt" || name == "settings.txt" })
	if !maps.Equal(got, want) {
		t.Errorf("the study keeps %q", got)
	}
	program.WantAll(t, s.Page(t, "/texts?skip-bad=1"), "--replace/&lt;b&gt;1901.txt")
	program.WantAll(t, s.Page(t, "/texts?metadata="+url.QueryEscape(path)), "The study has no table")
}

func TestTextsAreMendedStoredAndRemovedOnTheirPage(t *testing.T) {
	t.Parallel()
	skipIfShort(t)
	path := smallCorpus.copy(t)
	s := program.Serve(t, path)
	const rows = "id;brief;sent\n1;The first letter came.;03/04/1901\n2;The second came too.;\n"
	upload(t, s, http.StatusSeeOther, "/texts/bring", "file:post/letters.csv", rows, "file:diary.txt", "It rained.")
	program.WantAll(t, s.Page(t, "/texts"), "its first row has &#34;id&#34;, &#34;brief&#34;, &#34;sent&#34;")
	program.WantAll(t, s.Page(t, "/texts?text-column=brief&date-column=snet"), "found no column &#34;snet&#34;; choose from")
	program.WantAll(t, s.Page(t, "/texts?century=soon"), "&#34;soon&#34; cannot be used")
	s.Post(t, http.StatusSeeOther, "/texts", "/texts/move", url.Values{"source": {"post"}})
	program.WantAll(t, s.Page(t, "/texts"), "texts/post a.duckdb.files/texts/files")
	settings := []string{"corpus", "post", "text-column", "brief", "date-column", "sent", "date-order", "dmy", "metadata-file:who.csv", "file,author\ndiary.txt,Anna\n"}
	preview := s.Page(t, upload(t, s, http.StatusSeeOther, "/texts/read", settings...))
	program.WantAll(t, preview, "1901-04-03", "author=Anna", "the first letter came", `value="tables/who.csv" selected`)
	s.AwaitJob(t, upload(t, s, http.StatusSeeOther, "/texts/read", append(settings, "do", "store")...), "done")
	program.WantAll(t, s.Page(t, "/texts"), `value="brief"`) // more texts are read as the last were

	program.WantAll(t, s.Page(t, "/periods?corpus=post"), "post is taken for the earliest")
	var undated []string
	for _, found := range regexp.MustCompile(`name="document" value="([^"]+)"`).FindAllStringSubmatch(s.Page(t, "/periods?corpus=post"), -1) {
		undated = append(undated, found[1])
	}
	slices.Sort(undated)
	date := func(dates ...string) string {
		return s.Post(t, http.StatusSeeOther, "/periods?corpus=post", "/texts/date", url.Values{"corpus": {"post"}, "document": undated, "date": dates})
	}
	program.WantAll(t, s.AwaitJob(t, date("1902", "soon"), "done"), "cannot be read", "soon")
	program.WantAll(t, s.Page(t, "/periods?corpus=post&split=1902"), "unknown for 1 document")
	program.WantAll(t, s.Page(t, "/periods?corpus=post&split=1902&dated=1"), "--split=1902 &#39;--where=year IS NOT NULL&#39;")
	s.AwaitJob(t, date("1902", "1903-05-06"), "done")
	years := func() string {
		return lexshift(t, "sql", path, "SELECT string_agg(year, ' ' ORDER BY year) FROM documents WHERE corpus = 'post'", "--format", "csv")
	}
	program.WantAll(t, years(), "\n1901 1902 1903\n")

	s.Post(t, http.StatusSeeOther, "/texts", "/texts/remove", url.Values{"source": {"post"}})
	program.WantAll(t, years(), "\n1902\n")
	if _, err := os.Stat(path + ".files/texts/post"); err == nil {
		t.Error("the removed files are still there")
	}
}

func TestThePagePeriodsSaysWhatTrainWould(t *testing.T) {
	t.Parallel()
	path := smallCorpus.copy(t)
	s := program.Serve(t, path)
	const thin = "only 5 documents, and with fewer than 10"
	program.WantAll(t, s.Page(t, "/periods?split=1990"), thin, "lexshift train a.duckdb --corpus=main --split=1990 --name=split-1990")
	notes, err := exec.Command("lexshift", "train", path, "--split", "1990", "--dry-run").CombinedOutput()
	program.Check(t, err)
	program.WantAll(t, string(notes), thin)
	program.WantAll(t, s.Page(t, "/periods?periods="+url.QueryEscape("1900-1939, 1960 – 1998")), "1900..1939</span>", "1960..1998</span>")
	train := url.Values{"corpus": {"main"}, "split": {"1950"}, "name": {"halves"}}
	s.Post(t, http.StatusSeeOther, "/periods", "/periods/train", train)
	train.Set("split", "1960")
	program.WantAll(t, s.Post(t, http.StatusNotFound, "/periods", "/periods/train", train), "a run halves already")
	for query, message := range map[string]string{"split=soon": "“Divide at the years” soon", "split=1950&every=20": "only one of", "by=nothing": "no field"} {
		page := s.Page(t, "/periods?"+query)
		program.WantAll(t, page, message, "disabled")
		if strings.Contains(page, " --") {
			t.Errorf("%s: the page speaks of a flag", query)
		}
	}
}

func TestTheStartPageMakesAndOpensStudies(t *testing.T) {
	t.Parallel()
	skipIfShort(t)
	folder := t.TempDir()
	s := program.StartSite(t, "serve", "--studies", folder, "--no-browser", "--addr", ":0")
	post := func(status int, action, field, value string) string {
		return s.Post(t, status, "/", "/start/"+action, url.Values{field: {value}})
	}
	for _, name := range []string{"../out", "a/b", "", "nul", ".elsewhere.json"} {
		program.WantAll(t, post(http.StatusUnprocessableEntity, "new", "name", name), "cannot be called")
	}
	program.WantAll(t, s.Page(t, post(http.StatusSeeOther, "new", "name", "Letters")), "Drop files", "Letters.duckdb")
	program.WantAll(t, post(http.StatusUnprocessableEntity, "new", "name", "letters"), "already")

	elsewhere := smallRuns.copy(t)
	program.WantAll(t, s.Page(t, "/start?look="+url.QueryEscape(filepath.Dir(elsewhere))), "a.duckdb</span>")
	post(http.StatusNotFound, "open", "path", program.WriteFile(t, "notes.duckdb", "These are no database."))
	for range 2 {
		if next := post(http.StatusSeeOther, "open", "path", elsewhere); next != "/?study=a" {
			t.Errorf("the file opens at %s", next)
		}
	}
	// An address without a study takes that of the page that led to it, and else asks.
	ranking, _ := s.Get(t, http.StatusOK, "/ranking?run=counts", "Referer", s.URL+"/?study=a")
	program.WantAll(t, ranking, ">mouse</a>")
	program.WantAll(t, s.Page(t, "/ranking?run=counts"), "does not say which study", `href="/ranking?study=a&amp;run=counts"`)
	program.WantAll(t, s.Page(t, "/?study="+url.QueryEscape(elsewhere)), "There is no study")
	program.WantAll(t, s.Page(t, "/?study=Letters"), "no texts yet")

	s.AwaitJob(t, post(http.StatusSeeOther, "demo", "", ""), "done")
	program.WantAll(t, s.Page(t, post(http.StatusSeeOther, "demo", "", "")), ">broadcast</a>")

	readOnly := program.StartSite(t, "serve", "--studies", folder, "--no-browser", "--addr", ":0", "--read-only")
	if page := readOnly.Page(t, "/start?look="+url.QueryEscape(filepath.Dir(elsewhere))); strings.Contains(page, "<form") || !strings.Contains(page, "Letters") {
		t.Errorf("the start page of a server that only reads is %s", page)
	}
}
