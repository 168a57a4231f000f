package ingest

import (
	"hash/maphash"
	"path/filepath"
	"strings"

	"lexshift/internal/input/corpus"
	"lexshift/internal/input/date"
)

// entry is the little that stays in memory of every document, whether the corpus had it or this ingest read it.
// The document's record, which holds its dates and fields, may be in the spill file or in the store.
type entry struct {
	id, tokens int64
	file       *file
	mark       string // tells it from others in its file; "" for a file's only document
	text       uint64 // a digest of its text
	date       uint64 // a digest of the date that its file gives it

	record *corpus.Document // nil unless it is in memory
	// stored is the document of the corpus that a read one continues: the same text, or the text that it replaces.
	stored *entry
	fate   fate

	spilled   bool
	isUse     bool  // whether it is a passage with a marked word
	borrowed  bool  // whether a read one is to have an original
	sentences int32 // that this ingest wrote
}

// fate is what becomes of a document.
type fate uint8

// The fates of a stored document come first, and then those of a read one.
const (
	kept      fate = iota // it was not read, and stays as it is
	vacated               // its file is gone, or no longer has its text in its place
	continued             // a read document has its text, and takes its id
	retired               // it leaves the corpus

	added     // its text is new
	unchanged // the corpus has its text in the same place
	moved     // the corpus has its text in another place
	replacing // the corpus has another text in its place
	dropped   // it has no words, or is a copy
)

// file is what the documents of one file share.
type file struct {
	path  string // absolute; it goes on inside an archive
	name  string // for messages
	root  string // the PATH that it came with
	strip string // the patterns that were removed from its text
}

// inRoot returns what follows the PATH in the file's path.
func (f *file) inRoot() string { return strings.TrimPrefix(f.path, f.root) }

// place is where a document stands.
type place struct{ path, mark string }

func (e *entry) place() place { return place{e.file.path, e.mark} }

// name returns the document's name for a message.
func (e *entry) name() string { return e.file.name + e.mark }

// label returns the document's name without its folders.
func (e *entry) label() string { return filepath.Base(e.file.path) + e.mark }

// wasRead reports whether this ingest read the document from a file.
func (e *entry) wasRead() bool { return e.fate >= added }

// sameText reports whether two documents have one text, with the same things stripped from it.
func (e *entry) sameText(other *entry) bool {
	return e.text == other.text && e.file.strip == other.file.strip
}

// continues makes a read document the new state of a stored one with the same text.
func (e *entry) continues(stored *entry, as fate) {
	e.stored, e.fate, e.tokens = stored, as, stored.tokens
	stored.fate = continued
}

// storedID returns the id under which the corpus is to have the document. One that keeps its text keeps its id.
func (e *entry) storedID() int64 {
	if e.fate == unchanged || e.fate == moved {
		return e.stored.id
	}
	return e.id
}

// digestSeed makes the digests of one process comparable. None is stored.
var digestSeed = maphash.MakeSeed()

// textDigest returns the digest of a text with a hash, in a file. One sentence may be a use of two words of a DWUG, and is then
// two texts, so in data/WORD/uses.csv the word counts too.
func textDigest(hash, path string) uint64 {
	folder := filepath.Dir(path)
	if strings.HasPrefix(filepath.Base(path), "uses.") && filepath.Base(filepath.Dir(folder)) == "data" {
		hash += filepath.Base(folder)
	}
	return maphash.String(digestSeed, hash)
}

func dateDigest(d date.Date) uint64 { return maphash.Comparable(digestSeed, d) }

func stripKey(patterns []string) string { return strings.Join(patterns, "\x00") }

// Relative returns a path as seen from the folder above a PATH that holds it. It names a file without giving away where the PATH lies.
func Relative(path, root string) string {
	return strings.TrimLeft(strings.TrimPrefix(path, filepath.Dir(root)), string(filepath.Separator))
}
