package corpus

import (
	"cmp"
	"regexp"
	"strings"
	"unicode"

	"lexshift/internal/input/metadata"
)

// wordOf returns the word of a <w>, with those inside it as its parts.
func wordOf(n *node) word {
	w := word{lemma: attributeOf(n.StartElement, "lemma"), tag: attributeOf(n.StartElement, "pos", "type")}
	if _, features, found := strings.Cut(attributeOf(n.StartElement, "msd"), "UPosTag="); found {
		w.tag, _, _ = strings.Cut(features, "|")
	}
	for _, item := range chosen(n) {
		child, isNode := item.(*node)
		if !isNode {
			if text := item.(string); strings.Contains(text, "\n") {
				w.form += strings.TrimSpace(text)
			} else {
				w.form += text
			}
			continue
		}
		part := wordOf(child)
		if child.Name.Local == "gap" {
			part.form = "•"
		}
		if w.form += part.form; child.Name.Local == "w" {
			part.form = cmp.Or(part.form, attributeOf(child.StartElement, "norm"))
			w.parts = append(w.parts, part)
		}
	}
	w.form = metadata.Tidy(w.form)
	return w
}

func (t *tei) word(n *node) error {
	gap := len(t.text) > 0 && unicode.IsSpace(rune(t.text[len(t.text)-1]))
	if err := t.looseWords(); err != nil {
		return err
	}
	w, join := wordOf(n), attributeOf(n.StartElement, "join")
	t.spaced = t.spaced || gap && len(t.sentence.words) > 0
	w.glued = t.joinsNext || join == "left" || join == "both" || !gap && t.spaced
	w.isForeign = t.countLanguage(len(w.form))
	t.joinsNext = join == "right" || join == "both"
	t.interrupted, t.current.hasText = false, true
	return t.pushWord(w)
}

func (t *tei) pushWord(w word) error {
	if !t.marked && t.sentence.endsBefore(w.form) {
		if err := t.addSentence(&t.sentence, ""); err != nil {
			return err
		}
	}
	return t.push(&t.sentence, w, t.line())
}

var brokenWord = regexp.MustCompile(`(\pL)[-¬⸗]\n(\p{Ll})`)

// looseWords takes the text that stands between marked words for words too.
func (t *tei) looseWords() error {
	at := 0 // in the text
	for i, form := range strings.Fields(brokenWord.ReplaceAllString(string(t.text), "$1$2")) {
		w := word{form: form, glued: i == 0 && t.text[0] > ' '}
		if len(t.foreign) > 0 {
			w.isForeign, at = t.takeLoose(form, at)
		}
		if err := t.pushWord(w); err != nil {
			return err
		}
	}
	t.text, t.foreign = t.text[:0], nil
	return nil
}
