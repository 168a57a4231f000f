package corpus

import (
	"regexp"
	"strconv"

	"lexshift/internal/input/date"
	"lexshift/internal/input/metadata"
)

var (
	// lifespan finds the years of an author's life after the name, as in (1837-1889), 1564?-1616 and (525-456 BC).
	lifespan = regexp.MustCompile(`(?i)\b(\d{2,4})\??\s*[-–—]\s*(?:ca?\.? ?)?(\d{2,4})\b\??( ?b\.? ?c\b| ?v\. ?chr)?`)
	// notALife marks the years in which an author was at work or in office.
	notALife = regexp.MustCompile(`(?i)\b(?:fl|floruit|active|r|reg)\b\.? ?(?:ca?\.? ?)?\d`)
)

// deathInName returns the year of death in a name as catalogues file it: Austen, Jane, 1775-1817.
func deathInName(name string) (death metadata.Candidate, known bool) {
	m := lifespan.FindStringSubmatch(name)
	if m == nil || notALife.MatchString(name) {
		return death, false
	}
	born, died, era := m[1], m[2], m[3]
	if len(died) < len(born)-len(era) { // it is cut short, as in 1837-89
		return death, false
	}
	year, _ := strconv.Atoi(died)
	if era != "" {
		year = -year
	}
	return metadata.Candidate{Kind: metadata.Died, Date: date.InYear(year)}, true
}
