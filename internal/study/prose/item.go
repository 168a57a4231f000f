package prose

import (
	"fmt"
	"strings"

	"lexshift/internal/say"
	"lexshift/internal/study/evidence"
)

// ofItem stands in the place of a verdict for an item, which the run has none for. It says how often the pair's periods have
// the item, why it has no score, and which of its forms changed by themselves.
func ofItem(w evidence.Word) Sentence {
	s := Sentence{}.naming(w.Text)
	if outside := w.Item.Outside; outside != nil {
		return s.plain(" %s, which therefore has no score for it. %s shows them.", outside.Facts(), outside.Command())
	}
	uses := map[string]int{}
	for _, p := range w.History {
		uses[p.Period] = p.Uses()
	}
	s = s.plain(" has %s in %s and %s in %s. ", say.Count(uses[w.Pair.A], "use"), w.Pair.A, say.Number(uses[w.Pair.B]), w.Pair.B)
	switch {
	case w.Item.HasPhrases():
		s = s.plain("The run scored single words, so it has no score for this; train with --phrases FILE to score a phrase as one.")
	case len(w.Item.Words) > 1:
		s = s.plain("The run scored its forms singly, so it has no score for them together; " +
			"train with --lemmas or --stems to score the forms of a word as one.")
	case len(w.Item.Words) == 1:
		s = s.plain("The run scored it as the word ").quoting(w.Item.Words[0]).plain(".")
	default:
		s = s.plain("The run does not take it for a word by itself, and so has no score for it.")
	}
	return s.changedForms(w)
}

// changedForms adds a sentence on which of an item's words the run calls changed, if it has a verdict on any.
func (s Sentence) changedForms(w evidence.Word) Sentence {
	const few = 5
	var changed []string
	judged := 0
	for _, c := range w.Changes {
		if c.IsChanged() {
			changed = append(changed, c.Word)
		}
		if c.Changed != nil {
			judged++
		}
	}
	what := "change"
	if w.OfGroups {
		what = "difference"
	}
	opening := " It"
	if len(w.Changes) < len(w.Item.Words) {
		opening = fmt.Sprintf(" Among the %d commonest, it", len(w.Changes))
	}
	if judged == 0 {
		return s
	} else if changed == nil {
		return s.plain("%s could test %s, and detected no %s.", opening, say.Count(judged, "form"), what)
	}
	s = s.plain("%s detected a %s in ", opening, what).quoting(changed[:min(few, len(changed))]...)
	return s.plain("%s.", onlyIf(len(changed) > few, fmt.Sprintf(" and %d more", len(changed)-few)))
}

// naming quotes a query. One with a star gets quotation marks, since asterisks around it would read as part of it.
func (s Sentence) naming(name string) Sentence {
	if strings.Contains(name, "*") {
		return s.plain(`"%s"`, name)
	}
	return s.quoting(name)
}
