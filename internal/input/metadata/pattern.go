package metadata

import (
	"errors"
	"fmt"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"lexshift/internal/input/sheet"
	"lexshift/internal/input/unpack"
	"lexshift/internal/progress"
	"lexshift/internal/say"
)

// Pattern finds a date and other fields in file names. It is a pflag.Value.
type Pattern struct {
	expression *regexp.Regexp
	fields     sheet.Header // by group
}

func (p *Pattern) String() string {
	if p.expression == nil {
		return ""
	}
	return p.expression.String()
}

// Type names the value in help.
func (p *Pattern) Type() string { return "REGEX" }

// Set takes a regular expression. Without a group named year or date, its one unnamed group is the date.
func (p *Pattern) Set(text string) (err error) {
	if p.expression, err = regexp.Compile(text); err != nil {
		return err
	}
	p.fields = sheet.NewHeader(p.expression.SubexpNames())
	unnamed := len(slices.DeleteFunc(slices.Clone(p.fields[1:]), func(name string) bool { return name != "" }))
	switch {
	case slices.ContainsFunc(p.fields, IsDateName):
	case len(p.fields) == 1, unnamed > 1:
		return errors.New(`name the group that holds the year, as in _(?P<year>\d{4})`)
	case unnamed == 1:
		p.fields[1+slices.Index(p.fields[1:], "")] = "date"
	}
	return nil
}

// Apply sets each document's Pattern facts, and names the files that do not match.
func (p *Pattern) Apply(documents []*Document, dates *DateOptions, report progress.Reporter) error {
	if p.expression == nil || len(documents) == 0 {
		return nil
	}
	var unmatched []string
	var pending Pending
	twoDigits := 0
	columns := NewColumns("", p.fields, &DateOptions{Order: dates.Order, Century: dates.Century})
	for _, d := range documents {
		match := p.match(d.File())
		if d.Pattern = (Facts{}); match == nil {
			unmatched = append(unmatched, d.Label())
			continue
		}
		columns.file = "--date-pattern in " + d.File()
		if err := pending.Read(columns, sheet.Row{Cells: match}, &d.Pattern); err != nil {
			return err
		}
		d.Pattern.From = ""
		if d.Pattern.Doubt == NoCentury || len(columns.dates) > 0 && shortDate.MatchString(match[columns.dates[0].at]) {
			twoDigits++
		}
	}
	if len(unmatched) == len(documents) {
		return errors.New("--date-pattern matches none of the file names, such as " + say.Some(unmatched) + "; correct it, and put it in single quotes")
	}
	pending.Settle()
	if err := checkDates(documents, twoDigits == len(documents)-len(unmatched) && dates.Century == 0); err != nil {
		return err
	}
	say.IfAny(report, "--date-pattern does not match %s: %s.", "document", unmatched)
	return nil
}

// shortDate is a year of two digits, by itself or before a month and a day.
var shortDate = regexp.MustCompile(`^\d\d(?:[01]\d[0-3]\d)?$`)

// checkDates refuses a pattern that has found only years of two digits, or nothing that is a date.
func checkDates(documents []*Document, lacksCentury bool) error {
	if lacksCentury {
		return errors.New("--date-pattern finds years of two digits, which do not tell their century; add --century 1900 for 1900 to 1999, " +
			"--century 1950 for 1950 to 2049, or --century 1 for the first century")
	}
	vague := slices.IndexFunc(documents, func(d *Document) bool { return d.Pattern.Doubt == Vague })
	if vague >= 0 && !slices.ContainsFunc(documents, func(d *Document) bool { return d.Pattern.Date.Known }) {
		d := documents[vague]
		return fmt.Errorf("--date-pattern finds no date in any name: in %s it cannot read %.60q; correct it", d.Label(), d.Pattern.Unread)
	}
	return nil
}

// match tries the name, and then the name without extensions. A pattern with a slash sees the folders too.
func (p *Pattern) match(file string) []string {
	folder, name := filepath.Split(file)
	if !strings.Contains(strings.ReplaceAll(p.String(), "^/", ""), "/") {
		folder = ""
	}
	stem, _, _ := unpack.SplitName(name)
	if match := p.expression.FindStringSubmatch(filepath.ToSlash(folder) + name); match != nil {
		return match
	}
	return p.expression.FindStringSubmatch(filepath.ToSlash(folder) + stem)
}
