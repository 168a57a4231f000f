// Package cause says why a word's contexts moved between two periods.
//
// It sets aside the uses of one kind, such as those inside a phrase, and measures the shift again. A kind that is a large
// part of the uses, and without which little is left, is the cause. What nothing explains away is a change of meaning
// if some kind of use came or went that several units confirm. It needs no list of words, and so works in any language.
// Once an encoder has read the word, its senses revise that verdict.
package cause

import (
	"fmt"
	"math"
	"slices"
	"strings"

	"lexshift/internal/analysis/contexttest"
	"lexshift/internal/analysis/uses"
	"lexshift/internal/period"
	"lexshift/internal/say"
	"lexshift/internal/vec"
)

// The causes.
const (
	Meaning  = "meaning"
	Topic    = "topic"
	Name     = "name"
	Phrase   = "phrase"
	Source   = "source"
	Reprint  = "reprint"
	Spelling = "spelling"
	Language = "language"
	// Unexplained is the cause of a shift that no signal accounts for.
	Unexplained = "unexplained"
)

// All returns the causes in the order in which they are listed.
func All() []string {
	return []string{Meaning, Topic, Name, Phrase, Source, Reprint, Spelling, Language, Unexplained}
}

// MaxUses is how many uses of a word in each period a cause rests on. A larger sample would change no share by more than .02.
const MaxUses = 2000

const (
	// largePart is the share of a word's uses that a kind must have gained or lost to count as a cause.
	largePart = 0.3
	// littleLeft is the share of the shift below which a kind has explained it away.
	littleLeft = 0.5
	// slight is a shift that leaves a word's contexts nine tenths alike.
	slight = 0.1
	// fewestUses in each period let a signal count where the shift cannot be measured, and fewestOfKind in one period let a kind of use be a cause.
	fewestUses, fewestOfKind = 5, 3
)

// Signal is what one kind of use shows.
type Signal struct {
	What   string     // the phrase, the sources or the other spelling; "" for kinds that need no name
	Shares [2]float64 // of the word's uses in the two periods; NaN where the kind cannot be seen
	// Left is the shift without these uses, as a share of the shift with them. It is NaN if there are none, or too few others.
	Left float64

	most    int // uses of the kind in either period
	holds   bool
	because string
}

// Finding is the cause of one word's shift, with every signal that it rests on.
type Finding struct {
	Word string
	Pair period.Pair
	// Cause is "" where the uses are too few to tell, and Because then says so. Both take the word to have changed; see Given.
	Cause, Because string
	Also           string // a second cause that holds beside a change of meaning, or ""
	Uses           [2]int // that were read in each period
	// Shift is that of the whole context, and FrameShift that of the words right beside the uses.
	Shift, FrameShift                                 float64
	Reprint, Language, Name, Spelling, Phrase, Source Signal
	Kind                                              Signal // the kind of use that came or went, which is sought only where no other signal holds
}

// Judge finds causes in one sample. Any number of goroutines may use it.
type Judge struct {
	space          *uses.Space
	context, frame uses.Ordinary
	whole          uses.Ordinary // under kindView
	capitals       []Capitals    // by period
	sources        sources
	frequent       []int32 // the ids that a misspelt word may stand for, the most frequent first
}

// NewJudge needs a sample with a pooled model, the case of its uses and the run's vocabulary. The language may be empty.
func NewJudge(sample *uses.Sample, language string) *Judge {
	space := uses.NewSpace(sample)
	j := &Judge{space: space, context: space.Ordinary(uses.Context), frame: space.Ordinary(uses.Frame), sources: newSources(sample), frequent: frequentWords(sample)}
	j.whole = space.Ordinary(kindView)
	for _, counts := range sample.Capitals {
		j.capitals = append(j.capitals, UseOfCapitals(counts[0], counts[1], language))
	}
	return j
}

// word is the uses of one word in two periods.
type word struct {
	*Judge
	text      string
	periods   [2]int
	uses      [2][]uses.Use
	contexts  [2]vec.Matrix
	fullShift float64
}

// Find returns the cause of a word's shift, or false if one of the periods has no use of it.
// The sample must have the uses of the word's exchanges too.
func (j *Judge) Find(text string, pair period.Pair, exchanges ...Exchange) (Finding, bool) {
	ofPair := *j
	ofPair.space = j.space.Comparing(pair)
	w := word{Judge: &ofPair, text: text, periods: [2]int{pair.A, pair.B}}
	var frames [2]vec.Matrix
	for side, p := range w.periods {
		if w.uses[side] = j.space.In(text, p); len(w.uses[side]) == 0 {
			return Finding{}, false
		}
		w.contexts[side], frames[side] = j.space.Describe(w.uses[side], uses.Context), j.space.Describe(w.uses[side], uses.Frame)
	}
	w.fullShift = w.shift(w.contexts, j.context, nil)
	f := Finding{
		Word: text, Pair: pair, Uses: [2]int{len(w.uses[0]), len(w.uses[1])}, Shift: w.fullShift, FrameShift: w.shift(frames, j.frame, nil),
		Reprint: w.reprints(), Language: w.otherLanguage(), Name: w.names(), Spelling: w.joins(), Phrase: w.phrases(), Source: w.fewSources(),
	}
	if !f.Spelling.holds && !f.Name.holds {
		f.Spelling = w.exchangeOr(f.Spelling, exchanges)
	}
	if !f.Spelling.holds && !f.Name.holds && !f.Source.holds { // a variant that a few authors prefer is their habit
		f.Spelling = w.rivalOr(f.Spelling)
	}
	f.Kind = Signal{Shares: [2]float64{math.NaN(), math.NaN()}, Left: math.NaN()}
	w.decide(&f)
	return f, true
}

// decide sets the cause from the signals. The surer and narrower causes come first: a name is often a phrase too, and a
// word that is split in two always is. Between a phrase and a few sources, the one that leaves less is taken.
func (w word) decide(f *Finding) {
	type candidate struct {
		cause  string
		signal Signal
	}
	candidates := []candidate{{Reprint, f.Reprint}, {Language, f.Language}, {Spelling, f.Spelling}, {Name, f.Name}, {Phrase, f.Phrase}, {Source, f.Source}}
	if f.Source.Left < f.Phrase.Left {
		slices.Reverse(candidates[len(candidates)-2:])
	}
	measured := !math.IsNaN(f.Shift)
	for _, c := range candidates {
		if c.signal.holds && (measured || min(f.Uses[0], f.Uses[1]) >= fewestUses) {
			f.Cause, f.Because = c.cause, c.signal.because
			return
		}
	}
	if !measured {
		f.Because = w.unmeasured()
		return
	}
	f.Kind = w.kinds()
	switch {
	case f.Kind.holds:
		f.Cause, f.Because = Meaning, f.Kind.because
	case f.Shift < slight && f.FrameShift < slight:
		f.Cause, f.Because = Topic, "a slight shift, with much the same words right beside it"
	default:
		f.Cause, f.Because = Unexplained, w.collocates()
	}
	if f.Also = f.Beside(f.Cause); f.Also != "" {
		f.Because = f.Phrase.because + ", and its other uses moved too"
	}
}

// Beside returns the second cause that holds beside a given one, or "". That is a phrase which came or went while the meaning changed.
func (f Finding) Beside(cause string) string {
	if cause == Meaning && f.Phrase.moved() >= largePart {
		return Phrase
	}
	return ""
}

// unmeasured says why a word has no shift, by the period in which it has fewer units.
func (w word) unmeasured() string {
	var units [2]int
	for side := range units {
		units[side] = len(w.space.ByUnit(w.uses[side], w.contexts[side], nil).Uses)
	}
	side := 0
	if units[1] < units[0] {
		side = 1
	}
	return fmt.Sprintf("its shift cannot be measured from %s in %s of %s",
		say.Count(len(w.uses[side]), "use"), say.Count(units[side], "unit"), w.space.Periods[w.periods[side]].Name)
}

// Leftovers returns the causes that are left where no signal explains a shift away. They name a change, and so need one.
func Leftovers() []string { return []string{Meaning, Topic, Unexplained} }

// NotChanged begins the reason why a word does not get one of the Leftovers.
const NotChanged = "not called changed; "

// Given returns the cause that a word has under a verdict, or "", and the evidence or the reason why it has none.
func Given(candidate, evidence string, changed bool) (cause, because string) {
	if !changed && slices.Contains(Leftovers(), candidate) {
		return "", NotChanged + evidence
	}
	return candidate, evidence
}

// moved returns by how much the kind's share differs between the periods.
func (s Signal) moved() float64 { return math.Abs(s.Shares[1] - s.Shares[0]) }

// larger returns the side on which the kind has the larger share.
func (s Signal) larger() int {
	if s.Shares[0] > s.Shares[1] {
		return 0
	}
	return 1
}

// shift measures the described uses, without those that skip is true of.
func (w word) shift(described [2]vec.Matrix, ordinary uses.Ordinary, skip func(*uses.Use) bool) float64 {
	return contexttest.Shift(w.space.ByUnit(w.uses[0], described[0], skip), w.space.ByUnit(w.uses[1], described[1], skip),
		ordinary.ByPeriod[w.periods[0]], ordinary.ByPeriod[w.periods[1]])
}

// setAside returns the signal of the uses that a test is true of.
func (w word) setAside(what string, ofKind func(*uses.Use) bool) Signal {
	s := Signal{What: what, Left: math.NaN()}
	for side := range w.uses {
		for i := range w.uses[side] {
			if ofKind(&w.uses[side][i]) {
				s.Shares[side]++
			}
		}
		s.most = max(s.most, int(s.Shares[side]))
		s.Shares[side] /= float64(len(w.uses[side]))
	}
	if s.Shares != [2]float64{} && w.fullShift > 0 {
		s.Left = w.shift(w.contexts, w.context, ofKind) / w.fullShift
	}
	return s
}

// leavesUnder reports whether less than a share of the shift is left. That is so too where too few other uses are left to measure.
func (s Signal) leavesUnder(share float64) bool { return !(s.Left >= share) }

// part words a share of the uses on one side, as in "278 of 347 later uses". Of a sample it gives the percentage.
func (w word) part(share float64, side int) string {
	p, read := w.space.Periods[w.periods[side]], len(w.uses[side])
	which := [2]string{"earlier uses", "later uses"}[side]
	if p.IsGroup {
		which = "uses in " + p.Name
	}
	if int64(read) < p.Uses[w.space.ID(w.text)] {
		return fmt.Sprintf("%.0f%% of %s", 100*share, which)
	}
	return fmt.Sprintf("%s of %s %s", say.Number(int(math.Round(share*float64(read)))), say.Number(read), which)
}

// collocates names up to three words for each period that stand near the word there, and at most half as often in the other.
// The result reads "collocates before: plough, barn; after: keyboard". Groups are named instead, as in
// "collocates in north: plough, barn; in south: keyboard".
func (w word) collocates() string {
	var parts []string
	for side, when := range [2]string{"before", "after"} {
		if p := w.space.Periods[w.periods[side]]; p.IsGroup {
			when = "in " + p.Name
		}
		if telling := w.space.Spell(w.space.Telling(w.uses[side], w.uses[1-side]), 3); telling != nil {
			parts = append(parts, when+": "+strings.Join(telling, ", "))
		}
	}
	if parts == nil {
		return "no name, phrase, source, spelling or other kind of use accounts for it"
	}
	return "collocates " + strings.Join(parts, "; ")
}

// reprints returns the signal of the uses in sentences that repeat an earlier one.
func (w word) reprints() Signal {
	s := w.setAside("", func(u *uses.Use) bool { return u.Reprint })
	// One text adds the same context each time, so a small part can do it.
	s.holds = s.most >= fewestOfKind && s.moved() >= largePart/3 && s.leavesUnder(littleLeft)
	s.because = "in reprinted passages: " + w.part(s.Shares[s.larger()], s.larger())
	return s
}

// otherLanguage returns the signal of the uses in passages of another language. A word that has half of a period's uses
// there is a foreign word in it. A small share counts if it explains the shift away, since such contexts are unlike all others.
func (w word) otherLanguage() Signal {
	s := w.setAside("", func(u *uses.Use) bool { return u.Foreign })
	share := s.Shares[s.larger()]
	s.holds = s.most >= fewestOfKind && (share >= 0.5 || s.moved() >= largePart/6 && s.leavesUnder(littleLeft))
	s.because = "in passages of another language: " + w.part(share, s.larger())
	return s
}
