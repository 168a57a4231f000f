package corpus

import (
	"html"
	"regexp"
	"slices"
	"strings"

	"lexshift/internal/input/metadata"
	"lexshift/internal/input/textfile"
)

var (
	tagLine   = regexp.MustCompile(`^<(/?)([\pL_][\pL\d_:.-]*)(?: (.*?))?(/?)>$`)
	attribute = regexp.MustCompile(`([\pL\d_:.-]+)\s*=\s*(?:"([^"]*)"|'([^']*)'|([^\s"']+))`)
	entity    = regexp.MustCompile(`&#?\w+;`)
)

const (
	documentElements = "text doc document article speaker speech letter"
	sentenceElements = "s sentence"
	blockElements    = "p paragraph head div u sp"
	inlineElements   = "date time timex timex3 ne name persname placename quote hi"
)

// element is an open structural attribute.
type element struct {
	name   string
	fields fields
	line   int
	inline bool // it marks some words, and so neither is a text nor dates one
}

func (e element) isText() bool { return listed(documentElements, e.name) }

// vertical is the state of a vertical file being read: a token per line, between tags that need not nest.
type vertical struct {
	*source
	columns  tokenColumns
	open     []element
	sentence sentence
	glued    bool

	moved   bool // whether a tag has come since the last token
	between bool // whether an element that is not inline has closed since
	// What tells the open document from the next.
	ownerLine int
	dateText  string
}

func readVertical(s *source, lines *textfile.Lines) error {
	var ahead []string
	for line, ok := lines.Next(); ok; line, ok = lines.Next() {
		if ahead = append(ahead, line); len(ahead) == sampleLines {
			break
		}
	}
	v := vertical{source: s, moved: true, between: true, ownerLine: -1}
	var err error
	if v.columns, err = s.findTokenColumns(ahead); err != nil {
		return err
	}
	for i, line := range ahead {
		if err := v.line(line, i+1); err != nil {
			return err
		}
	}
	for line, ok := lines.Next(); ok; line, ok = lines.Next() {
		if err := v.line(line, lines.Number); err != nil {
			return err
		}
	}
	return v.addSentence(&v.sentence, "")
}

func isRemark(line string) bool {
	return (strings.HasPrefix(line, "<?") || strings.HasPrefix(line, "<!")) && strings.HasSuffix(line, ">")
}

func unescape(text string) string {
	if !strings.Contains(text, "&") {
		return text
	}
	return entity.ReplaceAllStringFunc(text, html.UnescapeString)
}

func (v *vertical) line(line string, number int) error {
	switch line = strings.TrimSpace(line); {
	case line == "" && !v.inSentence():
		return v.addSentence(&v.sentence, "")
	case line == "" || isRemark(line):
		return nil
	case line[0] == '<':
		if m := tagLine.FindStringSubmatch(line); m != nil {
			return v.tag(strings.ToLower(m[2]), m[3], m[1] != "", m[4] != "", number)
		}
		if !strings.Contains(line, "\t") && strings.Contains(line, " ") {
			return v.errorAt(number, "a tag of a vertical file must stand whole and alone on its line. For another format, see --input-format")
		}
	}
	w := v.columns.word(strings.Split(line, "\t"))
	w.glued = v.glued
	if v.glued = false; v.sentence.endsBefore(w.form) && !v.inSentence() {
		if err := v.addSentence(&v.sentence, ""); err != nil {
			return err
		}
	}
	if v.moved {
		if err := v.enterDocument(); err != nil {
			return err
		}
	}
	return v.push(&v.sentence, w, number)
}

func (v *vertical) inSentence() bool {
	return slices.ContainsFunc(v.open, func(e element) bool { return e.name == "s" || e.name == "sentence" })
}

func (v *vertical) tag(name, attributes string, closes, empty bool, line int) error {
	if v.glued = v.glued || name == "g"; empty || name == "g" {
		return nil
	}
	v.moved = true
	// An element that opens again has ended, whether or not the file says so.
	if at := slices.IndexFunc(v.open, func(e element) bool { return e.name == name }); at >= 0 && (closes || name != "div") {
		v.between = v.between || !v.open[at].inline
		v.open = slices.Delete(v.open, at, at+1)
	}
	parent, field, isField := strings.Cut(name, "_") // <text_year 1901>, as cwb-decode writes it
	if at := slices.IndexFunc(v.open, func(e element) bool { return e.name == parent }); isField && at >= 0 {
		if !closes {
			v.open[at].fields.set(field, unescape(attributes))
		}
		return nil
	}
	if !closes {
		e := element{name: name, line: line}
		inSentence := v.inSentence() || !v.between && len(v.sentence.words) > 0 && !v.sentence.endsBefore("A")
		e.inline = !listed(documentElements+" "+sentenceElements+" "+blockElements, name) && (inSentence || listed(inlineElements, name) && slices.ContainsFunc(v.open, element.isText))
		for _, m := range attribute.FindAllStringSubmatch(attributes, -1) {
			e.fields.set(m[1], unescape(m[2]+m[3]+m[4]))
		}
		if v.open = append(v.open, e); len(v.open) > maxNesting {
			return v.errorAt(line, "%w", errNesting)
		}
	}
	if listed(sentenceElements+" "+blockElements, name) {
		return v.addSentence(&v.sentence, "")
	}
	return nil
}

// enterDocument opens a document if the next token has another owner or date than the last.
// The owner is the innermost element that is a text or has a date; it inherits the attributes of those around it.
func (v *vertical) enterDocument() error {
	v.moved, v.between = false, false
	var inherited fields
	var owner element
	var dateText string
	for i, e := range v.open {
		if e.inline {
			continue
		}
		small, dated := listed(sentenceElements+" p paragraph", e.name), false
		for j, name := range e.fields.names {
			if metadata.IsDateName(name) || v.Dates.Names(name) {
				inherited.set(name, e.fields.values[j])
				dated, dateText = true, dateText+e.fields.values[j]+"\n"
			}
		}
		if !small && (dated || listed(documentElements, e.name) || i == 0 && len(e.fields.names) > 0 && len(v.sentence.words) == 0) {
			owner = e
		}
	}
	if owner.line == v.ownerLine && dateText == v.dateText {
		return nil
	}
	for _, e := range v.open {
		for j, name := range e.fields.names {
			if e.line <= owner.line && !e.inline && !metadata.IsDateName(name) && !v.Dates.Names(name) {
				inherited.set(name, e.fields.values[j])
			}
		}
	}
	v.ownerLine, v.dateText = owner.line, dateText
	if err := v.addSentence(&v.sentence, ""); err != nil {
		return err
	}
	d, err := v.beginPart(owner.fields.get("id", "xml:id"))
	if err != nil {
		return err
	}
	return v.describeFields(d, inherited, owner.line)
}
