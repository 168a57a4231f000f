package corpus

import (
	"bufio"
	"maps"
	"path/filepath"
	"regexp"
	"strings"

	"lexshift/internal/input/metadata"
	"lexshift/internal/input/sheet"
	"lexshift/internal/input/unpack"
)

// companions is what some files say of the documents of others. An archive may have them in any order, so it is applied at the end.
type companions struct {
	byID     map[[2]string]*metadata.Facts // by a file's path without its extension, and a document's id
	byFolder map[string]metadata.Facts     // for the scanned pages in and below it
	byPage   map[string]metadata.Facts     // by the path of a scanned page
}

// metaSuffix ends the name of a table that ParlaMint puts beside each file of speeches: in the speeches' language, or in English.
var metaSuffix = regexp.MustCompile(`-meta(-en)?$`)

// readMetaTable keeps the rows of NAME-meta.tsv for the documents of NAME.txt that have their ids.
// NAME-meta-en.tsv does the same where the other is missing. A table of such a name with texts of its own, or without ids, is read like any other.
func readMetaTable(s *source) error {
	s.format = "csv"
	return s.open(func(content *bufio.Reader) error {
		options := s.sheetOptions()
		options.IsHeader = func(h sheet.Header) bool { return h.Find(idNames...) >= 0 || s.textColumn(h) >= 0 }
		table, err := sheet.Open(content, s.file.Name, options)
		if err != nil {
			return err
		}
		id, text := table.Header.Find(idNames...), s.textColumn(table.Header)
		if text >= 0 && (id < 0 || table.Header[text] != "body") { // in ParlaMint that is the chamber
			return s.readSheet(table)
		} else if id < 0 {
			return s.noTextColumn(table.Header)
		}
		columns, of := metadata.NewColumns(s.file.Name, table.Header, s.Dates, id), filepath.Join(filepath.Dir(s.file.Path), metaSuffix.ReplaceAllString(s.stem, ""))
		for row, err := range table.Rows() {
			facts := new(metadata.Facts)
			if err == nil {
				err = s.pending.Read(columns, row, facts)
			}
			if err != nil {
				return err
			}
			maps.DeleteFunc(facts.Meta, func(_, value string) bool { return value == "-" })
			facts.From = "the table beside the file"
			if key := [2]string{of, row.Cell(id)}; s.companions.byID[key] == nil || !strings.HasSuffix(s.stem, "-en") {
				s.companions.byID[key] = facts
			}
		}
		s.pending.Settle()
		return notText{reason: "a table that gives fields to the texts beside it"}
	})
}

// keepIssue keeps the date and the title that a METS file gives its pages.
func (s *source) keepIssue(mets *node) error {
	facts := metadata.Facts{From: "the METS file"}
	facts.Set("publication", mets.first("titleInfo", "title").text())
	for _, n := range mets.find("dateIssued") {
		if issued, known := dateOf(n); known && (!facts.Date.Known || issued.Date.Day > 0 && facts.Date.Day == 0) { // a newspaper's own years may come first
			facts.Date, facts.Doubt = issued.Date, ""
			if issued.Until != 0 {
				facts.Doubt = metadata.SpanOfYears
			}
		}
	}
	folder := filepath.Dir(s.file.Path)
	if earlier, several := s.companions.byFolder[folder]; several && earlier.Date != facts.Date {
		s.companions.byFolder[folder] = metadata.Facts{}
	} else {
		s.companions.byFolder[folder] = facts
	}
	for _, n := range mets.find("FLocat") {
		s.companions.byPage[filepath.Join(folder, strings.TrimPrefix(attributeOf(n.StartElement, "href"), "file://"))] = facts
	}
	return notText{metsFile, "give the folder that holds it and its pages"}
}

// metsFile is the reason why such a file is skipped.
const metsFile = "a METS file, which dates the pages beside it"

// Describe gives a document what the files beside it say. Call it once Pieces has ended.
func (r *Reader) Describe(d *Document) {
	if len(r.companions.byID)+len(r.companions.byFolder) == 0 {
		return
	}
	stem, _, _ := unpack.SplitName(d.File())
	folder := filepath.Dir(d.File())
	facts, found := r.companions.byPage[d.File()]
	if own := r.companions.byID[[2]string{filepath.Join(folder, stem), d.ID}]; own != nil {
		facts = *own
	} else if d.Format != "alto" && d.Format != "page" {
		return
	} else if !found {
		facts = r.companions.byFolder[folder]
		if !facts.Date.Known {
			facts = r.companions.byFolder[filepath.Dir(folder)]
		}
	}
	d.Content = metadata.Record{Content: d.Content, Table: facts}.Merged()
}
