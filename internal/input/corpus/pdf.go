package corpus

import (
	"errors"
	"fmt"

	"lexshift/internal/input/metadata"
	"lexshift/internal/input/pdf"
	"lexshift/internal/input/unpack"
	"lexshift/internal/say"
)

// readPDF reads a file's text layer. What a PDF says of itself is of the file and not of the text, so none of that is taken.
func readPDF(s *source) error {
	var text pdf.Text
	enough := 0
	if s.Preview {
		enough = previewBytes / 8
	}
	err := s.file.Spool(func(path string) (err error) {
		if text, err = pdf.Read(path, enough); errors.Is(err, unpack.ErrExpands) {
			return fmt.Errorf("%s: %w", s.file.Name, err)
		}
		return err
	})
	if problem, found := errors.AsType[pdf.Problem](err); found {
		return notText{problem.Reason, problem.Advice}
	} else if err != nil {
		return err
	}
	if err := s.nameUnreadPages(text); err != nil {
		return err
	}
	if text.Margins > 0 {
		s.noteOnce("Left out the running heads and page numbers of PDF files.")
	}
	if text.HasNotes {
		s.noteOnce("Moved the footnotes of PDF files to the end of their texts, so that they cut no sentence.")
	}
	s.Illegible += text.Illegible
	return s.addExtracted(text.Body, metadata.Facts{})
}

// nameUnreadPages reports the pages that gave no text as a skipped file is reported, so that they are counted and remembered alike.
func (s *source) nameUnreadPages(text pdf.Text) error {
	for _, unread := range []struct {
		problem pdf.Problem
		pages   string
	}{{pdf.Scan, "scans or pictures without text"}, {pdf.Garbled, "garbled"}, {pdf.Damaged, "damaged"}} {
		if count := text.Unread[unread.problem]; count > 0 {
			share := fmt.Sprintf(" (%s of %s)", say.Number(count), say.Count(text.Pages, "page"))
			part := Outcome{Path: s.file.Path + share, Name: s.file.Name + share, Root: s.root, MayBeText: true}
			part.Skipped = "only in part, for pages that are " + unread.pages
			if err := s.emit(Piece{Ended: &part}); err != nil {
				return err
			}
		}
	}
	return nil
}
