package corpus

import (
	"bufio"
	"cmp"
	"encoding/xml"
	"fmt"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"lexshift/internal/input/date"
	"lexshift/internal/input/tokenise"
)

// readPages reads what an OCR program made of a page, in ALTO or PAGE, or the METS file that describes such pages.
func readPages(s *source) error {
	return s.open(func(content *bufio.Reader) error {
		x := newXMLReader(s, content)
		return x.children(func(token xml.Token) error {
			start, opens := token.(xml.StartElement)
			if !opens {
				return nil
			}
			root, err := x.node(start)
			switch name := strings.ToLower(start.Name.Local); {
			case err != nil:
				return err
			case name == "mets":
				return s.keepIssue(root)
			case name == "alto":
				return s.addScannedPage("alto", s.altoText(root))
			case name == "pcgts":
				return s.addScannedPage("page", s.pageText(root))
			}
			return notText{"XML that is neither ALTO nor PAGE", fmt.Sprintf("its root is <%s>; leave out --input-format", start.Name.Local)}
		})
	})
}

// datedFolder finds the day in paths such as 1910/10/31/ed-1, 1824/0217, 1910-10-31_01 and 1910103101.
var datedFolder = regexp.MustCompile(`(?:^|\D)(1[5-9]\d\d|20\d\d)[-_/]?(\d\d)[-_/]?(\d\d)(?:0\d)?(?:\D|$)`)

// addScannedPage makes a document of a page. Its own dates are those of the scan, so it takes the day in its name or
// its folders, until a METS file gives a better one. A name that is only a number counts pages.
func (s *source) addScannedPage(format Format, text string) error {
	s.format = format
	d, err := s.begin("", "")
	if err != nil {
		return err
	}
	name := &d.Record.Name
	if strings.Trim(s.stem, "0123456789") == "" && name.Date.Day == 0 {
		name.Date = date.Date{}
	}
	inside := strings.TrimPrefix(filepath.Dir(s.file.Path), filepath.Dir(s.root))
	if m := datedFolder.FindStringSubmatch(filepath.ToSlash(inside)); m != nil && name.Date.Day == 0 {
		if day, _ := date.FromName(m[1] + m[2] + m[3]); day.Known {
			name.Date, name.Doubt, name.From = day, "", "the folder's name"
		}
	}
	return s.add(tokenise.Passage{Text: text})
}

// altoText returns the lines of the blocks inside the margins, in their reading order. A word broken at a line's end is given
// whole where the file has it so, and otherwise keeps its hyphen for the tokeniser to judge.
func (s *source) altoText(root *node) string {
	var text strings.Builder
	isLine := func(n *node) bool { return n.Name.Local == "TextLine" }
	labels := map[string]string{}
	for _, tags := range root.find("Tags") {
		for _, tag := range tags.children() {
			labels[attributeOf(tag.StartElement, "ID")] = attributeOf(tag.StartElement, "LABEL")
		}
	}
	isFurniture := func(id string) bool { return s.leavesOutRegion(labels[id]) }
	for _, block := range blocksInOrder(root.find("PrintSpace"), root.first("ReadingOrder"), isLine) {
		if slices.ContainsFunc(strings.Fields(attributeOf(block.holder.StartElement, "TAGREFS")), isFurniture) {
			continue
		}
		for _, line := range block.lines {
			text.WriteString(altoLine(line) + "\n")
		}
		text.WriteString("\n")
	}
	return text.String()
}

func altoLine(line *node) (text string) {
	whole := false // whether the last word was given whole
	parts := line.children()
	for i, n := range parts {
		content, full := attributeOf(n.StartElement, "CONTENT"), attributeOf(n.StartElement, "SUBS_CONTENT")
		switch part := attributeOf(n.StartElement, "SUBS_TYPE"); {
		case !whole && (n.Name.Local == "HYP" || i > 0 && i == len(parts)-1 && listed("- ¬ ⸗", content) && parts[i-1].Name.Local != "SP"):
			text = strings.TrimRight(text, "-¬⸗") + "-"
		case n.Name.Local != "String":
		case part == "HypPart1" && full != "":
			text, whole = text+" "+strings.TrimRightFunc(full, unicode.IsPunct), true
		case part == "HypPart2" && full != "":
			text += content[len(strings.TrimRightFunc(content, unicode.IsPunct)):]
		case part == "HypPart1":
			text, whole = text+" "+strings.TrimRight(content, "-¬⸗")+"-", true
		default:
			text, whole = text+" "+content, false
		}
	}
	return text
}

// pageFurniture are the types of region that are no part of the running text: PAGE's, and those of the SegmOnto vocabulary.
var pageFurniture = setOf("page-number header footer catch-word signature-mark marginalia " +
	"NumberingZone RunningTitleZone QuireMarksZone MarginTextZone StampZone DigitizationArtefactZone")

// leavesOutRegion reports whether a type is among pageFurniture, and counts the region if so. SegmOnto may add a subtype and a number: MarginTextZone:note#1.
func (s *source) leavesOutRegion(kind string) bool {
	kind, _, _ = strings.Cut(strings.ReplaceAll(kind, "#", ":"), ":")
	if pageFurniture[kind] {
		s.Regions[kind]++
	}
	return pageFurniture[kind]
}

// customType finds a region's type where Transkribus and eScriptorium write it: custom="structure {type:page-number;}".
var customType = regexp.MustCompile(`structure\s*\{[^}]*?\btype:\s*([^;}\s]+)`)

// pageText returns the regions of a PAGE file in their reading order, and after them any that the order leaves out.
func (s *source) pageText(root *node) string {
	var text strings.Builder
	for _, region := range blocksInOrder(root.find("Page"), root.first("ReadingOrder"), isPAGELine) {
		kind := attributeOf(region.holder.StartElement, "type")
		if m := customType.FindStringSubmatch(attributeOf(region.holder.StartElement, "custom")); m != nil && !pageFurniture[kind] {
			kind = m[1]
		}
		if s.leavesOutRegion(kind) {
			continue
		}
		var lines []string
		for _, line := range region.lines {
			lines = append(lines, pageLine(line))
		}
		text.WriteString(strings.TrimSpace(strings.Join(lines, "\n")))
		if kind != "drop-capital" { // which is the first letter of the next region
			text.WriteString("\n\n")
		}
	}
	return text.String()
}

// isPAGELine is true of a line with text, and of a region whose text is not given by lines or by regions inside it.
func isPAGELine(n *node) bool {
	hasText := func(part *node) bool { return strings.TrimSpace(pageLine(part)) != "" }
	if n.Name.Local == "TextRegion" {
		return !slices.ContainsFunc(slices.Concat(n.find("TextLine"), n.find("TextRegion")), hasText) && hasText(n)
	}
	return n.Name.Local == "TextLine" && hasText(n)
}

func pageLine(line *node) string {
	var words []string
	for _, w := range line.find("Word") {
		words = append(words, ownText(w))
	}
	return cmp.Or(ownText(line), strings.Join(words, " "))
}

// ownText returns the first of the readings that stand right inside an element.
func ownText(n *node) string {
	readings := slices.DeleteFunc(n.children(), func(child *node) bool { return child.Name.Local != "TextEquiv" })
	if len(readings) == 0 {
		return ""
	}
	return slices.MinFunc(readings, func(a, b *node) int { return indexOf(a) - indexOf(b) }).first("Unicode").text()
}

func indexOf(n *node) int {
	index, _ := strconv.Atoi(attributeOf(n.StartElement, "index"))
	return index
}
