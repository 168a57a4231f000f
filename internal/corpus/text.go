package corpus

import (
	"bufio"
	"strings"

	"lexshift/internal/tokenise"
)

func readText(s *source) error {
	return s.file.Read(func(content *bufio.Reader) error {
		if _, err := s.begin("", ""); err != nil {
			return err
		}
		lines := s.Encoding.LongLines(content, s.file.Name)
		var text strings.Builder
		var last string
		for line, ok := lines.Next(); ok; line, ok = lines.Next() {
			if text.Len() >= pieceBytes && s.Rules.CanCut(last, line) {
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
		if err := lines.Err(); err != nil {
			return err
		}
		return s.add(tokenise.Passage{Text: text.String()})
	})
}
