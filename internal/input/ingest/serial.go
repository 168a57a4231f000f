package ingest

import (
	"regexp"

	"lexshift/internal/input/metadata"
)

var wordsWithDigits = regexp.MustCompile(`[a-zA-Z]*\d[a-zA-Z\d]*`)

// numberedNames looks for files that are dated by a number which may only count them, as 1661.txt is beside 0007.txt and
// 2500.txt. It changes no date, since a file's date depends on that file alone.
type numberedNames struct {
	// all and yearless count the files by the shape of their names: what is left when each word with a digit is a 0.
	all, yearless map[string]int
	dated         []datedName
}

// datedName is a file whose only date is a bare year in its name.
type datedName struct {
	datedDocument
	shape string
}

func newNumberedNames() *numberedNames {
	return &numberedNames{all: map[string]int{}, yearless: map[string]int{}}
}

// add takes a document that is a whole file, with the facts that hold of it.
func (n *numberedNames) add(d *Document, facts metadata.Facts) {
	name := d.Record.Name
	shape := wordsWithDigits.ReplaceAllString(name.Title, "0")
	n.all[shape]++
	if !name.Date.Known && name.Doubt != metadata.SeveralYears {
		n.yearless[shape]++
	}
	if facts.From == metadata.FromName && facts.Date.Known && facts.Date.Month == 0 {
		n.dated = append(n.dated, datedName{datedDocument{d.ID, d.Label(), facts.Date.Year}, shape})
	}
}

// doubtful returns the files that their names date, where a tenth of the names of that shape, and two at least, hold no year.
func (n *numberedNames) doubtful() (found []datedDocument) {
	for _, name := range n.dated {
		if yearless := n.yearless[name.shape]; yearless >= 2 && 10*yearless >= n.all[name.shape] {
			found = append(found, name.datedDocument)
		}
	}
	return found
}
