package corpus

import (
	"cmp"
	"math"
	"slices"
	"strings"
	"unicode"

	"lexshift/internal/input/date"
	"lexshift/internal/input/metadata"
	"lexshift/internal/input/sheet"
)

// firstEText is about when the first electronic texts were made. A digital source dated before it gives its original's date.
const firstEText = 1970

// headerFacts reads a teiHeader.
func headerFacts(header *node) (facts metadata.Facts) {
	facts = headerDate(header)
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

// farApart is how many years between two of a header's dates make it matter which one is taken.
const farApart = 30

// headerDate takes the day on which a letter was sent, else the first edition, else the printed source, else when the text
// was written, else any other source. The writing comes before a printed source that is far later, as a modern edition is.
// The file's own publicationStmt and revisionDesc date the e-text, and never count.
func headerDate(header *node) (facts metadata.Facts) {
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
	var candidates []metadata.Facts
	consider := func(from string, before int, holders ...*node) {
		for _, holder := range holders {
			if d := firstDate(holder); d.Known && d.Year < before {
				candidates = append(candidates, metadata.Facts{Date: d, From: "the header's " + from})
				return
			}
		}
	}
	consider("letter", math.MaxInt, header.find("correspAction")...)
	consider("first edition", math.MaxInt, firstEditions...)
	isFirst := len(candidates) == 1 && !strings.HasSuffix(candidates[0].From, "letter")
	consider("printed source", math.MaxInt, printed...)
	beforeWriting := len(candidates)
	consider("time of writing", math.MaxInt, slices.Concat(header.find("creation"), header.find("origin"), header.find("settingDesc"))...)
	if !isFirst && beforeWriting == 1 && len(candidates) == 2 && candidates[1].Date.Year < candidates[0].Date.Year-farApart {
		slices.Reverse(candidates)
	}
	consider("source", math.MaxInt, others...)
	if candidates == nil {
		consider("source", firstEText, append(digital, sources, header.first("editionStmt"))...)
	}
	for i, c := range candidates {
		// That a first edition was printed again is no reason for doubt.
		if gap := c.Date.Year - facts.Date.Year; i == 0 {
			facts = c
		} else if gap < -farApart || gap > farApart && !isFirst {
			facts.Rival = c.Date.Year
		}
	}
	return facts
}

// aboutOthers are the elements whose dates are those of a person's life, a series or a work that is only mentioned.
var aboutOthers = setOf("author editor respStmt persName person birth death series seriesStmt title note")

// firstDate reads the first date that an element gives of itself.
func firstDate(holder *node) date.Date {
	if holder == nil {
		return date.Date{}
	}
	for _, n := range holder.children() {
		var d date.Date
		if name := n.Name.Local; name == "date" || name == "origDate" {
			d = dateOf(n)
		} else if !aboutOthers[name] {
			d = firstDate(n)
		}
		if d.Known {
			return d
		}
	}
	return date.Date{}
}

// dateOf reads an element that holds a date; of a span or a list of years, the first.
func dateOf(n *node) date.Date {
	for _, candidate := range []string{attributeOf(n.StartElement, "when", "when-iso"), n.text(), attributeOf(n.StartElement, "from", "notBefore", "notAfter")} {
		if reading, err := new(date.Column).Parse(candidate); err == nil && !sheet.Missing(candidate) {
			d, _ := reading.Date()
			return d
		}
	}
	return date.FromImprint(n.text())
}
