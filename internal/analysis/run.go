// Package analysis describes a loaded run. Each package below it computes one analysis of such a run, and knows no database.
package analysis

import (
	"cmp"
	"slices"

	"lexshift/internal/encoded"
	"lexshift/internal/input/tokenise"
	"lexshift/internal/period"
	"lexshift/internal/vec"
)

// Run is a run in memory, whether it has just been trained or was read from a database. Close it to free its text.
// Words are given as ids, which index Text.Words.
type Run struct {
	Rules     tokenise.Rules // by which its text became tokens
	Documents []Document     // period by period; Text has them in the same order
	Periods   []Period
	Pairs     []period.Pair
	Text      encoded.Text
	Targets   []string // sorted
	Phrases   []string // that are one word in Text, the longest first
	// Forms are those that Text has as other words.
	Forms tokenise.Forms
	// Pooled is the model that was trained on all periods together, and so favours none. It is empty until the run is tested.
	Pooled WordVectors
	// Uses are in order of word and period. Only a contextual run has them, and Models.
	Uses   []Use
	Models []Model
}

// Document is a document as it was when a run read it.
type Document struct {
	period.Document
	ID    int64
	Unit  string // its value of the field that the test shuffles by; "" if it has none
	Title string
	Meta  string // its other fields, as a JSON object
	Hash  string // of its text as ingested
	Strip string // the patterns that were removed from that text, as JSON
	// LeftOut is how many more tokens it has in its corpus, since the run leaves out foreign passages.
	LeftOut int64
}

// Period is a period with what training learnt of it.
type Period struct {
	period.Period
	Tally   encoded.Tally // empty for imported word vectors, and only Uses for imported uses
	Rows    []int32       // the word id of each row of Vectors
	Vectors vec.Matrix
	Seeds   []vec.Matrix // each seed's vectors, with the rows and the space of Vectors; nil after one seed
	Spread  []float64    // by row; nil after one seed
	Updates [][]int64    // by epoch and row
}

// WordVectors is a vector for each of some words.
type WordVectors struct {
	Words   []int32 // by row
	Vectors vec.Matrix
}

// Use is a sampled use of a word. What is not known of its place is zero.
type Use struct {
	Word       int32
	Period     int
	DocID      int64
	Position   int    // of its sentence in the document, from 1
	Start, End int    // in characters
	Text       string // of an imported use that has no place in the database
}

// Model is what one model made of a run's uses, by use.
type Model struct {
	Name       string // empty where the run has one
	Vectors    vec.Matrix
	Senses     []int // from 0
	Centrality []float64
	SenseWords []SenseWords
	Parts      map[string][]byte // its weights, if they are to be kept
}

// SenseWords is the telling context words of each sense of a word.
type SenseWords struct {
	Word    int32
	BySense [][]string
}

// Close gives back the disk space of the run's text.
func (r *Run) Close() { r.Text.Close() }

// CountWords sets each period's Tally from the text.
func (r *Run) CountWords() (err error) {
	for i := range r.Periods {
		if r.Periods[i].Tally, err = r.Text.Tally(r.Periods[i].Documents); err != nil {
			return err
		}
	}
	return nil
}

// Tokens returns the number of tokens in all periods.
func (r *Run) Tokens() (tokens int64) {
	for _, p := range r.Periods {
		tokens += p.Tokens
	}
	return tokens
}

// Counts returns how often each word is used in all periods together, by id.
func (r *Run) Counts() []int64 {
	uses := make([]int64, len(r.Text.Words))
	for _, p := range r.Periods {
		for id, n := range p.Tally.Uses {
			uses[id] += n
		}
	}
	return uses
}

// IsTarget reports whether a word is one of the run's targets.
func (r *Run) IsTarget(id int32) bool {
	_, found := slices.BinarySearch(r.Targets, r.Text.Words[id])
	return found
}

// RowsOf inverts a list of word ids: it returns each id's place in the list, or -1 for a word that is not in it.
func (r *Run) RowsOf(ids []int32) []int32 {
	rows := slices.Repeat([]int32{-1}, len(r.Text.Words))
	for row, id := range ids {
		rows[id] = int32(row)
	}
	return rows
}

// SharedWords returns the words with a vector in both periods of a pair, the most frequent first, and their rows in each.
func (r *Run) SharedWords(pair period.Pair) (words, rowsA, rowsB []int32) {
	a, b := r.Periods[pair.A], r.Periods[pair.B]
	inA, inB := r.RowsOf(a.Rows), r.RowsOf(b.Rows)
	words = slices.DeleteFunc(slices.Clone(a.Rows), func(id int32) bool { return inB[id] < 0 })
	rarity := func(id int32) float64 { return 1/float64(a.Tally.Uses[id]) + 1/float64(b.Tally.Uses[id]) }
	if a.Tally.Uses == nil { // imported: the order of the files stands in for frequency
		rarity = func(id int32) float64 { return float64(inA[id] + inB[id]) }
	}
	slices.SortStableFunc(words, func(x, y int32) int { return cmp.Compare(rarity(x), rarity(y)) })
	for _, id := range words {
		rowsA, rowsB = append(rowsA, inA[id]), append(rowsB, inB[id])
	}
	return words, rowsA, rowsB
}
