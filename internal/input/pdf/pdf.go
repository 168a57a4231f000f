// Package pdf draws the running text from the text layer of a PDF file.
package pdf

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"os"
	"slices"

	"lexshift/internal/input/unpack"
)

// Problem is why a file or a page gives no text.
type Problem struct{ Reason, Advice string }

func (p Problem) Error() string { return p.Reason + "; " + p.Advice }

const ocr = "an OCR program such as OCRmyPDF can give it a text layer"

// The problems.
var (
	NotPDF  = Problem{"not a PDF, whatever its name", "fetch it again, or give it its right extension"}
	Damaged = Problem{"a PDF that is damaged or cut short", "fetch it again"}
	Locked  = Problem{"a PDF locked by a password or by DRM", "save a copy without it"}
	Scan    = Problem{"a scan without text", ocr}
	Garbled = Problem{"a PDF with garbled text, whose fonts are missing or do not say which letters they show", ocr}
	TooMuch = Problem{
		Reason: fmt.Sprintf("a PDF with a page that needs over %d MB or %.0f seconds", memoryBytes>>20, pageTime.Seconds()),
		Advice: "print it to a new PDF, or save it as plain text",
	}
)

// Text is what a file holds.
type Text struct {
	// Body has an empty line after each paragraph, and keeps the hyphens at the ends of lines. Footnotes come last.
	Body  string
	Pages int
	// Unread counts the pages that gave no text, by the problem. Blank pages are not among them.
	Unread map[Problem]int
	// Illegible counts the words that were left out for a letter which their font does not name.
	Illegible int
	// Margins counts the running heads and page numbers that were left out.
	Margins  int
	HasNotes bool
}

// Read returns the text of a file, or of its first pages once they have enough bytes of it, where enough is not 0.
// A file without any readable page gives its Problem, and one that holds far too much gives unpack.ErrExpands.
func Read(path string, enough int) (Text, error) {
	file, err := os.Open(path)
	if err != nil {
		return Text{}, err
	}
	defer func() { _ = file.Close() }()
	size, err := checkEnds(file)
	if err != nil {
		return Text{}, err
	}
	d, err := open(file, size)
	if err != nil {
		return Text{}, err
	}
	defer d.close()
	text := Text{Pages: d.pages, Unread: map[Problem]int{}}
	var pages []page
	for held := 0; len(pages) < d.pages && (enough == 0 || held < enough); {
		drawn, err := d.page(len(pages))
		if errors.Is(err, Damaged) {
			text.Unread[Damaged]++
		} else if err != nil {
			return Text{}, err
		}
		p := text.layOut(drawn)
		for _, l := range p.lines {
			held += len(l.text)
		}
		if int64(held) > unpack.Allowance(size) {
			return Text{}, unpack.ErrExpands
		}
		pages = append(pages, p)
	}
	text.Margins = removeMargins(pages)
	for _, p := range pages {
		if p.hasPicture && len(p.lines) == 0 {
			text.Unread[Scan]++
		}
	}
	text.Body, text.HasNotes = runningText(pages)
	for _, problem := range []Problem{Garbled, Scan, Damaged} {
		if text.Body == "" && text.Unread[problem] > 0 {
			return Text{}, problem
		}
	}
	return text, nil
}

// layOut makes lines of what a page draws, and counts what cannot be read.
func (t *Text) layOut(drawn drawing) page {
	words, illegible, isGarbled := legibleWords(drawn.words)
	if isGarbled || drawn.lacksFont {
		t.Unread[Garbled]++
		return page{}
	}
	t.Illegible += illegible
	return page{lines: linesOf(words), hasPicture: drawn.hasPicture}
}

// checkEnds returns the size of a file that begins and ends as a PDF does. PDFium would read what is left of a cut one as if it were all.
func checkEnds(file *os.File) (size int64, err error) {
	const within, padded = 1024, 1 << 16
	if size, err = file.Seek(0, io.SeekEnd); err != nil {
		return 0, err
	}
	start, errStart := io.ReadAll(io.NewSectionReader(file, 0, within))
	end, errEnd := io.ReadAll(io.NewSectionReader(file, max(0, size-padded), padded))
	if err := errors.Join(errStart, errEnd); err != nil {
		return 0, err
	}
	if !bytes.Contains(start, []byte("%PDF-")) {
		return 0, NotPDF
	}
	// Servers append all sorts of things after the last mark, but only the rest of a PDF has objects.
	mark := bytes.LastIndex(end, []byte("%%EOF"))
	if mark < 0 || slices.ContainsFunc([]string{" obj", "endobj"}, func(sign string) bool { return bytes.Contains(end[mark:], []byte(sign)) }) {
		return 0, Damaged
	}
	return size, nil
}
