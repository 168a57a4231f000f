package corpus

import (
	"bytes"
	"cmp"
	"encoding/xml"
	"slices"
	"strings"

	"lexshift/internal/input/tokenise"
)

// olderTags are the names that older TEI has for the classical languages, with their codes.
var olderTags = map[string]string{"greek": "grc", "latin": "la"}

// baseOf returns the language that a tag names, so that de, ger, deu and de-AT are one. It is "" for what names no one language.
func (t *tei) baseOf(tag string) tokenise.Language {
	base, known := t.bases[tag]
	if !known && tag != "" {
		if base.Set(cmp.Or(olderTags[strings.ToLower(tag)], tag)) != nil || base == "mul" || base == "zxx" {
			base = ""
		}
		if t.bases == nil {
			t.bases = map[string]tokenise.Language{}
		}
		t.bases[tag] = base
	}
	return base
}

// openLanguage returns the language of what comes next, or "" if none is named, and whether it is foreign.
// The innermost element that speaks of a language decides.
func (t *tei) openLanguage() (language tokenise.Language, isForeign bool) {
	for _, e := range slices.Backward(t.nested) {
		language = t.baseOf(attributeOf(e, "lang"))
		if language == "" && e.Name.Local == "foreign" {
			return "", true
		}
		if language != "" && !isTEIRoot(e.Name.Local) {
			return language, !t.isOwnLanguage(language)
		}
		if language != "" {
			break
		}
	}
	language = t.outerLanguage(language)
	return language, language != "" && t.Rules.Language != "" && language != t.Rules.Language
}

// outerLanguage chooses between the language of the root and the first that the header lists.
// The root's is often only that in which the header is written, above all if it is English.
func (t *tei) outerLanguage(ofRoot tokenise.Language) tokenise.Language {
	ofHeader, ofCorpus := t.baseOf(t.current.facts.Meta["language"]), t.Rules.Language
	if ofRoot == "" || ofHeader != "" && ofRoot != ofCorpus && (ofHeader == ofCorpus || ofRoot == "en") {
		return ofHeader
	}
	return ofRoot
}

// isOwnLanguage reports whether the language of an open element is the corpus's, or where that has none, the text's.
func (t *tei) isOwnLanguage(language tokenise.Language) bool {
	if t.Rules.Language != "" {
		return language == t.Rules.Language
	}
	holdsWholeText := func(outer xml.StartElement) bool {
		name := outer.Name.Local
		return (isTEIRoot(name) || name == "text" || name == "body") && t.baseOf(attributeOf(outer, "lang")) == language
	}
	return language == t.outerLanguage("") || language == t.baseOf(t.current.languages[0]) || slices.ContainsFunc(t.nested, holdsWholeText)
}

// countLanguage counts so many bytes of text towards the open language, and reports whether that is foreign.
func (t *tei) countLanguage(size int) (isForeign bool) {
	language, isForeign := t.openLanguage()
	t.current.bytesIn[language] += size
	return isForeign
}

// mainLanguage returns the language of over half of the document's text, or "" if its markup names none.
func (d *teiDocument) mainLanguage() string {
	all := 0
	for _, size := range d.bytesIn {
		all += size
	}
	for language, size := range d.bytesIn {
		if 2*size > all {
			return string(language)
		}
	}
	return ""
}

// markWritten marks the running text from a place on as foreign if it is, and else as not, since its end may have been cut and written anew.
func (t *tei) markWritten(from int) {
	for last := len(t.foreign) - 1; last >= 0 && t.foreign[last][1] > from; last-- {
		if t.foreign[last][1] = from; t.foreign[last][0] >= from {
			t.foreign = t.foreign[:last]
		}
	}
	if size := len(bytes.TrimSpace(t.text[from:])); size > 0 && t.countLanguage(size) {
		t.foreign = append(t.foreign, [2]int{from, len(t.text)})
	}
}

// takeLoose looks for a word in the running text from a place on. It returns whether the word is marked as foreign, and where it ends.
func (t *tei) takeLoose(form string, from int) (isForeign bool, end int) {
	start := from + max(bytes.Index(t.text[from:], []byte(form)), 0) // one that was broken at a line's end is not found
	middle := start + len(form)/2
	for len(t.foreign) > 0 && t.foreign[0][1] <= middle {
		t.foreign = t.foreign[1:]
	}
	return len(t.foreign) > 0 && t.foreign[0][0] <= middle, min(start+len(form), len(t.text))
}

// foreignWords returns the bytes that the foreign words of a sentence have in its text.
func foreignWords(words []word, text string) (marks [][2]int) {
	if !slices.ContainsFunc(words, func(w word) bool { return w.isForeign }) {
		return nil
	}
	end := 0
	for _, w := range words {
		start := end + strings.Index(text[end:], w.form) // the text was written from the words
		end = start + len(w.form)
		if w.isForeign {
			marks = append(marks, [2]int{start, end})
		}
	}
	return marks
}
