package evidence

import (
	"fmt"
	"slices"
	"strings"

	"lexshift/internal/analysis/cause"
	"lexshift/internal/rule"
	"lexshift/internal/say"
	"lexshift/store"
)

// verdict returns the sentences that say whether the word changed in its pair, and by what rule where that is in doubt.
// It takes the word's row of changes.
func (w Word) verdict(change Row) Sentence {
	var s Sentence
	if w.Pair.Model != "" {
		s = s.plain("Under the model %s, ", w.Pair.Model)
	}
	between := fmt.Sprintf("between %s and %s", w.Pair.A, w.Pair.B)
	switch {
	case w.Appearance != nil:
		return s.appearance(w, between)
	case change["score"] == nil && change["changed"] == nil:
		return s.quoting(w.Text).plain(" cannot be compared %s%s.", between, afterColon(change.Text("note")))
	case change["changed"] == nil:
		return s.quoting(w.Text).plain(" has a score of %.1f %s, and no verdict%s.", change.Number("score"), between, afterColon(change.Text("note")))
	case change["changed"] == false:
		return s.notDetected(w, change, between)
	}
	why := append(Rows(w.Table(CausePart)), Row{})[0]
	s = s.quoting(w.Text).plain(" %s %s", changedIn(why.Text("cause"), w.OfGroups), between).reason(why).plain(".")
	if isThreshold(w.Rule) {
		s = s.plain(" That is by the rule %s, which takes no account of chance%s.", RuleInProse(w.Rule), byTheTest(change))
	}
	return s
}

// appearance says that a word is nearly absent on one side, by more than chance.
func (s Sentence) appearance(w Word, between string) Sentence {
	what := w.Appearance.Text("event") + " " + between
	if w.OfGroups {
		what = "is used almost only in " + map[string]string{"appears": w.Pair.B, "vanishes": w.Pair.A}[w.Appearance.Text("event")]
	}
	return s.quoting(w.Text).plain(" %s: it has %s in %s and %s in %s (q = %s).", what, say.Count(w.Appearance.Int("count_a"), "use"), w.Pair.A,
		say.Number(w.Appearance.Int("count_b")), w.Pair.B, beside(w.Appearance.Number("q"), w.Rule.MaxQ))
}

// notDetected says which part of the rule a word failed. Failing it is no evidence that the word stayed the same.
func (s Sentence) notDetected(w Word, change Row, between string) Sentence {
	opening, what, drift, doubt := "No", "change", "the drift of its time", "It may still have changed."
	if s != nil {
		opening = "no"
	}
	if w.OfGroups {
		what, drift, doubt = "difference", "the groups' styles", "It may still differ."
	}
	s = s.plain("%s %s in ", opening, what).quoting(w.Text).plain(" was detected %s by the rule %s: ", between, RuleInProse(w.Rule))
	q, score := beside(change.Number("q"), w.Rule.MaxQ), beside(change.Number("score"), w.Rule.MinScore)
	beyondChance, standsOut := change.Number("q") <= w.Rule.MaxQ, change.Number("score") >= w.Rule.MinScore
	switch {
	case isThreshold(w.Rule):
		s = s.plain("its distance is %.3g%s.", change.Number("distance"), byTheTest(change))
	case beyondChance:
		s = s.plain("its contexts differ by more than chance (q = %s), but its score of %s does not stand out from %s.", q, score, drift)
	case standsOut:
		s = s.plain("its score of %s stands out, but the test cannot tell that from chance (q = %s).", score, q)
	default:
		s = s.plain("its score is %s, and q is %s.", score, q)
	}
	return s.plain(" %s", doubt)
}

// byTheTest returns a clause on what the test says of a word whose rule ignores it, or "" if it was not tested.
func byTheTest(change Row) string {
	usual := rule.Default().MaxQ
	switch q := change.Number("q"); {
	case change["q"] == nil:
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

// RuleInProse returns a rule as a paper would print it.
func RuleInProse(r rule.Rule) string {
	return strings.NewReplacer("<=", "≤", ">=", "≥").Replace(r.String())
}

func afterColon(note string) string {
	if note == "" {
		return ""
	}
	return ": " + note
}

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
func (s Sentence) reason(why Row) Sentence {
	through := map[string]string{
		cause.Topic: "what it is said of", cause.Name: "a name", cause.Phrase: "a fixed phrase", cause.Source: "a few sources",
		cause.Reprint: "a text that is printed again and again", cause.Spelling: "its spelling",
	}
	kind, found := through[why.Text("cause")]
	switch {
	case found:
		return s.plain(", through %s (%s)", kind, why["because"])
	case why["cause"] == nil && why["because"] != nil:
		return s.plain(", for no known cause (%s)", why["because"])
	case why["also_cause"] == cause.Phrase:
		return s.plain(", and not only through the phrase ").quoting(why.Text("phrase"))
	}
	return s
}

// otherModels adds a sentence for each of the run's other models whose verdict on the word in the pair is not this one's.
func (s Sentence) otherModels(w Word, own Row) Sentence {
	says := map[any]string{true: "calls it changed", false: "detects no change", nil: "gives no verdict"}
	if w.OfGroups {
		says[true], says[false] = "finds that it differs", "detects no difference"
	}
	for _, r := range w.Verdicts {
		if r["changed"] != own["changed"] {
			s = s.plain(" The model %s %s.", r["model"], says[r["changed"]])
		}
	}
	return s
}

// ownChange returns the word's row of changes for its pair and model.
func (w Word) ownChange() Row {
	rows := Rows(w.Table(ChangesPart))
	return rows[slices.IndexFunc(rows, func(r Row) bool { return isOf(r, w.Pair) })]
}

func isOf(change Row, pair store.Pair) bool {
	return change["period_a"] == pair.A && change["period_b"] == pair.B && change.Text("model") == pair.Model
}
