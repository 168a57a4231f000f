package corpus

import (
	"bufio"
	"cmp"
	"iter"
	"strings"

	"lexshift/internal/input/metadata"
	"lexshift/internal/input/textfile"
	"lexshift/internal/input/tokenise"
)

func readText(s *source, lines *textfile.Lines) error {
	if _, err := s.begin("", ""); err != nil {
		return err
	}
	return s.addLines(lines.Next)
}

// addExtracted takes the text that a reader has drawn from a page or a word processor's file, with an empty line after each
// paragraph. It makes one document with the facts, or one for each text if the file holds many, or refuses the file.
func (s *source) addExtracted(text string, facts metadata.Facts) error {
	next, stop := iter.Pull(strings.SplitSeq(text, "\n"))
	defer stop()
	if (sample{text: text}).isGutenberg() {
		return s.addBook(next)
	}
	d, err := s.begin("", "")
	if err != nil {
		return err
	}
	d.Content = facts
	return s.addLines(next)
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
