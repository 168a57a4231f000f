// Package uses holds a sample of some words' uses with the words around them, and describes each use by a vector.
// Causes, new uses, onsets, relations and contrasts all start from such a Sample.
package uses

import (
	"cmp"
	"slices"

	"lexshift/internal/analysis"
	"lexshift/internal/analysis/units"
	"lexshift/internal/input/date"
	"lexshift/internal/period"
)

// Reach is how many words on each side of a use, within its sentence, are its context.
const Reach = 5

// None stands for a word past the edge of the sentence, and for the period of a document that is in none.
const None = -1

// Case says how a use is written.
type Case int8

// The cases. A use that opens its sentence has UnknownCase, since any word has a capital there.
const (
	UnknownCase Case = iota
	Small
	Capital
)

// Use is one occurrence of a word.
type Use struct {
	Document int32 // its place in Sample.Documents
	Position int32 // of its sentence in that document, from 1
	Token    int32 // its place in that sentence, from 0
	// Window has the ids of the words from Reach before the use to Reach after it.
	Window  [2*Reach + 1]int32
	Lot     uint32 // a number drawn for its sentence; a sample keeps the uses with the lowest
	Further uint8  // how many words after its first it covers, as the use of a phrase that the run did not join does
	Case    Case
	Reprint bool // whether its sentence repeats an earlier one
	Foreign bool // whether it stands in a passage of another language
}

// At returns the id of the word so many places after the use, or before it if the offset is negative. It may be None.
func (u *Use) At(offset int) int32 { return u.Window[Reach+offset] }

// Document is a text that uses were sought in.
type Document struct {
	ID     int64
	Period int // None for one that lies outside a run's periods
	Date   date.Date
	Tokens int64
	// Sentences is counted only where its period or its stratum has so few documents that it may be cut into blocks.
	Sentences int
	Unit      string // its value of the field that the run's test shuffles; "" if it stands by itself
	Source    string // its author, or its value of that field; "" if it has neither
	Title     string
	// Values are those of the fields that were asked for, with "" where it has none.
	Values []string
	// Stratum says with which documents it shares the limit on a word's uses. That is its period, unless the sample was asked for otherwise.
	Stratum int
}

// Period is a period of the run.
type Period struct {
	Name    string
	Span    string // its name without that of its group, where groups are divided in time
	IsGroup bool   // whether it is a group of documents, which is no earlier or later than another
	Tokens  int64
	Uses    []int64 // by word id
}

// Sample is some uses of some words, with what the run knows of the words around them.
type Sample struct {
	Words     []string // by id
	Periods   []Period
	Documents []Document
	// Narrowed says that documents outside the periods were asked for, and the run's --where or PATHs kept some of the corpus out.
	Narrowed bool
	// SourceField names the field behind Document.Source.
	SourceField string
	// MayCut is the argument of units.FewestWhole.
	MayCut bool
	// Units divides the documents for the periods that are being compared.
	Units *units.Division
	// Pooled has the pooled model's vectors for the words that stand near a use. It is empty if the run has no such model.
	Pooled analysis.WordVectors
	// Centre is the mean direction of that model's vectors.
	Centre []float32
	// Of has each asked word's uses, in the order of the text.
	Of map[string][]Use
	// Counts has each asked word's number of uses in the documents that have any. For a very frequent word it counts in a
	// share of the sentences, which is the same share throughout.
	Counts map[string]map[int32]int32
	// ItemWords has, for each asked item, the ids of the words of each of its forms, as far as the sample has met them.
	ItemWords map[string][][]int32
	// Background is uses of any word, from sentences spread evenly over the text. It shows what is ordinary in each period.
	Background []Use
	// Capitals counts, for each period, the words inside those sentences that have a capital, and all that could have one.
	Capitals [][2]int

	trained []Period // the run's, whatever Periods are
	ids     map[string]int32
	divider *units.Divider
}

// ID returns a word's id, or None if the sample has not met it.
func (s *Sample) ID(word string) int32 {
	if id, known := s.ids[word]; known {
		return id
	}
	return None
}

// Period returns the period of a use.
func (s *Sample) Period(u *Use) int { return s.Documents[u.Document].Period }

// In returns a word's uses in a period.
func (s *Sample) In(word string, period int) (uses []Use) {
	for i, all := 0, s.Of[word]; i < len(all); i++ {
		if s.Period(&all[i]) == period {
			uses = append(uses, all[i])
		}
	}
	return uses
}

// Count returns how often a word is used in the run's periods together.
func (s *Sample) Count(id int32) (uses int64) {
	for _, p := range s.trained {
		uses += p.Uses[id]
	}
	return uses
}

// Share returns a word's share of all tokens in the run's periods.
func (s *Sample) Share(id int32) float64 {
	var tokens int64
	for _, p := range s.trained {
		tokens += p.Tokens
	}
	return float64(s.Count(id)) / float64(max(tokens, 1))
}

// Regrouped returns a view of the sample whose periods are its strata, under some names. Those periods have no counts.
func (s *Sample) Regrouped(names []string) *Sample {
	view := *s
	view.Periods = make([]Period, len(names))
	for i, name := range names {
		view.Periods[i].Name = name
	}
	view.Documents = slices.Clone(s.Documents)
	for i, d := range view.Documents {
		view.Documents[i].Period = d.Stratum
	}
	view.prepareUnits()
	return &view
}

// Place returns the place of the period of a name, or None.
func (s *Sample) Place(name string) int {
	return slices.IndexFunc(s.Periods, func(p Period) bool { return p.Name == name })
}

// prepareUnits gives the sample the units for comparing any of its periods with the next, until Comparing names others.
func (s *Sample) prepareUnits() {
	documents := make([]units.Document, len(s.Documents))
	for i, d := range s.Documents {
		documents[i] = units.Document{Period: d.Period, Value: d.Unit, Tokens: d.Tokens, Sentences: d.Sentences}
	}
	s.divider = units.NewDivider(documents, s.MayCut)
	var steps []period.Pair
	for later := 1; later < len(s.Periods); later++ {
		steps = append(steps, period.Pair{A: later - 1, B: later})
	}
	s.Units = s.divider.For(steps...)
}

// Comparing returns a view of the sample with the units that a comparison of some pairs of its periods needs.
// For one pair, they are those of the run's test.
func (s *Sample) Comparing(pairs ...period.Pair) *Sample {
	view := *s
	view.Units = s.divider.For(pairs...)
	return &view
}

// Unit returns a number for the unit that holds a use.
func (s *Sample) Unit(u *Use) int64 {
	return s.Units.Of(int(u.Document), int(u.Position)-1, int(u.Token))
}

func byPlace(a, b Use) int {
	return cmp.Or(cmp.Compare(a.Document, b.Document), cmp.Compare(a.Position, b.Position), cmp.Compare(a.Token, b.Token))
}

// SortByDate puts uses in the order of their documents' dates, and within a date in that of the text.
func (s *Sample) SortByDate(uses []Use) {
	slices.SortFunc(uses, func(a, b Use) int {
		return cmp.Or(s.Documents[a.Document].Date.Compare(s.Documents[b.Document].Date), byPlace(a, b))
	})
}
