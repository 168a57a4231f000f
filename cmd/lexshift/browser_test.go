package main

import (
	"context"
	"fmt"
	"net/url"
	"os"
	"os/exec"
	"slices"
	"testing"
	"time"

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
	program, err := exec.LookPath("chromium")
	if err != nil {
		const reason = "Skipping the tests in a browser, since chromium is not on PATH."
		// Without -v, go test hides all that a passing package prints.
		if terminal, err := os.OpenFile("/dev/tty", os.O_WRONLY, 0); err == nil {
			_, _ = fmt.Fprintln(terminal, reason)
			_ = terminal.Close()
		}
		t.Skip(reason)
	}
	options := append(slices.Clone(chromedp.DefaultExecAllocatorOptions[:]), chromedp.ExecPath(program), chromedp.WindowSize(1200, 1400), chromedp.DisableGPU,
		chromedp.Flag("disable-quic", true), chromedp.Flag("disable-component-update", true), chromedp.Flag("no-sandbox", os.Geteuid() == 0), chromedp.WSURLReadTimeout(time.Minute))
	ctx, stop := context.WithTimeout(context.Background(), 5*time.Minute)
	ctx, stopAllocator := chromedp.NewExecAllocator(ctx, options...)
	ctx, stopTab := chromedp.NewContext(ctx)
	check(t, chromedp.Do(ctx))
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
	check(b.t, chromedp.Do(ctx, actions...))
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
	b.do(chromedp.Navigate(s.url))
	b.click(`h2 a[href="/ranking?run=halves"]`)
	b.until("all('tbody tr').length === 50")
	b.do(chromedp.SendKeys(chromedp.CSS("#search"), "broad"))
	b.until("all('tbody tr').length === 1 && asked.get('search') === 'broad' && document.activeElement.id === 'search'")
	b.click("td.word a")
	b.until("$('h1').textContent === 'broadcast' && all('#sentences mark').length >= 12 && $('#figure-map svg')")
	b.click("a.more")
	b.until("all('.lines > li').length === 50")
	b.do(chromedp.SendKeys(chromedp.CSS("#with"), "<script>"))
	b.until(fmt.Sprintf("$('.lines p').textContent === %q && $('.lines summary').textContent.includes(%q) && !$('main script, main img')", oddSentence, oddField))
	b.do(chromedp.Evaluate[chromedp.Void]("history.back()"))
	b.until("all('.lines > li').length === 50")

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
	b.do(chromedp.Navigate(s.url + "/distances"))
	centre := func(selector string) []float64 {
		at, err := value[[]float64](b, fmt.Sprintf("[$(%q).getBoundingClientRect()].flatMap((r) => [r.x + r.width / 2, r.y + r.height / 2])", selector))
		check(t, err)
		return at
	}
	at := centre(`.spots a[href$="word=broadcast"]`)
	b.do(chromedp.MouseEvent(input.DispatchMouseEventTypeMouseMoved, at[0], at[1]))
	b.until("!$('.tip').hidden && $('.tip').textContent.startsWith('broadcast: rank')")
	b.do(chromedp.MouseClickXY(at[0], at[1]))
	b.until("$('h1').textContent === 'broadcast'")

	// The 3D view turns by mouse and by keys, and its address and saved figure follow.
	b.do(chromedp.Navigate(s.url + "/space?top=10&run=" + url.QueryEscape(oddRun)))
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
	b.until("asked.get('pitch') === '30' && asked.get('zoom') > 1.4 && $('figure .save a').search.includes('pitch=30')")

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
