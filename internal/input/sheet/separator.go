package sheet

import (
	"cmp"
	"io"
	"slices"
	"strings"
)

// separators are in order of preference: a comma is likelier than the others to stand inside a cell.
var separators = []string{"\t", ";", ",", "|"}

// oneColumn is a separator that no line holds.
const oneColumn = "\n"

func openDelimited(r io.Reader, name string, options Options) func() (Row, error) {
	lines := options.Encoding.Lines(r, name)
	d := &delimited{name: name, more: lines.Next}
	d.peek(2 * sampleRows)
	if len(d.ahead) > 0 && len(d.ahead[0]) == len("sep=;") && strings.HasPrefix(d.ahead[0], "sep=") { // Excel's hint
		d.separator, d.ahead, d.line = d.ahead[0][len("sep="):], d.ahead[1:], 1
	} else {
		d.separator = chooseSeparator(d.ahead, options.IsHeader)
	}
	return func() (Row, error) {
		row, err := d.next()
		if err != nil || row.Line == 0 {
			err = cmp.Or(lines.Err(), err)
		}
		return row, err
	}
}

// chooseSeparator takes the one that gives a header of several columns, with the most rows as wide as it: a line of
// prose can pass for a header under another separator. Without a header, it takes one that divides most rows.
func chooseSeparator(lines []string, isHeader func(Header) bool) string {
	best, bestMerit := oneColumn, []int{0, 1, 0}
	for _, separator := range separators {
		trial := delimited{separator: separator, ahead: lines, more: func() (string, bool) { return "", false }}
		rows, _ := sample(trial.next) // the lines may end inside a cell
		width, divided, asWide := 1, 0, 0
		if at := findHeader(rows, isHeader); at >= 0 {
			width, rows = len(rows[at].Cells), rows[at:]
		}
		for _, row := range rows {
			if len(row.Cells) > 1 {
				divided++
			}
			if width > 1 && len(row.Cells) == width {
				asWide++
			}
		}
		if merit := []int{asWide, width, divided}; slices.Compare(merit, bestMerit) > 0 && (width > 1 || 2*divided > len(rows)) {
			best, bestMerit = separator, merit
		}
	}
	return best
}
