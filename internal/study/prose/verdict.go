package prose

import (
	"fmt"
	"math"
	"strings"

	"lexshift/internal/analysis/cause"
	"lexshift/internal/rule"
	"lexshift/internal/say"
	"lexshift/internal/study/evidence"
	"lexshift/store"
)

// verdict returns the sentences that say whether a word changed in its pair, and by what rule where that is in doubt.
func verdict(w evidence.Word) Sentence {
	var s Sentence
	if w.Pair.Model != "" {
		s = s.plain("Under the model %s, ", w.Pair.Model)
	}
	between := fmt.Sprintf("between %s and %s", w.Pair.A, w.Pair.B)
	change := w.Change
	switch {
	case w.Appearance != nil:
		return s.appearance(w, between)
	case evidence.VerdictOf(change) == evidence.NoVerdict && math.IsNaN(change.Score):
		return s.quoting(w.Text).plain(" cannot be compared %s%s.", between, afterColon(change.Note))
	case evidence.VerdictOf(change) == evidence.NoVerdict:
		return s.quoting(w.Text).plain(" has a score of %.1f %s, and no verdict%s.", change.Score, between, afterColon(change.Note))
	case evidence.VerdictOf(change) == evidence.NotDetected:
		return s.notDetected(w, between)
	}
	var why store.Cause
	if w.Cause != nil {
		why = *w.Cause
	}
	s = s.quoting(w.Text).plain(" %s %s", changedIn(why.Cause, w.OfGroups), between).reason(why).plain(".")
	if why.ChangedBySenses {
		s = s.plain(" That rests on its senses, since it does not pass the rule %s.", ruleInProse(w.Rule))
	} else if isThreshold(w.Rule) {
		s = s.plain(" That is by the rule %s, which takes no account of chance%s.", ruleInProse(w.Rule), byTheTest(change.Q))
	}
	return s
}

// appearance says that a word is nearly absent on one side, by more than chance.
func (s Sentence) appearance(w evidence.Word, between string) Sentence {
	a := w.Appearance
	what := a.Event + " " + between
	if w.OfGroups {
		what = "is used almost only in " + groupThatHas(a.Event, w.Pair)
	}
	return s.quoting(w.Text).plain(" %s: it has %s in %s and %s in %s (q = %s).",
		what, say.Count(a.CountA, "use"), w.Pair.A, say.Number(a.CountB), w.Pair.B, beside(a.Q, w.Rule.MaxQ))
}

// groupThatHas returns the one of two groups that uses a word which appears or vanishes between them.
func groupThatHas(event string, pair store.Pair) string {
	if event == evidence.Appears {
		return pair.B
	}
	return pair.A
}

// notDetected says which part of the rule a word failed. Failing it is no evidence that the word stayed the same.
func (s Sentence) notDetected(w evidence.Word, between string) Sentence {
	opening := "No"
	if s != nil {
		opening = "no"
	}
	what, drift, doubt := "change", "the drift of its time", "It may still have changed."
	if w.OfGroups {
		what, drift, doubt = "difference", "the groups' styles", "It may still differ."
	}
	s = s.plain("%s %s in ", opening, what).quoting(w.Text).plain(" was detected %s by the rule %s: ", between, ruleInProse(w.Rule))
	q := beside(w.Change.Q, w.Rule.MaxQ)
	score := beside(w.Change.Score, w.Rule.MinScore)
	switch {
	case isThreshold(w.Rule):
		s = s.plain("its distance is %.3g%s.", w.Change.Distance, byTheTest(w.Change.Q))
	case w.Change.Q <= w.Rule.MaxQ:
		s = s.plain("its contexts differ by more than chance (q = %s), but its score of %s does not stand out from %s.", q, score, drift)
	case w.Change.Score >= w.Rule.MinScore:
		s = s.plain("its score of %s stands out, but the test cannot tell that from chance (q = %s).", score, q)
	default:
		s = s.plain("its score is %s, and q is %s.", score, q)
	}
	return s.plain(" %s", doubt)
}

// byTheTest returns a clause on what the test says of a word whose rule ignores it, or "" if it has no q.
func byTheTest(q float64) string {
	usual := rule.Default().MaxQ
	switch {
	case math.IsNaN(q):
		return ""
	case q <= usual:
		return fmt.Sprintf("; the test finds that its contexts differ by more than chance (q = %s)", beside(q, usual))
	default:
		return fmt.Sprintf("; the test cannot tell its shift from chance (q = %s)", beside(q, usual))
	}
}

// beside writes a number with two digits, or with as many as show on which side of a cut-off it lies.
func beside(value, cutOff float64) string {
	digits := 2
	for digits < 17 && value != cutOff && fmt.Sprintf("%.*g", digits, value) == fmt.Sprintf("%.*g", digits, cutOff) {
		digits++
	}
	if value >= 10 && digits == 2 {
		return fmt.Sprintf("%.0f", value)
	}
	return fmt.Sprintf("%.*g", digits, value)
}

func isThreshold(r rule.Rule) bool { return r.Distance != nil || r.Deviations != nil }

// ruleInProse returns a rule as a paper would print it.
func ruleInProse(r rule.Rule) string {
	return strings.NewReplacer("<=", "≤", ">=", "≥").Replace(r.String())
}

func afterColon(note string) string { return onlyIf(note != "", ": "+note) }

func changedIn(why string, ofGroups bool) string {
	verb := "changed"
	if ofGroups {
		verb = "differs"
	}
	if why == cause.Meaning {
		return verb + " in meaning"
	}
	return verb + " in use"
}

// reason adds a clause on a cause other than meaning, on the phrase that goes with a change of meaning, or on why no cause is known.
func (s Sentence) reason(why store.Cause) Sentence {
	through := map[string]string{
		cause.Topic: "what it is said of", cause.Name: "a name", cause.Phrase: "a fixed phrase", cause.Source: "a few sources",
		cause.Reprint: "a text that is printed again and again", cause.Spelling: "its spelling", cause.Language: "another language",
	}
	kind, found := through[why.Cause]
	switch {
	case found:
		return s.plain(", through %s (%s)", kind, why.Because)
	case why.Cause == cause.Unexplained, why.Cause == "" && why.Because != "":
		return s.plain(", for no known cause (%s)", why.Because)
	case why.AlsoCause == cause.Phrase:
		return s.plain(", and not only through the phrase ").quoting(why.Phrase)
	}
	return s
}

// otherModels adds a sentence for each of the run's other models whose verdict on the word in the pair is not this one's.
func (s Sentence) otherModels(w evidence.Word) Sentence {
	says := map[evidence.Verdict]string{
		evidence.Changed: "calls it changed", evidence.NotDetected: "detects no change", evidence.NoVerdict: "gives no verdict",
	}
	if w.OfGroups {
		says[evidence.Changed] = "finds that it differs"
		says[evidence.NotDetected] = "detects no difference"
	}
	for _, other := range w.OtherModels {
		if evidence.VerdictOf(other) != evidence.VerdictOf(w.Change) {
			s = s.plain(" The model %s %s.", other.Model, says[evidence.VerdictOf(other)])
		}
	}
	return s
}
