package web

import (
	"cmp"
	"net/url"
	"slices"
	"strings"

	"lexshift/cmd/lexshift/internal/uploads"
	"lexshift/internal/input/corpus"
)

// field is a control of a form that stands for a flag of a command, whose name it has.
type field struct {
	Name, Label, Hint string
	Kind              fieldKind
	Options           []option // of a menu, after its empty choice; of a text, what is suggested
	Empty             string   // what the empty choice of a menu means, if more than none
	Flag              string   // what a tick stands for, unless it is the flag of its name
	Value             string
}

type option struct{ Value, Label string }

type fieldKind string

const (
	textField  fieldKind = "text"
	menuField  fieldKind = "menu"
	tickField  fieldKind = "tick"
	linesField fieldKind = "lines" // each line gives the flag once
	tableField fieldKind = "table" // a menu of the study's tables, beside which another can be brought
)

// fieldGroup is some fields under a heading.
type fieldGroup struct {
	Heading string
	Fields  []field
}

// IsUsed reports whether any of the fields has a value.
func (g fieldGroup) IsUsed() bool {
	return slices.ContainsFunc(g.Fields, func(f field) bool { return f.Value != "" })
}

func options(values ...string) (all []option) {
	for _, value := range values {
		all = append(all, option{value, value})
	}
	return all
}

// readingFields returns the fields that say how texts are read, with some values, for a study that has some tables.
func readingFields(values url.Values, tables []string) []fieldGroup {
	var ofTables []option
	for _, table := range tables {
		ofTables = append(ofTables, option{table, uploads.Shown(table)})
	}
	groups := []fieldGroup{
		{"Language", []field{
			{Name: "lang", Label: "Language", Kind: textField, Hint: "Such as French or fr, for its rules of case and spelling", Options: languages},
			{Name: "keep-case", Label: "Keep capitals", Kind: tickField, Hint: "Where they tell words apart, as in German"},
			{Name: "encoding", Label: "Encoding", Kind: textField, Hint: "Only if letters with accents come out wrong",
				Options: options("windows-1252", "windows-1250", "windows-1251", "iso-8859-2", "macintosh", "koi8-r", "shift_jis", "gbk")},
			{Name: "spelling", Label: "Table of spellings", Kind: tableField, Options: ofTables, Hint: "Two columns, variant and form, as in shew and show"},
		}},
		{"Dates and metadata", []field{
			{Name: "metadata", Label: "Table of metadata", Kind: tableField, Options: ofTables,
				Hint: "A row for each file: its name, its year, its author and what else you know"},
			{Name: "date-pattern", Label: "Pattern of the files' names", Kind: textField, Options: namePatterns,
				Hint: "A regular expression. Its group year is the date, and each other named group is a field."},
			{Name: "date-order", Label: "Order of day and month", Kind: menuField,
				Options: []option{{"dmy", "03/04/1901 is in April"}, {"mdy", "03/04/1901 is in March"}}},
			{Name: "century", Label: "Century", Kind: textField, Hint: "With 1900, the year 63 is 1963"},
			{Name: "date-kind", Label: "Kind of date", Kind: menuField, Hint: "Where a file has several",
				Options: options("stated", "written", "performed", "printed", "edition")},
		}},
		{"Columns and formats", []field{
			{Name: "text-column", Label: "Column of the texts", Kind: textField, Hint: "For a spreadsheet with a text in each row"},
			{Name: "date-column", Label: "Column of the dates", Kind: textField},
			{Name: "input-format", Label: "Format", Kind: menuField, Empty: "as each file has it", Hint: "Only if the preview has it wrong",
				Options: options(strings.Split(corpus.Formats(), ", ")...)},
			{Name: "tokenized", Label: "Already split into words", Kind: tickField, Hint: "A sentence on each line, with spaces between its words"},
			{Name: "token", Label: "A tagged word counts as", Kind: menuField,
				Options: []option{{"form", "its form"}, {"lemma", "its lemma"}, {"lemma_pos", "its lemma and part of speech"}}},
			{Name: "vrt-columns", Label: "Columns of a vertical file", Kind: textField, Hint: "As in word,pos,lemma"},
			{Name: "date-element", Label: "TEI element of the date", Kind: textField, Hint: "As in dateline/date"},
		}},
		{"What is left out", []field{
			{Name: "strip", Label: "Text to remove", Kind: linesField, Hint: `A regular expression on each line. ^\d+$ removes page numbers.`},
			{Name: "skip-element", Label: "TEI elements to leave out", Kind: textField, Hint: "As in head,quote"},
			{Name: "keep-element", Label: "TEI elements to read too", Kind: textField, Hint: "As in stage,note"},
			{Name: "skip-bad", Label: "Go on past unreadable files", Kind: tickField, Hint: "They are listed"},
		}},
		{"A second corpus", []field{
			{Name: "corpus", Label: "Name of the corpus", Kind: textField, Hint: "Only to keep the same texts a second time, read in another way"},
		}},
	}
	for _, group := range groups {
		for i, f := range group.Fields {
			group.Fields[i].Value = values.Get(f.Name)
		}
	}
	return groups
}

var languages = []option{
	{"en", "English"}, {"de", "German"}, {"fr", "French"}, {"es", "Spanish"}, {"it", "Italian"}, {"nl", "Dutch"}, {"pt", "Portuguese"},
	{"la", "Latin"}, {"el", "Greek"}, {"ro", "Romanian"}, {"ru", "Russian"}, {"pl", "Polish"}, {"sv", "Swedish"}, {"tr", "Turkish"},
}

var namePatterns = []option{
	{`^(?P<year>\d{4})_(?P<author>[^.]+)`, "1863_anna.txt"},
	{`^(?P<author>[^_]+)_.*(?P<year>\d{4})`, "anna_to_mary_1863.txt"},
	{`(?P<date>\d{4}-\d\d-\d\d)`, "letter 1863-07-04.txt"},
}

func fieldsOf(groups []fieldGroup) (all []field) {
	for _, group := range groups {
		all = append(all, group.Fields...)
	}
	return all
}

// flagsOf returns the flags that some fields stand for.
func flagsOf(fields []field) (flags []string) {
	for _, f := range fields {
		value := strings.TrimSpace(f.Value)
		if at := slices.IndexFunc(f.Options, func(o option) bool { return strings.EqualFold(o.Label, value) }); at >= 0 && f.Kind == textField {
			value = f.Options[at].Value
		}
		switch {
		case value == "":
		case f.Kind == tickField:
			flags = append(flags, cmp.Or(f.Flag, "--"+f.Name))
		case f.Kind == linesField:
			for _, line := range strings.FieldsFunc(f.Value, func(r rune) bool { return r == '\n' || r == '\r' }) {
				flags = append(flags, "--"+f.Name+"="+line)
			}
		default:
			flags = append(flags, "--"+f.Name+"="+value)
		}
	}
	return flags
}

// labelsOf returns the label of each field, by its flag.
func labelsOf(fields []field) map[string]string {
	labels := map[string]string{}
	for _, f := range fields {
		labels[f.Name] = f.Label
	}
	return labels
}
