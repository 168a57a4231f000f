package corpus

import (
	"bufio"
	"cmp"
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"golang.org/x/net/html"

	"lexshift/internal/input/textfile"
	"lexshift/internal/input/unpack"
)

var (
	brokenEPUB = notText{"an EPUB that is damaged or lacks a part", "fetch it again"}
	lockedEPUB = notText{"an EPUB locked by DRM", "use a copy without it"}

	// apparatusName is the name of a file with such matter, for the many books that do not mark it.
	apparatusName = regexp.MustCompile(`(?:^|/)(?:\d+[-_])?(?:cover(?:page)?|toc|nav|colophon|imprint|(?:un)?copyright|title[-_]?page)\.x?html?$`)

	// emptyElement is one such as <title/>, which a parser of HTML takes to be still open.
	emptyElement = regexp.MustCompile(`<([\w:]+)(\s[^<>]*)?/>`)
	xmlEncoding  = regexp.MustCompile(`^<\?xml[^>]*encoding=["']([\w-]+)`)
)

// readEPUB makes one document of a book's files, in the order of its spine.
func readEPUB(s *source) error {
	return s.readParts(brokenEPUB, func(all parts) error {
		container, err := all.tree("meta-inf/container.xml")
		if err != nil || container.first("rootfile") == nil {
			return cmp.Or(err, error(brokenEPUB))
		}
		packagePath := partPath("", attributeOf(container.first("rootfile").StartElement, "full-path"))
		book, err := all.tree(packagePath)
		if err != nil || book.first("spine") == nil {
			return cmp.Or(err, error(brokenEPUB))
		}
		text, err := s.bookText(all, chaptersOf(book, packagePath))
		if err != nil {
			return err
		}
		return s.addExtracted(text, s.bookFacts(book.first("metadata")))
	})
}

// chaptersOf returns the paths of the files in a book's spine, less those that it marks as no part of the text.
func chaptersOf(book *node, packagePath string) (paths []string) {
	leftOut, byID := map[string]bool{}, map[string]string{}
	for _, reference := range book.first("guide").find("reference") {
		href := attributeOf(reference.StartElement, "href")
		if notTheBook[attributeOf(reference.StartElement, "type")] && !strings.Contains(href, "#") { // which would mean only a place in the file
			leftOut[partPath(packagePath, href)] = true
		}
	}
	for _, item := range book.first("manifest").find("item") {
		path := partPath(packagePath, attributeOf(item.StartElement, "href"))
		byID[attributeOf(item.StartElement, "id")] = path
		isPicture := strings.HasPrefix(attributeOf(item.StartElement, "media-type"), "image/")
		if isPicture || listed(attributeOf(item.StartElement, "properties"), "nav") || apparatusName.MatchString(path) {
			leftOut[path] = true
		}
	}
	for _, item := range book.first("spine").find("itemref") {
		if path := byID[attributeOf(item.StartElement, "idref")]; !leftOut[path] {
			paths, leftOut[path] = append(paths, path), true
		}
	}
	return paths
}

func (s *source) bookText(all parts, chapters []string) (string, error) {
	encryption, err := all.tree("meta-inf/encryption.xml")
	if err != nil {
		return "", err
	}
	for _, reference := range encryption.find("CipherReference") { // books without DRM list their fonts there
		if slices.Contains(chapters, partPath("", attributeOf(reference.StartElement, "URI"))) {
			return "", lockedEPUB
		}
	}
	var text strings.Builder
	hasPictures := len(chapters) == 0
	for _, path := range chapters {
		part, found := all[path]
		if !found {
			return "", brokenEPUB
		}
		root, err := parseChapter(part)
		if err != nil {
			return "", err
		}
		hasPictures = hasPictures || isIllustrated(root)
		s.removeApparatus(root)
		foldSpaces(root)
		writeText(&text, root)
		text.WriteString("\n\n")
	}
	if hasPictures && strings.TrimSpace(text.String()) == "" {
		return "", onlyPictures
	}
	return text.String(), nil
}

func parseChapter(part unpack.File) (root *html.Node, err error) {
	err = part.Read(func(content *bufio.Reader) error {
		var encoding textfile.Encoding
		start, _ := content.Peek(200)
		if m := xmlEncoding.FindSubmatch(start); m != nil && !strings.HasPrefix(strings.ToLower(string(m[1])), "utf") {
			encoding, _ = textfile.ParseEncoding(string(m[1])) // ReadAll refuses what is then not UTF-8
		}
		source, err := encoding.ReadAll(&budget{Reader: content}, part.Name)
		if errors.Is(err, errLong) {
			return textfile.TooLong(part.Name, 1)
		} else if err != nil {
			return err
		}
		source = strings.ReplaceAll(emptyElement.ReplaceAllString(source, "<$1$2></$1>"), "</br>", "")
		if root, err = html.Parse(strings.NewReader(source)); err != nil {
			return fmt.Errorf("%s: %w", part.Name, err)
		}
		return nil
	})
	return root, err
}

func isIllustrated(root *html.Node) bool {
	for n := range root.Descendants() {
		if n.Type == html.ElementNode && (n.Data == "img" || n.Data == "svg") {
			return true
		}
	}
	return false
}

// foldSpaces makes spaces of the line breaks in a page's source, as a browser does, so that an empty line there ends no sentence.
func foldSpaces(n *html.Node) {
	for child := range n.ChildNodes() {
		if child.Type == html.TextNode {
			child.Data = strings.ReplaceAll(child.Data, "\n", " ")
		} else if child.Data != "pre" {
			foldSpaces(child)
		}
	}
}
