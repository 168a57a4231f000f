package judgments

import (
	"fmt"
	"path/filepath"
	"regexp"
	"strings"

	"lexshift/internal/input/corpus"
	"lexshift/internal/input/date"
	"lexshift/internal/input/sheet"
	"lexshift/internal/input/tokenise"
)

// Use is a row of DURel's file of uses.
type Use struct {
	tokenise.Target // the lemma as written, and its place in Text
	ID, Grouping    string
	Date            date.Date
	Text            string
	Place           string
	Set             string // the folder of its data set
}

// usesName matches the name of a file of uses: uses.csv in a DWUG, and WORD_uses.csv in DURel's download.
var usesName = regexp.MustCompile(`(?i)^(.+_)?uses\.[ct]sv$`)

// usesBeside returns the names that the file of uses may have which goes with a file of judgments.
func usesBeside(path string) []string {
	name := filepath.Base(path)
	word := name[:strings.LastIndex(name, "_")+1]
	return []string{"uses.csv", "uses.tsv", word + "uses.csv", word + "uses.tsv"}
}

// setOf returns the folder of the data set that a folder with a word's uses belongs to: itself, or if it is the word's, the one around it.
func setOf(folder, word string) string {
	if around := filepath.Dir(folder); filepath.Base(around) == "data" || plain(filepath.Base(folder)) == plain(word) {
		return around
	}
	return folder
}

func isUsesHeader(h sheet.Header) bool {
	return h.Find("identifier") >= 0 && h.Find("lemma") >= 0 && !isHeader(h)
}

// usesTable returns the rows of a file of uses. DURel writes it with tabs and no quoting, whatever its extension says.
// One that a spreadsheet has saved in another way is read as any table is. The header is nil for a table of something else.
func (r Reader) usesTable(path string) (header sheet.Header, rows []sheet.Row, err error) {
	text, err := r.Encoding.ReadFile(path)
	if err != nil {
		return nil, nil, err
	}
	for i, line := range strings.Split(text, "\n") {
		row := sheet.Row{Line: i + 1, Cells: strings.Split(strings.TrimSuffix(line, "\r"), "\t")}
		switch {
		case strings.TrimSpace(line) == "":
		case header != nil:
			rows = append(rows, row)
		case isUsesHeader(sheet.NewHeader(row.Cells)):
			header = sheet.NewHeader(row.Cells)
		}
	}
	if header != nil {
		return header, rows, nil
	}
	header, rows, err = sheet.ReadFile(path, sheet.Options{Encoding: r.Encoding, Report: r.Report, IsHeader: isUsesHeader})
	if header == nil {
		rows = nil
	}
	return header, rows, err
}

// readUses reads a file of uses. Another table of that name gives none.
func (r Reader) readUses(path string) (uses []Use, err error) {
	header, rows, err := r.usesTable(path)
	if err != nil {
		return nil, err
	}
	folder, _ := filepath.Abs(filepath.Dir(path))
	for _, row := range rows {
		cell := func(name string) string { return strings.TrimSpace(row.Cell(header.Find(name))) }
		u := Use{ID: cell("identifier"), Grouping: cell("grouping"), Place: row.Place(path)}
		u.Word = cell("lemma")
		u.Set = setOf(folder, u.Word)
		context := row.Cell(header.Find("context"))
		u.Date, _ = date.FromName(cell("date"))
		if _, err := fmt.Sscanf(cell("indexes_target_token"), "%d:%d", &u.Start, &u.End); err != nil || u.Start < 0 || u.End < u.Start || u.End > len(context) {
			u.Start, u.End = 0, 0
		}
		u.Text = corpus.UseText(context, u.Target)
		u.Target = corpus.Realigned(u.Text, u.Target)
		uses = append(uses, u)
	}
	return uses, nil
}
