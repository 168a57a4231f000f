//go:build unix

package process

import (
	"flag"
	"fmt"
	"html"
	"io"
	"mime/multipart"
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
	"time"

	devtools "github.com/chromedp/cdproto/browser"
	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"

	"lexshift/cmd/lexshift/internal/demo"
	"lexshift/cmd/lexshift/test/program"
)

var (
	studyTexts = flag.String("texts", "", "do the study in the browser on this folder of texts, whose names begin with their years, and not on the demo's")
	studySplit = flag.Int("split", demo.Split, "the year at which that study is divided")
	studyWord  = flag.String("word", "mouse", "a word of that study with two senses or more")
	studyModel = flag.String("model", "corpus", "the model of its senses, which is corpus or lexshift-small")
)

// study is the course of a study in the browser. After each step the server is killed, or during it if it takes time.
type study struct {
	*workbench
	texts, database string
	lines           []string // the commands that the pages have shown for what they did
}

// TestAWholeStudyInTheBrowser gives no command but serve. Its results must be those of the commands that its pages show.
func TestAWholeStudyInTheBrowser(t *testing.T) {
	build(t)
	s := &study{workbench: openWorkbench(t), texts: *studyTexts}
	if s.texts == "" {
		s.texts = filepath.Join(t.TempDir(), "demo texts")
		program.Check(t, os.Mkdir(s.texts, 0o755))
		program.Check(t, demo.Write(s.texts, 1))
		program.Check(t, program.KeepDemoAuthor(s.texts, "a"))
	}
	s.begin()
	s.bringTexts()
	s.dateALetter()
	s.choosePeriods()
	s.train()
	s.readSenses()
	s.correctAnEntry()
	s.compareWithCommands()
	s.saveReport()
}

func (s *study) begin() {
	s.inspect("start")
	s.fill("#name", "Ana's mice")
	s.press("#new", "$('#bring')")
	s.database = filepath.Join(s.folder, "Ana's mice", "Ana's mice.duckdb")
	s.crash()
	s.Until("$('#bring') && $('.database').textContent === `Ana's mice.duckdb`")
	s.inspect("no-texts")
}

func (s *study) bringTexts() {
	s.crashDuringUpload()
	s.Until("$('#bring') && !$('.sources')")
	s.drop(s.texts)
	s.Until("all('.sources > li').length === 1 && $('.preview')")
	letter := program.WriteFile(s.t, "letter.txt", "Page 7\nDear Mary, the caf\xe9 is closed, and the harvest is in.\n")
	s.Do(chromedp.SetUploadFiles(chromedp.CSS("#files"), []string{letter}))
	s.Until("all('.sources > li').length === 2 && $('main').textContent.includes('“Encoding”')")
	s.inspect("texts-refused")

	mended := program.WriteFile(s.t, "letter.txt", "Page 7\nDear Mary, the café is closed, and the harvest is in.\n")
	s.Do(chromedp.SetUploadFiles(chromedp.CSS("#files"), []string{mended}))
	s.Until("$('#refusal').textContent.includes('another text under the name of 1 file: letter.txt')")
	s.Click("#corrected")
	s.Do(chromedp.SetUploadFiles(chromedp.CSS("#files"), []string{mended}))
	s.Until("$('.preview')?.textContent.includes('page 7')")

	s.crash()
	s.fill("#lang", "English")
	s.text("($('#strip').closest('details').open = true, '')")
	s.fill("#strip", `^Page \d+$`)
	s.press("#look", "$('.preview').textContent.includes('dear mary the café') && !$('.preview').textContent.includes('page 7')")
	s.inspect("texts")
	s.lines = append(s.lines, s.runThroughCrash(s.database, "#accept", func() {}))
	s.inspect("stored")
	s.press(".result", "$('#years')")
}

// crashDuringUpload kills the server when it has a part of a file.
func (s *study) crashDuringUpload() {
	const inStudy = "?study=Ana%27s+mice"
	body, sending := io.Pipe()
	form := multipart.NewWriter(sending)
	request, err := http.NewRequestWithContext(s.t.Context(), http.MethodPost, s.Address("/texts/bring"+inStudy), body)
	program.Check(s.t, err)
	request.Header = http.Header{"Origin": {s.URL}, "Content-Type": {form.FormDataContentType()}}
	go func() {
		if response, err := http.DefaultClient.Do(request); err == nil {
			_ = response.Body.Close()
		}
	}()
	program.Check(s.t, form.WriteField("form-key", s.FormKey(s.t, "/texts"+inStudy)))
	file, err := form.CreateFormFile("file", "1900_half.txt")
	program.Check(s.t, err)
	_, err = io.WriteString(file, strings.Repeat("Half a text. ", 10_000))
	program.Check(s.t, err)
	awaitFile(s.t, s.database+".files/arriving-*/texts/files/1900_half.txt")
	s.crash()
	program.Check(s.t, sending.Close())
}

// awaitFile returns the first file that matches a pattern, once there is one.
func awaitFile(t *testing.T, pattern string) string {
	t.Helper()
	for began := time.Now(); time.Since(began) < 3*time.Minute; time.Sleep(50 * time.Millisecond) {
		if found, _ := filepath.Glob(pattern); found != nil {
			return found[0]
		}
	}
	t.Fatalf("no file ever matched %s", pattern)
	return ""
}

func (s *study) dateALetter() {
	s.Until("all('#dates [name=date]').length === 1 && $('#dates label').textContent === 'files/letter.txt'")
	s.fill("#date-0", fmt.Sprint("ca. ", *studySplit+1))
	s.press("#date", "$('.job')")
	s.lines = append(s.lines, s.awaitJob())
	s.press(".result", "$('#years') && !$('#dates')")
}

func (s *study) choosePeriods() {
	bar := func(year int) string { return fmt.Sprintf(`#years [data-first="%d"]`, year) }
	year := *studySplit
	s.drag(bar(year-40), bar(year-1))
	s.Until("asked.has('periods') && $('[role=alert]').textContent.includes('a second range')")
	s.drag(bar(year+20), bar(year+23))
	s.Until(fmt.Sprintf("asked.get('periods') === '%d..%d,%d..%d' && all('td .badge').length >= 1", year-40, year-1, year+20, year+23))
	s.Until("$('tbody tr:last-child').textContent.includes('only 4 documents')")
	s.inspect("periods")

	s.fill("#every", "25"+kb.Enter)
	s.Until("asked.get('every') === '25' && !asked.has('periods') && all('tbody tr').length >= 4")
	s.Do(chromedp.MouseClickXY(s.middleOf(bar(year))))
	s.Until(fmt.Sprintf("asked.get('split') === '%d' && !asked.has('every') && all('tbody tr').length === 2 && !$('td .badge')", year))
	s.crash()
	s.Until("all('tbody tr').length === 2")
}

func (s *study) train() {
	promised := s.text("$('.command pre').textContent")
	line := s.runThroughCrash(s.database, "#begin", func() {
		s.inspect("training")
		s.press("[data-state=running] button", "$('.job')")
		s.press("[data-state=stopped] button", "$('[data-state=running]')")
		job := s.text("location.href")
		s.press("nav [href='/sentences']", "$('.under-way') && $('#word')")
		s.fill("#word", *studyWord+kb.Enter)
		s.Until("all('.concordance > li').length === 50")
		s.Do(chromedp.Navigate(job))
	})
	if line != promised {
		s.t.Errorf("the page promised %s, and ran %s", promised, line)
	}
	s.lines = append(s.lines, line)
	s.press(".result", "$('[aria-label=ranking] td.word')")
}

func (s *study) readSenses() {
	s.press("nav [href='/']", "$('.read-senses')")
	s.inspect("runs")
	if *studyModel == "corpus" {
		s.Do(chromedp.SetValue(chromedp.CSS("[name=model]"), "corpus"))
	}
	s.fill("[name=candidates]", "5")
	s.lines = append(s.lines, s.runThroughCrash(s.database, ".read-senses", func() {}))
	s.press(".result", "$('[aria-label=sense_changes] td.word')")
}

// correctAnEntry kills the server as soon as the page says that labels are saved.
func (s *study) correctAnEntry() {
	s.fill("#any-word", *studyWord)
	s.press("#any-word", "$('#correct-entry') || $('#make-entry')")
	s.inspect("word")
	s.press("#correct-entry", "$('#annotator-form')")
	s.fill("#annotator-form [name=annotator]", "Ana")
	s.press("#annotator-form button", "$('#name-0')")
	s.fill("#name-0", "the first")
	s.press("#name-0", "$('#senses h2').textContent.includes('the first')")
	s.press("#senses [name=split]", "$('#undone')")
	s.crash()
	s.press("#undo button", "$('#undone').textContent.includes('the first')")
	s.inspect("entry")

	for _, tab := range []struct{ view, keys string }{{"next", "12"}, {"sample", "1210"}} {
		s.press(fmt.Sprintf(`#views [href*="view=%s"]`, tab.view), "document.activeElement.matches('#uses > li') && !$('#keys').hidden")
		s.Do(chromedp.KeyEvent(tab.keys))
		s.Until("$('#status').textContent === 'All saved.'")
		s.crash()
		s.Until("$('#uses')")
		s.inspect("entry-" + tab.view)
	}
	s.Until("$('#progress b').textContent.match(/^[4-6] uses/)") // the two others may be the next of the sample
	labels := lexshift(s.t, "sql", s.database, "SELECT count(*) AS labels FROM judgments WHERE lower(annotator) = 'ana'", "--format", "csv")
	program.WantAll(s.t, labels, "labels\n6\n")

	s.press("#views a", "$('#corrections')")
	s.lines = append(s.lines, s.text("all('#corrections pre').map((line) => line.textContent).reverse().join('\\n')"))
	s.press("nav [href='/activity']", "$('.job')")
	s.inspect("activity")
}

// compareWithCommands gives the commands that the pages showed to a shell, beside a copy of the study's files.
func (s *study) compareWithCommands() {
	again := filepath.Join(s.t.TempDir(), filepath.Base(s.database))
	program.Check(s.t, os.CopyFS(again+".files", os.DirFS(s.database+".files")))
	shell := exec.Command("sh", "-ec", strings.Join(s.lines, "\n"))
	shell.Dir = filepath.Dir(again)
	program.Output(s.t, shell)
	s.wantSameResults(again)
	onPage := s.Page(s.t, "/ranking?study=Ana%27s+mice&csv=ranking")
	if printed := lexshift(s.t, "rank", again, "--top", "0", "--format", "csv"); onPage != printed {
		s.t.Errorf("the page's ranking is\n%.400s\nand the command's\n%.400s", onPage, printed)
	}
}

func (s *study) wantSameResults(other string) {
	s.t.Helper()
	for _, query := range []string{
		"SELECT year, tokens, text_hash FROM documents ORDER BY ALL",
		"SELECT * EXCLUDE (run) FROM changes ORDER BY ALL",
		"SELECT * EXCLUDE (run) FROM sense_changes ORDER BY ALL",
		"SELECT * EXCLUDE (corpus) FROM entry_uses WHERE word = '" + *studyWord + "' ORDER BY ALL",
	} {
		own := lexshift(s.t, "sql", s.database, query, "--format", "csv")
		if theirs := lexshift(s.t, "sql", other, query, "--format", "csv"); own != theirs || strings.Count(own, "\n") < 3 {
			s.t.Errorf("%s gives in the browser's study\n%.400s\nand after the commands\n%.400s", query, own, theirs)
		}
	}
}

func (s *study) saveReport() {
	saved := s.t.TempDir()
	_, err := chromedp.CallBrowser(s.Context(), devtools.SetDownloadBehavior, devtools.SetDownloadBehaviorParams{Behavior: "allow", DownloadPath: saved})
	program.Check(s.t, err)
	s.press("nav [href='/']", "$('[href^=\"/report\"]')")
	s.press(`[href^="/report"]`, "$('#save')")
	s.fill("#words", *studyWord+", nosuchword")
	s.press("#save", "$('[role=alert]').textContent.includes('nosuchword')")
	s.fill("#words", *studyWord)
	s.inspect("report")
	s.Click("#save")
	got, err := os.ReadFile(awaitFile(s.t, filepath.Join(saved, "*.html")))
	program.Check(s.t, err)
	file := filepath.Join(s.t.TempDir(), "report.html")
	lexshift(s.t, "report", s.database, file, *studyWord)
	want, err := os.ReadFile(file)
	program.Check(s.t, err)
	if string(got) != string(want) {
		s.t.Errorf("the page's report has %d bytes, and differs from the command's, of %d", len(got), len(want))
	}
	s.repeatFromReport(string(got))
}

// repeatFromReport gives the report's commands beside a copy of the study's files.
func (s *study) repeatFromReport(report string) {
	recipe := regexp.MustCompile(`(?s)<pre[^>]*>(lexshift ingest.*?)</pre>`).FindStringSubmatch(report)
	if recipe == nil {
		s.t.Fatal("the report has no commands")
	}
	shell := exec.Command("sh", "-ec", html.UnescapeString(recipe[1]))
	shell.Dir = s.t.TempDir()
	program.Check(s.t, os.CopyFS(filepath.Join(shell.Dir, filepath.Base(s.database)+".files"), os.DirFS(s.database+".files")))
	program.Output(s.t, shell)
	s.wantSameResults(filepath.Join(shell.Dir, "repeat.duckdb"))
}
