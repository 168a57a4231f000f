package ingest

import (
	"slices"

	"lexshift/internal/input/corpus"
	"lexshift/internal/input/metadata"
)

// A document that moves to a copy of its file, while that file stays in another PATH, is only borrowed.
// This file remembers its original, and gives it back when the copy goes.

// original is the place that a stored document was borrowed from.
type original struct {
	file *file
	mark string
}

func (o original) place() place { return place{o.file.path, o.mark} }

// isOriginalOf reports whether a read document stands where a stored one was borrowed from.
func (c *changes) isOriginalOf(stored, e *entry) bool {
	o, isBorrowed := c.originals[stored]
	return isBorrowed && o.place() == e.place()
}

// stillHas reports whether an original's file is there, in a PATH of the corpus, with no other document in its place.
func (c *changes) stillHas(o original, gone goneFiles) bool {
	return c.isPath(o.file.root) && c.byPlace[o.place()] == nil && !gone.has(o.file)
}

// markBorrowed finds the read documents that are to have an original. A copy of a whole PATH has taken its place, and borrows nothing.
func (c *changes) markBorrowed(gone goneFiles) {
	for _, e := range c.read {
		if e.fate != unchanged && e.fate != moved {
			continue
		}
		old := e.stored
		if o, wasBorrowed := c.originals[old]; wasBorrowed {
			e.borrowed = e.fate == unchanged || o.place() != e.place() && c.stillHas(o, gone)
		} else if e.fate == moved {
			e.borrowed = !c.inScope(old) && !gone.has(old.file) && corpus.Within(old.file.path, old.file.root)
		}
	}
}

// giveBack returns to their originals the borrowed documents whose copies were deleted, or were edited for a run.
// One whose original was read without its text is no longer borrowed.
func (c *changes) giveBack(gone goneFiles) {
	if len(c.originals) == 0 {
		return
	}
	arrivals := c.arrivals()
	for _, old := range c.stored {
		o, isBorrowed := c.originals[old]
		if !isBorrowed {
			continue
		}
		originalWasRead := withinAny(o.file.path, c.roots)
		edited := arrivals[old.place()]
		mayReturn := edited == nil && !c.job.KeepMissing || edited != nil && c.job.Mirror
		switch {
		case old.fate == kept && originalWasRead:
			c.disowned = append(c.disowned, old.id)
			edited = arrivals[o.place()]
		case old.fate == vacated && !originalWasRead && mayReturn && c.stillHas(o, gone):
			old.fate, old.file, old.mark = kept, o.file, o.mark
			c.returned = append(c.returned, old.id)
			c.result.Returned = append(c.result.Returned, old.name())
		default:
			continue
		}
		if edited != nil {
			c.inherit(edited, old)
		}
	}
}

// originalOf returns what a stored document is to remember if it is borrowed.
func originalOf(d *Document) *metadata.Original {
	if d.Original != nil {
		return d.Original
	}
	return &metadata.Original{File: d.File(), Root: d.Root, ID: d.Record.ID, Mark: d.Mark, Name: d.Record.Name, Content: d.Content, Pattern: d.Pattern}
}

// saveOriginals stores what giveBack decided.
func (in ingestion) saveOriginals(c *changes) error {
	err := in.rewrite(c.result.Corpus, c.disowned, func(d *corpus.Document) { d.Original = nil })
	if err != nil {
		return err
	}
	return in.rewrite(c.result.Corpus, c.returned, func(d *corpus.Document) {
		o := d.Original
		d.Source, d.Root, d.ID, d.Mark = o.File+o.Mark, o.Root, o.ID, o.Mark
		d.Record.Name, d.Content, d.Pattern, d.Original = o.Name, o.Content, o.Pattern, nil
	})
}

// rewrite changes some stored documents of a corpus, a page at a time.
func (in ingestion) rewrite(corpusName string, ids []int64, change func(*corpus.Document)) error {
	for page := range slices.Chunk(ids, documentsAtOnce) {
		stored, err := in.store.Documents(page)
		if err != nil {
			return err
		}
		documents := make([]*Document, len(page))
		for i, id := range page {
			documents[i] = stored[id]
			change(documents[i].Document)
		}
		if err := in.store.SaveDocuments(corpusName, documents); err != nil {
			return err
		}
	}
	return nil
}
