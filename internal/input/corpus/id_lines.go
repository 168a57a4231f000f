package corpus

import (
	"cmp"
	"regexp"
	"strings"
	"unicode"

	"lexshift/internal/input/date"
	"lexshift/internal/input/textfile"
	"lexshift/internal/input/tokenise"
)

// isID is true of a number or a code with a digit in it, and false for the numbers of paragraphs: 1. and (2) and §3.
func isID(head string) bool {
	return strings.ContainsFunc(head, unicode.IsDigit) && !strings.ContainsAny(head[len(head)-1:], ".)],:;") && !strings.HasPrefix(head, "§") && !strings.ContainsAny(head, ",;|")
}

// cutID returns the id that a line begins with and the text after it, or nothing if it has no id.
func cutID(line string) (id, text string) {
	if at := strings.IndexAny(line, " \t"); at > 0 && isID(line[:at]) {
		return line[:at], strings.TrimSpace(line[at:])
	}
	return "", ""
}

// countsLines is true of the numbers of sentences and verses: 12, 1:1, Ge1:1.
var countsLines = regexp.MustCompile(`^(?:\d+|\d?\pL{0,5}\d+(?:[:.]\d+)+)$`)

// isIDLines is true of lines that each have an id of their own before a text. Dates are no such ids, since they would be lost.
func (s sample) isIDLines() bool {
	seen, spaced, dates := map[string]bool{}, 0, 0
	least := map[bool]int{true: 1, false: 3}[strings.Contains(s.lines[0], "\t")]
	return s.most(least, func(line string) bool {
		id, text := cutID(line)
		if id == "" || seen[id] || strings.Contains(text, "\t") {
			return false
		}
		if reading, err := new(date.Column).Parse(id); err == nil {
			if d, _ := reading.Date(); d.Year >= 1000 && len(id) != 5 && (len(id) == 4 || len(id) == 8 || !countsLines.MatchString(id) || d.Day > 0 && strings.Contains(id, ".")) {
				dates++
			}
		}
		if seen[id] = true; strings.Contains(text, " ") && !isNumbers(line) {
			spaced++
		}
		return true
	}) && 2*spaced >= len(s.lines) && 2*dates < len(s.lines) && (len(s.lines) > 1 || !countsLines.MatchString(strings.Fields(s.lines[0])[0]))
}

// remark is what a parliament's transcriber added, as ParlaMint marks it.
var remark = regexp.MustCompile(`\[\[.*?\]\]`)

// readIDLines reads lines of an id and a text. Where the ids only count the lines, as in the Leipzig corpora, the file is one
// document. Any other id, such as that of a speech in ParlaMint, names a document.
func readIDLines(s *source, lines *textfile.Lines) error {
	current := ""
	for line, ok := lines.Next(); ok; line, ok = lines.Next() {
		if line = strings.TrimSpace(line); line == "" {
			continue
		}
		id, text := cutID(line)
		if id == "" && !isID(line) {
			text = line // a heading, or a line that runs on
		}
		if id = cmp.Or(id, current); countsLines.MatchString(id) {
			id = ""
		}
		if s.documents == 0 || id != current {
			if _, err := s.begin(id, id); err != nil {
				return err
			}
		}
		if current = id; strings.Contains(text, "[[") {
			text = remark.ReplaceAllString(text, "")
		}
		if err := s.add(tokenise.Passage{Text: text + "\n"}); err != nil {
			return err
		}
	}
	return nil
}
