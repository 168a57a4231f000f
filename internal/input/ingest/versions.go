package ingest

import (
	"path/filepath"
	"strings"
	"unicode"

	"lexshift/internal/input/date"
)

// This file finds old copies: backups that have the text which a document had before it was edited.

// reclaimEdited undoes each move that only led to an old copy, so that the edited document in the old place replaces the stored one.
func (c *changes) reclaimEdited() error {
	var arrivals map[place]*entry
	var withKnownRows map[*file]bool
	for _, e := range c.read {
		if e.fate != moved {
			continue
		}
		if arrivals == nil {
			arrivals, withKnownRows = c.arrivals(), c.filesWithKnownRows()
		}
		old := e.stored
		edited := arrivals[old.place()]
		if edited == nil && !c.inScope(old) { // the PATH has moved too
			edited = arrivals[place{e.file.root + old.file.inRoot(), old.mark}]
		}
		if edited == nil || edited.fate != added || !isBackup(e, edited, withKnownRows) {
			continue
		}
		e.stored, e.fate = nil, added
		if err := c.supersede(edited, old); err != nil {
			return err
		}
	}
	return nil
}

// dropOldCopies leaves out each read document that has an earlier text of a document which the corpus keeps.
func (c *changes) dropOldCopies() {
	successors := c.byEarlierText()
	if len(successors) == 0 {
		return
	}
	withKnownRows := c.filesWithKnownRows()
	oldTexts := map[uint64]bool{}
	for _, e := range c.read {
		for _, current := range successors[e.text] {
			if e.fate != dropped && current.fate != dropped && isBackup(e, current, withKnownRows) {
				c.dropCopy(e, current)
				oldTexts[e.text] = true
			}
		}
	}
	for i, duplicate := range c.result.Copies {
		c.result.Copies[i].isOld = oldTexts[duplicate.text]
	}
}

// byEarlierText returns the documents that the corpus keeps, by each text that they have had before.
// A job that must have the texts of its PATHs counts only the documents there.
func (c *changes) byEarlierText() map[uint64][]*entry {
	successors := map[uint64][]*entry{}
	for _, e := range c.read {
		if e.fate == dropped || e.stored == nil {
			continue
		}
		if e.fate == replacing {
			successors[e.stored.text] = append(successors[e.stored.text], e)
		}
		for _, text := range c.earlierTexts[e.stored] {
			successors[text] = append(successors[text], e)
		}
	}
	for _, old := range c.stored {
		if old.fate != kept || c.job.Mirror {
			continue
		}
		for _, text := range c.earlierTexts[old] {
			successors[text] = append(successors[text], old)
		}
	}
	return successors
}

// filesWithKnownRows returns the read files that still have some of the documents that the corpus knew in them.
func (c *changes) filesWithKnownRows() map[*file]bool {
	files := map[*file]bool{}
	for _, e := range c.read {
		if e.fate == unchanged || e.fate == moved {
			files[e.file] = true
		}
	}
	return files
}

// isBackup reports whether a document with another's earlier text is a backup of that one, and no text that has made way for a new one.
// It is if it has the same dates, and its file's name has the other's in it. A row needs the same id too, or without ids,
// a table that was not written anew.
func isBackup(e, current *entry, withKnownRows map[*file]bool) bool {
	if e.file.path == current.file.path || e.text == current.text || e.date != current.date {
		return false
	}
	if lineMark.MatchString(e.mark) && lineMark.MatchString(current.mark) {
		if !withKnownRows[current.file] {
			return false
		}
	} else if e.mark != current.mark {
		return false
	}
	own, other := e.file.stem(), current.file.stem()
	ownDate, _ := date.FromName(own)
	otherDate, _ := date.FromName(other)
	isDatedAnew := e.mark == "" && ownDate.Known && ownDate != otherDate
	return !isDatedAnew && strings.Contains(spacedWords(own), spacedWords(other))
}

// stem returns the file's name without its folders and its extension.
func (f *file) stem() string { return strings.TrimSuffix(filepath.Base(f.path), filepath.Ext(f.path)) }

// spacedWords returns the words and numbers of a name, with a space on either side of each.
func spacedWords(name string) string {
	words := strings.FieldsFunc(name, func(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsDigit(r) })
	return " " + strings.Join(words, " ") + " "
}
