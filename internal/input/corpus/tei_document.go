package corpus

import (
	"bufio"
	"cmp"
	"encoding/xml"
	"fmt"
	"maps"
	"strings"

	"lexshift/internal/input/date"
	"lexshift/internal/input/metadata"
	"lexshift/internal/input/tokenise"
)

func readTEI(s *source) error {
	return s.open(func(content *bufio.Reader) error { return parseTEI(s, content) })
}

func isTEIRoot(name string) bool { return name == "TEI" || name == "TEI.2" || name == "teiCorpus" }

func parseTEI(s *source, content *bufio.Reader) error {
	t := tei{xmlReader: newXMLReader(s, content)}
	roots := 0
	err := t.children(func(token xml.Token) error {
		start, opens := token.(xml.StartElement)
		switch name := start.Name.Local; {
		case !opens:
			return nil
		case !isTEIRoot(name) && s.Format == "":
			return notText{"XML that is not TEI", fmt.Sprintf("its root is <%s>. If its text is in a <body>, add --input-format tei, and if it has a word on each "+
				"line between its tags, vrt. Else convert it to TEI, CoNLL-U or a table", name)}
		}
		roots++
		return t.document(start, nil, roots == 1)
	})
	if err == nil && roots == 0 {
		return fmt.Errorf("%s holds no XML; for plain text, add --input-format text", s.file.Name)
	}
	return err
}

// teiDocument is what is known so far of a TEI or teiCorpus element.
type teiDocument struct {
	teiDates
	epiDoc
	id        string
	isWhole   bool // whether it is all that its file holds
	facts     metadata.Facts
	begun     *Document
	bytesIn   map[tokenise.Language]int // of its text so far
	hasOthers bool                      // whether it holds other documents, and so is none itself
	hasText   bool
}

// document reads a TEI or teiCorpus element. Its texts inherit the fields of the corpus's header, but not its date or title.
func (t *tei) document(start xml.StartElement, inherited map[string]string, isWhole bool) error {
	outer := t.current
	defer func() { t.current = outer }()
	d := &teiDocument{id: attributeOf(start, "id"), isWhole: isWhole, facts: metadata.Facts{Meta: maps.Clone(inherited)}}
	d.languages = []string{attributeOf(start, "lang"), string(t.Rules.Language)}
	d.bytesIn = map[tokenise.Language]int{}
	t.current = d
	err := t.children(t.outsideBody)
	if err == nil && !d.hasOthers {
		err = cmp.Or(t.beginDocument(), t.endEditions())
	}
	if d.begun != nil { // a <standOff> may follow the text, and a preview stops within it
		d.choose(t.Options, &d.facts)
		d.facts.Set(tokenise.LanguageField, d.mainLanguage())
		d.begun.Content = d.facts
		if d.hasEdition && d.begun.Record.Name.Date.Day == 0 && d.isAncient() { // it is named for its number in a collection, as in bgu.8.1764
			d.begun.Record.Name.Date = date.Date{}
		}
	}
	return err
}

func (t *tei) beginDocument() (err error) {
	d := t.current
	if d.begun != nil {
		return nil
	}
	label := cmp.Or(d.id, fmt.Sprint(t.documents+1))
	if d.isWhole {
		label = ""
	}
	d.begun, err = t.begin(d.id, label)
	return err
}

func (t *tei) outsideBody(token xml.Token) error {
	e, opens := token.(xml.StartElement)
	if !opens {
		return nil
	}
	d := t.current
	switch name := e.Name.Local; {
	case isTEIRoot(name):
		d.hasOthers = true
		return t.document(e, d.facts.Meta, false)
	case name == "teiHeader":
		header, err := t.node(e)
		if err == nil {
			addHeaderFields(&d.facts, header)
			d.addHeader(header)
		}
		return err
	case name == "event" && t.isWithin("standOff", "listEvent"):
		event, err := t.node(e)
		if err == nil {
			d.addEvent(event)
			d.addAsked(event)
		}
		return err
	case name == "body" || name == "front" || name == "back":
		return t.inBody(e)
	case t.KeptElements.pick(t.nested):
		return t.block(name)
	}
	t.noteLanguage(e)
	if n, err := t.dating(e); n != nil || err != nil {
		return err
	}
	return t.children(t.outsideBody)
}

// noteLanguage takes the xml:lang of the innermost element before the first words for the language of the text.
func (t *tei) noteLanguage(e xml.StartElement) {
	if d := t.current; !d.hasText && (e.Name.Local == "text" || e.Name.Local == "body" || strings.HasPrefix(e.Name.Local, "div")) {
		if language := attributeOf(e, "lang"); language != "" {
			d.languages = []string{language}
		}
	}
}

// dating takes the date of an element that has just opened, if it is a title page's or the first that --date-element picks.
// Where that needs the element's content, it reads the element and returns it.
func (t *tei) dating(e xml.StartElement) (n *node, err error) {
	d := t.current
	isAsked := len(d.asked) == 0 && t.DateElement.pick(t.nested)
	onTitlePage := e.Name.Local == "docDate" && !d.hasText
	if !isAsked && !onTitlePage {
		return nil, nil
	}
	dated := &node{StartElement: e, isDate: isAsked}
	if _, known := dateOf(dated); !known {
		if n, err = t.node(e); err != nil {
			return nil, err
		}
		dated = n
	}
	d.addAsked(dated)
	if onTitlePage {
		d.add(metadata.Edition, "the title page", dated)
	}
	return n, nil
}
