package web

import (
	"fmt"
	"maps"
	"slices"

	"lexshift/internal/input/date"
	"lexshift/internal/study/evidence"
)

// line is a sentence with its source.
type line struct {
	Parts                       []part
	Whole                       []part // the sentence, where Parts has only some of it
	Period, Year, Title, Source string
	Meta                        []string
	// These are set for a use of an entry: its id, and whether a person gave it its sense.
	ID       string
	IsJudged bool
}

type part struct {
	Text   string
	Marked bool
}

// placedLine returns the line of a quotation, with its word marked.
func placedLine(q evidence.Quotation) line {
	start, end := q.Span()
	return newLine(q, [][2]int{{start, end}})
}

// newLine returns the line of a quotation with some spans marked, which are in characters.
func newLine(q evidence.Quotation, spans [][2]int) line {
	const reach, longest = 220, 5000
	text := []rune(q.Text)
	l := line{Parts: parts(text, spans, reach), Period: q.Period, Year: spokenYear(q.Year), Title: q.Title, Source: q.Source}
	if whole := parts(text, spans, longest); !slices.Equal(whole, l.Parts) {
		l.Whole = whole
	}
	meta, _ := q.Meta.(map[string]any)
	for _, field := range slices.Sorted(maps.Keys(meta)) {
		l.Meta = append(l.Meta, fmt.Sprint(field, ": ", meta[field]))
	}
	return l
}

// spokenYear returns a year as a reader writes it, and nothing for 0, which is no year.
func spokenYear(year int) string { return date.Date{Known: year != 0, Year: year}.Spoken() }

// titledLines is some lines under a heading.
type titledLines struct {
	Title string
	Lines []line
}

// titled returns a line for each record, in groups of those that follow each other and have the same key.
// Each group has the title of its first record.
func titled[T any, Key comparable](records []T, key func(T) Key, title func(T) string, lineOf func(T) line) (all []titledLines) {
	for _, group := range evidence.Groups(records, key) {
		own := titledLines{Title: title(group[0])}
		for _, record := range group {
			own.Lines = append(own.Lines, lineOf(record))
		}
		all = append(all, own)
	}
	return all
}

// parts cuts a text at the spans, and keeps only whole words within reach of the first.
func parts(text []rune, spans [][2]int, reach int) (parts []part) {
	var first [2]int
	if len(spans) > 0 {
		first = spans[0]
	}
	at := min(max(0, first[0]-reach), len(text))
	end := min(len(text), first[1]+reach)
	if at > 0 {
		at += slices.Index(text[at:min(first[0], len(text))], ' ') + 1
		parts = append(parts, part{Text: "… "})
	}
	for most := min(len(text), end+40); end < most && text[end] != ' '; {
		end++
	}
	for _, span := range spans {
		if span[0] >= at && span[0] < span[1] && span[1] <= end {
			parts = append(parts, part{Text: string(text[at:span[0]])}, part{Text: string(text[span[0]:span[1]]), Marked: true})
			at = span[1]
		}
	}
	parts = append(parts, part{Text: string(text[at:end])})
	if end < len(text) {
		parts = append(parts, part{Text: " …"})
	}
	return parts
}
