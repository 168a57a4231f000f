package prose

import (
	"fmt"
	"math"
	"slices"

	"lexshift/internal/analysis/onset"
	"lexshift/internal/input/date"
	"lexshift/internal/study/evidence"
	"lexshift/store"
)

// Summary says in plain words whether a word changed between the periods that its evidence is about, why, and how.
func Summary(w evidence.Word) Sentence {
	if w.Item != nil {
		return ofItem(w).how(w)
	}
	s := verdict(w).otherModels(w)
	if evidence.VerdictOf(w.Change) == evidence.NotDetected {
		return s
	}
	if years := Attested(w.Attested()); years != "" && math.IsNaN(w.Change.Score) { // it may seem new or lost, and be neither
		s = s.plain(" %s", years)
	}
	return s.how(w)
}

// how adds the sentences on a word's collocates and on its onset.
func (s Sentence) how(w evidence.Word) Sentence {
	s = s.company(w.Collocates)
	if turns := w.Dating.Onsets; len(turns) > 0 && turns[0].IsDated() {
		s = s.onset(turns[0])
		if w.Item != nil && evidence.IsTurnOfUse(turns[0]) {
			s = s.plain(" Without a verdict, that may be ordinary drift.")
		}
	}
	return s
}

// Attested says when and where a word is first and last used in the whole corpus. It returns "" if no dated document has it.
func Attested(a evidence.Attested) string {
	if a.FirstYear == 0 {
		return ""
	}
	use := func(year int, title string) string {
		return date.InYear(year).Spoken() + onlyIf(title != "", " ("+title+")")
	}
	return fmt.Sprintf("In the whole corpus, its first use is in %s and its last in %s.", use(a.FirstYear, a.FirstTitle), use(a.LastYear, a.LastTitle))
}

// turnWording has, by the kind of a turn, how a sentence on it opens, and the heading for its examples.
var turnWording = map[string]struct{ begins, examples string }{
	onset.Rises:    {"The new use begins to spread", "Earliest sentences with the use of %s that rose %s"},
	onset.Fades:    {"The old use begins to die out", "Latest sentences with the use of %s that faded %s"},
	onset.Appears:  {"The word begins to spread", "Earliest sentences with %s, which spread %s"},
	onset.Vanishes: {"The word begins to grow rare", "Latest sentences with %s, which faded %s"},
}

// onset adds a sentence on when a turn began.
func (s Sentence) onset(turn store.Onset) Sentence {
	what := turnWording[turn.Kind].begins
	low, high := turn.Low().Spoken(), turn.High().Spoken()
	if gap := evidence.GapOf(turn); gap != "" {
		return s.plain(" %s between %s and %s; no texts are from %s.", what, low, high, gap)
	}
	s = s.plain(" %s in %s", what, turn.At().Spoken())
	if low != high {
		s = s.plain(" (95%% interval: %s to %s)", low, high)
	}
	return s.plain(".")
}

// ExamplesTitle returns the heading for the sentences that show a turn.
func ExamplesTitle(turn store.Onset) string {
	when := "from " + turn.At().Spoken()
	if evidence.GapOf(turn) != "" {
		when = "between " + turn.Low().Spoken() + " and " + turn.High().Spoken()
	}
	return fmt.Sprintf(turnWording[turn.Kind].examples, turn.Word, when)
}

// company adds a sentence on the first few collocates that were lost and gained.
func (s Sentence) company(collocates []evidence.Collocate) Sentence {
	const few = 3
	if len(collocates) == 0 {
		return s
	}
	opening := " In %s it stands with "
	for _, ofPeriod := range evidence.Groups(collocates, evidence.Collocate.Period) {
		var words []string
		for _, c := range ofPeriod {
			if len(words) < few && !slices.Contains(words, c.Collocate) {
				words = append(words, c.Collocate)
			}
		}
		s = s.plain(opening, ofPeriod[0].Period()).quoting(words...)
		opening = "; in %s, with "
	}
	return s.plain(".")
}
