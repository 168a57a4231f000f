package ingest

import (
	"cmp"
	"hash/maphash"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"lexshift/internal/input/corpus"
	"lexshift/internal/input/date"
)

// This file finds the documents that are one text in two places, because a file was moved, renamed or copied.

// distinctiveTokens is the length from which two equal texts are no accident. Shorter ones may be posts that say the same.
const distinctiveTokens = 100

// findRenamed gives vacated documents to the new ones with their texts. Equal rows of one file that are known only by their
// line pair off in order, those of one date first. Any other document must be the only one of its kind with that text.
func (c *changes) findRenamed() {
	type rowKey struct {
		path       string
		text, date uint64
	}
	for _, byDate := range []bool{true, false} {
		rows := groupUnsettled(c, func(e *entry) (rowKey, bool) {
			key := rowKey{path: e.file.path, text: e.text}
			if byDate {
				key.date = e.date
			}
			return key, lineMark.MatchString(e.mark)
		})
		for _, own := range rows {
			for i := range min(len(own.old), len(own.read)) {
				if own.read[i].sameText(own.old[i]) {
					own.read[i].continues(own.old[i], moved)
				}
			}
		}
	}
	for _, own := range groupUnsettled(c, func(e *entry) (uint64, bool) { return e.text, true }) {
		if len(own.old) != 1 || len(own.read) != 1 {
			continue
		}
		old, e := own.old[0], own.read[0]
		isAnotherPost := e.mark != "" && e.mark != old.mark && e.date != old.date && old.tokens < distinctiveTokens
		if e.sameText(old) && !isAnotherPost {
			e.continues(old, moved)
		}
	}
}

// lineMark matches the mark of a row without an id, which changes when a row above it comes or goes.
var lineMark = regexp.MustCompile(`^#row\d+$`)

// unsettled is some vacated documents, and the new ones that may continue them.
type unsettled struct{ old, read []*entry }

// groupUnsettled groups by a key the vacated documents that have one, together with the new documents that share it.
func groupUnsettled[K comparable](c *changes, keyOf func(*entry) (K, bool)) map[K]*unsettled {
	groups := map[K]*unsettled{}
	for _, old := range c.stored {
		if old.fate != vacated {
			continue
		}
		key, has := keyOf(old)
		if !has {
			continue
		}
		if groups[key] == nil {
			groups[key] = &unsettled{}
		}
		groups[key].old = append(groups[key].old, old)
	}
	for _, e := range c.read {
		if len(groups) == 0 || e.fate != added {
			continue
		}
		if key, has := keyOf(e); has && groups[key] != nil {
			groups[key].read = append(groups[key].read, e)
		}
	}
	return groups
}

// isDistinctive reports whether a document is a whole file that is long enough to be known by its text alone.
func (e *entry) isDistinctive() bool { return e.mark == "" && e.tokens >= distinctiveTokens }

// identities gives each document a digest that it shares with its twins, however short it is. It counts the equal rows of each file.
type identities map[uint64]int32

// of returns a document's digest, and is called once for each. A file's twin has its name too, and the twin of one of a file's many
// documents has its date and its id. Rows without an id shift when one is added, so the nth of some equal rows is the twin of the nth.
func (met identities) of(e *entry) uint64 {
	key := struct {
		text, date uint64
		name       string
		nth        int32
	}{text: e.text, date: e.date, name: e.mark}
	if e.mark == "" {
		key.date, key.name = 0, e.label()
	} else if lineMark.MatchString(e.mark) {
		key.name = e.file.path
		inFile := maphash.Comparable(digestSeed, key)
		met[inFile]++
		key.name, key.nth = "", met[inFile]
	}
	return maphash.Comparable(digestSeed, key)
}

// twin is a document with the text of a read one, which is the better place for it.
type twin struct{ original, other *entry }

func (t twin) isDistinctive() bool { return t.original.isDistinctive() || t.other.isDistinctive() }

// sameName reports whether the twins have one name but for their folders, and for the lines of rows without an id.
func (t twin) sameName() bool {
	if lineMark.MatchString(t.original.mark) && lineMark.MatchString(t.other.mark) {
		return filepath.Base(t.original.file.path) == filepath.Base(t.other.file.path)
	}
	return t.original.label() == t.other.label()
}

// twins returns each document that has the identity of a read one, or is a distinctive file with the text of a read file.
func (c *changes) twins() (twins []twin) {
	files, originals := map[uint64]*entry{}, make(map[uint64]*entry, len(c.read))
	identities := identities{}
	for _, e := range slices.Concat(c.inOrderOfPreference(), c.stored) {
		if e.fate == dropped || e.fate == continued {
			continue
		}
		identity := identities.of(e)
		if t := (twin{files[e.text], e}); e.mark == "" && t.original != nil && t.isDistinctive() {
			twins = append(twins, t)
		} else if original := originals[identity]; original != nil {
			twins = append(twins, twin{original, e})
		} else if e.wasRead() {
			originals[identity] = e
			if e.mark == "" && files[e.text] == nil {
				files[e.text] = e
			}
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
	twins := c.twins()
	alike := c.alikeTrees(twins)
	for _, t := range twins {
		if t.original.fate == dropped {
			continue
		}
		leftBehind := !t.other.wasRead() && gone.has(t.other.file)
		if t.isDistinctive() || alike[t.trees()] || leftBehind && t.sameName() {
			c.join(t, leftBehind)
		}
	}
}

// inOrderOfPreference returns the read documents, with the better places for a text first: those that the corpus has already,
// then those with a name that it has in a PATH, then those in fewer folders, then those with a date in their name, and then the shorter names.
func (c *changes) inOrderOfPreference() []*entry {
	storedNames := map[string]bool{}
	for _, old := range c.stored {
		storedNames[old.file.inRoot()] = true
	}
	ranks := map[*file][4]int{}
	for _, e := range c.read {
		if _, ranked := ranks[e.file]; ranked {
			continue
		}
		name, undated := filepath.Base(e.file.path), 1
		if d, _ := date.FromName(strings.TrimSuffix(name, filepath.Ext(name))); d.Known {
			undated = 0
		}
		unknown := 1
		if storedNames[e.file.inRoot()] {
			unknown = 0
		}
		ranks[e.file] = [4]int{unknown, strings.Count(Relative(e.file.path, e.file.root), string(filepath.Separator)), undated, len(name)}
	}
	isNew := func(e *entry) int {
		if e.fate == added {
			return 1
		}
		return 0
	}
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
			c.result.Copies = append(c.result.Copies, Copy{t.other.name(), t.original.name(), t.original.file})
		}
		t.other.fate = retired
	case leftBehind || t.other.fate == vacated || c.job.Mirror || t.sameName():
		t.original.continues(t.other, moved)
	default:
		c.dropCopy(t.original, t.other)
	}
}

// dropCopy leaves out a read document, and takes it out of the corpus if that had it.
func (c *changes) dropCopy(duplicate, original *entry) {
	if duplicate.stored != nil {
		duplicate.stored.fate = retired
	}
	duplicate.fate = dropped
	c.result.Copies = append(c.result.Copies, Copy{Relative(duplicate.file.path, duplicate.file.root) + duplicate.mark, original.label(), duplicate.file})
}

// followMovedPaths finds each PATH of the corpus of which half the documents or more have moved to one new folder or file.
// The others of that PATH are then looked for there too: they have been edited, or if their old files are gone, deleted.
func (c *changes) followMovedPaths(gone goneFiles) error {
	destinations := c.movedPaths()
	if len(destinations) == 0 {
		return nil
	}
	arrivals := map[place]*entry{}
	for _, e := range c.read {
		if e.fate == added {
			arrivals[e.place()] = e
		}
	}
	stillHolds := map[string]bool{}
	for _, old := range c.stored {
		destination, hasMoved := destinations[old.file.root]
		if !hasMoved || old.fate != kept {
			continue
		}
		path := destination + old.file.inRoot()
		switch e := arrivals[place{path, old.mark}]; {
		case e != nil && e.sameText(old):
			e.continues(old, moved)
		case e != nil && !c.job.Replace:
			return changedError(e, old)
		case e != nil:
			e.stored, e.fate, old.fate = old, replacing, retired
		case c.readWhole[path] || withinAny(path, c.roots) && gone.has(old.file) && gone.lookFor(path):
			old.fate = vacated
			stillHolds[old.file.root] = stillHolds[old.file.root] || c.job.KeepMissing
		default:
			stillHolds[old.file.root] = true
		}
	}
	for i, p := range c.paths {
		destination, hasMoved := destinations[p.Path]
		if hasMoved && !stillHolds[p.Path] && !slices.ContainsFunc(c.paths, func(other Path) bool { return other.Path == destination }) {
			earlier := slices.DeleteFunc(p.Earlier, func(path string) bool { return path == destination })
			c.paths[i] = Path{Path: destination, Earlier: append(earlier, p.Path)}
			c.renameRoot(p.Path, destination)
		}
	}
	return nil
}

// movedPaths returns the new place of each PATH outside this ingest that half of its documents or more have gone to.
func (c *changes) movedPaths() map[string]string {
	documents, followers := map[string]int{}, map[[2]string]int{}
	for _, old := range c.stored {
		documents[old.file.root]++
	}
	destinations := map[string]string{}
	for _, e := range c.read {
		if e.fate != moved || c.inScope(e.stored) {
			continue
		}
		old := e.stored.file
		destination, sameEnd := strings.CutSuffix(e.file.path, old.inRoot())
		if !sameEnd || corpus.Within(destination, old.root) {
			continue
		}
		followers[[2]string{old.root, destination}]++
		if 2*followers[[2]string{old.root, destination}] >= documents[old.root] {
			destinations[old.root] = destination
		}
	}
	return destinations
}

// renameRoot gives the stored documents of a PATH its new place, so that those which follow it stay in it.
func (c *changes) renameRoot(from, to string) {
	for _, old := range c.stored {
		if old.file.root == from {
			old.file = &file{path: old.file.path, name: old.file.name, root: to, strip: old.file.strip}
		}
	}
}
