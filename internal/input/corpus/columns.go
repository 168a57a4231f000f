package corpus

import (
	"slices"
	"strings"

	"lexshift/internal/input/metadata"
	"lexshift/internal/input/sheet"
)

// This file tells a table from prose, in a file whose name does not say which it is.

// findLayout returns the first lines of a sample, empty ones too, and how they would divide as a table of texts.
// It looks at little of the sample, since it is asked of every file of prose. The last line may be cut short.
func (s *source) findLayout(start sample) (lines []string, layout sheet.Layout) {
	const mostBytes = 4096
	for line := range strings.SplitSeq(start.text[:min(len(start.text), mostBytes)], start.lineEnd) {
		lines = append(lines, strings.TrimSuffix(line, "\r"))
	}
	return lines, sheet.FindLayout(lines, s.sheetOptions().IsHeader)
}

// isTableOfTexts reports whether some lines have a header of several columns, one of which holds texts, and rows below it.
// A line of prose may have the word "text" between commas too. So a header's names must be short, and one with a space after its
// separators must also name a date. Such a header, or one below a title, must be as wide as nine in ten of the rows.
func isTableOfTexts(lines []string, layout sheet.Layout) bool {
	const longestName = 40
	names := layout.Header.Cells
	if len(names) < 2 {
		return false
	}
	below := lines[layout.Header.Line:]
	first := slices.IndexFunc(below, func(line string) bool { return strings.TrimSpace(line) != "" })
	if first < 0 || !strings.Contains(below[first], layout.Separator) {
		return false
	}
	spaced := strings.Contains(lines[layout.Header.Line-1], layout.Separator+" ")
	if spaced && !slices.ContainsFunc(names, metadata.IsDateName) {
		return false
	}
	if slices.ContainsFunc(names, func(name string) bool { return len(name) > longestName || strings.HasSuffix(name, ".") }) {
		return false
	}
	if layout.Header.Line == 1 && !spaced {
		return true
	}
	asWide := 0
	for _, row := range layout.Rows {
		cutShort := row.Line == len(lines) && len(row.Cells) < len(names)
		if len(row.Cells) == len(names) || cutShort {
			asWide++
		}
	}
	return 10*asWide >= 9*len(layout.Rows)
}

// isColumns is true of lines with equally many tabs, or equally many other separators that no space follows. A name or a
// paragraph's number with one tab before some words is drama or prose.
func (s sample) isColumns() bool {
	if s.separator == "" {
		return false
	}
	middle := s.lines[len(s.lines)/2]
	if s.separator == "\t" {
		tabs := strings.Count(middle, "\t")
		hasAsMany := func(line string) bool { return strings.Count(line, "\t") == tabs }
		endsInOneWord := func(line string) bool {
			_, rest, _ := strings.Cut(line, "\t")
			return !strings.Contains(rest, " ")
		}
		return tabs > 0 && s.most(2, hasAsMany) && (tabs > 1 || s.most(2, endsInOneWord))
	}
	count := countUnspaced(middle, s.separator)
	return count > 1 && s.most(3, func(line string) bool { return countUnspaced(line, s.separator) == count })
}

// countUnspaced counts the separators in a line that do not look like punctuation, which a space or the line's end follows.
func countUnspaced(line, separator string) int {
	count := strings.Count(line, separator) - strings.Count(line, separator+" ")
	if strings.HasSuffix(line, separator) {
		count--
	}
	return count
}

// hasHeads is true of lines that each begin with an id or a date, where isIDLines is not.
func (s sample) hasHeads() bool {
	return s.most(3, func(line string) bool {
		if _, text := cutID(line); text != "" {
			return true
		}
		if s.separator == "" {
			return false
		}
		head, rest, found := strings.Cut(line, s.separator)
		return found && isID(head) && !strings.ContainsAny(head, " \t") && !strings.HasPrefix(rest, " ")
	})
}
