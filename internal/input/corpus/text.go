package corpus

import (
	"bufio"
	"cmp"
	"iter"
	"path/filepath"
	"strings"

	"lexshift/internal/input/date"
	"lexshift/internal/input/metadata"
	"lexshift/internal/input/textfile"
	"lexshift/internal/input/tokenise"
)

func readText(s *source, lines *textfile.Lines) error {
	if err := s.beginOnly(fields{}, 0, metadata.Facts{}); err != nil {
		return err
	}
	return s.addLines(lines.Next)
}

// beginOnly opens the document of a file that is one text, with the fields of the header at a line. The facts fill in what those do not say.
// If the file's name has no date, folders such as 1861/04/13 give it.
func (s *source) beginOnly(header fields, line int, facts metadata.Facts) error {
	d, err := s.begin("", "")
	if err != nil {
		return err
	}
	if day := date.FromFolders(strings.TrimPrefix(s.file.Path, filepath.Dir(s.root))); day.Known && !d.Record.Name.Date.Known {
		d.Record.Name.Date, d.Record.Name.Doubt, d.Record.Name.From = day, "", "the folder's name"
	}
	if header.names == nil {
		d.Content = facts
		return nil
	}
	if err := s.describeFields(d, header, line); err != nil {
		return err
	}
	d.Content = metadata.Record{Content: facts, Table: d.Content}.Merged()
	if named := d.Record.Name.Date; named.Known && d.Content.Date.Known && named.Year < d.Content.Date.Year-1 {
		d.Content.Rival = named.Year // the header may be that of a transcription
	}
	return nil
}

// addExtracted takes the text that a reader has drawn from a page or a word processor's file, with an empty line after each
// paragraph. It makes one document with the facts, or one for each text if the file holds many, or refuses the file.
func (s *source) addExtracted(text string, facts metadata.Facts) error {
	next, stop := iter.Pull(strings.SplitSeq(text, "\n"))
	defer stop()
	if (sample{text: text}).isGutenberg() {
		return s.addBook(next)
	}
	return s.addArticles(next, facts)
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
