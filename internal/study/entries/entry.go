// Package entries keeps a corpus's dictionary: for each word that was asked for, its senses and the sense of each use.
//
// A Maker reads uses with a model and stores entries. Correct and Relearn change one without the model. Everything else only reads.
package entries

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"

	"lexshift/internal/analysis/senses"
	"lexshift/internal/say"
	"lexshift/store"
)

// Who gave a sense its name.
const (
	ByModel      = "model"
	ByPerson     = "person"
	ByDictionary = "dictionary"
)

// Entry is a word's senses, with the uses that have been read.
type Entry struct {
	store.Entry
	// Senses has all that the entry ever had, also those without uses. Listed has the others.
	Senses []store.EntrySense
	// Uses are in order of time, with the undated ones last.
	Uses []*Use
	// IsStale says that the corpus's texts have changed since the entry read them.
	IsStale bool

	corpus *Corpus
	// The entry has vectors only while it is worked on. Those that it has got since it was read are in unsaved too.
	vectors, unsaved store.Vectors
	// splits are those of its history, which it too has only while it is worked on.
	splits []Split
}

// Use is a use that an entry has read.
type Use struct {
	store.EntryUse
	Document *Document
	// Unit tells apart the authors, or else the documents, whose uses are not independent.
	Unit int
	// Passage and context are empty until the use has been quoted.
	Passage store.Passage
	context senses.Context
}

// Read returns the entry of a word as entries has it, or nil if there is none.
func (c *Corpus) Read(ctx context.Context, db *store.DB, word string) (*Entry, error) {
	stored, err := db.WholeEntry(ctx, c.Name, word)
	if err != nil || stored == nil {
		return nil, err
	}
	return c.withDocuments(ctx, db, *stored)
}

// withDocuments returns a stored entry with the documents and the units of its uses.
func (c *Corpus) withDocuments(ctx context.Context, db *store.DB, stored store.WholeEntry) (*Entry, error) {
	ids := make([]int64, len(stored.Uses))
	for i, u := range stored.Uses {
		ids[i] = u.DocumentID
	}
	documents, err := c.documents(ctx, db, ids, "")
	if err != nil {
		return nil, err
	}
	e := &Entry{Entry: stored.Entry, Senses: stored.Senses, IsStale: stored.Texts != c.texts, corpus: c}
	for _, u := range stored.Uses {
		e.Uses = append(e.Uses, &Use{EntryUse: u, Document: documents[u.DocumentID]})
	}
	e.arrange()
	return e, nil
}

// readWhole is Read with the entry's vectors and splits.
func (c *Corpus) readWhole(ctx context.Context, db *store.DB, word string) (*Entry, error) {
	e, err := c.Read(ctx, db, word)
	if err != nil || e == nil {
		return nil, err
	}
	if e.splits, err = c.readSplits(ctx, db, word); err != nil {
		return nil, err
	}
	e.vectors, err = db.EntryVectors(ctx, c.Name, word)
	return e, err
}

// whole returns the entry as it is stored.
func (e *Entry) whole() store.WholeEntry {
	whole := store.WholeEntry{Entry: e.Entry, Senses: e.Senses, Uses: make([]store.EntryUse, len(e.Uses))}
	for i, u := range e.Uses {
		whole.Uses[i] = u.EntryUse
	}
	return whole
}

func (e *Entry) setVector(id string, vector []float32) {
	if e.unsaved == nil {
		e.unsaved = store.Vectors{}
	}
	e.vectors[id] = rounded(vector)
	e.unsaved[id] = e.vectors[id]
}

// arrange puts the uses in order of time, and gives them their units.
func (e *Entry) arrange() {
	slices.SortFunc(e.Uses, func(a, b *Use) int {
		return cmp.Or(byDate(a.Document, b.Document), a.Position-b.Position, a.TokenStart-b.TokenStart)
	})
	for i, unit := range e.corpus.unitsOf(e.Uses) {
		e.Uses[i].Unit = unit
	}
}

// Listed returns the senses that have uses or a definition, and after them the phrases and names.
func (e *Entry) Listed() []store.EntrySense { return e.whole().Listed() }

// Judged returns how many of the uses people have labelled.
func (e *Entry) Judged() (judged int) {
	for _, u := range e.Uses {
		if u.IsJudged {
			judged++
		}
	}
	return judged
}

// Find returns the listed sense that has a typed number or name, or the one that such a sense was merged into. The error is a store.UnknownSense.
func (e *Entry) Find(typed string) (store.EntrySense, error) {
	return store.FindSense(e.Word, e.Senses, e.Listed(), typed)
}

// place returns where Senses has the one that a label means, after any merges, or -1.
func (e *Entry) place(label string) int { return store.PlaceOfSense(e.Senses, label) }

// Cautions returns what a reader should know of the entry as a whole, as sentences.
func (e *Entry) Cautions() (cautions []string) {
	if e.IsStale {
		cautions = append(cautions, fmt.Sprintf("The corpus has changed since the entry of %s was made; lexshift senses brings it up to date.", e.Word))
	}
	if int64(len(e.Uses)) < e.InCorpus && !e.IsStale {
		const format = "The entry of %s has read %s of its %s, so its counts are estimates."
		cautions = append(cautions, fmt.Sprintf(format, e.Word, say.Number(len(e.Uses)), say.Count(e.InCorpus, "use")))
	}
	return cautions
}

// describe returns words such as "the sense railway, railroad".
func describe(s store.EntrySense) string { return strings.Join([]string{"the", s.Kind, s.Name}, " ") }
