package corpus

import (
	"cmp"
	"strings"
	"unicode"

	"lexshift/internal/input/metadata"
)

// addHeaderFields gives facts the title and the fields of a teiHeader.
func addHeaderFields(facts *metadata.Facts, header *node) {
	facts.Set("title", header.first("titleStmt", "title").text())
	author := header.first("titleStmt", "author")
	if names := author.find("persName"); len(names) > 1 { // the same name in other languages
		author = names[0]
	}
	facts.Set("author", author.text())
	if language := header.first("langUsage", "language"); language != nil {
		facts.Set("language", attributeOf(language.StartElement, "ident", "id"))
	}
	var keywords []string
	for _, term := range header.first("textClass").find("term") {
		keywords = append(keywords, metadata.Tidy(term.text()))
	}
	facts.Set("keywords", strings.Join(keywords, "; "))
	if description := header.first("textDesc"); description != nil {
		for _, item := range description.content {
			if n, ok := item.(*node); ok {
				facts.Set(hyphenated(n.Name.Local), cmp.Or(attributeOf(n.StartElement, "key", "type", "mode"), n.text()))
			}
		}
	}
}

// hyphenated turns authorGender into author-gender, since keys are in lower case.
func hyphenated(name string) string {
	var key strings.Builder
	for i, r := range name {
		if unicode.IsUpper(r) && i > 0 {
			key.WriteByte('-')
		}
		key.WriteRune(unicode.ToLower(r))
	}
	return key.String()
}
