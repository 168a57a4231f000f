package prose

import (
	"fmt"
	"math"
	"slices"
	"strings"

	"lexshift/internal/analysis/onset"
	"lexshift/internal/input/date"
	"lexshift/internal/study/evidence"
	"lexshift/store"
)

// Summary says in plain words what became of a word's senses, if it has an entry, and then what its run found.
func Summary(w evidence.Word) Sentence {
	s, rest := ofEntry(w), ofRun(w)
	if s == nil {
		return rest
	}
	if rest[0] == s[0] { // both open with the word
		rest[0] = Piece{Text: "It"}
	}
	return append(s.plain(" "), rest...)
}

// ofRun says whether a word changed between the periods that its evidence is about, why, and how.
func ofRun(w evidence.Word) Sentence {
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

// how adds the sentences on a word's collocates and on its onset. A sense that moved says more than collocates, and takes their place.
func (s Sentence) how(w evidence.Word) Sentence {
	if w.Entry == nil || !w.Entry.HasMoved() {
		s = s.company(w.Collocates)
	}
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

// ScoredIn says between which periods a word has a score.
func ScoredIn(pairs []store.Pair) string {
	var names []string
	for _, pair := range pairs {
		names = append(names, pair.A+" and "+pair.B)
	}
	return "It has a score between " + strings.Join(names, "; ") + "."
}

// turnWording has, by the kind of a turn, how a sentence on it opens.
var turnWording = map[string]string{
	onset.Rises:    "The new use begins to spread",
	onset.Fades:    "The old use begins to die out",
	onset.Appears:  "The word begins to spread",
	onset.Vanishes: "The word begins to grow rare",
}

// onset adds a sentence on when a turn began.
func (s Sentence) onset(turn store.Onset) Sentence {
	what := turnWording[turn.Kind]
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
