//go:build unix

package process

import (
	"bufio"
	"flag"
	"fmt"
	"net/url"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/chromedp/cdproto/input"
	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"

	"lexshift/cmd/lexshift/test/browser"
	"lexshift/cmd/lexshift/test/program"
)

var screenshots = flag.String("screenshots", "", "a folder for pictures of the pages of a study, wide and narrow")

// workbench is lexshift serve without a database, and a person who uses it in a browser.
type workbench struct {
	browser.Tab
	program.Site
	t            *testing.T
	server       *exec.Cmd
	home, folder string // the user's own, and that of the studies
}

func openWorkbench(t *testing.T) *workbench {
	w := &workbench{Tab: browser.Open(t, "net::ERR_CONNECTION", "status of 422"), t: t, home: t.TempDir(), folder: t.TempDir()}
	w.startServer(":0")
	t.Cleanup(w.killServer)
	w.Do(chromedp.Navigate(w.Address("/")))
	return w
}

func (w *workbench) startServer(address string) {
	w.server = exec.Command("lexshift", "serve", "--studies", w.folder, "--no-browser", "--addr", address)
	w.server.Env = append(os.Environ(), "XDG_CONFIG_HOME="+w.home)
	out, err := w.server.StdoutPipe()
	program.Check(w.t, err)
	program.Check(w.t, w.server.Start())
	printed, err := bufio.NewReader(out).ReadString('\n')
	program.Check(w.t, err)
	w.URL, w.Token, _ = strings.Cut(strings.TrimSpace(printed), "/?token=")
}

func (w *workbench) killServer() {
	_ = w.server.Process.Kill()
	_ = w.server.Wait() // which says that it was killed
}

// crash closes the page, kills the server, starts it again, and opens the page as from a bookmark.
func (w *workbench) crash() {
	w.t.Helper()
	bookmark := w.text("location.href")
	w.Do(chromedp.Navigate("about:blank"))
	w.killServer()
	w.startServer(strings.TrimPrefix(w.URL, "http://"))
	w.Do(chromedp.Navigate(bookmark))
}

func (w *workbench) text(expression string) string {
	w.t.Helper()
	text, err := browser.Value[string](w.Tab, expression)
	program.Check(w.t, err)
	return text
}

// press gives a control the focus and presses Enter, and waits for the next page to meet a condition.
func (w *workbench) press(selector, condition string) {
	w.t.Helper()
	w.Until(fmt.Sprintf("$(%q)", selector))
	w.text(fmt.Sprintf("(window.isOld = true, $(%q).focus(), '')", selector))
	w.Do(chromedp.KeyEvent(kb.Enter))
	w.Until("!window.isOld && (" + condition + ")")
}

// fill types a text in the place of what a field holds.
func (w *workbench) fill(selector, text string) {
	w.t.Helper()
	w.text(fmt.Sprintf("($(%[1]q).focus(), $(%[1]q).select(), '')", selector))
	w.Do(chromedp.KeyEvent(text))
}

// drop lets files or folders fall on the page.
func (w *workbench) drop(paths ...string) {
	w.t.Helper()
	data := &input.DragData{Items: []*input.DragDataItem{}, Files: paths, DragOperationsMask: 1}
	for _, step := range []input.DispatchDragEventType{"dragEnter", "dragOver", "drop"} {
		_, err := chromedp.Call(w.Context(), input.DispatchDragEvent, input.DispatchDragEventParams{Type: step, X: 400, Y: 200, Data: data})
		program.Check(w.t, err)
	}
}

// middleOf returns the place of an element on the screen.
func (w *workbench) middleOf(selector string) (x, y float64) {
	w.t.Helper()
	box := fmt.Sprintf("$(%q).getBoundingClientRect()", selector)
	at, err := browser.Value[[2]float64](w.Tab, fmt.Sprintf("[%[1]s.x + %[1]s.width / 2, %[1]s.y + %[1]s.height / 2]", box))
	program.Check(w.t, err)
	return at[0], at[1]
}

func (w *workbench) drag(from, to string) {
	w.t.Helper()
	x, y := w.middleOf(from)
	toX, _ := w.middleOf(to)
	w.Do(chromedp.MouseEvent(input.DispatchMouseEventTypeMousePressed, x, y, chromedp.ButtonLeft, chromedp.ClickCount(1)),
		chromedp.MouseEvent(input.DispatchMouseEventTypeMouseMoved, toX, y, chromedp.ButtonLeft),
		chromedp.MouseEvent(input.DispatchMouseEventTypeMouseReleased, toX, y, chromedp.ButtonLeft, chromedp.ClickCount(1)))
}

// inspect checks that the page is accessible and fits a telephone's screen, and keeps pictures of it under -screenshots.
func (w *workbench) inspect(name string) {
	w.t.Helper()
	w.CheckAccessibility()
	for _, width := range []int64{390, 1280} {
		w.Do(chromedp.EmulateViewport(width, 900))
		if wider := w.text("String(document.documentElement.scrollWidth > innerWidth)"); wider == "true" {
			w.t.Errorf("the page %s is wider than %d pixels", name, width)
		}
		if *screenshots != "" {
			picture, err := chromedp.Run(w.Context(), chromedp.FullScreenshot(100))
			program.Check(w.t, err)
			program.Check(w.t, os.WriteFile(filepath.Join(*screenshots, fmt.Sprint(name, "-", width, ".png")), picture, 0o644))
		}
	}
}

// awaitJob waits for the job on the page to be done, for as long as that takes, and returns the command that the page shows.
func (w *workbench) awaitJob() (line string) {
	w.t.Helper()
	address, err := url.Parse(w.text("location.href"))
	program.Check(w.t, err)
	w.AwaitJob(w.t, address.RequestURI(), "done")
	w.Until("$('[data-state=done] .result')")
	return w.text("$('.command pre').textContent")
}

// runThroughCrash starts a job with a button, kills the server before the job can store anything, and has it go on afterwards.
// It returns the command that the page shows, once that is done.
func (w *workbench) runThroughCrash(database, button string, meanwhile func()) (line string) {
	w.t.Helper()
	whileANotebookReads(w.t, database, func() {
		w.press(button, "$('[data-state=running]')")
		meanwhile()
		w.crash()
		awaitNoProcessIn(w.t, filepath.Dir(database))
	})
	w.press("[data-state=stopped] button", "$('.job')")
	return w.awaitJob()
}

// awaitNoProcessIn waits until no process works in a folder, as far as the system tells. A job must not outlive its server.
func awaitNoProcessIn(t *testing.T, folder string) {
	t.Helper()
	for began := time.Now(); time.Since(began) < time.Minute; time.Sleep(50 * time.Millisecond) {
		links, _ := filepath.Glob("/proc/*/cwd")
		worksThere := func(link string) bool {
			target, _ := os.Readlink(link)
			return target == folder
		}
		if !slices.ContainsFunc(links, worksThere) {
			return
		}
	}
	t.Errorf("a job goes on in %s without its server", folder)
}
