package corpus

import (
	"bufio"
	"encoding/xml"
	"errors"
	"fmt"
	"html"
	"io"
	"maps"
	"regexp"
	"slices"
	"strings"

	"lexshift/internal/input/textfile"
)

// maxNesting is far above real markup, which seldom passes 20.
const maxNesting = 1000

var (
	errNesting = fmt.Errorf("elements are nested more than %d deep, which is the limit; check that each one is closed", maxNesting)
	errLong    = errors.New("past the limit of a record")

	// Only short entities of plain text are taken, so that none can expand without bound or read another file.
	entityDeclaration = regexp.MustCompile(`<!ENTITY\s+([\w.-]+)\s+(?:"((?:[^"&<]|&#\w+;){0,200})"|'((?:[^'&<]|&#\w+;){0,200})')\s*>`)
)

// xmlReader yields the tokens of a file within the limits, and words its errors.
type xmlReader struct {
	*source
	decoder      *xml.Decoder
	budget       *budget
	nested       []xml.StartElement // the open elements, the outermost first
	declarations string             // the document type, with its entities
}

// budget is a reader that fails once a record has taken more than its limit.
type budget struct {
	io.Reader
	used int
}

func (b *budget) Read(p []byte) (int, error) {
	if b.used > textfile.MaxRecord {
		return 0, errLong
	}
	n, err := b.Reader.Read(p)
	b.used += n
	return n, err
}

func newXMLReader(s *source, content *bufio.Reader) *xmlReader {
	start, _ := content.Peek(1)
	// A byte-order mark or --encoding outranks the declaration, which editors leave as it was.
	decoded := !s.Encoding.IsDefault() || len(start) == 1 && start[0] >= 0xEF
	x := &xmlReader{source: s, budget: &budget{Reader: s.Encoding.Decode(content)}}
	x.decoder = xml.NewDecoder(x.budget)
	x.decoder.Entity = xml.HTMLEntity
	x.decoder.CharsetReader = func(label string, rest io.Reader) (io.Reader, error) {
		if decoded || strings.HasPrefix(strings.ToLower(label), "utf") {
			return rest, nil
		}
		declared, err := textfile.ParseEncoding(label)
		return declared.Decode(rest), err
	}
	return x
}

func (x *xmlReader) line() int {
	line, _ := x.decoder.InputPos()
	return line
}

// next returns nil at the end of the file.
func (x *xmlReader) next() (xml.Token, error) {
	token, err := x.decoder.Token()
	x.budget.used = 0
	switch t := token.(type) {
	case xml.StartElement:
		if x.nested = append(x.nested, t); len(x.nested) > maxNesting {
			return nil, x.errorAt(x.line(), "%w", errNesting)
		}
	case xml.EndElement:
		x.nested = x.nested[:len(x.nested)-1]
	case xml.Directive:
		x.declarations += string(t)
		for i, m := range entityDeclaration.FindAllSubmatch(t, -1) {
			if i == 0 {
				x.decoder.Entity = maps.Clone(x.decoder.Entity)
			}
			x.decoder.Entity[string(m[1])] = html.UnescapeString(string(m[2]) + string(m[3]))
		}
	}
	syntax, isSyntax := errors.AsType[*xml.SyntaxError](err)
	switch {
	case err == nil || errors.Is(err, io.EOF):
		return token, nil
	case errors.Is(err, errLong):
		return nil, textfile.TooLong(x.file.Name, x.line())
	case !isSyntax:
		return nil, textfile.Unreadable(x.file.Name, err)
	case strings.Contains(syntax.Msg, "UTF-8") || strings.Contains(syntax.Msg, "U+0000"):
		return nil, x.errorAt(syntax.Line, "the bytes are not UTF-8; save the file as UTF-8, or name its encoding, as in --encoding windows-1252")
	case x.isDeclared(syntax.Msg):
		return nil, x.errorAt(syntax.Line, "the entity %.60s is declared, but not as plain text of at most 200 characters, which is the limit; write its text in its place", entity.FindString(syntax.Msg))
	case strings.Contains(syntax.Msg, "entity"):
		return nil, x.errorAt(syntax.Line, "%.100s; write the character itself, or &amp; for an ampersand. An entity must be declared in the file as short, plain text", syntax.Msg)
	}
	return nil, x.errorAt(syntax.Line, "the XML is not well formed (%.100s); mend it there", syntax.Msg)
}

// isWithin reports whether the element that has just opened lies right inside some others, given from the outermost.
func (x *xmlReader) isWithin(names ...string) bool {
	outer := x.nested[max(0, len(x.nested)-1-len(names)) : len(x.nested)-1]
	return slices.EqualFunc(outer, names, func(e xml.StartElement, name string) bool { return e.Name.Local == name })
}

// isDeclared reports whether a message of the decoder names an entity that the file declares.
func (x *xmlReader) isDeclared(message string) bool {
	name := strings.Trim(entity.FindString(message), "&;")
	return name != "" && regexp.MustCompile(`<!ENTITY\s+`+regexp.QuoteMeta(name)+`\s`).MatchString(x.declarations)
}

// children calls visit for each token inside the element that has just opened. Visit must read each child element to its end.
func (x *xmlReader) children(visit func(xml.Token) error) error {
	for {
		token, err := x.next()
		if _, ends := token.(xml.EndElement); err != nil || token == nil || ends {
			return err
		}
		if err := visit(token); err != nil {
			return err
		}
	}
}

// skip reads to the end of the element that has just opened.
func (x *xmlReader) skip() error {
	return x.children(func(token xml.Token) error {
		if _, opens := token.(xml.StartElement); opens {
			return x.skip()
		}
		return nil
	})
}

// node is an element held whole, for the small parts of a file that are not read in order.
type node struct {
	xml.StartElement
	content []any // of string and *node
	// These say whether --keep-element, --skip-element and --date-element pick it.
	isKept, isSkipped, isDate bool
}

func (x *xmlReader) node(start xml.StartElement) (*node, error) {
	return x.nodeWithin(start, x.decoder.InputOffset()+textfile.MaxRecord)
}

func (x *xmlReader) nodeWithin(start xml.StartElement, limit int64) (*node, error) {
	n := &node{StartElement: start}
	n.isKept, n.isSkipped, n.isDate = x.KeptElements.pick(x.nested), x.SkippedElements.pick(x.nested), x.DateElement.pick(x.nested)
	return n, x.children(func(token xml.Token) (err error) {
		switch t := token.(type) {
		case xml.CharData:
			n.content = append(n.content, string(t))
		case xml.StartElement:
			var child *node
			child, err = x.nodeWithin(t, limit)
			n.content = append(n.content, child)
		}
		if err == nil && x.decoder.InputOffset() > limit {
			return textfile.TooLong(x.file.Name, x.line())
		}
		return err
	})
}

func attributeOf(e xml.StartElement, names ...string) string {
	for _, name := range names {
		for _, a := range e.Attr {
			if a.Name.Local == name && a.Value != "" {
				return a.Value
			}
		}
	}
	return ""
}

// find returns the elements of a name below n, in order, and not those inside them or inside notes. A nil node has none.
func (n *node) find(name string) (found []*node) {
	if n == nil {
		return nil
	}
	for _, item := range n.content {
		if child, ok := item.(*node); ok && child.Name.Local == name {
			found = append(found, child)
		} else if ok && child.Name.Local != "note" {
			found = append(found, child.find(name)...)
		}
	}
	return found
}

// children returns the elements right inside n.
func (n *node) children() (all []*node) {
	for _, item := range n.content {
		if child, ok := item.(*node); ok {
			all = append(all, child)
		}
	}
	return all
}

// first follows a path of names, and returns nil where it ends early.
func (n *node) first(path ...string) *node {
	for _, name := range path {
		n = append(n.find(name), nil)[0]
	}
	return n
}

func (n *node) text() string {
	if n == nil {
		return ""
	}
	var text strings.Builder
	for _, item := range n.content {
		if child, ok := item.(*node); !ok {
			text.WriteString(item.(string))
		} else if child.Name.Local != "note" && child.Name.Local != "idno" {
			if strings.HasSuffix(strings.ToLower(child.Name.Local), "name") {
				text.WriteByte(' ')
			}
			text.WriteString(child.text())
		}
	}
	return text.String()
}
