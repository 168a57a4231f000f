package ingest

import (
	"cmp"
	"fmt"
	"iter"
	"maps"
	"path/filepath"
	"slices"
	"strings"
	"unicode"

	"lexshift/internal/input/corpus"
	"lexshift/internal/input/unpack"
)

// This file finds the files that hold one text in several formats, as ALTO beside plain text does. Such layers have the same name but
// for extensions and the names of formats, and much the same words. Unlike twins, they are not equal to the letter.

// layer is a file that was read.
type layer struct {
	path string
	// kind tells layers apart. It is the format, but ParlaMint has annotated TEI beside plain TEI.
	kind      string
	year      int // of its first document that has one by its name or its content, and else 0
	sketch    sketch
	documents []*entry
}

func newLayer(d *corpus.Document) *layer {
	l := &layer{path: d.File(), kind: string(d.Format)}
	if strings.Contains(filepath.Base(l.path), ".ana.") {
		l.kind = "annotated " + l.kind
	}
	return l
}

// layers are those of one ingest, by path. The map is nil if all files are plain text, and so none can be a second layer.
type layers map[string]*layer

func newLayers(listing corpus.Listing) layers {
	isOther := func(f corpus.File) bool { return !strings.EqualFold(filepath.Ext(f.Path), ".txt") }
	isOneFile := len(listing.Files) == 1 && !unpack.IsArchive(listing.Files[0].Path)
	if listing.Tokenized || isOneFile || !slices.ContainsFunc(listing.Files, isOther) {
		return nil
	}
	return layers{}
}

// watch passes pieces on, and sketches the text of each file. Nothing else may use the layers until the pieces have ended.
func (all layers) watch(pieces iter.Seq[corpus.Piece]) iter.Seq[corpus.Piece] {
	if all == nil {
		return pieces
	}
	return func(yield func(corpus.Piece) bool) {
		for piece := range pieces {
			if d := piece.Document; d != nil {
				if all[d.File()] == nil {
					all[d.File()] = newLayer(d)
				}
				own := all[d.File()]
				for _, passage := range piece.Passages {
					own.sketch.add(passage.Text)
				}
				own.year = cmp.Or(own.year, d.Content.Date.Year, d.Record.Name.Date.Year)
			}
			if !yield(piece) {
				return
			}
		}
	}
}

// namesakes gives the layers their documents, and returns those that have words in groups that may be one text.
// A group has the files of one name in any folders. Where a name is too common for that, as ocr.txt is, their folders must agree too.
func (all layers) namesakes(read []*entry) (groups [][]*layer) {
	const mostLayers = 8
	byName := map[string][]*layer{}
	for _, e := range read {
		l := all[e.file.path]
		if l == nil || l.sketch.words == 0 {
			continue
		}
		if l.documents == nil {
			name := layerName(filepath.Base(l.path)) + "/" + numbersIn(filepath.Dir(l.path))
			byName[name] = append(byName[name], l)
		}
		l.documents = append(l.documents, e)
	}
	for _, group := range byName {
		if len(group) <= mostLayers {
			groups = append(groups, group)
			continue
		}
		byPath := map[string][]*layer{}
		for _, l := range group {
			byPath[layerName(l.path)] = append(byPath[layerName(l.path)], l)
		}
		groups = slices.AppendSeq(groups, maps.Values(byPath))
	}
	return groups
}

// numbersIn returns the numbers in a path. Folders with other numbers hold other issues or editions, however like their words are.
func numbersIn(path string) string {
	return strings.Join(strings.FieldsFunc(layerName(path), func(r rune) bool { return !unicode.IsDigit(r) }), " ")
}

// formatWords are what the names of folders and files say of a format.
var formatWords = strings.Fields("alto page pagexml hocr ocr xml tei ana txt text texts plain plaintext raw html htm xhtml conllu conll vert vrt vertical " +
	"json jsonl csv tsv parquet xlsx pdf docx epub gz bz2 xz zst zip tar tgz")

// layerName returns what the layers of one text have in common: book/alto/p1.xml and book/p1.txt both give "book p1".
func layerName(path string) string {
	words := strings.FieldsFunc(strings.ToLower(path), func(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsDigit(r) })
	return strings.Join(slices.DeleteFunc(words, func(word string) bool { return slices.Contains(formatWords, word) }), " ")
}

// betterKinds are in order of how well they mark what is running text, and what is said of it. Any other comes after them.
var betterKinds = []string{"tei", "annotated tei", "page", "alto", "lines", "conllu", "vrt", "csv", "jsonl", "articles", "text", "html", "epub", "docx"}

// dropLayers keeps one layer of each text. It prefers, in this order, the one that the corpus has already, one with a date,
// one that is divided into documents, and the better kind.
func (c *changes) dropLayers() {
	if c.layers == nil {
		return
	}
	storedNames := c.storedNames()
	rank := func(l *layer) []int {
		first := l.documents[0]
		isStored := storedNames[first.file.inRoot()] || c.byPlace[first.place()] != nil
		kind := cmp.Or(slices.Index(betterKinds, l.kind)+1, len(betterKinds)+1)
		return []int{firstIf(isStored), firstIf(l.year != 0), firstIf(len(l.documents) > 1), kind}
	}
	var dropped [][2]*layer
	for _, namesakes := range c.layers.namesakes(c.read) {
		if len(namesakes) == 1 {
			continue
		}
		slices.SortStableFunc(namesakes, func(a, b *layer) int { return slices.Compare(rank(a), rank(b)) })
		var taken []*layer
		for _, l := range namesakes {
			if at := slices.IndexFunc(taken, l.repeats); at >= 0 && c.mayDrop(l) {
				dropped = append(dropped, [2]*layer{l, taken[at]})
			} else {
				taken = append(taken, l)
			}
		}
	}
	slices.SortFunc(dropped, func(a, b [2]*layer) int { return cmp.Compare(a[0].documents[0].id, b[0].documents[0].id) })
	for _, pair := range dropped {
		c.dropLayer(pair[0], pair[1])
	}
	c.layers = nil
}

// repeats reports whether a layer has the text of its namesake. Two tables are no layers, since either may have rows of its own,
// and their equal rows are twins. In folders whose names differ by more than a format, two editions are as likely as two layers,
// so there the texts must be nearly equal, and their years too.
func (l *layer) repeats(other *layer) bool {
	if l.kind == other.kind || corpus.Format(l.kind).IsTable() && corpus.Format(other.kind).IsTable() {
		return false
	}
	shared, lengths := l.sketch.compare(other.sketch)
	if layerName(filepath.Dir(l.path)) == layerName(filepath.Dir(other.path)) {
		return shared >= 0.4 && lengths <= 1.5
	}
	yearsDiffer := l.year != 0 && other.year != 0 && l.year != other.year
	return shared >= 0.6 && lengths <= 1.15 && !yearsDiffer
}

// mayDrop is false for a layer that the corpus has, unless the user has asked for documents to be replaced.
func (c *changes) mayDrop(l *layer) bool {
	return c.job.Replace || !slices.ContainsFunc(l.documents, func(e *entry) bool { return e.stored != nil })
}

// firstIf ranks what meets a condition before what does not.
func firstIf(condition bool) int {
	if condition {
		return 0
	}
	return 1
}

// dropLayer leaves out a layer in favour of another, and takes it out of the corpus if that had it.
func (c *changes) dropLayer(l, taken *layer) {
	for _, e := range l.documents {
		if e.stored != nil {
			if len(l.documents) == 1 && len(taken.documents) == 1 {
				c.inherit(taken.documents[0], e.stored)
			}
			e.stored.fate = retired
		}
		e.fate = dropped
	}
	reason := fmt.Sprintf("a second layer (%s) of a text that was read as %s", l.kind, taken.kind)
	if l.documents[0].stored != nil {
		reason += ", and so removed from the corpus"
	}
	c.result.Skipped.Add("file", reason, l.documents[0].file.name)
}
