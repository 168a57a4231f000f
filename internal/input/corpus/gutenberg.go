package corpus

import (
	"regexp"
	"strings"

	"lexshift/internal/input/date"
	"lexshift/internal/input/metadata"
	"lexshift/internal/input/textfile"
)

var (
	// Books from before 2003 end their licence with a line on "the small print" instead.
	gutenbergStart = regexp.MustCompile(`(?im)^\s*\*+ ?(?:START OF (?:THE|THIS) (?:COPYRIGHTED )?PROJECT GUTENBERG|END\*? ?THE SMALL PRINT)`)
	gutenbergEnd   = regexp.MustCompile(`(?i)^\s*\** ?END OF (?:THE |THIS )?(?:COPYRIGHTED )?PROJECT GUTENBERG`)
	gutenbergField = regexp.MustCompile(`(?i)^(title|author|language|original publication):\s*(.+)`)
	credit         = regexp.MustCompile(`(?i)^(?:produced|(?:this )?e-?(?:text|book) (?:was )?(?:prepared|produced)) by\b`)
	// bookNumber is a name that Project Gutenberg gives: 1342, 1342-0, pg1342-images.
	bookNumber = regexp.MustCompile(`(?i)^(?:pg)?\d+(?:-\w+|_raw|_text|\.txt)?$`)
)

func (s sample) isGutenberg() bool {
	return (strings.Contains(s.text, "GUTENBERG") || strings.Contains(s.text, "Gutenberg")) && gutenbergStart.MatchString(s.text)
}

func readGutenberg(s *source, lines *textfile.Lines) error { return s.addBook(lines.Next) }

// addBook makes a document of the lines between a book's START and END lines, with the fields of the header above them.
// The header's date is that of the e-book, and the number in the file's name is the e-book's, so neither dates the text.
func (s *source) addBook(next func() (string, bool)) error {
	d, err := s.begin("", "")
	if err != nil {
		return err
	}
	numbered := !strings.ContainsAny(s.stem[:min(1, len(s.stem))], "12") || len(s.stem) != 4 // a bare year is a number only if the header has it
	line, ok := next()
	for ; ok && !gutenbergStart.MatchString(line); line, ok = next() {
		numbered = numbered || strings.Contains(line, "#"+s.stem)
		if m := gutenbergField.FindStringSubmatch(strings.TrimSpace(line)); m == nil {
			continue
		} else if name := strings.ToLower(m[1]); name == "original publication" {
			// The line describes the copy that was scanned, which need not be a first edition.
			s.Dates.Choose(&d.Content, metadata.Candidate{Kind: metadata.Edition, Date: date.FromImprint(m[2]), From: "the book's original publication"})
		} else {
			d.Content.Set(name, m[2])
		}
	}
	if !ok {
		return notText{"a text without Project Gutenberg's START line", "leave out --input-format"}
	}
	if numbered && bookNumber.MatchString(s.stem) {
		d.Record.Name.Date = date.Date{}
	}
	if !d.Merged().Date.Known {
		s.noteOnce("Project Gutenberg numbers and dates its e-books, not their texts; give the years of writing with --metadata.")
	}
	inMarker, begun, inCredit := !strings.HasSuffix(strings.TrimSpace(line), "*"), false, false
	return s.addLines(func() (string, bool) {
		line, ok := next()
		text := strings.TrimSpace(line)
		if inMarker { // a long title carries it over to the next line
			if inMarker = false; strings.HasSuffix(text, "***") {
				return "", ok
			}
		}
		if inCredit = text != "" && (inCredit || !begun && credit.MatchString(text)); inCredit {
			return "", ok
		}
		begun = begun || text != ""
		ended := strings.ContainsAny(text[:min(1, len(text))], "*Ee") && gutenbergEnd.MatchString(text)
		return line, ok && !ended
	})
}
