package corpus

import (
	"cmp"
	"errors"
	"fmt"

	"lexshift/internal/input/articles"
	"lexshift/internal/input/date"
	"lexshift/internal/input/metadata"
	"lexshift/internal/input/textfile"
	"lexshift/internal/say"
)

// manyTexts is the format of a file that holds many texts, each with its fields.
const manyTexts Format = "articles"

func readArticles(s *source, lines *textfile.Lines) error {
	s.format = plainText
	return s.addArticles(lines.Next, metadata.Facts{})
}

// addArticles makes a document of each text among some lines. If there is only one, the facts fill in what its header does not say.
func (s *source) addArticles(next func() (string, bool), facts metadata.Facts) error {
	own := s.format
	if s.Format == own { // the user has said what the file is
		if err := s.beginOnly(fields{}, 0, facts); err != nil {
			return err
		}
		return s.addLines(next)
	}
	reader := articles.Reader{Next: next}
	for text, err := range reader.Texts() {
		if unclear, is := errors.AsType[articles.UnclearError](err); is {
			return notText{"what looks like " + unclear.Looks, fmt.Sprintf("%s. --input-format %s reads it as one text", unclear.Advice, own)}
		}
		if err := s.beginArticle(text, facts); err != nil {
			return err
		}
		if err := s.addLines(text.Next); err != nil {
			return err
		}
	}
	if reader.LeftOut > 0 {
		s.Report.Note("%s: left out %s around its texts, such as a cover page or terms of use.", s.file.Name, say.Count(reader.LeftOut, "line"))
	}
	if reader.Repeated != nil {
		s.noteOnce(fmt.Sprintf("Left out the lines that every text of a file has: %s.", say.Some(reader.Repeated)))
	}
	return nil
}

// beginArticle opens the document of a text, with its fields and its date.
func (s *source) beginArticle(text *articles.Text, facts metadata.Facts) error {
	var f fields
	for _, field := range text.Fields {
		f.set(field.Label, field.Value)
	}
	if !text.OneOfMany {
		return s.beginOnly(f, text.Line, facts)
	}
	s.format = manyTexts
	id := metadata.Tidy(cmp.Or(f.get(idNames...), f.get("docno", "pmid")))
	if len(id) > 40 || f.get("pt") != "" && f.get("pmid") == "" { // Web of Science has keywords under ID
		id = ""
	}
	d, err := s.begin(id, cmp.Or(id, fmt.Sprint(s.documents+1)))
	if err != nil {
		return err
	}
	if text.AmongDated { // the file's name has the day of the download, if any
		d.Record.Name.Date, d.Record.Name.Doubt = date.Date{}, ""
	}
	return s.describeFields(d, f, text.Line)
}
