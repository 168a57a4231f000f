package corpus

import (
	"bufio"
	"bytes"
	"cmp"
	"encoding/xml"
	"fmt"
	"maps"
	"strings"
	"unicode"

	"lexshift/internal/metadata"
	"lexshift/internal/textfile"
	"lexshift/internal/tokenise"
)

func setOf(list string) map[string]bool {
	set := map[string]bool{}
	for word := range strings.FieldsSeq(list) {
		set[word] = true
	}
	return set
}

var (
	// notRunningText is what an editor, a printer or the author's eraser added.
	notRunningText = setOf("note fw del figure gap rdg rdgGrp wit witDetail desc index interpGrp linkGrp spanGrp metamark surplus am")
	teiBlocks      = setOf("p ab head div div1 div2 div3 div4 div5 div6 div7 lg list item table row cell sp speaker stage u " +
		"opener closer salute signed dateline byline epigraph argument trailer label postscript floatingText")
	// inChoice gives way to the corrected, regular or expanded form beside it.
	inChoice = setOf("sic orig abbr")
)

// tei is the state of a TEI file being read.
type tei struct {
	*xmlReader
	text      []byte // running text since the last word or block
	sentence  sentence
	marked    bool // inside <s>
	joinsNext bool // no space comes before what follows
	spaced    bool // whether white space has stood between words, so that its absence means something
}

func readTEI(s *source) error {
	return s.file.Read(func(content *bufio.Reader) error { return parseTEI(s, content) })
}

func parseTEI(s *source, content *bufio.Reader) error {
	t := tei{xmlReader: newXMLReader(s, content)}
	roots := 0
	err := t.children(func(token xml.Token) error {
		start, opens := token.(xml.StartElement)
		switch name := start.Name.Local; {
		case !opens:
			return nil
		case name != "TEI" && name != "TEI.2" && name != "teiCorpus" && s.Format == "":
			return notText{"XML that is not TEI", fmt.Sprintf("its root is <%s>. --input-format tei reads its <body> all the same, and vrt reads a token per line", name)}
		}
		roots++
		return t.document(start, metadata.Facts{}, roots == 1)
	})
	if err == nil && roots == 0 {
		return fmt.Errorf("%s holds no XML; for plain text, add --input-format text", s.file.Name)
	}
	return err
}

// document reads a TEI or teiCorpus element. Its texts inherit the fields of the corpus's header, but not its date or title.
func (t *tei) document(start xml.StartElement, inherited metadata.Facts, whole bool) error {
	facts, id := metadata.Facts{Meta: maps.Clone(inherited.Meta)}, attributeOf(start, "id")
	begun := false
	begin := func() error {
		label := cmp.Or(id, fmt.Sprint(t.documents+1))
		if begun = true; whole {
			label = ""
		}
		d, err := t.begin(id, label)
		if err == nil {
			d.Content = facts
		}
		return err
	}
	var outside func(xml.Token) error
	outside = func(token xml.Token) error {
		e, opens := token.(xml.StartElement)
		switch name := e.Name.Local; {
		case !opens:
			return nil
		case name == "teiHeader":
			header, err := t.node(e)
			if err != nil {
				return err
			}
			own := headerFacts(header)
			facts.Title, facts.Date = own.Title, own.Date
			for key, value := range own.Meta {
				facts.Set(key, value)
			}
			return nil
		case name == "TEI" || name == "TEI.2" || name == "teiCorpus":
			begun = true
			return t.document(e, facts, false)
		case name == "front" || name == "back":
			return t.skip()
		case name != "body":
			return t.children(outside)
		case !begun:
			if err := begin(); err != nil {
				return err
			}
		}
		return t.block()
	}
	if err := t.children(outside); err != nil || begun {
		return err
	}
	return begin()
}

func (t *tei) block() error {
	if t.marked {
		return t.children(t.inBody)
	}
	if err := t.flush(); err != nil {
		return err
	}
	if err := t.children(t.inBody); err != nil {
		return err
	}
	return t.flush()
}

func (t *tei) inBody(token xml.Token) error {
	e, opens := token.(xml.StartElement)
	if text, isText := token.(xml.CharData); isText {
		return t.write(text)
	} else if !opens {
		return nil
	}
	switch name := e.Name.Local; {
	case name == "gap":
		return cmp.Or(t.write([]byte(" ")), t.skip())
	case notRunningText[name]:
		return t.skip()
	case teiBlocks[name]:
		return t.block()
	case name == "s" && !t.marked:
		if err := t.flush(); err != nil {
			return err
		}
		t.marked = true
		if err := t.children(t.inBody); err != nil {
			return err
		}
		defer func() { t.marked = false }()
		return t.flush()
	case name == "w" || name == "pc" || name == "choice":
		n, err := t.node(e)
		if err != nil {
			return err
		}
		return t.held(n)
	case name == "lb" || name == "pb" || name == "cb" || name == "l" || name == "space":
		t.breakLine(attributeOf(e, "break") == "no")
	}
	err := t.children(t.inBody)
	if e.Name.Local == "l" {
		t.breakLine(false)
	}
	return err
}

// write adds running text, with one space or line break for each stretch of white space.
func (t *tei) write(text []byte) error {
	for _, c := range text {
		last := len(t.text) - 1
		switch {
		case c > ' ':
			t.text, t.joinsNext = append(t.text, c), false
		case t.joinsNext:
		case last < 0 || t.text[last] > ' ':
			t.text, last = append(t.text, ' '), last+1
			fallthrough
		default:
			if c == '\n' && !t.Rules.Tokenized {
				t.text[last] = '\n'
			}
		}
	}
	if len(t.text) > textfile.MaxRecord {
		return textfile.TooLong(t.file.Name, t.line())
	}
	return nil
}

// breakLine leaves a hyphen at the line's end for the tokeniser to judge.
func (t *tei) breakLine(inWord bool) {
	if inWord {
		t.text = bytes.TrimRight(t.text, " \n")
	}
	if !inWord || bytes.HasSuffix(t.text, []byte("-")) || bytes.HasSuffix(t.text, []byte("¬")) {
		t.joinsNext = false
		_ = t.write([]byte("\n")) // the next text meets the limit
	}
	t.joinsNext = t.joinsNext || inWord
}

// chosen returns the content of an element that belongs to the text.
func chosen(n *node) (content []any) {
	var best *node
	for _, item := range n.content {
		child, isNode := item.(*node)
		switch {
		case n.Name.Local != "choice" && (!isNode || !notRunningText[child.Name.Local]):
			content = append(content, item)
		case n.Name.Local == "choice" && isNode && (best == nil || inChoice[best.Name.Local]):
			best, content = child, []any{child}
		}
	}
	return content
}

// held adds an element that was read whole.
func (t *tei) held(n *node) error {
	if n.Name.Local == "w" || n.Name.Local == "pc" && (len(t.sentence.words) > 0 || len(bytes.TrimSpace(t.text)) == 0 && t.spaced) {
		return t.word(n)
	}
	if n.Name.Local == "lb" {
		t.breakLine(attributeOf(n.StartElement, "break") == "no")
	}
	for _, item := range chosen(n) {
		var err error
		if child, isNode := item.(*node); isNode {
			err = t.held(child)
		} else {
			err = t.write([]byte(item.(string)))
		}
		if err != nil {
			return err
		}
	}
	return nil
}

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
	t.joinsNext = join == "right" || join == "both"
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

// looseWords takes the text that stands between marked words for words too.
func (t *tei) looseWords() error {
	for i, form := range strings.Fields(string(t.text)) {
		if err := t.pushWord(word{form: form, glued: i == 0 && t.text[0] > ' '}); err != nil {
			return err
		}
	}
	t.text = t.text[:0]
	return nil
}

func (t *tei) flush() error {
	if t.joinsNext = false; len(t.sentence.words) > 0 {
		if err := t.looseWords(); err != nil {
			return err
		}
		return t.addSentence(&t.sentence, "")
	}
	text := string(bytes.TrimSpace(t.text))
	if t.text = t.text[:0]; text == "" {
		return nil
	}
	if t.Rules.Token.Lemmas() {
		t.Unlemmatised += int64(len(strings.Fields(text)))
	}
	return t.add(tokenise.Passage{Text: text + "\n", Single: t.marked})
}
