package pdf

import (
	"cmp"
	"unicode/utf8"

	"github.com/klippa-app/go-pdfium/enums"
	"github.com/klippa-app/go-pdfium/requests"
)

// drawing is what a page shows.
type drawing struct {
	words []word
	// hasPicture says that a page with few words has an image, a group that may hold one, or so many shapes that they may be letters.
	hasPicture bool
	// lacksFont says that much of its text is in a font that the file does not hold. PDFium passes over such letters.
	lacksFont bool
}

func (d *document) page(index int) (drawn drawing, err error) {
	err = d.withinLimits(func() error {
		if d.file.read > memoryBytes/16 { // PDFium keeps the pictures of the pages that it has seen
			if err := d.load(); err != nil {
				return err
			}
		}
		page := requests.Page{ByIndex: &requests.PageByIndex{Document: d.handle, Index: index}}
		if drawn.words, err = d.words(page); err != nil {
			return err
		}
		return d.findUnread(page, &drawn)
	})
	return drawn, err
}

func (d *document) words(page requests.Page) ([]word, error) {
	text, err := d.pdfium.GetPageTextStructured(&requests.GetPageTextStructured{Page: page, Mode: requests.GetPageTextStructuredModeChars})
	if err != nil {
		return nil, err
	}
	loaded, err := d.pdfium.FPDFText_LoadPage(&requests.FPDFText_LoadPage{Page: page})
	if err != nil {
		return nil, err
	}
	var failure error
	words := wordsOf(text.Chars, func(index int) box {
		cell, err := d.pdfium.FPDFText_GetLooseCharBox(&requests.FPDFText_GetLooseCharBox{TextPage: loaded.TextPage, Index: index})
		if failure = cmp.Or(failure, err); err != nil {
			return box{}
		}
		at := cell.Rect
		return box{float64(at.Left), float64(at.Right), float64(at.Bottom), float64(at.Top)}.upright(text.Chars[index].Angle)
	})
	for i, w := range words {
		asked, err := d.pdfium.FPDFText_HasUnicodeMapError(&requests.FPDFText_HasUnicodeMapError{TextPage: loaded.TextPage, Index: w.index})
		if err != nil {
			return nil, err
		}
		words[i].unmapped = asked.HasUnicodeMapError
	}
	_, err = d.pdfium.FPDFText_ClosePage(&requests.FPDFText_ClosePage{TextPage: loaded.TextPage})
	return words, cmp.Or(failure, err)
}

// findUnread looks at the objects of a page that has given few words, or few letters for so many objects.
func (d *document) findUnread(page requests.Page, drawn *drawing) error {
	const fewWords, fewShapes, fewSpaces = 100, 50, 100
	objects, err := d.pdfium.FPDFPage_CountObjects(&requests.FPDFPage_CountObjects{Page: page})
	if err != nil {
		return err
	}
	letters := 0
	for _, w := range drawn.words {
		letters += utf8.RuneCountInString(w.text)
	}
	if len(drawn.words) > fewWords && objects.Count < letters {
		return nil
	}
	count := map[enums.FPDF_PAGEOBJ]int{}
	for index := range objects.Count {
		kind, err := d.kindOf(page, index)
		if err != nil {
			return err
		}
		count[kind]++
	}
	drawn.lacksFont = count[inkless] > max(fewSpaces, letters/2)
	drawn.hasPicture = len(drawn.words) <= fewWords &&
		(count[enums.FPDF_PAGEOBJ_IMAGE] > 0 || count[enums.FPDF_PAGEOBJ_FORM] > 0 || count[enums.FPDF_PAGEOBJ_PATH] > fewShapes)
	return nil
}

// inkless is the kind of a text that draws nothing: a space, or a letter of a missing font.
const inkless enums.FPDF_PAGEOBJ = -1

func (d *document) kindOf(page requests.Page, index int) (enums.FPDF_PAGEOBJ, error) {
	object, err := d.pdfium.FPDFPage_GetObject(&requests.FPDFPage_GetObject{Page: page, Index: index})
	if err != nil {
		return 0, err
	}
	kind, err := d.pdfium.FPDFPageObj_GetType(&requests.FPDFPageObj_GetType{PageObject: object.PageObject})
	if err != nil {
		return 0, err
	}
	if kind.Type != enums.FPDF_PAGEOBJ_TEXT {
		return kind.Type, nil
	}
	bounds, err := d.pdfium.FPDFPageObj_GetBounds(&requests.FPDFPageObj_GetBounds{PageObject: object.PageObject})
	if err != nil || bounds.Left == bounds.Right {
		return inkless, err
	}
	return kind.Type, nil
}
