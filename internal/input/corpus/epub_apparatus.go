package corpus

import (
	"regexp"
	"slices"
	"strings"

	"golang.org/x/net/html"
)

var (
	// notTheBook names what a publisher puts around a text, as EPUB 2's guide, EPUB 3's epub:type and ARIA's roles do.
	notTheBook = setOf("cover toc landmarks page-list pagelist loi lot index colophon imprint copyright-page title-page titlepage halftitlepage " +
		"seriespage other-credits pagebreak noteref backlink")
	bookNotes = setOf("footnote footnotes endnote endnotes rearnote rearnotes notes")
	// apparatusClasses give the type of an element in the books that have only classes for it, as those of EPUB 2 do.
	apparatusClasses = map[string]string{
		"footnote": "footnote", "footnotes": "footnotes", "endnote": "endnote", "endnotes": "endnotes", "toc": "toc",
		"pagenum": "pagebreak", "x-ebookmaker-pageno": "pagebreak", "linenum": "pagebreak", "lnum": "pagebreak",
	}
	noteMark = regexp.MustCompile(`^\s*(?:\[\w{1,4}\]|\d{1,4}|[*†‡]+)\s*$`)
)

// removeApparatus removes the elements that are marked as notes, or as no part of the text.
func (s *source) removeApparatus(n *html.Node) {
	for _, child := range slices.Collect(n.ChildNodes()) {
		switch types := typesOf(child); {
		case slices.ContainsFunc(types, func(name string) bool { return bookNotes[name] }):
			s.noteOnce(notesLeftOut)
			n.RemoveChild(child)
		case slices.ContainsFunc(types, func(name string) bool { return notTheBook[name] }), isNoteLink(child):
			n.RemoveChild(child)
		default:
			s.removeApparatus(child)
		}
	}
}

func typesOf(n *html.Node) (types []string) {
	for _, a := range n.Attr {
		switch a.Key {
		case "epub:type", "role":
			types = append(types, strings.Fields(strings.ReplaceAll(a.Val, "doc-", ""))...)
		case "class":
			for class := range strings.FieldsSeq(strings.ToLower(a.Val)) {
				types = append(types, apparatusClasses[class])
			}
		}
	}
	return types
}

// isNoteLink reports whether an element is a link within the book that shows only a note's mark, which would cling to the word before it.
func isNoteLink(n *html.Node) bool {
	isInner := func(a html.Attribute) bool { return a.Key == "href" && strings.Contains(a.Val, "#") }
	if n.Data != "a" || !slices.ContainsFunc(n.Attr, isInner) {
		return false
	}
	return noteMark.MatchString(textOf(n))
}
