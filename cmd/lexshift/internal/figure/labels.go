package figure

import (
	"strings"
	"unicode"

	"gonum.org/v1/plot/text"
	"gonum.org/v1/plot/vg"
)

// label makes one line of users' text, without the characters that XML forbids. It is never cut, since any word may bear its meaning.
func label(name string) string {
	return strings.Map(func(r rune) rune {
		if unicode.IsControl(r) || r == 0xfffe || r == 0xffff {
			return ' '
		}
		return r
	}, name)
}

// wrapped returns a label in lines of at most a width. A line ends after a space or a comma, or else within a word that is too long.
func wrapped(style text.Style, name string, width vg.Length) string {
	rest := []rune(label(name))
	var lines []string
	for {
		fitting := 0
		for used := vg.Length(0); fitting < len(rest); fitting++ {
			used += style.Width(string(rest[fitting]))
			if used > width && fitting > 0 {
				break
			}
		}
		if fitting == len(rest) {
			return strings.Join(append(lines, string(rest)), "\n")
		}
		end := fitting
		for end > 0 && rest[end-1] != ' ' && rest[end-1] != ',' {
			end--
		}
		if end == 0 {
			end = fitting
		}
		lines = append(lines, strings.TrimRight(string(rest[:end]), " "))
		rest = rest[end:]
	}
}

// furtherLines returns how much higher a wrapped label is than its first line.
func furtherLines(style text.Style, lines string) vg.Length {
	return vg.Length(strings.Count(lines, "\n")) * style.FontExtents().Height
}

// nameXAxis writes a name below the figure, which grows by any further lines.
func (f *Figure) nameXAxis(name string) {
	axis := &f.plot.X.Label
	// The name is centred on the axis, beside which the names of rows may take much of the width.
	axis.Text = wrapped(axis.TextStyle, name, f.width-2*margin-f.width*rowNameShare)
	f.height += furtherLines(axis.TextStyle, axis.Text)
}

// nameYAxis writes a name along the left edge. One that needs more than two lines there stands above the figure instead.
func (f *Figure) nameYAxis(name string) {
	const belowAxis = 50 // the room of the margins and of the other axis
	axis := &f.plot.Y.Label
	axis.Text = wrapped(axis.TextStyle, name, f.height-belowAxis)
	if strings.Count(axis.Text, "\n") > 1 {
		axis.Text = ""
		f.heading = wrapped(axis.TextStyle, "↑ "+name, f.width-2*margin)
	}
}

// rowNameShare is the most of a figure's width that the names of its rows take.
const rowNameShare = 0.4
