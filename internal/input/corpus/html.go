package corpus

import (
	"bufio"
	"cmp"
	"errors"
	"io"
	"regexp"
	"strings"

	"golang.org/x/net/html"

	"lexshift/internal/input/date"
	"lexshift/internal/input/metadata"
	"lexshift/internal/input/textfile"
)

var (
	// notContent is a page's code, menus and margins.
	notContent = setOf("head script style noscript template nav aside footer button select textarea svg math iframe object rt")
	htmlBlocks = setOf("p div h1 h2 h3 h4 h5 h6 li dt dd td th caption blockquote pre section article header figcaption address hr center")
	// dateProperties name the day on which a page's text was published, in Dublin Core, Open Graph, schema.org and Google Scholar.
	dateProperties  = setOf("date dc.date dc.date.issued dcterms.issued dcterms.date article:published_time datepublished citation_date citation_publication_date")
	declaredCharset = regexp.MustCompile(`(?i)<meta[^>]*charset=["']?([\w-]+)`)
)

// readHTML makes a document of a page's text, or of its <main> if it has one.
func readHTML(s *source) error {
	return s.open(func(content *bufio.Reader) (err error) {
		encoding := s.Encoding
		start, _ := content.Peek(2048)
		if m := declaredCharset.FindSubmatch(start); m != nil && encoding.IsDefault() {
			if encoding, err = textfile.ParseEncoding(string(m[1])); err != nil {
				return s.errorAt(1, "%w", err)
			}
		}
		source, err := encoding.ReadAll(&budget{Reader: content}, s.file.Name)
		if errors.Is(err, errLong) {
			return textfile.TooLong(s.file.Name, 1)
		} else if err != nil {
			return err
		}
		root, err := html.Parse(strings.NewReader(source))
		if err != nil {
			return s.errorAt(1, "%w", err)
		}
		return s.addPage(root)
	})
}

func (s *source) addPage(root *html.Node) error {
	facts, body := pageFacts(root)
	var text strings.Builder
	writeText(&text, body)
	return s.addExtracted(text.String(), facts)
}

// pageFacts returns what a page says of itself, and the element that holds its text.
func pageFacts(root *html.Node) (facts metadata.Facts, body *html.Node) {
	for n := range root.Descendants() {
		if n.Type != html.ElementNode {
			continue
		}
		values := map[string]string{}
		for _, a := range n.Attr {
			values[a.Key] = a.Val
		}
		switch name := strings.ToLower(cmp.Or(values["name"], values["property"], values["itemprop"])); {
		case n.Data == "main" && body == nil:
			body = n
		case n.Data == "title" && n.FirstChild != nil && facts.Title == "":
			facts.Set("title", n.FirstChild.Data)
		case n.Data == "meta" && (name == "author" || name == "dc.creator"):
			facts.Set("author", values["content"])
		case dateProperties[name] && !facts.Date.Known:
			if reading, err := new(date.Column).Parse(cmp.Or(values["content"], values["datetime"])); err == nil {
				facts.SetDate(reading)
				facts.From = "the page's " + name
			}
		}
	}
	return facts, cmp.Or(body, root)
}

// writeText writes what a reader of the page would see, with an empty line around each block.
func writeText(w io.StringWriter, n *html.Node) {
	gap := ""
	switch {
	case n.Type == html.TextNode:
		_, _ = w.WriteString(n.Data)
	case n.Type != html.ElementNode:
	case notContent[n.Data]:
		return
	case n.Data == "br":
		_, _ = w.WriteString("\n")
	case htmlBlocks[n.Data]:
		gap = "\n\n"
	}
	_, _ = w.WriteString(gap)
	for child := range n.ChildNodes() {
		writeText(w, child)
	}
	_, _ = w.WriteString(gap)
}
