package corpus

import (
	"cmp"
	"fmt"
	"strings"
	"unicode"

	"lexshift/internal/input/sheet"
	"lexshift/internal/input/tokenise"
)

// sampleLines is how many lines of a vertical file show what its columns hold.
const sampleLines = 2000

// tokenColumns are indexes, or -1.
type tokenColumns struct {
	form, lemma, tag int
	// lempos says that each lemma ends in a hyphen and a letter for its part of speech, as Sketch Engine writes them: mill-n.
	lempos bool
}

// word returns the token in a row.
func (c tokenColumns) word(cells []string) word {
	row := sheet.Row{Cells: cells}
	w := word{form: unescape(row.Cell(c.form)), lemma: unescape(row.Cell(c.lemma)), tag: row.Cell(c.tag)}
	if c.lempos {
		lemma, letter := cutLempos(w.lemma)
		w.lemma, w.tag = lemma, cmp.Or(w.tag, letter)
	}
	if w.lemma == "[number]" || w.lemma == "[url]" { // which Sketch Engine has for the lemma of every such token
		w.lemma = ""
	}
	return w
}

// cutLempos divides mill-n. The letter is "" for a value of another shape.
func cutLempos(value string) (lemma, letter string) {
	if at := len(value) - 2; at > 0 && value[at] == '-' && unicode.IsLetter(rune(value[at+1])) {
		return value[:at], value[at+1:]
	}
	return value, ""
}

// isLempos reports whether nine in ten values of a column have an ending like that of mill-n, which their word lacks.
func isLempos(rows [][]string, form, column int) bool {
	found := 0
	for _, cells := range rows {
		row := sheet.Row{Cells: cells}
		if _, letter := cutLempos(row.Cell(column)); letter != "" && !strings.EqualFold(row.Cell(column), row.Cell(form)) {
			found++
		}
	}
	return found > 0 && 10*found >= 9*len(rows)
}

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
		c := tokenColumns{form: header.Find("word", "form", "token"), tag: header.Find("pos", "upos", "tag", "xpos")}
		c.lemma = header.Find("lemma", "lempos", "lemma_lc", "lempos_lc")
		c.lempos = c.lemma >= 0 && strings.HasPrefix(header[c.lemma], "lempos") || isLempos(rows, c.form, c.lemma)
		if c.form < 0 {
			return c, fmt.Errorf("%s: none of the columns %s is named word; name them as in --vrt-columns word,pos,lemma", s.file.Name, strings.Join(names, ","))
		}
		return c, nil
	}
	c := tokenColumns{lemma: -1, tag: -1}
	if !s.Rules.Token.Lemmas() || len(rows) == 0 {
		return c, nil
	}
	best := 0
	for column := 1; column < len(rows[0]); column++ {
		alike, differs, lempos := 0, false, isLempos(rows, c.form, column)
		for _, row := range rows {
			form, cell := strings.ToLower(row[0]), strings.ToLower(sheet.Row{Cells: row}.Cell(column))
			if lempos {
				cell, _ = cutLempos(cell)
			}
			if strings.HasPrefix(cell, form[:min(2, len(form))]) {
				alike++
			}
			differs = differs || cell != form
		}
		if 2*alike < len(rows) && !lempos {
			if c.tag < 0 {
				c.tag = column
			}
			continue
		}
		if !differs && !lempos { // a copy of the word in lower case is the last choice
			alike = 1
		}
		if alike > best || lempos && c.lemma < 0 {
			c.lemma, c.lempos, best = column, lempos, alike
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
