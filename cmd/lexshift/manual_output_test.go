package main

import (
	"fmt"
	"math"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"
)

// notPrinted returns what a page shows of a command's output, but the output lacks. The page may leave out lines, and a
// table's rows and columns. It may break a long line, and its decimal numbers may be slightly off.
func notPrinted(shown []string, output string) (missing []string) {
	shownTables, shownLines := parseOutput(shown)
	printedTables, printedLines := parseOutput(strings.Split(output, "\n"))
	for _, line := range shownLines {
		if !slices.ContainsFunc(printedLines, func(printed string) bool { return holdsWords(printed, line) }) {
			missing = append(missing, line)
		}
	}
	for _, table := range shownTables {
		if !slices.ContainsFunc(printedTables, table.isPartOf) {
			missing = append(missing, fmt.Sprintf("a table with the columns %q and the rows %q", table.columns, table.rows))
		}
	}
	return missing
}

// screenTable is a table as a command prints it for a person to read.
type screenTable struct {
	columns []string
	rows    [][]string
}

// parseOutput separates the tables of some output from its other lines. A table is known by the rule below its header.
func parseOutput(lines []string) (tables []screenTable, others []string) {
	for i := 0; i < len(lines); {
		if i+1 == len(lines) || !strings.HasPrefix(lines[i+1], "─") {
			others = append(others, lines[i])
			i++
			continue
		}
		rule := lines[i+1]
		var table screenTable
		table.columns, _ = cellsUnder(rule, lines[i])
		for i += 2; i < len(lines); i++ {
			cells, isRow := cellsUnder(rule, lines[i])
			if !isRow {
				break
			}
			table.rows = append(table.rows, cells)
		}
		tables = append(tables, table)
	}
	return tables, others
}

// cellsUnder cuts a line into the columns that a rule marks. A line is no row if it is empty, or has text between two columns.
func cellsUnder(rule, line string) (cells []string, isRow bool) {
	const gap = "  "
	rest := []rune(line + strings.Repeat(" ", len(rule)))
	dashes := strings.Split(rule, gap)
	for _, column := range dashes[:len(dashes)-1] {
		width := len([]rune(column))
		if string(rest[width:width+len(gap)]) != gap {
			return nil, false
		}
		cells = append(cells, strings.TrimSpace(string(rest[:width])))
		rest = rest[width+len(gap):]
	}
	return append(cells, strings.TrimSpace(string(rest))), line != ""
}

// isPartOf reports whether a whole table has this one's columns, and its rows in the same order.
func (part screenTable) isPartOf(whole screenTable) bool {
	var places []int
	for _, column := range part.columns {
		places = append(places, slices.Index(whole.columns, column))
	}
	if len(places) == 0 || slices.Contains(places, -1) || !slices.IsSorted(places) {
		return false
	}
	wanted := part.rows
	for _, row := range whole.rows {
		var cells []string
		for _, place := range places {
			cells = append(cells, row[place])
		}
		if len(wanted) > 0 && slices.EqualFunc(wanted[0], cells, sameText) {
			wanted = wanted[1:]
		}
	}
	return len(wanted) == 0
}

// holdsWords reports whether the words of part stand together somewhere in line.
func holdsWords(line, part string) bool {
	words, wanted := strings.Fields(line), strings.Fields(part)
	for start := 0; start+len(wanted) <= len(words); start++ {
		if slices.EqualFunc(wanted, words[start:start+len(wanted)], sameText) {
			return true
		}
	}
	return false
}

var decimalNumber = regexp.MustCompile(`-?\d+\.(\d+)(e-?\d+)?`)

// sameText compares words and whole numbers exactly. A decimal number may be off by 1% or by one in its last digit, because
// processors round differently in training.
func sameText(shown, printed string) bool {
	if decimalNumber.ReplaceAllString(shown, "#") != decimalNumber.ReplaceAllString(printed, "#") {
		return false
	}
	return slices.EqualFunc(decimalNumber.FindAllString(shown, -1), decimalNumber.FindAllString(printed, -1), sameNumber)
}

func sameNumber(shown, printed string) bool {
	want, _ := strconv.ParseFloat(shown, 64)
	got, _ := strconv.ParseFloat(printed, 64)
	parts := decimalNumber.FindStringSubmatch(shown)
	power, _ := strconv.Atoi(strings.TrimPrefix(parts[2], "e")) // 0 if there is no exponent
	lastDigit := math.Pow10(power - len(parts[1]))
	return math.Abs(got-want) <= max(0.01*math.Abs(want), 1.5*lastDigit)
}

func TestShownOutputMayBeShorterButNotDifferent(t *testing.T) {
	const output = `Read 300 documents into the corpus.
rank  word   score        q
────  ─────  ─────  ───────
   1  mouse  145.5  8.5e-27
   2  jam      2.9    0.030
Changed: 1 of 2 words.
`
	for _, c := range []struct {
		name, shown string
		isPrinted   bool
	}{
		{"all of it", output, true},
		{"a broken line", "Read 300 documents\ninto the corpus.", true},
		{"fewer rows and columns", "word  score\n────  ─────\njam     2.9", true},
		{"other last digits", "score        q\n─────  ───────\n145.9  8.6e-27\n  3.0    0.029", true},
		{"another count", "Read 301 documents", false},
		{"another word", "word  score\n────  ─────\nham     2.9", false},
		{"another score", "word  score\n────  ─────\njam     3.2", false},
		{"another power of ten", "rank        q\n────  ───────\n   1  8.5e-26", false},
		{"another column", "word  shift\n────  ─────\njam     2.9", false},
		{"another order of rows", "rank  word\n────  ─────\n   2  jam\n   1  mouse", false},
		{"another line below the table", "rank  word\n────  ─────\n   2  jam\nChanged: 2 of 2 words.", false},
	} {
		missing := notPrinted(strings.Split(c.shown, "\n"), output)
		if (len(missing) == 0) != c.isPrinted {
			t.Errorf("%s: what is missing is %q", c.name, missing)
		}
	}
}
