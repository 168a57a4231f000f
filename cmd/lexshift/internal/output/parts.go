package output

import (
	"bytes"
	"io"
	"strings"

	"lexshift/store"
)

// Parts prints a result that comes in tables of the same columns, as Format.Write prints them joined. In CSV and JSON it holds
// only the latest in memory. It prints that on Close, so a result of one part keeps no database open for a slow reader.
type Parts struct {
	Format Format
	To     io.Writer

	held    store.Table
	isBegun bool
}

// Add takes the next part.
func (p *Parts) Add(part store.Table) error {
	if p.Format != CSV && p.Format != JSON || len(p.held.Rows) == 0 || len(part.Rows) == 0 {
		part.Rows = append(p.held.Rows, part.Rows...)
		p.held = part
		return nil
	}
	err := p.print(false)
	p.held = part
	return err
}

// Close prints what is left.
func (p *Parts) Close() error { return p.print(true) }

func (p *Parts) print(isLast bool) error {
	var whole bytes.Buffer
	if err := p.Format.Write(&whole, p.Format.Tidy(p.held)); err != nil {
		return err
	}
	text := whole.String()
	if p.isBegun && p.Format == CSV {
		_, text, _ = strings.Cut(text, "\n")
	} else if p.isBegun {
		text = "," + strings.TrimPrefix(text, "[")
	}
	if !isLast && p.Format == JSON {
		text = strings.TrimSuffix(text, "\n]\n")
	}
	p.isBegun = true
	_, err := io.WriteString(p.To, text)
	return err
}
