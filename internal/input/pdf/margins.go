package pdf

import (
	"cmp"
	"math"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"unicode"
)

var (
	// pageNumber is a line such as 12, - 12 -, xiv, 3/8 or Page 3 of 8. Four digits are more often a year.
	pageNumber = regexp.MustCompile(`^[-–—\[( ]*(?:(?i:page|seite|p\.) ?)?(?:\d{1,3}(?: ?(?:/|of|von) ?\d{1,3})?|x{0,3}(?:ix|iv|v?i{1,3}|v|x))[-–—\]). ]*$`)
	number     = regexp.MustCompile(`\d+`)
)

// edgeLine is a line that stands apart at the top or the bottom of its page.
type edgeLine struct {
	line
	atTop bool
}

// removeMargins removes the page numbers, and the running heads and feet, and returns how many lines those were.
func removeMargins(pages []page) (removed int) {
	edges := make([][]edgeLine, len(pages))
	for i, p := range pages {
		edges[i] = p.edgeLines()
	}
	for i := range pages {
		for _, edge := range edges[i] {
			if pageNumber.MatchString(edge.text) || recurs(edge, i, edges) {
				pages[i].lines = slices.DeleteFunc(pages[i].lines, func(l line) bool { return l == edge.line })
				removed++
			}
		}
	}
	return removed
}

// edgeLines returns the few highest and lowest lines, where white space parts them from the rest.
// Only on a picture, where they may be a library's stamp, can those be all of its lines.
func (p page) edgeLines() (edges []edgeLine) {
	const most = 3
	lines := slices.SortedFunc(slices.Values(p.lines), func(a, b line) int { return cmp.Compare(b.top, a.top) })
	var spaces []float64
	for i := 1; i < len(lines); i++ {
		spaces = append(spaces, lines[i-1].bottom-lines[i].top)
	}
	usual := 0.0
	if len(spaces) > 2*most {
		usual = quantile(slices.Clone(spaces), 0.5)
	}
	isApart := func(i int) bool { return spaces[i] > max(0, usual)+0.6*min(lines[i].height(), lines[i+1].height()) }
	head, foot := 0, 0
	for n := 1; n <= min(most, len(spaces)); n++ {
		if isApart(n-1) && (head == 0 || 2*n < len(spaces)) {
			head = n
		}
		if isApart(len(spaces)-n) && (foot == 0 || 2*n < len(spaces)) {
			foot = n
		}
	}
	switch {
	case len(lines) <= most && p.hasPicture:
		head, foot = len(lines), 0
	case head+foot < len(lines):
	case head > foot, len(lines) == 2 && pageNumber.MatchString(lines[1].text):
		head = 0
	default:
		foot = 0
	}
	for i, l := range lines {
		if i < head || i >= len(lines)-foot {
			edges = append(edges, edgeLine{l, i < head})
		}
	}
	return edges
}

// recurs reports whether the pages nearby have a line at the same height that is the same, or that counts the pages with this one.
func recurs(edge edgeLine, at int, edges [][]edgeLine) bool {
	const nearby = 4
	signs := 0
	for i := max(0, at-nearby); i <= min(len(edges)-1, at+nearby); i++ {
		for _, other := range edges[i] {
			if i == at || math.Abs(other.top-edge.top) > edge.height() {
				continue
			}
			switch counts := countsOn(edge.text, other.text, i-at); {
			case counts && lettersOf(edge.text) == lettersOf(other.text):
				signs += 2
			case edge.text == other.text, counts && edge.atTop: // at the bottom, footnotes count on too
				signs++
			}
		}
	}
	return signs > 0 && signs >= min(2, len(edges)-1)
}

// countsOn reports whether a line has a number that is greater by some pages in another line.
func countsOn(text, other string, pages int) bool {
	theirs := number.FindAllString(other, -1)
	return slices.ContainsFunc(number.FindAllString(text, -1), func(digits string) bool {
		n, _ := strconv.Atoi(digits)
		return slices.Contains(theirs, strconv.Itoa(n+pages))
	})
}

func lettersOf(text string) string {
	return strings.Join(strings.FieldsFunc(text, func(r rune) bool { return !unicode.IsLetter(r) }), "")
}
