package corpus

import (
	"fmt"
	"strings"

	"lexshift/internal/input/sheet"
	"lexshift/internal/input/tokenise"
)

// sampleLines is how many lines of a vertical file show what its columns hold.
const sampleLines = 2000

// tokenColumns are indexes, or -1.
type tokenColumns struct{ form, lemma, tag int }

// findTokenColumns takes the names from --vrt-columns or the file's own comment. Without them, the lemma
// is the column that most often begins like the word, and the part of speech the first other that does not.
func (s *source) findTokenColumns(sample []string) (tokenColumns, error) {
	names := s.VRTColumns
	var rows [][]string
	for _, line := range sample {
		line = strings.TrimSpace(line)
		if _, declared, found := strings.Cut(line, "#vrt positional-attributes:"); found && names == nil {
			names = strings.Fields(strings.NewReplacer("-->", "", "/", "").Replace(declared))
		} else if cells := strings.Split(line, "\t"); !strings.HasPrefix(line, "<") && tokenise.IsWord(cells[0]) {
			rows = append(rows, cells)
		}
	}
	if header := sheet.NewHeader(names); len(header) > 0 {
		c := tokenColumns{header.Find("word", "form", "token"), header.Find("lemma"), header.Find("pos", "upos", "tag", "xpos")}
		if c.form < 0 {
			return c, fmt.Errorf("%s: none of the columns %s is named word; name them as in --vrt-columns word,pos,lemma", s.file.Name, strings.Join(names, ","))
		}
		return c, nil
	}
	c := tokenColumns{0, -1, -1}
	if !s.Rules.Token.Lemmas() || len(rows) == 0 {
		return c, nil
	}
	best := 0
	for column := 1; column < len(rows[0]); column++ {
		alike, differs := 0, false
		for _, row := range rows {
			form, cell := strings.ToLower(row[0]), strings.ToLower(sheet.Row{Cells: row}.Cell(column))
			if strings.HasPrefix(cell, form[:min(2, len(form))]) {
				alike++
			}
			differs = differs || cell != form
		}
		if 2*alike < len(rows) {
			if c.tag < 0 {
				c.tag = column
			}
			continue
		}
		if !differs { // a copy of the word in lower case is the last choice
			alike = 1
		}
		if alike > best {
			c.lemma, best = column, alike
		}
	}
	if c.lemma < 0 && len(rows[0]) > 1 {
		return c, fmt.Errorf("%s: no column looks like lemmas; name the columns, as in --vrt-columns word,pos,lemma", s.file.Name)
	}
	if s.Rules.Token == tokenise.LemmaPOS && c.tag > 0 {
		s.noteOnce(fmt.Sprintf("Took column %d of vertical files for the part of speech; --vrt-columns names another.", c.tag+1))
	}
	if c.lemma > 0 {
		s.noteOnce(fmt.Sprintf("Took column %d of vertical files for the lemma; --vrt-columns names another.", c.lemma+1))
	}
	return c, nil
}
