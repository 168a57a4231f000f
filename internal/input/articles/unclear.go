package articles

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
)

// This file finds the signs of many texts in a file that cannot be divided, so that it is refused and not read as one.

// UnclearError says what a file looks like whose texts cannot be told from each other, or from their fields.
type UnclearError struct{ Looks, Advice string }

func (e UnclearError) Error() string { return e.Looks + "; " + e.Advice }

func unclear(example line) error {
	return UnclearError{
		"many texts with labelled fields, whose bounds or dates are unclear",
		fmt.Sprintf("see line %d, %.40q. Begin each text with the same fields, such as Title: and Date:, or save the texts as a table of date and text",
			example.number, strings.TrimSpace(example.text)),
	}
}

func unlabelled(example line) error {
	return UnclearError{
		"a list of many dated texts, whose fields have no labels",
		fmt.Sprintf("see line %d, %.40q. Save the texts as a table of date and text, or each in a file", example.number, example.value),
	}
}

// repeatedBlock returns a line of a block of fields that comes again and again through a file, with different years near it, or nil.
// A block has two labels that take turns, or one that names a date.
func repeatedBlock(lines []line) *line {
	shapes, places := placesOf(lines)
	shapes = slices.DeleteFunc(shapes, func(shape string) bool { return !isRepeatedField(lines, places[shape]) })
	const mostTried = 50
	for _, shape := range shapes[:min(len(shapes), mostTried)] {
		own := places[shape]
		first := &lines[own[0]]
		takesTurns := func(other string) bool { return other != shape && alternates(places[other], own) }
		if !first.hasOwnDate() && (!reachesAnEnd(lines, own) || !slices.ContainsFunc(shapes, takesTurns)) {
			continue
		}
		// A story may quote a few letters with their heads. The first of many texts may stand above its fields.
		above, between := proseIn(lines[:own[0]], nil), proseIn(lines[own[0]:own[1]], nil)
		if 2*above <= proseIn(lines, nil)+between && hasYearsNear(lines, own) {
			return first
		}
	}
	return nil
}

// reachesAnEnd reports whether no text stands before the first of some places, or none after the last. The captions of a book's figures have text on both sides.
func reachesAnEnd(lines []line, places []int) bool {
	const longestNotice = 300
	return proseIn(lines[:places[0]], nil) == 0 || proseIn(lines[places[len(places)-1]:], nil) < longestNotice
}

// isRepeatedField reports whether the lines at some places have a label, and values that are mostly not sentences, as a speaker's are.
func isRepeatedField(lines []line, places []int) bool {
	if first := lines[places[0]]; len(places) < 2 || first.kind != labelled || first.label == "page" {
		return false
	}
	spoken := 0
	for _, at := range places {
		if endsSentence(lines[at].value) || isProse(lines[at].value) {
			spoken++
		}
	}
	return 2*spoken < len(places)
}

// hasYearsNear reports whether most of some places have a year within a few lines, outside any sentence, and these years differ.
func hasYearsNear(lines []line, places []int) bool {
	const near, longestCitation = 16, 200
	years, dated := map[string]bool{}, 0
	for i, at := range places {
		from := max(0, at-near)
		if i > 0 {
			from = max(from, places[i-1]+1)
		}
		year := ""
		for _, l := range lines[from:min(len(lines), at+near)] {
			isCitation := len(l.value) <= longestCitation && !isProse(l.value) && !otherDay.MatchString(l.label)
			if isCitation && (year == "" || l.number <= lines[at].number) {
				year = cmp.Or(anyYear.FindString(l.value), year)
			}
		}
		if year != "" {
			years[year] = true
			dated++
		}
	}
	return len(years) > 1 && 3*dated >= 2*len(places)
}

// listedDays returns how many date lines there are if they differ, and each stands among the same few lines without labels. Else it returns 0.
// That is the look of a list of texts from a web page, but not of a diary or of letters.
func listedDays(lines []line) (count int, first line) {
	const leastDays, leastShapes = 3, 4
	days, differ := dateLines(lines)
	if len(days) < leastDays || !differ {
		return 0, first
	}
	_, places := placesOf(lines)
	asFrequent := map[int]int{} // how many shapes come so often
	hasNumbers := false         // as a count of words or a page has, and a greeting has not
	for shape, own := range places {
		if len(own) >= leastDays && len(own) <= len(days)+1 && 2*len(own) > len(days) && 8*countBetween(days, own, 1, len(days)) >= 7*(len(own)-1) {
			asFrequent[len(own)]++
			hasNumbers = hasNumbers || strings.Contains(shape, "#")
		}
	}
	for _, shapes := range asFrequent {
		if shapes >= leastShapes && hasNumbers {
			return len(days), lines[days[0]]
		}
	}
	return 0, first
}
