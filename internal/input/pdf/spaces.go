package pdf

import (
	"slices"
	"unicode"
)

// PDFium finds the spaces between the strings that a page draws. Ghostscript and Distiller also make a space by widening the letters'
// spacing inside a string, which it does not see, and groff kerns with a space of no width.

// cells gives the box that a character of the page takes up in its line, which is wider and higher than its ink.
type cells func(index int) box

// mendSpaces joins the runs of glyphs that touch, and divides those with a gap. The ink tells where the cells are worth asking for.
func mendSpaces(runs [][]glyph, cellOf cells) (mended [][]glyph) {
	var touching []int
	for i := 1; i < len(runs); i++ {
		if cellOf.touch(runs[i-1][len(runs[i-1])-1], runs[i][0]) {
			touching = append(touching, i)
		}
	}
	if 20*len(touching) > len(runs) { // as where OCR has stretched each word up to the next
		touching = nil
	}
	for i, run := range runs {
		if _, touches := slices.BinarySearch(touching, i); touches {
			last := len(mended) - 1
			run, mended = slices.Concat(mended[last], run), mended[:last]
		}
		mended = append(mended, cellOf.divide(run)...)
	}
	return mended
}

// divide cuts a run at its gaps, unless it has so many that it is one word, spaced out for emphasis.
func (cellOf cells) divide(run []glyph) (words [][]glyph) {
	start := 0
	for i := 1; i < len(run); i++ {
		if cellOf.areApart(run[i-1], run[i]) {
			words, start = append(words, run[start:i]), i
		}
	}
	if 2*len(words) >= len(run) {
		return [][]glyph{run}
	}
	return append(words, run[start:])
}

func (cellOf cells) areApart(a, b glyph) bool {
	if b.left-a.right < 0.25*max(a.height(), b.height()) || !isAlphabetic(b.letter) || unicode.IsMark(a.letter) {
		return false
	}
	first, second := cellOf(a.index), cellOf(b.index)
	knowsCells := first.height() > 1.1*a.height() || second.height() > 1.1*b.height() // a bitmap font has only its ink
	return knowsCells && second.left-first.right > 0.16*max(first.height(), second.height())
}

func (cellOf cells) touch(a, b glyph) bool {
	if b.left-a.right > 0.25*min(a.height(), b.height()) || b.left < a.left || !unicode.IsLower(a.letter) || !unicode.IsLower(b.letter) {
		return false
	}
	first, second := cellOf(a.index), cellOf(b.index)
	space := cellOf(a.index + 1)
	isDrawn := space.width() > 0 // a space that PDFium has put in for a gap has no width
	return isDrawn && a.isLevelWith(b.box) && second.left-first.right < 0.02*first.height() && !hasOverhang(a.letter) && !hasOverhang(b.letter)
}

// hasOverhang is true of the letters whose ink, in italics, reaches across a space.
func hasOverhang(r rune) bool { return r == 'f' || r == 'j' || r == 'ſ' }

func isAlphabetic(r rune) bool { return unicode.In(r, unicode.Latin, unicode.Greek, unicode.Cyrillic) }
