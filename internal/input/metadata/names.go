package metadata

import (
	"cmp"
	"hash/maphash"
	"path"
	"regexp"
	"slices"
	"strings"
)

// nameIndex finds documents by id, by any end of their path, with or without extensions, or as FILE#ID. It knows a document by its number,
// and a name by its digest, so that millions fit in memory.
type nameIndex struct {
	seed   maphash.Seed
	names  []name   // sorted
	marks  []string // by document
	fileOf []*indexedFile
}

type indexedFile struct {
	path      string
	documents []int32
	byMark    map[string]int32 // made when a key first needs it
}

// name is one name of a document, or of the whole file that this document is the first of.
type name struct {
	digest   uint64
	document int32
	ofFile   bool
}

func indexNames(documents Documents) (*nameIndex, error) {
	index := &nameIndex{seed: maphash.MakeSeed()}
	files := map[string]*indexedFile{}
	err := documents(func(d *Document) {
		number := int32(len(index.marks))
		file := files[d.File()]
		if file == nil {
			file = &indexedFile{path: d.File()}
			files[file.path] = file
			for _, key := range fileKeys(file.path) {
				index.add(key, number, true)
			}
		}
		file.documents = append(file.documents, number)
		index.marks = append(index.marks, strings.Clone(d.Mark))
		index.fileOf = append(index.fileOf, file)
		index.add(Tidy(d.ID), number, false)
	})
	slices.SortFunc(index.names, func(a, b name) int {
		return cmp.Or(cmp.Compare(a.digest, b.digest), cmp.Compare(a.document, b.document))
	})
	return index, err
}

// add lets a key be found as it is written, and in any case.
func (index *nameIndex) add(key string, document int32, ofFile bool) {
	if key != "" {
		index.names = append(index.names, name{index.digest(key), document, ofFile}, name{index.digest(foldedKey(key)), document, ofFile})
	}
}

func (index *nameIndex) digest(key string) uint64 { return maphash.String(index.seed, key) }

// fileKeys returns the ends of a path, with and without their extensions.
func fileKeys(file string) []string {
	keys := pathEnds(file)
	for _, end := range keys {
		for path.Ext(end) != "" && len(path.Ext(end)) <= len(".conllu") {
			end = strings.TrimSuffix(end, path.Ext(end))
			keys = append(keys, end)
		}
	}
	return keys
}

func foldedKey(key string) string { return "\n" + strings.ToLower(key) }

// pathEnds gives a/b/c, b/c and c.
func pathEnds(name string) (ends []string) {
	for rest, more := Tidy(strings.ReplaceAll(name, `\`, "/")), true; more; _, rest, more = strings.Cut(rest, "/") {
		ends = append(ends, rest)
	}
	return ends
}

// search returns the place of the first name that a key matches.
// It tries the key as written, then in any case, then without its first folders, which may be another machine's.
func (index *nameIndex) search(key string) (at int, found bool) {
	compare := func(n name, digest uint64) int { return cmp.Compare(n.digest, digest) }
	for _, end := range pathEnds(key) {
		if end == "" {
			continue
		}
		for _, spelling := range []string{end, foldedKey(end)} {
			if at, found := slices.BinarySearchFunc(index.names, index.digest(spelling), compare); found {
				return at, true
			}
		}
	}
	return 0, false
}

// otherLayer is the extension of a file that may have been left out for another with the same text, as a.txt is for a.xml.
var otherLayer = regexp.MustCompile(`(?i)\.(?:txt|xml|html?|conllu|vrt|vert|json|pdf|docx|epub)$`)

// find returns the documents that a key names, in their order.
func (index *nameIndex) find(key string) (documents []int32) {
	first, found := index.search(key)
	if !found {
		return index.findMarked(key)
	}
	for _, n := range index.names[first:] {
		if n.digest != index.names[first].digest {
			break
		}
		if n.ofFile {
			documents = append(documents, index.fileOf[n.document].documents...)
		} else {
			documents = append(documents, n.document)
		}
	}
	slices.Sort(documents)
	return slices.Compact(documents)
}

// findMarked returns the documents that a key such as letters.csv#2 names, as messages call a part of a file.
func (index *nameIndex) findMarked(key string) (documents []int32) {
	for at := range key {
		if key[at] != '#' {
			continue
		}
		first, found := index.search(key[:at])
		for i := first; found && i < len(index.names) && index.names[i].digest == index.names[first].digest; i++ {
			if document, isMarked := index.marked(index.names[i], key[at:]); isMarked {
				documents = append(documents, document)
			}
		}
	}
	slices.Sort(documents)
	return slices.Compact(documents)
}

// marked returns the document with a mark, in the file that a name stands for.
func (index *nameIndex) marked(of name, mark string) (document int32, found bool) {
	if !of.ofFile {
		return 0, false
	}
	file := index.fileOf[of.document]
	if file.byMark == nil {
		file.byMark = map[string]int32{}
		for _, own := range file.documents {
			file.byMark[index.marks[own]] = own
		}
	}
	document, found = file.byMark[mark]
	return document, found
}

func (index *nameIndex) source(document int32) string {
	return index.fileOf[document].path + index.marks[document]
}
