package cause

import (
	"math"
	"testing"
)

func TestSensesReviseACause(t *testing.T) {
	kind := Finding{Cause: Meaning, Because: "a kind", Shift: 0.5, FrameShift: 0.3}
	furtherOff := Finding{Cause: Meaning, Because: "a kind", Shift: 0.5, FrameShift: 0.02}
	unexplained := Finding{Cause: Unexplained, Because: "collocates", Shift: 0.5, FrameShift: 0.3}
	moved := Senses{Moved: "gained x", Move: 0.4, Shift: 0.05, Q: 0.001, Count: 2}
	still := Senses{Shift: 0.001, Q: 0.5, Count: 1}
	for about, c := range map[string]struct {
		first          Finding
		senses         Senses
		standsOut      bool
		cause, because string
	}{
		"a sense that moved":         {unexplained, moved, false, Meaning, "gained x"},
		"a sense without a shift":    {Finding{Because: "too few"}, moved, false, Meaning, "gained x"},
		"a spelling keeps its test":  {Finding{Cause: Spelling, Because: "seyn"}, moved, true, Spelling, "seyn"},
		"a sense that barely moved":  {unexplained, Senses{Moved: "gained x", Move: 0.03, Q: 0.01, Count: 3}, true, Topic, "its 3 senses keep about their shares; collocates"},
		"senses that stood still":    {unexplained, still, true, Topic, "keeps its one sense; collocates"},
		"a kind that outweighs them": {kind, still, true, Meaning, "a kind"},
		"a kind within the drift":    {kind, still, false, Topic, "keeps its one sense; a kind"},
		"a kind only further off":    {furtherOff, still, true, Topic, "keeps its one sense; a kind"},
		"a shift that no sense has":  {unexplained, Senses{Shift: 0.08, Q: 0.001, Count: 1}, true, Unexplained, "collocates"},
		"too few uses to tell":       {unexplained, Senses{Shift: math.NaN(), Q: math.NaN(), Count: 1}, true, Unexplained, "collocates"},
		"a kind beside a phrase":     {kind, Senses{Phrase: "arms race", Q: 0.5, Count: 1}, true, Meaning, "a kind"},
		"a phrase of the entry":      {unexplained, Senses{Phrase: "on record", Q: 0.5, Count: 1}, true, Phrase, "on record"},
	} {
		if cause, because := c.first.Revised(c.senses, c.standsOut); cause != c.cause || because != c.because {
			t.Errorf("%s gives %s: %s", about, cause, because)
		}
	}
}

func TestASenseMakesAWordChangedOnlyWhereATestRulesOutChance(t *testing.T) {
	for _, c := range []struct {
		move, q, runQ float64
		want          bool
	}{{0.4, 0.01, 0.5, true}, {0.4, 1, 0.01, true}, {0.4, 0.06, 0.06, false}, {0.4, math.NaN(), math.NaN(), false}, {0.1, 0.01, 0.01, false}} {
		if got := (Senses{Moved: "gained x", Move: c.move, Q: c.q}).MovedClearly(c.runQ); got != c.want {
			t.Errorf("%+v gives %v", c, got)
		}
	}
}
