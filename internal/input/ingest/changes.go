package ingest

import (
	"fmt"
	"math"
	"math/bits"
	"slices"

	"lexshift/internal/input/corpus"
)

// changes compares the documents that are read with those of the corpus, and decides which are added, replaced and removed.
type changes struct {
	replace bool
	result  *Result // where it counts them
	shelf   *shelf
	room    int // for how many more new documents there is room in memory

	bySource map[string]*Document   // the documents from before this ingest
	byFile   map[string][]*Document // the same
	texts    map[[2]string]bool     // the label and hash of each of them

	documents []*Document // of the corpus, the new ones last
	paths     []string    // of the corpus, the new ones last
	lastID    int64
	begun     map[corpus.Format]uint
	discarded []int64 // documents whose sentences were written but are not wanted
}

func newChanges(stored Contents, job Job, shelf *shelf, result *Result) *changes {
	c := &changes{
		replace: job.Replace, result: result, shelf: shelf, room: documentsAtOnce,
		bySource: map[string]*Document{}, byFile: map[string][]*Document{}, texts: map[[2]string]bool{},
		documents: stored.Documents, paths: stored.Paths, lastID: stored.LastID, begun: map[corpus.Format]uint{},
	}
	if job.Table != nil { // which is joined with all documents at once
		c.room = math.MaxInt
	}
	for _, d := range stored.Documents {
		c.bySource[d.Source] = d
		c.byFile[d.File()] = append(c.byFile[d.File()], d)
		c.texts[[2]string{d.Label(), d.Hash}] = true
	}
	return c
}

// begin gives a document that is being read the next free id.
func (c *changes) begin(d *corpus.Document) *Document {
	c.lastID++
	// Examples lie ever further apart, so that a few cover any number of documents.
	c.begun[d.Format]++
	return &Document{Document: d, ID: c.lastID, isExample: bits.OnesCount(c.begun[d.Format]) == 1}
}

// settle takes a document whose record is final, and shelves it if memory is full and it will simply be added.
func (c *changes) settle(d *Document) {
	if c.room--; c.room < 0 && d.sentences > 0 && !d.isExample && c.bySource[d.Source] == nil && !c.isCopy(d) {
		c.shelf.put(d)
	}
}

// isCopy reports whether the corpus had a document with the same name and text.
func (c *changes) isCopy(d *Document) bool { return c.texts[[2]string{d.Label(), d.Hash}] }

// unchanged reports whether the corpus has the document's text already, with the same things stripped from it.
func (c *changes) unchanged(d *corpus.Document) bool {
	old, known := c.bySource[d.Source]
	return known && old.Hash == d.Hash && slices.Equal(old.Strip, d.Strip)
}

// needless reports whether a piece's text cannot come to be stored: it is of a known document, which may not be replaced
// or is seen to be unchanged. It reads only what was stored before, so it may run beside the other methods.
func (c *changes) needless(piece corpus.Piece) bool {
	d := piece.Document
	return d != nil && c.bySource[d.Source] != nil && (!c.replace || piece.First && piece.Last && c.unchanged(d))
}

// discard has the sentences of documents removed again.
func (c *changes) discard(documents ...*Document) {
	for _, d := range documents {
		if d.sentences > 0 {
			c.discarded = append(c.discarded, d.ID)
		}
	}
}

// acceptFile takes the documents of a file that was read whole, and retires those that it no longer holds.
// Unless documents may be replaced, it fails if the file differs from what was stored of it.
func (c *changes) acceptFile(file corpus.Outcome, documents []*Document) error {
	const advice = "add --replace to store the new text (earlier runs keep the old)"
	present := map[string]bool{}
	for _, d := range documents {
		if d.shelved {
			c.add(d, nil)
			continue
		}
		present[d.Source] = true
		switch old, known := c.bySource[d.Source]; {
		case c.unchanged(d.Document):
			old.Record.Name, old.Content, old.Format = d.Record.Name, d.Content, d.Format
			c.result.Unchanged++
			c.discard(d)
		case known && !c.replace && old.Hash == d.Hash:
			return fmt.Errorf("%s was ingested with another --strip; %s", d.Name, advice)
		case known && !c.replace:
			return fmt.Errorf("%s has changed since it was ingested; %s", d.Name, advice)
		default:
			c.add(d, old)
		}
	}
	for _, old := range c.byFile[file.Path] {
		if present[old.Source] {
			continue
		}
		if !c.replace {
			return fmt.Errorf("%s has changed since it was ingested, and no longer holds %s; %s", file.Name, old.Label(), advice)
		}
		old.retired = true
		c.result.Removed++
	}
	return nil
}

// add puts a document into the corpus, unless it has no words. It retires old, unless that is nil, and inherits its PATH and metadata.
func (c *changes) add(d, old *Document) {
	if old != nil {
		old.retired = true
		d.Root, d.Pattern, d.Table, d.Lookups = old.Root, old.Pattern, old.Table, old.Lookups
	}
	switch {
	case d.sentences == 0:
		c.result.Skipped.Add(map[bool]string{true: "file", false: "document"}[d.Mark == ""], "no words", d.Name)
		return
	case old != nil:
		c.result.Replaced++
	default:
		c.result.Added++
		d.Root = c.pathFor(d.Root)
		if c.isCopy(d) {
			c.result.Copies = append(c.result.Copies, d.Name)
		}
	}
	c.documents = append(c.documents, d)
}

// pathFor returns the corpus's PATH for a new file that came with root: an earlier PATH that holds root, or else root, which it adds.
func (c *changes) pathFor(root string) string {
	if slices.Contains(c.paths, root) {
		return root
	}
	if at := slices.IndexFunc(c.paths, func(path string) bool { return corpus.Within(root, path) }); at >= 0 {
		return c.paths[at]
	}
	c.paths = append(c.paths, root)
	return root
}

// outcome returns the documents that the corpus is to have, and the ids of those that it loses.
func (c *changes) outcome() (kept []*Document, retired []int64) {
	for _, d := range c.documents {
		if d.retired {
			retired = append(retired, d.ID)
		} else {
			kept = append(kept, d)
		}
	}
	return kept, retired
}
