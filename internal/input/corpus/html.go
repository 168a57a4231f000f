package corpus

import (
	"bufio"
	"bytes"
	"cmp"
	"errors"
	"io"
	"regexp"
	"slices"
	"strings"
	"unicode/utf8"

	"golang.org/x/net/html"

	"lexshift/internal/input/articles"
	"lexshift/internal/input/date"
	"lexshift/internal/input/metadata"
	"lexshift/internal/input/textfile"
	"lexshift/internal/input/unpack"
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
		start, _ := content.Peek(unpack.BufferSize)
		if m := declaredCharset.FindSubmatch(start[:min(len(start), 2048)]); m != nil && encoding.IsDefault() && !showsUTF8(start) {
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

// showsUTF8 reports whether a page's start has letters in UTF-8 and no other bytes. Browsers save pages so, and leave their declarations as they were.
func showsUTF8(start []byte) bool {
	whole := start[:bytes.LastIndexByte(start, '>')+1]
	return utf8.Valid(whole) && utf8.RuneCount(whole) < len(whole)
}

func (s *source) addPage(root *html.Node) error {
	facts, body := pageFacts(root)
	if isBookApparatus(root) && s.file.Path != s.root {
		return notText{reason: "an e-book's front or back matter"}
	}
	text, size := textOf(body), 0
	own := articleTexts(body)
	for _, article := range own {
		size += len(strings.Fields(article))
	}
	if len(own) > 1 && 5*size >= 4*len(strings.Fields(text)) {
		text = cmp.Or(articles.Join(own), text)
	}
	return s.addExtracted(text, facts)
}

func textOf(n *html.Node) string {
	var text strings.Builder
	writeText(&text, n)
	return text.String()
}

// articleTexts returns the text of each outermost <article>.
func articleTexts(n *html.Node) (texts []string) {
	for child := range n.ChildNodes() {
		if child.Type == html.ElementNode && child.Data == "article" {
			texts = append(texts, textOf(child))
		} else if !notContent[child.Data] {
			texts = append(texts, articleTexts(child)...)
		}
	}
	return texts
}

// isBookApparatus reports whether a page of an unpacked EPUB says that it is a title page, a colophon or the like.
func isBookApparatus(root *html.Node) bool {
	for n := range root.Descendants() {
		if n.Type == html.ElementNode && n.Data == "body" {
			return slices.ContainsFunc(n.Attr, func(a html.Attribute) bool {
				return a.Key == "epub:type" && (listed(a.Val, "frontmatter") || listed(a.Val, "backmatter") || listed(a.Val, "cover"))
			})
		}
	}
	return false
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
