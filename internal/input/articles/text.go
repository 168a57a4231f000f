package articles

import (
	"slices"
	"strings"

	"lexshift/internal/input/metadata"
)

// Field is something that a file says of a text. Its label is in lower case.
type Field struct{ Label, Value string }

// Text is one text of a file.
type Text struct {
	Fields []Field
	Line   int // at which it begins
	// OneOfMany says that the file has a layout for many texts, and AmongDated that these have dates of their own.
	OneOfMany, AmongDated bool

	body []string
	rest func() (string, bool) // the lines of the body that are yet to be read; nil if there are none
	keys []Field               // that hold for the next text too
}

// Next returns the next line of the text's body, which has no labels and no fields.
func (t *Text) Next() (line string, ok bool) {
	if len(t.body) > 0 {
		line, t.body = t.body[0], t.body[1:]
		return line, true
	}
	if t.rest == nil {
		return "", false
	}
	return t.rest()
}

func (t *Text) find(label string) int {
	return slices.IndexFunc(t.Fields, func(f Field) bool { return f.Label == label })
}

func (t *Text) value(label string) string {
	if at := t.find(label); at >= 0 {
		return t.Fields[at].Value
	}
	return ""
}

// add sets a field. The values of a label that comes again make a list, but the first date stands.
func (t *Text) add(label, value string) {
	if roles[label] == title {
		label = "title"
	}
	switch at := t.find(label); {
	case label == "" || value == "":
	case at < 0:
		t.Fields = append(t.Fields, Field{label, value})
	case !isDate(label, t.Fields[at].Value) && label != "title" && len(t.Fields[at].Value) < longestList:
		t.Fields[at].Value += "; " + value
	}
}

// longestList is the size in bytes at which a list of values is cut.
const longestList = 1 << 14

// addLabelled takes a value for a field or for part of the body, as its label or else its look says.
func (t *Text) addLabelled(label, value string) {
	const mostFields = 200
	if roles[label] == body || roles[label] == unknownRole && isProse(value) && metadata.KindOf(label) == "" && !isDate(label, value) {
		t.body = append(t.body, "", value, "")
	} else if len(t.Fields) >= mostFields && t.find(label) < 0 { // so many labels are the entries of a list
		t.body = append(t.body, "", label+": "+value, "")
	} else {
		t.add(label, value)
	}
}

func (t *Text) isEmpty() bool {
	return !slices.ContainsFunc(t.body, func(text string) bool { return strings.TrimSpace(text) != "" })
}

// finish names the dates, and lets a summary stand for a body that has no more than a headline.
func (t *Text) finish() {
	t.nameDates()
	at := slices.IndexFunc(t.Fields, func(f Field) bool { return roles[f.Label] == summary })
	if at < 0 || t.rest != nil {
		return
	}
	if own := strings.TrimSpace(strings.Join(t.body, "")); len(own) < len(t.Fields[at].Value) && !isProse(own) {
		t.body = append(t.body, "", t.Fields[at].Value)
		t.Fields = slices.Delete(t.Fields, at, at+1)
	}
}

// isEncodedMail reports whether the body is in MIME's parts or encodings, which would pass for words.
func (t *Text) isEncodedMail() bool {
	encoding := strings.ToLower(t.value("content-transfer-encoding"))
	return encoding == "base64" || encoding == "quoted-printable" || strings.HasPrefix(strings.ToLower(t.value("content-type")), "multipart/")
}
