package pdf

import (
	"slices"
	"strings"
)

type page struct {
	lines      []line
	hasPicture bool
}

type line struct {
	box
	text string
	// size is about the height of its x, or 0 if it has too few small letters to tell. The sizes of fonts do not serve, since a page may scale them.
	size float64
}

// row is words that follow each other in the file, and stand side by side.
type row []word

func (r row) box() box {
	all := r[0].box
	for _, w := range r {
		all = all.union(w.box)
	}
	return all
}

// linesOf returns a page's lines in the order of the file, which is that of reading in nearly all. Only columns that
// were written across, row by row, are taken apart.
func linesOf(words []word) (lines []line) {
	var rows []row
	var last box
	for _, w := range words {
		if len(rows) == 0 || !last.isLevelWith(w.box) {
			rows, last = append(rows, nil), w.box
		}
		rows[len(rows)-1], last = append(rows[len(rows)-1], w), last.union(w.box)
	}
	for _, r := range byColumns(rows, usualSpace(rows)) {
		lines = append(lines, r.line())
	}
	return lines
}

func (r row) line() line {
	if r.isRightToLeft() && r[0].left < r[len(r)-1].left {
		slices.Reverse(r)
	}
	var texts []string
	var heights []float64
	for i, w := range r {
		if i > 0 && w.isNoteMarkAfter(r[i-1]) {
			continue
		}
		texts, heights = append(texts, w.text), append(heights, w.heights...)
	}
	const fewLetters = 5
	if len(heights) <= fewLetters {
		heights = nil
	}
	return line{box: r.box(), text: strings.Join(texts, " "), size: quantile(heights, 0.25)}
}

func (r row) isRightToLeft() bool {
	count := 0
	for _, w := range r {
		if strings.ContainsFunc(w.text, isRightToLeft) {
			count++
		}
	}
	return 2*count > len(r)
}

// quantile sorts the values, and is 0 for none.
func quantile(values []float64, share float64) float64 {
	if len(values) == 0 {
		return 0
	}
	slices.Sort(values)
	return values[int(share*float64(len(values)-1))]
}
