package ingest

import (
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"time"

	"lexshift/internal/input/date"
	"lexshift/internal/input/metadata"
	"lexshift/internal/progress"
	"lexshift/internal/say"
)

var (
	digits          = regexp.MustCompile(`\d+`)
	wordsWithDigits = regexp.MustCompile(`[a-zA-Z]*\d[a-zA-Z\d]*`)
)

// dropSerialNumbers undates the documents whose names only count or identify them, and names those that no other source dates.
func dropSerialNumbers(documents []*metadata.Document, report progress.Reporter) {
	var undated []string
	for _, d := range slices.Concat(datedByCount(documents), datedByChance(documents)) {
		if !d.Name.Date.Known {
			continue
		}
		if d.Name.Date = (date.Date{}); !d.Merged().Date.Known {
			undated = append(undated, d.Label())
		}
	}
	const serial = "The number in the name of %s is taken for a serial number, since like names have numbers that are no years (--date-pattern overrides this): %s."
	say.IfAny(report, serial, "document", undated)
}

// datedByCount returns the documents whose names only count them, as doc_1661 does beside doc_0007 and doc_2500.
// That is so where names differ in nothing but one number, and a tenth of those numbers can be no year.
func datedByCount(documents []*metadata.Document) (found []*metadata.Document) {
	const firstLikelyYear = 500
	alike, notYears := map[string][]*metadata.Document{}, map[string]int{}
	for _, d := range documents {
		name := d.Name.Title
		if places := digits.FindAllStringIndex(name, 2); d.Mark == "" && len(places) == 1 && d.Name.Date.Month == 0 {
			key := name[:places[0][0]] + "\n" + name[places[0][1]:]
			if number, err := strconv.Atoi(name[places[0][0]:places[0][1]]); err != nil || number < firstLikelyYear || number > time.Now().Year() {
				notYears[key]++
			}
			alike[key] = append(alike[key], d)
		}
	}
	for _, key := range slices.Sorted(maps.Keys(notYears)) {
		if notYears[key] > 1 && 10*notYears[key] >= len(alike[key]) {
			found = append(found, alike[key]...)
		}
	}
	return found
}

// datedByChance returns the documents whose names are codes that happen to hold a year, as 4_1453a does beside 5_c26f0 and 6_7e494.
// That is so where names differ only in their words with digits, and at least ten of them, and three in four, hold no year.
func datedByChance(documents []*metadata.Document) (found []*metadata.Document) {
	shape := func(d *metadata.Document) string { return wordsWithDigits.ReplaceAllString(d.Name.Title, "0") }
	alike, yearless := map[string]int{}, map[string]int{}
	var dated []*metadata.Document
	for _, d := range documents {
		if d.Mark != "" {
			continue
		}
		key := shape(d)
		alike[key]++
		if !d.Name.Date.Known && d.Name.Doubt != metadata.SeveralYears {
			yearless[key]++
		} else if d.Name.Date.Known && d.Name.Date.Month == 0 {
			dated = append(dated, d)
		}
	}
	for _, d := range dated {
		if key := shape(d); yearless[key] >= 10 && 4*yearless[key] >= 3*alike[key] {
			found = append(found, d)
		}
	}
	return found
}

// dateSurvey gathers where the dates of some documents came from, and which are unknown or in doubt.
type dateSurvey struct {
	origins  map[string]int
	doubts   map[metadata.Doubt][]string // the documents without a date, or with a year alone
	dated    []datedDocument
	warnings []Warning
}

type datedDocument struct {
	id    int64
	label string
	year  int
}

func newDateSurvey() *dateSurvey {
	return &dateSurvey{origins: map[string]int{}, doubts: map[metadata.Doubt][]string{}}
}

func (s *dateSurvey) add(d *Document) {
	facts := d.Merged()
	if facts.Doubt == metadata.SpanOfYears {
		s.warnings = append(s.warnings, Warning{Kind: spanOfYears, Subject: d.Label(), Document: d.ID})
	} else if !facts.Date.Known || facts.Doubt != "" {
		s.doubts[facts.Doubt] = append(s.doubts[facts.Doubt], d.Label())
	}
	if facts.Date.Known {
		s.origins[facts.From]++
		s.dated = append(s.dated, datedDocument{d.ID, d.Label(), facts.Date.Year})
	}
	if named := d.Record.Name.Date; d.redated && named.Known && named.Year != facts.Date.Year {
		subject := fmt.Sprintf("%s (%d, from %s)", d.Label(), facts.Date.Year, facts.From)
		s.warnings = append(s.warnings, Warning{Kind: overruledName, Subject: subject, Document: d.ID})
	}
	if facts.Rival != 0 {
		subject := fmt.Sprintf("%s (%d, not %d)", d.Label(), facts.Date.Year, facts.Rival)
		s.warnings = append(s.warnings, Warning{Kind: rivalYear, Subject: subject, Document: d.ID})
	}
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
	say.IfAny(report, "No date for %s: %s.", "document", s.doubts[""])
	const severalYears = "No date for %s with several possible years in the name (see --date-pattern and --metadata): %s."
	say.IfAny(report, severalYears, "document", s.doubts[metadata.SeveralYears])
	const dayOrMonth = "Only the year is kept for %s dated like 03/04/1901, where day and month cannot be told apart (see --date-order): %s."
	say.IfAny(report, dayOrMonth, "document", s.doubts[metadata.DayOrMonth])
	for _, d := range strayYears(s.dated) {
		s.warnings = append(s.warnings, Warning{Kind: strayYear, Subject: fmt.Sprintf("%s (%d)", d.label, d.year), Document: d.id})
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
