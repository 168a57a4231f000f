package corpus

import (
	"bytes"
	"cmp"
	"encoding/xml"
	"regexp"
	"slices"
	"strings"
	"unicode"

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
	// notRunningText is what an editor, a printer or the author's eraser added, and what a play has beside its speeches.
	notRunningText = setOf("note fw del figure gap rdg rdgGrp wit witDetail desc index interpGrp linkGrp spanGrp metamark surplus am formula " +
		"front back trailer speaker stage castList castGroup castItem set camera sound view tech")
	teiBlocks = setOf("body front back p ab head div div1 div2 div3 div4 div5 div6 div7 lg list item table row cell sp speaker stage u set " +
		"opener closer salute signed dateline byline epigraph argument trailer label postscript floatingText listBibl castList castItem " +
		"camera sound view tech titlePart docAuthor docImprint")
	// asides are blocks if they are kept. Otherwise they go without a trace, since they may stand inside a word.
	asides = setOf("note fw figure desc")
	// setApart are inside a line, but no part of the word beside them.
	setApart = setOf("bibl role roleDesc actor")
	// inChoice gives way to the corrected, regular or expanded form beside it.
	inChoice = setOf("sic orig abbr")
)

// tei is the state of a TEI file being read.
type tei struct {
	*xmlReader
	current    *teiDocument
	text       []byte // running text since the last word or block
	sentence   sentence
	marked     bool // inside <s>
	joinsNext  bool // no space comes before what follows
	inLostWord bool // the letters that follow belong to a word that was left out
	spaced     bool // whether white space has stood between words, so that its absence means something
	inSpeech   bool // inside <sp>
	// interrupted says that a stage direction has come since the last words, so that the next paragraph of the speech goes on with their sentence.
	interrupted bool

	foreign [][2]int                     // the bytes of text that are marked as in another language
	bases   map[string]tokenise.Language // of the language tags that have been met
}

// block reads an element that begins and ends sentences.
func (t *tei) block(name string) error {
	if err := t.beginDocument(); err != nil {
		return err
	}
	if t.marked {
		return t.children(t.inBody)
	}
	mayGoOn := t.inSpeech && (name == "p" || name == "lg" || name == "ab")
	if !mayGoOn || !t.interrupted {
		if err := t.flush(); err != nil {
			return err
		}
	}
	if name == "sp" {
		defer func(before bool) { t.inSpeech = before }(t.inSpeech)
		t.inSpeech = true
	}
	if err := t.children(t.inBody); err != nil {
		return err
	}
	if mayGoOn {
		return t.write([]byte("\n"))
	}
	return t.flush()
}

// isLeftOut reports whether the element that has just opened is no running text.
func (t *tei) isLeftOut(e xml.StartElement) bool {
	isKept, isSkipped := t.KeptElements.pick(t.nested), t.SkippedElements.pick(t.nested)
	if isKept || isSkipped {
		return !isKept
	}
	switch name := e.Name.Local; name {
	case "head":
		return actsAndScenes[strings.ToLower(attributeOf(t.parent(), "type"))]
	case "label": // the Text Creation Partnership's number of a verse or a line
		return attributeOf(e, "type") == "milestone"
	case "div":
		return t.current.isEditorsDivision(e)
	default:
		return notRunningText[name] && name != "gap"
	}
}

// leaveOut reads past an element and counts it. The sentence around it goes on.
func (t *tei) leaveOut(e xml.StartElement) error {
	name := e.Name.Local
	hasWords, err := t.passOver(e)
	if hasWords && (name == "div" || name == "label") && attributeOf(e, "type") != "" {
		t.LeftOut[name+"[type="+attributeOf(e, "type")+"]"]++
	} else if hasWords {
		t.LeftOut[name]++
	}
	if teiBlocks[name] || setApart[name] {
		t.interrupted = t.interrupted || name == "stage"
		return cmp.Or(err, t.write([]byte(" ")))
	}
	return err
}

// passOver reads to the end of an element, and takes from it only a date and the elements that --keep-element picks.
func (t *tei) passOver(e xml.StartElement) (hasWords bool, err error) {
	if n, err := t.dating(e); n != nil || err != nil {
		return true, err
	}
	err = t.children(func(token xml.Token) error {
		switch inner := token.(type) {
		case xml.CharData:
			hasWords = hasWords || bytes.ContainsFunc(inner, unicode.IsLetter)
		case xml.StartElement:
			if t.KeptElements.pick(t.nested) {
				return t.block(inner.Name.Local)
			}
			innerWords, err := t.passOver(inner)
			hasWords = hasWords || innerWords
			return err
		}
		return nil
	})
	return hasWords, err
}

func (t *tei) inBody(token xml.Token) error {
	e, opens := token.(xml.StartElement)
	if text, isText := token.(xml.CharData); isText {
		return t.write(text)
	} else if !opens {
		return nil
	}
	if t.isLeftOut(e) {
		return t.leaveOut(e)
	}
	t.noteLanguage(e)
	if n, err := t.dating(e); err != nil {
		return err
	} else if n != nil {
		return t.held(n)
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
	case name == "div" && attributeOf(e, "type") == "edition":
		return t.edition(e)
	case name == "head" && t.parent().Name.Local == "body" && attributeOf(e, "lang") != "":
		return t.bodyHeading(e)
	case teiBlocks[name] || asides[name]:
		return t.block(name)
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
	case name == "supplied" && t.opensHeading():
		return t.suppliedHeading(e)
	case name == "w" || name == "pc" || name == "choice" || name == "app" || name == "subst" || name == "expan":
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
	defer t.markWritten(len(t.text))
	for _, c := range text {
		last := len(t.text) - 1
		switch {
		case c > ' ':
			t.text, t.joinsNext = append(t.text, c), false
			t.interrupted, t.current.hasText = false, true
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
	children := slices.DeleteFunc(n.children(), func(child *node) bool { return child.isSkipped })
	if at := slices.IndexFunc(children, func(child *node) bool { return child.isKept }); at >= 0 && listed("choice app subst", n.Name.Local) {
		return []any{children[at]}
	}
	switch n.Name.Local {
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
	// White space between the parts of an expansion or a substitution only lays out the file.
	isOneWord := n.Name.Local == "subst" || n.Name.Local == "expan"
	for _, item := range n.content {
		if child, isNode := item.(*node); !isNode {
			if text := item.(string); !isOneWord || strings.TrimSpace(text) != "" || text == " " && n.Name.Local == "expan" {
				content = append(content, item)
			}
		} else if name := child.Name.Local; child.isKept || !child.isSkipped && (name == "gap" || !notRunningText[name]) {
			content = append(content, item)
		}
	}
	return content
}

// held adds an element that was read whole.
func (t *tei) held(n *node) error {
	t.nested = append(t.nested, n.StartElement) // it is open again, for its language
	defer func() { t.nested = t.nested[:len(t.nested)-1] }()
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
	text, foreign := string(bytes.TrimSpace(t.text)), t.foreign
	trimmed := len(t.text) - len(bytes.TrimLeftFunc(t.text, unicode.IsSpace))
	for i, mark := range foreign {
		foreign[i] = [2]int{mark[0] - trimmed, mark[1] - trimmed}
	}
	if t.text, t.foreign = t.text[:0], nil; text == "" {
		return nil
	}
	if t.Rules.Token.Lemmas() {
		t.Unlemmatised += int64(len(strings.Fields(text)))
	}
	return t.add(tokenise.Passage{Text: text + "\n", Single: t.marked, Foreign: foreign})
}
