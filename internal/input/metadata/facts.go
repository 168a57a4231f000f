// Package metadata works out a document's title, date and other fields from what its sources say.
package metadata

import (
	"cmp"
	"maps"
	"path/filepath"
	"slices"
	"strings"

	"golang.org/x/text/unicode/norm"

	"lexshift/internal/input/date"
)

// Facts is what one source says of a document. It is stored as JSON.
type Facts struct {
	Title string            `json:"title,omitempty"`
	Date  date.Date         `json:"date,omitzero"`
	Meta  map[string]string `json:"meta,omitempty"`
	// Doubt says why the date is missing or less exact, where the source had more than one reading.
	Doubt Doubt `json:"doubt,omitempty"`
	// Rival is another year that the file gives: one far from the date, or the one that was refused as NotItsOwn.
	Rival int `json:"rival,omitempty"`
	// Kind is Edition for a date that is only an edition's. With NotItsOwn it is the kind of the Rival, and otherwise "".
	Kind Kind `json:"kind,omitempty"`
	// Unread is what was written for a date that is Vague or has NoCentury. Merged facts keep it where a weaker source gave the date.
	Unread string `json:"unread,omitempty"`
	// From names the part of a file that gave the date. It serves the notes of one ingest, and is not stored.
	From string `json:"-"`
}

// Doubt is a reason for not knowing a date.
type Doubt string

// The doubts.
const (
	SeveralYears Doubt = "several years"
	DayOrMonth   Doubt = "day or month"
	SpanOfYears  Doubt = "span of years"
	Vague        Doubt = "vague"
	NoCentury    Doubt = "no century"
	NotItsOwn    Doubt = "not its own"
)

// SetDate takes a date whose column has been read to the end.
func (f *Facts) SetDate(reading date.Reading) {
	var ambiguous bool
	f.Date, ambiguous = reading.Date()
	switch {
	case ambiguous && !f.Date.Known:
		f.Doubt = Vague
	case ambiguous:
		f.Doubt = DayOrMonth
	case reading.Until != 0:
		f.Doubt = SpanOfYears
	}
	if f.Date.Known {
		f.Unread = ""
	}
}

// MayChange reports whether later rows of its table may still change the date.
func (f Facts) MayChange() bool {
	return f.Doubt == DayOrMonth || f.Doubt == Vague && strings.Contains(f.Unread, "00")
}

// takeDate copies the date of other facts, with all that they say about it.
func (f *Facts) takeDate(other Facts) {
	f.Date, f.Doubt, f.From = other.Date, other.Doubt, other.From
	f.Rival, f.Kind, f.Unread = other.Rival, other.Kind, other.Unread
}

// Set adds a field, unless its value is empty. The key is in lower case already.
func (f *Facts) Set(key, value string) {
	value = Tidy(value)
	switch {
	case key == "" || value == "":
	case key == "title":
		f.Title = value
	case f.Meta == nil:
		f.Meta = map[string]string{key: value}
	default:
		f.Meta[key] = value
	}
}

// Tidy makes values that look alike equal.
func Tidy(value string) string { return norm.NFC.String(strings.Join(strings.Fields(value), " ")) }

// Record keeps the sources apart, so that one can be replaced without reading the text again. Later ones win.
type Record struct {
	ID      string   `json:"id,omitempty"`    // that its file gives it
	Mark    string   `json:"mark,omitempty"`  // the end of its source, which tells it from others in its file
	Strip   []string `json:"strip,omitempty"` // the patterns that were removed from its text
	Name    Facts    `json:"name,omitzero"`
	Content Facts    `json:"content,omitzero"`
	Pattern Facts    `json:"pattern,omitzero"`
	Table   Facts    `json:"table,omitzero"`
	// Lookups has what lookup tables say, by the field that each joined on. Their dates count only where there is no other.
	Lookups map[string]Facts `json:"lookups,omitempty"`
	// EarlierHashes are those of the texts that it had before its file was edited. They tell an old copy.
	EarlierHashes []string `json:"earlier_hashes,omitempty"`
	// Original is set while it is read from a copy of a file that was ingested before.
	Original *Original `json:"original,omitempty"`
}

// Original is where a document stood before it was read from a copy, with what that place said of it.
type Original struct {
	File    string `json:"file"`
	Root    string `json:"root"` // the PATH that the file came with
	ID      string `json:"id,omitempty"`
	Mark    string `json:"mark,omitempty"`
	Name    Facts  `json:"name,omitzero"`
	Content Facts  `json:"content,omitzero"`
	Pattern Facts  `json:"pattern,omitzero"`
}

// FromName is the From of a date that stands in a file's name.
const FromName = "the file's name"

// Merged returns the facts that hold, with From always set where there is a date.
func (r Record) Merged() Facts {
	merged := Facts{Meta: map[string]string{}}
	origins := []string{FromName, "the file's content", "--date-pattern", "--metadata"}
	named, content := reconciled(r.Name, r.Content)
	for i, facts := range []Facts{named, content, r.Pattern, r.Table} {
		merged.Title = cmp.Or(facts.Title, merged.Title)
		if facts.Date.Known || !merged.Date.Known && facts.Doubt != "" {
			merged.takeDate(facts)
			merged.From = cmp.Or(facts.From, origins[i])
		} else if facts.Unread != "" {
			merged.Unread = facts.Unread
		}
		maps.Copy(merged.Meta, facts.Meta)
	}
	for _, field := range slices.Sorted(maps.Keys(r.Lookups)) {
		if maps.Copy(merged.Meta, r.Lookups[field].Meta); !merged.Date.Known && r.Lookups[field].Date.Known {
			merged.takeDate(Facts{Date: r.Lookups[field].Date, From: "--metadata"})
		}
	}
	return merged
}

// reconciled weighs a file's name against a content that knows no date of the text's own. A name with the year that was
// refused repeats that, and dates nothing. A name with a year before the edition's is taken to know better.
func reconciled(name, content Facts) (Facts, Facts) {
	switch {
	case !name.Date.Known:
	case content.Doubt == NotItsOwn && content.Rival == name.Date.Year && (content.Kind == Edition || name.Date.Day > 0):
		name.Date = date.Date{}
	case content.Kind == Edition && content.Date.Known && name.Date.Year < content.Date.Year:
		if content.Date.Year-name.Date.Year > farApart {
			name.Rival = content.Date.Year
		}
		content.takeDate(Facts{})
	}
	return name, content
}

// Document is a record with what identifies its document.
type Document struct {
	Source string
	Record
}

// File is the source less the mark of a document within the file.
func (d *Document) File() string { return strings.TrimSuffix(d.Source, d.Mark) }

// Label names the document in a list.
func (d *Document) Label() string { return filepath.Base(d.File()) + d.Mark }

// Inherit adds what tables said of another document with the same text, and what a date pattern said if it has the same name.
// What the document was told itself stays.
func (d *Document) Inherit(other *Document) {
	d.Table = d.Table.filledFrom(other.Table)
	if d.Label() == other.Label() {
		d.Pattern = d.Pattern.filledFrom(other.Pattern)
	}
	if len(other.Lookups) == 0 {
		return
	}
	lookups := maps.Clone(other.Lookups)
	for field, facts := range d.Lookups {
		lookups[field] = facts.filledFrom(other.Lookups[field])
	}
	d.Lookups = lookups
}

// filledFrom returns the facts with those of others that they lack. It changes neither's map.
func (f Facts) filledFrom(others Facts) Facts {
	f.Title = cmp.Or(f.Title, others.Title)
	if !f.Date.Known && others.Date.Known {
		f.takeDate(others)
	}
	if len(others.Meta) > 0 {
		fields := maps.Clone(others.Meta)
		maps.Copy(fields, f.Meta)
		f.Meta = fields
	}
	return f
}
