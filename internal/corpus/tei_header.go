package corpus

import (
	"cmp"
	"regexp"
	"slices"
	"strings"
	"unicode"

	"lexshift/internal/date"
	"lexshift/internal/metadata"
	"lexshift/internal/sheet"
)

// firstEText is about when the first electronic texts were made. A digital source dated before it gives its original's date.
const firstEText = 1970

// headerFacts reads a teiHeader.
func headerFacts(header *node) (facts metadata.Facts) {
	facts.Date = headerDate(header)
	facts.Set("title", header.first("titleStmt", "title").text())
	facts.Set("author", header.first("titleStmt", "author").text())
	if language := header.first("langUsage", "language"); language != nil {
		facts.Set("language", attributeOf(language.StartElement, "ident"))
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
	return facts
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

// headerDate takes the first edition, else the printed source, else when the text was written, else any other source.
// The file's own publicationStmt and revisionDesc date the e-text, and never count.
func headerDate(header *node) date.Date {
	var firstEditions, printed, others, digital []*node
	sources := header.first("sourceDesc")
	for _, source := range slices.Concat(sources.find("bibl"), sources.find("biblStruct"), sources.find("biblFull")) {
		switch kind := strings.ToLower(attributeOf(source.StartElement, "type")); {
		case strings.Contains(kind, "first") || strings.Contains(kind, "original"):
			firstEditions = append(firstEditions, source)
		case strings.Contains(kind, "print"):
			printed = append(printed, source)
		case strings.Contains(kind, "digital") || strings.Contains(kind, "electronic"):
			digital = append(digital, source)
			printed = append(printed, source.find("bibl")...) // the edition that it was made from
		default:
			others = append(others, source)
		}
	}
	written := slices.Concat(header.find("creation"), header.find("correspAction"), header.find("origin"), header.find("settingDesc"))
	for _, holder := range slices.Concat(firstEditions, printed, written, others) {
		if d := firstDate(holder); d.Known {
			return d
		}
	}
	for _, holder := range append(digital, sources) {
		if d := firstDate(holder); d.Known && d.Year < firstEText {
			return d
		}
	}
	return date.Date{}
}

var yearInText = regexp.MustCompile(`(?:^|\D)(1\d{3}|20\d\d)(?:\D|$)`)

// firstDate reads the first date that an element gives; of a span or a list of years, the first.
func firstDate(holder *node) date.Date {
	for _, n := range slices.Concat(holder.find("date"), holder.find("origDate")) {
		text := n.text()
		candidates := []string{attributeOf(n.StartElement, "when", "when-iso"), text, attributeOf(n.StartElement, "from", "notBefore", "notAfter")}
		if m := yearInText.FindStringSubmatch(text); m != nil {
			candidates = append(candidates, m[1])
		}
		for _, candidate := range candidates {
			if reading, err := new(date.Column).Parse(candidate); err == nil && !sheet.Missing(candidate) {
				d, _ := reading.Date()
				return d
			}
		}
	}
	return date.Date{}
}
