package prose

import (
	"fmt"
	"math"
	"slices"

	"lexshift/internal/analysis/senses"
	"lexshift/internal/input/date"
	"lexshift/internal/say"
	"lexshift/internal/study/entries"
	"lexshift/internal/study/evidence"
)

// ofEntry says which senses a word gained and lost in its pair, or failing that whose shares moved. It is nil for a word without an entry.
func ofEntry(w evidence.Word) Sentence {
	if w.Entry == nil {
		return nil
	}
	s := Sentence{}.naming(w.Text)
	gained, lost := withTrend(w.Entry, senses.Gained), withTrend(w.Entry, senses.Lost)
	if w.OfGroups || gained == nil && lost == nil {
		return s.senseCount(w.Entry).shareMoves(w)
	}
	kind := "" // which is named only where it differs from the last
	list := func(verb string, some []evidence.EntrySense) {
		for i, sense := range some {
			s = s.plain("%s", onlyIf(i > 0, ", and")+onlyIf(i == 0, " "+verb))
			s = s.plain("%s ", onlyIf(sense.Kind != kind, " the "+sense.Kind)).quoting(sense.Name)
			kind = sense.Kind
			if sense.Trend == senses.Gained && sense.FirstYear != nil {
				s = s.plain(", %s", FirstUse(sense.Summary))
			}
		}
	}
	list("gained", gained)
	if gained != nil && lost != nil {
		s = s.plain(", and")
	}
	list("lost", lost)
	return s.plain(".")
}

func withTrend(e *evidence.Entry, trend string) (some []evidence.EntrySense) {
	for _, sense := range e.Senses {
		if sense.Trend == trend {
			some = append(some, sense)
		}
	}
	return some
}

// senseCount adds how many senses a word has, without its names and phrases. It names an only one.
func (s Sentence) senseCount(e *evidence.Entry) Sentence {
	proper := slices.DeleteFunc(slices.Clone(e.Senses), func(sense evidence.EntrySense) bool { return sense.Kind != senses.Sense })
	switch len(proper) {
	case 0:
		return s.plain(" stands only in names or fixed phrases.")
	case 1:
		return s.plain(" has one sense, ").quoting(proper[0].Name).plain(".")
	}
	return s.plain(" has %s.", say.Count(len(proper), "sense"))
}

// shareMoves adds a sentence on the sense whose share moved most, or says that none did where the word has several to compare.
func (s Sentence) shareMoves(w evidence.Word) Sentence {
	moved := slices.DeleteFunc(slices.Clone(w.Entry.Senses), func(sense evidence.EntrySense) bool { return sense.Trend == "" })
	if len(moved) == 0 {
		if all := w.Entry.Senses; len(all) < 2 || math.IsNaN(all[0].ShareA+all[0].ShareB) {
			return s
		}
		return s.plain(" No share differs clearly between %s and %s.", w.Pair.A, w.Pair.B)
	}
	most := moved[0]
	for _, sense := range moved {
		if sense.ShareB-sense.ShareA > most.ShareB-most.ShareA {
			most = sense
		}
	}
	s = s.plain(" The %s ", most.Kind).quoting(most.Name)
	if w.OfGroups {
		return s.plain(" has %s of its uses in %s, and %s in %s.", Percent(most.ShareA), w.Pair.A, Percent(most.ShareB), w.Pair.B)
	}
	return s.plain(" %s from %s of its uses to %s.", most.Trend, Percent(most.ShareA), Percent(most.ShareB))
}

// Percent writes a share in whole percent. One that is not quite none or all is not rounded to that, and NaN is a dash.
func Percent(share float64) string {
	switch {
	case math.IsNaN(share):
		return "–"
	case share > 0 && share < 0.005:
		return "<1%"
	case share < 1 && share >= 0.995:
		return ">99%"
	}
	return fmt.Sprintf("%.0f%%", 100*share)
}

// FirstUse returns "first in 1904", or "by 1904" where an earlier use may be among those that the entry has not read.
// It returns "" for a sense without a dated use.
func FirstUse(s entries.Summary) string {
	switch {
	case s.FirstYear == nil:
		return ""
	case s.IsFirstCertain:
		return "first in " + date.InYear(*s.FirstYear).Spoken()
	}
	return "by " + date.InYear(*s.FirstYear).Spoken()
}

// EntryNotesOnPage is EntryNotes for a page that can correct the entry, and has its own links and buttons in the place of commands.
func EntryNotesOnPage(e *evidence.Entry) (notes []string) {
	if note := entries.BasisNote(e.Bases()); note != "" {
		notes = append(notes, note)
	}
	if e.IsStale {
		return append(notes, e.Cautions[1:]...) // the first says that
	}
	return append(notes, e.Cautions...)
}

// EntryNotes returns the sentences that go below a word's senses: what its shares and first uses rest on.
// For a word without an entry it returns how to make one, unless its run has no texts.
func EntryNotes(w evidence.Word) (notes []string) {
	if w.EntryQuery == nil {
		return nil
	} else if w.Entry == nil {
		return []string{fmt.Sprintf("For its senses and their first uses, make its entry: %s", w.EntryQuery.Command())}
	}
	if note := entries.BasisNote(w.Entry.Bases()); note != "" {
		notes = append(notes, note)
	}
	notes = append(notes, w.Entry.Cautions...)
	if !w.Entry.IsCertain() {
		notes = append(notes, fmt.Sprintf(`A year after "by" is the first among the uses that were read; %s reads on.`, w.EntryQuery.Command()))
	}
	if w.Entry.HasDoubtful() {
		notes = append(notes, fmt.Sprintf("Some earlier uses are in doubt, so look at them before you cite a first use: %s", w.EntryQuery.Command("--show", "first")))
	}
	return notes
}
