package cause

import (
	"slices"

	"lexshift/internal/say"
)

const (
	// clearMove is the share of a word's uses that a sense must have gained or lost for the word to be changed by that alone.
	clearMove = 0.2
	// clearShift is the shift that it needs too, which is half the distance between two senses.
	clearShift = 0.045
	// mostQ is the largest q at which the encoder's shift is more than chance.
	mostQ = 0.05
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

// MovedClearly reports whether a sense moved by so much that the word is changed, whatever its score.
func (s Senses) MovedClearly() bool {
	return s.Moved != "" && s.Move >= clearMove && s.Shift >= clearShift && s.Q <= mostQ
}

// Revised returns the cause of a word, with its evidence, once its senses are known. Like the finding's, it takes the word to have changed.
func (f Finding) Revised(s Senses) (cause, because string) {
	if f.Cause != "" && !slices.Contains(Leftovers(), f.Cause) {
		return f.Cause, f.Because
	}
	switch {
	case s.Moved != "":
		return Meaning, s.Moved
	case s.Name != "":
		return Name, s.Name
	case s.Phrase != "":
		return Phrase, s.Phrase
	case f.Cause == Unexplained:
		return Topic, "no share of its " + say.Count(s.Count, "sense") + " moved; " + f.Because
	}
	return f.Cause, f.Because
}
