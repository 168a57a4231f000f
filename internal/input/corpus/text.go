package corpus

import (
	"bufio"
	"cmp"
	"strings"

	"lexshift/internal/input/textfile"
	"lexshift/internal/input/tokenise"
)

func readText(s *source, lines *textfile.Lines) error {
	if _, err := s.begin("", ""); err != nil {
		return err
	}
	return s.addLines(lines.Next)
}

// longLines is lines for a format whose lines have no limit.
func longLines(read func(*source, *textfile.Lines) error) func(*source) error {
	return func(s *source) error {
		return s.open(func(content *bufio.Reader) error {
			lines := s.Encoding.LongLines(content, s.file.Name)
			err := read(s, lines)
			return cmp.Or(lines.Err(), err)
		})
	}
}

// addLines adds running text to the open document, until next has no more lines.
func (s *source) addLines(next func() (line string, ok bool)) error {
	var text strings.Builder
	var last string
	for line, ok := next(); ok; line, ok = next() {
		if text.Len() >= pieceBytes && (s.Preview || s.Rules.CanCut(last, line)) {
			if err := s.add(tokenise.Passage{Text: text.String()}); err != nil {
				return err
			}
			text.Reset()
		}
		text.WriteString(line)
		text.WriteByte('\n')
		if strings.TrimSpace(line) != "" {
			last = line
		}
	}
	return s.add(tokenise.Passage{Text: text.String()})
}
