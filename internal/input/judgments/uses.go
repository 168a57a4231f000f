package judgments

import (
	"fmt"
	"path/filepath"
	"slices"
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
}

func isUses(path string) bool {
	return slices.Contains([]string{"uses.csv", "uses.tsv"}, strings.ToLower(filepath.Base(path)))
}

// readUses reads a file of uses, which has tabs whatever its extension says. Another table of that name gives none.
func (r Reader) readUses(path string) (uses []Use, err error) {
	text, err := r.Encoding.ReadFile(path)
	if err != nil {
		return nil, err
	}
	var header sheet.Header
	for i, line := range strings.Split(text, "\n") {
		row := sheet.Row{Line: i + 1, Cells: strings.Split(strings.TrimSuffix(line, "\r"), "\t")}
		if header == nil || strings.TrimSpace(line) == "" {
			if own := sheet.NewHeader(row.Cells); own.Find("identifier") >= 0 && own.Find("lemma") >= 0 {
				header = own
			}
			continue
		}
		cell := func(name string) string { return strings.TrimSpace(row.Cell(header.Find(name))) }
		u := Use{ID: cell("identifier"), Grouping: cell("grouping"), Place: row.Place(path)}
		u.Word = cell("lemma")
		u.Date, _ = date.FromName(cell("date"))
		if _, err := fmt.Sscanf(cell("indexes_target_token"), "%d:%d", &u.Start, &u.End); err != nil || u.Start < 0 || u.End < u.Start || u.End > len(line) {
			u.Start, u.End = 0, 0
		}
		u.Text = corpus.UseText(row.Cell(header.Find("context")), u.Target)
		uses = append(uses, u)
	}
	if header == nil {
		r.Report.Note("Passed over %s, which lacks the columns lemma and identifier with tabs between them.", path)
	}
	return uses, nil
}
