package corpus

import (
	"bytes"
	"cmp"
	"encoding/xml"
	"slices"
	"strings"
	"unicode"

	"lexshift/internal/input/metadata"
)

// This file tells the author's text from what editors put beside it, where the name of an element alone does not.

// epiDoc is what is known so far of an inscription or a papyrus. Its text is in a <div type="edition">, which its editors
// follow with the same text in other forms, and with what they say of it.
type epiDoc struct {
	hasEdition bool
	// diplomatic has the bare letters, often without spaces. It is read only if no other edition has words.
	diplomatic *node
	hasWords   bool // whether an edition has given some
}

// isEditorsDivision reports whether a <div> that has just opened repeats or discusses an edition before it.
func (d *epiDoc) isEditorsDivision(e xml.StartElement) bool {
	if sort := attributeOf(e, "type"); sort != "edition" {
		return d.hasEdition && listed("translation commentary apparatus bibliography", sort)
	}
	return d.hasWords && cmp.Or(attributeOf(e, "subtype"), "primary") != "primary"
}

// edition reads a <div type="edition">.
func (t *tei) edition(e xml.StartElement) (err error) {
	d := t.current
	d.hasEdition = true
	if attributeOf(e, "subtype") == "diplomatic" && d.diplomatic == nil && !t.KeptElements.pick(t.nested) {
		d.diplomatic, err = t.node(e)
		return err
	}
	if err := t.flush(); err != nil {
		return err
	}
	before := t.passagesWithWords
	err = t.block("div")
	d.hasWords = d.hasWords || t.passagesWithWords > before
	return err
}

// endEditions reads the diplomatic edition if it is the only one, and else counts it as left out.
func (t *tei) endEditions() error {
	d := t.current
	if d.diplomatic == nil || !hasLetter(d.diplomatic.text()) {
		return nil
	}
	if d.hasWords {
		t.LeftOut["div[subtype=diplomatic]"]++
		return nil
	}
	return cmp.Or(t.held(d.diplomatic), t.flush())
}

func hasLetter(text string) bool { return strings.ContainsFunc(text, unicode.IsLetter) }

// parent returns the element around the one that has just opened.
func (t *tei) parent() xml.StartElement { return t.nested[len(t.nested)-2] }

// actsAndScenes are the types of the divisions of a play, whose headings only count them.
var actsAndScenes = setOf("act scene acte scène akt aufzug auftritt szene atto scena acto escena")

// opensHeading reports whether the element that has just opened is the first thing in a <head>.
func (t *tei) opensHeading() bool {
	return t.parent().Name.Local == "head" && len(bytes.TrimSpace(t.text)) == 0
}

// suppliedHeading leaves out a heading that an editor made up. A letter or a word that the editor restored is read.
func (t *tei) suppliedHeading(e xml.StartElement) error {
	isKept := t.KeptElements.pick(t.nested)
	n, err := t.node(e)
	if err != nil {
		return err
	}
	if isKept || len(strings.Fields(n.text())) < 2 {
		return t.held(n)
	}
	t.LeftOut["head/supplied"]++
	return nil
}

// bodyHeading reads a heading of the whole body that names its language. One with a date and no words of its own is
// the editor's label of a papyrus: it dates the text, and is left out.
func (t *tei) bodyHeading(e xml.StartElement) error {
	isKept := t.KeptElements.pick(t.nested)
	n, err := t.node(e)
	if err != nil {
		return err
	}
	hasOwnWords := slices.ContainsFunc(n.content, func(item any) bool {
		text, isText := item.(string)
		return isText && hasLetter(text)
	})
	isLabel := !hasOwnWords && n.first("date") != nil
	if isLabel {
		t.current.add(metadata.Written, "the heading", n.first("date"))
		t.current.addAsked(n)
	}
	if isLabel && !isKept {
		t.LeftOut["head"]++
		return nil
	}
	return cmp.Or(t.flush(), t.held(n), t.flush())
}
