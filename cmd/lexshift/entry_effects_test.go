package main

import (
	"fmt"
	"math"
	"net/http"
	"strings"
	"testing"

	"lexshift/cmd/lexshift/test/program"
)

func TestASplitLeavesTheOtherSensesShares(t *testing.T) {
	m := newMouseTexts(t)
	first := m.allUses(t)[0].ID
	before := m.senses(t)
	check := func(after string) {
		t.Helper()
		now := m.senses(t)
		if len(now) != 3 || math.Abs(now[1].Share-before[1].Share) > 1e-9 || now[0].Uses+now[2].Uses != before[0].Uses {
			t.Errorf("after %s the senses are %s, and the share of 2 is %v; before, %s and %v", after, brief(now), now[1].Share, brief(before), before[1].Share)
		}
	}
	m.correct(t, "--split", before[0].Name)
	check("the split")
	m.correct(t, "--label", first+"=3")
	check("a later label")
	m.correct(t, "--undo")
	m.correct(t, "--undo")
	m.correct(t, "--split", "1", "--label", first+"=1")
	check("a split with a label")
}

func TestAnEntrysPageSaysWhatACorrectionDid(t *testing.T) {
	m := newMouseTexts(t)
	first := m.senses(t, "--show", "uses", "--sense", "2")[0]
	s := program.Serve(t, m.path)
	openEntry(t, s, "next").send(t, http.StatusSeeOther, "use", first.ID, "name", "pet")
	label := fmt.Sprintf("ana's label \"pet\" of “%s”", strings.Join(strings.Fields(first.Text)[2:9], " "))
	for view, want := range map[string]string{"next": label + " (1931)", "sample": label} {
		if got := found(openEntry(t, s, view).page, `id="undone"[^>]*>([^<]*)`)[0]; got != want {
			t.Errorf("%s offers to undo %s, want %s", view, got, want)
		}
	}
	program.WantAll(t, openEntry(t, s, "sample").page, "<b>0 uses</b> judged from the top of the sample, of 1 with a label in all")
	program.WantAll(t, openEntry(t, s, "next").page, `<kbd>3</kbd> <b dir="auto">pet</b>`)

	// The notice outlasts the next correction.
	openEntry(t, s, "").send(t, http.StatusSeeOther, "sense", "1", "name", "animal")
	for _, view := range []string{"", "next"} {
		moved := found(openEntry(t, s, view).page, `class="moved"[^>]*>([^<]*)`)
		if len(moved) != 1 || !strings.Contains(moved[0], "moved from 1931 to 1950 with "+label) {
			t.Errorf("the tab %q says %q", view, moved)
		}
	}

	for reason, fields := range map[string][]string{"already stands for": {"sense", "2", "name", "animal"}, "too few different uses": {"split", "pet"}} {
		page := openEntry(t, s, "").send(t, http.StatusUnprocessableEntity, fields...)
		program.WantAll(t, page, `id="refused"`, reason, "Split in two", `href="/entry?annotator=Ana&amp;view=next&amp;word=mouse"`)
	}
	m.correct(t, "--undo")
	program.WantAll(t, m.correct(t, "--undo"), "Undid "+label+" (1931).", "sense 2 of mouse has moved from 1950 to 1931")
}
