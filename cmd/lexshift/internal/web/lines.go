package web

import (
	"fmt"
	"maps"
	"slices"

	"lexshift/internal/study/evidence"
)

// line is a sentence with its source.
type line struct {
	Parts                       []part
	Whole                       []part // the sentence, where Parts has only some of it
	Period, Year, Title, Source string
	Meta                        []string
}

type part struct {
	Text   string
	Marked bool
}

// lines returns rows of the concordance with the word marked, whatever form it was written in.
func (req *request) lines(rows []evidence.Row) (lines []line, err error) {
	spans, err := evidence.Locate(req.ctx, req.db, req.Choice.Run, req.Choice.Word, rows)
	for i := range spans {
		lines = append(lines, newLine(rows[i], spans[i]))
	}
	return lines, err
}

// placedLine returns the line of a row that says where its word is.
func placedLine(r evidence.Row) line {
	return newLine(r, [][2]int{{r.Int("char_start"), r.Int("char_end")}})
}

// newLine returns the sentence of a row with the spans marked, which are in characters.
func newLine(r evidence.Row, spans [][2]int) line {
	const reach, longest = 220, 5000
	text := []rune(r.Text("text"))
	l := line{Parts: parts(text, spans, reach), Period: r.Text("period"), Title: r.Text("title"), Source: r.Text("source")}
	if whole := parts(text, spans, longest); !slices.Equal(whole, l.Parts) {
		l.Whole = whole
	}
	l.Year = r.Date("year").Spoken()
	meta, _ := r["meta"].(map[string]any)
	for _, field := range slices.Sorted(maps.Keys(meta)) {
		l.Meta = append(l.Meta, fmt.Sprint(field, ": ", meta[field]))
	}
	return l
}

// parts cuts a text at the spans, and keeps only whole words within reach of the first.
func parts(text []rune, spans [][2]int, reach int) (parts []part) {
	first := append(spans, [2]int{})[0]
	at, end := min(max(0, first[0]-reach), len(text)), min(len(text), first[1]+reach)
	if at > 0 {
		at += slices.Index(text[at:min(first[0], len(text))], ' ') + 1
		parts = append(parts, part{Text: "… "})
	}
	for most := min(len(text), end+40); end < most && text[end] != ' '; {
		end++
	}
	for _, span := range spans {
		if span[0] >= at && span[0] < span[1] && span[1] <= end {
			parts, at = append(parts, part{Text: string(text[at:span[0]])}, part{string(text[span[0]:span[1]]), true}), span[1]
		}
	}
	if parts = append(parts, part{Text: string(text[at:end])}); end < len(text) {
		parts = append(parts, part{Text: " …"})
	}
	return parts
}
