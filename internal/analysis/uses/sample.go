// Package uses holds a sample of some words' uses with the words around them, and describes each use by a vector.
// Causes, new uses, onsets, relations and contrasts all start from such a Sample.
package uses

import (
	"cmp"
	"math"
	"slices"

	"lexshift/internal/analysis"
	"lexshift/internal/input/date"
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
	Case    Case
	Reprint bool // whether its sentence repeats an earlier one
}

// At returns the id of the word so many places after the use, or before it if the offset is negative. It may be None.
func (u *Use) At(offset int) int32 { return u.Window[Reach+offset] }

// Document is a text that uses were sought in.
type Document struct {
	ID     int64
	Period int // None for one that lies between a run's periods
	Date   date.Date
	Tokens int64
	Unit   string // its value of the field that the run's test shuffles; "" if it stands by itself
	Source string // its author, or its value of that field; "" if it has neither
	Title  string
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
	// SourceField names the field behind Document.Source.
	SourceField string
	// MayCut is the argument of analysis.FewestWhole.
	MayCut bool
	// Pooled has the pooled model's vectors for the words that stand near a use. It is empty if the run has no such model.
	Pooled analysis.WordVectors
	// Centre is the mean direction of that model's vectors.
	Centre []float32
	// Of has each asked word's uses, in the order of the text.
	Of map[string][]Use
	// Counts has each asked word's number of uses in the documents that have any. For a very frequent word it counts in a
	// share of the sentences, which is the same share throughout.
	Counts map[string]map[int32]int32
	// Background is uses of any word, from sentences spread evenly over the text. It shows what is ordinary in each period.
	Background []Use
	// Capitals counts, for each period, the words inside those sentences that have a capital, and all that could have one.
	Capitals [][2]int

	trained []Period // the run's, whatever Periods are
	ids     map[string]int32
	byValue map[int]bool
	units   []int32 // by document; None where blocks of sentences stand in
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

// Regrouped returns a view of the sample with other periods, which have no counts. periodOf gives each document's, or None.
func (s *Sample) Regrouped(names []string, periodOf func(document int) int) *Sample {
	view := *s
	view.Periods, view.Documents = make([]Period, len(names)), slices.Clone(s.Documents)
	for i, name := range names {
		view.Periods[i].Name = name
	}
	for i := range view.Documents {
		view.Documents[i].Period = periodOf(i)
	}
	view.findUnits()
	return &view
}

// Place returns the place of the period of a name, or None.
func (s *Sample) Place(name string) int {
	return slices.IndexFunc(s.Periods, func(p Period) bool { return p.Name == name })
}

// The blocks that stand in for units in a period of too few documents have so many sentences, or of a long one so many tokens.
const blockSentences, blockTokens = 50, 1000

// Unit returns a number for the text that stands or falls together with a use: its author or other unit within its period,
// or its document, or where the period has too few of those, a block of sentences.
func (s *Sample) Unit(u *Use) int64 {
	if unit := s.units[u.Document]; unit != None {
		return int64(unit)
	}
	return int64(u.Document+1)<<32 | int64(u.Position/blockSentences+u.Token/blockTokens<<16)&math.MaxUint32
}

// findUnits sets units by the rule of the test, which is analysis.Run.Designs. A period keeps its authors together if
// its comparison with any other period asks for that.
func (s *Sample) findUnits() {
	authors, documents := map[int]*analysis.Authorship{}, map[int]int{}
	for _, d := range s.Documents {
		if authors[d.Period] == nil {
			authors[d.Period] = new(analysis.Authorship)
		}
		authors[d.Period].Add(d.Unit, d.Tokens)
		documents[d.Period]++
	}
	s.byValue = map[int]bool{}
	for p := range authors {
		for other := range authors {
			if other != p && other != None && !s.byValue[p] {
				s.byValue[p] = analysis.KeepsValues(authors[p], authors[other])
			}
		}
	}
	type key struct {
		period int
		unit   string
	}
	firsts := map[key]int32{}
	s.units = make([]int32, len(s.Documents))
	for i, d := range s.Documents {
		if _, seen := firsts[key{d.Period, d.Unit}]; !seen || d.Unit == "" {
			firsts[key{d.Period, d.Unit}] = int32(i)
		}
		switch {
		case s.byValue[d.Period]:
			s.units[i] = firsts[key{d.Period, d.Unit}]
		case documents[d.Period] >= analysis.FewestWhole(s.MayCut):
			s.units[i] = int32(i)
		default:
			s.units[i] = None
		}
	}
}

// ByValue reports whether a period's units are authors or other values of SourceField, and not documents or blocks.
func (s *Sample) ByValue(period int) bool { return s.byValue[period] }

func byPlace(a, b Use) int {
	return cmp.Or(cmp.Compare(a.Document, b.Document), cmp.Compare(a.Position, b.Position), cmp.Compare(a.Token, b.Token))
}

// SortByDate puts uses in the order of their documents' dates, and within a date in that of the text.
func (s *Sample) SortByDate(uses []Use) {
	slices.SortFunc(uses, func(a, b Use) int {
		return cmp.Or(s.Documents[a.Document].Date.Compare(s.Documents[b.Document].Date), byPlace(a, b))
	})
}
