package corpus

import (
	"bufio"
	"bytes"
	"cmp"
	"encoding/xml"
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strings"
	"unicode"

	"lexshift/internal/input/metadata"
	"lexshift/internal/input/textfile"
	"lexshift/internal/input/tokenise"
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
	notRunningText = setOf("note fw del figure gap rdg rdgGrp wit witDetail desc index interpGrp linkGrp spanGrp metamark surplus am formula")
	teiBlocks      = setOf("p ab head div div1 div2 div3 div4 div5 div6 div7 lg list item table row cell sp speaker stage u " +
		"opener closer salute signed dateline byline epigraph argument trailer label postscript floatingText listBibl castList castItem")
	// setApart are inside a line, but no part of the word beside them.
	setApart = setOf("bibl role roleDesc actor")
	// inChoice gives way to the corrected, regular or expanded form beside it.
	inChoice = setOf("sic orig abbr")
)

// tei is the state of a TEI file being read.
type tei struct {
	*xmlReader
	text       []byte // running text since the last word or block
	sentence   sentence
	marked     bool // inside <s>
	joinsNext  bool // no space comes before what follows
	inLostWord bool // the letters that follow belong to a word that was left out
	spaced     bool // whether white space has stood between words, so that its absence means something
}

func readTEI(s *source) error {
	return s.open(func(content *bufio.Reader) error { return parseTEI(s, content) })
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
			facts.Title, facts.Date, facts.From, facts.Rival = own.Title, own.Date, own.From, own.Rival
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
		return cmp.Or(t.gap(e), t.skip())
	case name == "g" && strings.Contains(attributeOf(e, "ref"), "EOL"): // the Text Creation Partnership's hyphen at a line's end
		t.breakLine(true)
		return t.skip()
	case setApart[name]:
		_ = t.write([]byte(" ")) // the next text meets the limit
		return cmp.Or(t.children(t.inBody), t.write([]byte(" ")))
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
	case name == "w" || name == "pc" || name == "choice" || name == "app" || name == "subst":
		n, err := t.node(e)
		if err != nil {
			return err
		}
		return t.held(n)
	case name == "lb" || name == "pb" || name == "cb" || name == "l" || name == "space" || attributeOf(e, "break") != "":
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
	if t.inLostWord {
		text = bytes.TrimLeftFunc(text, isLetterOrMark)
		t.inLostWord = len(text) == 0 || t.joinsNext && len(bytes.TrimSpace(text)) == 0
	}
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

// breakLine leaves a hyphen at the line's end for the tokeniser to judge. After a break inside a word, others part nothing.
func (t *tei) breakLine(inWord bool) {
	if t.joinsNext && len(t.text) > 0 {
		return
	}
	hyphenated := false
	if inWord {
		t.text = bytes.TrimRight(t.text, " \n")
		if bare := bytes.TrimRight(t.text, "-¬⸗="); len(bare) < len(t.text) {
			t.text, hyphenated = append(bare, '-'), true
		}
	}
	if !inWord || hyphenated {
		t.joinsNext = false
		_ = t.write([]byte("\n")) // the next text meets the limit
	}
	t.joinsNext = t.joinsNext || inWord
}

func isLetterOrMark(r rune) bool { return unicode.IsLetter(r) || unicode.IsMark(r) }

var lostLetters = regexp.MustCompile(`(?i)letter|char`)

// gap stands for what the transcriber could not read or left out. Where that is letters, the rest of their word goes too,
// since its pieces would pass for words.
func (t *tei) gap(e xml.StartElement) error {
	size := attributeOf(e, "unit") + attributeOf(e, "extent")
	if !lostLetters.MatchString(size) && (size != "" || !listed("illegible damage damaged lost", attributeOf(e, "reason"))) {
		return t.write([]byte(" "))
	}
	if !t.inLostWord {
		t.text = append(bytes.TrimRightFunc(t.text, isLetterOrMark), "[…]"...)
		t.Illegible++
	}
	t.inLostWord, t.joinsNext = true, false
	return nil
}

// chosen returns the content of an element that belongs to the text.
func chosen(n *node) (content []any) {
	switch children := n.children(); n.Name.Local {
	case "choice":
		if at := slices.IndexFunc(children, func(child *node) bool { return !inChoice[child.Name.Local] }); at >= 0 {
			return []any{children[at]}
		} else if children != nil {
			return []any{children[len(children)-1]}
		}
		return nil
	case "app":
		// The editor's reading, else the first witness's. One that points to its words stands beside the text and not in it.
		if reading := cmp.Or(n.first("lem"), n.first("rdg")); reading != nil && (reading.Name.Local == "lem" || attributeOf(n.StartElement, "from", "loc") == "") {
			return []any{reading}
		}
		return nil
	}
	for _, item := range n.content {
		if child, isNode := item.(*node); isNode && (child.Name.Local == "gap" || !notRunningText[child.Name.Local]) || !isNode && n.Name.Local != "subst" {
			content = append(content, item)
		}
	}
	return content
}

// held adds an element that was read whole.
func (t *tei) held(n *node) error {
	if n.Name.Local == "w" || n.Name.Local == "pc" && (len(t.sentence.words) > 0 || len(bytes.TrimSpace(t.text)) == 0 && t.spaced) {
		return t.word(n)
	}
	switch name := n.Name.Local; {
	case name == "gap":
		return t.gap(n.StartElement)
	case name == "lb" || name == "pb" || name == "l" || teiBlocks[name]:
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

func (t *tei) flush() error {
	if t.joinsNext, t.inLostWord = false, false; len(t.sentence.words) > 0 {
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
