package web_test

import (
	"context"
	"fmt"
	"net/url"
	"os"
	"os/exec"
	"slices"
	"strings"
	"testing"
	"time"

	"lexshift/cmd/lexshift/test/program"

	"github.com/chromedp/cdproto/input"
	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"
)

type browser struct {
	t   *testing.T
	ctx context.Context
}

// openBrowser fails the test at whatever a page writes to the console.
func openBrowser(t *testing.T) browser {
	chromium, err := exec.LookPath("chromium")
	if err != nil {
		const reason = "Skipping the tests in a browser, since chromium is not on PATH."
		// Without -v, go test hides all that a passing package prints.
		if terminal, err := os.OpenFile("/dev/tty", os.O_WRONLY, 0); err == nil {
			_, _ = fmt.Fprintln(terminal, reason)
			_ = terminal.Close()
		}
		t.Skip(reason)
	}
	options := append(slices.Clone(chromedp.DefaultExecAllocatorOptions[:]), chromedp.ExecPath(chromium), chromedp.WindowSize(1200, 1400), chromedp.DisableGPU,
		chromedp.Flag("disable-quic", true), chromedp.Flag("disable-component-update", true), chromedp.Flag("no-sandbox", os.Geteuid() == 0), chromedp.WSURLReadTimeout(time.Minute))
	ctx, stop := context.WithTimeout(context.Background(), 5*time.Minute)
	ctx, stopAllocator := chromedp.NewExecAllocator(ctx, options...)
	ctx, stopTab := chromedp.NewContext(ctx)
	program.Check(t, chromedp.Do(ctx))
	messages, done := chromedp.Console(ctx), make(chan struct{})
	go func() {
		defer close(done)
		for message, err := range messages {
			if err != nil {
				return
			}
			t.Errorf("the console says: %v", message)
		}
	}()
	t.Cleanup(func() {
		stopTab()
		<-done
		stopAllocator()
		stop()
	})
	return browser{t, ctx}
}

func (b browser) do(actions ...chromedp.Action[chromedp.Void]) {
	b.t.Helper()
	ctx, stop := context.WithTimeout(b.ctx, time.Minute)
	defer stop()
	program.Check(b.t, chromedp.Do(ctx, actions...))
}

func (b browser) click(selector string) {
	b.t.Helper()
	b.until(fmt.Sprintf("$(%q)", selector))
	b.do(chromedp.Click(chromedp.CSS(selector)))
}

const helpers = "const $ = (s) => document.querySelector(s), all = (s) => [...document.querySelectorAll(s)], asked = new URLSearchParams(location.search);"

func value[T any](b browser, expression string) (T, error) {
	return chromedp.Run(b.ctx, chromedp.Evaluate[T]("(() => {"+helpers+"return "+expression+"})()"))
}

// until waits for a condition, also across a change of page.
func (b browser) until(condition string) {
	b.t.Helper()
	for began := time.Now(); ; time.Sleep(25 * time.Millisecond) {
		holds, err := value[bool](b, "document.readyState === 'complete' && !!("+condition+")")
		if holds {
			return
		} else if time.Since(began) > 40*time.Second {
			where, _ := value[string](b, "location.href")
			b.t.Fatalf("at %s, this never held: %s (%v)", where, condition, err)
		}
	}
}

func (s site) testInBrowser(t *testing.T) {
	b := openBrowser(t)

	// From the index to a word's sentences, where markup is text.
	b.do(chromedp.Navigate(s.Address("/")))
	b.until("location.search === '' && document.cookie === ''") // the token has gone into a cookie that no script can read
	b.click(`h2 a[href="/ranking?run=halves"]`)
	b.until("all('tbody tr').length === 50")
	b.do(chromedp.SendKeys(chromedp.CSS("#search"), "broad"))
	b.until("all('tbody tr').length === 1 && asked.get('search') === 'broad' && document.activeElement.id === 'search'")
	b.click("td.word a")
	b.until("$('h1').textContent === 'broadcast' && all('#sentences mark').length >= 12 && $('#figure-map svg')")
	b.click("#sentences a.more")
	b.until("all('.concordance > li').length === 50")
	b.do(chromedp.SendKeys(chromedp.CSS("#with"), "<script>"))
	b.until("all('.concordance > li').length === 1")
	b.click(".concordance summary")
	b.until(fmt.Sprintf("$('[open] .sentence').textContent === %q && $('[open] .quiet').textContent.includes(%q) && !$('main script, main img, main svg')", oddSentence, oddField))
	b.do(chromedp.Evaluate[chromedp.Void]("history.back()"))
	b.until("all('.concordance > li').length === 50")

	// Two runs are compared, and a metric and a run switched off.
	b.click(`header a[href="/select"]`)
	b.click(`input[value="halves"]`)
	b.click(`input[value="counts"]`)
	b.click("button.primary")
	const bars = "all('#figure-evaluation .spots g').map((bar) => bar.ariaLabel)"
	b.until(bars + ".filter((tip) => tip.includes('canberra')).length === 2")
	b.click("#bar-canberra")
	b.until(bars + ".length > 10 && !" + bars + ".join().includes('canberra') && document.activeElement.id === 'bar-canberra'")
	b.click("#show-0")
	b.until("!" + bars + ".join().includes('halves')")
	b.do(chromedp.Reload())
	b.until(bars + ".length > 5 && !/halves|canberra/.test(" + bars + ") && !$('#figure-evaluation .save a').href.includes('canberra')")

	// A point names its word, and leads to it.
	b.do(chromedp.Navigate(s.URL + "/distances"))
	centre := func(selector string) []float64 {
		at, err := value[[]float64](b, fmt.Sprintf("[$(%q).getBoundingClientRect()].flatMap((r) => [r.x + r.width / 2, r.y + r.height / 2])", selector))
		program.Check(t, err)
		return at
	}
	at := centre(`.spots a[href$="word=broadcast"]`)
	b.do(chromedp.MouseEvent(input.DispatchMouseEventTypeMouseMoved, at[0], at[1]))
	b.until("!$('.tip').hidden && $('.tip').textContent.startsWith('broadcast: rank')")
	b.do(chromedp.MouseClickXY(at[0], at[1]))
	b.until("$('h1').textContent === 'broadcast'")

	// The 3D view turns by mouse and by keys, and its address and saved figure follow.
	b.do(chromedp.Navigate(s.URL + "/space?top=10&run=" + url.QueryEscape(oddRun)))
	b.until(fmt.Sprintf("all('.turnable circle').length === 20 && all('.turnable line').length === 10 && $('h1').textContent === %q", oddRun))
	at = centre(".turnable circle")
	b.do(chromedp.MouseEvent(input.DispatchMouseEventTypeMousePressed, at[0], at[1], chromedp.ButtonLeft, chromedp.ClickCount(1)),
		chromedp.MouseEvent(input.DispatchMouseEventTypeMouseMoved, at[0]+40, at[1], chromedp.ButtonLeft),
		chromedp.MouseEvent(input.DispatchMouseEventTypeMouseMoved, at[0]+120, at[1], chromedp.ButtonLeft),
		chromedp.MouseEvent(input.DispatchMouseEventTypeMouseReleased, at[0]+120, at[1], chromedp.ButtonLeft, chromedp.ClickCount(1)))
	b.until("location.pathname === '/space' && Math.round(asked.get('yaw')) === 90")
	if turned := centre(".turnable circle"); slices.Equal(turned, at) {
		t.Error("the view did not turn")
	}
	b.do(chromedp.Evaluate[chromedp.Void]("document.querySelector('.turnable').focus()"), chromedp.KeyEvent(kb.ArrowDown+"+"))
	b.until("asked.get('pitch') === '30' && asked.get('zoom') > 1.2 && $('figure .save a').search.includes('pitch=30')")

	b.do(chromedp.KeyEvent(kb.ArrowRight, chromedp.KeyModifiers(chromedp.ModifierShift)))
	b.until("asked.get('panx') > 0 && Math.round(asked.get('yaw')) === 90")
	b.until(`all('.turnable text:not([visibility=hidden])').map((label) => [label, label.getBoundingClientRect()]).every(([label, r]) =>
		(document.elementFromPoint(r.x + r.width / 2, r.y + r.height / 2)?.closest('a') ?? label.parentNode) === label.parentNode)`)

	// The view and what is being typed outlast a change of the form.
	b.do(chromedp.SendKeys(chromedp.CSS("#top"), kb.End+kb.Backspace+"2"+kb.Tab), chromedp.KeyEvent("cow, "))
	b.until("asked.get('top') === '12'")
	b.do(chromedp.KeyEvent("barn" + kb.Enter))
	b.until("all('.turnable circle').length === 4 && asked.get('words') === 'cow, barn' && asked.get('pitch') === '30'")

	// A query runs from the keyboard.
	b.click(`header a[href="/sql"]`)
	b.until("$('#q')")
	b.do(chromedp.SendKeys(chromedp.CSS("#q"), "SELECT '<b>' AS a, euclidean_distance([0, 3], [4, 0]) AS d"), chromedp.KeyEvent(kb.Enter, chromedp.KeyModifiers(chromedp.ModifierCtrl)))
	b.until("all('td').map((cell) => cell.textContent).join() === '<b>,5.00'")
}

// testTypingThenClicking never presses Enter. It keeps the browser from saving a file, and notes the address instead.
func (s site) testTypingThenClicking(t *testing.T) {
	b := openBrowser(t)
	const noteSaving = "navigation.addEventListener('navigate', (e) => /csv=|figure/.test(e.destination.url) && (window.saved = e.destination.url, e.preventDefault()))"
	for _, c := range []struct{ page, field, typed, clicked, then string }{
		{"/ranking?changed=1", "#min", "300", ".save a", "/changed=1/.test(saved) && /min=300/.test(saved) && asked.get('min') === '300' && $('td.yes') && !$('td.no') && !/broadcast/.test($('tbody').textContent)"},
		{"/ranking", "#min", "300", "th a[href*='sort=word']", "asked.get('min') === '300' && asked.get('sort') === 'word'"},
		{"/ranking", "#search", "ou", "th a[href*='sort=word']", "asked.get('search') === 'ou' && asked.get('sort') === 'word'"},
		{"/ranking", "#min", "300", "#changed", "asked.get('min') === '300' && $('#changed').checked && $('td.yes') && !$('td.no') && !/broadcast/.test($('tbody').textContent)"},
		{"/space?top=5", "#words", "cow,barn", "figure .save a", "/space.svg/.test(saved) && /words=cow%2Cbarn/.test(saved) && all('.turnable circle').length === 4"},
	} {
		b.do(chromedp.Navigate(s.Address(c.page)), chromedp.Evaluate[chromedp.Void](noteSaving), chromedp.SendKeys(chromedp.CSS(c.field), c.typed))
		b.click(c.clicked)
		b.until(c.then)
	}
}

// testAccessibility runs axe-core, whose axe.min.js the variable AXE names, on each page, and sees that the keyboard reaches every control.
func (s site) testAccessibility(t *testing.T) {
	axe, err := os.ReadFile(os.Getenv("AXE"))
	if err != nil {
		t.Skip("AXE does not name axe.min.js")
	}
	b := openBrowser(t)
	for _, page := range strings.Fields(`/ /ranking /distances /space?top=8 /appearances /when /when?words=mouse /relate?words=mouse&to=cow /contrast?words=anchor&by=region /evaluation
		/word?word=mouse /word?run=uses&word=mouse /sentences?word=mouse /select /compare?run=halves&run=counts /sql?q=FROM+periods /ranking?run=regions`) {
		b.do(chromedp.Navigate(s.Address(page)), chromedp.Evaluate[chromedp.Void](string(axe)+`;axe.run().then((result) => window.found = result.violations
			.filter((v) => ['serious', 'critical'].includes(v.impact)).map((v) => v.id + ': ' + v.nodes[0].html.slice(0, 200)));0`))
		b.until("window.found")
		found, err := value[[]string](b, "[...found, ...all('main :is(a[href], button, select, summary, input:not([type=hidden]))').filter((e) => e.tabIndex < 0 && !e.closest('svg')).map((e) => e.outerHTML)]")
		if err != nil || len(found) > 0 {
			t.Errorf("%s: %q, %v", page, found, err)
		}
	}
}
