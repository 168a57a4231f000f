package main

import (
	"bufio"
	"fmt"
	"os/exec"
	"strings"
	"testing"

	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"

	"lexshift/cmd/lexshift/test/browser"
	"lexshift/cmd/lexshift/test/program"
)

// serveUntilKilled starts a server that keeps its token in home, and returns its address with the token and a function that kills it.
func serveUntilKilled(t *testing.T, path, home, port string) (address string, kill func()) {
	server := exec.CommandContext(t.Context(), "lexshift", "serve", path, "--addr", ":"+port)
	server.Env = append(server.Environ(), "HOME="+home, "XDG_CONFIG_HOME="+home, "AppData="+home)
	out, err := server.StdoutPipe()
	program.Check(t, err)
	program.Check(t, server.Start())
	kill = func() {
		_ = server.Process.Kill() // which fails only if it has been killed before
		_ = server.Wait()
	}
	t.Cleanup(kill)
	address, err = bufio.NewReader(out).ReadString('\n')
	program.Check(t, err)
	return strings.TrimSpace(address), kill
}

// keyboard works a page by keys alone.
type keyboard struct {
	browser.Tab
	t *testing.T
}

func (k keyboard) press(keys string) {
	k.t.Helper()
	k.Do(chromedp.KeyEvent(keys))
}

// tabTo presses Tab until an element has the focus, and then some keys. It goes backward if the element stands before the focus.
func (k keyboard) tabTo(selector, keys string) {
	k.t.Helper()
	k.Until(fmt.Sprintf("$(%q)", selector))
	for range 300 {
		place, err := browser.Value[int](k.Tab, fmt.Sprintf("document.activeElement.compareDocumentPosition($(%q))", selector))
		program.Check(k.t, err)
		const same, before = 0, 2
		switch {
		case place == same:
			k.press(keys)
			return
		case place&before != 0:
			k.Do(chromedp.KeyEvent(kb.Tab, chromedp.KeyModifiers(chromedp.ModifierShift)))
		default:
			k.press(kb.Tab)
		}
	}
	k.t.Fatalf("the keyboard does not reach %s", selector)
}

func (k keyboard) openView(view string) {
	k.t.Helper()
	k.tabTo(fmt.Sprintf(`#views a[href*="view=%s"]`, view), kb.Enter)
	k.Until(fmt.Sprintf("asked.get('view') === %q && !$('#keys').hidden && document.activeElement === $('#uses > li')", view))
	k.CheckAccessibility()
}

const allSaved = "$('#status').textContent === 'All saved.'"

func TestAnEntryIsCorrectedByKeyboard(t *testing.T) {
	skipUnlessLong(t)
	m := newMouseTexts(t)
	uses := m.allUses(t)
	k := keyboard{browser.Open(t, "ERR_CONNECTION_REFUSED", "status of 422"), t}
	home := t.TempDir()
	address, kill := serveUntilKilled(t, m.path, home, "0")
	labels := func() string {
		const query = "SELECT identifier || '=' || coalesce(sense, '?') AS label FROM judgments WHERE annotator = 'ana' AND NOT corrected ORDER BY imported, rowid"
		return strings.Join(strings.Fields(lexshift(t, "sql", m.path, query, "--format", "csv"))[1:], " ")
	}

	k.Do(chromedp.Navigate(address))
	k.tabTo("#any-word", "mouse"+kb.Enter)
	k.Until("$('#correct-entry')")
	k.CheckAccessibility()
	k.tabTo("#correct-entry", kb.Enter)
	k.tabTo("input[name=annotator]", "Ana"+kb.Enter)
	k.tabTo("#name-1", "device"+kb.Enter)
	k.Until("$('#undone')?.textContent.includes('device')")
	k.tabTo("#name-0", "device"+kb.Enter)
	k.Until("$('#refused')?.textContent.includes('already stands for') && location.pathname === '/entry'")
	k.CheckAccessibility()

	// Keys that come faster than the server go each to its use, also after an undo. The first use and the curve follow.
	k.openView("uses")
	k.press("12u0" + kb.ArrowDown + "2n" + kb.Backspace + "pet" + kb.Enter + "1") // chromedp types the n even though the page has taken the key
	k.Until(allSaved + " && /device.*first in 1900/.test($('#follows ul').textContent) && $('#follows svg').textContent.includes('pet')")
	k.press("3")
	k.Until(allSaved + " && $('#undo form').dataset.use === '" + uses[6].ID + "'")
	k.press("uu2")
	want := fmt.Sprintf("%s=1 %s=? %s=2 %s=pet %s=2", uses[0].ID, uses[1].ID, uses[3].ID, uses[4].ID, uses[5].ID)
	k.Until(allSaved + " && $('#undo form').dataset.use === '" + uses[5].ID + "'")
	if got := labels(); got != want {
		t.Fatalf("the labels are %s, want %s", got, want)
	}

	// What the page calls saved outlasts the server, and what it does not is sent again.
	sample := m.senses(t, "--show", "sample")
	k.openView("sample")
	k.press("120")
	k.Until(allSaved + " && $('#progress b').textContent === '3 uses'")
	kill()
	k.press("21")
	k.Until("$('#status').textContent === 'Not saved: 2 labels.'")
	want += fmt.Sprintf(" %s=1 %s=2 %s=?", sample[0].ID, sample[1].ID, sample[2].ID)
	if got := labels(); got != want {
		t.Fatalf("after the kill the labels are %s, want %s", got, want)
	}
	port, err := browser.Value[string](k.Tab, "location.port")
	program.Check(t, err)
	serveUntilKilled(t, m.path, home, port)
	k.tabTo("#retry", kb.Enter)
	k.Until(allSaved + " && $('#progress b').textContent === '5 uses' && document.activeElement.dataset.use === '" + sample[5].ID + "'")
	want += fmt.Sprintf(" %s=2 %s=1", sample[3].ID, sample[4].ID)

	// The name is remembered, undo reaches back beyond this visit, and a tab whose senses have changed labels nothing.
	k.Do(chromedp.Navigate("http://127.0.0.1:" + port + "/entry?word=mouse&view=sample"))
	k.Until("asked.get('annotator') === 'Ana' && !$('#keys').hidden")
	k.press("u")
	k.Until("$('#progress b').textContent === '4 uses' && !$('#keys').hidden")
	m.correct(t, "--merge", "1,2")
	k.press("2")
	k.Until("$('#trouble').textContent.includes('has changed since you saw it')")
	if got := labels(); got+" "+sample[4].ID+"=1" != want {
		t.Errorf("at the end the labels are %s, want all but the last of %s", got, want)
	}
}
