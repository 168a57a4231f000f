package pdf

import (
	"cmp"
	"slices"
)

// gap is an upright strip of a page without words.
type gap struct{ left, right float64 }

// gaps returns the spaces between the words of a row, from left to right.
func (r row) gaps() (gaps []gap) {
	sorted := slices.SortedFunc(slices.Values(r), func(a, b word) int { return cmp.Compare(a.left, b.left) })
	for i := 1; i < len(sorted); i++ {
		gaps = append(gaps, gap{sorted[i-1].right, sorted[i].left})
	}
	return gaps
}

func usualSpace(rows []row) float64 {
	var widths []float64
	for _, r := range rows {
		for _, g := range r.gaps() {
			widths = append(widths, g.right-g.left)
		}
	}
	return quantile(widths, 0.5)
}

// byColumns puts the first column before the second, wherever several rows of prose have a gutter at the same place.
func byColumns(rows []row, space float64) (ordered []row) {
	for len(rows) > 0 {
		first, second, taken := twoColumns(rows, space)
		if taken == 0 {
			ordered, rows = append(ordered, rows[0]), rows[1:]
			continue
		}
		ordered = append(ordered, byColumns(first, space)...)
		ordered = append(ordered, byColumns(second, space)...)
		rows = rows[taken:]
	}
	return ordered
}

// twoColumns divides as many rows as leave a wide gap of the first one free. It takes none unless they look like prose:
// the cells of a table have fewer words, and are read across.
func twoColumns(rows []row, space float64) (first, second []row, taken int) {
	const leastRows, leastWords, mostRows = 3, 3, 500
	least := max(2*space, rows[0].box().height()*0.75)
	for _, gutter := range rows[0].gaps() {
		if gutter.right-gutter.left < least {
			continue
		}
		first, second, taken = nil, nil, 0
		across := 0 // the rows with prose on both sides
		for _, r := range rows[:min(len(rows), mostRows)] {
			var left, right row
			if left, right, gutter = r.divide(gutter); gutter.right-gutter.left < least {
				break
			}
			if taken++; len(left) >= leastWords && len(right) >= leastWords {
				across++
			}
			first, second = appendRow(first, left), appendRow(second, right)
		}
		if across < leastRows || 2*across < min(len(first), len(second)) {
			continue
		}
		if rows[0].isRightToLeft() {
			return second, first, taken
		}
		return first, second, taken
	}
	return nil, nil, 0
}

// divide returns the words on each side of a gutter, and what they leave free of it.
func (r row) divide(gutter gap) (left, right row, free gap) {
	free = gutter
	for _, w := range r {
		if w.right < gutter.right {
			left, free.left = append(left, w), max(free.left, w.right)
		} else {
			right, free.right = append(right, w), min(free.right, w.left)
		}
	}
	return left, right, free
}

func appendRow(rows []row, r row) []row {
	if len(r) == 0 {
		return rows
	}
	return append(rows, r)
}
