package pdf

import (
	"bytes"
	"errors"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"codeberg.org/go-pdf/fpdf"
)

// fonts has Helvetica with a ligature and an accent, a font without a map, a Chinese one that is missing, and one whose map gives Arabic letters for a, b and c.
const fonts = `/F <</Type/Font/Subtype/Type1/BaseFont/Helvetica/Encoding<</Differences[1/fi/dieresis]>>>>
/G <</Type/Font/Subtype/Type0/BaseFont/X/Encoding/Identity-H/DescendantFonts[<</Type/Font/Subtype/CIDFontType2/BaseFont/X/DW 500>>]>>
/C <</Type/Font/Subtype/Type0/BaseFont/SimSun/Encoding/UniGB-UCS2-H/DescendantFonts[<</Type/Font/Subtype/CIDFontType2/BaseFont/SimSun
/CIDSystemInfo<</Registry(Adobe)/Ordering(GB1)/Supplement 2>>>>]>>
/A <</Type/Font/Subtype/Type1/BaseFont/Helvetica/ToUnicode 3 0 R>>`

const arabicMap = "begincmap 1 begincodespacerange <00> <FF> endcodespacerange 3 beginbfchar <61> <0633> <62> <06440627> <63> <0645> endbfchar endcmap"

const picture = "q 600 0 0 800 0 0 cm BI /W 1 /H 1 /BPC 8 /CS /G ID x EI Q\n"

func stream(content string) string {
	return fmt.Sprintf("<</Length %d>>\nstream\n%s\nendstream", len(content), content)
}

// fileOf returns a PDF with a page for each stream of drawing commands.
func fileOf(pages ...string) string {
	objects, kids := []string{"<</Type/Catalog/Pages 2 0 R>>", "", stream(arabicMap)}, ""
	for _, content := range pages {
		objects = append(objects, stream(content), fmt.Sprintf("<</Type/Page/Parent 2 0 R/Contents %d 0 R>>", len(objects)+1))
		kids += fmt.Sprintf("%d 0 R ", len(objects))
	}
	objects[1] = fmt.Sprintf("<</Type/Pages/Count %d/Kids[%s]/MediaBox[0 0 600 800]/Resources<</Font<<%s>>>>>>", len(pages), kids, fonts)
	file, table := "%PDF-1.4\n", ""
	for i, object := range objects {
		table += fmt.Sprintf("%010d 00000 n \n", len(file))
		file += fmt.Sprintf("%d 0 obj\n%s\nendobj\n", i+1, object)
	}
	const end = "xref\n0 %d\n0000000000 65535 f \n%strailer\n<</Size %[1]d/Root 1 0 R>>\nstartxref\n%[3]d\n%%%%EOF\n"
	return file + fmt.Sprintf(end, len(objects)+1, table, len(file))
}

// at draws lines of a size, downward from a place.
func at(x, y, size int, lines ...string) string {
	return fmt.Sprintf("BT /F %d Tf %d TL %d %d Td (%s) Tj ET\n", size, size+2, x, y, strings.Join(lines, ") Tj T* ("))
}

func read(t *testing.T, content string) (Text, error) {
	path := filepath.Join(t.TempDir(), "a.pdf")
	if err := os.WriteFile(path, []byte(content), 0o644); err != nil {
		t.Fatal(err)
	}
	return Read(path, 0)
}

func TestRunningText(t *testing.T) {
	across := func(y int, left, right string) string { return at(50, y, 10, left) + at(300, y, 10, right) }
	framed := func(number int, body string) string {
		return at(50, 760, 10, "Annals of the Weir") + body + at(300, 40, 10, fmt.Sprintf("- %d -", number))
	}
	for name, c := range map[string]struct {
		pages []string
		want  string
	}{
		"spaces by position": {[]string{`BT /F 10 Tf 50 700 Td [(A)-300(\001ne)-300(wa)20(ter)-300(f\002ur)] TJ ET`}, "A fine water für"},
		"hyphens and headings": {[]string{at(50, 700, 10, "Mills", "The wheel of the old mill was turn-", "ing slowly all through the night.")},
			"Mills//The wheel of the old mill was turn-/ing slowly all through the night."},
		"columns written across": {[]string{across(700, "one and one", "four and four") + across(688, "two and two", "five and five") + across(676, "six and six", "ten and ten")},
			"one and one/two and two/six and six/four and four/five and five/ten and ten"},
		"a table": {[]string{across(700, "oats", "cheap") + across(688, "rye", "dear") + across(676, "malt", "gone")}, "oats cheap/rye dear/malt gone"},
		"heads and numbers": {[]string{framed(7, at(50, 700, 10, "the first runs on")), framed(8, at(50, 700, 10, "to the next and")), framed(9, at(50, 700, 10, "then to the last"))},
			"the first runs on/to the next and/then to the last"},
		"heads that change": {[]string{at(50, 760, 10, "Oats 11") + at(50, 700, 10, "aa", "bb"), at(50, 760, 10, "12 Rye") + at(50, 700, 10, "cc", "dd"), at(50, 760, 10, "Malt 13") + at(50, 700, 10, "ee", "nn")},
			"aa/bb/cc/dd/ee/nn"},
		"footnotes": {[]string{`BT /F 10 Tf 50 700 Td (a mere weir) Tj /F 7 Tf 4 Ts (1) Tj ET BT 0 Ts ET ` + at(50, 688, 10, "was never con-") + at(50, 100, 8, "1 see our sources"), at(50, 700, 10, "sumed as some", "seem 2 assume")},
			"a mere weir/was never con-/sumed as some/seem 2 assume//1 see our sources"},
		"notes in columns": {[]string{at(50, 700, 10, "a mere weir", "was never con-") + at(50, 100, 8, "1 see our sources") + at(300, 700, 10, "sumed as some") + at(300, 100, 8, "or seven more"), at(50, 700, 10, "seem 2 assume", "nor were ours")},
			"a mere weir/was never con-/sumed as some/seem 2 assume/nor were ours//1 see our sources/or seven more"},
		"a mark after a space": {[]string{`BT /F 10 Tf 50 700 Td (on page 3 we saw ) Tj /F 7 Tf 4 Ts (12) Tj /F 10 Tf 0 Ts ( no more) Tj ET`}, "on page 3 we saw no more"},
		"rows of figures":      {[]string{at(50, 700, 10, "our sums are", "10 20 30 40"), at(50, 700, 10, "as we swore")}, "our sums are/10 20 30 40/as we swore"},
		"spaces by spacing":    {[]string{`BT /F 10 Tf 50 700 Td (gi) Tj (ve) Tj 3 Tc (su) Tj 0 Tc [300(s a )] TJ 3 Tc (wide) Tj 0 Tc ( berth) Tj ET`}, "gives us a wide berth"},
		"a space of no width":  {[]string{`BT /F 10 Tf 50 700 Td (` + strings.Repeat("a ", 20) + `ha) Tj -2.78 Tw (v e) Tj ET`}, strings.Repeat("a ", 20) + "have"},
		"a turned page":        {[]string{"0 1 -1 0 800 0 cm " + at(50, 700, 10, "read it on its side", "as well as upright")}, "read it on its side/as well as upright"},
		"the layer of a scan":  {[]string{picture + "3 Tr " + at(50, 700, 10, "unseen words")}, "unseen words"},
		"Arabic":               {[]string{"BT /A 10 Tf 50 700 Td (cba) Tj ET"}, "سلام"},
	} {
		text, err := read(t, fileOf(c.pages...))
		if got := strings.ReplaceAll(text.Body, "\n", "/"); err != nil || got != c.want || len(text.Unread) > 0 {
			t.Errorf("%s: got %q, %v, %v", name, got, text.Unread, err)
		}
	}
}

const garbled = "BT /G 10 Tf 50 700 Td <0037004b0048 0050004c004f004f> Tj ET"

func TestFilesWithoutTextAreNamed(t *testing.T) {
	var locked bytes.Buffer
	maker := fpdf.New("P", "pt", "A4", "")
	maker.SetProtection(0, "secret", "owner")
	if err := maker.Output(&locked); err != nil {
		t.Fatal(err)
	}
	whole, stamped := fileOf(at(50, 700, 10, "Words"), at(50, 700, 10, "More")), picture+at(50, 20, 8, "Scanned by the town library")
	for name, c := range map[string]struct {
		content string
		want    Problem
	}{
		"a scan": {fileOf(picture), Scan}, "a stamped scan": {fileOf(stamped, stamped), Scan},
		"no font": {fileOf(at(50, 720, 10, "1901") + "BT /C 4 Tf 50 700 Td " + strings.Repeat("<6c34> Tj ", 120) + "ET"), Garbled},
		"no map":  {fileOf(garbled), Garbled}, "a password": {locked.String(), Locked},
		"cut": {whole[:len(whole)*3/4], Damaged}, "hollow": {"%PDF-1.4\n%%EOF", Damaged}, "a web page": {"<html>", NotPDF},
	} {
		if text, err := read(t, c.content); !errors.Is(err, c.want) {
			t.Errorf("%s: got %q, %v", name, text.Body, err)
		}
	}
}

func TestUnreadPagesAreCounted(t *testing.T) {
	text, err := read(t, fileOf(picture, at(50, 700, 10, "Words"), "", garbled, picture))
	if err != nil || text.Body != "Words" || text.Pages != 5 || !maps.Equal(text.Unread, map[Problem]int{Scan: 2, Garbled: 1}) {
		t.Errorf("got %+v, %v", text, err)
	}
}

func TestCodesOfTeXAreLetters(t *testing.T) {
	words, illegible, _ := legibleWords([]word{{text: "o\x1ece", unmapped: true}, {text: "auÿer", unmapped: true}, {text: "Croÿ"}})
	if illegible > 0 || words[0].text != "office" || words[1].text != "außer" || words[2].text != "Croÿ" {
		t.Errorf("got %+v", words)
	}
}
