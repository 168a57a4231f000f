package pdf

import (
	"math"
	"strings"
	"unicode"
	"unicode/utf8"
)

// withoutNotes parts the footnotes from the other lines. They are the small print at the foot of a page or a column,
// from a note's mark on, or from where a note of the column before goes on.
func withoutNotes(pages []page) (body, notes []line) {
	small, goesOn := 0.93*usualSize(pages), 0.0
	for _, p := range pages {
		for _, column := range columnsOf(p.lines) {
			start := startOfNotes(column, small, goesOn)
			body, notes = append(body, column[:start]...), append(notes, column[start:]...)
			goesOn = medianSize(column[start:])
		}
	}
	return body, notes
}

// usualSize is that of the running text, even in a book where the notes have more lines.
func usualSize(pages []page) float64 {
	var sizes []float64
	for _, p := range pages {
		sizes = append(sizes, sizesOf(p.lines)...)
	}
	return quantile(sizes, 0.65)
}

func medianSize(lines []line) float64 { return quantile(sizesOf(lines), 0.5) }

func sizesOf(lines []line) (sizes []float64) {
	for _, l := range lines {
		if l.size > 0 {
			sizes = append(sizes, l.size)
		}
	}
	return sizes
}

// columnsOf divides a page's lines wherever the next one stands well above the last.
func columnsOf(lines []line) (columns [][]line) {
	start := 0
	for i, l := range lines {
		if i == len(lines)-1 || lines[i+1].bottom > l.top+l.height() {
			columns, start = append(columns, lines[start:i+1]), i+1
		}
	}
	return columns
}

// startOfNotes returns the index of a column's first line of notes, or its length. GoesOn is the size of the notes in the column before.
func startOfNotes(column []line, small, goesOn float64) int {
	start := len(column)
	for at := len(column) - 1; at > 0 && column[at].size < small; at-- {
		l, above := column[at], column[at-1]
		mark, _ := utf8.DecodeRuneInString(l.text)
		isMarked := unicode.IsNumber(mark) || strings.ContainsRune("*∗†‡", mark)
		isContinued := math.Abs(medianSize(column[at:start])-goesOn) < 0.04*goesOn && above.bottom-l.top > 0.6*l.height()
		isProse := strings.ContainsFunc(l.text, unicode.IsLower) || medianSize(column[at:]) > 0 // and no row of figures
		if isMarked && isProse && l.bottom < above.bottom || isContinued {
			start = at
		}
	}
	return start
}
