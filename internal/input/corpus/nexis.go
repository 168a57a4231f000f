package corpus

import (
	"fmt"
	"regexp"
	"slices"
	"strings"

	"lexshift/internal/input/date"
	"lexshift/internal/input/textfile"
	"lexshift/internal/input/tokenise"
)

var (
	nexisCount  = regexp.MustCompile(`(?i)^\s*(?:\d+ of \d+ DOCUMENTS?|DO[KC]UMENT \d+ (?:von|of|de) \d+)\s*$`)
	nexisField  = regexp.MustCompile(`^(BYLINE|SECTION|LENGTH|DATELINE|HIGHLIGHT|LOAD-DATE|LANGUAGE|GRAPHIC|PUBLICATION-TYPE|DOCUMENT-TYPE|JOURNAL-CODE|SUBJECT|PERSON|COMPANY|ORGANIZATION|COUNTRY|CITY|STATE|GEOGRAPHIC|INDUSTRY|URL|AUTOR|RUBRIK|LÄNGE|UPDATE|SPRACHE|PUBLIKATIONSTYP): (.*)`) //nolint:misspell // some are German
	throughYear = regexp.MustCompile(`^.*?\b(?:19|20)\d\d\b`)
)

func (s sample) isNexis() bool {
	return slices.ContainsFunc(s.lines[:min(len(s.lines), 40)], func(line string) bool {
		return len(line) < 40 && strings.Contains(strings.ToUpper(line), "UMENT") && nexisCount.MatchString(line)
	})
}

// readNexis reads the articles that LexisNexis saves as one text. Each has a line such as "1 of 2 DOCUMENTS", the paper's name,
// the date, and then its text among fields such as "SECTION: NEWS". The file's name has the day of the download.
func readNexis(s *source, lines *textfile.Lines) error {
	var d *Document
	paragraphs := 0
	for {
		paragraph, ok := nextParagraph(lines)
		var err error
		switch field := nexisField.FindStringSubmatch(paragraph); {
		case !ok:
			return nil
		case nexisCount.MatchString(paragraph):
			if d, err = s.begin("", fmt.Sprint(s.documents+1)); err == nil {
				d.Record.Name.Date, d.Record.Name.Doubt, paragraphs = date.Date{}, "", -1
			}
		case d == nil || strings.HasPrefix(paragraph, "Copyright "): // the cover page, or an article's last lines
		case field != nil:
			d.Content.Set(strings.ToLower(field[1]), field[2])
		case paragraphs == 0:
			d.Content.Set("publication", paragraph)
		default:
			reading, unread := new(date.Column).Parse(throughYear.FindString(strings.TrimLeft(withoutWeekday.ReplaceAllString(paragraph, ""), " ,")))
			if unread == nil && paragraphs <= 2 && !d.Content.Date.Known {
				d.Content.SetDate(reading)
				d.Content.From = "the article's date line"
			} else {
				err = s.add(tokenise.Passage{Text: paragraph + "\n"})
			}
		}
		if paragraphs++; err != nil {
			return err
		}
	}
}

var withoutWeekday = regexp.MustCompile(`^(?:Montag|Dienstag|Mittwoch|Donnerstag|Freitag|Samstag|Sonntag)`)

// nextParagraph returns the next lines up to an empty one, without the space around each.
func nextParagraph(lines *textfile.Lines) (paragraph string, ok bool) {
	var own []string
	for line, ok := lines.Next(); ok; line, ok = lines.Next() {
		if line = strings.TrimSpace(line); line != "" {
			own = append(own, line)
		}
		if own != nil && (line == "" || nexisCount.MatchString(line)) {
			break
		}
	}
	return strings.Join(own, "\n"), own != nil
}
