package wordlist

import (
	"fmt"
	"regexp"
	"slices"
	"strings"

	"lexshift/internal/input/sheet"
	"lexshift/internal/input/textfile"
	"lexshift/internal/input/tokenise"
	"lexshift/internal/progress"
)

var (
	variantColumns = []string{"variant", "from", "old", "old spelling", "old form", "original", "source", "historical", "find", "spelling", "word"}
	formColumns    = []string{"form", "to", "new", "new spelling", "new form", "standard", "canonical", "modern", "target", "normal", "normalised", "normalized", "replacement", "replace"}
	kinds          = map[string]bool{"word": false, "words": false, "letter": true, "letters": true}
	arrow          = regexp.MustCompile(`\s*(?:-+>|=>|→|=|>)\s*`)
)

// ReadSpelling reads a spelling map: rows of a variant, its form and perhaps its kind, word or letters.
// Without a kind, a variant of one letter applies inside words.
func ReadSpelling(path string, encoding textfile.Encoding, report progress.Reporter) (variants []tokenise.Variant, err error) {
	header, rows, err := sheet.ReadFile(path, sheet.Options{Encoding: encoding, Report: report, IsHeader: func(h sheet.Header) bool {
		return h.Find(variantColumns...) >= 0 && h.Find(formColumns...) >= 0
	}})
	from, to, kind := 0, 1, 2
	if header != nil {
		from, to, kind = header.Find(variantColumns...), header.Find(formColumns...), header.Find("kind", "type", "level")
	}
	for _, row := range rows {
		if header == nil && strings.HasPrefix(row.Cell(0), "#") {
			continue
		}
		if header == nil && len(row.Cells) == 1 {
			if row.Cells = arrow.Split(row.Cells[0], -1); len(row.Cells) == 1 {
				row.Cells = strings.Fields(row.Cells[0])
			}
		}
		v := tokenise.Variant{From: row.Cell(from), To: row.Cell(to), Letters: tokenise.IsLetter(row.Cell(from)), Place: row.Place(path)}
		letters, named := kinds[strings.ToLower(row.Cell(kind))]
		if named {
			v.Letters = letters
		}
		if v.From == "" || v.To == "" && !letters || !named && row.Cell(kind) != "" || header == nil && slices.ContainsFunc(row.Cells[min(3, len(row.Cells)):], func(cell string) bool { return cell != "" }) {
			return nil, fmt.Errorf("%s: expected a variant, its form and perhaps the kind word or letters, as in religiune,religie. A file with a title or other columns needs the header variant,form", v.Place)
		}
		variants = append(variants, v)
	}
	return variants, err
}
