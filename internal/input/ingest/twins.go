package ingest

import (
	"cmp"
	"hash/maphash"
	"path/filepath"
	"slices"
	"strings"

	"lexshift/internal/input/date"
)

// This file finds the documents that are one text in two places, because a file was moved or copied.

// distinctiveTokens is the length from which two equal texts are no accident. Shorter ones may be posts that say the same.
const distinctiveTokens = 100

// identities gives each document a digest that it shares with its twins, however short it is.
type identities struct {
	// long has the texts of distinctiveTokens or more. A count may fall short in a new document, so the longest decides.
	long map[uint64]struct{}
	met  map[uint64]int32 // how many of some equal rows of a file have been seen
}

func (c *changes) newIdentities() identities {
	ids := identities{map[uint64]struct{}{}, map[uint64]int32{}}
	for _, documents := range [][]*entry{c.read, c.stored} {
		for _, e := range documents {
			if e.tokens >= distinctiveTokens {
				ids.long[e.text] = struct{}{}
			}
		}
	}
	return ids
}

// isDistinctive reports whether a document is known by its text alone. A marked use is not, since others may share its passage.
func (ids identities) isDistinctive(e *entry) bool {
	_, isLong := ids.long[e.text]
	return isLong && !e.isUse
}

// of returns a document's digest, and is called once for each. Unless it is distinctive, a file's twin has its name too, and the twin
// of one of a file's many documents has its date and its id. Where no id tells equal rows apart, the nth in one file is the twin of the nth in another.
func (ids identities) of(e *entry) uint64 {
	type identity struct {
		text, date uint64
		name       string
		nth        int32
	}
	key := identity{text: e.text}
	switch {
	case ids.isDistinctive(e):
	case e.mark == "":
		return maphash.Comparable(digestSeed, identity{text: e.text, name: e.label()})
	case lineMark.MatchString(e.mark):
		key.date = e.date
	default:
		return maphash.Comparable(digestSeed, identity{text: e.text, date: e.date, name: e.mark})
	}
	inFile := maphash.Comparable(digestSeed, identity{text: key.text, date: key.date, name: e.file.path})
	ids.met[inFile]++
	key.nth = ids.met[inFile]
	return maphash.Comparable(digestSeed, key)
}

// twin is a document with the text of a read one, which is the better place for it.
type twin struct{ original, other *entry }

// sameName reports whether the twins have one name but for their folders, and for the lines of rows without an id.
func (t twin) sameName() bool {
	if lineMark.MatchString(t.original.mark) && lineMark.MatchString(t.other.mark) {
		return filepath.Base(t.original.file.path) == filepath.Base(t.other.file.path)
	}
	return t.original.label() == t.other.label()
}

// twins returns each document that has the identity of a read one.
func (c *changes) twins(ids identities) (twins []twin) {
	originals := make(map[uint64]*entry, len(c.read))
	for _, e := range slices.Concat(c.inOrderOfPreference(), c.stored) {
		if e.fate == dropped || e.fate == continued {
			continue
		}
		identity := ids.of(e)
		if original := originals[identity]; original != nil {
			twins = append(twins, twin{original, e})
		} else if e.wasRead() {
			originals[identity] = e
		}
	}
	return twins
}

// findTwins leaves one document of each set of twins. Twins are surely one text if they are distinctive, if their folders or files
// have most documents in common, or if a stored one's file is gone and a read one has its name.
func (c *changes) findTwins(gone goneFiles) {
	if len(c.read) == 0 || len(c.readWhole) == 1 && len(c.stored) == 0 {
		return
	}
	ids := c.newIdentities()
	twins := c.twins(ids)
	alike := c.alikeTrees(twins)
	for _, t := range twins {
		if t.original.fate == dropped {
			continue
		}
		leftBehind := !t.other.wasRead() && gone.has(t.other.file)
		if ids.isDistinctive(t.other) || alike[t.trees()] || leftBehind && t.sameName() {
			c.join(t, leftBehind)
		}
	}
}

// storedNames returns the paths of the corpus's files within their PATHs.
func (c *changes) storedNames() map[string]bool {
	names := map[string]bool{}
	for _, old := range c.stored {
		names[old.file.inRoot()] = true
	}
	return names
}

// inOrderOfPreference returns the read documents, with the better places for a text first: those that the corpus has already,
// then those with a name that it has in a PATH, then those in fewer folders, then those with a date in their name, and then the shorter names.
func (c *changes) inOrderOfPreference() []*entry {
	storedNames := c.storedNames()
	ranks := map[*file][4]int{}
	for _, e := range c.read {
		if _, ranked := ranks[e.file]; ranked {
			continue
		}
		inName, _ := date.FromName(e.file.stem())
		depth := strings.Count(Relative(e.file.path, e.file.root), string(filepath.Separator))
		ranks[e.file] = [4]int{firstIf(storedNames[e.file.inRoot()]), depth, firstIf(inName.Known), len(filepath.Base(e.file.path))}
	}
	isNew := func(e *entry) int { return firstIf(e.fate != added) }
	return slices.SortedStableFunc(slices.Values(c.read), func(a, b *entry) int {
		if a.file == b.file {
			return isNew(a) - isNew(b)
		}
		rankA, rankB := ranks[a.file], ranks[b.file]
		return cmp.Or(isNew(a)-isNew(b), slices.Compare(rankA[:], rankB[:]))
	})
}

// trees returns the paths of the twins' files less the end that they share: a/texts/x.txt and b/texts/x.txt give a and b.
func (t twin) trees() [2]string {
	a, b := t.original.file.path, t.other.file.path
	for filepath.Base(a) == filepath.Base(b) && a != b {
		a, b = filepath.Dir(a), filepath.Dir(b)
	}
	return [2]string{a, b}
}

// alikeTrees returns the pairs of folders or files of which one is a copy of the other, perhaps an older one:
// their twins are distinctive when taken together, and are at least half of the documents of the smaller.
func (c *changes) alikeTrees(twins []twin) map[[2]string]bool {
	if twins == nil {
		return nil
	}
	documents, tokens := map[[2]string]int{}, map[[2]string]int64{}
	for _, t := range twins {
		trees := t.trees()
		documents[trees]++
		tokens[trees] += t.other.tokens
	}
	inFile := map[string]int{}
	for _, e := range slices.Concat(c.read, c.stored) {
		if e.fate != dropped && e.fate != continued {
			inFile[e.file.path]++
		}
	}
	inTree := map[string]int{}
	for path, count := range inFile {
		for ; path != filepath.Dir(path); path = filepath.Dir(path) {
			inTree[path] += count
		}
		inTree[path] += count
	}
	alike := map[[2]string]bool{}
	for trees, count := range documents {
		alike[trees] = tokens[trees] >= distinctiveTokens && 2*count >= min(inTree[trees[0]], inTree[trees[1]])
	}
	return alike
}

// join makes twins one document. A stored text follows its file to a new place, and keeps its id. It stays where it is
// if its file is still there and the new one has another name, unless the job must have the texts of its PATHs.
func (c *changes) join(t twin, leftBehind bool) {
	switch {
	case t.other.wasRead():
		c.dropCopy(t.other, t.original)
	case t.original.fate != added || !t.original.sameText(t.other):
		if t.other.fate == kept {
			c.result.Copies = append(c.result.Copies, Copy{Name: t.other.name(), Original: t.original.name(), file: t.original.file})
		}
		c.inherit(t.original, t.other)
		t.other.fate = retired
	case leftBehind || t.other.fate == vacated || c.job.Mirror || t.sameName() || c.isOriginalOf(t.other, t.original):
		t.original.continues(t.other, moved)
	default:
		c.dropCopy(t.original, t.other)
	}
}

// dropCopy leaves out a read document, and takes it out of the corpus if that had it.
func (c *changes) dropCopy(duplicate, original *entry) {
	if duplicate.stored != nil {
		c.inherit(original, duplicate.stored)
		duplicate.stored.fate = retired
	}
	duplicate.fate = dropped
	name := Relative(duplicate.file.path, duplicate.file.root) + duplicate.mark
	c.result.Copies = append(c.result.Copies, Copy{Name: name, Original: original.label(), file: duplicate.file, text: duplicate.text})
}

// inherit has a read document take the dates and fields that a stored one was given and that it lacks.
func (c *changes) inherit(heir, donor *entry) { c.donors[heir] = append(c.donors[heir], donor.id) }
