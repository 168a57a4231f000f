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
}

// usesName matches the name of a file of uses: uses.csv in a DWUG, and WORD_uses.csv in DURel's download.
var usesName = regexp.MustCompile(`(?i)^(.+_)?uses\.[ct]sv$`)

// usesBeside returns the names that the file of uses may have which goes with a file of judgments.
func usesBeside(path string) []string {
	name := filepath.Base(path)
	word := name[:strings.LastIndex(name, "_")+1]
	return []string{"uses.csv", "uses.tsv", word + "uses.csv", word + "uses.tsv"}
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
			if own := sheet.NewHeader(row.Cells); own.Find("identifier") >= 0 && own.Find("lemma") >= 0 && !isHeader(own) {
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
		u.Target = corpus.Realigned(u.Text, u.Target)
		uses = append(uses, u)
	}
	return uses, nil
}
