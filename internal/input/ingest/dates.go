package ingest

import (
	"fmt"
	"maps"
	"slices"
	"strings"
	"time"

	"lexshift/internal/input/date"
	"lexshift/internal/input/metadata"
	"lexshift/internal/progress"
	"lexshift/internal/say"
)

// dateSurvey gathers where the dates of some documents came from, and which are unknown or in doubt.
type dateSurvey struct {
	origins  map[string]int
	doubts   map[metadata.Doubt][]string // the documents without a date, or with a year alone
	dated    []datedDocument
	serial   []string // the documents without a date whose name is like doc_1661
	numbered *numberedNames
	warnings []Warning
}

type datedDocument struct {
	id    int64
	label string
	year  int
}

func (d datedDocument) warning(kind string) Warning {
	return Warning{Kind: kind, Subject: fmt.Sprintf("%s (%d)", d.label, d.year), Document: d.id}
}

func newDateSurvey() *dateSurvey {
	return &dateSurvey{origins: map[string]int{}, doubts: map[metadata.Doubt][]string{}, numbered: newNumberedNames()}
}

func (s *dateSurvey) add(d *Document) {
	facts := d.Merged()
	if d.Mark == "" {
		s.numbered.add(d, facts)
		if !facts.Date.Known && date.HasSerialNumber(d.Record.Name.Title) {
			s.serial = append(s.serial, d.Label())
		}
	}
	if facts.Doubt == metadata.SpanOfYears {
		s.warnings = append(s.warnings, Warning{Kind: spanOfYears, Subject: d.Label(), Document: d.ID})
	} else if !facts.Date.Known || facts.Doubt != "" {
		s.doubts[facts.Doubt] = append(s.doubts[facts.Doubt], d.Label()+whatWasRefused(facts))
	}
	if facts.Date.Known {
		s.origins[facts.From]++
		s.dated = append(s.dated, datedDocument{d.ID, d.Label(), facts.Date.Year})
	}
	if named := d.Record.Name.Date; d.redated && named.Known && named.Year != facts.Date.Year {
		subject := fmt.Sprintf("%s (%d, from %s)", d.Label(), facts.Date.Year, facts.From)
		s.warnings = append(s.warnings, Warning{Kind: overruledName, Subject: subject, Document: d.ID})
	}
	if facts.Date.Known && facts.Kind == metadata.Edition {
		s.warnings = append(s.warnings, s.dated[len(s.dated)-1].warning(editionYear))
	}
	if facts.Date.Known && facts.Unread != "" {
		subject := fmt.Sprintf("%s (%d from %s, not %.40q)", d.Label(), facts.Date.Year, facts.From, facts.Unread)
		s.warnings = append(s.warnings, Warning{Kind: unreadDate, Subject: subject, Document: d.ID})
	}
	if facts.Date.Known && facts.Rival != 0 {
		subject := fmt.Sprintf("%s (%d, not %d)", d.Label(), facts.Date.Year, facts.Rival)
		s.warnings = append(s.warnings, Warning{Kind: rivalYear, Subject: subject, Document: d.ID})
	}
}

// whatWasRefused returns what an undated document gave in the place of a date, in brackets, or "".
func whatWasRefused(facts metadata.Facts) string {
	switch facts.Doubt {
	case metadata.Vague, metadata.NoCentury:
		return fmt.Sprintf(" (%.40q)", facts.Unread)
	case metadata.NotItsOwn:
		return fmt.Sprintf(" (%s: %s)", facts.Kind, date.InYear(facts.Rival).Spoken())
	default:
		return ""
	}
}

// doubtNotes has, for each doubt, the sentence that takes a count and some names.
var doubtNotes = map[metadata.Doubt]string{
	"":                    "No date for %s: %s.",
	metadata.SeveralYears: "No date for %s with several possible years in the name (see --date-pattern and --metadata): %s.",
	metadata.DayOrMonth:   "Only the year is kept for %s dated like 03/04/1901, where day and month cannot be told apart (see --date-order): %s.",
	metadata.Vague:        "No date for %s whose date is too vague or cannot be read; write one year or day, as in 1901, 1901-03-04 or 44 BC: %s.",
	metadata.NoCentury:    "No date for %s whose year has two digits (see --century): %s.",
	metadata.NotItsOwn:    "No date for %s with only another kind of date, such as a later edition's or a download's (see --metadata and --date-kind): %s.",
}

// report says where the dates came from, and names the documents whose date is unknown or in doubt.
// It returns the warnings of dates that may be wrong.
func (s *dateSurvey) report(report progress.Reporter) []Warning {
	slices.SortStableFunc(s.dated, func(a, b datedDocument) int { return a.year - b.year })
	if s.dated != nil {
		var parts []string
		for _, origin := range slices.Sorted(maps.Keys(s.origins)) {
			parts = append(parts, say.Number(s.origins[origin])+" from "+origin)
		}
		years := slices.Compact([]string{date.InYear(s.dated[0].year).Spoken(), date.InYear(s.dated[len(s.dated)-1].year).Spoken()})
		report.Note("Dates, %s: %s.", strings.Join(years, " to "), strings.Join(parts, ", "))
	}
	for _, doubt := range slices.Sorted(maps.Keys(s.doubts)) {
		say.IfAny(report, doubtNotes[doubt], "document", s.doubts[doubt])
	}
	const serial = "The number in the name of %s is taken for a serial number (--date-pattern can make it the year): %s."
	say.IfAny(report, serial, "document", s.serial)
	for _, d := range strayYears(s.dated) {
		s.warnings = append(s.warnings, d.warning(strayYear))
	}
	for _, d := range s.numbered.doubtful() {
		s.warnings = append(s.warnings, d.warning(serialYear))
	}
	ReportWarnings(s.warnings, report)
	return s.warnings
}

// strayYears takes documents in order of year. It returns those in the future, and the outermost fifth or less if a gap
// parts them from the others that is over 75 years, and over twice the span of the middle half.
func strayYears(sorted []datedDocument) (strays []datedDocument) {
	n := len(sorted)
	first, last := 0, n-1
	if n >= 4 {
		widest := max(75, 2*(sorted[n-1-n/4].year-sorted[n/4].year))
		for i := 1; i <= max(1, n/5); i++ {
			if sorted[i].year-sorted[i-1].year > widest {
				first = i
			}
			if sorted[n-i].year-sorted[n-i-1].year > widest {
				last = n - i - 1
			}
		}
	}
	for i, thisYear := 0, time.Now().Year(); i < n; i++ {
		if d := sorted[i]; i < first || i > last || d.year > thisYear {
			strays = append(strays, d)
		}
	}
	return strays
}
