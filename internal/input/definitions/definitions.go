// Package definitions reads a dictionary's senses from a table.
package definitions

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"unicode"

	"lexshift/internal/input/sheet"
	"lexshift/internal/input/textfile"
	"lexshift/internal/progress"
)

// Sense is one sense of a word as a dictionary has it.
type Sense struct {
	Word       string // "" if the file names none
	Name       string // never empty
	Definition string
	Examples   []string
	Place      string `json:"-"` // the file and the line, for a message
}

// Text returns the definition, or without one the name.
func (s Sense) Text() string { return cmp.Or(s.Definition, s.Name) }

// The names that the columns go by.
var (
	wordNames       = []string{"word", "lemma", "headword", "query"}
	senseNames      = []string{"sense", "label", "number", "no"}
	nameNames       = []string{"name", "sense_name"}
	definitionNames = []string{"definition", "definitions", "gloss", "meaning"}
	exampleNames    = []string{"example", "examples", "quotation", "citation"}
)

func isHeader(h sheet.Header) bool {
	return h.Find(definitionNames...) >= 0 || h.Find(exampleNames...) >= 0
}

// columns has the place of each column, or -1.
type columns struct{ word, sense, name, definition, example int }

// Read returns the senses in a table or a workbook, in its order. Rows with the same sense or definition are one sense, and so
// is a row with only an example and the row above it. A row without a word has that of the row above.
func Read(path string, encoding textfile.Encoding, report progress.Reporter) ([]Sense, error) {
	header, rows, err := sheet.ReadFile(path, sheet.Options{Encoding: encoding, Report: report, IsHeader: isHeader})
	if err != nil {
		return nil, err
	}
	if !isHeader(header) {
		return nil, fmt.Errorf("%s needs a first row that names its columns: definition or example, and if you like word and sense", path)
	}
	at := columns{
		header.Find(wordNames...), header.Find(senseNames...), header.Find(nameNames...), header.Find(definitionNames...), header.Find(exampleNames...),
	}
	var senses []Sense
	places := map[[2]string]int{}
	word, last := "", -1
	for _, row := range rows {
		if slices.Equal(sheet.NewHeader(row.Cells), header) { // of files pasted together
			continue
		}
		if cell := row.Cell(at.word); cell != "" && !strings.EqualFold(cell, word) {
			word, last = cell, -1
		}
		s := at.senseIn(row, word, path)
		key := [2]string{strings.ToLower(word), strings.ToLower(cmp.Or(row.Cell(at.sense), s.Name))}
		place, isKnown := places[key]
		switch {
		case key[1] == "" && s.Examples == nil:
			continue
		case key[1] == "" && last < 0:
			return nil, fmt.Errorf("%s: the example belongs to no sense; name one in a column sense, or give a definition", s.Place)
		case key[1] == "":
			place = last
		case !isKnown:
			place = len(senses)
			places[key] = place
			senses = append(senses, Sense{Word: word, Place: s.Place})
		}
		if err := senses[place].add(s); err != nil {
			return nil, err
		}
		last = place
	}
	for i, s := range senses {
		if s.Name == "" && s.Examples == nil {
			return nil, fmt.Errorf("%s: the sense has neither a definition nor an example; give one", s.Place)
		} else if s.Name == "" {
			senses[i].Name = "as in " + s.Examples[0]
		}
	}
	if senses == nil {
		return nil, fmt.Errorf("%s has no senses; give a row for each, with a definition or an example", path)
	}
	return senses, nil
}

// senseIn returns what one row says. A sense such as 1 or 2b is no name, since the entry has numbers of its own.
func (at columns) senseIn(row sheet.Row, word, path string) Sense {
	s := Sense{Word: word, Name: row.Cell(at.name), Definition: row.Cell(at.definition), Place: row.Place(path)}
	if label := row.Cell(at.sense); !strings.ContainsFunc(label, unicode.IsDigit) {
		s.Name = cmp.Or(s.Name, label)
	}
	s.Name = cmp.Or(s.Name, s.Definition)
	if example := row.Cell(at.example); example != "" {
		s.Examples = []string{example}
	}
	return s
}

// add joins what another row says of the sense.
func (s *Sense) add(row Sense) error {
	if s.Definition != "" && row.Definition != "" && !strings.EqualFold(s.Definition, row.Definition) {
		return fmt.Errorf("%s gives the sense of %s another definition; join the two, or name two senses", row.Place, s.Place)
	}
	s.Name = cmp.Or(s.Name, row.Name)
	s.Definition = cmp.Or(s.Definition, row.Definition)
	s.Examples = append(s.Examples, row.Examples...)
	return nil
}
