package corpus

import (
	"strings"

	"lexshift/internal/input/date"
	"lexshift/internal/input/metadata"
)

// bookFacts returns what an EPUB's <metadata> says. Its date is an edition's at best, and often only that of the file.
func (s *source) bookFacts(about *node) (facts metadata.Facts) {
	facts.Set("title", about.first("title").text())
	facts.Set("author", about.first("creator").text())
	var candidates []metadata.Candidate
	add := func(kind metadata.Kind, text string, doubted bool) {
		day, _, _ := strings.Cut(strings.TrimSpace(text), "T")
		reading, err := new(date.Column).Parse(day)
		if on, _ := reading.Date(); err == nil && on.Known && !strings.HasPrefix(day, "0101") { // which calibre writes for no date
			candidates = append(candidates, metadata.Candidate{Kind: kind, Date: on, From: "the book's dc:date", Doubted: doubted})
		}
	}
	for _, n := range about.find("date") {
		switch attributeOf(n.StartElement, "event") {
		case "original-publication":
			add(metadata.Printed, n.text(), false)
		case "", "publication":
			add(metadata.Edition, n.text(), isOfTheFile(n.text(), about))
		}
	}
	if author := about.first("creator"); author != nil {
		if death, known := deathInName(attributeOf(author.StartElement, "file-as") + " " + author.text()); known {
			candidates = append(candidates, death)
		}
	}
	s.Dates.Choose(&facts, candidates...)
	return facts
}

// isOfTheFile reports whether a book's date shows itself to be that of the e-book: it has a time of day, is the day on which the file
// was saved, or belongs to a book that was made from another.
func isOfTheFile(written string, about *node) bool {
	day, clock, _ := strings.Cut(strings.TrimSpace(written), "T")
	if clock != "" && !strings.Contains(clock, ":00:00") || about.first("source") != nil {
		return true
	}
	for _, n := range append(about.find("meta"), about.find("date")...) {
		isSaving := listed("dcterms:modified calibre:timestamp modification creation conversion", attributeOf(n.StartElement, "property", "name", "event"))
		if isSaving && strings.HasPrefix(strings.TrimSpace(n.text()+attributeOf(n.StartElement, "content")), day) {
			return true
		}
	}
	return false
}
