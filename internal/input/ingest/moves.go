package ingest

import (
	"fmt"
	"os"
	"regexp"
	"slices"
	"strings"

	"lexshift/internal/input/corpus"
)

// This file follows stored documents whose files or rows were renamed or moved.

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

// arrivals returns the read documents that are new so far, by their places.
func (c *changes) arrivals() map[place]*entry {
	arrivals := map[place]*entry{}
	for _, e := range c.read {
		if e.fate == added {
			arrivals[e.place()] = e
		}
	}
	return arrivals
}

// supersede makes a read document the new text of a stored one. It fails unless documents may be replaced.
func (c *changes) supersede(e, old *entry) error {
	if !c.job.Replace {
		return changedError(e, old)
	}
	if own := c.byPlace[e.place()]; own != nil && own != old && own.fate == vacated { // the corpus had the document in both places
		c.inherit(e, old)
		old.fate, old = retired, own
	}
	e.stored, e.fate, old.fate = old, replacing, retired
	return nil
}

// followNames finds the stored documents outside this ingest whose files are gone, and whose names its PATHs have with another text.
// They were moved and edited, unless the job keeps the documents of missing files. A new batch may have the names of an old one, though,
// so a job that replaces unasked takes them for that only if another text of their PATH has come along unchanged.
func (c *changes) followNames(gone goneFiles) error {
	if c.job.KeepMissing {
		return nil
	}
	cameAlong := map[string]bool{} // by PATH
	for _, e := range c.read {
		if e.fate == moved {
			cameAlong[e.stored.file.root] = true
		}
	}
	byName, byNameInRoot := map[place]*entry{}, map[place]*entry{}
	for _, old := range c.stored {
		if old.fate != kept || c.inScope(old) || c.job.Mirror && !cameAlong[old.file.root] || !gone.has(old.file) {
			continue
		}
		byName[place{old.file.name, old.mark}] = old
		if name := old.file.inRoot(); name != "" {
			byNameInRoot[place{name, old.mark}] = old
		}
	}
	if len(byName) == 0 {
		return nil
	}
	// A name with that of its PATH before it comes first, since two PATHs may have files of one name.
	for _, find := range []func(*entry) *entry{
		func(e *entry) *entry { return byEndOfPath(byName, e) },
		func(e *entry) *entry { return byNameInRoot[place{e.file.inRoot(), e.mark}] },
	} {
		for _, e := range c.read {
			old, own := find(e), c.byPlace[e.place()]
			if e.fate != added || old == nil || old.fate != kept || own != nil && own.text != old.text {
				continue
			}
			if e.sameText(old) {
				e.continues(old, moved)
			} else if err := c.supersede(e, old); err != nil {
				return fmt.Errorf("%w\nIt was %s, which is gone. If that was another text, --keep-missing keeps both", err, old.file.path+old.mark)
			}
		}
	}
	return nil
}

// byEndOfPath returns the document with the longest name in which a read one's path ends, or nil.
func byEndOfPath(byName map[place]*entry, e *entry) *entry {
	for rest, more := e.file.path, true; more; {
		_, rest, more = strings.Cut(rest, string(os.PathSeparator))
		if old := byName[place{rest, e.mark}]; old != nil {
			return old
		}
	}
	return nil
}

// followMovedPaths finds each PATH of the corpus of which half the documents or more have moved to one new folder or file.
// The others of that PATH are then looked for there too: they have been edited, or if their old files are gone, deleted.
func (c *changes) followMovedPaths(gone goneFiles) error {
	destinations := c.movedPaths()
	if len(destinations) == 0 {
		return nil
	}
	arrivals := c.arrivals()
	stillHolds := map[string]bool{}
	var edited []twin
	for _, old := range c.stored {
		destination, hasMoved := destinations[old.file.root]
		if !hasMoved || old.fate != kept {
			continue
		}
		path := destination + old.file.inRoot()
		switch e := arrivals[place{path, old.mark}]; {
		case e != nil && e.sameText(old):
			e.continues(old, moved)
		case e != nil:
			edited = append(edited, twin{e, old})
		case c.readWhole[path] || withinAny(path, c.roots) && gone.has(old.file) && gone.lookFor(path):
			old.fate = vacated
			if c.job.Mirror && !c.inScope(old) && !gone.has(old.file) { // a run on some of a table's rows leaves the others alone
				old.fate = kept
			}
			stillHolds[old.file.root] = stillHolds[old.file.root] || c.job.KeepMissing || old.fate == kept
		default:
			stillHolds[old.file.root] = true
		}
	}
	for _, t := range edited {
		if c.job.Mirror && stillHolds[t.other.file.root] && !gone.has(t.other.file) { // a run on a copy of some files replaces no original
			c.inherit(t.original, t.other)
		} else if err := c.supersede(t.original, t.other); err != nil {
			return err
		}
	}
	for i, p := range c.paths {
		destination, hasMoved := destinations[p.Path]
		if hasMoved && !stillHolds[p.Path] && !c.isPath(destination) {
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
		if e.fate != moved && e.fate != replacing || c.inScope(e.stored) {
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
