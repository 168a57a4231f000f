package pdf

import (
	"math"
	"regexp"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/klippa-app/go-pdfium/responses"
	"golang.org/x/text/unicode/norm"
)

// box is a place on a page that has been turned so that its text is upright. Top is greater than bottom.
type box struct{ left, right, bottom, top float64 }

func (b box) height() float64 { return b.top - b.bottom }
func (b box) width() float64  { return b.right - b.left }

func (b box) union(other box) box {
	return box{min(b.left, other.left), max(b.right, other.right), min(b.bottom, other.bottom), max(b.top, other.top)}
}

// isLevelWith reports whether two boxes share half the height of the smaller one.
func (b box) isLevelWith(other box) bool {
	return min(b.top, other.top)-max(b.bottom, other.bottom) >= min(b.height(), other.height())/2
}

// word is what stands between two spaces.
type word struct {
	box
	text     string
	heights  []float64 // of its small letters
	index    int       // of its first character, among those of the page
	unmapped bool      // whether its font does not say which letters it shows, so that the text is only their codes
}

type glyph struct {
	box
	letter rune
	index  int // among the characters of the page
}

// lineEndHyphen is PDFium's code for a hyphen that ends a line. It puts no line break after it.
const lineEndHyphen = '\x02'

// wordsOf divides the characters of a page at its spaces.
func wordsOf(characters []*responses.GetPageTextStructuredChar, cellOf cells) (words []word) {
	var runs [][]glyph
	var run []glyph
	for index, c := range characters {
		letter, _ := utf8.DecodeRuneInString(c.Text)
		isSpace := strings.ContainsRune(" \t\r\n", letter) || unicode.Is(unicode.Zs, letter)
		if at := c.PointPosition; !isSpace {
			run = append(run, glyph{box{at.Left, at.Right, at.Bottom, at.Top}.upright(c.Angle), letter, index})
		}
		if len(run) > 0 && (isSpace || letter == lineEndHyphen || index == len(characters)-1) {
			runs, run = append(runs, run), nil
		}
	}
	for _, glyphs := range mendSpaces(runs, cellOf) {
		words = append(words, newWord(glyphs))
	}
	return words
}

// upright returns a character's box, turned by as many quarters as the character is.
func (b box) upright(angle float64) box {
	for range int(math.Round(angle/(math.Pi/2))) & 3 {
		b = box{left: -b.top, right: -b.bottom, bottom: b.left, top: b.right}
	}
	return b
}

func newWord(glyphs []glyph) word {
	glyphs = withoutNoteMark(glyphs)
	orderRightToLeft(glyphs)
	w := word{box: glyphs[0].box, index: glyphs[0].index}
	var text strings.Builder
	for _, g := range glyphs {
		w.box = w.union(g.box)
		if unicode.IsLetter(g.letter) && !unicode.IsUpper(g.letter) {
			w.heights = append(w.heights, g.height())
		}
		if g.letter == lineEndHyphen {
			g.letter = '-'
		}
		text.WriteRune(g.letter)
	}
	w.text = joinAccents(text.String())
	return w
}

// orderRightToLeft puts the letters of an Arabic or Hebrew word in the order in which they are read, where they are not.
func orderRightToLeft(glyphs []glyph) {
	letters := slices.DeleteFunc(slices.Clone(glyphs), func(g glyph) bool { return !isRightToLeft(g.letter) })
	if len(letters) < 2 {
		return
	}
	if letters[0].left < letters[len(letters)-1].left {
		slices.Reverse(glyphs)
	}
	// The letters of a ligature share a box, and come reversed. That of lam and alef is in every Arabic font.
	for i := 1; i < len(glyphs); i++ {
		isPair := glyphs[i].box == glyphs[i-1].box && (i+1 == len(glyphs) || glyphs[i+1].box != glyphs[i].box)
		if isPair && glyphs[i].letter == 'ل' && strings.ContainsRune("اأإآ", glyphs[i-1].letter) {
			glyphs[i-1], glyphs[i] = glyphs[i], glyphs[i-1]
		}
	}
}

func isRightToLeft(r rune) bool {
	return r >= 0x590 && unicode.IsLetter(r) && unicode.In(r, unicode.Arabic, unicode.Hebrew, unicode.Syriac, unicode.Thaana)
}

// isNoteMarkAfter reports whether a word is the raised number of a footnote, with a space before it.
func (w word) isNoteMarkAfter(before word) bool {
	isNumber := len(w.text) <= 3 && strings.TrimFunc(w.text, unicode.IsDigit) == ""
	return isNumber && len(before.heights) > 0 && before.isBelow(w.box) && w.left-before.right < before.height()
}

// isBelow reports whether another box is raised above this one's line.
func (b box) isBelow(other box) bool { return other.bottom > b.bottom+0.4*b.height() }

// withoutNoteMark removes the raised number of a footnote from the end of a word.
func withoutNoteMark(glyphs []glyph) []glyph {
	last := len(glyphs) - 1
	for last >= 0 && !unicode.IsLetter(glyphs[last].letter) {
		last--
	}
	if last < 0 {
		return glyphs
	}
	rest := slices.DeleteFunc(glyphs[last+1:], func(g glyph) bool { return unicode.IsDigit(g.letter) && glyphs[last].isBelow(g.box) })
	return glyphs[:last+1+len(rest)]
}

var (
	// looseAccent is an accent that TeX has drawn by itself, before the letter that it stands on.
	looseAccent      = regexp.MustCompile(`[¨´ˆ˜ˇ˘˚˝¸]\pL|\pL\x60[aeiouı]`)
	combiningAccents = strings.NewReplacer("¨", "\u0308", "´", "\u0301", "`", "\u0300", "ˆ", "\u0302", "˜", "\u0303", "ˇ", "\u030c",
		"˘", "\u0306", "˚", "\u030a", "˝", "\u030b", "¸", "\u0327", "ı", "i")
)

// joinAccents makes für of f¨ur. An acute before a consonant is left, since people type it for an apostrophe.
func joinAccents(text string) string {
	if !strings.ContainsAny(text, "¨´`ˆ˜ˇ˘˚˝¸") {
		return text
	}
	return looseAccent.ReplaceAllStringFunc(text, func(found string) string {
		letters := []rune(found)
		accent, letter := len(letters)-2, len(letters)-1
		if letters[accent] == '´' && !strings.ContainsRune("aeiouyıAEIOUY", letters[letter]) {
			return found
		}
		letters[accent], letters[letter] = letters[letter], letters[accent]
		return norm.NFC.String(combiningAccents.Replace(string(letters)))
	})
}
