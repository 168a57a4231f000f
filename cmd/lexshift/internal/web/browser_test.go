package web_test

import (
	"fmt"
	"net/url"
	"slices"
	"strings"
	"testing"

	"lexshift/cmd/lexshift/test/browser"
	"lexshift/cmd/lexshift/test/program"

	"github.com/chromedp/cdproto/input"
	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"
)

func (s site) testInBrowser(t *testing.T) {
	b := browser.Open(t)

	// From the index to a word's sentences, where markup is text.
	b.Do(chromedp.Navigate(s.Address("/")))
	b.Until("location.search === '' && document.cookie === ''") // the token has gone into a cookie that no script can read
	b.Click(`h2 a[href="/ranking?run=halves"]`)
	b.Until("all('td.word').length === 50")
	b.Do(chromedp.SendKeys(chromedp.CSS("#search"), "broad"))
	b.Until("all('td.word').length === 1 && asked.get('search') === 'broad' && document.activeElement.id === 'search'")
	b.Click("td.word a")
	b.Until("$('h1').textContent === 'broadcast' && all('#sentences mark').length >= 12 && $('#figure-map svg')")
	b.Click("#sentences a.more")
	b.Until("all('.concordance > li').length === 50")
	b.Do(chromedp.SendKeys(chromedp.CSS("#with"), "<script>"))
	b.Until("all('.concordance > li').length === 1")
	b.Click(".concordance summary")
	b.Until(fmt.Sprintf("$('[open] .sentence').textContent === %q && $('[open] .quiet').textContent.includes(%q) && !$('main script, main img, main svg')", oddSentence, oddField))
	b.Do(chromedp.Evaluate[chromedp.Void]("history.back()"))
	b.Until("all('.concordance > li').length === 50")

	// Two runs are compared, and a metric and a run switched off.
	b.Click(`header a[href="/select"]`)
	b.Click(`input[value="halves"]`)
	b.Click(`input[value="counts"]`)
	b.Click("button.primary")
	const bars = "all('#figure-evaluation .spots g').map((bar) => bar.ariaLabel)"
	b.Until(bars + ".filter((tip) => tip.includes('canberra')).length === 2")
	b.Click("#bar-canberra")
	b.Until(bars + ".length > 10 && !" + bars + ".join().includes('canberra') && document.activeElement.id === 'bar-canberra'")
	b.Click("#show-0")
	b.Until("!" + bars + ".join().includes('halves')")
	b.Do(chromedp.Reload())
	b.Until(bars + ".length > 5 && !/halves|canberra/.test(" + bars + ") && !$('#figure-evaluation .save a').href.includes('canberra')")

	// A point names its word, and leads to it.
	b.Do(chromedp.Navigate(s.URL + "/distances"))
	centre := func(selector string) []float64 {
		at, err := browser.Value[[]float64](b, fmt.Sprintf("[$(%q).getBoundingClientRect()].flatMap((r) => [r.x + r.width / 2, r.y + r.height / 2])", selector))
		program.Check(t, err)
		return at
	}
	at := centre(`.spots a[href$="word=broadcast"]`)
	b.Do(chromedp.MouseEvent(input.DispatchMouseEventTypeMouseMoved, at[0], at[1]))
	b.Until("!$('.tip').hidden && $('.tip').textContent.startsWith('broadcast: rank')")
	b.Do(chromedp.MouseClickXY(at[0], at[1]))
	b.Until("$('h1').textContent === 'broadcast'")

	// The 3D view turns by mouse and by keys, and its address and saved figure follow.
	b.Do(chromedp.Navigate(s.URL + "/space?top=10&run=" + url.QueryEscape(oddRun)))
	b.Until(fmt.Sprintf("all('.turnable circle').length === 20 && all('.turnable line').length === 10 && $('h1').textContent === %q", oddRun))
	at = centre(".turnable circle")
	b.Do(chromedp.MouseEvent(input.DispatchMouseEventTypeMousePressed, at[0], at[1], chromedp.ButtonLeft, chromedp.ClickCount(1)),
		chromedp.MouseEvent(input.DispatchMouseEventTypeMouseMoved, at[0]+40, at[1], chromedp.ButtonLeft),
		chromedp.MouseEvent(input.DispatchMouseEventTypeMouseMoved, at[0]+120, at[1], chromedp.ButtonLeft),
		chromedp.MouseEvent(input.DispatchMouseEventTypeMouseReleased, at[0]+120, at[1], chromedp.ButtonLeft, chromedp.ClickCount(1)))
	b.Until("location.pathname === '/space' && Math.round(asked.get('yaw')) === 90")
	if turned := centre(".turnable circle"); slices.Equal(turned, at) {
		t.Error("the view did not turn")
	}
	b.Do(chromedp.Evaluate[chromedp.Void]("document.querySelector('.turnable').focus()"), chromedp.KeyEvent(kb.ArrowDown+"+"))
	b.Until("asked.get('pitch') === '30' && asked.get('zoom') > 1.2 && $('figure .save a').search.includes('pitch=30')")

	b.Do(chromedp.KeyEvent(kb.ArrowRight, chromedp.KeyModifiers(chromedp.ModifierShift)))
	b.Until("asked.get('panx') > 0 && Math.round(asked.get('yaw')) === 90")
	b.Until(`all('.turnable text:not([visibility=hidden])').map((label) => [label, label.getBoundingClientRect()]).every(([label, r]) =>
		(document.elementFromPoint(r.x + r.width / 2, r.y + r.height / 2)?.closest('a') ?? label.parentNode) === label.parentNode)`)

	// The view and what is being typed outlast a change of the form.
	b.Do(chromedp.SendKeys(chromedp.CSS("#top"), kb.End+kb.Backspace+"2"+kb.Tab), chromedp.KeyEvent("cow, "))
	b.Until("asked.get('top') === '12'")
	b.Do(chromedp.KeyEvent("barn" + kb.Enter))
	b.Until("all('.turnable circle').length === 4 && asked.get('words') === 'cow, barn' && asked.get('pitch') === '30'")

	// A query runs from the keyboard.
	b.Click(`header a[href="/sql"]`)
	b.Until("$('#q')")
	b.Do(chromedp.SendKeys(chromedp.CSS("#q"), "SELECT '<b>' AS a, euclidean_distance([0, 3], [4, 0]) AS d"), chromedp.KeyEvent(kb.Enter, chromedp.KeyModifiers(chromedp.ModifierCtrl)))
	b.Until("all('td').map((cell) => cell.textContent).join() === '<b>,5.00'")
}

// testTypingThenClicking never presses Enter. It keeps the browser from saving a file, and notes the address instead.
func (s site) testTypingThenClicking(t *testing.T) {
	b := browser.Open(t)
	const noteSaving = "navigation.addEventListener('navigate', (e) => /csv=|figure/.test(e.destination.url) && (window.saved = e.destination.url, e.preventDefault()))"
	for _, c := range []struct{ page, field, typed, clicked, then string }{
		{"/ranking?changed=1", "#min", "300", ".save a", "/changed=1/.test(saved) && /min=300/.test(saved) && asked.get('min') === '300' && $('td.yes') && !$('td.no') && !/broadcast/.test($('tbody').textContent)"},
		{"/ranking", "#min", "300", "th a[href*='sort=word']", "asked.get('min') === '300' && asked.get('sort') === 'word'"},
		{"/ranking", "#search", "ou", "th a[href*='sort=word']", "asked.get('search') === 'ou' && asked.get('sort') === 'word'"},
		{"/ranking", "#min", "300", "#changed", "asked.get('min') === '300' && $('#changed').checked && $('td.yes') && !$('td.no') && !/broadcast/.test($('tbody').textContent)"},
		{"/space?top=5", "#words", "cow,barn", "figure .save a", "/space.svg/.test(saved) && /words=cow%2Cbarn/.test(saved) && all('.turnable circle').length === 4"},
	} {
		b.Do(chromedp.Navigate(s.Address(c.page)), chromedp.Evaluate[chromedp.Void](noteSaving), chromedp.SendKeys(chromedp.CSS(c.field), c.typed))
		b.Click(c.clicked)
		b.Until(c.then)
	}
}

// testAccessibility runs axe-core, whose axe.min.js the variable AXE names, on each page, and sees that the keyboard reaches every control.
func (s site) testAccessibility(t *testing.T) {
	if !browser.CanCheckAccessibility() {
		t.Skip("AXE does not name axe.min.js")
	}
	b := browser.Open(t)
	for _, page := range strings.Fields(`/ /ranking /distances /space?top=8 /appearances /when /when?words=mouse /relate?words=mouse&to=cow /contrast?words=anchor&by=region /evaluation
		/word?word=mouse /word?run=uses&word=mouse /sentences?word=mouse /select /compare?run=halves&run=counts /sql?q=FROM+periods /ranking?run=regions`) {
		b.Do(chromedp.Navigate(s.Address(page)))
		for _, width := range []int64{1280, 390} {
			b.Do(chromedp.EmulateViewport(width, 900))
			b.CheckAccessibility()
			b.Until("document.documentElement.scrollWidth <= innerWidth")
		}
	}
}
