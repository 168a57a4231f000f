package sheet

import (
	"fmt"
	"strings"

	"lexshift/internal/input/textfile"
)

// delimited parses separated values. encoding/csv does not serve: strict, it refuses a quotation mark typed
// inside a cell; lazy, it silently merges the rows after an unpaired one, which unquoted TSV files are full of.
type delimited struct {
	name      string
	separator string
	ahead     []string // lines read but not parsed
	more      func() (string, bool)
	line      int // how many lines are parsed
}

// peek returns the line that lies n after the next one.
func (d *delimited) peek(n int) (string, bool) {
	for len(d.ahead) <= n {
		line, ok := d.more()
		if !ok {
			return "", false
		}
		d.ahead = append(d.ahead, line)
	}
	return d.ahead[n], true
}

// next returns the next record, or a Row without a Line at the end.
func (d *delimited) next() (Row, error) {
	rest, ok := d.peek(0)
	if !ok {
		return Row{}, nil
	}
	row, used := Row{Line: d.line + 1}, 1
	for more := true; more; {
		cell, after, lines, err := d.quoted(rest, used)
		switch {
		case err != nil:
			return Row{}, err
		case lines > 0:
			_, rest, more = strings.Cut(after, d.separator)
			used = lines
		default:
			cell, rest, more = strings.Cut(rest, d.separator)
		}
		row.Cells = append(row.Cells, strings.TrimSpace(cell))
	}
	d.ahead, d.line = d.ahead[used:], d.line+used
	return row, nil
}

// quoted reads a cell in quotation marks from the start of rest, which ends the record's first `used` lines.
// It returns the lines used by then, or 0 if the cell is not a quoted one and its marks are just text.
func (d *delimited) quoted(rest string, used int) (cell, after string, lines int, err error) {
	rest, opens := strings.CutPrefix(strings.TrimLeft(rest, " "), `"`)
	if !opens {
		return "", "", 0, nil
	}
	tabs := d.separator == "\t"
	var text strings.Builder
	for lines = used; ; {
		inside, outside, closes := strings.Cut(rest, `"`)
		text.WriteString(inside)
		if tabs && lines > used && strings.Contains(text.String()[max(0, text.Len()-len(inside)):], "\t") {
			return "", "", 0, nil // what follows is another row
		}
		switch after = strings.TrimLeft(outside, " "); {
		case closes && strings.HasPrefix(outside, `"`):
			text.WriteByte('"')
			rest = outside[1:]
			continue
		case closes && (after == "" || strings.HasPrefix(after, d.separator)):
			return text.String(), after, lines, nil
		case closes && lines == used, tabs && (closes || lines == used && strings.Contains(text.String(), "\t")):
			return "", "", 0, nil
		case text.Len() > textfile.MaxRecord:
			return "", "", 0, textfile.TooLong(d.name, d.line+used)
		}
		next, ok := d.peek(lines)
		if !ok && tabs {
			return "", "", 0, nil
		}
		if !ok || closes {
			return "", "", 0, fmt.Errorf(`%s, line %d: a cell opens with " and does not close with it; close it, and write "" for a quotation mark inside a cell`, d.name, d.line+used)
		}
		text.WriteByte('\n')
		rest, lines = next, lines+1
	}
}
