package wordlist

import (
	"fmt"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"lexshift/internal/input/sheet"
	"lexshift/internal/input/textfile"
	"lexshift/internal/input/tokenise"
	"lexshift/internal/progress"
	"lexshift/internal/say"
)

var (
	inflectedColumns = []string{"form", "forms", "word form", "inflected form", "inflected", "surface", "token", "word", "text", "orth"}
	lemmaColumns     = []string{"lemma", "lemmas", "lemmata", "headword", "base form", "base", "lexeme", "stem", "word"}
	countColumns     = []string{"count", "frequency", "freq", "n"}
	// noLemma is what taggers write where they know none.
	noLemma = []string{"", "_", "<unknown>", "@card@", "@ord@", "-PRON-"}
)

// lemmaLayout is the places of a table's columns. That of the counts is -1 if it has none.
type lemmaLayout struct{ form, lemma, count int }

func lemmaLayoutOf(header sheet.Header) lemmaLayout {
	return lemmaLayout{header.Find(inflectedColumns...), header.Find(lemmaColumns...), header.Find(countColumns...)}
}

func isLemmaHeader(header sheet.Header) bool {
	layout := lemmaLayoutOf(header)
	return layout.form >= 0 && layout.lemma >= 0 && layout.form != layout.lemma
}

// ReadLemmas reads a table of forms, their lemmas and perhaps how often each form has that lemma.
// Without a header the form comes first, unless the table shows that it does not. It also reads lines such as go -> goes,went.
func ReadLemmas(path string, encoding textfile.Encoding, report progress.Reporter) (table []tokenise.LemmaRow, err error) {
	header, rows, err := sheet.ReadFile(path, sheet.Options{Encoding: encoding, Report: report, IsHeader: isLemmaHeader})
	if err != nil {
		return nil, err
	}
	layout := lemmaLayoutOf(header)
	if header == nil {
		if rows, err = inColumns(path, rows); err != nil {
			return nil, err
		}
		layout = lemmaLayout{form: 0, lemma: 1, count: 2}
		if lemmaComesFirst(rows) {
			layout.form, layout.lemma = 1, 0
			report.Note("%s: took the first column for the lemmas, since its words repeat; the header form,lemma would say otherwise.", path)
		}
	}
	var without []string
	for _, row := range rows {
		entry := tokenise.LemmaRow{Form: row.Cell(layout.form), Lemma: row.Cell(layout.lemma), Count: 1}
		if cell := row.Cell(layout.count); cell != "" {
			count, isCount := readCount(cell)
			if !isCount {
				return nil, fmt.Errorf("%s: %q is no count; write a form, its lemma and perhaps a count, "+
					"or name the columns in a header, as in form,tag,lemma", row.Place(path), cell)
			}
			entry.Count = count
		}
		if entry.Form == "" || slices.Contains(noLemma, entry.Lemma) {
			without = append(without, fmt.Sprint(max(row.Line, -row.Line)))
		} else {
			table = append(table, entry)
		}
	}
	if table == nil {
		return nil, fmt.Errorf("%s has no form with a lemma; write one of each on a line, as in went,go", path)
	}
	if without != nil {
		report.Note("%s: passed over %s without a form or a lemma, at line %s.", path, say.Count(len(without), "row"), say.Some(without))
	}
	return table, nil
}

// readCount reads a whole number that is not negative, with or without marks between its thousands.
func readCount(cell string) (count int64, isCount bool) {
	groups := strings.FieldsFunc(strings.TrimSuffix(cell, ".0"), func(r rune) bool { return strings.ContainsRune(",.'’", r) || unicode.IsSpace(r) })
	if len(groups) == 0 || slices.ContainsFunc(groups[1:], func(group string) bool { return len(group) != 3 }) {
		return 0, false
	}
	count, err := strconv.ParseInt(strings.Join(groups, ""), 10, 64)
	return count, err == nil && count >= 0
}

// inColumns returns the rows of a table without a header, less its comments, each with two or three cells.
// A line with an arrow becomes a row for each word after the arrow.
func inColumns(path string, rows []sheet.Row) (regular []sheet.Row, err error) {
	isNumber := func(cell string) bool {
		_, isNumber := sheet.Number(cell)
		return isNumber
	}
	hasArrows := slices.ContainsFunc(rows, func(row sheet.Row) bool { return strings.Contains(strings.Join(row.Cells, ""), "->") })
	counted := 0 // the rows of a word and a number, as a frequency list has them
	for _, row := range rows {
		// AntConc's comments begin with a semicolon, which may have been taken for the separator.
		if first := row.Cell(0); strings.HasPrefix(first, "#") || strings.HasPrefix(first, ";") || first == "" && hasArrows {
			continue
		}
		line := strings.NewReplacer("→", "->", "=>", "->").Replace(strings.Join(row.Cells, " "))
		if before, after, hasArrow := strings.Cut(line, "->"); hasArrow {
			for word := range strings.FieldsSeq(strings.ReplaceAll(after, ",", " ")) {
				regular = append(regular, sheet.Row{Line: row.Line, Cells: []string{strings.TrimSpace(before), word}})
			}
			continue
		}
		if len(row.Cells) == 1 {
			row.Cells = strings.Fields(row.Cells[0])
		}
		if len(row.Cells) < 2 || row.Filled() > 3 {
			return nil, fmt.Errorf("%s: expected a form and its lemma, as in went,go. "+
				"A file with a title or other columns needs the header form,lemma", row.Place(path))
		}
		if isNumber(row.Cell(0)) != isNumber(row.Cell(1)) {
			counted++
		}
		regular = append(regular, row)
	}
	if 2*counted > len(regular) {
		return nil, fmt.Errorf("%s has numbers in one of its first two columns; give a form and its lemma on each line, "+
			"or name the columns in a header, as in count,form,lemma", path)
	}
	return regular, nil
}

// lemmaComesFirst reports whether the first column has clearly fewer different words than the second, as lemmas are fewer than forms.
func lemmaComesFirst(rows []sheet.Row) bool {
	first, second := map[string]bool{}, map[string]bool{}
	for _, row := range rows {
		first[row.Cell(0)] = true
		second[row.Cell(1)] = true
	}
	const fewestMore, leastRatio = 2, 1.1
	return len(second) >= len(first)+fewestMore && float64(len(second)) >= leastRatio*float64(len(first))
}
