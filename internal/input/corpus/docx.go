package corpus

import (
	"encoding/xml"
	"slices"
	"strings"

	"lexshift/internal/input/metadata"
)

var (
	// A password turns the zip file into one of Word's older kind.
	brokenWordFile = notText{"a Word file that is damaged, has a password or is of the old kind", "open it in Word, and save it as .docx without a password"}
	oldWordFile    = notText{"a Word file of the old kind", "save it as .docx, as soffice --convert-to docx *.doc does for many"}

	// notWordText holds what was deleted or moved away, properties, the reading aids of ruby, and formulas.
	notWordText = setOf("del moveFrom sectPr sdtPr rt oMath")
	// wordCharacters are the elements that stand for a character.
	wordCharacters = map[string]string{"tab": " ", "ptab": " ", "br": "\n", "cr": "\n", "noBreakHyphen": "-", "sym": " "}
	// generatedFields are those whose result repeats other text of the file, or counts its pages.
	generatedFields = setOf("TOC INDEX PAGE NUMPAGES")
)

// readWord reads the body of a Word file, as it stands with all tracked changes accepted. Headers, footers, comments and notes lie
// in other parts, and so do the dates on which the file was made and saved.
func readWord(s *source) error {
	return s.readParts(brokenWordFile, func(all parts) error {
		relationships, err := all.tree("_rels/.rels")
		if err != nil {
			return err
		}
		main := "word/document.xml"
		for _, r := range relationships.find("Relationship") {
			if strings.HasSuffix(attributeOf(r.StartElement, "Type"), "/officeDocument") {
				main = partPath("", attributeOf(r.StartElement, "Target"))
			}
		}
		part, found := all[main]
		if !found {
			return brokenWordFile
		}
		var w wordText
		err = readXML(part, func(x *xmlReader, root xml.StartElement) error {
			if w.xmlReader = x; root.Name.Local != "document" {
				return brokenWordFile
			}
			return w.elements()
		})
		if err != nil {
			return err
		}
		if slices.ContainsFunc(w.fields, wordField.hides) { // it has hidden all the text after it
			return notText{"a Word file with a field that never ends", "open it in Word, and save it again"}
		}
		if w.embeds {
			return notText{"a Word file with text in an embedded page", "open it in Word, and save it again"}
		}
		if w.hasPictures && strings.TrimSpace(w.text.String()) == "" {
			return onlyPictures
		}
		if w.hasNotes {
			s.noteOnce(notesLeftOut)
		}
		return s.addExtracted(w.text.String(), metadata.Facts{})
	})
}

// wordText collects the text of a Word file's body.
type wordText struct {
	*xmlReader
	text   strings.Builder
	boxes  []string // the text boxes of the open paragraph, which follow it
	fields []wordField
	hidden bool // whether the open run is
	runsOn bool // whether the open paragraph's end was deleted, or it is only a dropped capital

	hasNotes, hasPictures, embeds bool
}

// wordField is an open field: first its code, and then the result that Word shows.
type wordField struct {
	code  string
	shown bool
}

func (f wordField) hides() bool { return !f.shown }

// elements reads those inside the element that has just opened.
func (w *wordText) elements() error {
	return w.children(func(token xml.Token) error {
		if start, opens := token.(xml.StartElement); opens {
			return w.element(start)
		}
		return nil
	})
}

func (w *wordText) element(start xml.StartElement) error {
	switch name := start.Name.Local; name {
	case "p":
		return w.readParagraph()
	case "txbxContent":
		return w.readBox()
	case "AlternateContent":
		return w.readFirstChoice()
	case "t", "instrText", "fldChar", "pPr", "rPr":
		n, err := w.node(start)
		w.take(n)
		return err
	case "r":
		w.hidden = false
	case "footnoteReference", "endnoteReference":
		w.hasNotes = true
	case "drawing", "pict":
		w.hasPictures = true
	case "altChunk":
		w.embeds = true
	default:
		if notWordText[name] {
			return w.skip()
		}
		w.write(wordCharacters[name])
	}
	return w.elements()
}

// take acts on a small element that was read whole.
func (w *wordText) take(n *node) {
	open := len(w.fields) - 1
	switch kind := attributeOf(n.StartElement, "fldCharType"); {
	case n.Name.Local == "t":
		w.write(n.text())
	case n.Name.Local == "pPr":
		frame := n.first("framePr")
		isCapital := frame != nil && listed("drop margin", attributeOf(frame.StartElement, "dropCap"))
		w.runsOn = isCapital || n.first("rPr", "del") != nil
	case n.Name.Local == "rPr":
		w.hidden = slices.ContainsFunc(n.children(), func(property *node) bool {
			return property.Name.Local == "vanish" && !listed("0 false off", attributeOf(property.StartElement, "val"))
		})
	case kind == "begin":
		w.fields = append(w.fields, wordField{})
	case open < 0:
	case kind == "separate":
		name, _, _ := strings.Cut(strings.TrimSpace(w.fields[open].code), " ")
		w.fields[open].shown = !generatedFields[strings.ToUpper(name)]
	case kind == "end":
		w.fields = w.fields[:open]
	case len(w.fields[open].code) < 100:
		w.fields[open].code += n.text()
	}
}

func (w *wordText) write(text string) {
	if text != "" && !w.hidden && !slices.ContainsFunc(w.fields, wordField.hides) {
		w.text.WriteString(text)
	}
}

func (w *wordText) readParagraph() error {
	w.runsOn = false
	if err := w.elements(); err != nil || w.runsOn {
		return err
	}
	w.text.WriteString("\n\n" + strings.Join(w.boxes, ""))
	w.boxes = nil
	return nil
}

// readBox keeps a text box for later, since it may be anchored in the middle of a sentence.
func (w *wordText) readBox() error {
	box := wordText{xmlReader: w.xmlReader}
	err := box.elements()
	w.boxes = append(w.boxes, box.text.String())
	return err
}

// readFirstChoice reads one of the forms in which Word saves the same thing for its older versions.
func (w *wordText) readFirstChoice() error {
	chosen := false
	return w.children(func(token xml.Token) error {
		if _, opens := token.(xml.StartElement); !opens {
			return nil
		}
		if chosen {
			return w.skip()
		}
		chosen = true
		return w.elements()
	})
}
