package cause

import (
	"fmt"
	"math"
	"slices"
)

const (
	// leastMove is the share of a word's uses that a sense must have gained or lost to be the cause.
	leastMove = 0.2
	// stillShift is the shift of a word that has half of its uses move from one sense to another.
	stillShift = 0.09 / (2 * 2)
	// mostQ is the largest q at which a shift is more than chance.
	mostQ = 0.05
	// frameShare is the share of a word's shift that the words right beside it must have, if their own is slight.
	frameShare = 1.0 / 6
)

// Senses is what a word's entry shows between the two periods of a pair.
type Senses struct {
	// Moved words the senses whose share moved by more than chance, as in "gained the sense railway, railroad (0% to 32%)".
	// It is "" if none did. Move is the largest such move of a share.
	Moved string
	Move  float64
	// Phrase and Name are like Moved, for a fixed phrase or a name that the entry has set apart.
	Phrase, Name string
	// Shift is the cosine distance between the periods' uses less that within them, on a scale where two senses are 0.09 apart.
	// Q is its q. Both are NaN where the uses are too few.
	Shift, Q float64
	Count    int // of senses
}

func (s Senses) moved() bool { return s.Moved != "" && s.Move >= leastMove }

// MovedClearly reports whether a sense moved so that the word is changed, whatever its score. It takes the q of the run's test.
// The word was picked from a whole vocabulary, so that test or the one of its senses must rule out chance among all those words.
func (s Senses) MovedClearly(runQ float64) bool { return s.moved() && (s.Q <= mostQ || runQ <= mostQ) }

// stoodStill reports whether enough uses were read, and the periods' uses are alike. They can differ although no sense
// moved, where the entry has missed a sense.
func (s Senses) stoodStill() bool {
	return s.Count > 0 && !math.IsNaN(s.Shift) && !(s.Shift >= stillShift && s.Q <= mostQ)
}

// Revised returns the cause of a word, with its evidence, once its senses are known. Like the finding's, the cause takes the
// word to have changed. standsOut says whether the run's own rule calls it so.
func (f Finding) Revised(s Senses, standsOut bool) (cause, because string) {
	switch {
	case f.Cause != "" && !slices.Contains(Leftovers(), f.Cause):
		return f.Cause, f.Because
	case s.moved():
		return Meaning, s.Moved
	case f.outweighsSenses(standsOut):
		return f.Cause, f.Because
	case s.Name != "":
		return Name, s.Name
	case s.Phrase != "":
		return Phrase, s.Phrase
	case f.Cause == "" || !s.stoodStill():
		return f.Cause, f.Because
	case s.Count == 1:
		return Topic, "keeps its one sense; " + f.Because
	}
	return Topic, fmt.Sprintf("its %d senses keep about their shares; %s", s.Count, f.Because)
}

// outweighsSenses reports whether a kind of use shows a change of meaning even if the encoder sees none. An encoder leans on
// what it has learnt of a word, and so misses senses that only this corpus has. But between distant periods most words have
// some kind that moved, so the word must stand out from that drift. And a new subject changes the words further off, while a
// new sense also changes those right beside it.
func (f Finding) outweighsSenses(standsOut bool) bool {
	return f.Cause == Meaning && standsOut && f.FrameShift >= min(slight, frameShare*f.Shift)
}
