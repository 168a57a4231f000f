// Package browser drives Chromium for the tests of the pages.
package browser

import (
	"context"
	"fmt"
	"os"
	"os/exec"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/chromedp/chromedp"

	"lexshift/cmd/lexshift/test/program"
)

// Tab is a browser with one page.
type Tab struct {
	t   *testing.T
	ctx context.Context
}

// Open starts a browser, and fails the test at whatever a page writes to the console, unless that has one of some expected texts.
func Open(t *testing.T, expected ...string) Tab {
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
	ctx, stop := context.WithTimeout(context.Background(), 20*time.Minute)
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
			said := fmt.Sprint(message)
			if !slices.ContainsFunc(expected, func(text string) bool { return strings.Contains(said, text) }) {
				t.Errorf("the console says: %s", said)
			}
		}
	}()
	t.Cleanup(func() {
		stopTab()
		<-done
		stopAllocator()
		stop()
	})
	return Tab{t, ctx}
}

// Do ends the test if an action fails.
func (b Tab) Do(actions ...chromedp.Action[chromedp.Void]) {
	b.t.Helper()
	ctx, stop := context.WithTimeout(b.ctx, time.Minute)
	defer stop()
	program.Check(b.t, chromedp.Do(ctx, actions...))
}

// Click waits for an element, and clicks on it.
func (b Tab) Click(selector string) {
	b.t.Helper()
	b.Until(fmt.Sprintf("$(%q)", selector))
	b.Do(chromedp.Click(chromedp.CSS(selector)))
}

const helpers = "const $ = (s) => document.querySelector(s), all = (s) => [...document.querySelectorAll(s)], asked = new URLSearchParams(location.search);"

// Value returns what an expression gives on the page. It can use $, all and asked, as can a condition.
func Value[T any](b Tab, expression string) (T, error) {
	return chromedp.Run(b.ctx, chromedp.Evaluate[T]("(() => {"+helpers+"return "+expression+"})()"))
}

// Until waits for a condition, also across a change of page.
func (b Tab) Until(condition string) {
	b.t.Helper()
	for began := time.Now(); ; time.Sleep(25 * time.Millisecond) {
		holds, err := Value[bool](b, "document.readyState === 'complete' && !!("+condition+")")
		if holds {
			return
		} else if time.Since(began) > 40*time.Second {
			where, _ := Value[string](b, "location.href")
			says, _ := Value[string](b, "document.body.innerText")
			b.t.Fatalf("at %s, this never held: %s (%v). The page says:\n%.2000s", where, condition, err, says)
		}
	}
}

// Context returns the one in which a test can give the browser commands of its own.
func (b Tab) Context() context.Context { return b.ctx }

// CanCheckAccessibility reports whether the variable AXE names axe-core's axe.min.js.
func CanCheckAccessibility() bool {
	_, err := os.Stat(os.Getenv("AXE"))
	return err == nil
}

// CheckAccessibility fails the test for each serious fault that axe-core finds on the page, and for each control that the keyboard
// cannot reach. Without axe-core, it checks only the latter.
func (b Tab) CheckAccessibility() {
	b.t.Helper()
	script := "window.found = [];0"
	if axe, err := os.ReadFile(os.Getenv("AXE")); err == nil {
		script = string(axe) + `;window.found = null; axe.run().then((result) => window.found = result.violations
			.filter((v) => ['serious', 'critical'].includes(v.impact)).map((v) => v.id + ': ' + v.nodes[0].html.slice(0, 200)));0`
	}
	b.Do(chromedp.Evaluate[chromedp.Void](script))
	b.Until("window.found")
	const unreachable = "all('main :is(a[href], button, select, summary, input:not([type=hidden]))').filter((e) => e.tabIndex < 0 && !e.closest('svg'))"
	found, err := Value[[]string](b, "[...found, ..."+unreachable+".map((e) => e.outerHTML)]")
	if err != nil || len(found) > 0 {
		where, _ := Value[string](b, "location.href")
		b.t.Errorf("%s: %q, %v", where, found, err)
	}
}
