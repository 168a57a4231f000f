package corpus

import (
	"slices"
	"strconv"
	"strings"

	"lexshift/internal/input/metadata"
	"lexshift/internal/input/textfile"
)

// conllu is the state of a CoNLL-U file being read.
type conllu struct {
	*source
	columns  []string
	sentence sentence
	text     string
	glued    bool // whether the last token had SpaceAfter=No
	lastPart int  // the id at which the open multi-word token ends

	id        string
	fields    fields
	line      int  // of the last comment that gave a field
	wantsNext bool // whether the next sentence opens a document
}

func readCoNLLU(s *source, lines *textfile.Lines) error {
	c := conllu{source: s, wantsNext: true, columns: strings.Fields("ID FORM LEMMA UPOS XPOS FEATS HEAD DEPREL DEPS MISC")}
	for line, ok := lines.Next(); ok; line, ok = lines.Next() {
		var err error
		if line = strings.TrimSpace(line); line != "" && line[0] != '#' {
			err = c.token(line, lines.Number)
		} else if err = c.endSentence(); line != "" {
			c.comment(line[1:], lines.Number)
		}
		if err != nil {
			return err
		}
	}
	return c.endSentence()
}

// comment takes fields from "# meta::author = X" and "# date = X", and from any other between newdoc and its first sentence's id.
func (c *conllu) comment(text string, line int) {
	key, value, assigns := strings.Cut(text, "=")
	key, value = strings.TrimSpace(key), strings.TrimSpace(value)
	name, isField := strings.CutPrefix(key, "meta::")
	if rest, found := strings.CutPrefix(key, "newdoc"); found && (rest == "" || rest[1:] == "id") {
		if !c.wantsNext { // fields may stand above the first newdoc
			c.fields = fields{}
		}
		c.id, c.wantsNext = value, true
		return
	} else if found {
		name, isField = rest[1:], true
	}
	switch isDate := metadata.IsDateName(name) || c.Dates.Names(name); {
	case key == "text":
		c.text = value
	case key == "global.columns":
		c.columns = strings.Fields(value)
	case !assigns || strings.HasPrefix(key, "global.") || strings.HasPrefix(key, "text_") || strings.HasPrefix(key, "newpar") || key == "sent_id":
	case isDate && c.fields.get(name) != value, isField && c.wantsNext, c.wantsNext && c.id != "" && c.text == "":
		c.fields.set(name, value)
		c.line, c.wantsNext = line, true
	}
}

func (c *conllu) token(line string, number int) error {
	cells := strings.Split(line, "\t")
	if len(cells) == 1 { // an editor has turned the tabs into spaces
		cells = strings.Fields(line)
	}
	cell := func(name string) string {
		if at := slices.Index(c.columns, name); at >= 0 && at < len(cells) {
			return strings.TrimSpace(cells[at])
		}
		return ""
	}
	firstText, lastText, isRange := strings.Cut(cell("ID"), "-")
	whole, _, isEmptyNode := strings.Cut(firstText, ".")
	id, err := strconv.Atoi(whole)
	if err != nil || len(cells) != len(c.columns) {
		return c.errorAt(number, "expected a CoNLL-U token: a number and %d more columns, with tabs between them. For another format, see --input-format", len(c.columns)-1)
	}
	w := word{form: cell("FORM"), lemma: cell("LEMMA"), tag: cell("UPOS"), glued: c.glued}
	if w.tag == "_" {
		w.tag = cell("XPOS")
	}
	switch {
	case isEmptyNode:
		return nil
	case id < 1:
		return c.errorAt(number, "%q is not the number of a word; CoNLL-U numbers the words of a sentence from 1", cell("ID"))
	case id <= c.lastPart:
		contraction := &c.sentence.words[len(c.sentence.words)-1]
		contraction.parts = append(contraction.parts, w)
		if id == c.lastPart {
			c.lastPart = 0
		}
		return nil
	case id == 1: // also where the empty line between sentences is lost
		if err := c.endSentence(); err != nil {
			return err
		}
	}
	if isRange {
		if c.lastPart, err = strconv.Atoi(lastText); err != nil || c.lastPart < id || c.lastPart > id+100 {
			return c.errorAt(number, "%q is not a range of words, such as 3-4", cell("ID"))
		}
		w.lemma = ""
	}
	c.glued = strings.Contains(cell("MISC"), "SpaceAfter=No")
	return c.push(&c.sentence, w, number)
}

func (c *conllu) endSentence() error {
	if len(c.sentence.words) == 0 {
		return nil
	}
	if c.wantsNext {
		d, err := c.beginPart(c.id)
		if err != nil {
			return err
		}
		if err := c.describeFields(d, c.fields, c.line); err != nil {
			return err
		}
	}
	text := c.text
	c.text, c.glued, c.lastPart, c.wantsNext = "", false, 0, false
	return c.addSentence(&c.sentence, text)
}
