// Package units divides a text into units: the parts that stand or fall together, which a test shuffles and an interval
// resamples as a whole. A unit is an author's documents in one period, a single document, or a block of sentences.
// The context test and every question about a sample of uses take their units from here.
package units

import (
	"fmt"
	"slices"
	"strings"
	"sync"

	"lexshift/internal/period"
)

// Enough units in each of two periods allow 184,756 shuffles, which gives a p that survives testing a whole vocabulary.
const Enough = 10

// DocumentField is the value of --unit that asks for documents.
const DocumentField = "document"

// NamesDocuments reports whether a value of --unit is DocumentField, in any case and number.
func NamesDocuments(field string) bool {
	return strings.TrimSuffix(strings.ToLower(field), "s") == DocumentField
}

// Document is what the division needs to know of a text.
type Document struct {
	Period int
	Value  string // its author, or its value of another field that gives the units; "" if it has none
	Tokens int64
	// Sentences is needed only in a period of fewer than FewestWhole documents, which may be cut into blocks.
	Sentences int
}

// Kind says what the units of a period are.
type Kind int

// The kinds of unit.
const (
	Values Kind = iota
	Documents
	Blocks
)

// Divider chooses the units for comparisons between the periods of some documents. Any number of goroutines may use it.
type Divider struct {
	documents           []Document
	periods             map[int]authorship
	fewestWhole         int
	byValue, byDocument func() *Division
	decided             sync.Map // what KeepsValues has returned, by the two periods
}

// FewestWhole returns how many documents a period needs for each to be a unit. One with fewer is cut into blocks of sentences.
//
// A few texts are kept whole, since their own habits would otherwise pass for change, unless mayCut says that the question is
// about those very texts, or that the same authors wrote both sides. A single document is taken for a collection, and always cut.
func FewestWhole(mayCut bool) int {
	if mayCut {
		return Enough
	}
	return 2
}

// NewDivider takes each period's documents in the order in which its blocks are to run, and the argument of FewestWhole.
func NewDivider(documents []Document, mayCut bool) *Divider {
	d := &Divider{documents: documents, periods: map[int]authorship{}, fewestWhole: FewestWhole(mayCut)}
	for _, document := range documents {
		authors := d.periods[document.Period]
		authors.add(document)
		d.periods[document.Period] = authors
	}
	d.byValue = sync.OnceValue(func() *Division { return d.divide(true) })
	d.byDocument = sync.OnceValue(func() *Division { return d.divide(false) })
	return d
}

// KeepsValues reports whether a comparison of two periods must keep all documents with one value together.
func (d *Divider) KeepsValues(pair period.Pair) bool {
	key := [2]int{pair.A, pair.B}
	if keeps, known := d.decided.Load(key); known {
		return keeps.(bool)
	}
	keeps := keepsValues(d.periods[pair.A], d.periods[pair.B])
	d.decided.Store(key, keeps)
	return keeps
}

// For returns the units for a question that compares some pairs of periods. They are the values if any of the pairs needs that.
func (d *Divider) For(pairs ...period.Pair) *Division {
	if slices.ContainsFunc(pairs, d.KeepsValues) {
		return d.byValue()
	}
	return d.byDocument()
}

// Lacking returns how many documents have no value.
func (d *Divider) Lacking() (documents int) {
	for _, authors := range d.periods {
		documents += authors.lacking
	}
	return documents
}

// Division gives every sentence of some documents its unit.
type Division struct {
	// ByValue says that the units are authors or other values, and not documents or blocks.
	ByValue bool

	divider *Divider
	first   []int32           // by document, the first document of its unit
	before  map[int]int       // by document that is cut, the sentences before it in its period
	blocks  map[int]BlockSize // by period that is cut
}

// BlockSize says how a period is cut. Each block has so many sentences. Where that is one, as in a text without
// punctuation, a long sentence is cut further into pieces of about so many tokens.
type BlockSize struct{ Sentences, Tokens int }

// blockSizeOf returns the size that cuts a period into at most about 200 blocks. The stored macro collocates does the same.
func blockSizeOf(sentences int, tokens int64) BlockSize {
	const blocks, fewestTokens = 200, 50
	return BlockSize{Sentences: max(1, (sentences+blocks-1)/blocks), Tokens: int(max(fewestTokens, tokens/blocks))}
}

func (d *Divider) divide(byValue bool) *Division {
	division := &Division{ByValue: byValue, divider: d, before: map[int]int{}, blocks: map[int]BlockSize{}}
	division.first = make([]int32, 0, len(d.documents))
	type valueInPeriod struct {
		period int
		value  string
	}
	firstWith := map[valueInPeriod]int32{}
	sentences := map[int]int{} // by period that is cut
	for i, document := range d.documents {
		first := int32(i)
		if byValue && document.Value != "" {
			key := valueInPeriod{document.Period, document.Value}
			if _, seen := firstWith[key]; !seen {
				firstWith[key] = first
			}
			first = firstWith[key]
		}
		division.first = append(division.first, first)
		if division.Kind(document.Period) == Blocks {
			division.before[i] = sentences[document.Period]
			sentences[document.Period] += document.Sentences
		}
	}
	for period, count := range sentences {
		division.blocks[period] = blockSizeOf(count, d.periods[period].total)
	}
	return division
}

// Kind returns what the units of a period are.
func (d *Division) Kind(period int) Kind {
	switch {
	case d.ByValue:
		return Values
	case d.divider.periods[period].documents >= d.divider.fewestWhole:
		return Documents
	}
	return Blocks
}

// BlockSize returns how a period of the kind Blocks is cut.
func (d *Division) BlockSize(period int) BlockSize { return d.blocks[period] }

// Block returns the number in its period of the block that holds a sentence of a document that is cut. All count from 0.
func (d *Division) Block(document, sentence int) int {
	size := d.blocks[d.divider.documents[document].Period]
	return (d.before[document] + sentence) / size.Sentences
}

// Of returns a number that the tokens of one unit share, and no others. The document, sentence and token count from 0.
func (d *Division) Of(document, sentence, token int) int64 {
	period := d.divider.documents[document].Period
	size, isCut := d.blocks[period]
	if !isCut {
		return int64(d.first[document])
	}
	piece := 0
	if size.Sentences == 1 {
		piece = token / size.Tokens
	}
	// The numbers of whole documents lie below 1<<32, and no period is before -1.
	return int64(period+2)<<32 | int64(piece)<<16 | int64(d.Block(document, sentence))
}

// Thin names the periods that have too few units to test by.
type Thin struct {
	// FewValues and FewDocuments give each with its number of units, as in "1900..1949 (4)".
	FewValues, FewDocuments []string
	// Cut has those whose documents were so few that they were cut into blocks.
	Cut []string
}

// Add notes a period under its name, if it has too few units in a division.
func (t *Thin) Add(d *Division, period int, name string) {
	authors := d.divider.periods[period]
	switch kind := d.Kind(period); {
	case kind == Values && authors.units() < Enough:
		t.FewValues = append(t.FewValues, fmt.Sprintf("%s (%d)", name, authors.units()))
	case kind == Documents && authors.documents < Enough:
		t.FewDocuments = append(t.FewDocuments, fmt.Sprintf("%s (%d)", name, authors.documents))
	case kind == Blocks:
		t.Cut = append(t.Cut, name)
	}
}
