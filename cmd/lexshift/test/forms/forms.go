// Package forms reads a page as a browser without scripts would, so that a test can change its controls and follow its links.
package forms

import (
	"cmp"
	"net/url"
	"slices"
	"strings"

	"golang.org/x/net/html"
)

// Page is what a test needs of a page.
type Page struct {
	Address *url.URL
	Heading string     // its first heading, with the paragraph that follows
	Links   []*url.URL // to the same site
	Forms   []Form     // in its main part, and only those that read
}

// Form is a form with the method GET.
type Form struct {
	Action string // the path to which it is sent
	Fields []Field
}

// Field is a control, a hidden field, or the form's first button.
type Field struct {
	Name, Value string
	Type        string // that of an input, or select, textarea or button
	IsChecked   bool
	Options     []string // the values of a select
}

// Read returns the page that an address gave.
func Read(address *url.URL, body string) Page {
	page := Page{Address: address}
	document, _ := html.Parse(strings.NewReader(body)) // which takes any text
	for node := range document.Descendants() {
		switch {
		case node.Type != html.ElementNode:
		case node.Data == "h1":
			page.Heading = headingOf(node)
		case node.Data == "a":
			if link, err := address.Parse(attribute(node, "href")); err == nil && link.Host == address.Host {
				page.Links = append(page.Links, link)
			}
		case node.Data == "form" && isInMain(node) && !strings.EqualFold(attribute(node, "method"), "post"):
			page.Forms = append(page.Forms, Form{Action: cmp.Or(attribute(node, "action"), address.Path), Fields: fieldsOf(node)})
		}
	}
	return page
}

// Shown returns the values that a reader sees in the controls of the forms that lead back to the page.
func (p Page) Shown() url.Values {
	shown := url.Values{}
	for _, form := range p.Forms {
		for _, field := range form.Fields {
			if form.Action == p.Address.Path && field.IsControl() && field.isSent() {
				shown.Add(field.Name, field.Value)
			}
		}
	}
	return shown
}

// IsControl reports whether a reader can change the field.
func (f Field) IsControl() bool { return f.Type != "hidden" && f.Type != "button" }

// IsBox reports whether the field is ticked, and not typed into or chosen from.
func (f Field) IsBox() bool { return f.Type == "checkbox" || f.Type == "radio" }

// isSent reports whether the field has a place in the form's address. An empty one has none, since the pages take it for absent.
func (f Field) isSent() bool { return f.Name != "" && f.Value != "" && (f.IsChecked || !f.IsBox()) }

// With returns a copy of the form, which has a field in the place of the one at an index.
func (f Form) With(index int, field Field) Form {
	f.Fields = slices.Clone(f.Fields)
	f.Fields[index] = field
	return f
}

// Address returns what the form asks for when it is sent.
func (f Form) Address() string {
	values := url.Values{}
	for _, field := range f.Fields {
		if field.isSent() {
			values.Add(field.Name, field.Value)
		}
	}
	return f.Action + "?" + values.Encode()
}

func fieldsOf(form *html.Node) (fields []Field) {
	hasButton := false
	for node := range form.Descendants() {
		field := Field{Name: attribute(node, "name"), Value: attribute(node, "value"), Type: node.Data}
		switch {
		case node.Type != html.ElementNode:
			continue
		case node.Data == "input":
			field.Type = cmp.Or(attribute(node, "type"), "text")
			field.IsChecked = hasAttribute(node, "checked")
		case node.Data == "textarea":
			field.Value = textOf(node)
		case node.Data == "select":
			field.Options, field.Value = optionsOf(node)
		case node.Data == "button" && !hasButton:
			hasButton = true
		default:
			continue
		}
		if isWithin(node, func(outer *html.Node) bool { return hasAttribute(outer, "hidden") }) && field.isSent() {
			field.Type = "hidden"
		}
		fields = append(fields, field)
	}
	return fields
}

// optionsOf returns the values of a select, and the one that a browser shows: the selected, or else the first.
func optionsOf(menu *html.Node) (values []string, chosen string) {
	for option := range menu.Descendants() {
		if option.Type != html.ElementNode || option.Data != "option" {
			continue
		}
		value := textOf(option)
		if hasAttribute(option, "value") {
			value = attribute(option, "value")
		}
		if values == nil || hasAttribute(option, "selected") {
			chosen = value
		}
		values = append(values, value)
	}
	return values, chosen
}

func headingOf(heading *html.Node) string {
	next := heading.NextSibling
	for next != nil && next.Type != html.ElementNode {
		next = next.NextSibling
	}
	if next == nil || next.Data != "p" {
		return textOf(heading)
	}
	return textOf(heading) + ": " + textOf(next)
}

func isInMain(node *html.Node) bool {
	return isWithin(node, func(outer *html.Node) bool { return outer.Data == "main" })
}

func isWithin(node *html.Node, matches func(outer *html.Node) bool) bool {
	return slices.ContainsFunc(slices.Collect(node.Ancestors()), matches)
}

// textOf returns the words of a node, with a space between them.
func textOf(node *html.Node) string {
	var text strings.Builder
	for inner := range node.Descendants() {
		if inner.Type == html.TextNode {
			text.WriteString(inner.Data)
		}
	}
	return strings.Join(strings.Fields(text.String()), " ")
}

func hasAttribute(node *html.Node, name string) bool {
	return slices.ContainsFunc(node.Attr, func(a html.Attribute) bool { return a.Key == name })
}

func attribute(node *html.Node, name string) string {
	for _, a := range node.Attr {
		if a.Key == name {
			return a.Val
		}
	}
	return ""
}
